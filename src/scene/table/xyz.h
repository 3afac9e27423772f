/* Extended XYZ, as ASE, OVITO and --trace write it. */
#ifndef SCENE_TABLE_XYZ_H
#define SCENE_TABLE_XYZ_H

#include "scene/load_options.h"
#include "scene/scene.h"

bool is_xyz(const char *text);
/* Into an empty scene. The text is used up. */
bool read_xyz(scene *s, char *text, const load_options *options, fault *why);

#endif
