/* The narrow phase, where contacts are made. The kernel does every contact, and flags the few that
 * need more. */
#ifndef PHYSICS_CONTACT_NARROW_H
#define PHYSICS_CONTACT_NARROW_H

#include "contacts.h"
#include "physics/broad/pairs.h"
#include "seams.h"

typedef struct {
    void (*prepare)(const body_store *bodies, contact_block *block, pair_kind kind,
                    const step_params *step);
    void (*check_materials)(const body_store *bodies, contact_block *block, pair_kind kind,
                            const step_params *step);
} narrow_kernels;

typedef struct {
    workspace *work;
    body_store *bodies;
    pair_cache *pairs;
    contact_store *contacts;
    const seam_store *seams;
    const step_params *step;
    const narrow_kernels *kernels;

    /* In this step. */
    size_t candidate_pairs;
} narrow_phase;

/* Turns the idle pairs that have come near into contacts. */
bool jo_promote_pairs(narrow_phase *narrow);
/* Gives each awake contact its normal and points. */
bool jo_find_contacts(narrow_phase *narrow);
/* Once the direct solver has taken its own, shares them out between the solver and the impacts. */
void jo_assign_contacts(narrow_phase *narrow);
/* In each substep, before the solver. A material's forces depend on where its bodies are, and would
 * gain or lose energy if they kept the normal and the gap of the step's start. */
void jo_follow_materials(narrow_phase *narrow);

#endif
