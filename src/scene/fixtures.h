/* What acts on a world between steps: emitters, sinks and driven motors. */
#ifndef SCENE_FIXTURES_H
#define SCENE_FIXTURES_H

#include "base/area.h"
#include "base/fault.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef struct {
    jo_body_def body; /* what it makes, where, and how fast it leaves */
    float rate;       /* bodies a second */
    float spread;     /* m; the width over which they appear */
    uint32_t left;    /* how many it has yet to make; JO_NONE: no end */
} emitter;

/* Removes the dynamic bodies whose centres enter it. */
typedef struct {
    jo_point position;
    jo_vec2 size;
    int64_t taken;
} sink;

enum { MAX_FIXTURES = 32, MAX_DRIVEN = 8 };

/* All of a scene's state that is outside its world. A plain value, so it is copied by assignment.
 */
typedef struct {
    emitter emitters[MAX_FIXTURES];
    sink sinks[MAX_FIXTURES];
    jo_joint driven[MAX_DRIVEN]; /* the hinges whose motors the arrow keys run */
    size_t emitter_count, sink_count, driven_count;
    float drive_speed; /* rad/s */
} fixtures;

area area_of_sink(const sink *drain);
/* The sinks, and then the emitters. */
bool run_fixtures(fixtures *f, jo_world *world, fault *why);

#endif
