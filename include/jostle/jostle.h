/* Jostle: 2D rigid bodies, fast and repeatable to the bit.
 *
 * Units are metres, kilograms, seconds and radians. y points up and angles run counter-clockwise.
 * A world is changed between steps and read between steps, by one thread at a time. A call that
 * fails returns a status, and jo_world_error() names the cause. Lists that a world returns belong
 * to it, and last until it is next stepped or changed.
 *
 * Start every definition from its jo_*_def() function, or from what the world returns: later
 * releases may add fields. */
#ifndef JOSTLE_JOSTLE_H
#define JOSTLE_JOSTLE_H

#include "contacts.h"
#include "geometry.h"
#include "joints.h"
#include "world.h"

#endif
