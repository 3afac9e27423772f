/* What must always hold. Debug builds check it, and others only compile it. */
#ifndef PHYSICS_BASE_INVARIANT_H
#define PHYSICS_BASE_INVARIANT_H

#ifdef JO_CHECK_INVARIANTS
#include <assert.h>
#define INVARIANT(condition) assert(condition)
#else
#define INVARIANT(condition) ((void)(0 && (condition)))
#endif

#endif
