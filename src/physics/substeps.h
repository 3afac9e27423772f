/* How many substeps a step has by default. It is the one rule that looks at the whole world. */
#ifndef JOSTLE_SUBSTEPS_H
#define JOSTLE_SUBSTEPS_H

#include "world.h"

/* The machines must have been found. */
int jo_choose_substeps(jo_world *world);

#endif
