/* The passes that a substep makes over contacts and joints. */
#ifndef PHYSICS_SOLVE_PASS_H
#define PHYSICS_SOLVE_PASS_H

typedef enum {
    WARM_START, /* apply the impulses of the substep before */
    PUSH_OUT,   /* correct velocities, with a bias that closes gaps and undoes overlap */
    RELAX,      /* after moving, take the bias back out */
    UNTANGLE    /* after the step, take away the speed that easing a deep overlap has left */
} solver_pass;

#endif
