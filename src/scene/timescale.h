/* The length of a scene's step: which one fits its grains, and changing it. */
#ifndef SCENE_TIMESCALE_H
#define SCENE_TIMESCALE_H

#include "scene/scene.h"

/* The mean of the grains' narrower halves; 0 if there is none. */
double grain_radius(const jo_world *world);
/* The next 1, 2 or 5 times a power of ten below it, within what a world allows. */
double round_step(double seconds);

/* The simulated seconds in each real one, at which to show it: real time, unless that would take
 * more than four steps in a frame; then about two. */
double natural_speed(const scene *s);
/* A new world with the same bodies and joints, and no contacts yet. NULL on failure. */
jo_world *rebuilt_world(jo_world *world, double time_step, int64_t step, fault *why);
/* The time stays as it is, and so do the times of its edits. */
bool retime_scene(scene *s, double time_step, fault *why);

#endif
