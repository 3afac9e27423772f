/* The scene writer: one body, joint or edit to a line. */
#ifndef SCENE_FORMAT_WRITE_SCENE_H
#define SCENE_FORMAT_WRITE_SCENE_H

#include "scene/scene.h"
#include <glib.h>

/* A replay has the rest of the script and `end_step`, in place of any history. */
GString *scene_text(const scene *s, bool as_replay);
bool scene_save(const scene *s, const char *path, bool as_replay, fault *why);
/* Whether they have the same settings, bodies, joints and fixtures, whatever their times. */
bool same_contents(const scene *a, const scene *b);

#endif
