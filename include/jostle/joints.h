/* Joints between two bodies, or between a body and the world. */
#ifndef JOSTLE_JOINTS_H
#define JOSTLE_JOINTS_H

#include "world.h"

/* Joints have ids of their own, which count up from 0. */
typedef uint32_t jo_joint;

typedef enum { JO_HINGE, JO_SPRING, JO_ROD, JO_WELD } jo_joint_type;

typedef struct {
    jo_joint id; /* JO_NONE: the next free one */
    jo_joint_type type;
    jo_body body_a, body_b;                  /* JO_NONE: the world */
    jo_point local_anchor_a, local_anchor_b; /* in each body's frame, or the world's */
    float reference_angle;                   /* b's angle less a's when the joint's angle is 0 */
    float length;                            /* of a rod, or of a spring at rest */
    float stiffness, damping;                /* of a spring: N/m and N·s/m */
    float motor_speed, motor_torque; /* of a hinge: rad/s of b against a, and at most N·m */
    bool limited;                    /* whether a hinge's angle stays within: */
    float lower_angle, upper_angle;  /* they may lie past ±π */
    float break_force;               /* N; 0: it never breaks */
    bool collide;                    /* whether the two bodies collide with each other */
    int32_t turns; /* the whole turns in a hinge's angle, which the world counts */
} jo_joint_def;

/* A joint between the bodies as they lie now, from anchors in world coordinates. Give a hinge or
 * weld the same anchor twice. */
JO_API jo_joint_def jo_world_joint_def(const jo_world *world, jo_joint_type type, jo_body body_a,
                                       jo_body body_b, jo_point anchor_a, jo_point anchor_b);

/* `joint` may be NULL. */
JO_API jo_status jo_world_add_joint(jo_world *world, const jo_joint_def *def, jo_joint *joint);
/* Replaces everything but the id. */
JO_API jo_status jo_world_set_joint(jo_world *world, jo_joint joint, const jo_joint_def *def);
JO_API jo_status jo_world_remove_joint(jo_world *world, jo_joint joint);

typedef struct {
    jo_joint_def def;
    jo_point anchor_a, anchor_b; /* in world coordinates */
    float angle;
    jo_vec2 force; /* on b, over the last step */
    float torque;  /* on b, from a motor, limit or weld */
} jo_joint_state;

JO_API jo_status jo_world_joint(jo_world *world, jo_joint joint, jo_joint_state *state);

/* Reads the joints in id order, as jo_world_bodies() reads bodies. */
JO_API size_t jo_world_joints(const jo_world *world, size_t *cursor, jo_joint_state *states,
                              size_t capacity);

/* A hand that pulls a point of one dynamic body toward a target with a limited force. */
typedef struct {
    jo_body body; /* JO_NONE: let go */
    jo_vec2 local_point;
    jo_point target;
    float max_force;
} jo_grab;

JO_API jo_status jo_world_grab(jo_world *world, jo_grab grab);

#endif
