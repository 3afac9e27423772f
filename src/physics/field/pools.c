#include "pools.h"
#include "physics/body/body_lanes.h"

/* A round end is a polygon of the same area, with so many sides in half a turn. A disc's lies the
 * same way however the disc is turned, so it floats with no torque. */
enum { SIDES = 16, MOST_CORNERS = 2 * SIDES + 8 };
#define SAME_AREA 1.0032224F /* √(θ / sin θ), with θ = π / SIDES */

typedef struct {
    int count;
    vvec corner[MOST_CORNERS]; /* from the body's centre */
} outline;

/* Integrals over what is wet, about the body's centre. */
typedef struct {
    float area;
    vvec first;
    float second;
} moments;

static void add_round_end(outline *o, vvec center, vvec outward) {
    const vvec half_side = {0.99518473F, 0.09801714F}, side = {0.98078528F, 0.19509032F};
    vvec arm = rotate(half_side, opposite(left_of(outward)));
    for (int i = 0; i < SIDES; i++, arm = rotate(side, arm))
        o->corner[o->count++] = plus(center, arm);
}

static void trace_piece(const body_store *bodies, uint32_t piece, vvec rotation, outline *o) {
    body_outline own = bodies->outline[piece];
    const outline_corner *corners = bodies->corners.items + own.first;
    o->count = 0;
    for (uint32_t i = 0; own.count > 2 && i < own.count; i++)
        o->corner[o->count++] = rotate(rotation, XY(corners[i]));
    if (o->count) return;
    vvec from = rotate(rotation, XY(corners[0])), to = rotate(rotation, XY(corners[1]));
    vvec along = times(direction_of(minus(to, from), (vvec){1, 0}, &(float){0}),
                       SAME_AREA * bodies->piece[piece].rounding);
    add_round_end(o, to, along);
    add_round_end(o, from, opposite(along));
}

/* Keeps what lies within `limit` along `way` (Sutherland and Hodgman, 1974). */
static void cut_off(outline *o, vvec way, float limit) {
    outline kept;
    kept.count = 0;
    for (int i = 0; i < o->count && kept.count < MOST_CORNERS - 1; i++) {
        vvec from = o->corner[i], to = o->corner[i + 1 < o->count ? i + 1 : 0];
        float past = dot(from, way) - limit, next = dot(to, way) - limit;
        if (past <= 0) kept.corner[kept.count++] = from;
        if ((past <= 0) != (next <= 0))
            kept.corner[kept.count++] = plus(from, times(minus(to, from), past / (past - next)));
    }
    *o = kept;
}

static void add_moments(moments *sum, const outline *o) {
    for (int i = 0; i < o->count; i++) {
        vvec a = o->corner[i], b = o->corner[i + 1 < o->count ? i + 1 : 0];
        float area = cross(a, b) / 2;
        sum->area += area;
        sum->first = plus(sum->first, times(plus(a, b), area / 3));
        sum->second += area * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
    }
}

static moments wet_part(const body_store *bodies, uint32_t slot, body_pose pose,
                        const jo_pool *pool) {
    static const vvec ways[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    jo_point at = image_near(&bodies->cell, pose.position, pool->position);
    double x = pool->position.x - at.x, y = pool->position.y - at.y;
    bool endless = bodies->cell.size.x > 0 && pool->size.x >= bodies->cell.length.x;
    float limits[] = {(float)(y + pool->size.y / 2), (float)(pool->size.y / 2 - y),
                      endless ? ABSENT : (float)(x + pool->size.x / 2),
                      endless ? ABSENT : (float)(pool->size.x / 2 - x)},
          reach = SAME_AREA * reach_of_body(bodies, slot);
    moments sum = {0};
    for (int side = 0; side < 4; side++)
        if (limits[side] < -reach) return sum;
    vvec rotation = rotation_of(pose.angle);
    float whole = 0;
    EACH_PIECE (piece, bodies, slot) {
        if (bodies->traits[piece] & SENSOR & ~bodies->traits[slot]) continue;
        outline o;
        moments dry = {0};
        trace_piece(bodies, piece, rotation, &o);
        if (piece != slot) add_moments(&dry, &o);
        whole += dry.area;
        for (int side = 0; side < 4; side++)
            if (limits[side] < reach) cut_off(&o, ways[side], limits[side]);
        add_moments(&sum, &o);
    }
    /* The pieces of a path overlap at their ends. */
    float share = whole > 0 ? bodies->area[slot] / whole : 1;
    return (moments){share * sum.area, times(sum.first, share), share * sum.second};
}

/* The drag is -D v, with D = [[b, 0, -s_y], [0, b, s_x], [-s_y, s_x, j]] for the moments b, s and
 * j. It is taken at the velocity that the substep ends with, so a light body can't overshoot. */
static body_load drag_of(const body_store *bodies, uint32_t slot, moments d, body_load load,
                         const step_params *step) {
    body_matter matter = bodies->matter[slot];
    body_unpushed v = bodies->unpushed[slot];
    double linear = step->h * matter.inverse_mass, angular = step->h * matter.inverse_inertia,
           fall = step->h * (1 + bodies->steady[slot].more_gravity);
    bool held = bodies->drag[slot].role == HELD_BODY;
    if (held && d.area * linear + d.second * angular < 1) linear = angular = fall = 0;
    double x = v.x + linear * load.x + fall * step->gravity.x,
           y = v.y + linear * load.y + fall * step->gravity.y, kept = 1 / (1 + linear * d.area),
           lever = (double)dot(d.first, d.first);
    double spin = (v.spin + angular * (load.torque - kept * (d.first.x * y - d.first.y * x))) /
                  (1 + angular * (d.second - kept * linear * lever));
    x = kept * (x + linear * d.first.y * spin), y = kept * (y - linear * d.first.x * spin);
    return (body_load){(float)(d.first.y * spin - d.area * x),
                       (float)(-d.first.x * spin - d.area * y),
                       (float)(d.first.y * x - d.first.x * y - d.second * spin)};
}

void jo_add_pool_forces(body_store *bodies, uint32_t slot, body_pose pose,
                        const jo_settings *settings, const step_params *step) {
    body_load *load = &bodies->field[slot];
    moments drag = {0};
    for (const jo_pool *pool = settings->pools; pool < settings->pools + settings->pool_count;
         pool++) {
        moments wet = wet_part(bodies, slot, pose, pool);
        vvec lift = times(XY(step->gravity), -pool->density);
        float resistance = pool->density * pool->drag;
        load->x += wet.area * lift.x, load->y += wet.area * lift.y;
        load->torque += cross(wet.first, lift);
        drag = (moments){drag.area + resistance * wet.area,
                         plus(drag.first, times(wet.first, resistance)),
                         drag.second + resistance * wet.second};
    }
    if (!(drag.area > 0)) return;
    body_load resisted = drag_of(bodies, slot, drag, *load, step);
    load->x += resisted.x, load->y += resisted.y, load->torque += resisted.torque;
}

jo_field_forces jo_pools_on(const body_store *bodies, uint32_t slot, const jo_settings *settings) {
    body_pose pose = {bodies->position[slot], bodies->shift[slot].start_angle};
    jo_vec2 g = settings->gravity;
    moments displaced = {0};
    double resistance = 0, energy = 0;
    for (const jo_pool *pool = settings->pools; pool < settings->pools + settings->pool_count;
         pool++) {
        moments wet = wet_part(bodies, slot, pose, pool);
        displaced.area += pool->density * wet.area;
        displaced.first = plus(displaced.first, times(wet.first, pool->density));
        resistance += pool->density * pool->drag * wet.area;
        energy +=
            pool->density * g.y *
            (wet.first.y + wet.area * (pose.position.y - pool->position.y - pool->size.y / 2));
    }
    vvec arm = times(displaced.first, displaced.area > 0 ? 1 / displaced.area : 0),
         drag = times(XY(bodies->velocity[slot]), (float)-resistance);
    return (jo_field_forces){{-displaced.area * g.x, -displaced.area * g.y},
                             {drag.x, drag.y},
                             .buoyancy_center = {pose.position.x + arm.x, pose.position.y + arm.y},
                             energy};
}
