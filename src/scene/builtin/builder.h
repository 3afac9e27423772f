/* Helpers for building scenes in code. After one failure the rest do nothing, so a recipe needs no
 * checks of its own. */
#ifndef SCENE_BUILDER_H
#define SCENE_BUILDER_H

#include "base/random.h"
#include "scene/scene.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef struct {
    scene *scene;
    uint32_t count;
    random_source random;
    bool failed;
    fault *why;
} builder;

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
void build_settings(builder *b, float gravity, bool sleep);

float between(builder *b, double low, double high);
jo_body_def made_of(jo_body_def def, float friction, float restitution);
jo_body_def of_type(jo_body_def def, jo_body_type type);
jo_body_def regular_polygon(int corners, float radius);
/* Cosine and sine, the same to the bit on every machine. */
jo_point direction_at(double angle);
/* A static box between two points. */
jo_body_def wall_between(jo_point from, jo_point to, double thickness);

#endif
