/* The scene reader. It first finds where each top-level key is, so their order doesn't matter. */
#ifndef SCENE_FORMAT_READ_SCENE_H
#define SCENE_FORMAT_READ_SCENE_H

#include "scene/load_options.h"
#include "scene/scene.h"

#include <jansson.h>

/* Into an empty scene, from text that decode_text() has prepared. */
bool read_scene_text(scene *s, char *text, const load_options *options, fault *why);
/* Into an edit that has its kind and defaults. What it points to goes to `kept`. */
bool read_edit_values(scene *s, keeper *kept, json_t *values, edit *change, fault *why);

#endif
