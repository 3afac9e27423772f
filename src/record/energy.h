/* Where a scene's energy is. */
#ifndef RECORD_ENERGY_H
#define RECORD_ENERGY_H

#include <jostle/jostle.h>

enum { MOST_ACCOUNTED = 1000 }; /* bodies */

typedef struct {
    double kinetic, potential, spring;
} energy_account;

/* Of all the dynamic bodies and springs. Zeros in a world of more than MOST_ACCOUNTED bodies. */
energy_account account_energy(jo_world *world);
static inline double total_of(energy_account e) { return e.kinetic + e.potential + e.spring; }

#endif
