/* The dialogs, which stop the scene while they are open; and in them, choosing a file. */
#ifndef APP_PANELS_DIALOGS_H
#define APP_PANELS_DIALOGS_H

#include "app/state.h"

void lay_out_dialog(app *a);

#endif
