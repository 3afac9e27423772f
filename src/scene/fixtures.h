/* What acts on a world between steps: emitters, sinks and driven motors; and the regions and labels
 * that lie in it. */
#ifndef SCENE_FIXTURES_H
#define SCENE_FIXTURES_H

#include "base/area.h"
#include "base/fault.h"
#include "keys.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef struct {
    jo_body_def body; /* what it makes, where, and how fast it leaves */
    float rate;       /* bodies a second */
    float spread;     /* m; the width over which they appear */
    uint32_t left;    /* how many it has yet to make; JO_NONE: no end */
    bool blocked;     /* the last that was due had no room */
} emitter;

/* Removes the dynamic bodies whose centres enter it. */
typedef struct {
    jo_point position;
    jo_vec2 size;
    int64_t taken;
} sink;

/* The keys run the joint's motor at `speed`. */
typedef struct {
    jo_joint joint;
    key_pair keys;
    float speed;
} driven_motor;

/* Text here is kept: see base/keep.h. */
typedef struct {
    jo_region place;
    const char *name;
} named_region;

typedef struct {
    const char *text;
    jo_point position; /* in its body's frame, or the world's */
    jo_body body;      /* JO_NONE: the world */
    float size;        /* of its letters, against the usual; 0: 1 */
    uint32_t color;    /* as a body's tag */
} scene_label;

/* Some keys of a body, with their values. */
typedef struct {
    const jo_body_def *values; /* kept */
    uint64_t keys;             /* a bit for each row of body_fields */
} body_change;

/* A step of a protocol. */
typedef struct {
    double time;
    const char *body; /* the name of those that `set` is for */
    body_change set, grains;
    bool done;
} protocol_stage;

enum { MAX_FIXTURES = 32, MAX_DRIVEN = 64, MAX_LABELS = 256, MAX_LABEL_BYTES = 1000 };

/* All of a scene's state that is outside its world. A plain value, so it is copied by assignment.
 */
typedef struct {
    emitter emitters[MAX_FIXTURES];
    sink sinks[MAX_FIXTURES];
    driven_motor driven[MAX_DRIVEN];
    named_region regions[MAX_FIXTURES];
    scene_label labels[MAX_LABELS];
    protocol_stage stages[MAX_FIXTURES];
    size_t stage_count, emitter_count, sink_count, driven_count, region_count, label_count;
    float air;         /* kg/m²; it gives new bodies their drag */
    float drive_speed; /* of those that a file gives by id alone */
} fixtures;

/* NULL if it has no keys. */
const driven_motor *keys_of(const fixtures *f, jo_joint joint);
bool uses_keys(const fixtures *f, key_pair keys);
static inline area area_of_pool(const jo_pool *pool) {
    return area_around(pool->position, pool->size.x / 2, pool->size.y / 2);
}
area area_of_sink(const sink *drain);
area area_of_region(const jo_region *place);
/* False if its body has gone. */
bool place_of_label(jo_world *world, const scene_label *note, jo_point *at);
/* The quadratic drag of air on a body, which has a drag coefficient of 1. */
float drag_of_air(const jo_body_def *def, float air);
/* The sinks, and then the emitters. */
bool run_fixtures(fixtures *f, jo_world *world, fault *why);

#endif
