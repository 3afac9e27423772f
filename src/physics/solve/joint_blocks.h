/* The joints that are solved by iteration, copied into blocks. Those are kept for as long as the
 * same joints are in them, and after each step the joints are told what they bore. */
#ifndef PHYSICS_SOLVE_JOINT_BLOCKS_H
#define PHYSICS_SOLVE_JOINT_BLOCKS_H

#include "pass.h"
#include "physics/joint/joints.h"

typedef struct {
    _Alignas(64) uint16_t used;
    uint16_t moves_a, moves_b;
    bool any_point, any_axis, any_angle, any_breakable;
    _Alignas(64) uint32_t a[BLOCK];
    uint32_t b[BLOCK], index[BLOCK];
    column anchor_a_x, anchor_a_y, anchor_b_x, anchor_b_y;   /* in each body's frame */
    column beyond_x, beyond_y, beyond_rest_x, beyond_rest_y; /* see pack_ends() */
    column reference_angle, whole_turns;
    column inverse_mass_a, inverse_mass_b, inverse_inertia_a, inverse_inertia_b;
    column is_point, is_rod, length, stiffness, damping;
    column strength; /* the impulse that breaks it */
    column lower, upper, pull_limit, motor_speed, motor_limit;
    column impulse[JOINT_IMPULSES], total_x, total_y, total_turn;
    column given_x, given_y, given_a, given_b; /* in this substep: the impulse, and its moments */
    struct {
        column arm_a_x, arm_a_y, arm_b_x, arm_b_y, offset_x, offset_y, angle;
    } start; /* of the step */
    struct {
        column arm_a_x, arm_a_y, arm_b_x, arm_b_y, apart_x, apart_y, angle, curve_x, curve_y;
        column steadying;                 /* the twist that steady_bend() has given */
        column mass_xx, mass_xy, mass_yy; /* the inverse of a point's response; else 0 */
    } now;                                /* as the bodies lie */
} joint_block;

typedef struct {
    workspace *work;
    body_store *bodies;
    joint_store *joints;
    const step_params *step;

    ARRAY(joint_block) blocks;
    /* Where each colour's blocks begin, for the joints that are not `firm` and those that are. */
    uint32_t first_of_color[2][SERIAL_COLOR + 2];
    uint32_t movers_listed; /* what the blocks were packed for */
    float h;
} packed_joints;

bool jo_pack_joints(packed_joints *packed);

void jo_unpack_joints(packed_joints *packed);

#endif
