/* Joints between two bodies, or between a body and the world. */
#ifndef JOSTLE_JOINTS_H
#define JOSTLE_JOINTS_H

#include "world.h"

/* Joints have ids of their own, which count up from 0. */
typedef uint32_t jo_joint;

typedef enum { JO_HINGE, JO_SPRING, JO_ROD, JO_WELD, JO_SLIDER, JO_ROPE, JO_GEAR } jo_joint_type;

#define JO_MAX_PULLEYS 64

typedef struct {
    jo_joint id; /* JO_NONE: the next free one */
    jo_joint_type type;
    jo_body body_a, body_b;                  /* JO_NONE: the world */
    jo_point local_anchor_a, local_anchor_b; /* in each body's frame, or the world's */
    float reference_angle;                   /* b's angle less a's when the joint's angle is 0 */
    float length;             /* of a rod, of a spring at rest, or the most of a rope */
    float stiffness, damping; /* N/m and N·s/m; of a hinge, N·m/rad and N·m·s/rad */
    float motor_speed,
        motor_torque; /* of a hinge or wheel: rad/s of b against a, and at most N·m */
    bool limited;     /* whether a hinge's angle stays within: */
    float lower_angle, upper_angle; /* they may lie past ±π */
    float break_force;              /* N; 0: it never breaks */
    bool collide;                   /* whether the two bodies collide with each other */
    int32_t turns;                  /* the whole turns in a hinge's angle, which the world counts */

    float break_torque; /* N·m; 0: it never breaks */
    bool servo; /* a hinge's motor turns it to `target_angle`, no faster than a motor_speed that
                   isn't 0 */
    float target_angle;

    /* A slider keeps b's anchor on a line through a's. */
    bool free_rotation;                   /* b is a wheel */
    jo_vec2 local_axis;                   /* in a's frame */
    float lower_distance, upper_distance; /* if it is `limited` */
    float motor_force; /* N; motor_speed is then in m/s. It makes a rope a winch. */

    float ratio;     /* a gear turns b this many times as fast as a, */
    jo_body carrier; /* both against this body; JO_NONE: the world */

    /* The fixed points that a rope runs through from a to b. They are copied, and those that the
     * world gives last until the joint is next set or removed, or the world is restored. */
    int pulley_count;
    const jo_point *pulleys;

    /* These pick the images that it joins in a periodic cell, and the world keeps them up to date.
     */
    jo_vec2 span;    /* roughly from a's anchor to b's; 0: the nearest */
    jo_vec2 legs[2]; /* from the first pulley to a's, and from the last to b's; 0: as they lie */
    void *user;      /* yours */
} jo_joint_def;

/* A joint between the bodies as they lie now, from anchors in world coordinates. Give a hinge,
 * weld or slider the same anchor twice. A slider starts along the world's x. */
JO_API jo_joint_def jo_world_joint_def(const jo_world *world, jo_joint_type type, jo_body body_a,
                                       jo_body body_b, jo_point anchor_a, jo_point anchor_b);

/* From a through some pulleys to b. */
JO_API double jo_rope_length(jo_point a, const jo_point *pulleys, int count, jo_point b);

/* `joint` may be NULL. */
JO_API jo_status jo_world_add_joint(jo_world *world, const jo_joint_def *def, jo_joint *joint);
/* Replaces everything but the id. */
JO_API jo_status jo_world_set_joint(jo_world *world, jo_joint joint, const jo_joint_def *def);
JO_API jo_status jo_world_remove_joint(jo_world *world, jo_joint joint);

typedef struct {
    jo_joint_def def;
    jo_point anchor_a, anchor_b; /* in world coordinates */
    float angle;
    jo_vec2 force;  /* on b, over the last step */
    float torque;   /* on b, from a motor, limit, weld, slider or gear */
    float distance; /* along a slider; else between the anchors, by way of any pulleys */
} jo_joint_state;

JO_API jo_status jo_world_joint(jo_world *world, jo_joint joint, jo_joint_state *state);

/* Reads the joints in id order, as jo_world_bodies() reads bodies. */
JO_API size_t jo_world_joints(const jo_world *world, size_t *cursor, jo_joint_state *states,
                              size_t capacity);

typedef struct {
    const jo_joint_state *items;
    size_t count;
} jo_joint_list;

/* In id order. */
JO_API jo_status jo_world_joints_of(jo_world *world, jo_body body, jo_joint_list *found);
/* Those that broke in the last step, as they were then, but with no pulleys. */
JO_API jo_joint_list jo_world_joints_broken(const jo_world *world);

/* A hand that pulls a point of one dynamic body toward a target with a limited force. */
typedef struct {
    jo_body body; /* JO_NONE: let go */
    jo_vec2 local_point;
    jo_point target;
    float max_force;
} jo_grab;

JO_API jo_status jo_world_grab(jo_world *world, jo_grab grab);

#endif
