/* What drives bodies besides gravity: which of them have forces, and a kinematic body's
 * oscillation. forces_kernels.h applies the forces. */
#ifndef JOSTLE_FORCES_H
#define JOSTLE_FORCES_H

#include "bodies.h"
#include "physics/base/step_params.h"

#define EACH_MOVER_WITH(slot, bodies, trait)                                                       \
    EACH (slot##_block, (bodies)->moving)                                                          \
        EACH_BIT (slot##_lane, lanes_marked((bodies)->traits, *slot##_block, trait) &              \
                                   lanes_flagged(bodies, *slot##_block, MOVER))                    \
            for (uint32_t slot = *slot##_block * BLOCK + slot##_lane; slot; (slot) = 0)

/* Copies a definition's forces into the columns, if there are any. A force that has been applied
 * for the next step stays. */
void jo_write_forces(body_store *bodies, uint32_t slot, const jo_body_def *def);
/* Makes gravity come with its other forces, or not. */
void jo_set_forced(body_store *bodies, uint32_t slot, bool forced);
/* Once it is known which bodies are awake. */
void jo_begin_forces(body_store *bodies);
/* In each substep. */
void jo_oscillate(body_store *bodies, const step_params *step);
/* Once the step is counted: applied forces end, and oscillators take the velocity of that moment.
 */
void jo_end_forces(body_store *bodies, const step_params *step);
void jo_time_oscillator(body_store *bodies, uint32_t slot, const step_params *step);

#endif
