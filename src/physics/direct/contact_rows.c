/* The equations are those of solve/solver_kernels.h. Friction's limit is taken from the pass
 * before, which keeps the system convex. */
#include "contact_rows.h"

#include "physics/contact/contact_lanes.h"

static void fill_row(constraint_row *r, vvec way, float arm_a, float arm_b,
                     const row_context *context) {
    r->jacobian[0] = (triple){{-way.x, -way.y, -arm_a}};
    r->jacobian[1] = (triple){{way.x, way.y, arm_b}};
    r->stiffness = context->stiffness;
}

static double load_of(const direct_contact *c) {
    return c->rows[0].impulse + (c->points > 1 ? c->rows[1].impulse : 0);
}

static void limit_friction(direct_contact *c) {
    constraint_row *friction = &c->rows[c->points];
    friction->high = c->lane.block->friction[c->lane.lane] * load_of(c);
    friction->low = -friction->high;
    if (c->row_count == c->points + 1) return;
    friction[1].high = c->lane.block->rolling[c->lane.lane] * load_of(c);
    friction[1].low = -friction[1].high;
}

void jo_begin_contact_rows(direct_contact *c, const row_context *context) {
    contact_block *block = c->lane.block;
    uint32_t i = c->lane.lane;
    vvec normal = {block->normal_x[i], block->normal_y[i]};
    c->row_count = c->points + 1 + (block->rolls >> i & 1);
    c->belt = block->belted >> i & 1 ? block->belt[i] : 0;
    for (int k = c->row_count - 1; k >= 0; k--)
        c->rows[k] = (constraint_row){.member = {c->rows->member[0], c->rows->member[1]}};
    for (int k = 0; k < c->points; k++) {
        fill_row(&c->rows[k], normal, block->arm_a[k][i], block->arm_b[k][i], context);
        c->rows[k].impulse = block->impulse[k][i];
        c->rows[k].status = block->impulse[k][i] > 0 ? WITHIN : AT_LOW;
    }
    constraint_row *friction = &c->rows[c->points];
    fill_row(friction, left_of(normal), block->tangent_arm_a[i], block->tangent_arm_b[i], context);
    friction->stiffness *= DIRECT_FRICTION;
    friction->impulse = block->tangent_impulse[i];
    if (block->rolls >> i & 1) {
        float inner = inner_of_pair(context->bodies, block->a[i], block->b[i]);
        fill_row(friction + 1, (vvec){0, 0}, 1, 1, context);
        friction[1].stiffness *= DIRECT_FRICTION * inner * inner;
        friction[1].impulse = block->rolling_impulse[i];
    }
    limit_friction(c);
    for (constraint_row *r = friction; r < c->rows + c->row_count; r++)
        r->status = fabs(r->impulse) <= NEARLY * r->high ? WITHIN
                    : r->impulse < 0                     ? AT_LOW
                                                         : AT_HIGH;

    uint16_t bit = (uint16_t)(1U << i);
    block->direct |= bit;
    block->rebounding &= (uint16_t)~bit;
    if (!(block->bouncy & bit)) block->bounce_above[i] = ABSENT;
    block->moves_a &= (uint16_t)~bit;
    block->moves_b &= (uint16_t)~bit;
}

static double slip_of(const direct_contact *c, int k, const triple ends[2]) {
    return rate_of(&c->rows[k], ends) + (k == c->points ? c->belt : 0);
}

static double separation_of(const direct_contact *c, int k, const body_store *bodies) {
    const contact_block *block = c->lane.block;
    body_shift a = bodies->shift[block->a[c->lane.lane]], b = bodies->shift[block->b[c->lane.lane]];
    return block->separation[k][c->lane.lane] +
           rate_of(&c->rows[k], (triple[]){{{a.x, a.y, a.turn}}, {{b.x, b.y, b.turn}}});
}

void jo_aim_contact_rows(direct_contact *c, const row_context *context) {
    triple now[2];
    velocities_of_contact(c, context->bodies, now);
    bool bounces = false, unloaded = load_of(c) == 0;
    limit_friction(c);
    for (int k = 0; k < c->points; k++) {
        constraint_row *r = &c->rows[k];
        double rate = rate_of(r, now), gap = separation_of(c, k, context->bodies);
        bounces |= unloaded && -rate > c->lane.block->bounce_above[c->lane.lane];
        aim_to_push(r, rate, gap, context->step->h);
        if (gap > NEAR * context->smallest) r->status = AT_LOW;
    }
    for (int k = 0; k < c->points; k++) c->rows[k].high = bounces ? 0 : UNBOUNDED;
    for (int k = c->points; k < c->row_count; k++) {
        c->rows[k].base = c->rows[k].impulse;
        c->rows[k].applied = 0;
        c->rows[k].excess = slip_of(c, k, now);
    }
}

/* The planes of a pair that was left to the impacts are stale, and easing.c parts one that is sunk.
 */
bool jo_correct_contact_rows(direct_contact *c, const row_context *context) {
    const contact_block *block = c->lane.block;
    bool wanted = false;
    for (int k = 0; k < c->row_count; k++) {
        constraint_row *r = &c->rows[k];
        if (k >= c->points || (block->owned | block->sunk) >> c->lane.lane & 1) {
            r->low = r->high = r->base = r->applied = 0;
            continue;
        }
        double gap = separation_of(c, k, context->bodies) - block->slack[c->lane.lane];
        wanted |= aim_to_correct(r, gap, context->smallest, EASING);
        r->status = gap <= 0 ? WITHIN : AT_LOW;
    }
    return wanted;
}

void jo_relax_contact_rows(direct_contact *c, const row_context *context) {
    triple now[2];
    velocities_of_contact(c, context->bodies, now);
    for (int k = 0; k < c->row_count; k++) aim_to_relax(&c->rows[k], slip_of(c, k, now));
    limit_friction(c);
}

void jo_tally_contact_rows(direct_contact *c) {
    c->normal_total += load_of(c);
    c->tangent_total += c->rows[c->points].impulse;
}

void jo_end_contact_rows(const direct_contact *c) {
    contact_block *block = c->lane.block;
    uint32_t i = c->lane.lane;
    for (int k = 0; k < c->points; k++) block->impulse[k][i] = (float)c->rows[k].impulse;
    block->tangent_impulse[i] = block->tangent_mean[i] = (float)c->rows[c->points].impulse;
    if (c->row_count > c->points + 1)
        block->rolling_impulse[i] = (float)c->rows[c->points + 1].impulse;
    block->normal_total[i] = (float)c->normal_total;
    block->tangent_total[i] = (float)c->tangent_total;
}
