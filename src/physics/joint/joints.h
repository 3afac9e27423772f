/* Where joints are kept, in id order, and which pairs they keep from colliding. */
#ifndef PHYSICS_JOINT_JOINTS_H
#define PHYSICS_JOINT_JOINTS_H

#include "physics/contact/lives.h"

enum { POINT_X, POINT_Y, AXIAL, MOTOR, LOWER, UPPER, JOINT_IMPULSES };

typedef struct {
    jo_joint_def def;
    float impulse[JOINT_IMPULSES];
    jo_vec2 force;
    float torque;
    uint32_t a, b; /* slots */
    uint8_t color;
    bool removed;
} joint_record;

typedef struct {
    workspace *work;
    body_store *bodies;
    contact_store *contacts;
    contact_lives *lives;

    ARRAY(joint_record) list;
    bool stale; /* a joint has come or gone since they were last refreshed */
} joint_store;

void jo_free_joints(joint_store *joints);
/* Removed, or has lost a body. */
bool jo_joint_is_gone(const joint_store *joints, const joint_record *joint);
void jo_wake_ends(joint_store *joints, const joint_record *joint);
/* Lets its pair collide again, unless jo_refresh_joints() finds another joint that forbids it. */
void jo_release_pair(joint_store *joints, const joint_record *joint);
void jo_remove_joint(joint_store *joints, joint_record *joint);
/* Drops the joints that are gone, ends the contacts that joints forbid, and colours the rest. */
bool jo_refresh_joints(joint_store *joints);
/* Enters the pairs that never collide in an emptied table. */
void jo_index_joints(joint_store *joints);
float jo_joint_angle(const joint_store *joints, const joint_record *joint);

#endif
