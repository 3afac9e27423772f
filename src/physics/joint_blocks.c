/* The awake joints, copied into blocks for the solver and back. */
#include "internal.h"
#include "kernels/lanes.h"

static bool is_active(const body_store *bodies, const joint_record *joint) {
    return is_awake(bodies, joint->a) || is_awake(bodies, joint->b);
}

/* A joint's end on the world has no arm: the anchor itself stands for the centre. */
static vvec arm_of(const body_store *bodies, uint32_t slot, jo_point anchor, jo_point *center) {
    *center = slot ? bodies->position[slot] : anchor;
    if (!slot) return (vvec){0, 0};
    return rotate(xy(load_rows(&bodies->form[slot])), (vvec){(float)anchor.x, (float)anchor.y});
}

static void pack_ends(const body_store *bodies, const joint_record *joint, joint_block *c,
                      uint32_t i) {
    jo_point center_a, center_b;
    vvec arm_a = arm_of(bodies, joint->a, joint->def.local_anchor_a, &center_a);
    vvec arm_b = arm_of(bodies, joint->b, joint->def.local_anchor_b, &center_b);
    row a = joint->a ? bodies->matter[joint->a] : (row){0};
    row b = joint->b ? bodies->matter[joint->b] : (row){0};
    c->moves_a |= (uint16_t)((unsigned)(a.x > 0) << i);
    c->moves_b |= (uint16_t)((unsigned)(b.x > 0) << i);
    c->a[i] = joint->a;
    c->b[i] = joint->b;
    c->arm_a_x[i] = arm_a.x;
    c->arm_a_y[i] = arm_a.y;
    c->arm_b_x[i] = arm_b.x;
    c->arm_b_y[i] = arm_b.y;
    c->offset_x[i] = (float)(center_b.x - center_a.x);
    c->offset_y[i] = (float)(center_b.y - center_a.y);
    c->inverse_mass_a[i] = a.x;
    c->inverse_mass_b[i] = b.x;
    c->inverse_inertia_a[i] = a.y;
    c->inverse_inertia_b[i] = b.y;
}

/* Stopping the turn of a speck on a long arm is too ill-conditioned for floats. To such a joint, a
 * body's own inertia is at least a thousandth of its inertia about the anchor. */
static void steady(float *inverse_inertia, float inverse_mass, float arm_x, float arm_y) {
    float square = arm_x * arm_x + arm_y * arm_y;
    if (*inverse_inertia * square > 1000 * inverse_mass)
        *inverse_inertia = 1000 * inverse_mass / square;
}

static void pack_joint(const jo_world *world, const joint_record *joint, joint_block *c,
                       uint32_t i) {
    const jo_joint_def *def = &joint->def;
    bool hinge = def->type == JO_HINGE, weld = def->type == JO_WELD,
         limited = hinge && def->limited;
    pack_ends(&world->bodies, joint, c, i);
    c->index[i] = (uint32_t)(joint - world->joints.list.items);
    c->is_point[i] = hinge || weld;
    c->is_rod[i] = def->type == JO_ROD;
    c->length[i] = def->length;
    if (def->type == JO_SPRING) {
        c->stiffness[i] = def->stiffness;
        c->damping[i] = def->damping;
    }
    c->angle[i] = weld || limited ? jo_joint_angle(world, joint) : 0;
    c->lower[i] = weld ? 0 : limited ? def->lower_angle : -1e6F;
    c->upper[i] = limited ? def->upper_angle : 1e6F;
    c->pull_limit[i] = weld ? -ABSENT : 0;
    c->motor_speed[i] = def->motor_speed;
    c->motor_limit[i] = hinge ? def->motor_torque * world->step.h : 0;
    bool turns = weld || limited || c->motor_limit[i] > 0;
    for (int k = 0; k < (turns ? JOINT_IMPULSES : MOTOR); k++)
        c->impulse[k][i] = joint->impulse[k] * world->step.warm_scale;
    if (turns) {
        steady(&c->inverse_inertia_a[i], c->inverse_mass_a[i], c->arm_a_x[i], c->arm_a_y[i]);
        steady(&c->inverse_inertia_b[i], c->inverse_mass_b[i], c->arm_b_x[i], c->arm_b_y[i]);
    }
    c->any_point |= hinge || weld;
    c->any_axis |= !hinge && !weld;
    c->any_angle |= turns;
}

static float yield_at(float inverse_mass, float inverse_inertia, float arm_x, float arm_y) {
    return inverse_mass + inverse_inertia * (arm_x * arm_x + arm_y * arm_y);
}

/* All the springs on a body shake it together, so each is judged by their sum. */
static bool tame_springs(jo_world *world) {
    struct {
        float stiffness, damping;
    } *sum = jo_scratch(world, world->bodies.count * sizeof *sum);
    if (!sum) return false;
    memset(sum, 0, world->bodies.count * sizeof *sum);
    EACH (joint, world->joints.list) {
        for (int end = 0; end < 2 && joint->def.type == JO_SPRING; end++) {
            sum[end ? joint->b : joint->a].stiffness += joint->def.stiffness;
            sum[end ? joint->b : joint->a].damping += joint->def.damping;
        }
    }
    float h = world->step.h;
    EACH (c, world->joints.blocks) {
        EACH_BIT (i, c->used) {
            float a = yield_at(c->inverse_mass_a[i], c->inverse_inertia_a[i], c->arm_a_x[i],
                               c->arm_a_y[i]);
            float b = yield_at(c->inverse_mass_b[i], c->inverse_inertia_b[i], c->arm_b_x[i],
                               c->arm_b_y[i]);
            float shake = (a * sum[c->a[i]].stiffness + b * sum[c->b[i]].stiffness) * h * h;
            float drag = (a * sum[c->a[i]].damping + b * sum[c->b[i]].damping) * h;
            if (shake > STIFFEST_SPRING) c->stiffness[i] *= STIFFEST_SPRING / shake;
            if (drag > STIFFEST_SPRING) c->damping[i] *= STIFFEST_SPRING / drag;
            if (shake > STIFF_SPRING) c->damping[i] = most(c->damping[i], h * c->stiffness[i]);
        }
    }
    return true;
}

/* A kinematic body that moves takes its sleeping partners with it. */
static bool wake_the_towed(jo_world *world) {
    const body_store *bodies = &world->bodies;
    if (bodies->awake == bodies->dynamic) return true;
    EACH (joint, world->joints.list) {
        if (!((bodies->flags[joint->a] | bodies->flags[joint->b]) & MOVER)) continue;
        jo_request_wake(world, joint->a);
        jo_request_wake(world, joint->b);
    }
    return jo_wake_islands(world);
}

bool jo_pack_joints(jo_world *world) {
    joint_store *store = &world->joints;
    store->blocks.count = 0;
    if (!store->list.count || !world->bodies.moving.count) return true;
    if (!wake_the_towed(world)) return false;
    uint32_t next[CROWDED + 1] = {0}, blocks = 0;
    EACH (joint, store->list) next[joint->color] += is_active(&world->bodies, joint);
    for (int color = 0; color <= CROWDED; color++) {
        store->by_color[color] = (range){blocks, blocks + blocks_for(next[color])};
        next[color] = blocks * BLOCK;
        blocks = store->by_color[color].end;
    }
    if (!RESERVE(&world->heap, store->blocks, blocks)) return false;
    store->blocks.count = blocks;
    bool any_spring = false;
    EACH (joint, store->list) {
        if (!is_active(&world->bodies, joint)) continue;
        any_spring |= joint->def.type == JO_SPRING;
        uint32_t place = next[joint->color]++, lane = place % BLOCK;
        joint_block *block = &store->blocks.items[place / BLOCK];
        if (!lane) memset(block, 0, sizeof *block);
        block->used |= (uint16_t)(1U << lane);
        pack_joint(world, joint, block, lane);
    }
    return !any_spring || tame_springs(world);
}

static float finite_or_zero(float x) { return isfinite(x) ? x + 0 : 0; }

void jo_unpack_joints(jo_world *world) {
    EACH (c, world->joints.blocks) {
        EACH_BIT (i, c->used) {
            joint_record *joint = &world->joints.list.items[c->index[i]];
            for (int k = 0; k < JOINT_IMPULSES; k++)
                joint->impulse[k] = finite_or_zero(c->impulse[k][i]);
            vvec force = {finite_or_zero(c->total_x[i] / STEP),
                          finite_or_zero(c->total_y[i] / STEP)};
            joint->force = (jo_vec2){force.x, force.y};
            joint->torque = finite_or_zero(c->total_turn[i] / STEP);
            if (joint->def.break_force > 0 && length_of(force) > joint->def.break_force)
                jo_remove_joint(world, joint);
        }
    }
    if (!jo_refresh_joints(world)) world->short_of_memory = true;
}
