/* What spoils an experiment: a body that is not its own, the loss of one that is, or a hand. */
#ifndef RECORD_DISTURBANCE_H
#define RECORD_DISTURBANCE_H

#include "scene/scene.h"

/* What did so in the last step, or in the edits before it; else empty. */
phrase find_disturbance(scene *s, bool hands_off);

#endif
