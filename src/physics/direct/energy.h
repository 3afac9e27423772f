/* A joint does no work. Within a substep that is only nearly true, and far from it where a light
 * body whips round or a linkage snaps straight. These measure what a group's joints have made of
 * nothing, and take it back. */
#ifndef PHYSICS_DIRECT_ENERGY_H
#define PHYSICS_DIRECT_ENERGY_H

#include "group.h"

/* A share s of some change of velocities adds s × `work` + s² × `inertia` / 2 to the energy. */
typedef struct {
    double work, inertia;
} energy_change;

static inline double whole_gain(energy_change e) { return e.work + e.inertia / 2; }

/* Of one body, whose velocity is taken to be less by what gravity adds in `age` seconds. */
void jo_add_energy_change(energy_change *sum, const body_store *bodies, uint32_t slot,
                          triple change, double age, const step_params *step);
/* The work of a row's last impulse on those of its ends that can't be moved. That is a kinematic
 * body's work on the rest, turned round. */
double jo_work_on_walls(const constraint_row *r, const triple ends[2]);
/* What the system's `change` would add to the energy, other than by motors and kinematic
 * bodies. Gravity's kick comes whole at the start of a substep, and `age` shares it between the
 * ends. */
double jo_gain_of_group(const direct_group *group, double age);
/* Sets the system's `change` to what slows the machines by so much energy. One that is tied to
 * nothing keeps its momentum. */
void jo_take_back(direct_group *group, double gain);

/* Beside the energy of its motion. */
bool jo_is_small_gain(const direct_group *group, double gain);

#endif
