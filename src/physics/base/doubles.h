/* As least(), most() and clamp() are for floats. fmin() and fmax() would each be a call. */
#ifndef PHYSICS_BASE_DOUBLES_H
#define PHYSICS_BASE_DOUBLES_H

static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double confined(double x, double low, double high) {
    return lesser(greater(x, low), high);
}

#endif
