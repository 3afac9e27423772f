/* A character that is moved by casts. It keeps a sliver clear of what it meets. */
#include "body_calls.h"
#include "body_checks.h"
#include "cast.h"
#include "physics/base/lanes.h"
#include "probe.h"

enum { MOST_SLIDES = 4 }; /* in a plane, two walls stop it */

typedef struct {
    jo_mover *mover;
    caster caster;
    jo_point at; /* of its centre */
    vvec up;
    float skin, sole; /* how far its lowest point is below its centre */
    float least_rise; /* of the normal of ground that it can stand on */
    jo_status status;
} walk;

jo_mover jo_mover_def(jo_body_def shape) {
    return (jo_mover){shape, .max_slope = 0.8F, .ground = JO_NONE};
}

static jo_point moved_by(jo_point at, vvec way) { return (jo_point){at.x + way.x, at.y + way.y}; }

static vvec way_to(jo_point from, jo_point to) {
    return (vvec){(float)(to.x - from.x), (float)(to.y - from.y)};
}

/* Straight up out of ground, or it would creep down a slope that rocks. */
static vvec way_out_of(const walk *w, const jo_hit *hit) {
    float rise = dot(XY(hit->normal), w->up), depth = hit->depth + w->skin;
    return rise >= w->least_rise ? times(w->up, depth / rise) : times(XY(hit->normal), depth);
}

/* As far as it can. Returns whether it met something. */
static bool go(walk *w, vvec way, jo_hit *hit) {
    *hit = (jo_hit){.body = JO_NONE, .share = 1};
    if (!w->status && length_of(way) > FINE * w->skin)
        w->status = jo_cast_first(&w->caster, w->at, moved_by(w->at, way), hit);
    w->at = moved_by(w->at, times(way, (float)hit->share));
    if (hit->body == JO_NONE) return false;
    float closing = -dot(way, XY(hit->normal)) * (float)hit->share;
    w->at = moved_by(w->at, times(way, closing > w->skin ? -w->skin / closing * (float)hit->share
                                                         : -(float)hit->share));
    if (hit->depth > 0 && dot(XY(hit->normal), w->up) > 0)
        w->at = moved_by(w->at, way_out_of(w, hit));
    return true;
}

/* A round foot meets a ledge at a slant, so the ledge's top is looked at too. */
static bool is_ground(walk *w, jo_hit *hit) {
    if (dot(XY(hit->normal), w->up) >= w->least_rise) return true;
    if (!(dot(XY(hit->normal), w->up) > 0)) return false;
    vvec inward =
        times(left_of(w->up), dot(XY(hit->normal), left_of(w->up)) > 0 ? -w->skin : w->skin);
    jo_point above = moved_by(moved_by(hit->point, inward), times(w->up, 4 * w->skin));
    caster ray = w->caster;
    jo_hit top;
    ray.shape = NULL;
    ray.ignored = w->mover->shape.id;
    if (jo_cast_first(&ray, above, moved_by(above, times(w->up, -8 * w->skin)), &top) ||
        top.body != hit->body || dot(XY(top.normal), w->up) < w->least_rise)
        return false;
    hit->normal = top.normal;
    return true;
}

/* Two slopes that are too steep hold it up between them. */
static bool is_wedged(walk *w, jo_hit *hit) {
    vvec downhill = left_of(XY(hit->normal));
    if (dot(downhill, w->up) > 0) downhill = opposite(downhill);
    jo_point start = w->at;
    jo_hit other;
    bool wedged = go(w, times(downhill, 4 * w->skin), &other) &&
                  dot(XY(other.normal), w->up) < w->least_rise &&
                  cross(XY(other.normal), w->up) * cross(XY(hit->normal), w->up) < 0;
    w->at = start;
    if (wedged) hit->normal = (jo_vec2){w->up.x, w->up.y};
    return wedged;
}

/* Down by at most `depth`, to ground whose touch is no higher than `highest`. Else it stays. */
static bool land(walk *w, float depth, float highest, jo_hit *hit) {
    jo_point start = w->at;
    if (go(w, times(w->up, -depth), hit) && (is_ground(w, hit) || is_wedged(w, hit)) &&
        dot(way_to(start, hit->point), w->up) <= highest)
        return true;
    w->at = start;
    return false;
}

static bool step_up(walk *w, vvec way) {
    jo_point start = w->at;
    jo_hit hit;
    go(w, times(w->up, w->mover->step_height + w->skin), &hit);
    float raised = dot(way_to(start, w->at), w->up);
    go(w, way, &hit);
    if (hit.share * length_of(way) > 2 * w->skin || hit.body == JO_NONE)
        if (land(w, raised + 2 * w->skin, w->mover->step_height - w->sole - raised, &hit))
            return true;
    w->at = start;
    return false;
}

static vvec without(vvec v, vvec normal) {
    return minus(v, times(normal, least(dot(v, normal), 0)));
}

/* Along the ground, as far across as `way` goes. */
static vvec along_ground(const walk *w, vvec way, vvec normal) {
    return times(left_of(normal), dot(way, left_of(w->up)) / dot(normal, w->up));
}

/* Returns what is left of the velocity. */
static vvec slide(walk *w, vvec way, vvec velocity, bool walking) {
    jo_hit hit;
    for (int slides = 0, stairs = 0; slides < MOST_SLIDES + stairs; slides++) {
        jo_point start = w->at;
        if (!go(w, way, &hit)) break;
        vvec normal = XY(hit.normal), across = left_of(w->up);
        way = minus(way, way_to(start, w->at));
        if (dot(normal, w->up) >= w->least_rise) {
            way = along_ground(w, way, normal);
            velocity = without(velocity, w->up);
            continue;
        }
        /* One stair at a time. */
        float ahead = dot(way, across), tread = w->mover->step_height / 2;
        if (walking && tread > 0 && step_up(w, times(across, clamp(ahead, -tread, tread)))) {
            way = times(across, ahead - clamp(ahead, -tread, tread));
            stairs += stairs < MANY_ROUNDS;
            continue;
        }
        /* A slope that is too steep is a wall to whatever would climb it. */
        bool climbs = dot(without(way, normal), w->up) > most(dot(way, w->up), 0);
        if ((walking || climbs) && dot(normal, across) != 0)
            normal = times(across, dot(normal, across) > 0 ? 1 : -1);
        if (walking) way = (vvec){0, 0};
        way = without(way, normal);
        velocity = without(velocity, normal);
    }
    return velocity;
}

/* Returns the velocity that its ground has given it. */
static vvec ride(walk *w) {
    jo_world *world = w->caster.world;
    const body_store *bodies = &world->bodies;
    uint32_t slot = jo_slot_of(bodies, w->mover->ground);
    if (!slot) return (vvec){0, 0};
    jo_point to = jo_local_to_world(bodies->position[slot],
                                    (jo_vec2){bodies->form[slot].cosine, bodies->form[slot].sine},
                                    w->mover->foothold);
    vvec way = bodies->flags[slot] & MOVER
                   ? way_to(w->mover->shape.position,
                            image_near(&bodies->cell, to, w->mover->shape.position))
                   : (vvec){0, 0};
    if (length_of(way) >
        2 *
                (length_of(XY(bodies->velocity[slot])) +
                 fabsf(bodies->velocity[slot].spin) * reach_of_body(bodies, slot)) *
                world->step.duration +
            w->sole)
        return (vvec){0, 0}; /* one of the two has been put elsewhere */
    way = minus(way, times(left_of(XY(w->mover->ground_normal)),
                           belt_of(bodies, slot, 0) * world->step.duration));
    w->caster.ignored = w->mover->ground;
    slide(w, way, way, false);
    w->caster.ignored = JO_NONE;
    if (w->mover->drop && bodies->traits[slot] & ONE_WAY)
        go(w, times(w->up, -4 * w->skin), &(jo_hit){0});
    return times(way, 1 / world->step.duration);
}

/* Out of what has moved into it, but not through anything else. */
static void get_clear(walk *w) {
    caster solids = w->caster;
    solids.through_one_ways = true;
    jo_hit hit;
    for (int i = 0; i < MOST_SLIDES && !w->status; i++) {
        w->status = jo_cast_first(&solids, w->at, w->at, &hit);
        if (hit.body == JO_NONE) return;
        w->caster.ignored = hit.body;
        slide(w, way_out_of(w, &hit), (vvec){0, 0}, false);
        w->caster.ignored = JO_NONE;
    }
}

static float sole_of(const figure *f, vvec up) {
    float sole = 0;
    for (uint32_t i = 0; i < jo_count_pieces(f); i++) {
        placed_piece piece = jo_piece_of_figure(f, i);
        if (!is_sensor(&f->def, f->pieces.count ? f->pieces.items[i].part : 0))
            sole = most(sole, jo_extent_of(&piece, opposite(up)));
    }
    return sole;
}

/* Of its surface, where the mover has landed on it. */
static vvec velocity_of_ground(const walk *w, const jo_hit *hit) {
    const body_store *bodies = &w->caster.world->bodies;
    uint32_t slot = jo_slot_of(bodies, hit->body);
    vvec arm = way_to(image_near(&bodies->cell, bodies->position[slot], w->at), w->at);
    return minus(plus(XY(bodies->velocity[slot]), times(left_of(arm), bodies->velocity[slot].spin)),
                 times(left_of(XY(hit->normal)), belt_of(bodies, slot, 0)));
}

static void take_walk(walk *w) {
    jo_mover *mover = w->mover;
    float seconds = w->caster.world->step.duration;
    vvec carried = ride(w), velocity = XY(mover->velocity), way = times(velocity, seconds);
    get_clear(w);
    bool walking = mover->ground != JO_NONE && dot(velocity, w->up) <= 0;
    if (walking) way = along_ground(w, way, XY(mover->ground_normal));
    velocity = slide(w, way, walking ? without(velocity, w->up) : velocity, walking);
    jo_hit hit;
    const body_store *bodies = &w->caster.world->bodies;
    float tilted = fabsf(bodies->velocity[jo_slot_of(bodies, mover->ground)].spin) * seconds *
                   w->caster.shape->facts.outer_radius,
          depth =
              2 * w->skin +
              (walking ? most(mover->step_height, (length_of(way) + tilted) / w->least_rise) : 0);
    bool stands = dot(velocity, w->up) <= 0 && land(w, depth, ABSENT, &hit);
    if (stands && mover->ground == JO_NONE) velocity = minus(velocity, velocity_of_ground(w, &hit));
    velocity =
        stands ? times(left_of(w->up), dot(velocity, left_of(w->up))) : plus(velocity, carried);
    mover->velocity = (jo_vec2){velocity.x, velocity.y};
    mover->ground = stands ? hit.body : JO_NONE;
    mover->ground_normal = stands ? hit.normal : (jo_vec2){0, 0};
}

/* If the mover has been put elsewhere, so is its body, which must not sweep what lies between. */
static jo_status lead_body(const walk *w, jo_point start) {
    jo_world *world = w->caster.world;
    const body_store *bodies = &world->bodies;
    const jo_body_def *shape = &w->mover->shape;
    uint32_t slot = jo_slot_of(bodies, shape->id);
    if (!slot || bodies->details[slot].type != JO_KINEMATIC) return JO_OK;
    jo_status status = JO_OK;
    if (length_of(way_to(image_near(&bodies->cell, bodies->position[slot], start), start)) >
        w->skin)
        status = jo_world_set_pose(world, shape->id, start, shape->angle);
    return status ? status : jo_world_steer(world, shape->id, w->at, shape->angle);
}

jo_status jo_world_move(jo_world *world, jo_mover *mover) {
    figure f;
    if (!jo_check_velocity(&world->work, mover->velocity, 0) ||
        !jo_within(&world->work, "step_height", mover->step_height, 0, JO_MAX_SIZE) ||
        !jo_within(&world->work, "max_slope", mover->max_slope, 0, 1.5))
        return JO_ERROR_INVALID;
    jo_status status = jo_make_bare_figure(&world->work, &mover->shape, &f);
    if (status) return status;
    jo_mover next = *mover;
    vvec up = direction_of(opposite(XY(world->settings.gravity)), (vvec){0, 1}, &(float){0});
    walk w = {&next,
              {world, &f, JO_ALL_LAYERS, JO_NONE, .through_one_ways = mover->drop,
               world->step.duration, mover->ground},
              f.def.position,
              up,
              SLIVER * f.facts.inner_radius,
              sole_of(&f, up),
              rotation_of(mover->max_slope).x - TOUCHING};
    jo_point start = w.at;
    take_walk(&w);
    next.shape.position = image_inside(
        &world->bodies.cell, (jo_point){next.shape.position.x + (w.at.x - f.def.position.x),
                                        next.shape.position.y + (w.at.y - f.def.position.y)});
    jo_free_figure(&world->work, &f);
    jo_body_state other;
    if (w.status) return w.status;
    if (next.ground != JO_NONE && !jo_world_state(world, next.ground, &other))
        next.foothold =
            jo_world_to_local(other.position, other.rotation,
                              image_near(&world->bodies.cell, next.shape.position, other.position));
    *mover = next;
    return lead_body(&w, start);
}
