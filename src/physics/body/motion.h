/* The passes over the bodies that move: foreseeing their paths, and integrating them. */
#ifndef PHYSICS_BODY_MOTION_H
#define PHYSICS_BODY_MOTION_H

#include "bodies.h"
#include "physics/base/step_params.h"

/* What is done with the forces of FORCED bodies, which include their gravity. */
typedef enum {
    WEIGH = 1, /* find what each will have `gained` from them in a substep */
    APPLY = 2, /* add that to its velocity */
    BEND = 4   /* after the move, bend its path by it */
} force_pass;

typedef struct {
    /* A block of bodies at a time. Those that return bool say whether they flagged any. */
    bool (*predict)(body_store *bodies, uint32_t block, const step_params *step);
    bool (*predict_pieces)(body_store *bodies, uint32_t block,
                           const step_params *step); /* after that */
    void (*accelerate)(body_store *bodies, const uint32_t *blocks, uint32_t count,
                       const step_params *step, bool repeat_pushes);
    void (*force)(body_store *bodies, const uint32_t *blocks, uint32_t count,
                  const step_params *step, force_pass pass);
    bool (*move)(body_store *bodies, const uint32_t *blocks, uint32_t count,
                 const step_params *step);
    bool (*advance)(body_store *bodies, uint32_t block);
} motion_kernels;

typedef struct {
    workspace *work;
    body_store *bodies;
    const step_params *step;
    const motion_kernels *kernels;
} integrator;

/* Plans each body's path through the next step, and marks those that have left their fat boxes. */
void jo_predict_motion(integrator *motion);
void jo_accelerate(integrator *motion, bool repeat_pushes);
void jo_force(integrator *motion, force_pass pass);
/* Returns whether any body STRAYED. */
bool jo_move(integrator *motion);
/* Returns whether any body is OUTSIDE. */
bool jo_finish_motion(integrator *motion);

#endif
