/* The lives of contacts, which is where they are recorded: when each begins and ends, and what it
 * carries in between. */
#ifndef PHYSICS_CONTACT_LIVES_H
#define PHYSICS_CONTACT_LIVES_H

#include "contacts.h"
#include "physics/broad/pairs.h"
#include "seams.h"

/* One blow, to be entered in its contact's life. */
typedef struct {
    uint32_t a, b, piece_a, piece_b;
    jo_point point;
    jo_vec2 normal, arm_a, arm_b;
    float approach_speed, normal_impulse, tangent_impulse;
    bool bounced;
    float time; /* since the step began */
} impact;

typedef ARRAY(impact) impact_array;
typedef ARRAY(jo_contact) contact_array;

enum {
    SUM_IMPULSE,
    SUM_OVERLAP,
    SUM_SLIDING,
    SUM_FABRIC_COSINE,
    SUM_FABRIC_SINE,
    SUM_VIRIAL,
    SUM_AMONG_GRAINS,
    SUM_GRAINS_SLIDING,
    CONTACT_SUMS
};

typedef struct {
    double sums[CONTACT_SUMS][BLOCK];
    column most_overlap;
} contact_sums;

typedef struct {
    void (*finish)(const body_store *bodies, contact_block *block, pair_kind kind);
    void (*tally)(const body_store *bodies, const contact_block *blocks, uint32_t count,
                  pair_kind kind, contact_sums *sums);
} lives_kernels;

typedef struct {
    workspace *work;
    body_store *bodies;
    pair_cache *pairs;
    contact_store *contacts;
    const seam_store *seams;
    const step_params *step;
    const lives_kernels *kernels;

    contact_array begun, ended; /* in the last step */
    contact_array ending;       /* by edits, for the next step to report */
    bool begun_sorted, ended_sorted;
    size_t bounces;
} contact_lives;

/* Adds the step to each contact's life, while the bodies' shifts are still known. */
void jo_extend_lives(contact_lives *lives);
/* Once the bodies have their new poses, begins and ends contacts. */
void jo_review_lives(contact_lives *lives, const impact_array *impacts);
/* From a centre to where the load acts: between two points, nearer the one that bears more. */
jo_vec2 jo_arm_of_contact(contact c, pair_kind kind, bool of_b);
jo_contact jo_describe_contact(const contact_lives *lives, contact_ref ref);
/* Removes a contact between steps. If it was open, jo_report_endings() will say that it ended. */
bool jo_dissolve_contact(contact_lives *lives, contact_ref ref);
/* Puts what they have counted in steps into those of a new length, `ratio` times the old. */
void jo_retime_lives(contact_lives *lives, double ratio);
void jo_report_endings(contact_lives *lives);
void jo_sort_contacts(contact_lives *lives, contact_array *list);

#endif
