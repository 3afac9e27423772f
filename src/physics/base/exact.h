/* Results are the same to the bit everywhere only if each operation is rounded as it is written.
 * A build that lets the compiler do otherwise is refused here, since it would differ silently. */
#ifndef PHYSICS_BASE_EXACT_H
#define PHYSICS_BASE_EXACT_H

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    __FINITE_MATH_ONLY__
#error "Jostle's physics needs exact arithmetic: compile it with -fno-fast-math -ffp-contract=off"
#endif

#endif
