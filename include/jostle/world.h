/* The world, its bodies and its step. */
#ifndef JOSTLE_WORLD_H
#define JOSTLE_WORLD_H

#include "geometry.h"

#include <stddef.h>
#include <stdint.h>

#define JO_VERSION "1.3.0"
/* Counts up with each release that gives any scene another motion. */
#define JO_PHYSICS 5

/* The JO_VERSION of the library that is running, which need not be that of its headers. */
JO_API const char *jo_version(void);
/* The cores that this process may use, within any quota that a container has. */
JO_API int jo_core_count(void);

#define JO_STEP_SECONDS (1.0 / 60) /* the usual length of a step */
#define JO_MIN_STEP 1e-6
#define JO_MAX_STEP 0.25
#define JO_RANGE 1e5      /* m; a body whose centre passes it on either axis is removed */
#define JO_MIN_SIZE 1e-4F /* m, across a body's narrowest part */
#define JO_MAX_SIZE 2e5F  /* m */
#define JO_MAX_SPEED 1e4F /* m/s, and rad/s */
#define JO_MAX_BODIES 4000000
#define JO_MAX_VERTICES 8  /* in a definition's own `vertices` */
#define JO_MAX_POINTS 1024 /* of an outline or a path */
#define JO_MAX_PARTS 1024
#define JO_MAX_ALL_POINTS 16384 /* of a compound's parts together */
#define JO_MAX_NAME 255         /* bytes */
#define JO_MAX_HOLES 64         /* of a polygon; each counts as two more of its points */
#define JO_MAX_THRUSTERS 64     /* of a body */
#define JO_MAX_ATTRACTORS 500
#define JO_MAX_POOLS 16
#define JO_MAX_SUBSTEPS 64
#define JO_MAX_THREADS 64

typedef enum {
    JO_OK,
    JO_ERROR_INVALID,   /* a value is out of range; the world is unchanged */
    JO_ERROR_NOT_FOUND, /* nothing has that id; the world is unchanged */
    JO_ERROR_LIMIT,     /* too many bodies or pairs; the world is unchanged */
    JO_ERROR_MEMORY     /* the world can still be read, saved and stepped */
} jo_status;

typedef struct jo_world jo_world;

/* ---- Creating and stepping ---- */

typedef struct {
    void *(*allocate)(void *context, size_t bytes); /* NULL when there is no memory */
    void (*release)(void *context, void *memory);
    void *context;
} jo_allocator;

/* An empty world, or NULL when out of memory. A NULL allocator means malloc and free. */
JO_API jo_world *jo_world_create(const jo_allocator *allocator);
JO_API void jo_world_destroy(jo_world *world);

/* Advances by one step. If it fails, the profile's `stepped` says whether the step took place: one
 * that runs out of memory half way is finished, less some contacts or records. */
JO_API jo_status jo_world_step(jo_world *world);

/* Why the last call that failed did so. */
JO_API const char *jo_world_error(const jo_world *world);

/* ---- Settings ---- */

typedef enum {
    JO_SIMD_AUTO,
    JO_SIMD_SCALAR,
    JO_SIMD_SSE2,
    JO_SIMD_AVX2,
    JO_SIMD_AVX512,
    JO_SIMD_NEON,
    JO_SIMD_WASM
} jo_simd;

typedef enum { JO_BROAD_PHASE_QUADTREE, JO_BROAD_PHASE_BRUTE } jo_broad_phase;

/* Along an axis on which max is above min, what leaves at one edge comes in at the other. */
typedef struct {
    jo_point min, max;
} jo_cell;

/* Still liquid in a rectangle. Each wet piece of a body gets the weight of the liquid that it
 * displaces, against gravity, and -drag × that liquid's mass × its own velocity. */
typedef struct {
    jo_point position;
    jo_vec2 size;
    float density; /* kg/m² */
    float drag;    /* 1/s */
} jo_pool;

typedef struct {
    jo_vec2 gravity;
    bool sleep;
    int substeps;                /* 0: 4, or more when bodies are small */
    float restitution_threshold; /* m/s, or -1 for what gravity adds along the normal in 2 steps */

    /* These change how long a step takes, never its result. Snapshots leave them alone. */
    int threads; /* 0: one for each core, fewer in small worlds */
    jo_simd simd;
    jo_broad_phase broad_phase;

    /* These are part of the scene, as the first four are. */
    double time_step; /* s; 0: JO_STEP_SECONDS */
    jo_cell periodic;
    double gravitational_constant; /* for bodies that attract */
    int pool_count;
    jo_pool pools[JO_MAX_POOLS];
} jo_settings;

/* Those of a new world. */
JO_API jo_settings jo_default_settings(void);
JO_API jo_settings jo_world_settings(const jo_world *world);
JO_API jo_status jo_world_configure(jo_world *world, const jo_settings *settings);

/* How far a world has come. Ids can only be set forward, and the step and time only before the
 * first step. */
typedef struct {
    int64_t step;
    uint32_t next_body, next_joint; /* the ids that will be given out next */
    double time;                    /* s; 0: as many steps of the present length */
} jo_counters;

JO_API jo_counters jo_world_counters(const jo_world *world);
JO_API jo_status jo_world_set_counters(jo_world *world, jo_counters counters);

/* ---- Bodies ---- */

/* Ids count up from 0 and are never given out twice. */
typedef uint32_t jo_body;
#define JO_NONE UINT32_MAX

typedef enum { JO_CIRCLE, JO_BOX, JO_POLYGON, JO_CAPSULE, JO_PATH, JO_COMPOUND } jo_shape;
typedef enum { JO_DYNAMIC, JO_KINEMATIC, JO_STATIC } jo_body_type;

/* Outlines to cut out of a polygon, one after another in `points`. */
typedef struct {
    const jo_vec2 *points;
    const int *sizes; /* how many points each has */
    int count;
} jo_holes;

/* What a part may have of its own, in place of its body's. */
enum {
    JO_OWN_FRICTION = 1,
    JO_OWN_RESTITUTION = 2,
    JO_OWN_LAYERS = 4,
    JO_OWN_COLLIDES_WITH = 8,
    JO_OWN_SENSOR = 16
};

/* A part of a compound, of any other shape. Its fields mean what they do for a body. */
typedef struct {
    jo_shape shape;
    float radius, length;
    jo_vec2 size;
    bool closed;
    const jo_vec2 *points;
    int point_count;
    jo_vec2 position; /* in the body */
    float angle;
    float density; /* 0: the body's */
    uint32_t tag;
    jo_holes holes;
    uint32_t own; /* a JO_OWN_ bit for each of these that counts: */
    float friction, restitution;
    uint32_t layers, collides_with; /* here 0 is none */
    bool sensor;                    /* it then weighs nothing, unless all the parts are sensors */
} jo_part;

/* A force that turns with its body, in whose frame both vectors are. */
typedef struct {
    jo_vec2 position, force;
    bool off;
    uint32_t tag; /* yours; the sandbox keeps a key here */
} jo_thruster;

/* It adds amplitude × sin(2π × frequency × time) to a kinematic body's position. */
typedef struct {
    jo_vec2 amplitude;
    float frequency; /* Hz */
} jo_oscillation;

/* A body is re-centred on its centre of mass when it is added, and what its pointers lead to is
 * copied. Those that jo_world_get() gives last until the body is next set or removed, or the world
 * is restored. */
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): released fields stay in order.
    jo_body id;  /* JO_NONE: the next free one; else above every id given out so far */
    jo_body_type type;
    jo_shape shape;
    float radius;     /* of a circle, capsule or path */
    jo_vec2 size;     /* of a box: full width and height */
    int vertex_count; /* of a polygon, in either winding; see also `points` */
    jo_vec2 vertices[JO_MAX_VERTICES];
    jo_point position;
    float angle;
    jo_vec2 velocity;       /* always 0 for a static body */
    float angular_velocity; /* always 0 for a static body or with fixed_rotation */
    bool fixed_rotation;    /* a box with this set and angle 0 is an AABB */
    float density;          /* kg/m² */
    float friction, restitution;
    uint32_t tag; /* yours; the sandbox keeps a colour here */

    float length; /* of a capsule: between its two centres, along its x */
    /* Of a path; or of a polygon, in place of `vertices`. The world gives a polygon this way unless
     * it is convex and fits there. */
    const jo_vec2 *points;
    int point_count;
    bool closed; /* a path's ends are joined */
    const jo_part *parts;
    int part_count;

    const char *name; /* may be NULL */
    float mass;       /* kg; 0: its density decides */
    uint32_t layers;  /* a bit for each that it is in. 0 counts as 1. */
    uint32_t group;   /* bodies of the same group never collide, unless it is 0 */
    bool sensor;      /* it pushes nothing, and notes what passes through it */
    bool one_way;     /* it is solid only from its own +y */
    bool apparatus;   /* statistics treat it as a wall */
    jo_vec2 force;    /* constant; in the world's frame, at the centre */
    float torque;
    float linear_drag, quadratic_drag, angular_drag; /* F = -b v - c |v| v, and torque = -k ω */
    float surface_speed;                             /* m/s, clockwise */
    float rolling_resistance; /* a torque of up to this × normal force × reduced radius */
    jo_oscillation oscillation;

    /* A pair collides if each is in a layer that the other collides with. 0: its own layers. */
    uint32_t collides_with;
    bool intangible;                /* it collides with no layer */
    bool sees_static, sees_sensors; /* its sensors note those bodies too */
    bool disabled;                  /* it stays as it is, reads as static, and meets nothing */
    bool never_sleeps;
    bool attracts; /* it pulls every dynamic body by G m m' / r², and is pulled back */
    float gravity_scale;
    float inertia;   /* kg·m²; 0: its shape decides */
    float stiffness; /* N/m; 0: rigid. A pair has its two in series. */
    float cohesion;  /* N; a pair that touches is drawn together by the lesser of its two */
    jo_holes holes;
    const jo_thruster *thrusters;
    int thruster_count;
    jo_vec2 origin; /* a point in its frame that re-centring keeps in place, such as a sprite's */
    void *user;     /* yours */
} jo_body_def;

JO_API jo_body_def jo_circle_def(float radius);
JO_API jo_body_def jo_box_def(float width, float height);
JO_API jo_body_def jo_capsule_def(float length, float radius);
/* These point to what they are given, unless that is a polygon of up to JO_MAX_VERTICES. */
JO_API jo_body_def jo_polygon_def(const jo_vec2 *vertices, int count);
JO_API jo_body_def jo_path_def(const jo_vec2 *points, int count, float radius);
JO_API jo_body_def jo_compound_def(const jo_part *parts, int count);

/* Any shape as parts: one that is no compound is its own only part. A part points into `def`. */
JO_API int jo_count_hole_points(jo_holes holes);
JO_API int jo_part_count(const jo_body_def *def);
JO_API jo_part jo_part_of(const jo_body_def *def, int index);

/* `body` may be NULL. */
JO_API jo_status jo_world_add(jo_world *world, const jo_body_def *def, jo_body *body);
JO_API jo_status jo_world_get(jo_world *world, jo_body body, jo_body_def *def);
/* Replaces everything but the id. Its joints stay where they are in the frame of `def`. */
JO_API jo_status jo_world_set(jo_world *world, jo_body body, const jo_body_def *def);
/* Also removes the body's joints and ends its contacts. */
JO_API jo_status jo_world_remove(jo_world *world, jo_body body);

/* Each of these wakes the body. Points and directions are in the world's frame. */
JO_API jo_status jo_world_set_pose(jo_world *world, jo_body body, jo_point position, float angle);
JO_API jo_status jo_world_set_velocity(jo_world *world, jo_body body, jo_vec2 velocity,
                                       float angular_velocity);
/* Gives it the velocity that reaches a pose in the next step. It is for a kinematic body. */
JO_API jo_status jo_world_steer(jo_world *world, jo_body body, jo_point position, float angle);
JO_API jo_status jo_world_wake(jo_world *world, jo_body body);
/* These move only a dynamic body. Forces add up, and act through the next step. */
JO_API jo_status jo_world_apply_impulse(jo_world *world, jo_body body, jo_vec2 impulse,
                                        jo_point at);
JO_API jo_status jo_world_apply_force(jo_world *world, jo_body body, jo_vec2 force, jo_point at);
JO_API jo_status jo_world_apply_angular_impulse(jo_world *world, jo_body body, float impulse);
JO_API jo_status jo_world_apply_torque(jo_world *world, jo_body body, float torque);

/* What the pools and the bodies that attract do to a body as it lies now. */
typedef struct {
    jo_vec2 buoyancy, liquid_drag, attraction;
    jo_point buoyancy_center;
    double
        potential_energy; /* of its weight too. Two dynamic attractors have half of theirs each. */
} jo_field_forces;

JO_API jo_status jo_world_field_forces(jo_world *world, jo_body body, jo_field_forces *forces);

/* What is needed to draw or trace a body. */
typedef struct {
    jo_point position;
    jo_vec2 rotation;  /* cosine and sine of the angle */
    jo_vec2 half_size; /* a circle's radius twice; for other shapes, of a box that holds it */
    jo_vec2 velocity;
    float angle, angular_velocity;
    float mass, inertia; /* 0 unless dynamic; no inertia with fixed_rotation */
    jo_body id;
    uint32_t tag;
    uint32_t contacts; /* open now */
    uint8_t shape;     /* a jo_shape */
    uint8_t type;      /* a jo_body_type */
    bool awake, fixed_rotation;
    bool sensor, apparatus;
    float area;
    jo_point origin; /* where that of its definition is */
    void *user;
} jo_body_state;

JO_API jo_status jo_world_state(jo_world *world, jo_body body, jo_body_state *state);

/* Reads the bodies in id order, a bufferful at a time. Start with *cursor at 0; returns how many
 * it wrote, and 0 at the end. */
JO_API size_t jo_world_bodies(const jo_world *world, size_t *cursor, jo_body_state *states,
                              size_t capacity);

/* Just the positions, in id order, which is much quicker. There must be room for all the bodies. */
JO_API void jo_world_positions(const jo_world *world, jo_point *positions);

typedef struct {
    const jo_body *items;
    size_t count;
} jo_body_list;

/* The bodies that the last step removed for leaving JO_RANGE, in id order. */
JO_API jo_body_list jo_world_bodies_lost(const jo_world *world);

/* Those that may have moved in the last step, in id order. */
JO_API jo_status jo_world_bodies_moved(jo_world *world, jo_body_list *moved);

/* ---- Queries. These two find every body, sensors and disabled ones too, in id order. ---- */

JO_API jo_status jo_world_query_point(jo_world *world, jo_point point, jo_body_list *found);
/* The bodies whose shapes touch the rectangle. */
JO_API jo_status jo_world_query_region(jo_world *world, jo_point min, jo_point max,
                                       jo_body_list *found);

typedef struct {
    jo_vec2 normal; /* from a to b */
    float depth;    /* negative when apart */
    int point_count;
    jo_point points[2];
} jo_manifold;

/* The narrow phase on two definitions. Returns whether they touch; an invalid shape touches
 * nothing. Of shapes with several parts, it gives the deepest contact. */
JO_API bool jo_collide(const jo_body_def *a, const jo_body_def *b, jo_manifold *manifold);

/* Calls `visit` with the box of each node of the quadtree, the root at depth 0. */
JO_API void jo_world_visit_quadtree(const jo_world *world,
                                    void (*visit)(void *context, jo_aabb box, int depth, bool leaf),
                                    void *context);

/* ---- Copying. A copy steps on exactly as the original does. ---- */

/* Plain bytes, for this version of the library only. Free them with jo_world_release(). */
typedef struct {
    void *data;
    size_t size;
} jo_bytes;

JO_API jo_status jo_world_snapshot(jo_world *world, jo_bytes *snapshot);
/* Makes any world the same as the one in the snapshot. On failure it is unchanged. */
JO_API jo_status jo_world_restore(jo_world *world, jo_bytes snapshot);

/* For those who store settings, counters, bodies and joints in a format of their own: the rest
 * of the state. Loading fails with JO_ERROR_INVALID, and changes nothing, unless the world has
 * been built again just as it was saved and has not been stepped. */
JO_API jo_status jo_world_save_resume(jo_world *world, jo_bytes *resume);
JO_API jo_status jo_world_load_resume(jo_world *world, jo_bytes resume);

JO_API void jo_world_release(jo_world *world, jo_bytes bytes);

/* A hash of every body's id, pose and velocity. */
JO_API uint64_t jo_world_hash(const jo_world *world);

/* ---- The cost of the last step ---- */

typedef enum {
    JO_PHASE_BROAD,   /* predicting motion, and finding pairs */
    JO_PHASE_NARROW,  /* finding contacts */
    JO_PHASE_SOLVE,   /* impulses of resting contacts and joints, and moving the bodies */
    JO_PHASE_IMPACTS, /* bounces and fast bodies */
    JO_PHASE_FINISH,  /* contact lives, new poses and sleep */
    JO_PHASE_COUNT
} jo_phase;

typedef struct {
    double step_ms, phase_ms[JO_PHASE_COUNT];
    size_t bytes, peak_bytes;
    int threads, substeps;
    jo_simd simd;
    size_t bodies, awake; /* dynamic ones */
    size_t all_bodies;
    size_t candidate_pairs, contacts;
    bool stepped;   /* the last call of jo_world_step() advanced the world */
    bool thrusters; /* some body may have one */
} jo_profile;

JO_API jo_profile jo_world_profile(const jo_world *world);

#endif
