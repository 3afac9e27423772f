/* Setting up orbits. */
#ifndef APP_TOOLS_ORBITS_H
#define APP_TOOLS_ORBITS_H

#include "toolbox.h"

/* In a circle about the nearest body that attracts. That recoils, so the pair doesn't drift away.
 */
void put_in_orbit(toolbox *t, jo_body id);
/* With the real G nothing would be seen to move. So the first body to attract sets one that gives
 * about 10 m/s² at three times its radius, and turns gravity off. */
void strengthen_attraction(toolbox *t, const jo_body_def *def);

#endif
