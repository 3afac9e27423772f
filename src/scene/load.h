/* Getting a scene from a file or a name. */
#ifndef SCENE_LOAD_H
#define SCENE_LOAD_H

#include "load_options.h"
#include "scene.h"

/* `source` is a built-in's name, a path, or "-". On failure there is no scene to destroy. */
bool scene_load(scene *s, const char *source, const load_options *options, fault *why);

#endif
