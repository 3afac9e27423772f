#include "jointed.h"

#include "bounce.h"
#include "physics/contact/sweep.h"
#include "physics/direct/energy.h"
#include "trace.h"

/* Each blow has three ways to push: along the normal at either point, and along the tangent. */
enum { WAYS = 3, TANGENT = 2, MOST_WAYS = WAYS * MOST_BLOWS };

typedef struct {
    uint32_t slot[2];
    triple jacobian[2];
    double closing;
    bool acts;
    double belt; /* of a tangent */
} push_way;

/* A machine with its joints braced, or a free body. */
typedef struct {
    direct_group *group;
    constraint_system system;
    uint32_t slot;
    triple change; /* of a free body */
} struck_unit;

typedef struct {
    jointed_impacts *jointed;
    push_way ways[MOST_WAYS];
    uint32_t way_count, unit_count;
    struck_unit units[2];
    double response[MOST_WAYS]
                   [MOST_WAYS]; /* the speed that one way gains from a unit push on another */
} joint_impact;

static direct_group *machine_of(const jointed_impacts *jointed, uint32_t slot) {
    return jointed->bodies->flags[slot] & JOINTED ? direct_group_of(jointed->direct, slot) : NULL;
}

/* NULL for a body that isn't in any of the units. */
static triple *change_of(joint_impact *x, uint32_t slot) {
    const direct_group *group = machine_of(x->jointed, slot);
    for (struck_unit *unit = x->units; unit < x->units + x->unit_count; unit++) {
        if (group && unit->group == group)
            return &unit->system.change[x->jointed->bodies->member[slot] - 1 - group->first_member];
        if (unit->slot == slot) return &unit->change;
    }
    return NULL;
}

static bool brace_units(joint_impact *x) {
    jointed_impacts *jointed = x->jointed;
    size_t rows = 0, members = 2;
    for (const push_way *way = x->ways; way < x->ways + x->way_count; way += WAYS) {
        for (int end = 0; end < 2; end++) {
            uint32_t slot = way->slot[end];
            if (!(jointed->bodies->flags[slot] & DYNAMIC) || change_of(x, slot)) continue;
            direct_group *group = machine_of(jointed, slot);
            x->units[x->unit_count++] = (struck_unit){
                group, group ? group->system : (constraint_system){.loads = NULL}, slot};
            rows += group ? group->joint_rows : 0;
            members += group ? group->system.matrix.count : 0;
        }
    }
    if (!ROOM_FOR(jointed->work, jointed->braced, rows) ||
        !ROOM_FOR(jointed->work, jointed->moved, members))
        return false;
    constraint_row *copies = jointed->braced.items;
    for (struck_unit *unit = x->units; unit < x->units + x->unit_count; unit++) {
        if (!unit->group) continue;
        jo_place_group(unit->group);
        unit->system.loads = unit->group->loads;
        unit->system.rows.items = copies;
        unit->system.rows.count = unit->group->joint_rows;
        unit->system.is_factored = unit->group->system.is_factored = false;
        EACH (joint, unit->group->joints) {
            jo_brace_joint_rows(joint, &unit->group->context, copies);
            copies += joint->row_count;
        }
    }
    return true;
}

/* Leaves each body's change of velocity where change_of() finds it. */
static void respond(joint_impact *x, const double *pushes, int rounds) {
    for (struck_unit *unit = x->units; unit < x->units + x->unit_count; unit++) {
        unit->change = (triple){0};
        for (uint32_t i = 0; i < unit->system.matrix.count; i++)
            unit->system.change[i] = (triple){0};
    }
    for (uint32_t i = 0; i < x->way_count; i++) {
        for (int end = 0; end < 2; end++) {
            triple *load = change_of(x, x->ways[i].slot[end]);
            if (load) add_scaled(load, x->ways[i].jacobian[end], pushes[i]);
        }
    }
    for (struck_unit *unit = x->units; unit < x->units + x->unit_count; unit++) {
        body_matter matter = x->jointed->bodies->matter[unit->slot];
        for (int k = 0; k < 3; k++)
            unit->change.of[k] *= k < 2 ? matter.inverse_mass : matter.inverse_inertia;
        if (!unit->group) continue;
        memcpy(unit->group->loads, unit->system.change, unit->group->count * sizeof(triple));
        jo_solve_by_active_set(&unit->system, rounds);
    }
}

/* A first, rough blow settles which hinges are driven into their stops. After that all is linear.
 */
static void measure_responses(joint_impact *x) {
    double pushes[MOST_WAYS] = {0};
    for (uint32_t i = 0; i < x->way_count; i++)
        pushes[i] = i % WAYS != TANGENT && x->ways[i].closing > 0;
    for (uint32_t u = 0; u < x->unit_count; u++) x->units[u].system.negligible = 0;
    respond(x, pushes, FEW_ROUNDS);
    for (uint32_t j = 0; j < x->way_count; j++) {
        if (!x->ways[j].acts) continue;
        for (uint32_t i = 0; i < x->way_count; i++) pushes[i] = i == j;
        respond(x, pushes, 1);
        for (uint32_t i = 0; i < x->way_count; i++) {
            for (int end = 0; end < 2; end++) {
                const triple *change = change_of(x, x->ways[i].slot[end]);
                if (change) x->response[i][j] += triple_dot(x->ways[i].jacobian[end], *change);
            }
        }
    }
}

/* Gauss and Seidel's method, on the normals or on the tangents. */
static void stop_closing(const joint_impact *x, double *pushes, const double *grips) {
    bool changing = true;
    for (int sweep = 0; changing && sweep < MANY_ROUNDS; sweep++) {
        changing = false;
        for (uint32_t i = 0; i < x->way_count; i++) {
            if (!x->ways[i].acts || (i % WAYS == TANGENT) != (grips != NULL) ||
                !(x->response[i][i] > 0))
                continue;
            double closing = x->ways[i].closing;
            for (uint32_t j = 0; j < x->way_count; j++) closing -= x->response[i][j] * pushes[j];
            double push = pushes[i] + closing / x->response[i][i],
                   grip = grips ? grips[i / WAYS] : 0;
            push = grips ? confined(push, -grip, grip) : greater(push, 0);
            changing |= fabs(push - pushes[i]) > 1e-9 * fabs(push);
            pushes[i] = push;
        }
    }
}

/* The joints are braced as they lie at the substep's end, and the bodies don't quite move as those
 * would have it. In a machine that is nearly locked, that can turn a blow into a gain of energy.
 * This is the most of the blow that gains none. */
static double harmless_share(joint_impact *x, const double *pushes, float before) {
    const body_store *bodies = x->jointed->bodies;
    const step_params *step = x->jointed->step;
    energy_change sum = {0, 0};
    for (uint32_t i = 0; i < x->way_count; i++) sum.work += pushes[i] * x->ways[i].belt;
    for (uint32_t i = 0; i < x->way_count; i++)
        for (int end = 0; end < 2; end++)
            if (!change_of(x, x->ways[i].slot[end]))
                sum.work += pushes[i] * triple_dot(x->ways[i].jacobian[end],
                                                   velocity_of(bodies, x->ways[i].slot[end]));
    for (const struck_unit *unit = x->units; unit < x->units + x->unit_count; unit++) {
        if (!unit->group) {
            jo_add_energy_change(&sum, bodies, unit->slot, unit->change, before, step);
            continue;
        }
        for (uint32_t i = 0; i < unit->group->count; i++)
            jo_add_energy_change(&sum, bodies, unit->group->slots[i], unit->system.change[i],
                                 before, step);
        const constraint_row *copy = unit->system.rows.items;
        EACH (joint, unit->group->joints) {
            triple ends[2];
            velocities_of_joint(joint, bodies, ends);
            for (uint32_t i = 0; i < joint->row_count; i++)
                sum.work += jo_work_on_walls(copy++, ends);
        }
    }
    return whole_gain(sum) <= 0 ? 1 : sum.work < 0 ? -2 * sum.work / sum.inertia : 0;
}

static void add_way(joint_impact *x, const pair_path *path, vvec point, vvec along, bool acts) {
    float arm_a = cross(minus(point, path->pair.a.center), along), arm_b = cross(point, along);
    x->ways[x->way_count++] = (push_way){
        {body_of(x->jointed->bodies, path->a), body_of(x->jointed->bodies, path->b)},
        {{{-along.x, -along.y, -arm_a}}, {{along.x, along.y, arm_b}}},
        acts ? dot(path->velocity, along) + path->spin_a * arm_a - path->spin_b * arm_b : 0,
        acts};
}

/* Returns its restitution. */
static float add_blow(joint_impact *x, impact *blow, float time) {
    const body_store *bodies = x->jointed->bodies;
    pair_path path;
    pair_kind kind = kind_of_shapes(bodies->shape[blow->piece_a], bodies->shape[blow->piece_b]);
    vvec moved =
        trace_path(&path, bodies, kind, &blow->piece_a, &blow->piece_b, time, x->jointed->step);
    vmanifold m = jo_manifold_of(x->jointed->seams, &path);
    vmeeting meeting = meeting_of(&path, &m, restitution_of(bodies, blow->piece_a, blow->piece_b),
                                  x->jointed->step);
    float share = !meeting.touches[1] ? 0 : meeting.touches[0] ? 0.5F : 1;
    vvec point = plus(m.point[0], times(minus(m.point[1], m.point[0]), share));
    for (int i = 0; i < 2; i++) add_way(x, &path, m.point[i], m.normal, meeting.touches[i]);
    add_way(x, &path, point, left_of(m.normal),
            friction_of(bodies, blow->piece_a, blow->piece_b) > 0);
    push_way *tangent = &x->ways[x->way_count - 1];
    tangent->belt = belt_of(bodies, blow->a, blow->b);
    tangent->closing -= tangent->belt;

    jo_point start = bodies->position[blow->b];
    *blow = (impact){blow->a,
                     blow->b,
                     blow->piece_a,
                     blow->piece_b,
                     {start.x + (moved.x + point.x), start.y + (moved.y + point.y)},
                     {m.normal.x, m.normal.y},
                     {point.x - path.pair.a.center.x, point.y - path.pair.a.center.y},
                     {point.x, point.y},
                     meeting.approach};
    return meeting.restitution;
}

static void move_body(jointed_impacts *jointed, uint32_t slot, triple change, float before) {
    bool turns = jointed->bodies->matter[slot].inverse_inertia > 0;
    vmotion gained = {(float)change.of[0], (float)change.of[1], turns ? (float)change.of[2] : 0};
    if (gained.x == 0 && gained.y == 0 && gained.angular == 0) return;
    kick(jointed->bodies, &slot, 1, gained, before);
    PUSH(jointed->moved) = slot;
}

static void move_unit(jointed_impacts *jointed, const struck_unit *unit, float before) {
    if (!unit->group) {
        move_body(jointed, unit->slot, unit->change, before);
        return;
    }
    const uint32_t *slots = unit->group->slots;
    for (uint32_t i = 0; i < unit->system.matrix.count; i++)
        move_body(jointed, slots[i], unit->system.change[i], before);
    const constraint_row *copies = unit->system.rows.items;
    EACH (joint, unit->group->joints) {
        joint->total = jo_load_of_joint(joint, copies);
        copies += joint->row_count;
    }
    unit->group->placed = false;
}

/* Leaves the changes of velocity that the `pushes` make. */
static void find_pushes(joint_impact *x, const impact *blows, float restitution, double *pushes) {
    double grips[MOST_BLOWS];
    memset(x->response, 0, sizeof x->response);
    memset(pushes, 0, MOST_WAYS * sizeof *pushes);
    measure_responses(x);
    stop_closing(x, pushes, NULL);
    for (uint32_t i = 0; i < x->way_count; i++) pushes[i] *= 1 + restitution;
    for (size_t i = 0; i < x->way_count / WAYS; i++)
        grips[i] = friction_of(x->jointed->bodies, blows[i].piece_a, blows[i].piece_b) *
                   (pushes[WAYS * i] + pushes[WAYS * i + 1]);
    stop_closing(x, pushes, grips);
    respond(x, pushes, 1);
}

static bool tear_a_joint(joint_impact *x) {
    for (struck_unit *unit = x->units; unit < x->units + x->unit_count; unit++)
        if (unit->group && jo_tear_weakest(unit->group, &unit->system)) return true;
    return false;
}

/* Blows that act together share the least restitution: unlike ones could add energy. */
void jo_strike_jointed(jointed_impacts *jointed, impact *blows, uint32_t count, float time) {
    joint_impact x = {jointed};
    double pushes[MOST_WAYS];
    float restitution = 1;
    jointed->moved.count = 0;
    for (uint32_t i = 0; i < count; i++)
        restitution = least(restitution, add_blow(&x, &blows[i], time));
    if (!brace_units(&x)) return;
    do find_pushes(&x, blows, restitution, pushes);
    while (tear_a_joint(&x));
    double share = harmless_share(&x, pushes, jointed->step->h - time);
    for (uint32_t i = 0; i < x.way_count && share < 1; i++) pushes[i] *= share;
    if (share < 1) respond(&x, pushes, 1);
    for (size_t i = 0; i < count; i++) {
        blows[i].normal_impulse = (float)(pushes[WAYS * i] + pushes[WAYS * i + 1]);
        blows[i].tangent_impulse = (float)pushes[WAYS * i + TANGENT];
        blows[i].bounced = restitution > 0;
    }
    for (uint32_t u = 0; u < x.unit_count; u++)
        move_unit(jointed, &x.units[u], jointed->step->h - time);
}
