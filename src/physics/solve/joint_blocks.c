#include "joint_blocks.h"

static bool is_active(const body_store *bodies, const joint_record *joint) {
    return !joint->direct && is_iterable(&joint->def) && !is_idle(bodies, joint) &&
           (is_awake(bodies, joint->a) || is_awake(bodies, joint->b));
}

/* `beyond` is what the bodies' places leave out of the offset between them: an anchor on the world,
 * and the way to a periodic image. */
static void pack_ends(const body_store *bodies, const joint_record *joint, joint_block *c,
                      uint32_t i) {
    body_matter a = joint->a ? bodies->matter[joint->a] : (body_matter){0};
    body_matter b = joint->b ? bodies->matter[joint->b] : (body_matter){0};
    jo_point none = {0, 0}, on_a = joint->def.local_anchor_a, on_b = joint->def.local_anchor_b;
    jo_point beyond = !joint->a ? (jo_point){-on_a.x, -on_a.y} : !joint->b ? on_b : none;
    if (bodies->cell.on) {
        jo_point offset = jo_joint_frame(bodies, joint).offset, from = bodies->position[joint->a],
                 to = bodies->position[joint->b];
        beyond = (jo_point){offset.x - (to.x - from.x), offset.y - (to.y - from.y)};
    }
    if (!joint->a) on_a = none;
    if (!joint->b) on_b = none;
    body_place parts = place_of(beyond);
    c->moves_a |= (uint16_t)((unsigned)(a.inverse_mass > 0) << i);
    c->moves_b |= (uint16_t)((unsigned)(b.inverse_mass > 0) << i);
    c->a[i] = joint->a, c->b[i] = joint->b;
    c->anchor_a_x[i] = (float)on_a.x, c->anchor_a_y[i] = (float)on_a.y;
    c->anchor_b_x[i] = (float)on_b.x, c->anchor_b_y[i] = (float)on_b.y;
    c->beyond_x[i] = parts.x, c->beyond_y[i] = parts.y;
    c->beyond_rest_x[i] = parts.rest_x, c->beyond_rest_y[i] = parts.rest_y;
    c->inverse_mass_a[i] = a.inverse_mass, c->inverse_mass_b[i] = b.inverse_mass;
    c->inverse_inertia_a[i] = a.inverse_inertia, c->inverse_inertia_b[i] = b.inverse_inertia;
}

static void pack_joint(const packed_joints *packed, const joint_record *joint, joint_block *c,
                       uint32_t i) {
    const jo_joint_def *def = &joint->def;
    bool hinge = def->type == JO_HINGE, weld = def->type == JO_WELD,
         limited = hinge && def->limited;
    pack_ends(packed->bodies, joint, c, i);
    c->index[i] = (uint32_t)(joint - packed->joints->list.items);
    c->is_point[i] = hinge || weld;
    c->is_rod[i] = def->type == JO_ROD;
    c->length[i] = def->length;
    c->strength[i] =
        def->break_force > 0 ? (1 + SLIVER) * def->break_force * packed->step->duration : ABSENT;
    c->any_breakable |= def->break_force > 0;
    if (def->type == JO_SPRING) {
        c->stiffness[i] = def->stiffness;
        c->damping[i] = def->damping;
    }
    c->reference_angle[i] = def->reference_angle;
    c->whole_turns[i] = limited ? FULL_TURN * (float)def->turns : 0;
    c->lower[i] = weld ? 0 : limited ? def->lower_angle : -1e6F;
    c->upper[i] = limited ? def->upper_angle : 1e6F;
    c->pull_limit[i] = weld ? -ABSENT : 0;
    c->motor_speed[i] = def->motor_speed;
    c->motor_limit[i] = hinge ? def->motor_torque * packed->step->h : 0;
    bool turns = weld || limited || c->motor_limit[i] > 0;
    for (int k = 0; k < (turns ? JOINT_IMPULSES : MOTOR); k++) c->impulse[k][i] = joint->impulse[k];
    c->any_point |= hinge || weld;
    c->any_axis |= !hinge && !weld;
    c->any_angle |= turns;
}

static float inverse_mass_at(float inverse_mass, float inverse_inertia, float arm_x, float arm_y) {
    return inverse_mass + inverse_inertia * (arm_x * arm_x + arm_y * arm_y);
}

/* All the springs on a body shake it together, so each is judged by their sum. */
static bool tame_springs(packed_joints *packed) {
    struct {
        float stiffness, damping;
    } *sum = jo_scratch(packed->work, packed->bodies->count * sizeof *sum);
    if (!sum) return false;
    memset(sum, 0, packed->bodies->count * sizeof *sum);
    EACH (joint, packed->joints->list) {
        for (int end = 0;
             end < 2 && joint->def.type == JO_SPRING && is_active(packed->bodies, joint); end++) {
            sum[end ? joint->b : joint->a].stiffness += joint->def.stiffness;
            sum[end ? joint->b : joint->a].damping += joint->def.damping;
        }
    }
    float h = packed->step->h;
    EACH (c, packed->blocks) {
        EACH_BIT (i, c->used) {
            float a = inverse_mass_at(c->inverse_mass_a[i], c->inverse_inertia_a[i],
                                      c->anchor_a_x[i], c->anchor_a_y[i]);
            float b = inverse_mass_at(c->inverse_mass_b[i], c->inverse_inertia_b[i],
                                      c->anchor_b_x[i], c->anchor_b_y[i]);
            float shake = (a * sum[c->a[i]].stiffness + b * sum[c->b[i]].stiffness) * h * h;
            float drag = (a * sum[c->a[i]].damping + b * sum[c->b[i]].damping) * h;
            packed->joints->list.items[c->index[i]].ringing =
                shake > STIFF_SPRING && c->stiffness[i] > 0 ? root(shake) : 0;
            if (shake > STIFFEST_SPRING) c->stiffness[i] *= STIFFEST_SPRING / shake;
            if (drag > STIFFEST_SPRING) c->damping[i] *= STIFFEST_SPRING / drag;
            if (shake > STIFF_SPRING) c->damping[i] = most(c->damping[i], h * c->stiffness[i]);
        }
    }
    return true;
}

static bool is_up_to_date(packed_joints *packed) {
    const body_store *bodies = packed->bodies;
    return !packed->joints->unpacked && !bodies->cell.on && packed->h == packed->step->h &&
           packed->movers_listed == bodies->movers_listed;
}

bool jo_pack_joints(packed_joints *packed) {
    if (is_up_to_date(packed)) return true;
    uint32_t next[2][SERIAL_COLOR + 2] = {0}, blocks = packed->blocks.count = 0;
    EACH (joint, packed->joints->list)
        next[joint->firm][joint->color] += is_active(packed->bodies, joint);
    for (int firm = 0; firm < 2; firm++) {
        for (int color = 0; color < SERIAL_COLOR + 2; color++) {
            uint32_t first = packed->first_of_color[firm][color] = blocks;
            blocks += blocks_for(next[firm][color]);
            next[firm][color] = first * BLOCK;
        }
    }
    if (!RESERVE(&packed->work->heap, packed->blocks, blocks)) return false;

    packed->blocks.count = blocks;
    bool any_spring = false;
    EACH (joint, packed->joints->list) {
        if (!is_active(packed->bodies, joint)) continue;
        any_spring |= joint->def.type == JO_SPRING;
        uint32_t place = next[joint->firm][joint->color]++, lane = place % BLOCK;
        joint_block *block = &packed->blocks.items[place / BLOCK];
        if (!lane) memset(block, 0, offsetof(joint_block, given_x));
        block->used |= (uint16_t)(1U << lane);
        pack_joint(packed, joint, block, lane);
    }
    packed->movers_listed = packed->bodies->movers_listed;
    packed->h = packed->step->h;
    packed->joints->unpacked = any_spring && !tame_springs(packed);
    return !packed->joints->unpacked;
}

static void unpack_share(void *context, int part, int parts) {
    const packed_joints *packed = context;
    range share = share_of(packed->blocks.count, part, parts);
    EACH_IN (c, packed->blocks, share) {
        float *totals[] = {c->total_x, c->total_y, c->total_turn},
              duration = packed->step->duration;
        for (int k = 0; k < JOINT_IMPULSES; k++)
            for (int i = 0; i < BLOCK; i++) c->impulse[k][i] = finite_or_zero(c->impulse[k][i]);
        for (int k = 0; k < 3; k++)
            for (int i = 0; i < BLOCK; i++) totals[k][i] = finite_or_zero(totals[k][i] / duration);
        EACH_BIT (i, c->used) {
            joint_record *joint = &packed->joints->list.items[c->index[i]];
            for (int k = 0; k < JOINT_IMPULSES; k++) joint->impulse[k] = c->impulse[k][i];
            joint->force = (jo_vec2){c->total_x[i], c->total_y[i]};
            joint->torque = c->total_turn[i];
        }
    }
}

void jo_unpack_joints(packed_joints *packed) {
    jo_run(packed->work, unpack_share, packed, packed->blocks.count);
}
