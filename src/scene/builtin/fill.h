/* Finding room for more bodies. */
#ifndef SCENE_FILL_H
#define SCENE_FILL_H

#include "scene/scene.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef LIST(jo_point) point_list;

/* Where there is room to add bodies: within the static ones, or else around all of them. */
area fillable_area(const jo_world *world);

/* Adds up to `count` free places, `pitch` apart and from the bottom up. */
bool find_free_places(jo_world *world, area within, double pitch, size_t count, point_list *places,
                      fault *why);

/* Builds a scene with `count` dynamic bodies from a smaller or larger one: with more bodies like
 * those in it, and once it is full, with copies of it side by side. */
bool build_filled(scene *s, const scene *model, uint32_t count, fault *why);

#endif
