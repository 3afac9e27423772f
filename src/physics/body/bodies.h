/* Where bodies are kept: a column for each thing that is known of them, and a slot in every column
 * for each body. Slot 0 is the ground that joints hold on to, and is never PRESENT.
 *
 * The columns are in two sets. Motion and mass belong to a body. Geometry, and the place in the
 * quadtree, belong to a piece of one. A body of one convex piece is that piece, in the same slot.
 * Any other has a run of slots for its pieces, whose corners are in the body's own frame. */
#ifndef PHYSICS_BODY_BODIES_H
#define PHYSICS_BODY_BODIES_H

#include "physics/base/workspace.h"
#include "physics/geometry/box.h"
#include "physics/geometry/cell.h"
#include "physics/geometry/shape.h"

/* Kernels load four floats at once, so each row holds what is wanted together. */

/* The position as two floats, and what rounding took from each. */
typedef struct {
    float x, y, rest_x, rest_y;
} body_place;

typedef struct {
    float cosine, sine; /* of the angle at the step's start */
    float half_width, half_height;
} body_form;

typedef struct {
    float inverse_mass, inverse_inertia; /* 0 for what can't be pushed, or turned */
    float root_friction;                 /* a pair's friction is the product of two of these */
    float restitution;
} body_matter;

typedef struct {
    float x, y, spin;
    float inner_radius; /* the scale of its tolerances; 0 once it is removed */
} body_velocity;

/* This substep's velocity, without contacts and joints. */
typedef struct {
    float x, y, spin;
    float gravity_scale; /* 1 if gravity acts on it, else 0 */
} body_unpushed;

/* How far it has come in this step. */
typedef struct {
    float x, y, turn;
    float start_angle;
} body_shift;

/* The velocity at the step's start, from which its path was foreseen. */
typedef struct {
    float x, y, spin;
    float outer_radius; /* 0 for a circle */
} body_plan;
static inline body_place place_of(jo_point at) {
    float x = (float)at.x, y = (float)at.y;
    return (body_place){x, y, (float)(at.x - x), (float)(at.y - y)};
}

enum {
    PRESENT = 1,
    DYNAMIC = 2,
    MOVER = 4,        /* awake and dynamic, or kinematic with a velocity */
    DISTURBED = 8,    /* added, edited or eased since the last step: it can wake others, and what it
                         overlaps is slack */
    REFILED = 16,     /* its fat box has changed, and its pairs must be found again */
    REBUILT = 32,     /* edited so that its contacts no longer apply */
    SEAMED = 64,      /* static, and flush with another static body */
    WAKING = 128,     /* its island is to wake */
    EDITED = 256,     /* changed since its neighbours were last woken */
    STRAYED = 512,    /* off its plan in this substep */
    SEARCHED = 1024,  /* its neighbours are on the watch list for the rest of this step */
    JOINTED = 2048,   /* its joints are solved directly in this step */
    OUTSIDE = 4096,   /* out of range */
    REWEIGHED = 8192, /* edited so that its contacts' impulses are no longer a good start */
    VISITED = 16384,  /* by a search that is under way */
    PIECE = 32768,    /* one of a body's many; its `position` is its middle, in that body's frame */
};

/* What most bodies don't have. A piece has its body's, but that its part may be a sensor or not. */
enum {
    FILTERED = 1, /* by layers or a group, or as a sensor */
    SENSOR = 2,
    ONE_WAY = 4,
    FORCED = 8, /* it has forces of its own, and gets its gravity with them */
    BELTED = 16,
    ROLLING = 32,
    OSCILLATING = 64,
    APPARATUS = 128,
    IN_PIECES = 256, /* never of a piece */
    COMPLIANT = 512, /* it has a stiffness */
    COHESIVE = 1024,
    ATTRACTS = 2048,
    THRUSTS = 4096,
    WAKEFUL = 8192,
    DISABLED = 16384, /* the columns have it as static */
    PATCHY = 32768,   /* a part has a surface of its own */
};

static inline bool has_own_forces(const jo_body_def *def) {
    return def->force.x != 0 || def->force.y != 0 || def->torque != 0 || def->gravity_scale != 1 ||
           def->linear_drag + def->quadratic_drag + def->angular_drag > 0 || def->thruster_count;
}

static inline bool is_sensor(const jo_body_def *def, uint32_t part) {
    return def->parts && def->parts[part].own & JO_OWN_SENSOR ? def->parts[part].sensor
                                                              : def->sensor;
}

static inline uint16_t traits_of(const jo_body_def *def) {
    if (def->disabled) return DISABLED | FILTERED;
    bool filtered =
        def->layers != 1 || def->group || def->sensor || def->collides_with || def->intangible;
    uint32_t own = 0;
    for (int i = 0; def->parts && i < def->part_count; i++) own |= def->parts[i].own;
    filtered |= own >= JO_OWN_LAYERS;
    return (uint16_t)(filtered * FILTERED | def->sensor * SENSOR | def->one_way * ONE_WAY |
                      (def->type == JO_DYNAMIC && has_own_forces(def)) * FORCED |
                      (def->surface_speed != 0) * BELTED | (def->rolling_resistance > 0) * ROLLING |
                      (def->type == JO_KINEMATIC && def->oscillation.frequency > 0) * OSCILLATING |
                      def->apparatus * APPARATUS | (def->stiffness > 0) * COMPLIANT |
                      (def->cohesion > 0) * COHESIVE | def->attracts * ATTRACTS |
                      (def->thruster_count > 0) * THRUSTS | def->never_sleeps * WAKEFUL |
                      (own & (JO_OWN_FRICTION | JO_OWN_RESTITUTION) ? PATCHY : 0));
}

/* A force at the centre, and a torque. */
typedef struct {
    float x, y, torque;
    float more_gravity; /* as a share of the usual */
} body_load;

typedef struct {
    float linear, quadratic, angular;
    float role; /* in this step: 0 unless it is FORCED, or else one of these */
} body_drag;
#define FREE_BODY 1.0F
#define HELD_BODY 2.0F /* by a contact or a joint */

/* What its forces have added to its velocity in this substep. */
typedef struct {
    float x, y, spin;
    float added_mass; /* as a share of its own: what the implicit part of its drag amounts to */
} body_gain;

/* For a body that has traits, a name or a shape that the columns can't hold. */
typedef struct {
    jo_body_def def; /* but for its pose, and its velocity unless it oscillates */
    float mass;      /* also if it is not dynamic */
} body_extra;
typedef body_extra *extra_pointer;

typedef struct {
    uint32_t body;         /* its slot */
    uint16_t number, part; /* among the body's pieces, and in its `parts` */
    float rounding;
} piece_facts;

typedef struct {
    uint32_t first, count; /* in `corners`; of MANY_PIECES, the slots of those */
} body_outline;

typedef struct {
    float density, friction;
    uint32_t tag;
    uint8_t type, shape;
    bool fixed_rotation;
    jo_vec2 origin;
} body_details;

/* In this substep. */
typedef struct {
    uint32_t claim; /* its earliest event in this round, plus 1 */
    float time;     /* of its last hit; its path is known only from then on */
    uint16_t hits;
    uint8_t lossy_hits;
} body_hits;

/* The steps for which these of a body are still to be solved directly. */
typedef struct {
    uint8_t joints, contacts;
} direct_hold;

#define MOTION_COLUMNS(X)                                                                          \
    X(jo_point, position)                                                                          \
    X(body_velocity, velocity)                                                                     \
    X(body_unpushed, unpushed)                                                                     \
    X(body_shift, shift)                                                                           \
    X(body_matter, matter)                                                                         \
    X(body_details, details)                                                                       \
    X(uint64_t, colors) /* those of its contacts */                                                \
    X(uint32_t, id)                                                                                \
    X(uint32_t, island)  /* asleep: the slot of its island's lowest id; else 0 */                  \
    X(uint32_t, touches) /* open contacts */                                                       \
    X(body_hits, hits)                                                                             \
    X(uint32_t, member)  /* its index among the directly solved, plus 1; else 0 */                 \
    X(uint8_t, crowding) /* how much it has been hit or hemmed in of late; see crowd.h */          \
    X(direct_hold, hold)                                                                           \
    X(uint32_t, machine) /* the index of the one that it is in, plus 1; else 0 */                  \
    X(uint16_t, flags)                                                                             \
    X(uint16_t, traits)                                                                            \
    X(extra_pointer, extra)                                                                        \
    X(float, area)                                                                                 \
    X(uint8_t, sleep_timer) /* steps it has been still for */

#define PIECE_COLUMNS(X)                                                                           \
    X(body_place, place)                                                                           \
    X(body_form, form)                                                                             \
    X(body_plan, plan)                                                                             \
    X(bounding_box, bounds) /* around the step's planned path */                                   \
    X(bounding_box, fat)    /* around `bounds`, and kept for as long as it holds them */           \
    X(body_outline, outline)                                                                       \
    X(uint32_t, leaf_lane) /* where it is in the quadtree */                                       \
    X(uint32_t, seams)     /* its record of them, plus 1; else 0 */                                \
    X(piece_facts, piece)                                                                          \
    X(uint8_t, shape) /* how it collides */

/* These exist only once a body has had a force. */
#define FORCE_COLUMNS(X)                                                                           \
    X(body_load, steady)                                                                           \
    X(body_load, applied) /* for the next step */                                                  \
    X(body_load, field)   /* in this substep, from pools, attraction and thrusters */              \
    X(body_drag, drag)                                                                             \
    X(body_gain, gained)

/* Of `colors`: those from here up are of contacts with bodies that can't be moved. */
#define FIRST_WALL_COLOR ((uint64_t)1 << 49)

#define BODY_COLUMNS(X) MOTION_COLUMNS(X) PIECE_COLUMNS(X) FORCE_COLUMNS(X)

/* What has to be worked out again before the next step. */
enum {
    STALE_EDITS = 1,  /* the contacts and joints of EDITED bodies */
    STALE_MOVERS = 2, /* the list of moving blocks */
    STALE_ALL_BOUNDS = 4,
    STALE_BOUNDS = 8,   /* of the bodies that move */
    STALE_SEAMS = 16,   /* all of them */
    STALE_ISLANDS = 32, /* some are WAKING */
    STALE_FILING = 64,  /* some bodies are REFILED */
    STALE_DISTURBED = 128,
    STALE_TREE = 256, /* some REFILED bodies are in no block on the `edited` list */
};

typedef struct {
    uint32_t id, slot; /* slot 0: removed */
} id_entry;

typedef struct {
    workspace *work;
#define DECLARE(type, name) type *name;
    BODY_COLUMNS(DECLARE)
#undef DECLARE
    uint32_t count, capacity; /* slots, with those of removed bodies */
    bool has_forces;
    bool has_passing_loads; /* some body has had an `applied` force, or one from a `field` */
    uint32_t present, dynamic, awake, attractors;
    uint32_t pieces;               /* with slots of their own */
    unsigned any_traits;           /* that any body has ever had */
    ARRAY(outline_corner) corners; /* JO_MAX_VERTICES for each piece; the first are a circle's */
    ARRAY(id_entry) by_id;
    index_array moving;     /* the blocks that hold a MOVER */
    uint32_t movers_listed; /* how many times that list has been made */
    index_array edited;     /* blocks in which bounds and the quadtree lag behind an edit */
    float small_radius;     /* an inner radius that most awake bodies reach */
    unsigned stale;
    periodic_cell cell;
    size_t churn; /* bodies added and removed since they were last put in order */
} body_store;

bool jo_reserve_bodies(body_store *bodies, size_t count);
bool jo_reserve_forces(body_store *bodies);
/* NULL if the id has never been in use, or its body was removed long ago. */
id_entry *jo_entry_of(const body_store *bodies, jo_body body);
/* 0 if there is no such body. */
uint32_t jo_slot_of(const body_store *bodies, jo_body body);

void jo_clear_flags(body_store *bodies, uint16_t unwanted);
/* Moves it within the step, with no change of velocity. */
void jo_displace(body_store *bodies, uint32_t slot, float x, float y, float turn);
void jo_set_mover(body_store *bodies, uint32_t slot, bool mover);
void jo_list_movers(body_store *bodies);
/* Its island wakes before the next step. */
void jo_request_wake(body_store *bodies, uint32_t slot);
void jo_request_wake_all(body_store *bodies);
/* Its place in the quadtree and its pairs, or its pieces', are found again before they are next
 * used. */
void jo_refile(body_store *bodies, uint32_t slot);
/* Likewise, and its bounds too, with no pass over the other bodies. */
void jo_refile_edited(body_store *bodies, uint32_t slot);

static inline uint32_t body_of(const body_store *bodies, uint32_t piece) {
    return bodies->flags[piece] & PIECE ? bodies->piece[piece].body : piece;
}

static inline range pieces_of(const body_store *bodies, uint32_t body) {
    body_outline run =
        bodies->shape[body] == MANY_PIECES ? bodies->outline[body] : (body_outline){body, 1};
    return (range){run.first, run.first + run.count};
}

#define EACH_PIECE(piece, bodies, body)                                                            \
    for (uint32_t piece##_end = pieces_of(bodies, body).end,                                       \
                  (piece) = pieces_of(bodies, body).begin;                                         \
         (piece) < piece##_end; (piece)++)

/* Of the traits asked for, those that either has. */
static inline unsigned traits_in(const body_store *bodies, uint32_t a, uint32_t b,
                                 unsigned wanted) {
    return bodies->any_traits & wanted ? (bodies->traits[a] | bodies->traits[b]) & wanted : 0;
}

/* What their surfaces' speeds add to b's slip along the normal turned left. */
static inline float belt_of(const body_store *bodies, uint32_t a, uint32_t b) {
    if (!traits_in(bodies, a, b, BELTED)) return 0;
    return (bodies->extra[a] ? bodies->extra[a]->def.surface_speed : 0) +
           (bodies->extra[b] ? bodies->extra[b]->def.surface_speed : 0);
}

/* A piece has its part's. */
static inline float restitution_of(const body_store *bodies, uint32_t piece_a, uint32_t piece_b) {
    float first = bodies->matter[piece_a].restitution, second = bodies->matter[piece_b].restitution;
    return first > second ? first : second;
}

static inline float friction_of(const body_store *bodies, uint32_t piece_a, uint32_t piece_b) {
    return bodies->matter[piece_a].root_friction * bodies->matter[piece_b].root_friction;
}

/* The order of pairs, wherever order matters. A piece has its body's id. */
static inline uint64_t id_key(const body_store *bodies, uint32_t a, uint32_t b) {
    uint64_t id_a = bodies->id[a], id_b = bodies->id[b];
    return id_a < id_b ? id_a << 32 | id_b : id_b << 32 | id_a;
}

/* The order among the pairs of pieces of the same two bodies. */
static inline uint32_t piece_key(const body_store *bodies, uint32_t a, uint32_t b) {
    if (!(bodies->any_traits & IN_PIECES)) return 0;
    uint32_t of_a = bodies->piece[a].number, of_b = bodies->piece[b].number;
    return bodies->id[a] < bodies->id[b] ? of_a << 16 | of_b : of_b << 16 | of_a;
}

/* For jo_end_pair_sort(). The low half of its value is `value`. */
static inline keyed keyed_pair(const body_store *bodies, uint32_t a, uint32_t b, uint32_t value) {
    return (keyed){id_key(bodies, a, b), (uint64_t)piece_key(bodies, a, b) << 32 | value};
}

/* What statistics count. */
static inline bool is_grain(const body_store *bodies, uint32_t slot) {
    return bodies->flags[slot] & DYNAMIC && !(bodies->traits[slot] & APPARATUS);
}

static inline bool is_asleep(const body_store *bodies, uint32_t slot) {
    return (bodies->flags[slot] & (DYNAMIC | MOVER)) == DYNAMIC;
}

/* Of the smaller of two bodies: the scale of every tolerance between them. */
static inline float inner_of_pair(const body_store *bodies, uint32_t a, uint32_t b) {
    float first = bodies->velocity[a].inner_radius, second = bodies->velocity[b].inner_radius;
    return first < second ? first : second;
}

/* From its centre to its farthest point. */
static inline float reach_of_body(const body_store *bodies, uint32_t slot) {
    float inner = bodies->velocity[slot].inner_radius, outer = bodies->plan[slot].outer_radius;
    return inner > outer ? inner : outer;
}

static inline bool is_awake(const body_store *bodies, uint32_t slot) {
    return (bodies->flags[slot] & (DYNAMIC | MOVER)) == (DYNAMIC | MOVER);
}

static inline bool is_moving_kinematic(const body_store *bodies, uint32_t slot) {
    return (bodies->flags[slot] & (DYNAMIC | MOVER)) == MOVER;
}

/* `words` is the column of flags or of traits. */
static inline uint32_t lanes_marked(const uint16_t *words, uint32_t block, uint16_t flag) {
    static const uint16_t bit[BLOCK] = {1,   2,   4,    8,    16,   32,   64,    128,
                                        256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const uint16_t *flags = words + (size_t)block * BLOCK;
    uint16_t lanes = 0;
    for (int i = 0; i < BLOCK; i++) lanes |= bit[i] & (uint16_t) - ((flags[i] & flag) != 0);
    return lanes;
}

static inline uint32_t lanes_flagged(const body_store *bodies, uint32_t block, uint16_t flag) {
    return lanes_marked(bodies->flags, block, flag);
}

/* Puts a pair of pieces in its one order, with the circle or the smaller shape second. */
static inline pair_kind orient_pair(const body_store *bodies, uint32_t *a, uint32_t *b) {
    uint32_t first = *a, second = *b;
    float outer_a = bodies->plan[first].outer_radius,
          outer_b = bodies->plan[second].outer_radius; /* a piece has its body's */
    bool swap =
        (outer_a < outer_b) | ((outer_a == outer_b) & (bodies->id[second] < bodies->id[first]));
    uint32_t change = (first ^ second) & -(uint32_t)swap; /* a branch would be a coin toss */
    *a = first ^ change;
    *b = second ^ change;
    return kind_of_shapes(bodies->shape[first], bodies->shape[second]);
}

#endif
