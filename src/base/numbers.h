/* Small helpers for numbers. */
#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

#define PI 3.14159265358979323846
#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline double limit(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

/* One that is too large stays finite, for a range check to refuse. */
static inline float to_float(double x) { return (float)limit(x, -3e38, 3e38); }

#endif
