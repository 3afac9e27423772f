#include "system.h"

#include "physics/base/invariant.h"

#include <math.h>

static void add_third_to_matrix(envelope matrix, const constraint_row *r) {
    uint32_t third = r->third - 1;
    block_at(matrix, third, third)->row[2].of[2] += r->weight * r->third_spin * r->third_spin;
    for (int end = 0; end < 2; end++) {
        uint32_t member = r->member[end];
        if (member == NO_MEMBER) continue;
        matrix_block *block =
            member > third ? block_at(matrix, member, third) : block_at(matrix, third, member);
        block->row[2].of[2] += r->weight * r->third_spin * r->jacobian[end].of[2];
    }
}

/* Of a diagonal block, only the lower half is kept. */
static inline void add_square(matrix_block *block, triple weighted, triple j) {
    for (int row = 0; row < 3; row++)
        for (int k = 0; k <= row; k++) block->row[row].of[k] += weighted.of[row] * j.of[k];
}

static inline void add_to_matrix(envelope matrix, const constraint_row *r) {
    if (r->third) add_third_to_matrix(matrix, r);
    int last =
        r->member[0] == NO_MEMBER || (r->member[1] != NO_MEMBER && r->member[1] > r->member[0]);
    uint32_t i = r->member[last], j = r->member[!last];
    triple own = r->jacobian[last], other = r->jacobian[!last],
           weighted = scaled_by(own, r->weight);
    add_square(block_at(matrix, i, i), weighted, own);
    if (j == NO_MEMBER) return;
    matrix_block *block = block_at(matrix, i, j);
    for (int k = 0; k < 3; k++) add_scaled(&block->row[k], other, weighted.of[k]);
    add_square(block_at(matrix, j, j), scaled_by(other, r->weight), other);
}

static void factor(constraint_system *s) {
    envelope matrix = s->matrix;
    jo_clear_envelope(matrix);
    EACH (r, s->rows)
        if (r->weight != 0) add_to_matrix(matrix, r);
    jo_factor_envelope(matrix);
    s->is_factored = true;
}

void jo_solve_linear(constraint_system *s) {
    if (!s->is_factored) factor(s);
    triple *restrict change = s->change;
    for (uint32_t i = 0; i < s->matrix.count; i++) change[i] = s->loads ? s->loads[i] : (triple){0};
    EACH (r, s->rows) {
        INVARIANT(r->weight >= 0 && r->low <= r->high);
        double missing = r->goal - r->applied;
        if (missing == 0) continue;
        if (r->third) change[r->third - 1].of[2] += r->third_spin * missing;
        for (int end = 0; end < 2; end++)
            if (r->member[end] != NO_MEMBER)
                add_scaled(&change[r->member[end]], r->jacobian[end], missing);
    }
    jo_solve_envelope(s->matrix, change);
    EACH (r, s->rows) r->gained = rate_along(r, change);
}

bool jo_impulse_matters(const constraint_system *s, const constraint_row *r, double impulse) {
    for (int end = 0; end < 2; end++) {
        if (r->member[end] == NO_MEMBER) continue;
        const double *mass = s->matrix.rows[r->member[end]].mass.of;
        for (int k = 0; k < 3; k++) { /* A spin counts at the radius of gyration. */
            double push = impulse * r->jacobian[end].of[k];
            if (push * push > s->negligible * s->negligible * mass[0] * mass[k]) return true;
        }
    }
    return false;
}

/* Returns whether every constraint then has the impulse that its rate calls for. */
static bool try_statuses(constraint_system *s) {
    EACH (r, s->rows) {
        if (r->low == r->high) r->status = AT_LOW;
        double weight = r->status == WITHIN ? r->stiffness : 0;
        s->is_factored &= r->weight == weight;
        r->weight = weight;
        r->goal = r->status == WITHIN   ? r->base - r->stiffness * r->excess
                  : r->status == AT_LOW ? r->low
                                        : r->high;
    }
    jo_solve_linear(s);
    bool settled = true;
    EACH (r, s->rows) {
        double wanted = wanted_impulse(r), assumed = r->status == WITHIN ? wanted : r->goal,
               due = within_limits(r, wanted);
        r->impulse = within_limits(r, assumed);
        double error = wanted - assumed; /* at a limit, that is its stiffness times a rate */
        if (due != assumed && settled)
            settled = !jo_impulse_matters(s, r, due - assumed) ||
                      (r->status != WITHIN && error * error <= s->negligible * s->negligible *
                                                                   s->stiffness * r->stiffness);
    }
    return settled;
}

/* Friction that would leap from one limit to the other is first tried as sticking. */
bool jo_solve_by_active_set(constraint_system *s, int rounds) {
    while (!try_statuses(s)) {
        if (!--rounds) return false;
        EACH (r, s->rows) {
            double wanted = wanted_impulse(r);
            row_status due = wanted <= r->low ? AT_LOW : wanted >= r->high ? AT_HIGH : WITHIN;
            r->status = due == r->status || r->status == WITHIN ? due : WITHIN;
        }
    }
    return true;
}
