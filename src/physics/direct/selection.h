/* Which joints and contacts are solved directly.
 *
 * Iteration makes each a spring of about m / h², where m is the lighter of its two masses. Its
 * strain is how far that gives, as a share of the body's size. There is one rule: where the strain
 * would pass MOST_STRAIN, the bodies that bear the load are solved directly, unless that costs too
 * much. They are held so for some steps, since each change of solver jolts them. Nothing here looks
 * beyond the bodies that touch. */
#ifndef PHYSICS_DIRECT_SELECTION_H
#define PHYSICS_DIRECT_SELECTION_H

#include "load_paths.h"
#include "machines.h"

typedef struct {
    direct_groups *groups;
    machine_list machines;
    load_paths paths;
} direct_selection;

/* Once the machines are found, and before the contacts are made. */
void jo_select_joints(direct_selection *selection, step_params *step);
/* After that. It makes the groups. */
bool jo_select_contacts(direct_selection *selection);

#endif
