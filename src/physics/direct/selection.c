#include "selection.h"

#include "physics/base/invariant.h"
#include "physics/contact/contact_lanes.h"
#include "structures.h"

static void count_down(body_store *bodies) {
    EACH (block, bodies->moving) {
        direct_hold *hold = bodies->hold + (size_t)*block * BLOCK;
        uint8_t any = 0;
        for (int i = 0; i < BLOCK; i++) any |= hold[i].joints | hold[i].contacts;
        EACH_BIT (i, any ? lanes_flagged(bodies, *block, MOVER) : 0) {
            hold[i].joints = (uint8_t)(hold[i].joints - (hold[i].joints > 0));
            hold[i].contacts = (uint8_t)(hold[i].contacts - (hold[i].contacts > 0));
        }
    }
}

/* The stretch of its weakest joint under a steady impulse, as a share of the smaller body's reach.
 */
static float strain_under(const step_params *step, const machine *m, float impulse) {
    return impulse * sag_of(step->joint[is_firm(m)]) * m->frailty;
}

/* Under the force that it last bore. Force past
 * the machine's own weight comes from a blow, which passes, or from a heap, which gives as much. So
 * it counts for less, and only where the machine has an anchor to pull against. */
static float strain_of_joint(const direct_selection *s, const machine *m,
                             const joint_record *joint) {
    const step_params *step = s->groups->step;
    const float *impulse = joint->impulse;
    float borne = step->warm_scale *
                  (length_of((vvec){impulse[POINT_X], impulse[POINT_Y]}) + fabsf(impulse[AXIAL])),
          counted = least(borne, m->mass * step->gravity_strength * step->h);
    if (m->anchored) counted = most(counted, borne * (MOST_STRAIN / BLOW_STRAIN));
    return strain_under(step, m, counted);
}

static void hold_machine(const direct_selection *s, const machine *m, bool with_contacts) {
    body_store *bodies = s->groups->bodies;
    EACH_IN (index, s->machines.joint_order, m->joints) {
        const joint_record *joint = &s->groups->joints->list.items[*index];
        for (int end = 0; end < 2; end++) {
            uint32_t slot = end ? joint->b : joint->a;
            if (!(bodies->flags[slot] & DYNAMIC)) continue;
            bodies->hold[slot].joints = STEPS_HELD;
            if (with_contacts) bodies->hold[slot].contacts = STEPS_HELD;
        }
    }
}

static uint32_t first_body_of(const direct_selection *s, const machine *m) {
    const joint_record *joint =
        &s->groups->joints->list.items[s->machines.joint_order.items[m->joints.begin]];
    return s->groups->bodies->flags[joint->a] & DYNAMIC ? joint->a : joint->b;
}

/* Iteration follows the curved path of an anchor only so far. A wheel's anchor has none, and a stop
 * soon ends the spin of one body alone. */
static bool whirls(const direct_selection *s, const joint_record *joint, float most_turn) {
    const body_velocity *v = s->groups->bodies->velocity;
    jo_point a = joint->def.local_anchor_a, b = joint->def.local_anchor_b;
    bool fast_a = fabsf(v[joint->a].spin) * s->groups->step->h > most_turn,
         fast_b = fabsf(v[joint->b].spin) * s->groups->step->h > most_turn;
    if (joint->def.limited) return fast_a && fast_b;
    return (fast_a && (a.x != 0 || a.y != 0)) || (fast_b && (b.x != 0 || b.y != 0));
}

static bool is_overloaded(const direct_selection *s, const machine *m, bool held) {
    const step_params *step = s->groups->step;
    float share = held ? 2 * HYSTERESIS : 1;
    bool may_strain =
        m->anchored ||
        strain_under(step, m, m->mass * step->gravity_strength * step->h) > share * MOST_STRAIN;
    EACH_IN (index, s->machines.joint_order, m->joints) {
        const joint_record *joint = &s->groups->joints->list.items[*index];
        if (whirls(s, joint, share * (float)MOST_CURVED_TURN / 2) ||
            (may_strain && strain_of_joint(s, m, joint) > share * MOST_STRAIN))
            return true;
    }
    return false;
}

/* A joint that is new, or whose body has been moved, may be apart already, and one that the direct
 * solver can't close stays so. Iteration would turn that into a force. */
static bool is_apart(const direct_selection *s, const machine *m, bool held) {
    const body_store *bodies = s->groups->bodies;
    if (!held && !(bodies->stale & STALE_DISTURBED)) return false;
    EACH_IN (index, s->machines.joint_order, m->joints) {
        const joint_record *joint = &s->groups->joints->list.items[*index];
        if ((held || (bodies->flags[joint->a] | bodies->flags[joint->b]) & DISTURBED) &&
            jo_joint_error(bodies, joint, jo_reach_of_joint(bodies, joint)) >
                HYSTERESIS * MOST_STRAIN)
            return true;
    }
    return false;
}

void jo_select_joints(direct_selection *s, step_params *step) {
    body_store *bodies = s->groups->bodies;
    INVARIANT(!s->groups->list.count && !s->groups->offered.count);
    count_down(bodies);
    step->any_rigid_machine = false;
    EACH (m, s->machines.list) {
        uint32_t first = first_body_of(s, m);
        if (!m->affordable || !is_awake(bodies, first)) continue;
        direct_hold held = bodies->hold[first];
        bool with_contacts = m->ill_conditioned || is_apart(s, m, held.contacts);
        if (with_contacts || is_overloaded(s, m, held.joints)) hold_machine(s, m, with_contacts);
        step->any_rigid_machine |= with_contacts;
    }
}

static void hold_machine_of(const direct_selection *s, uint32_t slot) {
    const body_store *bodies = s->groups->bodies;
    if (!bodies->machine[slot] || bodies->hold[slot].joints == STEPS_HELD) return;
    const machine *m = &s->machines.list.items[bodies->machine[slot] - 1];
    if (m->affordable) hold_machine(s, m, false);
}

/* A load across a chain that sags pulls along it with a few times its own force. */
static bool is_too_much_for_joints(const direct_selection *s, const passed_load *load) {
    const body_store *bodies = s->groups->bodies;
    uint32_t number = bodies->machine[load->slot];
    return number && strain_under(s->groups->step, &s->machines.list.items[number - 1],
                                  2.5F * length_of(XY(load->impulse))) >
                         MOST_STRAIN * (bodies->hold[load->slot].joints ? 2 * HYSTERESIS : 1);
}

/* A link that whips can be driven right into another body. Iteration would leave that wedged
 * between two links, with one pushing it each way. */
static void hold_if_buried(const direct_selection *s, contact c, pair_kind kind) {
    body_store *bodies = s->groups->bodies;
    const uint32_t ends[] = {c.block->a[c.lane], c.block->b[c.lane]};
    for (int end = 0; end < 2; end++) {
        uint32_t number = bodies->machine[ends[end]];
        if (!number || !is_firm(&s->machines.list.items[number - 1]) ||
            least(c.block->separation[0][c.lane],
                  c.block->separation[has_two_points(kind)][c.lane]) >
                -2 * inner_of_pair(bodies, ends[0], ends[1]))
            continue;
        hold_machine_of(s, ends[end]);
        bodies->hold[ends[0]].contacts = bodies->hold[ends[1]].contacts = STEPS_HELD;
    }
}

/* A link that was eased out of a loose body would be pulled back in by its joints, so the direct
 * solver parts those two as it does any others. Two machines may be hooked together, and are left
 * to easing, which can't stretch their joints. */
static void hold_if_one_is_loose(body_store *bodies, contact c) {
    uint32_t a = c.block->a[c.lane], b = c.block->b[c.lane];
    if (!bodies->machine[a] == !bodies->machine[b]) return;
    bodies->hold[a].contacts = bodies->hold[b].contacts = STEPS_HELD;
    c.block->sunk &= (uint16_t) ~(1U << c.lane);
}

/* A bounce, an easing out of an overlap, or a heavy load must be answered by the whole machine. */
static void hold_touched_machines(const direct_selection *s) {
    EACH (load, s->paths.loads)
        if (is_too_much_for_joints(s, load)) hold_machine_of(s, load->slot);
    EACH_AWAKE_GROUP (group, s->groups->contacts) {
        EACH (c, s->groups->contacts->groups[group].blocks) {
            EACH_BIT (i, (c->bouncy | c->sunk) & c->used)
                hold_machine_of(s, c->a[i]), hold_machine_of(s, c->b[i]);
            EACH_BIT (i, c->sunk & c->moves_a & c->moves_b)
                hold_if_one_is_loose(s->groups->bodies, (contact){c, i});
            EACH_BIT (i, c->at_risk & c->moves_a & c->moves_b)
                hold_if_buried(s, (contact){c, i}, kind_of(group));
        }
    }
}

static bool offer_contacts(direct_groups *groups) {
    const body_store *bodies = groups->bodies;
    EACH_AWAKE_GROUP (group, groups->contacts) {
        const contact_group *g = &groups->contacts->groups[group];
        for (uint32_t first = 0; first < g->births.count; first += BLOCK) {
            const contact_block *c = &g->blocks.items[first / BLOCK];
            uint32_t held_a = 0, held_b = 0;
            for (uint32_t i = 0; i < BLOCK && c->used >> i; i++) {
                held_a |= (uint32_t)(bodies->hold[c->a[i]].contacts > 0) << i;
                held_b |= (uint32_t)(bodies->hold[c->b[i]].contacts > 0) << i;
            }
            if (!(held_a | held_b)) continue;
            if (!RESERVE_MORE(&groups->work->heap, groups->offered, BLOCK)) return false;
            EACH_BIT (i, (held_a | ~c->moves_a) & (held_b | ~c->moves_b) & c->used & ~c->compliant)
                PUSH(groups->offered) = (group_link){{c->a[i], c->b[i]}, ref_to(group, first + i)};
        }
    }
    return true;
}

/* Of a mesh that is too costly, only those that iteration doesn't know. */
static bool offer_joints(const direct_selection *s) {
    const body_store *bodies = s->groups->bodies;
    EACH (m, s->machines.list) {
        uint32_t first = first_body_of(s, m);
        if (!is_awake(bodies, first) ||
            !(m->affordable ? bodies->hold[first].joints : m->ill_conditioned))
            continue;
        EACH_IN (index, s->machines.joint_order, m->joints) {
            const joint_record *joint = &s->groups->joints->list.items[*index];
            if ((m->affordable || !is_iterable(&joint->def)) && !bodies->member[joint->a] &&
                !bodies->member[joint->b] && !jo_offer_joint(s->groups, *index))
                return false;
        }
    }
    return true;
}

static bool any_contact_held(const body_store *bodies) {
    uint8_t any = 0;
    EACH (block, bodies->moving)
        for (int i = 0; i < BLOCK; i++) any |= bodies->hold[*block * BLOCK + (uint32_t)i].contacts;
    return any;
}

/* Where the contacts make a group too costly, its machines are tried again without them. */
bool jo_select_contacts(direct_selection *s) {
    direct_groups *groups = s->groups;
    if (!groups->bodies->awake) return true;
    if (!jo_hold_load_paths(&s->paths) || !jo_hold_structures(groups)) return false;
    if (s->machines.list.count) hold_touched_machines(s);
    if (any_contact_held(groups->bodies) &&
        !(offer_joints(s) && offer_contacts(groups) && jo_group_offered(groups)))
        return false;
    return offer_joints(s) && jo_group_offered(groups);
}
