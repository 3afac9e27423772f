/* A scene: a world, the fixtures that act on it between steps, and a script of edits. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "support.h"

/* A body's tag is 0 for a colour from the palette, or this with its own 0xRRGGBB. */
#define OWN_COLOR 0x1000000U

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

typedef enum {
    EDIT_ADD_BODY,
    EDIT_SET_BODY,
    EDIT_REMOVE_BODY,
    EDIT_ADD_JOINT,
    EDIT_SET_JOINT,
    EDIT_REMOVE_JOINT,
    EDIT_ADD_EMITTER,
    EDIT_REMOVE_EMITTER,
    EDIT_ADD_SINK,
    EDIT_REMOVE_SINK,
    EDIT_SETTINGS,
    EDIT_GRAB,
    EDIT_EXPLODE,
    EDIT_DRIVE,
    EDIT_CLEAR,
    EDIT_KINDS
} edit_kind;

typedef struct {
    jo_point position;
    float radius, speed; /* bodies at the centre gain `speed`, and those at `radius` nothing */
} explosion;

/* Every change that a user makes is one of these, applied between two steps. */
typedef struct {
    edit_kind kind;
    uint32_t gesture; /* edits that share it are undone together */
    int64_t step;     /* it is applied once this many steps are done */
    union {
        jo_body_def body;
        jo_joint_def joint;
        uint32_t target; /* an id, or a fixture's index */
        emitter emitter;
        sink sink;
        jo_settings settings;
        jo_grab grab;
        explosion explosion;
        float throttle; /* from -1 to 1 */
    };
} edit;

typedef LIST(edit) edit_list;

typedef enum {
    NO_EXPERIMENT,
    EXPERIMENT_GAS,
    EXPERIMENT_COOLING,
    EXPERIMENT_PI,
    EXPERIMENT_CRADLE,
    EXPERIMENT_GALTON,
    EXPERIMENT_HOPPER,
    EXPERIMENT_PENDULUM
} experiment_kind;

typedef struct {
    jo_world *world;
    fixtures fixtures;
    char title[200];
    experiment_kind experiment;
    edit_list script; /* in order of step */
    size_t applied;   /* how much of the script is done */
    int64_t end_step; /* of a replay; else -1 */
    fault warning;    /* about how it loaded; may be empty */
} scene;

bool scene_create(scene *s, fault *why);
void scene_destroy(scene *s);
static inline int64_t steps_done(const scene *s) { return jo_world_counters(s->world).step; }

/* Adds to its warning. */
__attribute__((format(printf, 2, 3))) void scene_warn(scene *s, const char *format, ...);

bool scene_apply(scene *s, const edit *change, fault *why);
/* Applies the part of the script that is due. An edit that fails is passed. */
bool scene_catch_up(scene *s, fault *why);
/* Catches up, runs the fixtures, and steps the world. */
bool scene_step(scene *s, fault *why);

/* Reads every body in turn:
 *     for (body_walk walk = {world}; next_body(&walk);) use(walk.body); */
typedef struct {
    const jo_world *world;
    const jo_body_state *body;
    size_t cursor, at, count;
    jo_body_state buffer[64];
} body_walk;

static inline bool next_body(body_walk *walk) {
    if (walk->at == walk->count) {
        walk->count =
            jo_world_bodies(walk->world, &walk->cursor, walk->buffer, COUNT(walk->buffer));
        walk->at = 0;
        if (!walk->count) return false;
    }
    walk->body = &walk->buffer[walk->at++];
    return true;
}

typedef struct {
    const jo_world *world;
    jo_joint_state joint;
    size_t cursor;
} joint_walk;

static inline bool next_joint(joint_walk *walk) {
    return jo_world_joints(walk->world, &walk->cursor, &walk->joint, 1) == 1;
}

/* A rectangle in the world. It is empty when min is past max. */
typedef struct {
    jo_point min, max;
} area;

#define NO_AREA ((area){{1e30, 1e30}, {-1e30, -1e30}})

static inline bool area_is_empty(area a) { return a.min.x > a.max.x; }
static inline jo_point middle_of(area a) {
    return (jo_point){(a.min.x + a.max.x) / 2, (a.min.y + a.max.y) / 2};
}
area area_around(jo_point center, double half_width, double half_height);
area area_union(area a, area b);
area area_of_body(const jo_body_state *body);
area area_of_sink(const sink *drain);
bool area_holds(area a, jo_point place);
/* Around the bodies of the types in a mask of 1 << jo_body_type. */
area area_of_bodies(const jo_world *world, unsigned types);
#define ALL_TYPES 7U

/* The radius of a circle about the body's position that holds it. */
double outer_radius(const jo_body_def *def);
void scale_body(jo_body_def *def, float factor);
bool is_free(jo_world *world, jo_point center, double radius);

#endif
