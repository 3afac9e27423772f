#include "carving.h"
#include "app/lasting.h"

#include "base/plane.h"
#include "scene/edit.h"

#include <glib.h>

typedef LIST(jo_part) part_list;
typedef LIST(jo_vec2) corner_list;

static jo_point point_of(jo_vec2 v) { return (jo_point){v.x, v.y}; }
static jo_vec2 vector_of(jo_point p) { return (jo_vec2){(float)p.x, (float)p.y}; }

/* With densities in place of a given mass. */
static jo_body_def dense_def(jo_world *world, jo_body id, jo_body_state *state) {
    jo_body_def def;
    jo_body_state weighed;
    jo_world_get(world, id, &def);
    jo_world_state(world, id, state);
    keep_body(lasting(), &def);
    float mass = def.mass;
    def.mass = 0;
    if (mass == 0 || !try_body(&def, &weighed, &(fault){0}) || weighed.mass == 0) return def;
    jo_part *parts = g_new(jo_part, (size_t)def.part_count);
    for (int i = 0; i < def.part_count; i++)
        parts[i] = def.parts[i], parts[i].density *= mass / weighed.mass;
    def.parts = keep_parts(lasting(), parts, (size_t)def.part_count);
    def.density *= mass / weighed.mass;
    g_free(parts);
    return def;
}

/* It has its share of the whole's forces. False if it is too small to be a body. */
static bool add_fragment(body_list *made, jo_body_def def, const jo_body_state *whole) {
    jo_body_state own;
    if (!try_body(&def, &own, &(fault){0})) return false;
    float share = own.area / whole->area;
    def.velocity.x -= whole->angular_velocity * (float)(own.position.y - whole->position.y);
    def.velocity.y += whole->angular_velocity * (float)(own.position.x - whole->position.x);
    def.force = (jo_vec2){share * def.force.x, share * def.force.y};
    def.torque *= share;
    return LIST_ADD(*made, def);
}

/* Each goes to the fragment whose centre is nearest. */
static void share_thrusters(body_list *made, const jo_body_def *whole) {
    jo_vec2 turn = rotation_by(whole->angle);
    EACH (def, *made) def->thruster_count = 0, def->thrusters = NULL, def->inertia = 0;
    for (int i = 0; i < whole->thruster_count && made->count; i++) {
        jo_thruster own[JO_MAX_THRUSTERS], moved = whole->thrusters[i];
        jo_point at = jo_local_to_world(whole->position, turn, point_of(moved.position));
        jo_body_def *heir = made->items;
        jo_body_state state;
        double nearest = INFINITY;
        EACH (def, *made)
            if (try_body(def, &state, &(fault){0}) &&
                distance_between(state.position, at) < nearest)
                nearest = distance_between(state.position, at), heir = def;
        moved.position = vector_of(jo_world_to_local(heir->position, rotation_by(heir->angle), at));
        moved.force = vector_of(jo_local_to_world((jo_point){0, 0},
                                                  rotation_by((double)whole->angle - heir->angle),
                                                  point_of(moved.force)));
        for (int k = 0; k < heir->thruster_count; k++) own[k] = heir->thrusters[k];
        own[heir->thruster_count++] = moved;
        heir->thrusters = own;
        keep_body(lasting(), heir);
    }
}

void unglue_body(jo_world *world, jo_body id, body_list *made) {
    jo_body_state state;
    jo_body_def whole = dense_def(world, id, &state);
    bool done = whole.part_count > 1;
    for (int i = 0; done && i < whole.part_count; i++)
        done = add_fragment(made, body_from_part(lasting(), whole, &whole.parts[i]), &state);
    if (!done) made->count = 0;
    share_thrusters(made, &whole);
}

static bool add_parts(part_list *parts, const jo_body_def *def, const jo_body_def *like,
                      jo_point origin) {
    for (int i = 0; i < jo_part_count(def); i++) {
        jo_part part = jo_part_of(def, i);
        jo_body_def alone = body_from_part(lasting(), *def, &part);
        part.points = alone.points;
        part.position =
            (jo_vec2){(float)(alone.position.x - origin.x), (float)(alone.position.y - origin.y)};
        part.angle = alone.angle;
        part.density = alone.density;
        part.tag = alone.tag;
        part.holes = alone.holes;
        part.friction = alone.friction, part.restitution = alone.restitution;
        if (alone.friction != like->friction) part.own |= JO_OWN_FRICTION;
        if (alone.restitution != like->restitution) part.own |= JO_OWN_RESTITUTION;
        if (!LIST_ADD(*parts, part)) return false;
    }
    return true;
}

void glue_bodies(jo_world *world, const jo_body *ids, size_t count, body_list *made) {
    part_list parts = {0};
    jo_body_state state, whole;
    jo_body_def glued = dense_def(world, ids[0], &state);
    jo_point origin = glued.position, momentum = {0, 0};
    double spin = 0, heaviest = 0;
    bool done = count > 1;
    for (size_t i = 0; done && i < count; i++) {
        jo_body_def def = dense_def(world, ids[i], &state);
        double mass = state.type == JO_DYNAMIC ? state.mass : INFINITY;
        if (mass > heaviest) heaviest = mass, glued = def;
        momentum = (jo_point){momentum.x + state.mass * state.velocity.x,
                              momentum.y + state.mass * state.velocity.y};
        spin += state.inertia * state.angular_velocity +
                state.mass * ((state.position.x - origin.x) * state.velocity.y -
                              (state.position.y - origin.y) * state.velocity.x);
    }
    jo_thruster thrusters[JO_MAX_THRUSTERS];
    int thruster_count = 0;
    for (size_t i = 0; done && i < count; i++) {
        jo_body_def def = dense_def(world, ids[i], &state);
        done = add_parts(&parts, &def, &glued, origin);
        for (int k = 0; k < def.thruster_count && thruster_count < JO_MAX_THRUSTERS; k++) {
            jo_thruster *moved = &thrusters[thruster_count++];
            *moved = def.thrusters[k];
            moved->position = vector_of(
                jo_local_to_world((jo_point){def.position.x - origin.x, def.position.y - origin.y},
                                  state.rotation, point_of(moved->position)));
            moved->force = vector_of(
                jo_local_to_world((jo_point){0, 0}, state.rotation, point_of(moved->force)));
        }
    }
    glued.thrusters = thrusters, glued.thruster_count = thruster_count;
    glued.holes = (jo_holes){0}, glued.inertia = 0;
    keep_body(lasting(), &glued);
    glued.id = JO_NONE, glued.shape = JO_COMPOUND, glued.position = origin, glued.angle = 0;
    glued.parts = keep_parts(lasting(), parts.items, parts.count),
    glued.part_count = (int)parts.count;
    glued.points = NULL, glued.point_count = glued.vertex_count = 0;
    if (done && glued.type == JO_DYNAMIC && try_body(&glued, &whole, &(fault){0})) {
        spin -=
            (whole.position.x - origin.x) * momentum.y - (whole.position.y - origin.y) * momentum.x;
        glued.velocity = vector_of((jo_point){momentum.x / whole.mass, momentum.y / whole.mass});
        glued.angular_velocity = whole.inertia > 0 ? (float)(spin / whole.inertia) : 0;
    }
    if (done) (void)LIST_ADD(*made, glued);
    free(parts.items);
}

static jo_part with_points(jo_part like, jo_shape shape, corner_list *corners) {
    like.shape = shape;
    like.closed = false;
    like.points = keep_points(lasting(), corners->items, corners->count);
    like.point_count = (int)corners->count;
    corners->count = 0;
    return like;
}

/* A round shape becomes a polygon of the same area. */
static jo_part as_polygon(const jo_part *part, corner_list *corners) {
    enum { SIDES = 48 };
    skeleton bones = skeleton_of(part);
    double turn = 2 * PI / SIDES, radius = bones.rounding * sqrt(turn / direction_at(turn).y);
    for (int i = 0; i < (radius > 0 ? SIDES : bones.count); i++) {
        jo_point way = direction_at((i + 0.5) * turn),
                 center = bone_of(&bones, radius == 0 ? i
                                          : way.x > 0 ? bones.count - 1
                                                      : 0);
        (void)LIST_ADD(*corners,
                       vector_of((jo_point){center.x + radius * way.x, center.y + radius * way.y}));
    }
    return with_points(*part, JO_POLYGON, corners);
}

typedef struct {
    double share; /* of the stroke */
    int edge;
} crossing;

static int compare_crossings(const void *a, const void *b) {
    return (((const crossing *)a)->share > ((const crossing *)b)->share) -
           (((const crossing *)a)->share < ((const crossing *)b)->share);
}

/* The first stretch of the stroke, from `after` on, that runs through a polygon from edge to edge.
 */
static bool find_chord(const jo_part *polygon, const jo_point stroke[2], double after,
                       crossing chord[2]) {
    crossing *found = g_new(crossing, (size_t)polygon->point_count);
    size_t count = 0;
    for (int i = 0; i < polygon->point_count; i++) {
        jo_point a = point_of(polygon->points[i]),
                 b = point_of(polygon->points[(i + 1) % polygon->point_count]);
        if ((side_of(stroke[0], stroke[1], a) > 0) == (side_of(stroke[0], stroke[1], b) > 0))
            continue;
        double first = side_of(a, b, stroke[0]), second = side_of(a, b, stroke[1]);
        if (first != second) found[count++] = (crossing){first / (first - second), i};
    }
    if (count) qsort(found, count, sizeof *found, compare_crossings);
    bool any = false;
    for (size_t i = 0; i + 1 < count && !any; i += 2) {
        any = found[i].share >= after && found[i + 1].share <= 1 &&
              found[i + 1].share - found[i].share >= 1e-5;
        if (any) chord[0] = found[i], chord[1] = found[i + 1];
    }
    g_free(found);
    return any;
}

/* Each chord in turn splits whichever fragment it runs through. */
static void cut_polygon(jo_part polygon, const jo_point stroke[2], corner_list *corners,
                        part_list *parts) {
    size_t first = parts->count;
    crossing chord[2], own[2];
    if (!LIST_ADD(*parts, polygon)) return;
    for (double after = 0; find_chord(&polygon, stroke, after, chord);) {
        after = chord[1].share;
        for (size_t i = first, end = parts->count; i < end; i++) {
            jo_part whole = parts->items[i], halves[2];
            if (!find_chord(&whole, stroke, chord[0].share - 1e-5, own) ||
                own[0].share > chord[0].share + 1e-5)
                continue;
            for (int half = 0; half < 2; half++) {
                (void)LIST_ADD(*corners,
                               vector_of(point_between(stroke[0], stroke[1], own[half].share)));
                for (int k = own[half].edge; k != own[!half].edge;) {
                    k = (k + 1) % whole.point_count;
                    (void)LIST_ADD(*corners, whole.points[k]);
                }
                (void)LIST_ADD(*corners,
                               vector_of(point_between(stroke[0], stroke[1], own[!half].share)));
                halves[half] = with_points(whole, JO_POLYGON, corners);
            }
            parts->items[i] = halves[0];
            (void)LIST_ADD(*parts, halves[1]);
            break;
        }
    }
}

/* The new ends are round, so each stops short of the cut by its radius. A ring starts at a cut. */
static void cut_path(const jo_part *path, const jo_point stroke[2], corner_list *corners,
                     part_list *parts) {
    int count = path->point_count, edges = count - !path->closed, start = 0;
    while (path->closed && start < edges &&
           crossing_of(point_of(path->points[start]), point_of(path->points[(start + 1) % count]),
                       stroke[0], stroke[1]) < 0)
        start++;
    if (start == edges) {
        (void)LIST_ADD(*parts, *path);
        return;
    }
    jo_point last_cut = {INFINITY, INFINITY};
    if (!path->closed) (void)LIST_ADD(*corners, path->points[0]);
    for (int i = start; i < start + edges + path->closed; i++) {
        jo_point a = point_of(path->points[i % count]), b = point_of(path->points[(i + 1) % count]);
        double share = crossing_of(a, b, stroke[0], stroke[1]),
               gap = path->radius / distance_between(a, b);
        if (share >= 0) {
            last_cut = point_between(a, b, share);
            while (corners->count && distance_between(point_of(corners->items[corners->count - 1]),
                                                      last_cut) < 1.01 * path->radius)
                corners->count--;
            if (corners->count)
                (void)LIST_ADD(*corners, vector_of(point_between(a, b, share - gap)));
            if (corners->count > 1) (void)LIST_ADD(*parts, with_points(*path, JO_PATH, corners));
            corners->count = 0;
            (void)LIST_ADD(*corners, vector_of(point_between(a, b, share + gap)));
        }
        if (distance_between(b, last_cut) > 1.01 * path->radius)
            (void)LIST_ADD(*corners, vector_of(b));
    }
    if (corners->count > 1 && !path->closed)
        (void)LIST_ADD(*parts, with_points(*path, JO_PATH, corners));
    corners->count = 0;
}

/* Adds its fragments, or else the part itself. Returns whether it was cut: one with holes never is.
 */
static bool cut_part(const jo_body_def *whole, jo_part part, jo_point from, jo_point to,
                     part_list *parts) {
    jo_body_def alone = body_from_part(lasting(), *whole, &part);
    jo_vec2 turn = rotation_by(alone.angle);
    jo_point stroke[] = {jo_world_to_local(alone.position, turn, from),
                         jo_world_to_local(alone.position, turn, to)};
    corner_list corners = {0};
    size_t before = parts->count;
    part.points = alone.points;
    if (part.holes.count)
        (void)LIST_ADD(*parts, part);
    else if (part.shape == JO_PATH)
        cut_path(&part, stroke, &corners, parts);
    else
        cut_polygon(as_polygon(&part, &corners), stroke, &corners, parts);
    free(corners.items);
    bool cut = parts->count > before + 1 ||
               (parts->count > before && part.closed && !parts->items[before].closed);
    if (!cut) parts->count = before;
    if (!cut) (void)LIST_ADD(*parts, part);
    return cut;
}

/* Those that lie on one side of the stroke. */
static bool add_side(body_list *made, jo_body_def whole, const jo_body_state *state,
                     const part_list *parts, jo_point from, jo_point to) {
    part_list side = {0};
    EACH (part, *parts) {
        jo_body_def alone = body_from_part(lasting(), whole, part);
        jo_body_state own;
        if (try_body(&alone, &own, &(fault){0}) && side_of(from, to, own.position) > 0)
            (void)LIST_ADD(side, *part);
    }
    whole.id = JO_NONE;
    whole.parts = keep_parts(lasting(), side.items, side.count);
    whole.part_count = (int)side.count;
    free(side.items);
    return !whole.part_count || add_fragment(made, whole, state);
}

void cut_body(jo_world *world, jo_body id, jo_point from, jo_point to, body_list *made) {
    jo_body_state state;
    jo_body_def whole = dense_def(world, id, &state);
    part_list parts = {0};
    bool done = false;
    for (int i = 0; i < jo_part_count(&whole); i++)
        done |= cut_part(&whole, jo_part_of(&whole, i), from, to, &parts);
    if (whole.shape == JO_COMPOUND)
        done = done && add_side(made, whole, &state, &parts, from, to) &&
               add_side(made, whole, &state, &parts, to, from);
    else
        EACH (part, parts)
            done = done && add_fragment(made, body_from_part(lasting(), whole, part), &state);
    if (!done) made->count = 0;
    share_thrusters(made, &whole);
    free(parts.items);
}
