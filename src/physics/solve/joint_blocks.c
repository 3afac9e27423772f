#include "joint_blocks.h"

static bool is_active(const body_store *bodies, const joint_record *joint) {
    return !joint->direct && is_iterable(&joint->def) && !is_idle(bodies, joint) &&
           (is_awake(bodies, joint->a) || is_awake(bodies, joint->b));
}

static void pack_ends(const body_store *bodies, const joint_record *joint, joint_block *c,
                      uint32_t i) {
    joint_frame frame = jo_joint_frame(bodies, joint);
    body_matter a = joint->a ? bodies->matter[joint->a] : (body_matter){0};
    body_matter b = joint->b ? bodies->matter[joint->b] : (body_matter){0};
    c->moves_a |= (uint16_t)((unsigned)(a.inverse_mass > 0) << i);
    c->moves_b |= (uint16_t)((unsigned)(b.inverse_mass > 0) << i);
    c->a[i] = joint->a;
    c->b[i] = joint->b;
    c->arm_a_x[i] = (float)frame.arm_a.x;
    c->arm_a_y[i] = (float)frame.arm_a.y;
    c->arm_b_x[i] = (float)frame.arm_b.x;
    c->arm_b_y[i] = (float)frame.arm_b.y;
    c->offset_x[i] = (float)frame.offset.x;
    c->offset_y[i] = (float)frame.offset.y;
    c->inverse_mass_a[i] = a.inverse_mass;
    c->inverse_mass_b[i] = b.inverse_mass;
    c->inverse_inertia_a[i] = a.inverse_inertia;
    c->inverse_inertia_b[i] = b.inverse_inertia;
}

/* Stopping the turn of a speck on a long arm is too ill-conditioned for floats. To such a joint, a
 * body's own inertia is at least a thousandth of its inertia about the anchor. */
static void steady(float *inverse_inertia, float inverse_mass, float arm_x, float arm_y) {
    float square = arm_x * arm_x + arm_y * arm_y;
    if (*inverse_inertia * square > 1000 * inverse_mass)
        *inverse_inertia = 1000 * inverse_mass / square;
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
    c->angle[i] = weld || limited ? jo_joint_angle(packed->bodies, joint) : 0;
    c->lower[i] = weld ? 0 : limited ? def->lower_angle : -1e6F;
    c->upper[i] = limited ? def->upper_angle : 1e6F;
    c->pull_limit[i] = weld ? -ABSENT : 0;
    c->motor_speed[i] = def->motor_speed;
    c->motor_limit[i] = hinge ? def->motor_torque * packed->step->h : 0;
    bool turns = weld || limited || c->motor_limit[i] > 0;
    for (int k = 0; k < (turns ? JOINT_IMPULSES : MOTOR); k++)
        c->impulse[k][i] = joint->impulse[k] * packed->step->warm_scale;
    if (turns) {
        steady(&c->inverse_inertia_a[i], c->inverse_mass_a[i], c->arm_a_x[i], c->arm_a_y[i]);
        steady(&c->inverse_inertia_b[i], c->inverse_mass_b[i], c->arm_b_x[i], c->arm_b_y[i]);
    }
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
            float a = inverse_mass_at(c->inverse_mass_a[i], c->inverse_inertia_a[i], c->arm_a_x[i],
                                      c->arm_a_y[i]);
            float b = inverse_mass_at(c->inverse_mass_b[i], c->inverse_inertia_b[i], c->arm_b_x[i],
                                      c->arm_b_y[i]);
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

bool jo_pack_joints(packed_joints *packed) {
    packed->blocks.count = 0;
    if (!packed->joints->list.count || !packed->bodies->moving.count) return true;

    uint32_t next[SERIAL_COLOR + 1] = {0}, blocks = 0;
    EACH (joint, packed->joints->list) next[joint->color] += is_active(packed->bodies, joint);
    for (int color = 0; color <= SERIAL_COLOR; color++) {
        packed->by_color[color] = (range){blocks, blocks + blocks_for(next[color])};
        next[color] = blocks * BLOCK;
        blocks = packed->by_color[color].end;
    }
    if (!RESERVE(&packed->work->heap, packed->blocks, blocks)) return false;
    packed->blocks.count = blocks;
    bool any_spring = false;
    EACH (joint, packed->joints->list) {
        if (!is_active(packed->bodies, joint)) continue;
        any_spring |= joint->def.type == JO_SPRING;
        uint32_t place = next[joint->color]++, lane = place % BLOCK;
        joint_block *block = &packed->blocks.items[place / BLOCK];
        if (!lane) memset(block, 0, offsetof(joint_block, now));
        block->used |= (uint16_t)(1U << lane);
        pack_joint(packed, joint, block, lane);
    }
    return !any_spring || tame_springs(packed);
}

void jo_unpack_joints(packed_joints *packed) {
    EACH (c, packed->blocks) {
        EACH_BIT (i, c->used) {
            float impulses[JOINT_IMPULSES];
            for (int k = 0; k < JOINT_IMPULSES; k++) impulses[k] = c->impulse[k][i];
            jo_note_joint_load(&packed->joints->list.items[c->index[i]], impulses,
                               (jo_vec2){c->total_x[i], c->total_y[i]}, c->total_turn[i],
                               packed->step->duration);
        }
    }
}
