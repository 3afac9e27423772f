/* Slow motion: poses between one step and the next. */
#ifndef VIEW_POSES_H
#define VIEW_POSES_H

#include "style.h"

#include <jostle/jostle.h>

/* Before a step. NULL forgets them. */
void remember_poses(picture_style *style, const jo_world *world);
void lag_body(const picture_style *style, jo_body id, jo_point *position, float *angle);
void lag_joint(const picture_style *style, jo_joint_state *joint);

#endif
