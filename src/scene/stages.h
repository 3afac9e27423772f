/* A protocol: at set times, named bodies or all the grains are changed. */
#ifndef SCENE_STAGES_H
#define SCENE_STAGES_H

#include "fixtures.h"

/* Fails for one that could not be carried out in the world as it is now. */
bool add_stage(fixtures *f, jo_world *world, protocol_stage stage, fault *why);
/* Those whose time has come, and which are not yet done. */
bool run_stages(fixtures *f, jo_world *world, fault *why);

#endif
