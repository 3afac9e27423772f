/* One shape or one joint, as it is drawn. */
#ifndef VIEW_FIGURES_H
#define VIEW_FIGURES_H

#include "camera.h"
#include "canvas.h"

/* A definition where it would be. With `own_colors`, parts that have a colour show it. */
void draw_turned(canvas *c, const camera *cam, const jo_body_def *def, jo_vec2 turn, paint p,
                 bool own_colors);
void draw_shape(canvas *c, const camera *cam, const jo_body_def *def, paint p);
/* `turn` is the rotation of its body a. */
void draw_joint(canvas *c, const camera *cam, const jo_joint_state *joint, jo_vec2 turn,
                double scale, uint32_t color);
/* With its flame, unless it is off. */
void draw_thruster(canvas *c, const camera *cam, const jo_body_state *body,
                   const jo_thruster *thruster, double scale);
jo_vec2 turn_of_body(jo_world *world, jo_body body);

#endif
