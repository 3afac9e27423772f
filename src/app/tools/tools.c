#include "tools.h"

#define TOOL_ROW(constant, name) &name##_tool,
const tool *const tools[TOOL_KINDS] = {TOOLS(TOOL_ROW)};
