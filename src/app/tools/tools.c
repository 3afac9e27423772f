#include "tools.h"

#define TOOL_ROW(constant, name) &(name),
const tool *const tools[TOOL_KINDS] = {TOOLS(TOOL_ROW)};
