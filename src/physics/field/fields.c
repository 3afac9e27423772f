#include "fields.h"
#include "physics/body/body_lanes.h"
#include "physics/body/forces.h"
#include "pools.h"

static bool nears_a_pool(const force_fields *fields, uint32_t slot) {
    const body_store *bodies = fields->bodies;
    double reach = reach_of_body(bodies, slot) + 2 * fields->step->fall +
                   length_of(XY(bodies->velocity[slot])) * fields->step->duration;
    for (int i = 0; i < fields->settings->pool_count; i++) {
        const jo_pool *pool = &fields->settings->pools[i];
        jo_point at = image_near(&bodies->cell, bodies->position[slot], pool->position);
        if (fabs(at.x - pool->position.x) < pool->size.x / 2 + reach &&
            fabs(at.y - pool->position.y) < pool->size.y / 2 + reach)
            return true;
    }
    return false;
}

bool jo_begin_fields(force_fields *fields) {
    body_store *bodies = fields->bodies;
    fields->attractors.count = fields->wet.count = 0;
    if (!bodies->attractors && !fields->settings->pool_count) return true;
    if (!jo_reserve_forces(bodies) ||
        !RESERVE(&fields->work->heap, fields->attractors, bodies->attractors) ||
        !RESERVE(&fields->work->heap, fields->wet,
                 fields->settings->pool_count ? bodies->awake : 0))
        return false;
    EACH (entry, bodies->by_id) {
        uint32_t slot = entry->slot;
        if (bodies->traits[slot] & ATTRACTS)
            PUSH(fields->attractors) = (attractor){slot, .mass = bodies->extra[slot]->mass};
        if (!is_awake(bodies, slot)) continue;
        bool wet = nears_a_pool(fields, slot);
        if (wet) PUSH(fields->wet) = slot;
        if (wet || bodies->attractors) jo_set_forced(bodies, slot, true);
    }
    return true;
}

static body_pose pose_halfway(const force_fields *fields, uint32_t slot) {
    const body_store *bodies = fields->bodies;
    body_shift shift = bodies->shift[slot];
    body_unpushed v = bodies->unpushed[slot];
    double half = fields->step->h / 2;
    return (body_pose){{bodies->position[slot].x + shift.x + v.x * half,
                        bodies->position[slot].y + shift.y + v.y * half},
                       shift.start_angle + shift.turn + v.spin * (float)half};
}

static void thrust(const force_fields *fields, uint32_t slot) {
    const jo_body_def *def = &fields->bodies->extra[slot]->def;
    body_load *load = &fields->bodies->field[slot];
    vvec rotation = rotation_of(pose_halfway(fields, slot).angle);
    for (const jo_thruster *t = def->thrusters; t < def->thrusters + def->thruster_count; t++) {
        if (t->off) continue;
        vvec force = rotate(rotation, XY(t->force));
        load->x += force.x, load->y += force.y;
        load->torque += cross(XY(t->position), XY(t->force));
    }
}

/* The force on a body from those of the attractors that come before `end`. Within an attractor it
 * falls to nothing at the centre, as it does in a ball. */
static jo_point pull_on(const force_fields *fields, jo_point at, double mass,
                        const attractor *end) {
    const body_store *bodies = fields->bodies;
    jo_point sum = {0, 0};
    for (attractor *a = fields->attractors.items; a < end; a++) {
        jo_point to = bodies->cell.on ? image_near(&bodies->cell, a->position, at) : a->position;
        double x = to.x - at.x, y = to.y - at.y, inner = bodies->velocity[a->slot].inner_radius,
               square = x * x + y * y > inner * inner ? x * x + y * y : inner * inner,
               strength = fields->settings->gravitational_constant * mass * a->mass /
                          (square * sqrt(square));
        sum.x += strength * x, sum.y += strength * y;
        a->force.x -= strength * x, a->force.y -= strength * y;
    }
    return sum;
}

static void add_force(body_store *bodies, uint32_t slot, jo_point force) {
    bodies->field[slot].x += (float)force.x;
    bodies->field[slot].y += (float)force.y;
}

/* In id order, so that the sums are the same wherever the bodies lie in memory. */
static void attract(const force_fields *fields) {
    body_store *bodies = fields->bodies;
    EACH (a, fields->attractors) {
        a->position = pose_halfway(fields, a->slot).position;
        a->force = pull_on(fields, a->position, a->mass, a);
    }
    EACH (entry, bodies->by_id)
        if (is_awake(bodies, entry->slot) && !(bodies->traits[entry->slot] & ATTRACTS))
            add_force(bodies, entry->slot,
                      pull_on(fields, pose_halfway(fields, entry->slot).position,
                              1.0 / bodies->matter[entry->slot].inverse_mass,
                              fields->attractors.items + fields->attractors.count));
    EACH (a, fields->attractors)
        if (is_awake(bodies, a->slot)) add_force(bodies, a->slot, a->force);
}

static void soak(void *context, int part, int parts) {
    const force_fields *fields = context;
    range share = share_of(fields->wet.count, part, parts);
    EACH_IN (slot, fields->wet, share)
        jo_add_pool_forces(fields->bodies, *slot, pose_halfway(fields, *slot), fields->settings,
                           fields->step);
}

void jo_sum_fields(force_fields *fields) {
    body_store *bodies = fields->bodies;
    if (!fields->attractors.count && !fields->wet.count &&
        !(bodies->any_traits & THRUSTS && bodies->has_forces))
        return;
    EACH_MOVER_WITH (slot, bodies, FORCED) {
        bodies->field[slot] = (body_load){0};
        if (bodies->traits[slot] & THRUSTS) thrust(fields, slot);
    }
    if (fields->attractors.count) attract(fields);
    jo_run(fields->work, soak, fields, fields->wet.count / 2);
}

static double mass_at(const body_store *bodies, uint32_t slot) {
    float inverse = bodies->matter[slot].inverse_mass;
    return bodies->traits[slot] & ATTRACTS ? bodies->extra[slot]->mass
           : inverse > 0                   ? 1.0 / inverse
                                           : 0;
}

jo_field_forces jo_fields_on(const force_fields *fields, uint32_t slot) {
    const body_store *bodies = fields->bodies;
    jo_point at = bodies->position[slot];
    jo_vec2 g = fields->settings->gravity;
    if (!(bodies->matter[slot].inverse_mass > 0)) return (jo_field_forces){.buoyancy_center = at};
    jo_field_forces sum = jo_pools_on(bodies, slot, fields->settings);
    double mass = mass_at(bodies, slot);
    bool attracts = bodies->traits[slot] & ATTRACTS;
    sum.potential_energy -= mass *
                            (bodies->extra[slot] ? bodies->extra[slot]->def.gravity_scale : 1) *
                            (g.x * at.x + g.y * at.y);
    if (!bodies->attractors) return sum;
    EACH (entry, bodies->by_id) {
        bool pulls = bodies->traits[entry->slot] & ATTRACTS;
        if (!entry->slot || entry->slot == slot || !(pulls || attracts)) continue;
        jo_point to = image_near(&bodies->cell, bodies->position[entry->slot], at);
        double x = to.x - at.x, y = to.y - at.y,
               distance = fmax(sqrt(x * x + y * y), bodies->velocity[entry->slot].inner_radius),
               energy = fields->settings->gravitational_constant * mass *
                        mass_at(bodies, entry->slot) / distance;
        sum.attraction.x += (float)(energy * x / (distance * distance));
        sum.attraction.y += (float)(energy * y / (distance * distance));
        if (pulls)
            sum.potential_energy -=
                attracts && bodies->matter[entry->slot].inverse_mass > 0 ? energy / 2 : energy;
    }
    return sum;
}
