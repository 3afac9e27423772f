/* Joining the present moment of a saved scene to the replay that is its history. */
#ifndef SCENE_FORMAT_JOIN_HISTORY_H
#define SCENE_FORMAT_JOIN_HISTORY_H

#include "scene/scene.h"

/* Takes the script over from `s->start`, with the edits up to now counted as applied. */
bool join_history(scene *s, fault *why);

#endif
