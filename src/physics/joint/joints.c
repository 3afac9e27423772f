#include "joints.h"

#include "physics/geometry/frame.h"

bool jo_joint_is_gone(const joint_store *joints, const joint_record *joint) {
    const uint16_t *flags = joints->bodies->flags;
    return joint->removed || (joint->a && !(flags[joint->a] & PRESENT)) ||
           (joint->b && !(flags[joint->b] & PRESENT)) ||
           (joint->carrier && !(flags[joint->carrier] & PRESENT));
}

void jo_wake_ends(const joint_store *joints, const joint_record *joint) {
    jo_request_wake(joints->bodies, joint->a);
    jo_request_wake(joints->bodies, joint->b);
    jo_request_wake(joints->bodies, joint->carrier);
}

static bool lets_collide(const joint_record *joint) {
    return joint->def.collide || !joint->a || !joint->b;
}

void jo_release_pair(joint_store *joints, const joint_record *joint) {
    jo_wake_ends(joints, joint);
    joints->stale = true;
    if (lets_collide(joint) ||
        jo_table_find(&joints->contacts->table, joint->a, joint->b) != JOINED)
        return;
    jo_table_remove(&joints->contacts->table, joint->a, joint->b);
    jo_refile(joints->bodies, joint->a);
}

void jo_remove_joint(joint_store *joints, joint_record *joint) {
    jo_release_pair(joints, joint);
    joint->removed = true;
}

void jo_index_joints(joint_store *joints) {
    EACH (joint, joints->list)
        if (!lets_collide(joint))
            jo_table_put(&joints->contacts->table, joint->a, joint->b, JOINED);
}

/* In id order, so that the colours follow from the list alone. */
static bool color_joints(joint_store *joints) {
    const body_store *bodies = joints->bodies;
    uint64_t *taken = jo_scratch(joints->work, bodies->count * sizeof *taken);
    if (!taken) return false;
    memset(taken, 0, bodies->count * sizeof *taken);
    EACH (joint, joints->list) {
        uint64_t allowed = ~(taken[joint->a] | taken[joint->b]) | (uint64_t)1 << SERIAL_COLOR;
        joint->color = (uint8_t)__builtin_ctzll(allowed);
        if (bodies->flags[joint->a] & DYNAMIC) taken[joint->a] |= (uint64_t)1 << joint->color;
        if (bodies->flags[joint->b] & DYNAMIC) taken[joint->b] |= (uint64_t)1 << joint->color;
    }
    return true;
}

/* The table has bodies that are joined, and doesn't lead from them to their pieces' contacts. */
static bool part_joined_pieces(joint_store *joints) {
    contact_store *contacts = joints->contacts;
    for (uint32_t group = PIECES; group < GROUPS && joints->bodies->pieces; group += KINDS) {
        for (uint32_t i = contacts->groups[group].births.count; i-- > 0;) {
            contact c = contact_at(contacts, ref_to(group, i));
            if (jo_table_find(&contacts->table, c.block->a[c.lane], c.block->b[c.lane]) == JOINED &&
                !jo_dissolve_contact(joints->lives, ref_to(group, i)))
                return false;
        }
    }
    return true;
}

bool jo_refresh_joints(joint_store *joints) {
    if (!joints->stale) return true;
    uint32_t kept = 0;
    EACH (joint, joints->list) {
        if (!jo_joint_is_gone(joints, joint)) {
            joints->list.items[kept++] = *joint;
            continue;
        }
        if (!joint->removed) jo_release_pair(joints, joint);
        jo_release(&joints->work->heap, (void *)joint->def.pulleys);
    }
    joints->list.count = kept;
    EACH (joint, joints->list) {
        if (lets_collide(joint)) continue;
        contact_ref ref = jo_table_find(&joints->contacts->table, joint->a, joint->b);
        if (ref == JOINED) continue;
        if (ref != NO_CONTACT && !jo_dissolve_contact(joints->lives, ref)) return false;
        if (!jo_table_reserve(&joints->work->heap, &joints->contacts->table,
                              (size_t)joints->contacts->table.count + 1))
            return false;
        jo_table_put(&joints->contacts->table, joint->a, joint->b, JOINED);
        jo_refile(joints->bodies, joint->a); /* It may be an idle pair. */
    }
    if (!part_joined_pieces(joints) || !color_joints(joints)) return false;
    joints->stale = false;
    joints->regrouped = true;
    return true;
}

static jo_point arm_of(const body_store *bodies, uint32_t slot, jo_point anchor, jo_point *center) {
    body_form form = bodies->form[slot];
    *center = slot ? bodies->position[slot] : anchor;
    return turned_by((jo_vec2){form.cosine, form.sine}, slot ? anchor : (jo_point){0, 0});
}

joint_frame jo_joint_frame(const body_store *bodies, const joint_record *joint) {
    jo_point a, b;
    jo_point arm_a = arm_of(bodies, joint->a, joint->def.local_anchor_a, &a);
    jo_point arm_b = arm_of(bodies, joint->b, joint->def.local_anchor_b, &b);
    if (bodies->cell.on && !joint->def.pulley_count)
        b = image_near(&bodies->cell, b,
                       (jo_point){a.x + arm_a.x - arm_b.x, a.y + arm_a.y - arm_b.y});
    return (joint_frame){{b.x - a.x, b.y - a.y}, arm_a, arm_b};
}

static float angle_within_a_turn(const joint_record *joint, float angle_a, float angle_b) {
    return wrap_angle(angle_b - angle_a - joint->def.reference_angle);
}

float jo_joint_angle(const body_store *bodies, const joint_record *joint) {
    const body_shift *shift = bodies->shift;
    float angle =
        angle_within_a_turn(joint, shift[joint->a].start_angle, shift[joint->b].start_angle);
    return joint->def.type == JO_HINGE ? angle + FULL_TURN * (float)joint->def.turns : angle;
}

float jo_joint_gap(const body_store *bodies, const joint_record *joint) {
    joint_frame f = jo_joint_frame(bodies, joint);
    float apart = length_of((vvec){(float)(f.offset.x + f.arm_b.x - f.arm_a.x),
                                   (float)(f.offset.y + f.arm_b.y - f.arm_a.y)});
    return fabsf(joint->def.type == JO_ROD ? apart - joint->def.length : apart);
}

float jo_joint_error(const body_store *bodies, const joint_record *joint, float reach) {
    const jo_joint_def *def = &joint->def;
    float error = jo_joint_gap(bodies, joint) / reach,
          angle = def->limited ? jo_joint_angle(bodies, joint) : 0;
    return def->limited ? most(error, most(def->lower_angle - angle, angle - def->upper_angle))
                        : error;
}

void jo_count_turns(joint_store *joints) {
    const body_store *bodies = joints->bodies;
    EACH (joint, joints->list) {
        if (joint->def.type != JO_HINGE ||
            !((bodies->flags[joint->a] | bodies->flags[joint->b]) & MOVER))
            continue;
        vshift a = load_shift(&bodies->shift[joint->a]), b = load_shift(&bodies->shift[joint->b]);
        float reached =
            angle_within_a_turn(joint, a.start_angle, b.start_angle) + (b.turn - a.turn);
        if (fabsf(reached) < 3) continue;
        float turns = nearest_whole(
            (reached - angle_within_a_turn(joint, end_angle(a), end_angle(b))) / FULL_TURN);
        if (isfinite(turns))
            joint->def.turns =
                (int32_t)fmin(fmax((double)joint->def.turns + turns, -MOST_TURNS), MOST_TURNS);
    }
}

static float finite_or_zero(float x) { return isfinite(x) ? x + 0 : 0; }

void jo_note_joint_load(joint_record *joint, const float impulses[JOINT_IMPULSES], jo_vec2 linear,
                        float angular, float duration) {
    for (int k = 0; k < JOINT_IMPULSES; k++) joint->impulse[k] = finite_or_zero(impulses[k]);
    joint->force =
        (jo_vec2){finite_or_zero(linear.x / duration), finite_or_zero(linear.y / duration)};
    joint->torque = finite_or_zero(angular / duration);
}

void jo_break_joints(joint_store *joints) {
    EACH (joint, joints->list) {
        bool awake = is_awake(joints->bodies, joint->a) || is_awake(joints->bodies, joint->b);
        bool torn =
            joint->def.break_force > 0 && length_of(XY(joint->force)) > joint->def.break_force;
        bool twisted =
            joint->def.break_torque > 0 && fabsf(joint->torque) > joint->def.break_torque;
        if ((torn || twisted) && awake) jo_remove_joint(joints, joint);
    }
    if (!jo_refresh_joints(joints)) joints->work->short_of_memory = true;
}

double jo_rope_length(jo_point a, const jo_point *pulleys, int count, jo_point b) {
    double length = 0;
    for (int i = 0; i <= count; i++) {
        jo_point next = i < count ? pulleys[i] : b;
        length += sqrt((next.x - a.x) * (next.x - a.x) + (next.y - a.y) * (next.y - a.y));
        a = next;
    }
    return length;
}
