/* Setting up and measuring small worlds, through the public interface. */
#ifndef TESTS_LAB_H
#define TESTS_LAB_H

#include "check.h"

#include <jostle/jostle.h>

#define PI 3.14159265358979323846
/* Runs the block that follows with each of some seeds. */
#define TRIALS(count) for (uint64_t trial = 0; trial < (count); trial++)
#define OK(call) EQUAL(call, JO_OK)

/* Also seeds uniform(). Sleep is off. */
jo_world *new_world(float gravity, uint64_t seed);
void allow_sleep(jo_world *world);
float uniform(double low, double high);
/* As likely in each decade. */
float spread(double low, double high);
uint64_t from_environment(const char *name, uint64_t usual);

jo_body_def made(jo_body_def def, float friction, float restitution);
jo_body_def dense(jo_body_def def, float density);
jo_body_def weighing(jo_body_def def, float mass);
jo_body_def fixed(jo_body_def def);
jo_body_def moving(jo_body_def def, double x, double y);
jo_body_def turned(jo_body_def def, double angle);
/* A box as a polygon of four corners. */
jo_body_def slab(float width, float height);
/* By `kind`: a circle, a box, an AABB or a polygon, about `size` across. It needs no libm. */
jo_body_def any_shape(int kind, float size);

/* By `kind`: a capsule, a concave polygon, a path or a compound. Its points last for 64 calls. */
jo_body_def any_figure(int kind, float size);

jo_body add(jo_world *world, jo_body_def def, double x, double y);
jo_body add_floor(jo_world *world, float friction);
void add_room(jo_world *world, float width, float height, float friction, float restitution);
jo_joint add_joint(jo_world *world, jo_joint_def def);
jo_joint_def pin(jo_world *world, jo_joint_type type, jo_body a, jo_body b, double x, double y);
void set_step(jo_world *world, double seconds);
jo_joint_state joint_of(jo_world *world, jo_joint joint);
void run(jo_world *world, int steps);

jo_body_state state_of(jo_world *world, jo_body body);
double speed_of(jo_world *world, jo_body body);
double energy_of(jo_world *world);
jo_contact_list open_contacts(jo_world *world);
jo_point rotated(double x, double y, double angle);

/* Every shape, joint and kind of contact, with sleepers and fast bodies among them. */
void build_busy(jo_world *world, int count);

#endif
