/* The colours of bodies and of scales. */
#ifndef SCENE_PALETTE_H
#define SCENE_PALETTE_H

#include "scene/scene.h"

extern const uint32_t body_palette[8];

/* Viridis, without its darkest part. `share` is from 0 to 1. */
uint32_t scale_color(double share);
uint32_t force_color(double share);
uint32_t own_color(uint32_t tag, jo_body id, jo_body_type type);

#endif
