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

/* The image of a centre whose anchor is nearest to `way` from a point. */
static jo_point image_along(const body_store *bodies, jo_point center, jo_point arm, jo_point from,
                            jo_vec2 way) {
    return image_near(&bodies->cell, center,
                      (jo_point){from.x + way.x - arm.x, from.y + way.y - arm.y});
}

joint_frame jo_joint_frame(const body_store *bodies, const joint_record *joint) {
    const jo_joint_def *def = &joint->def;
    jo_point at[2], arm[] = {arm_of(bodies, joint->a, def->local_anchor_a, &at[0]),
                             arm_of(bodies, joint->b, def->local_anchor_b, &at[1])};
    if (bodies->cell.on && !def->pulley_count)
        at[1] = image_along(bodies, at[1], arm[1],
                            (jo_point){at[0].x + arm[0].x, at[0].y + arm[0].y}, def->span);
    for (int end = 0; end < 2 && bodies->cell.on && def->pulley_count; end++)
        if (def->legs[end].x != 0 || def->legs[end].y != 0)
            at[end] = image_along(bodies, at[end], arm[end],
                                  def->pulleys[end ? def->pulley_count - 1 : 0], def->legs[end]);
    return (joint_frame){{at[1].x - at[0].x, at[1].y - at[0].y}, arm[0], arm[1], at[0]};
}

static void find_anchors(const body_store *bodies, const joint_record *joint, jo_point anchors[2]) {
    joint_frame f = jo_joint_frame(bodies, joint);
    anchors[0] = (jo_point){f.center_a.x + f.arm_a.x, f.center_a.y + f.arm_a.y};
    anchors[1] =
        (jo_point){f.center_a.x + f.offset.x + f.arm_b.x, f.center_a.y + f.offset.y + f.arm_b.y};
}

static jo_vec2 way_between(jo_point from, jo_point to) {
    return (jo_vec2){(float)(to.x - from.x), (float)(to.y - from.y)};
}

void jo_note_spans(const body_store *bodies, joint_record *joint, const periodic_cell *cell) {
    jo_joint_def *def = &joint->def;
    jo_point at[2];
    find_anchors(bodies, joint, at);
    for (int end = 0; end < 2; end++) {
        body_shift shift = bodies->shift[end ? joint->b : joint->a];
        at[end] = (jo_point){at[end].x + shift.x, at[end].y + shift.y};
        def->legs[end] = cell->on && def->pulley_count
                             ? way_between(def->pulleys[end ? def->pulley_count - 1 : 0], at[end])
                             : (jo_vec2){0, 0};
    }
    def->span = def->pulley_count ? (jo_vec2){0, 0} : span_within(cell, way_between(at[0], at[1]));
}

jo_joint_state jo_describe_joint(const body_store *bodies, const joint_record *joint) {
    jo_point at[2];
    find_anchors(bodies, joint, at);
    vvec axis = rotate(ROTATION(bodies->form[joint->a]), XY(joint->def.local_axis));
    double distance =
        joint->def.type == JO_SLIDER
            ? ((at[1].x - at[0].x) * axis.x + (at[1].y - at[0].y) * axis.y) / length_of(axis)
            : jo_rope_length(at[0], joint->def.pulleys, joint->def.pulley_count, at[1]);
    jo_joint_state state = {joint->def, at[0], at[1], jo_joint_angle(bodies, joint),
                            .distance = (float)distance};
    if (!is_idle(bodies, joint)) state.force = joint->force, state.torque = joint->torque;
    return state;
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

void jo_follow_joints(joint_store *joints) {
    const body_store *bodies = joints->bodies;
    EACH (joint, joints->list) {
        if (!((bodies->flags[joint->a] | bodies->flags[joint->b]) & MOVER)) continue;
        if (bodies->cell.on) jo_note_spans(bodies, joint, &bodies->cell);
        if (joint->def.type != JO_HINGE) continue;
        vshift a = load_shift(&bodies->shift[joint->a]), b = load_shift(&bodies->shift[joint->b]);
        float reached =
            angle_within_a_turn(joint, a.start_angle, b.start_angle) + (b.turn - a.turn);
        if (fabsf(reached) < 3) continue;
        float turns = nearest_whole(
            (reached - angle_within_a_turn(joint, end_angle(a), end_angle(b))) / FULL_TURN);
        joints->unpacked |= turns != 0 && joint->def.limited;
        if (isfinite(turns))
            joint->def.turns =
                (int32_t)fmin(fmax((double)joint->def.turns + turns, -MOST_TURNS), MOST_TURNS);
    }
}

void jo_hold_ends(const joint_store *joints) {
    if (!(joints->bodies->any_traits & FORCED)) return;
    EACH (joint, joints->list) {
        for (int end = 0; end < 2 && !is_idle(joints->bodies, joint); end++) {
            float *role = &joints->bodies->drag[end ? joint->b : joint->a].role;
            if (*role == FREE_BODY) *role = HELD_BODY;
        }
    }
}

void jo_break_joints(joint_store *joints) {
    joints->broken.count = 0;
    if (!joints->any_breakable) return;
    EACH (joint, joints->list) {
        if (joint->def.break_force + joint->def.break_torque == 0 || is_idle(joints->bodies, joint))
            continue;
        bool awake = is_awake(joints->bodies, joint->a) || is_awake(joints->bodies, joint->b);
        bool torn =
            joint->def.break_force > 0 && length_of(XY(joint->force)) > joint->def.break_force;
        bool twisted =
            joint->def.break_torque > 0 && fabsf(joint->torque) > joint->def.break_torque;
        if (!(torn || twisted) || !awake) continue;
        jo_joint_state last = jo_describe_joint(joints->bodies, joint);
        last.def.pulleys = NULL, last.def.pulley_count = 0;
        if (ROOM_FOR(joints->work, joints->broken, 1)) PUSH(joints->broken) = last;
        jo_remove_joint(joints, joint);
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
