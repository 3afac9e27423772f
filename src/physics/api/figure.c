#include "figure.h"

#include "body_checks.h"
#include "physics/base/lanes.h"
#include "physics/geometry/holes.h"
#include "physics/geometry/outline.h"
#include "physics/geometry/weigh.h"
#include "physics/tuning.h"

#include <string.h>

static bool has_points(jo_shape shape) { return shape == JO_POLYGON || shape == JO_PATH; }
int jo_part_count(const jo_body_def *def) {
    return def->shape != JO_COMPOUND ? 1 : def->parts ? def->part_count : 0;
}

jo_part jo_part_of(const jo_body_def *def, int index) {
    jo_part part = def->shape == JO_COMPOUND
                       ? def->parts[index]
                       : (jo_part){def->shape,  def->radius, def->length,      def->size,
                                   def->closed, def->points, def->point_count, .holes = def->holes};
    if (def->shape == JO_POLYGON && !def->point_count) {
        part.points = def->vertex_count <= JO_MAX_VERTICES ? def->vertices : NULL;
        part.point_count = def->vertex_count;
    }
    if (part.shape != JO_POLYGON) part.holes = (jo_holes){0};
    if (!has_points(part.shape)) part.points = NULL, part.point_count = 0;
    return part;
}

static jo_status fail_in_part(workspace *work, const jo_body_def *def, int index,
                              jo_status status) {
    char cause[sizeof work->error];
    memcpy(cause, work->error, sizeof cause);
    return def->shape == JO_COMPOUND && status == JO_ERROR_INVALID
               ? jo_fail(work, status, "part %d: %.180s", index, cause)
               : status;
}

/* Also counts its points. */
static jo_status check_shape(workspace *work, const jo_body_def *def, size_t *points) {
    if (!jo_within(work, "shape", def->shape, JO_CIRCLE, JO_COMPOUND) ||
        (def->shape == JO_COMPOUND &&
         !jo_within(work, "the number of parts", jo_part_count(def), 1, JO_MAX_PARTS)))
        return JO_ERROR_INVALID;
    for (int i = 0; i < jo_part_count(def); i++) {
        jo_part part = jo_part_of(def, i);
        if (!jo_check_part(work, &part)) return fail_in_part(work, def, i, JO_ERROR_INVALID);
        *points += (size_t)part.point_count + (size_t)jo_count_hole_points(part.holes);
    }
    return jo_within(work, "the number of points in all parts", (double)*points, 0,
                     JO_MAX_ALL_POINTS)
               ? JO_OK
               : JO_ERROR_INVALID;
}

static bool is_plain(const jo_body_def *def) {
    return !traits_of(def) && !has_own_forces(def) && !def->name && !def->user &&
           def->mass + def->inertia == 0 && !def->sees_static && !def->sees_sensors &&
           def->oscillation.frequency == 0 && def->oscillation.amplitude.x == 0 &&
           def->oscillation.amplitude.y == 0;
}

static bool is_simple(const jo_body_def *def) {
    return def->shape < JO_POLYGON ||
           (def->shape == JO_POLYGON && !def->point_count && !def->holes.count &&
            jo_is_convex(def->vertices, def->vertex_count));
}

static void *append(char **end, const void *items, size_t bytes) {
    void *copy = bytes && items ? memcpy(*end, items, bytes) : NULL;
    *end += bytes;
    return copy;
}

static void append_points(char **end, jo_part *part) {
    part->points = append(end, part->points, (size_t)part->point_count * sizeof(jo_vec2));
    part->holes.points = append(end, part->holes.points,
                                (size_t)jo_count_hole_points(part->holes) * sizeof(jo_vec2));
    part->holes.sizes = append(end, part->holes.sizes, (size_t)part->holes.count * sizeof(int));
}

/* What the definition points to goes after the extra, and may then be changed. A hole's size takes
 * less room than half its points. */
static bool copy_deeply(workspace *work, figure *f, size_t points) {
    jo_body_def *def = &f->def;
    size_t parts = (size_t)def->part_count * sizeof(jo_part),
           thrusters = (size_t)def->thruster_count * sizeof(jo_thruster),
           name = def->name ? strlen(def->name) + 1 : 0;
    f->extra =
        jo_allocate(&work->heap, sizeof *f->extra + parts +
                                     (points + points / 2) * sizeof(jo_vec2) + thrusters + name);
    if (!f->extra) return false;
    char *end = (char *)(f->extra + 1);
    jo_part *copies = append(&end, def->parts, parts);
    for (int i = 0; i < def->part_count; i++) {
        copies[i] = jo_part_of(def, i);
        append_points(&end, &copies[i]);
    }
    def->parts = copies;
    if (has_points(def->shape)) {
        jo_part own = jo_part_of(def, 0);
        append_points(&end, &own);
        def->points = own.points, def->point_count = own.point_count, def->holes = own.holes;
        def->vertex_count = 0;
    }
    def->thrusters = append(&end, def->thrusters, thrusters);
    def->name = append(&end, def->name, name);
    return true;
}

/* `moved` is how far the points have been shifted since the user gave them. */
static jo_status tidy_part(workspace *work, jo_part *part, jo_point moved) {
    bool polygon = part->shape == JO_POLYGON;
    int edges[2];
    jo_point place;
    part->point_count = jo_tidy_points((jo_vec2 *)part->points, part->point_count,
                                       polygon || part->closed, polygon);
    if (part->point_count < (polygon ? 3 : 2))
        return jo_fail(work, JO_ERROR_INVALID,
                       polygon ? "vertices: the outline is flat: its corners lie on one line"
                               : "points: they are all at one place");
    if (part->point_count > JO_MAX_POINTS)
        return jo_fail(work, JO_ERROR_INVALID, "an outline has at most %d corners", JO_MAX_POINTS);
    if (polygon && jo_find_crossing(part->points, part->point_count, edges, &place)) {
        jo_vec2 a = part->points[edges[0]], b = part->points[edges[1]];
        return jo_fail(work, JO_ERROR_INVALID,
                       "vertices: the outline is crossed at [%.5g, %.5g], by the edges from [%.5g, "
                       "%.5g] and [%.5g, %.5g]",
                       place.x + moved.x, place.y + moved.y, a.x + moved.x, a.y + moved.y,
                       b.x + moved.x, b.y + moved.y);
    }
    return jo_tidy_holes(work, part);
}

static jo_status tidy(workspace *work, jo_body_def *def, jo_point moved) {
    for (int i = 0; i < jo_part_count(def); i++) {
        jo_part part = jo_part_of(def, i);
        jo_status status =
            part.points ? tidy_part(work, &part, def->parts ? (jo_point){0, 0} : moved) : JO_OK;
        if (status) return fail_in_part(work, def, i, status);
        *(def->parts ? (int *)&def->parts[i].point_count : &def->point_count) = part.point_count;
    }
    if (def->shape == JO_POLYGON && def->points && def->point_count <= JO_MAX_VERTICES &&
        !def->holes.count && jo_is_convex(def->points, def->point_count)) {
        memcpy(def->vertices, def->points, (size_t)def->point_count * sizeof(jo_vec2));
        def->vertex_count = def->point_count;
        def->points = NULL;
        def->point_count = 0;
    }
    return JO_OK;
}

/* Returns whether it is centred as nearly as floats can tell. It then stays as it is, and so reads
 * back exactly. */
static bool weigh(figure *f) {
    mass_moments sum = {0};
    double farthest = 0;
    bool any_solid = false;
    for (int i = 0; i < jo_part_count(&f->def); i++) any_solid |= !is_sensor(&f->def, (uint32_t)i);
    f->facts = (shape_facts){.inner_radius = ABSENT};
    for (int i = 0; i < jo_part_count(&f->def); i++) {
        jo_part part = jo_part_of(&f->def, i);
        if (any_solid && is_sensor(&f->def, (uint32_t)i)) continue;
        jo_weigh_part(&sum, &part, part.density > 0 ? part.density : f->def.density);
        f->facts.inner_radius = least(f->facts.inner_radius, jo_inner_radius(&part));
        farthest = fmax(farthest, fabsf(part.position.x) + fabsf(part.position.y));
    }
    jo_point c = {sum.first.x / sum.mass, sum.first.y / sum.mass};
    double off = c.x * c.x + c.y * c.y, spread = fmax(sum.second / sum.mass - off, 0);
    f->mass = (float)sum.mass;
    f->facts.area = (float)sum.area;
    f->facts.inertia_per_mass = (float)spread;
    f->facts.centroid = (jo_vec2){(float)c.x, (float)c.y};
    return sqrt(off) <= 3e-6 * (1 + 0.1 * spread / sum.area) * sqrt(spread) + ROUNDING * farthest;
}

static void take_from(const jo_vec2 *own, jo_vec2 by) {
    if (own) *(jo_vec2 *)own = (jo_vec2){own->x - by.x, own->y - by.y};
}

static void move_origin(jo_body_def *def, jo_vec2 by) {
    vvec moved = rotate(rotation_of(def->angle), XY(by));
    def->position.x += moved.x;
    def->position.y += moved.y;
    take_from(&def->origin, by);
    for (int i = 0; i < def->point_count; i++) take_from(&def->points[i], by);
    for (int i = 0; i < def->part_count; i++) take_from(&def->parts[i].position, by);
    for (int i = 0; i < def->thruster_count; i++) take_from(&def->thrusters[i].position, by);
    for (int i = jo_count_hole_points(def->holes); i-- > 0;) take_from(&def->holes.points[i], by);
}

static void finish_simple(figure *f) {
    jo_body_def *def = &f->def;
    f->facts = jo_shape_facts(def);
    f->mass = def->density * f->facts.area;
    f->collides_as = (uint8_t)def->shape;
    if (def->shape != JO_POLYGON) return;
    move_origin(def, f->facts.centroid);
    for (int i = 0; i < def->vertex_count; i++)
        def->vertices[i] = (jo_vec2){f->facts.corners[i].x, f->facts.corners[i].y};
}

static jo_status cut_up(workspace *work, figure *f) {
    for (int i = 0; i < jo_part_count(&f->def); i++) {
        jo_part part = jo_part_of(&f->def, i);
        jo_status status = jo_add_pieces(work, &f->pieces, &part, (uint32_t)i, false);
        if (status) return fail_in_part(work, &f->def, i, status);
    }
    if (!f->pieces.count || !f->pieces.items)
        return jo_fail(work, JO_ERROR_INVALID,
                       "the shape is too small for its distance from the centre");
    EACH (piece, f->pieces) jo_take_in_piece(&f->facts, piece);
    f->collides_as = f->def.shape == JO_CAPSULE ? ROUNDED_PIECE : MANY_PIECES;
    if (f->collides_as == MANY_PIECES) return JO_OK;
    memcpy(f->facts.corners, f->pieces.items->corners, sizeof f->facts.corners);
    f->facts.corner_count = 2;
    f->facts.rounding = f->def.radius;
    f->pieces.count = 0;
    return JO_OK;
}

/* Centring rounds every point, which may leave it untidy or off centre again. */
static jo_status settle(workspace *work, figure *f) {
    enum { MOST_PASSES = 8 };
    jo_point moved = {0, 0};
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        jo_status status = tidy(work, &f->def, moved);
        if (status) return status;
        if (!is_simple(&f->def)) {
            if (weigh(f)) return cut_up(work, f);
            move_origin(&f->def, f->facts.centroid);
        } else {
            finish_simple(f);
            if (is_simple(&f->def)) return JO_OK;
            f->def.points = memcpy(f->extra + 1, f->def.vertices,
                                   (size_t)f->def.vertex_count * sizeof(jo_vec2));
            f->def.point_count = f->def.vertex_count;
            f->def.vertex_count = 0;
        }
        moved = (jo_point){moved.x + f->facts.centroid.x, moved.y + f->facts.centroid.y};
    }
    return jo_fail(work, JO_ERROR_INVALID, "the shape is too thin to be centred");
}

static jo_status shape_figure(workspace *work, figure *f, size_t points) {
    if (is_simple(&f->def) && is_plain(&f->def)) {
        finish_simple(f);
        if (is_simple(&f->def)) return JO_OK;
    }
    if (!copy_deeply(work, f, points)) return jo_out_of_memory(work);
    return settle(work, f);
}

/* Leaves out what its shape has no use for. */
static void begin_figure(const jo_body_def *def, figure *made) {
    *made = (figure){*def};
    jo_body_def *own = &made->def;
    if (!own->layers) own->layers = 1;
    if (own->name && !*own->name) own->name = NULL;
    if (own->shape != JO_POLYGON || !own->holes.count) own->holes = (jo_holes){0};
    if (!own->thruster_count) own->thrusters = NULL;
    if (own->shape != JO_COMPOUND) own->parts = NULL, own->part_count = 0;
    if (!has_points(own->shape) || !own->point_count) own->points = NULL, own->point_count = 0;
    if (own->shape != JO_POLYGON || own->point_count) own->vertex_count = 0;
}

static bool is_positive(float size) { return size > 0 && size < INFINITY; }

jo_status jo_make_bare_figure(workspace *work, const jo_body_def *def, figure *made) {
    size_t points = 0;
    bool sized = def->shape == JO_CIRCLE ? is_positive(def->radius)
                 : def->shape == JO_BOX  ? is_positive(def->size.x) && is_positive(def->size.y)
                                         : !check_shape(work, def, &points);
    if (!sized || !isfinite(def->position.x + def->position.y + def->angle))
        return def->shape > JO_BOX && !sized
                   ? JO_ERROR_INVALID
                   : jo_fail(work, JO_ERROR_INVALID, "a size must be positive, and a pose finite");
    begin_figure(def, made);
    made->def.name = NULL;
    made->def.thrusters = NULL, made->def.thruster_count = 0;
    made->def.density = 1;
    jo_status status = shape_figure(work, made, points);
    if (status) jo_free_figure(work, made);
    return status;
}

jo_status jo_make_figure(workspace *work, const jo_body_def *def, figure *made) {
    size_t points = 0;
    if (check_shape(work, def, &points) || !jo_check_body(work, def)) return JO_ERROR_INVALID;
    begin_figure(def, made);
    const jo_body_def *own = &made->def;
    jo_status status = shape_figure(work, made, points);
    if (!status && !(made->facts.inner_radius >= JO_MIN_SIZE / 2))
        status = jo_fail(work, JO_ERROR_INVALID, "vertices: the outline is flat: under %g m across",
                         (double)JO_MIN_SIZE);
    if (!status &&
        (check_shape(work, own, &(size_t){0}) || !jo_check_pose(work, own->position, own->angle)))
        status = JO_ERROR_INVALID;
    if (own->mass > 0) made->mass = own->mass;
    if (made->extra) *made->extra = (body_extra){*own, made->mass};
    if (status) jo_free_figure(work, made);
    return status;
}

void jo_free_figure(workspace *work, figure *f) {
    jo_release(&work->heap, f->pieces.items);
    jo_release(&work->heap, f->extra);
}
