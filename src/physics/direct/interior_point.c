/* A primal-dual interior-point method (Wright, "Primal-Dual Interior-Point Methods", 1997). Each
 * limit repels its impulse by a rate, its `dual`, and the product of that with the distance from
 * the limit is lowered toward 0 for all limits together. So no choice of which contacts are closed
 * is made until the end, and the rounds needed hardly grow with the number of contacts. */
#include "interior_point.h"

#include "physics/tuning.h"

#include <math.h>

/* Far enough inside that any impulse the system may need is near. Limits that are too close to tell
 * apart are as one. Returns the number of the rest. */
static uint32_t start_inside(constraint_system *s, double *product) {
    uint32_t limits = 0;
    EACH (r, s->rows) {
        r->status = r->high - r->low >= UNBOUNDED || jo_impulse_matters(s, r, r->high - r->low)
                        ? WITHIN
                        : AT_LOW;
        if (r->status != WITHIN || r->stiffness == 0) continue;
        double mass = r->stiffness / DIRECT_STIFFNESS,
               impulse = within_limits(r, r->base - mass * r->excess);
        *product = greater(*product, impulse * impulse / mass);
    }
    EACH (r, s->rows) {
        double margin =
            lesser(sqrt(*product * r->stiffness / DIRECT_STIFFNESS), (r->high - r->low) / 2);
        bool far = r->low == 0 && margin * r->excess > *product;
        if (far) margin = *product / r->excess;
        r->impulse = far ? margin : confined(r->base, r->low + margin, r->high - margin);
        for (int side = 0; side < 2; side++) {
            double limit = side ? r->high : r->low;
            r->room[side] = greater(fabs(limit - r->impulse), margin);
            r->dual[side] = r->status == WITHIN && margin > 0 && fabs(limit) < UNBOUNDED
                                ? *product / r->room[side]
                                : 0;
            limits += r->dual[side] != 0;
        }
    }
    return limits;
}

static void linearize(constraint_row *r, double product) {
    double curvature = 0, repulsion = 0;
    for (int side = 0; side < 2; side++) {
        if (r->dual[side] == 0) continue;
        curvature += r->dual[side] / r->room[side];
        repulsion += (side ? -product : product) / r->room[side];
    }
    double freedom = r->status == WITHIN ? 1 / (1 + r->stiffness * curvature) : 0;
    r->weight = freedom * r->stiffness;
    r->goal =
        r->impulse + freedom * (r->base - r->impulse + r->stiffness * (repulsion - r->excess));
}

/* Newton's step, of the impulse, and of a limit's room and dual. */
static double step_of(const constraint_row *r) {
    return r->goal - r->weight * r->gained - r->impulse;
}
static double room_step(const constraint_row *r, int side) {
    return side ? -step_of(r) : step_of(r);
}
static double dual_step(const constraint_row *r, int side, double product) {
    return (product - r->dual[side] * room_step(r, side)) / r->room[side] - r->dual[side];
}

/* Goes as far along it as stays inside. Returns that share, and leaves the new sum of products. */
static double advance(constraint_system *s, double product, double *sum) {
    double steepest = 0;
    EACH (r, s->rows) {
        for (int side = 0; side < 2; side++) {
            if (r->dual[side] == 0) continue;
            steepest = greater(steepest, -room_step(r, side) / r->room[side]);
            steepest = greater(steepest, -dual_step(r, side, product) / r->dual[side]);
        }
    }
    double share = steepest > NEARLY ? NEARLY / steepest : 1;
    *sum = 0;
    EACH (r, s->rows) {
        for (int side = 0; side < 2; side++) {
            if (r->dual[side] == 0) continue;
            r->dual[side] += share * dual_step(r, side, product);
            r->room[side] += share * room_step(r, side);
            *sum += r->dual[side] * r->room[side];
        }
        r->impulse += share * step_of(r);
    }
    return share;
}

void jo_solve_by_interior_point(constraint_system *s) {
    double lightest = UNBOUNDED;
    for (uint32_t i = 0; i < s->matrix.count; i++)
        lightest = lesser(lightest, s->matrix.rows[i].mass.of[0]);
    double enough = lightest * s->negligible * s->negligible, product = enough, share = 0, sum;
    uint32_t limits = start_inside(s, &product);
    for (int round = 0; round < MANY_ROUNDS && (share < 1 || product > enough); round++) {
        double aim = greater(product * ((1 - share) * (1 - share) / 2 + (1 - NEARLY)), enough / 2);
        EACH (r, s->rows) linearize(r, aim);
        s->is_factored = false;
        jo_solve_linear(s);
        share = advance(s, aim, &sum);
        product = limits ? sum / limits : 0;
    }
    EACH (r, s->rows) {
        int side = r->room[1] < r->room[0];
        if (r->dual[side] != 0 && !jo_impulse_matters(s, r, r->room[side]))
            r->status = side ? AT_HIGH : AT_LOW;
        r->impulse = within_limits(r, r->status == WITHIN   ? r->impulse
                                      : r->status == AT_LOW ? r->low
                                                            : r->high);
    }
}
