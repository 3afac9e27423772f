/* The public overlap tests. They work in doubles, in which these sums of floats are near exact. */
#include <jostle/geometry.h>

jo_aabb jo_aabb_from_rect(float x, float y, float width, float height) {
    return (jo_aabb){{x, y}, {x + width, y + height}};
}

bool jo_aabbs_touch(jo_aabb a, jo_aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static bool within_reach(jo_vec2 a, jo_vec2 b, double reach) {
    double x = (double)b.x - (double)a.x, y = (double)b.y - (double)a.y;
    return x * x + y * y <= reach * reach;
}

bool jo_circles_touch(jo_circle a, jo_circle b) {
    return within_reach(a.center, b.center, (double)a.radius + (double)b.radius);
}

static float nearest(float x, float low, float high) { return x < low ? low : x > high ? high : x; }

bool jo_aabb_touches_circle(jo_aabb box, jo_circle circle) {
    jo_vec2 closest = {nearest(circle.center.x, box.min.x, box.max.x),
                       nearest(circle.center.y, box.min.y, box.max.y)};
    return within_reach(closest, circle.center, (double)circle.radius);
}
