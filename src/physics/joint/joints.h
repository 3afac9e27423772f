/* Where joints are kept, in id order, and which pairs they keep from colliding. */
#ifndef PHYSICS_JOINT_JOINTS_H
#define PHYSICS_JOINT_JOINTS_H

#include "physics/contact/lives.h"

enum { POINT_X, POINT_Y, AXIAL, MOTOR, LOWER, UPPER, JOINT_IMPULSES };
enum {
    REELED = MOTOR
}; /* a rod or rope keeps there the change of length that an edit has left to make */
enum { MOST_TURNS = 1000000000 };

typedef struct {
    jo_joint_def def;
    float impulse[JOINT_IMPULSES];
    jo_vec2 force;
    float torque;
    uint32_t a, b, carrier; /* slots */
    float ringing;          /* rad in a substep, if iteration has had to damp its spring; else 0 */
    uint8_t color;
    bool removed;
    bool firm;   /* iteration takes more rounds over it */
    bool direct; /* solved directly in this step */
} joint_record;

typedef struct {
    workspace *work;
    body_store *bodies;
    contact_store *contacts;
    contact_lives *lives;

    ARRAY(joint_record) list;
    ARRAY(jo_joint_state) broken; /* in the last step */
    bool stale;                   /* a joint has come or gone since they were last refreshed */
    bool regrouped;               /* likewise, or changed, since the machines were last found */
    bool unpacked; /* those that are iterated have changed since they were last put in blocks */
    bool any_breakable;
} joint_store;

/* Whether iteration in lanes knows it. The others always have rows in a group. */
static inline bool is_iterable(const jo_joint_def *def) {
    return def->type <= JO_WELD && !def->servo &&
           !(def->type == JO_HINGE && def->stiffness + def->damping > 0);
}

/* One of its bodies is disabled. */
static inline bool is_idle(const body_store *bodies, const joint_record *joint) {
    return bodies->any_traits & DISABLED &&
           (bodies->traits[joint->a] | bodies->traits[joint->b] | bodies->traits[joint->carrier]) &
               DISABLED;
}

/* Removed, or has lost a body. */
bool jo_joint_is_gone(const joint_store *joints, const joint_record *joint);
void jo_wake_ends(const joint_store *joints, const joint_record *joint);
/* Lets its pair collide again, unless jo_refresh_joints() finds another joint that forbids it. */
void jo_release_pair(joint_store *joints, const joint_record *joint);
void jo_remove_joint(joint_store *joints, joint_record *joint);
/* Drops the joints that are gone, ends the contacts that joints forbid, and colours the rest. */
bool jo_refresh_joints(joint_store *joints);
/* Enters the pairs that never collide in an emptied table. */
void jo_index_joints(joint_store *joints);

/* A joint as it lies at the start of a step. An end on the world has no arm: the anchor itself
 * stands for the centre. */
typedef struct {
    jo_point offset; /* from a's centre to b's */
    jo_point arm_a, arm_b;
    jo_point center_a; /* the image that it joins */
} joint_frame;

joint_frame jo_joint_frame(const body_store *bodies, const joint_record *joint);
/* With a hinge's whole turns. */
float jo_joint_angle(const body_store *bodies, const joint_record *joint);
/* Of a hinge or rod: how far it is apart, over `reach`, or past a limit. */
float jo_joint_error(const body_store *bodies, const joint_record *joint, float reach);
/* It also turns -0, which would upset hashes, into 0. */
static inline float finite_or_zero(float x) { return fabsf(x) < INFINITY ? x + 0 : 0; }

/* While the bodies' shifts are still known, counts the hinges' turns and notes the spans. */
void jo_follow_joints(joint_store *joints);
/* As far as a `cell` needs them. */
void jo_note_spans(const body_store *bodies, joint_record *joint, const periodic_cell *cell);
jo_joint_state jo_describe_joint(const body_store *bodies, const joint_record *joint);
/* Once the bodies' drag has its roles for the step: a joint holds its ends. */
void jo_hold_ends(const joint_store *joints);
/* Removes those that bore too much. */
void jo_break_joints(joint_store *joints);

/* In metres: by how much a hinge, weld or rod has given. */
float jo_joint_gap(const body_store *bodies, const joint_record *joint);

#endif
