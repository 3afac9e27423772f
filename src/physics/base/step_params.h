/* What holds for a whole step: its length, the world's settings, and what follows from them. */
#ifndef PHYSICS_BASE_STEP_PARAMS_H
#define PHYSICS_BASE_STEP_PARAMS_H

#include "exact.h"

#include <jostle/jostle.h>

/* A spring and damper as a constraint (Catto, "Solver2D", 2024): the velocity to aim for is
 * `rate` times the error, and `compliance` times the impulse so far is let go. Each
 * correction is `relaxation` times what would satisfy it alone. */
typedef struct {
    float rate, compliance, relaxation;
} softness;

typedef struct {
    int64_t steps_done;
    int64_t epoch_step; /* from which steps have had their present length, */
    double epoch_time;  /* and the time then */
    double seconds;     /* in a step, for times */
    float duration;     /* the same, for the motion */
    float tempo;        /* how many steps fit in a usual one; see tuning.h */
    jo_vec2 gravity;
    float gravity_strength;
    float fall;             /* m; room for what gravity can add to a step's travel */
    bool any_rigid_machine; /* is held with its contacts; else none of those need weighing */
    float longest_h;        /* seconds in a substep, if they are as few as they can be */
    bool may_sleep, brute_force;

    int substeps;
    float h;              /* seconds in a substep */
    float elapsed;        /* at the end of this substep */
    float free_slack;     /* m/s; pushed by less in a substep, a body is in free fall */
    float threshold;      /* m/s; nothing bounces below it, */
    float threshold_time; /* s; nor below what gravity adds along the normal in this time */
    float warm_scale;     /* from the last step's substeps to this one's */

    softness contact, fixed_contact;
    softness joint[2]; /* by whether it is `firm` */
} step_params;

/* At the start of this step. */
static inline double time_of(const step_params *step) {
    return step->epoch_time + (double)(step->steps_done - step->epoch_step) * step->seconds;
}

#endif
