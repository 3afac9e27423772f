/* Tables of bodies. */
#ifndef SCENE_TABLE_READ_TABLE_H
#define SCENE_TABLE_READ_TABLE_H

#include "scene/load_options.h"
#include "scene/scene.h"

/* Into an empty scene, from text that decode_text() has prepared. The text is used up. */
bool read_table_text(scene *s, char *text, const load_options *options, fault *why);

#endif
