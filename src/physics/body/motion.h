/* The passes over the bodies that move: foreseeing their paths, and integrating them. */
#ifndef PHYSICS_BODY_MOTION_H
#define PHYSICS_BODY_MOTION_H

#include "bodies.h"
#include "physics/base/step_params.h"

typedef struct {
    /* A block of bodies at a time. Those that return bool say whether they flagged any. */
    bool (*predict)(body_store *bodies, uint32_t block, const step_params *step);
    bool (*predict_pieces)(body_store *bodies, uint32_t block,
                           const step_params *step); /* after that */
    void (*accelerate)(body_store *bodies, const uint32_t *blocks, uint32_t count,
                       const step_params *step, bool repeat_pushes);
    void (*force)(body_store *bodies, const uint32_t *blocks, uint32_t count,
                  const step_params *step, bool after_move);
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
/* The forces of FORCED bodies, with their gravity. After the move, it bends their paths. */
void jo_force(integrator *motion, bool after_move);
/* Returns whether any body STRAYED. */
bool jo_move(integrator *motion);
/* Returns whether any body is OUTSIDE. */
bool jo_finish_motion(integrator *motion);

#endif
