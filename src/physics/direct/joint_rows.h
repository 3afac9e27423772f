/* A joint as rows of a system. */
#ifndef PHYSICS_DIRECT_JOINT_ROWS_H
#define PHYSICS_DIRECT_JOINT_ROWS_H

#include "joint_equations.h"
#include "physics/joint/joints.h"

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
/* Returns whether its error is enough to mend. */
bool jo_correct_joint_rows(direct_joint *joint, const row_context *context);
/* For a blow: only what holds without limit takes part. */
void jo_brace_joint_rows(const direct_joint *joint, const row_context *context,
                         constraint_row *copies);
/* Its `total`, with the last change in the impulses of its rows or of their copies. */
triple jo_load_of_joint(const direct_joint *joint, const constraint_row *rows);
void jo_finish_push(direct_joint *joint, const row_context *context);
void jo_finish_relaxing(direct_joint *joint);
/* Makes its rows, or their copies, do nothing. */
void jo_cut_joint_rows(direct_joint *joint, constraint_row *rows);

/* What a gear's carrier adds to its rate. */
double jo_rate_of_carrier(const direct_joint *joint, const body_store *bodies);
/* The impulse of its spring through the substep that has just been solved for; 0 if it has none. */
double jo_pull_after_push(const direct_joint *joint, const row_context *context);
void jo_end_joint_rows(const direct_joint *joint, const step_params *step);

#endif
