/* A joint as rows of a system. */
#ifndef PHYSICS_DIRECT_JOINT_ROWS_H
#define PHYSICS_DIRECT_JOINT_ROWS_H

#include "physics/joint/joints.h"
#include "rows.h"

enum { MOST_JOINT_ROWS = 6 };

typedef struct {
    joint_record *record;
    constraint_row *rows;
    uint32_t row_count;
    uint8_t meaning[MOST_JOINT_ROWS]; /* which of the record's impulses each row is */
    jo_point offset,
        start_arm[2]; /* between the centres, and to the anchors, at the step's start */
    double start_angle;

    /* As the bodies now lie. */
    jo_point arm[2], apart;
    double angle;
    jo_point curve; /* that it last aimed for */

    double flutter; /* from 0 to 1: how far the substep is too long for its light ends */

    jo_point total_force; /* impulses, over the step */
    double total_torque;
} direct_joint;

static inline void velocities_of_joint(const direct_joint *joint, const body_store *bodies,
                                       triple ends[2]) {
    ends[0] = velocity_of(bodies, joint->record->a);
    ends[1] = velocity_of(bodies, joint->record->b);
}

/* Its rows take their members from the first. */
void jo_begin_joint_rows(direct_joint *joint, const row_context *context);
/* After the bodies have moved. `masses` are those of the group's members. */
void jo_place_joint_rows(direct_joint *joint, const row_context *context, envelope_row *masses);
/* Returns how much its aim has changed, in m/s: that depends on the `velocities` of its ends. */
double jo_aim_joint_rows(direct_joint *joint, const row_context *context,
                         const triple velocities[2]);
void jo_relax_joint_rows(direct_joint *joint, const row_context *context);
/* For a blow: only what holds without limit takes part. */
void jo_brace_joint_rows(const direct_joint *joint, constraint_row *copies);
/* Adds the last change in the impulses of its rows, or of their copies, to its totals. */
void jo_tally_joint_rows(direct_joint *joint, const constraint_row *rows);
/* The row that may add energy, a motor's or a spring's; or NULL. */
const constraint_row *jo_driving_row(const direct_joint *joint);
/* What a spring has gained that its force at the two ends of the move doesn't account for. Call it
 * after the push and again before relaxing, with the velocities of the move, and add the two. */
double jo_gain_of_spring(const direct_joint *joint, const row_context *context, bool after_move);
void jo_end_joint_rows(const direct_joint *joint, const step_params *step);

#endif
