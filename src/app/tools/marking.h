/* Picking and changing emitters, sinks, pools, regions and labels; and the tools that mark a scene.
 */
#ifndef APP_TOOLS_MARKING_H
#define APP_TOOLS_MARKING_H

#include "toolbox.h"

/* A sink or a region is picked by its edge, and a sink also where it holds no body. A pool is
 * picked where it holds none. */
fixture_place fixture_at(toolbox *t, jo_point place);
/* The edit that puts it in its own place, to be changed first. False if it is not there. */
bool get_fixture(const toolbox *t, fixture_place which, edit *change);
edit fixture_removal(fixture_place which);
void shift_fixture(toolbox *t, edit *change, jo_point shift);
void highlight_fixture(toolbox *t, const edit *change, uint32_t color);
/* Also opens the inspector. */
void select_fixture(toolbox *t, fixture_place which);

#endif
