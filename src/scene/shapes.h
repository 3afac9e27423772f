/* Definitions of any shape: keeping, measuring, scaling and mirroring them. */
#ifndef SCENE_SHAPES_H
#define SCENE_SHAPES_H

#include "base/area.h"
#include "base/keep.h"

#include <jostle/jostle.h>

/* Makes its pointers lead to kept values: see base/keep.h. */
void keep_body(keeper *kept, jo_body_def *def);
void keep_joint(keeper *kept, jo_joint_def *def);
const jo_vec2 *keep_points(keeper *kept, const jo_vec2 *points, size_t count);
jo_holes keep_holes(keeper *kept, jo_holes holes);
/* With their points. */
const jo_part *keep_parts(keeper *kept, const jo_part *parts, size_t count);

/* Cosine and sine, the same to the bit on every machine. */
jo_point direction_at(double angle);
jo_vec2 rotation_by(double angle);

/* The corners of a part, or the centres of its round ends, in its own frame. */
typedef struct {
    jo_vec2 few[4];
    const jo_vec2 *many;
    int count;
    float rounding;
} skeleton;

skeleton skeleton_of(const jo_part *part);
static inline jo_point bone_of(const skeleton *s, int index) {
    jo_vec2 at = s->many ? s->many[index] : s->few[index];
    return (jo_point){at.x, at.y};
}

area area_of_def(const jo_body_def *def);
/* In its own frame. */
area area_of_shape(const jo_body_def *def);
/* The radius of a circle about the body's position that holds it. */
double outer_radius(const jo_body_def *def);
void scale_body(keeper *kept, jo_body_def *def, float factor);
/* In its own frame, left for right. */
void mirror_shape(keeper *kept, jo_body_def *def);
/* With the shape of a part, and where that lies. */
jo_body_def body_from_part(keeper *kept, jo_body_def whole, const jo_part *part);

#endif
