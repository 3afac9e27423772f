#include "holes.h"
#include "outline.h"
#include "planar.h"

#include <string.h>

typedef struct {
    const jo_vec2 *points;
    int count;
} loop;

int jo_count_hole_points(jo_holes holes) {
    int count = 0;
    for (int i = 0; i < holes.count; i++) count += holes.sizes[i];
    return count;
}

static loop hole_at(jo_holes holes, int index) {
    return (loop){holes.points + jo_count_hole_points((jo_holes){NULL, holes.sizes, index}),
                  holes.sizes[index]};
}

static jo_vec2 corner_at(loop l, int i) { return l.points[(i + l.count) % l.count]; }

static bool is_at(jo_vec2 a, jo_vec2 b) { return a.x == b.x && a.y == b.y; }

static bool encloses(loop l, jo_vec2 p) {
    bool inside = false;
    for (int i = 0; i < l.count; i++) {
        jo_vec2 a = l.points[i], b = corner_at(l, i + 1);
        inside ^= (a.y > p.y) != (b.y > p.y) && (turn(a, b, p) > 0) == (b.y > a.y);
    }
    return inside;
}

/* With `past_ends`, the edges that start or end where the segment does don't count. */
static bool meets_loop(loop l, jo_vec2 from, jo_vec2 to, bool past_ends) {
    for (int i = 0; i < l.count; i++) {
        jo_vec2 a = l.points[i], b = corner_at(l, i + 1);
        if (past_ends && (is_at(a, from) || is_at(a, to) || is_at(b, from) || is_at(b, to)))
            continue;
        if (jo_segments_meet(from, to, a, b)) return true;
    }
    return false;
}

static bool loops_meet(loop a, loop b) {
    for (int i = 0; i < a.count; i++)
        if (meets_loop(b, a.points[i], corner_at(a, i + 1), false)) return true;
    return false;
}

jo_status jo_tidy_holes(workspace *work, const jo_part *part) {
    loop outline = {part->points, part->point_count};
    jo_vec2 *from = (jo_vec2 *)part->holes.points, *to = from;
    int *sizes = (int *)part->holes.sizes;
    for (int i = 0; i < part->holes.count; to += sizes[i++]) {
        memmove(to, from, (size_t)sizes[i] * sizeof *to);
        from += sizes[i];
        sizes[i] = jo_tidy_points(to, sizes[i], true, true);
        loop hole = {to, sizes[i]};
        if (hole.count < 3 || jo_find_crossing(to, hole.count, (int[2]){0}, &(jo_point){0}))
            return jo_fail(work, JO_ERROR_INVALID, "holes: hole %d is flat, or crosses itself", i);
        if (loops_meet(hole, outline) || !encloses(outline, *to))
            return jo_fail(work, JO_ERROR_INVALID,
                           "holes: hole %d must lie inside the outline, and not touch it", i);
        for (int k = 0; k < i; k++) {
            loop other = hole_at(part->holes, k);
            if (loops_meet(hole, other) || encloses(other, *to) || encloses(hole, *other.points))
                return jo_fail(work, JO_ERROR_INVALID, "holes: holes %d and %d overlap or touch", k,
                               i);
        }
    }
    return JO_OK;
}

static bool runs_left(loop l) {
    double area = 0;
    for (int i = 2; i < l.count; i++) area += turn(l.points[0], l.points[i - 1], l.points[i]);
    return area > 0;
}

static int rightmost(loop l) {
    int best = 0;
    for (int i = 1; i < l.count; i++)
        if (l.points[i].x > l.points[best].x) best = i;
    return best;
}

/* Whether a way from a corner starts into the solid. */
static bool opens_toward(loop l, int corner, bool left, jo_vec2 p) {
    jo_vec2 last = corner_at(l, left ? corner - 1 : corner + 1), at = l.points[corner],
            next = corner_at(l, left ? corner + 1 : corner - 1);
    bool first = turn(last, at, p) > 0, second = turn(at, next, p) > 0;
    return turn(last, at, next) > 0 ? first && second : first || second;
}

/* From right to left, so no hole that is yet to be joined can lie in the way of a cut to the right.
 */
int jo_join_holes(jo_vec2 *points, int count, jo_holes holes) {
    bool left = runs_left((loop){points, count}), joined[JO_MAX_HOLES] = {false};
    for (int round = 0; round < holes.count; round++) {
        int next = -1, best = -1;
        jo_vec2 from = {-INFINITY, 0};
        for (int i = 0; i < holes.count; i++) {
            jo_vec2 tip = hole_at(holes, i).points[rightmost(hole_at(holes, i))];
            if (!joined[i] && tip.x > from.x) next = i, from = tip;
        }
        if (next < 0) return 0;
        loop whole = {points, count}, hole = hole_at(holes, next);
        double nearest = INFINITY;
        for (int i = 0; i < count; i++) {
            double square = dot_of(from_to(from, points[i]), from_to(from, points[i]));
            if (points[i].x > from.x && square < nearest && opens_toward(whole, i, left, from) &&
                !meets_loop(whole, from, points[i], true))
                nearest = square, best = i;
        }
        if (best < 0) return 0;
        int way = runs_left(hole) == left ? -1 : 1, start = rightmost(hole);
        memmove(points + best + hole.count + 2, points + best,
                (size_t)(count - best) * sizeof *points);
        for (int i = 0; i <= hole.count; i++)
            points[best + 1 + i] = corner_at(hole, start + way * i);
        count += hole.count + 2;
        joined[next] = true;
    }
    return count;
}
