#include "outline.h"

#include "physics/tuning.h"
#include "planar.h"

#include <math.h>
#include <string.h>

static bool same_place(jo_vec2 a, jo_vec2 b) { return a.x == b.x && a.y == b.y; }

int jo_tidy_points(jo_vec2 *points, int count, bool closed, bool flat_too) {
    for (int before = 0; count != before;) {
        before = count;
        for (int i = count - 1; i >= !closed && count > 1; i--) {
            jo_vec2 last = points[(i + count - 1) % count], next = points[(i + 1) % count];
            bool repeats = same_place(points[i], last) ||
                           (closed && i == count - 1 && same_place(points[i], next));
            if (!repeats && !(flat_too && turn(last, points[i], next) == 0)) continue;
            count--;
            memmove(points + i, points + i + 1, (size_t)(count - i) * sizeof *points);
        }
    }
    return count;
}

int jo_drop_straight_corners(jo_vec2 *points, int count) {
    float reach = 0;
    for (int i = 0; i < count; i++) {
        float distance = fabsf(points[i].x) + fabsf(points[i].y);
        if (distance > reach) reach = distance;
    }
    double noise = 4 * ROUNDING * reach;
    for (int i = count - 1; i >= 0 && count > 3; i--) {
        jo_vec2 last = points[(i + count - 1) % count], next = points[(i + 1) % count];
        double bend = fabs(turn(last, points[i], next));
        if (bend > noise * length_in_doubles(from_to(last, next)) ||
            bend > FINE * dot_of(from_to(last, points[i]), from_to(points[i], next)))
            continue;
        count--;
        memmove(points + i, points + i + 1, (size_t)(count - i) * sizeof *points);
    }
    return count;
}

/* Whether c and d are not both on one side of the line through a and b. */
static bool straddles(jo_vec2 a, jo_vec2 b, jo_vec2 c, jo_vec2 d) {
    double first = turn(a, b, c), second = turn(a, b, d);
    return !(first > 0 && second > 0) && !(first < 0 && second < 0);
}

static bool spans_meet(float a, float b, float c, float d) {
    return !((a < c && a < d && b < c && b < d) || (a > c && a > d && b > c && b > d));
}

bool jo_segments_meet(jo_vec2 a, jo_vec2 b, jo_vec2 c, jo_vec2 d) {
    return spans_meet(a.x, b.x, c.x, d.x) && spans_meet(a.y, b.y, c.y, d.y) &&
           straddles(a, b, c, d) && straddles(c, d, a, b);
}

bool jo_find_crossing(const jo_vec2 *points, int count, int edges[2], jo_point *place) {
    for (int i = 0; i < count; i++) {
        for (int j = i + 2; j < count - !i; j++) {
            jo_vec2 a = points[i], b = points[i + 1], c = points[j],
                    d = points[j + 1 < count ? j + 1 : 0];
            if (!jo_segments_meet(a, b, c, d)) continue;
            double first = turn(a, b, c), second = turn(a, b, d),
                   share = first == second ? 0 : first / (first - second);
            *place = (jo_point){c.x + share * (d.x - c.x), c.y + share * (d.y - c.y)};
            edges[0] = i;
            edges[1] = j;
            return true;
        }
    }
    return false;
}

bool jo_is_convex(const jo_vec2 *points, int count) {
    int left = 0, right = 0;
    for (int i = 0; i < count; i++) {
        double bend = turn(points[i], points[(i + 1) % count], points[(i + 2) % count]);
        left += bend > 0;
        right += bend < 0;
    }
    return count >= 3 && (left == count || right == count) &&
           !jo_find_crossing(points, count, (int[2]){0}, &(jo_point){0});
}

/* Ear clipping (Meisters, 1975), the shortest cut first. Each ear is merged with the pieces behind
 * its two sides for as long as that stays convex (Hertel and Mehlhorn, 1983). */
typedef struct {
    const jo_vec2 *points;
    uint16_t next[JO_MAX_POINTS], last[JO_MAX_POINTS];
    int16_t behind[JO_MAX_POINTS]; /* the piece behind the edge that starts there, or -1 */
    float cut[JO_MAX_POINTS];      /* its square, where the corner is an ear */
    bool gone[JO_MAX_POINTS];
    index_loop *loops;
    int loop_count;
} ear_clipper;

static float cut_at(const ear_clipper *e, int corner) {
    jo_vec2 a = e->points[e->last[corner]], b = e->points[corner], c = e->points[e->next[corner]];
    if (!(turn(a, b, c) > 0)) return INFINITY;
    for (int i = e->next[e->next[corner]]; i != e->last[corner]; i = e->next[i]) {
        jo_vec2 p = e->points[i];
        if (turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !same_place(p, a) &&
            !same_place(p, b) && !same_place(p, c))
            return INFINITY;
    }
    return (float)dot_of(from_to(a, c), from_to(a, c));
}

/* Puts a piece's corners in place of the loop's edge from `side`, if the whole is still convex. */
static void absorb(ear_clipper *e, index_loop *loop, int side, int behind) {
    if (behind < 0 || loop->count + e->loops[behind].count - 2 > JO_MAX_VERTICES) return;
    index_loop both = {.count = 0}, *piece = &e->loops[behind];
    for (int i = 0; i < loop->count; i++) {
        both.corner[both.count++] = loop->corner[i];
        int at = 0;
        while (i == side && piece->corner[at] != loop->corner[i]) at++;
        for (int k = 1; i == side && k < piece->count - 1; k++)
            both.corner[both.count++] = piece->corner[(at + k) % piece->count];
    }
    for (int i = 0; i < both.count; i++)
        if (!(turn(e->points[both.corner[i]], e->points[both.corner[(i + 1) % both.count]],
                   e->points[both.corner[(i + 2) % both.count]]) > 0))
            return;
    *loop = both;
    piece->count = 0;
}

static void clip(ear_clipper *e, uint16_t corner) {
    uint16_t last = e->last[corner], next = e->next[corner];
    index_loop loop = {{last, corner, next}, 3};
    if (e->next[next] == last) absorb(e, &loop, 2, e->behind[next]);
    absorb(e, &loop, 1, e->behind[corner]);
    absorb(e, &loop, 0, e->behind[last]);
    e->behind[last] = (int16_t)e->loop_count;
    e->loops[e->loop_count++] = loop;
    e->next[last] = next;
    e->last[next] = last;
    e->cut[corner] = INFINITY;
    e->gone[corner] = true;
    if (e->next[next] == last) return;
    e->cut[last] = cut_at(e, last);
    e->cut[next] = cut_at(e, next);
}

int jo_cut_outline(const jo_vec2 *points, int count, index_loop *loops) {
    ear_clipper e = {.points = points, .loops = loops};
    double area = 0;
    for (int i = 2; i < count; i++) area += turn(points[0], points[i - 1], points[i]);
    for (int i = 0; i < count; i++) {
        (area > 0 ? e.next : e.last)[i] = (uint16_t)((i + 1) % count);
        (area > 0 ? e.last : e.next)[i] = (uint16_t)((i + count - 1) % count);
        e.behind[i] = -1;
    }
    for (int i = 0; i < count; i++) e.cut[i] = cut_at(&e, i);
    for (int left = count; left >= 3; left--) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (e.cut[i] < e.cut[best]) best = i;
        /* A corner can also become an ear when one that lay on its cut has gone. */
        for (int i = 0; i < count && e.cut[best] == INFINITY; i++)
            if (!e.gone[i] && (e.cut[i] = cut_at(&e, i)) < INFINITY) best = i;
        if (e.cut[best] == INFINITY) return 0;
        clip(&e, (uint16_t)best);
    }
    int kept = 0;
    for (int i = 0; i < e.loop_count; i++)
        if (loops[i].count) loops[kept++] = loops[i];
    return kept;
}
