/* What lies over the scene: the experiment's figures, legends and messages. */
#ifndef APP_PANELS_CARDS_H
#define APP_PANELS_CARDS_H

#include "app/state.h"

/* Returns whether it showed any. */
bool lay_out_cards(app *a, rect free_space);
void lay_out_notice(app *a, rect free_space, bool at_top);

#endif
