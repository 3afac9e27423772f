/* A world is its modules. Each is listed after those it uses, and knows nothing of the world.
 *
 * State is what snapshots hold: bodies, joints, and contacts with their colours and impulses.
 * Everything else is a cache: the order of bodies in memory, the quadtree, the idle pairs, the
 * order of contacts within a colour. A cache never affects a result, so wherever order matters it
 * is the order of ids. That is why threads, brute force and a restored copy all agree. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/body/motion.h"
#include "physics/contact/narrow.h"
#include "physics/contact/sensors.h"
#include "physics/direct/selection.h"
#include "physics/field/fields.h"
#include "physics/impact/impacts.h"
#include "physics/island/sleep.h"
#include "physics/solve/solver.h"

struct jo_world {
    workspace work;
    step_params step;
    body_store bodies;
    integrator motion;
    force_fields fields;
    quadtree tree;
    pair_cache pairs;
    contact_store contacts;
    seam_store seams;
    narrow_phase narrow;
    contact_lives lives;
    joint_store joints;
    hand_joint hand;
    packed_joints packed;
    direct_groups groups;
    direct_selection selection;
    direct_solver direct;
    constraint_solver solver;
    impact_batches batches;
    impact_watch watch;
    path_search paths;
    jointed_impacts jointed;
    impact_solver impacts;
    sleep_watch sleep;
    sensor_watch sensors;

    jo_settings settings;
    jo_simd simd; /* in use */
    uint32_t next_body, next_joint;
    int last_substeps;   /* 0 before the first step */
    double last_seconds; /* in the last step */
    uint32_t steps_in_order;
    contact_array listed; /* for jo_world_contacts() */
    index_array lost, moved;
    ARRAY(jo_hit) hits;
    ARRAY(jo_joint_state) joints_listed;
    bool stepped;
    double step_ms, phase_ms[JO_PHASE_COUNT];
};

/* In place. A world's modules point to each other, so a copy of it works only when put back. */
bool jo_begin_world(jo_world *world, jo_allocator allocator);
/* Frees all that it holds. That works on a copy too. */
void jo_end_world(jo_world *world);

#endif
