/* Points, boxes and circles, and whether they touch. Shapes that just touch count as touching. */
#ifndef JOSTLE_GEOMETRY_H
#define JOSTLE_GEOMETRY_H

#include <stdbool.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define JO_EXPORT __attribute__((visibility("default")))
#else
#define JO_EXPORT
#endif
#ifdef __cplusplus
#define JO_API extern "C" JO_EXPORT
#else
#define JO_API JO_EXPORT
#endif

typedef struct {
    float x, y;
} jo_vec2;

/* A place in the world. Doubles keep it exact over the whole of JO_RANGE. */
typedef struct {
    double x, y;
} jo_point;

typedef struct {
    jo_vec2 min, max;
} jo_aabb;

typedef struct {
    jo_vec2 center;
    float radius;
} jo_circle;

/* Between a body's frame and the world's. `rotation` is the cosine and sine of its angle. */
JO_API jo_point jo_local_to_world(jo_point position, jo_vec2 rotation, jo_point local);
JO_API jo_point jo_world_to_local(jo_point position, jo_vec2 rotation, jo_point point);

/* From the least corner and the size, as in SDL_FRect. */
JO_API jo_aabb jo_aabb_from_rect(float x, float y, float width, float height);
JO_API bool jo_aabbs_touch(jo_aabb a, jo_aabb b);
JO_API bool jo_circles_touch(jo_circle a, jo_circle b);
JO_API bool jo_aabb_touches_circle(jo_aabb box, jo_circle circle);

#endif
