/* The table of tools. */
#ifndef APP_TOOLS_TOOLS_H
#define APP_TOOLS_TOOLS_H

#include "toolbox.h"

extern const tool *const tools[TOOL_KINDS];

#endif
