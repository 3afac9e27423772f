#include "weigh.h"

#include "physics/base/lanes.h"
#include "planar.h"

#define HALF_TURN 3.14159265358979323846

/* `spread` is its mean squared distance from its own centre. */
static void add_area(mass_moments *sum, double area, jo_point center, double spread) {
    sum->area += area;
    sum->first.x += area * center.x;
    sum->first.y += area * center.y;
    sum->second += area * (spread + dot_of(center, center));
}

static jo_point beyond(jo_vec2 from, jo_point way, double share) {
    return (jo_point){from.x + share * way.x, from.y + share * way.y};
}

/* Half a disc, past the end of a way. */
static void add_cap(mass_moments *sum, jo_vec2 end, jo_point way, double r) {
    double out = 4 * r / (3 * HALF_TURN);
    add_area(sum, HALF_TURN * r * r / 2, beyond(end, way, out / sqrt(dot_of(way, way))),
             r * r / 2 - out * out);
}

/* At a bend of θ two strips leave a wedge of r² θ / 2 open, and overlap by r² tan(θ / 2). This
 * takes Padé's arctangent, and a bend past a right angle as a right angle. */
static void add_bend(mass_moments *sum, jo_vec2 at, jo_point in, jo_point out, double r) {
    double sine = fabs(cross_of(in, out)), cosine = dot_of(in, out);
    double t = cosine > 0 ? sine / (sqrt(dot_of(in, in) * dot_of(out, out)) + cosine) : 1;
    double shorter = sqrt(fmin(dot_of(in, in), dot_of(out, out)));
    add_area(sum, -r * fmin(r * 5 * t * t * t / (15 + 9 * t * t), shorter / 2),
             (jo_point){at.x, at.y}, 0);
}

static void add_path(mass_moments *sum, const jo_vec2 *v, int count, bool closed, double r) {
    int edges = closed ? count : count - 1;
    for (int i = 0; i < edges; i++) {
        int next = (i + 1) % count;
        jo_point way = from_to(v[i], v[next]);
        double square = dot_of(way, way);
        add_area(sum, 2 * r * sqrt(square), beyond(v[i], way, 0.5), (square + 4 * r * r) / 12);
        if (closed || i + 1 < edges)
            add_bend(sum, v[next], way, from_to(v[next], v[(next + 1) % count]), r);
    }
    if (closed) return;
    add_cap(sum, v[0], from_to(v[1], v[0]), r);
    add_cap(sum, v[count - 1], from_to(v[count - 2], v[count - 1]), r);
}

/* The triangles that each edge makes with the first corner. */
static void add_polygon(mass_moments *sum, const jo_vec2 *v, int count) {
    for (int i = 1; i + 1 < count; i++) {
        jo_point a = from_to(v[0], v[i]), b = from_to(v[0], v[i + 1]);
        add_area(sum, cross_of(a, b) / 2, beyond(v[0], (jo_point){a.x + b.x, a.y + b.y}, 1.0 / 3),
                 (dot_of(a, a) - dot_of(a, b) + dot_of(b, b)) / 18);
    }
    if (sum->area < 0)
        *sum = (mass_moments){-sum->area, 0, {-sum->first.x, -sum->first.y}, -sum->second};
}

static void cut_out_holes(mass_moments *sum, jo_holes holes) {
    for (int i = 0; i < holes.count; holes.points += holes.sizes[i++]) {
        mass_moments hole = {0};
        add_polygon(&hole, holes.points, holes.sizes[i]);
        *sum = (mass_moments){sum->area - hole.area,
                              0,
                              {sum->first.x - hole.first.x, sum->first.y - hole.first.y},
                              sum->second - hole.second};
    }
}

/* In its own frame, and by area. */
static mass_moments moments_of(const jo_part *part) {
    mass_moments own = {0};
    double r = part->radius, width = part->size.x, height = part->size.y;
    if (part->shape == JO_POLYGON)
        add_polygon(&own, part->points, part->point_count);
    else if (part->shape == JO_PATH)
        add_path(&own, part->points, part->point_count, part->closed, r);
    else if (part->shape == JO_BOX)
        add_area(&own, width * height, (jo_point){0, 0}, (width * width + height * height) / 12);
    else if (part->shape == JO_CAPSULE && part->length / 2 > 0)
        add_path(&own, (jo_vec2[]){{-part->length / 2, 0}, {part->length / 2, 0}}, 2, false, r);
    else
        add_area(&own, HALF_TURN * r * r, (jo_point){0, 0}, r * r / 2);
    cut_out_holes(&own, part->holes);
    return own;
}

void jo_weigh_part(mass_moments *sum, const jo_part *part, double density) {
    mass_moments own = moments_of(part);
    vvec by = rotation_of(part->angle);
    jo_point at = {part->position.x, part->position.y},
             first = jo_local_to_world((jo_point){0, 0}, (jo_vec2){by.x, by.y}, own.first);
    sum->area += own.area;
    sum->mass += density * own.area;
    sum->first.x += density * (first.x + own.area * at.x);
    sum->first.y += density * (first.y + own.area * at.y);
    sum->second += density * (own.second + 2 * dot_of(at, first) + own.area * dot_of(at, at));
}

static double perimeter_of(const jo_vec2 *points, int count) {
    double perimeter = 0;
    for (int i = 0; i < count; i++)
        perimeter += length_in_doubles(from_to(points[i], points[(i + 1) % count]));
    return perimeter;
}

float jo_inner_radius(const jo_part *part) {
    if (part->shape == JO_BOX) return least(part->size.x, part->size.y) / 2;
    if (part->shape != JO_POLYGON) return part->radius;
    double perimeter = perimeter_of(part->points, part->point_count);
    jo_holes holes = part->holes;
    for (int i = 0; i < holes.count; holes.points += holes.sizes[i++])
        perimeter += perimeter_of(holes.points, holes.sizes[i]);
    return (float)(moments_of(part).area / perimeter);
}
