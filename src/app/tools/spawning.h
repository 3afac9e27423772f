/* The tools that make things. Each shows as a preview the very definition that it would add. */
#ifndef APP_TOOLS_SPAWNING_H
#define APP_TOOLS_SPAWNING_H

#include "toolbox.h"

#include <jostle/jostle.h>

/* The chosen shape and material. */
jo_body_def chosen_body(const toolbox *t, double size, jo_point at);
void close_outline(toolbox *t);

#endif
