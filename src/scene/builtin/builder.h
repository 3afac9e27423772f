/* Helpers for building scenes in code. After one failure the rest do nothing, so a recipe needs no
 * checks of its own. */
#ifndef SCENE_BUILDER_H
#define SCENE_BUILDER_H

#include "base/random.h"
#include "scene/overrides.h"
#include "scene/scene.h"
#include "scene/shapes.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef struct {
    scene *scene;
    uint32_t count;
    random_source random;
    bool failed;
    fault *why;
    parameter_set parameters;
} builder;

/* A number that --set can change. */
double parameter(builder *b, const char *name, double usual, double low, double high);
/* A count that is outside the range fails, and becomes 0. */
void require_count(builder *b, uint32_t low, uint32_t high);
/* Before anything is built. */
void build_time_step(builder *b, double seconds);
void build_label(builder *b, double x, double y, const char *text);

jo_body build_body(builder *b, jo_body_def def, double x, double y);
void build_edit(builder *b, edit change);
/* A static box from one point to another. */
jo_body build_wall(builder *b, jo_point from, jo_point to, double thickness, jo_body_def material);
/* Floor, roof, left and right, with the friction and restitution of `material`. */
void build_room(builder *b, area inside, double thickness, jo_body_def material);
jo_joint_def joint_between(builder *b, jo_joint_type type, jo_body first, jo_body second,
                           jo_point at_first, jo_point at_second);
void build_joint(builder *b, jo_joint_def def);
void build_hinge(builder *b, jo_body first, jo_body second, double x, double y);
/* A room 14 m high. */
void build_hall(builder *b, double half_width);
/* A static path through some points: a Catmull-Rom spline. */
jo_body build_curve(builder *b, const jo_vec2 *through, int count, float radius,
                    jo_body_def material);
/* A hinge to the world. */
void build_motor(builder *b, jo_body body, jo_point at, float speed, float torque);
/* With no speed it turns freely. */
void build_mill(builder *b, jo_point hub, float span, float speed);
void build_settings(builder *b, float gravity, bool sleep);

float between(builder *b, double low, double high);
jo_body_def made_of(jo_body_def def, float friction, float restitution);
jo_body_def of_type(jo_body_def def, jo_body_type type);
jo_body_def named(jo_body_def def, const char *name, double mass);
/* It opens paused, with its plot. */
void begin_lesson(builder *b, experiment_kind kind, quantity plot, uint32_t arrows);
jo_body build_watched(builder *b, jo_body_def def, double x, double y);
#define PLAIN jo_circle_def(0)
jo_body_def any_shape(builder *b, float size);
jo_body_def regular_polygon(int corners, float radius);

/* A wheel with teeth, the first along its x. Gears mesh if their teeth are of one size, and their
 * centres are their pitch radii apart. */
typedef struct {
    int teeth;
    double module; /* its pitch diameter over its teeth */
} gear_size;

enum { LEAST_TEETH = 6, MOST_TEETH = 200 };
static inline double pitch_radius(gear_size size) { return size.module * size.teeth / 2; }
jo_body_def gear_def(keeper *kept, gear_size size);
/* It has no teeth if that is no gear. */
gear_size size_of_gear(const jo_body_def *def);
/* The angle at which a new gear's teeth fall between those of one that is there. */
float meshing_angle(const jo_body_def *old, jo_point at, int teeth);

/* A static box between two points. */
jo_body_def wall_between(jo_point from, jo_point to, double thickness);

#endif
