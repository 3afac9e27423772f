/* Sums and products of points in doubles, in which those of floats are near exact. */
#ifndef PHYSICS_GEOMETRY_PLANAR_H
#define PHYSICS_GEOMETRY_PLANAR_H

#include <jostle/geometry.h>
#include <math.h>

static inline jo_point from_to(jo_vec2 a, jo_vec2 b) {
    return (jo_point){(double)b.x - (double)a.x, (double)b.y - (double)a.y};
}

static inline double cross_of(jo_point a, jo_point b) { return a.x * b.y - a.y * b.x; }

static inline double dot_of(jo_point a, jo_point b) { return a.x * b.x + a.y * b.y; }

static inline double turn(jo_vec2 a, jo_vec2 b, jo_vec2 c) {
    return cross_of(from_to(a, b), from_to(a, c));
}

static inline double length_in_doubles(jo_point p) { return sqrt(p.x * p.x + p.y * p.y); }

#endif
