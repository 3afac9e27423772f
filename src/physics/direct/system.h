/* The impulses of some constraints, all at once.
 *
 * A constraint has a rate J v, and its impulse follows that rate as a stiff damper with limits:
 *
 *     λ = clamp(base - stiffness (J v - target), low, high)
 *
 * The change of velocity that balances them, M Δv = Jᵀ λ, is the least point of a convex function.
 * Newton's method finds it, with the matrix M + Σ stiffness Jᵀ J over the constraints that are
 * within their limits (as in Todorov, "Convex and analytically-invertible dynamics with contacts
 * and constraints", 2014). Neither a ratio of masses nor a redundant constraint troubles it. */
#ifndef PHYSICS_DIRECT_SYSTEM_H
#define PHYSICS_DIRECT_SYSTEM_H

#include "envelope.h"
#include "physics/base/memory.h"

#include <stdbool.h>

#define NO_MEMBER UINT32_MAX
#define UNBOUNDED 1e150

typedef enum { AT_LOW, WITHIN, AT_HIGH } row_status;

typedef struct {
    uint32_t member[2]; /* NO_MEMBER for an end that can't be moved */
    triple jacobian[2];
    uint32_t third;    /* 0, or 1 more than a member whose spin also counts, */
    double third_spin; /* by this much */
    double base, stiffness, low, high;
    double excess;  /* J v - target */
    double applied; /* the impulse that the velocities already hold */
    double impulse; /* the result */
    double gained;  /* J Δv */
    row_status status;
    double goal, weight;     /* as a straight line, the impulse is goal - weight J Δv */
    double room[2], dual[2]; /* see interior_point.c */
} constraint_row;

typedef struct {
    envelope matrix;
    bool is_factored; /* clear it after changing a Jacobian, a weight or a mass */

    struct {
        constraint_row *items;
        uint32_t count;
    } rows;
    const triple *loads; /* other impulses on each member, or NULL */
    triple *change;      /* the result, Δv, for each member */
    double stiffness;    /* of a contact */
    double negligible;   /* m/s */
} constraint_system;

static inline double within_limits(const constraint_row *r, double impulse) {
    return confined(impulse, r->low, r->high);
}

static inline double rate_along(const constraint_row *r, const triple *motions) {
    double rate = r->third ? r->third_spin * motions[r->third - 1].of[2] : 0;
    for (int end = 0; end < 2; end++)
        if (r->member[end] != NO_MEMBER)
            rate += triple_dot(r->jacobian[end], motions[r->member[end]]);
    return rate;
}

static inline double wanted_impulse(const constraint_row *r) {
    return r->base - r->stiffness * (r->excess + r->gained);
}

/* Whether it would move the ends of a constraint by more than is negligible. */
bool jo_impulse_matters(const constraint_system *s, const constraint_row *r, double impulse);
/* With each impulse on its straight line. */
void jo_solve_linear(constraint_system *s);
/* Each status is a guess. Returns whether the guesses came right within so many rounds; with one
 * round, they are taken as they are. */
bool jo_solve_by_active_set(constraint_system *s, int rounds);

#endif
