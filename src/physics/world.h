/* The world's data.
 *
 * State is what snapshots hold: bodies, joints, and contacts with their colours and impulses.
 * Everything else is a cache: the order of bodies in memory, the quadtree, the idle pairs, the
 * order of contacts within a colour. A cache never affects a result, so wherever order matters it
 * is the order of ids. That is why threads, brute force and a restored copy all agree. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "memory.h"
#include "pool.h"
#include "tuning.h"

/* Bodies, pairs and contacts are handled in blocks of this many, whatever the lane count. */
enum { BLOCK = 16 };

#define EACH_BIT(bit, mask)                                                                        \
    for (uint32_t bit##_left = (mask), bit;                                                        \
         bit##_left && ((bit) = (uint32_t)__builtin_ctz(bit##_left), true);                        \
         bit##_left &= bit##_left - 1)

static inline uint32_t blocks_for(uint32_t count) { return (count + BLOCK - 1) / BLOCK; }

/* The lanes of a block that are among the first `count` items. */
static inline uint16_t lanes_used(uint32_t count, uint32_t block) {
    uint32_t left = count - block * BLOCK;
    return (uint16_t)(left >= BLOCK ? 0xFFFF : (1U << left) - 1);
}

/* ---- Bodies ---- */

/* Four floats that kernels load at once. As a box: least x and y, then greatest x and y. */
typedef struct {
    float x, y, z, w;
} row;

#define EMPTY_BOX ((row){ABSENT, ABSENT, -ABSENT, -ABSENT})

static inline bool boxes_meet(row a, row b) {
    return (a.x <= b.z) & (b.x <= a.z) & (a.y <= b.w) & (b.y <= a.w);
}
static inline row box_union(row a, row b) {
    return (row){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z > b.z ? a.z : b.z,
                 a.w > b.w ? a.w : b.w};
}

/* A position as two floats, then what rounding took from each. */
static inline row place_of(jo_point at) {
    float x = (float)at.x, y = (float)at.y;
    return (row){x, y, (float)(at.x - x), (float)(at.y - y)};
}

enum {
    PRESENT = 1,
    DYNAMIC = 2,
    MOVER = 4,        /* awake and dynamic, or kinematic with a velocity */
    DISTURBED = 8,    /* added or edited since the last step, so it can wake others */
    REFILED = 16,     /* its fat box has changed, and its pairs must be found again */
    REBUILT = 32,     /* edited so that its contacts no longer apply */
    SEAMED = 64,      /* static, and flush with another static body */
    WAKING = 128,     /* its island is to wake */
    EDITED = 256,     /* changed since its neighbours were last woken */
    STRAYED = 512,    /* off its plan in this substep */
    SWEPT = 1024,     /* its neighbours are on the watch list for the rest of this step */
    FROZEN = 2048,    /* held still for the rest of this substep */
    OUTSIDE = 4096,   /* out of range */
    REWEIGHED = 8192, /* edited so that its contacts' impulses are no longer a good start */
};

typedef struct {
    uint32_t first, count; /* in `corners` */
} body_outline;

typedef struct {
    float density, friction;
    uint32_t tag;
    uint8_t type;
    bool fixed_rotation;
} body_details;

typedef struct {
    uint16_t hits;      /* in this substep */
    uint8_t lossy_hits; /* likewise */
    uint8_t pushed;     /* how fast an overlap may push it in this step, in PUSH_UNITs */
} body_hits;

/* Each body's data, a column at a time. A slot is an index into these; slot 0 is the ground that
 * joints hold on to, and is never PRESENT. */
#define BODY_COLUMNS(X)                                                                            \
    X(row, place)    /* see place_of() */                                                          \
    X(row, form)     /* cosine, sine, half width, half height */                                   \
    X(row, matter)   /* inverse mass, inverse inertia, root of friction, restitution */            \
    X(row, velocity) /* x, y, spin, inner radius */                                                \
    X(row, unpushed) /* this substep's velocity without contacts and joints; 1 if gravity acts */  \
    X(row, shift)    /* x, y and turn so far in this step; the angle at its start */               \
    X(row, plan)     /* the velocity at the step's start; outer radius, or 0 for a circle */       \
    X(row, bounds)   /* a box around the step's planned path */                                    \
    X(row, fat)      /* a box around `bounds`, kept for as long as it holds them */                \
    X(jo_point, position)                                                                          \
    X(uint64_t, colors) /* those of its contacts */                                                \
    X(body_outline, outline)                                                                       \
    X(body_details, details)                                                                       \
    X(uint32_t, id)                                                                                \
    X(uint32_t, island)    /* asleep: the slot of its island's lowest id; else 0 */                \
    X(uint32_t, leaf_lane) /* where it is in the quadtree */                                       \
    X(uint32_t, touches)   /* open contacts */                                                     \
    X(body_hits, hits)                                                                             \
    X(uint16_t, flags)                                                                             \
    X(uint8_t, shape)                                                                              \
    X(uint8_t, calm) /* steps it has been still for */

typedef struct {
    uint32_t id, slot; /* slot 0: removed */
} id_entry;

typedef struct {
#define DECLARE(type, name) type *name;
    BODY_COLUMNS(DECLARE)
#undef DECLARE
    uint32_t count, capacity; /* slots, with those of removed bodies */
    uint32_t present, dynamic, awake;
    ARRAY(row) corners; /* JO_MAX_VERTICES rows for each box and polygon */
    ARRAY(id_entry) by_id;
    index_array moving; /* the blocks that hold a MOVER */
    float smallest;     /* the least inner radius of a dynamic body */
} body_store;

/* ---- Pairs ---- */

typedef enum { CIRCLES, BOX_CIRCLE, POLYGON_CIRCLE, BOXES, POLYGONS, KINDS } pair_kind;

static inline bool has_two_points(pair_kind kind) { return kind >= BOXES; }

typedef struct {
    _Alignas(64) float min_x[BLOCK];
    float min_y[BLOCK], max_x[BLOCK], max_y[BLOCK];
    uint32_t slot[BLOCK];
    row box;
    uint32_t parent; /* node * 4 + quadrant */
    uint16_t used, dynamic, refiled;
} tree_leaf;

/* The tree is split by position down to this depth, and by count below it. */
enum { SPLIT_DEPTH = 40 };
#define LEAF 0x80000000U

typedef struct {
    float min_x[4], min_y[4], max_x[4], max_y[4];
    uint32_t child[4]; /* a node, or LEAF | a leaf; an empty quadrant has an empty box */
    uint32_t parent;
} tree_node;

typedef struct {
    ARRAY(tree_node) nodes;
    ARRAY(tree_leaf) leaves;
    index_array refiled;  /* the leaves with a REFILED body */
    uint32_t slots_filed; /* later slots aren't in the tree yet */
    size_t refits;        /* since it was built */
} quadtree;

typedef struct {
    uint32_t a, b;
} slot_pair;
typedef ARRAY(slot_pair) pair_array;

/* Pairs whose fat boxes meet, but that are too far apart for the solver. */
typedef struct {
    uint32_t a[BLOCK], b[BLOCK];
    uint16_t overlapping, near, touching;
} idle_block;

typedef struct {
    ARRAY(idle_block) blocks;
    uint32_t count;
} idle_list;

/* ---- Contacts ---- */

/* No dynamic body has two contacts of one colour, so a colour is solved all at once. Those that
 * fit no colour are CROWDED, and solved in turn. Contacts with an immovable body come last, so
 * that they have the last word. */
enum { CROWDED = 48, COLORS = 64, AWAKE_GROUPS = COLORS * KINDS, GROUPS = 2 * AWAKE_GROUPS };

typedef float column[BLOCK];

/* An arm is r × n for the normal and r × t for the tangent, r leading from a body's centre to the
 * point. Impulses are for one substep, and totals for the step. */
typedef struct {
    _Alignas(64) uint16_t used;
    uint16_t moves_a, moves_b; /* the body is dynamic */
    uint16_t owned;            /* left wholly to impacts.c in this step */
    uint16_t watched;          /* may need an impact in this step */
    uint16_t arriving;         /* may meet or miss in this step */
    uint16_t coincident, far, untangling, squeezed;
    uint16_t changed; /* may have begun or ended */
    uint16_t struck, bounced;
    _Alignas(64) uint32_t a[BLOCK];
    uint32_t b[BLOCK];

    /* State. */
    column normal_x, normal_y, tangent_arm_a, tangent_arm_b;
    column tangent_impulse, tangent_mean, tangent_total, normal_total;
    column impulse[2], arm_a[2], arm_b[2];
    column open;                  /* 1 or 0 */
    column tangled;               /* 1 or 0, or UNDECIDED when new */
    column gap;                   /* at the end of the step */
    column life, life_rest, peak; /* impulse so far, as a sum of two; the greatest total */
    column friction, inverse_mass_a, inverse_mass_b;

    /* Set at the start of each step. */
    column bounce_above; /* the solver leaves a faster approach alone, unless it bears a load */
    column separation[2];
    column inverse_inertia_a, inverse_inertia_b, tangent_mass;
} contact_block;

#define UNDECIDED 2.0F

enum {
    STATE_COLUMNS =
        (offsetof(contact_block, bounce_above) - offsetof(contact_block, normal_x)) / sizeof(column)
};

static inline column *state_columns(contact_block *block) {
    return (column *)((char *)block + offsetof(contact_block, normal_x));
}

typedef struct {
    int64_t step;
    jo_point point;
    jo_vec2 normal;
    float approach_speed;
} contact_birth;

/* The contacts of one colour and kind, awake or asleep. */
typedef struct {
    ARRAY(contact_block) blocks;
    ARRAY(contact_birth) births; /* one for each contact */
} contact_group;

/* Where a contact is: its group in the top bits, its index below. */
typedef uint32_t contact_ref;
enum { REF_SHIFT = 22 };
#define NO_CONTACT UINT32_MAX
#define JOINED (UINT32_MAX - 1) /* the pair never collides */

typedef struct {
    uint32_t low, high; /* slots; 0 in an empty entry */
    contact_ref ref;
} table_entry;

typedef struct {
    table_entry *entries;
    uint32_t count, capacity;
} pair_table;

/* Where a static face runs on into a neighbour's. */
typedef struct {
    uint32_t slot, neighbour, face;
    float direction; /* 1 past the face's end, -1 past its start */
} seam;

/* ---- Joints ---- */

enum { POINT_X, POINT_Y, AXIAL, MOTOR, LOWER, UPPER, JOINT_IMPULSES };

typedef struct {
    jo_joint_def def;
    float impulse[JOINT_IMPULSES];
    jo_vec2 force;
    float torque;
    uint32_t a, b; /* slots */
    uint8_t color;
    bool removed;
} joint_record;

typedef struct {
    _Alignas(64) uint16_t used;
    uint16_t moves_a, moves_b;
    bool any_point, any_axis, any_angle;
    _Alignas(64) uint32_t a[BLOCK];
    uint32_t b[BLOCK], index[BLOCK];
    column arm_a_x, arm_a_y, arm_b_x, arm_b_y, offset_x, offset_y; /* at the step's start */
    column inverse_mass_a, inverse_mass_b, inverse_inertia_a, inverse_inertia_b;
    column is_point, is_rod, length, stiffness, damping;
    column angle, lower, upper, pull_limit, motor_speed, motor_limit;
    column impulse[JOINT_IMPULSES], total_x, total_y, total_turn;
} joint_block;

typedef struct {
    ARRAY(joint_record) list; /* in id order */
    ARRAY(joint_block) blocks;
    range by_color[CROWDED + 1];
} joint_store;

/* ---- Impacts ---- */

typedef struct {
    uint32_t a, b;
    bool owned;
} watched_pair;

typedef struct {
    uint32_t a[BLOCK], b[BLOCK];
    column slowest; /* m/s; a pair whose surfaces move slower than this has no impact */
    uint16_t used, owned, likely;
} watch_block;

typedef struct {
    float time;
    uint32_t a, b;
    uint16_t hits_a, hits_b; /* the event is stale once either has been hit again */
    bool owned;
} impact_event;

typedef struct {
    uint32_t a, b;
    jo_point point;
    jo_vec2 normal, arm_a, arm_b;
    float approach_speed, normal_impulse, tangent_impulse;
    bool bounced;
} impact;

/* ---- The step ---- */

/* A spring and damper as a constraint (Catto, "Solver2D", 2024): the velocity to aim for is
 * `rate` times the error, and `give` times the impulse so far is let go. */
typedef struct {
    float rate, give;
} softness;

typedef struct {
    int substeps;
    float h;       /* seconds in a substep */
    float elapsed; /* at the end of this substep */
    jo_vec2 gravity;
    float fall;          /* m; room for what gravity can add to a step's travel */
    float free_slack;    /* m/s; pushed by less in a substep, a body is in free fall */
    float threshold;     /* m/s; nothing bounces below it */
    bool always_bounces; /* there is no gravity and no threshold */
    float warm_scale;    /* from the last step's substeps to this one's */
    softness contact, fixed_contact, joint;
} step_params;

typedef struct kernels kernels;

/* What has to be worked out again before the next step. */
enum {
    STALE_EDITS = 1,
    STALE_MOVERS = 2,
    STALE_ALL_BOUNDS = 4,
    STALE_BOUNDS = 8,
    STALE_SEAMS = 16,
    STALE_JOINTS = 32,
    STALE_ISLANDS = 64,
    STALE_CROWD = 128,
    STALE_FILING = 256,
    STALE_DISTURBED = 512,
};

typedef ARRAY(jo_contact) contact_array;

struct jo_world {
    memory_heap heap;
    jo_settings settings;
    jo_counters counters;
    const kernels *kernels;
    thread_pool *pool;
    int cores, pool_threads, threads;
    unsigned stale;
    step_params step;
    int last_substeps;
    bool any_tangled, any_bouncy; /* in this step */
    bool short_of_memory;         /* in this step */

    body_store bodies;
    quadtree tree;
    idle_list idle[KINDS];
    pair_array found[JO_MAX_THREADS];
    contact_group groups[GROUPS];
    pair_table table;
    size_t churn; /* bodies and contacts added since they were last put in order */
    uint32_t steps_in_order;
    ARRAY(seam) seams;
    joint_store joints;
    jo_grab grab;
    jo_vec2 grab_impulse;

    ARRAY(watch_block) watch;
    ARRAY(impact_event) events; /* a heap, earliest first */
    ARRAY(impact) impacts;
    index_array struck, swept;
    size_t hits_left, searches_left; /* in this substep */

    contact_array begun, ended, ending, listed; /* `ending`: by edits, for the next step */
    bool begun_sorted, ended_sorted;
    index_array lost, hits;
    size_t candidate_pairs, awake_contacts, open_contacts, bounces;
    size_t open_by_shape[3][3];
    double step_ms, phase_ms[JO_PHASE_COUNT];

    keyed_array sorted, spare;
    ARRAY(char) scratch;
    char error[200];
};

#endif
