/* Moving, turning, resizing and mirroring bodies, with their joints. */
#ifndef APP_MOVEMENT_H
#define APP_MOVEMENT_H

#include <jostle/jostle.h>

/* About a pivot: first the mirror, left for right, then the growth and the turn. Then the shift. */
typedef struct {
    jo_point pivot, shift;
    double turn, growth; /* sizes are multiplied by 1 + growth */
    bool mirrored;
} movement;

jo_point moved_point(jo_point p, movement m);
void move_body(jo_body_def *def, movement m);
/* An end that is the world goes with the other. If both ends go, so do its lengths and directions.
 */
void move_joint(jo_joint_def *def, movement m, bool a_moves, bool b_moves);

#endif
