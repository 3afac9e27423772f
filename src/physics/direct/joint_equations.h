/* What each type of joint asks: its rows, with their Jacobians and errors as the bodies lie. */
#ifndef PHYSICS_DIRECT_JOINT_EQUATIONS_H
#define PHYSICS_DIRECT_JOINT_EQUATIONS_H

#include "physics/geometry/planar.h"
#include "physics/joint/joints.h"
#include "rows.h"

enum { MOST_JOINT_ROWS = 7, WELD_ANGLE = 2, HINGE_MOTOR = 3 /* its row, if there is one */ };

typedef enum {
    HOLDS,  /* its error at 0 */
    STOPS,  /* its error from going under 0 */
    DRIVES, /* at a speed, with a limited impulse */
    MESHES, /* a rate at 0, with no memory of an error */
    SPRINGS,
    STEADIES /* see steady_light_ends(); `error` is the length of a link that it lies across */
} row_role;

typedef struct {
    uint8_t role;
    uint8_t impulse; /* which of the record's; JOINT_IMPULSES for none */
    bool angular;
    double error;
    double speed; /* the rate that a motor drives it at, or a link is reeled at */
    double curve; /* what turning adds to its mean rate in a substep, as last aimed for */
} row_meaning;

typedef struct {
    joint_record *record;
    constraint_row *rows;
    uint32_t row_count;
    row_meaning meaning[MOST_JOINT_ROWS];
    jo_point offset,
        start_arm[2]; /* between the centres, and to the anchors, at the step's start */
    jo_point start;   /* a's centre */
    jo_point moved;   /* from a weld's anchor to the point at which it is solved */
    double start_angle;
    double response; /* of a servo: the spin that a unit of its impulse gives the machine */

    /* As the bodies now lie. */
    jo_point arm[2], apart;
    double length; /* of a link */
    double borne;  /* its whole impulse in the last substep, which steadies both passes of this one
                      alike */
    bool torn;
    double pull;    /* of its spring, through the last substep */
    double flutter; /* from 0 to 1: how far the substep is too long for its light ends */

    triple total; /* of its impulses on b, over the step */
} direct_joint;

static inline bool is_winch(const jo_joint_def *def) {
    return def->type == JO_ROPE && def->motor_force > 0;
}

/* A weld holds alike at any point. One far outside its smaller body would multiply each error of
 * that body's angle, so it is solved at the body's rim. */
void jo_move_weld(direct_joint *joint, const body_store *bodies);
/* Its rows take their members from the first. */
void jo_list_equations(direct_joint *joint, const row_context *context);
void jo_place_equations(direct_joint *joint, const row_context *context);
/* The end of a turning arm leaves its tangent within the substep. Aiming for that, as RATTLE does
 * (Andersen, 1983), keeps a rotor's spin and a pendulum's swing. */
double jo_curve_of_row(const direct_joint *joint, uint32_t index, const triple velocities[2],
                       const jo_point bias[2], double h);

#endif
