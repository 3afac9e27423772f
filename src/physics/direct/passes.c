#include "passes.h"

#include "energy.h"
#include "interior_point.h"
#include "physics/base/invariant.h"
#include "physics/contact/contact_lanes.h"

/* It stands for the inertia of a body that can't turn. */
#define IMMOVABLE 1e60

void jo_place_group(direct_group *group) {
    if (group->placed) return;
    for (uint32_t i = 0; i < group->count; i++) {
        triple *mass = &group->shapes[i].mass;
        *mass = masses_of(group->context.bodies, group->slots[i], group->context.step);
        if (mass->of[2] == 0) mass->of[2] = IMMOVABLE;
    }
    EACH (joint, group->joints) jo_place_joint_rows(joint, &group->context, group->shapes);
    group->system.is_factored = false;
    group->placed = true;
}

/* For other impulses, which steady it differently. */
static void place_again(direct_group *group) {
    group->placed = !group->joints.count;
    jo_place_group(group);
}

static void solve_group(direct_group *group) {
    if (!jo_solve_by_active_set(&group->system, FEW_ROUNDS))
        jo_solve_by_interior_point(&group->system);
}

static void note_iteration(direct_group *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        body_unpushed own = group->context.bodies->unpushed[group->slots[i]];
        triple done = velocity_of(group->context.bodies, group->slots[i]);
        add_scaled(&done, (triple){{own.x, own.y, own.spin}}, -1);
        add_scaled(&done, group->pushes[i], -1);
        group->fresh[i] = done;
        add_scaled(&group->fresh[i], group->known[i], -1);
        group->known[i] = done;
    }
}

/* Iteration's impulses move a body by its own mass. The inertia that steadies it, or stands for its
 * drag, must resist that motion and not take it up, or it would multiply those impulses. */
static void solve_after_iteration(direct_group *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        body_matter matter = group->context.bodies->matter[group->slots[i]];
        for (int k = 0; k < 3; k++) {
            double inverse = k < 2 ? matter.inverse_mass : matter.inverse_inertia;
            group->loads[i].of[k] =
                inverse > 0 ? (1 / inverse - group->shapes[i].mass.of[k]) * group->fresh[i].of[k]
                            : 0;
        }
    }
    EACH (joint, group->joints)
        for (uint32_t i = 0; i < joint->row_count; i++)
            if (joint->meaning[i].role == STEADIES)
                joint->rows[i].excess +=
                    (1 - joint->flutter) * rate_along(&joint->rows[i], group->fresh);
    group->system.loads = group->loads;
    solve_group(group);
    group->system.loads = NULL;
}

/* For the velocities that the bodies would have after `change`, which may be NULL. */
static double aim_joints(const direct_group *group, const triple *change) {
    double changed = 0;
    EACH (joint, group->joints) {
        triple ends[2];
        velocities_of_joint(joint, group->context.bodies, ends);
        for (int end = 0; end < 2 && change; end++)
            if (joint->rows->member[end] != NO_MEMBER)
                add_scaled(&ends[end], change[joint->rows->member[end]], 1);
        changed = greater(changed, jo_aim_joint_rows(joint, &group->context, ends));
    }
    return changed;
}

static void change_velocities(const direct_group *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        body_velocity *v = &group->context.bodies->velocity[group->slots[i]];
        const triple *change = &group->system.change[i];
        INVARIANT(isfinite(change->of[0] + change->of[1] + change->of[2]));
        v->x += (float)change->of[0];
        v->y += (float)change->of[1];
        if (group->shapes[i].mass.of[2] < IMMOVABLE) v->spin += (float)change->of[2];
        add_scaled(&group->pushes[i], *change, 1);
    }
}

/* Where a joint's arms will lie depends on the spins that are being solved for, so it aims again.
 */
static void solve_push(direct_group *group, int most_aims) {
    aim_joints(group, NULL);
    for (int aims = 1;; aims++) {
        EACH (c, group->contacts) jo_aim_contact_rows(c, &group->context);
        solve_after_iteration(group);
        if (aims == most_aims || aim_joints(group, group->system.change) * group->context.step->h <=
                                     TOUCHING * group->context.smallest)
            break;
    }
    if (group->joints.count) group->gained = jo_gain_of_group(group, group->context.step->h / 2);
}

/* A linkage that is nearly locked can follow its curved paths only at a great speed. Then it
 * follows their tangents instead, from a cold start: a projection, which can't add energy. */
static void solve_push_safely(direct_group *group) {
    group->context.tangential = false;
    solve_push(group, FEW_ROUNDS);
    if (!(group->gained > 0) || jo_is_small_gain(group, group->gained)) return;
    group->context.tangential = true;
    EACH (r, group->system.rows) r->impulse = 0;
    place_again(group);
    solve_push(group, 1);
}

/* A joint that would bear more than its rating over the step breaks first, and so passes no more.
 */
bool jo_tear_weakest(direct_group *group, constraint_system *system) {
    direct_joint *weakest = NULL;
    double worst = 1;
    EACH (joint, group->joints) {
        const jo_joint_def *def = &joint->record->def;
        if (def->break_force + def->break_torque == 0 || joint->torn) continue;
        triple load =
            jo_load_of_joint(joint, system->rows.items + (joint->rows - group->system.rows.items));
        double force =
                   def->break_force > 0
                       ? length_in_doubles((jo_point){load.of[0], load.of[1]}) / def->break_force
                       : 0,
               torque = def->break_torque > 0 ? fabs(load.of[2]) / def->break_torque : 0,
               share = greater(force, torque) / group->context.step->duration;
        if (share > worst) worst = share, weakest = joint;
    }
    if (!weakest) return false;
    constraint_row *rows = system->rows.items + (weakest->rows - group->system.rows.items);
    triple load = jo_load_of_joint(weakest, rows);
    weakest->total = (triple){0};
    add_scaled(&weakest->total, load, (1 + FINE) / worst);
    weakest->torn = true;
    jo_cut_joint_rows(weakest, rows);
    jo_cut_joint_rows(weakest, weakest->rows);
    system->is_factored = group->system.is_factored = false;
    return true;
}

/* With every motor holding, a row of stiffness k answers a unit impulse by r / (1 + k r), where r
 * is what it would if it were free. */
static void measure_servos(direct_group *group) {
    constraint_system *s = &group->system;
    bool any = false;
    EACH (joint, group->joints) {
        if (!joint->record->def.servo || !(joint->record->def.motor_torque > 0)) continue;
        if (!any) {
            EACH (r, s->rows)
                r->weight =
                    r->status == WITHIN || (r->low < 0 && r < s->rows.items + group->joint_rows)
                        ? r->stiffness
                        : 0;
            s->is_factored = false;
        }
        any = true;
        constraint_row *motor = &joint->rows[HINGE_MOTOR];
        EACH (r, s->rows) r->applied = 0, r->goal = r == motor;
        jo_solve_linear(s);
        joint->response =
            greater(motor->gained, 0) / greater(1 - motor->weight * motor->gained, 1e-12);
    }
    if (any) place_again(group);
}

void jo_push_out_group(direct_group *group) {
    const step_params *step = group->context.step;
    double spare = lesser(group->gained, 0);
    memset(group->pushes, 0, group->count * sizeof(triple));
    memset(group->known, 0, group->count * sizeof(triple));
    note_iteration(group);
    jo_place_group(group);
    if (step->elapsed <= step->h) measure_servos(group);
    do solve_push_safely(group);
    while (jo_tear_weakest(group, &group->system));
    group->gained += spare;
    change_velocities(group);
    EACH (joint, group->joints) jo_finish_push(joint, &group->context);
    group->placed = !group->joints.count;
}

/* Iteration repeats its pushes as the next warm start, and must not take the group's for its own.
 */
static void disown_pushes(const direct_group *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        body_unpushed *unpushed = &group->context.bodies->unpushed[group->slots[i]];
        const double *pushed = group->pushes[i].of;
        unpushed->x += (float)pushed[0];
        unpushed->y += (float)pushed[1];
        if (group->shapes[i].mass.of[2] < IMMOVABLE) unpushed->spin += (float)pushed[2];
    }
}

void jo_relax_group(direct_group *group) {
    jo_place_group(group);
    EACH (joint, group->joints) jo_relax_joint_rows(joint, &group->context);
    EACH (c, group->contacts) jo_relax_contact_rows(c, &group->context);
    note_iteration(group);
    solve_after_iteration(group);
    if (group->joints.count) group->gained += jo_gain_of_group(group, -group->context.step->h / 2);
    change_velocities(group);
    if (group->joints.count && group->gained > 0) {
        jo_take_back(group, group->gained);
        change_velocities(group);
    }
    EACH (joint, group->joints) jo_finish_relaxing(joint);
    EACH (c, group->contacts) jo_tally_contact_rows(c);
    disown_pushes(group);
}

/* How much of a correction a member can take without passing through anything. */
static double safe_share(const direct_group *group, uint32_t member) {
    const body_store *bodies = group->context.bodies;
    const double *by = group->system.change[member].of;
    uint32_t slot = group->slots[member];
    double reach = fabs(by[0]) + fabs(by[1]) + fabs(by[2]) * reach_of_body(bodies, slot),
           safe = 2 * DEEP * bodies->velocity[slot].inner_radius;
    return reach > safe ? safe / reach : 1;
}

/* An error that can't be mended, as in a belt that is too short, would throw the bodies far. The
 * pull that it takes then steadies them, as a real one would, for a second try. */
void jo_correct_group(direct_group *group) {
    group->context.correcting = true;
    for (uint32_t i = 0; i < group->count; i++)
        group->placed &= !(group->context.bodies->flags[group->slots[i]] & DISTURBED);
    jo_place_group(group);
    bool wanted = false;
    EACH (joint, group->joints) wanted |= jo_correct_joint_rows(joint, &group->context);
    EACH (c, group->contacts) wanted |= jo_correct_contact_rows(c, &group->context);
    if (!wanted) return;
    place_again(group);
    solve_group(group);
    bool too_far = false;
    for (uint32_t i = 0; i < group->count; i++) too_far |= safe_share(group, i) < 1;
    if (too_far && group->joints.count) {
        EACH (r, group->system.rows) r->impulse /= group->context.step->h;
        place_again(group);
        solve_group(group);
    }
    for (uint32_t i = 0; i < group->count; i++) {
        triple by = scaled_by(group->system.change[i], safe_share(group, i));
        bool turns = group->shapes[i].mass.of[2] < IMMOVABLE;
        jo_displace(group->context.bodies, group->slots[i], (float)by.of[0], (float)by.of[1],
                    turns ? (float)by.of[2] : 0);
    }
}
