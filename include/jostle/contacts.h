/* Contacts and statistics, read after a step. docs/statistics.md has the definitions. */
#ifndef JOSTLE_CONTACTS_H
#define JOSTLE_CONTACTS_H

#include "world.h"

typedef struct {
    jo_body body_a, body_b; /* a is the lower id; normals point from a to b */

    /* As it began. */
    int64_t begin_step; /* counted back from now in steps of the present length */
    jo_point begin_point;
    jo_vec2 begin_normal;
    float approach_speed;

    /* Over its life so far. */
    float peak_force;
    double normal_impulse;

    /* In the last step. Forces are those on b; the tangent is the normal turned left. */
    jo_point point;
    jo_vec2 normal;
    float overlap, normal_force, tangent_force;

    int part_a, part_b; /* in a compound's `parts`; else 0 */
    float torque;       /* of rolling resistance, on b, in the last step */
} jo_contact;

/* In order of body_a, body_b and their parts. */
typedef struct {
    const jo_contact *items;
    size_t count;
} jo_contact_list;

/* A bounce within the step is in both lists. Removing a body ends its contacts in the next step. */
JO_API jo_contact_list jo_world_contacts_begun(jo_world *world);
JO_API jo_contact_list jo_world_contacts_ended(jo_world *world);

/* Every contact that is open now, asleep or not. */
JO_API jo_status jo_world_contacts(jo_world *world, jo_contact_list *open);
/* Those that are open, and those that bore a force in the last step and ended within it, of one
 * body. This list and the next take the place of the one above. */
JO_API jo_status jo_world_contacts_of(jo_world *world, jo_body body, jo_contact_list *found);
/* Every pair that overlaps as the bodies now lie, with no need of a step. They have no forces. */
JO_API jo_status jo_world_overlaps(jo_world *world, jo_contact_list *found);

typedef struct {
    int64_t step;
    double time;
    size_t bodies, awake; /* dynamic ones that are no apparatus */
    size_t lost;          /* removed in this step for leaving the range */
    size_t candidate_pairs, contacts, begun, ended, bounces;
    size_t contacts_by_shape[3]
                            [3]; /* by jo_shape, in either order; later shapes count as polygons */
    size_t rattlers;             /* dynamic bodies with fewer than two contacts */
    double normal_impulse;
    double overlap_mean, overlap_max;
    double coordination, coordination_without_rattlers;
    double sliding_share;
    double fabric_anisotropy, fabric_angle;
    double pressure; /* N/m */
    double kinetic_energy, potential_energy;
    double momentum_x, momentum_y;
    double grain_sliding_share; /* of the contacts between two grains */
} jo_stats;

JO_API jo_stats jo_world_stats(jo_world *world);
/* The contacts that bear a force, per body, once rattlers have been taken away again and again. */
JO_API jo_status jo_world_coordination_loaded(jo_world *world, double *coordination);

typedef enum {
    JO_DOUBT_FALL,      /* gravity moves its bodies too far in a step */
    JO_DOUBT_OVERLAP,   /* its contacts have given under their load */
    JO_DOUBT_TRAVEL,    /* its bodies are crowded, and meet too fast */
    JO_DOUBT_STRETCH,   /* its joints have given */
    JO_DOUBT_STIFFNESS, /* a material or spring in it rings faster than the substeps can follow */
    JO_DOUBT_SHAKING    /* so does a body that shakes it */
} jo_doubt_cause;

/* An island is the awake bodies that touch or are joined. This is why one may be moving wrongly. */
typedef struct {
    jo_doubt_cause cause;
    jo_body body; /* its least id */
    size_t bodies;
    double radius;    /* half the least width of its bodies, on average */
    double amount;    /* of the fall, overlap, travel or stretch, in such radii; or radians in a
                         substep */
    double time_step; /* one that should mend it */
} jo_doubt;

/* The islands that are in doubt after the last step, by id. It sets `count` to their number, and
 * writes as many as there is `room` for. It takes about as long as a step. */
JO_API jo_status jo_world_doubts(jo_world *world, jo_doubt *doubts, size_t room, size_t *count);
/* The step at which a bed of such grains has the contacts that real ones would. */
JO_API double jo_step_for_grains(double radius, jo_vec2 gravity);

#define JO_MAX_SLICES 10000 /* of one region */

/* A rectangle about `position`, cut into slices. */
typedef struct {
    jo_point position;
    jo_vec2 size;
    int across, up;
} jo_region;

/* Of the dynamic bodies, other than apparatus, whose centres are in one slice. */
typedef struct {
    jo_point position; /* the slice's middle */
    size_t bodies;
    double packing_fraction, coordination_loaded, rattler_share;
    double stress_xx, stress_xy, stress_yy; /* N/m, positive in compression */
    double velocity_x, velocity_y;
    double temperature; /* J: a body's mean kinetic energy about that velocity */
} jo_bulk;

/* `slices` has room for across × up of them. They go from left to right, and then upward. */
JO_API jo_status jo_world_measure(jo_world *world, const jo_region *region, jo_bulk *slices);

#endif
