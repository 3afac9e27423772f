/* Where contacts are kept: packed in blocks, by colour and kind. A contact keeps its colour and its
 * lane from step to step, so a step that changes nothing does no bookkeeping. */
#ifndef PHYSICS_CONTACT_CONTACTS_H
#define PHYSICS_CONTACT_CONTACTS_H

#include "physics/broad/pair_table.h"

#include <stddef.h>

/* No dynamic body has two contacts of one colour, so a colour is solved all at once. Those that
 * fit no colour get SERIAL_COLOR, and are solved in turn. Contacts with an immovable body come
 * last, so that they have the last word. */
enum { SERIAL_COLOR = 48, COLORS = 64, AWAKE_GROUPS = COLORS * KINDS, GROUPS = 2 * AWAKE_GROUPS };

/* An arm is r × n for the normal and r × t for the tangent, r leading from a body's centre to the
 * point. Impulses are for one substep, and totals for the step. */
typedef struct {
    _Alignas(64) uint16_t used;
    uint16_t moves_a, moves_b; /* the body is dynamic */
    uint16_t owned;            /* left wholly to impacts.c in this step */
    uint16_t watched;          /* may need an impact in this step */
    uint16_t arriving;         /* may meet or miss in this step */
    uint16_t at_risk;          /* fast or deep enough to need one, even in a crowd */
    uint16_t resting;          /* bears a load from the last step */
    uint16_t bouncy;           /* bears no load, and has restitution */
    uint16_t rebounding;       /* the solver bounces it, as part of a crowd */
    uint16_t overloaded;       /* may bear more than iteration is trusted with */
    uint16_t stacked;          /* touching at two points */
    uint16_t direct;           /* left wholly to the direct solver */
    uint16_t easing;           /* has slack, or a body that is DISTURBED */
    uint16_t sunk;             /* has so much that it is no touch */
    uint16_t coincident, far;
    uint16_t changed;         /* may have begun or ended */
    uint16_t struck, bounced; /* by an impact */
    uint16_t rebounded;       /* by the solver */
    uint16_t compliant;       /* it has a material's stiffness */
    uint16_t cohesive;        /* it has `cohesion` */
    uint16_t outdated;        /* its normal or its pull no longer fits where the bodies are */
    uint16_t belted, rolls;   /* it has a `belt`, or `rolling` */
    _Alignas(64) uint32_t a[BLOCK];
    uint32_t b[BLOCK];
    uint32_t piece_a[BLOCK], piece_b[BLOCK]; /* the same, unless it is of PIECES */

    /* State. */
    column normal_x, normal_y, tangent_arm_a, tangent_arm_b;
    column tangent_impulse, tangent_mean, tangent_total, normal_total;
    column impulse[2], arm_a[2], arm_b[2];
    column open;                  /* 1 or 0 */
    column slack;                 /* m of overlap that no force answers; see easing.h */
    column gap;                   /* at the end of the step */
    column life, life_rest, peak; /* impulse so far, as a sum of two; the greatest total */
    column friction, inverse_mass_a, inverse_mass_b;
    column rolling_impulse;
    column pull; /* the total of cohesion, which `normal_total` has to answer too */

    /* Set at the start of each step. */
    column bounce_above;               /* the solver leaves a faster approach alone, to bounce */
    column restitution, separation[2]; /* with the slack added */
    column clearance; /* of one that is `watched`: all of b is so far from a along the normal */
    column inverse_inertia_a, inverse_inertia_b, tangent_mass;
    column belt;               /* m/s; what moving surfaces add to the slip */
    column rolling;            /* m; the most torque, over the normal force */
    column stiffness, damping; /* times the substep */
    column cohesion;           /* likewise */
    column pulling[2];         /* as much of it as each point has in this substep */
} contact_block;

enum {
    SLOT_COLUMNS = 4,
    STATE_COLUMNS =
        (offsetof(contact_block, bounce_above) - offsetof(contact_block, normal_x)) / sizeof(column)
};

_Static_assert(offsetof(contact_block, b) == offsetof(contact_block, a) + sizeof(column) &&
                   offsetof(contact_block, normal_x) ==
                       offsetof(contact_block, a) + SLOT_COLUMNS * sizeof(column),
               "the slots and the state are sorted as one run of columns");
_Static_assert(FIRST_WALL_COLOR == (uint64_t)2 << SERIAL_COLOR,
               "walls come after the serial colour");
_Static_assert(COLORS <= 64, "a body's colours are the bits of one word");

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

typedef struct {
    workspace *work;
    body_store *bodies;

    contact_group groups[GROUPS];
    uint64_t occupied[GROUPS / 64]; /* a bit for each group that has a contact */
    pair_table table;
    size_t awake, open;
    size_t open_by_shape[3][3];
    size_t churn; /* contacts added since they were last put in order */
    bool serial_unsorted;
} contact_store;

/* A contact_ref has the group in its top bits, and the index below. */
enum { REF_SHIFT = 22 };
_Static_assert(GROUPS < JOINED >> REF_SHIFT, "no contact's ref is JOINED or NO_CONTACT");

typedef struct {
    contact_block *block;
    uint32_t lane;
} contact;

static inline contact_ref ref_to(uint32_t group, uint32_t index) {
    return group << REF_SHIFT | index;
}
static inline uint32_t group_of(contact_ref ref) { return ref >> REF_SHIFT; }
static inline uint32_t index_of(contact_ref ref) { return ref & ((1U << REF_SHIFT) - 1); }
static inline pair_kind kind_of(uint32_t group) { return (pair_kind)(group % KINDS); }
static inline uint32_t color_of(uint32_t group) { return group / KINDS % COLORS; }
static inline contact contact_at(const contact_store *contacts, contact_ref ref) {
    return (contact){&contacts->groups[group_of(ref)].blocks.items[index_of(ref) / BLOCK],
                     index_of(ref) % BLOCK};
}
static inline contact_birth *birth_at(const contact_store *contacts, contact_ref ref) {
    return &contacts->groups[group_of(ref)].births.items[index_of(ref)];
}

/* The first from `group` on that has a contact; else GROUPS. */
static inline uint32_t next_group(const contact_store *contacts, uint32_t group) {
    for (; group < GROUPS; group = (group | 63) + 1) {
        uint64_t rest = contacts->occupied[group / 64] >> group % 64;
        if (rest) return group + (uint32_t)__builtin_ctzll(rest);
    }
    return GROUPS;
}

#define EACH_GROUP(group, contacts, first, end)                                                    \
    for (uint32_t group = next_group(contacts, first); (group) < (end);                            \
         (group) = next_group(contacts, (group) + 1))
#define EACH_AWAKE_GROUP(group, contacts) EACH_GROUP (group, contacts, 0, AWAKE_GROUPS)

/* These take pieces, and return NO_CONTACT when out of memory. The first chooses the group, and
 * wakes. */
contact_ref jo_add_contact(contact_store *contacts, uint32_t a, uint32_t b);
contact_ref jo_add_contact_to(contact_store *contacts, uint32_t group, uint32_t a, uint32_t b);
/* The group's last contact takes its place. */
void jo_remove_contact(contact_store *contacts, contact_ref ref);
bool jo_reserve_contacts(contact_store *contacts, uint32_t group, uint32_t more);
/* Between the awake and sleeping groups, into reserved room. */
void jo_move_contact(contact_store *contacts, contact_ref ref);
/* By id if SERIAL_COLOR, where order matters, or else by slot. The table is left to the caller. */
bool jo_sort_group(contact_store *contacts, uint32_t group);
void jo_index_group(contact_store *contacts, uint32_t group);
/* Calls `visit` for each awake block, in parallel. */
typedef void block_job(void *context, contact_block *block, uint32_t group);
void jo_each_block(contact_store *contacts, block_job *visit, void *context);

void jo_set_open(contact_store *contacts, contact c, bool open);
/* Fills the workspace's `sorted` with the contacts' refs, in id order, as the low halves of values.
 */
bool jo_list_contacts(contact_store *contacts, bool only_open);

/* In the last step, less what cohesion has pulled. */
static inline float net_total(contact c) {
    return c.block->normal_total[c.lane] - c.block->pull[c.lane];
}

/* The impulse that a contact has carried since it began. */
static inline double life_of(contact c) {
    return (double)c.block->life[c.lane] + (double)c.block->life_rest[c.lane];
}

static inline void set_life(contact c, double life) {
    c.block->life[c.lane] = (float)life;
    c.block->life_rest[c.lane] = (float)(life - (float)life);
}

/* Adds `steps` steps of a sleeping contact's load to its life. */
static inline void add_to_life(contact c, int64_t steps) {
    set_life(c, life_of(c) + (double)steps * c.block->normal_total[c.lane]);
}

#endif
