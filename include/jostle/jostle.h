/* Jostle: 2D rigid bodies, fast and repeatable to the bit.
 *
 * Units are metres, kilograms, seconds and radians. y points up and angles run counter-clockwise.
 * A world is changed between steps and read between steps, by one thread at a time. A call that
 * fails returns a status, and jo_world_error() names the cause. Lists that a world returns belong
 * to it. The bodies that a query finds last until the next query, cast, move or step, so they can
 * be changed and removed in turn. Every other list lasts until the world is next stepped or
 * restored, or the same call is made again.
 *
 * Start every definition from its jo_*_def() function, or from what the world returns: later
 * releases may add fields. */
#ifndef JOSTLE_JOSTLE_H
#define JOSTLE_JOSTLE_H

#include "contacts.h"
#include "geometry.h"
#include "joints.h"
#include "queries.h"
#include "world.h"

#endif
