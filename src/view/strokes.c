/* Outlines of any shape, and thick lines. */
#include "base/colors.h"
#include "base/plane.h"
#include "canvas.h"

#include <jostle/world.h>
#include <math.h>
#include <stdlib.h>

static int compare_places(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Whole pixels, by the even-odd rule. */
static void fill_outline(canvas *c, const jo_point *corners, const int *sizes, int rings,
                         uint32_t color) {
    double top = INFINITY, bottom = -INFINITY, crossings[JO_MAX_POINTS + 1];
    for (int i = 0; i < *sizes; i++)
        top = fmin(top, corners[i].y), bottom = fmax(bottom, corners[i].y);
    for (int y = (int)fmin(fmax(top, c->clip.top), c->clip.bottom);
         y < c->clip.bottom && y < bottom; y++) {
        size_t found = 0;
        const jo_point *ring = corners;
        for (int k = 0; k < rings; ring += sizes[k++]) {
            for (int i = 0; i < sizes[k]; i++) {
                jo_point a = ring[i], b = ring[i ? i - 1 : sizes[k] - 1];
                if ((a.y < y + 0.5) != (b.y < y + 0.5))
                    crossings[found++] = a.x + (y + 0.5 - a.y) / (b.y - a.y) * (b.x - a.x);
            }
        }
        qsort(crossings, found, sizeof *crossings, compare_places);
        for (size_t i = 0; i + 1 < found; i += 2)
            draw_rect(c, (rect){crossings[i], y, crossings[i + 1] - crossings[i], 1}, color);
    }
}

static void draw_rim(canvas *c, const jo_point *corners, int count, bool hole, paint p) {
    double width = fmax(p.rim_width, 1), area = 0;
    for (int i = 2; i < count; i++) area += side_of(corners[0], corners[i - 1], corners[i]);
    for (int i = 0; i < count; i++) {
        jo_point a = corners[i ? i - 1 : count - 1], b = corners[i];
        double inward = copysign((width - 1) / 2, hole ? -area : area) /
                        fmax(distance_between(a, b), 1e-9),
               x = (a.y - b.y) * inward, y = (b.x - a.x) * inward;
        draw_line(c, (jo_point){a.x + x, a.y + y}, (jo_point){b.x + x, b.y + y}, width, p.rim);
    }
}

void draw_outline(canvas *c, const jo_point *corners, const int *sizes, int rings, paint p) {
    if (p.fill != CLEAR) fill_outline(c, corners, sizes, rings, p.fill);
    for (int k = 0; k < rings; corners += sizes[k++]) draw_rim(c, corners, sizes[k], k, p);
}

static void fill_path(canvas *c, const jo_point *points, size_t count, double radius,
                      uint32_t color) {
    for (size_t i = 0; i < count; i++) {
        jo_point a = points[i], b = points[i ? i - 1 : 0];
        double length = hypot(b.x - a.x, b.y - a.y), x = (a.y - b.y) * radius / fmax(length, 1e-9),
               y = (b.x - a.x) * radius / fmax(length, 1e-9);
        draw_disc(c, a, radius, solid(color));
        if (length > 0)
            draw_polygon(
                c,
                (jo_point[]){
                    {a.x + x, a.y + y}, {b.x + x, b.y + y}, {b.x - x, b.y - y}, {a.x - x, a.y - y}},
                4, solid(color));
    }
}

void draw_path(canvas *c, const jo_point *points, size_t count, double radius, paint p) {
    radius = fmax(radius, 0.5);
    if (p.fill >> 24) {
        fill_path(c, points, count, radius, see_through(p.rim, 0.3));
        return;
    }
    if (p.rim_width > 0) fill_path(c, points, count, radius, p.rim);
    if (radius > p.rim_width) fill_path(c, points, count, radius - p.rim_width, p.fill);
}
