/* The passes that a substep makes over contacts and joints. */
#ifndef PHYSICS_SOLVE_PASS_H
#define PHYSICS_SOLVE_PASS_H

typedef enum {
    WARM_START, /* apply the impulses of the step before */
    PUSH_OUT,   /* correct velocities, with a bias that closes gaps and undoes overlap */
    RELAX       /* after moving, take the bias back out */
} solver_pass;

/* A push goes over the joints twice or more, which lets them be stiffer than contacts without
 * ringing. */
typedef enum { FIRST_ROUND, MIDDLE_ROUND, LAST_ROUND } push_round;

#endif
