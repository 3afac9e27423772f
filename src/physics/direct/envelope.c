#include "envelope.h"

#include <math.h>
#include <string.h>

void jo_clear_envelope(envelope e) {
    memset(e.blocks, 0, (e.rows[e.count - 1].diagonal + 1) * sizeof *e.blocks);
    for (uint32_t i = 0; i < e.count; i++)
        for (int k = 0; k < 3; k++) block_at(e, i, i)->row[k].of[k] = e.rows[i].mass.of[k];
}

/* A factored diagonal block is lower triangular, and holds the reciprocals of its pivots. */
static triple divide_by_lower(const matrix_block *l, triple v) {
    v.of[0] *= l->row[0].of[0];
    v.of[1] = (v.of[1] - l->row[1].of[0] * v.of[0]) * l->row[1].of[1];
    v.of[2] = (v.of[2] - l->row[2].of[0] * v.of[0] - l->row[2].of[1] * v.of[1]) * l->row[2].of[2];
    return v;
}

static triple divide_by_upper(const matrix_block *l, triple v) {
    v.of[2] *= l->row[2].of[2];
    v.of[1] = (v.of[1] - l->row[2].of[1] * v.of[2]) * l->row[1].of[1];
    v.of[0] = (v.of[0] - l->row[1].of[0] * v.of[1] - l->row[2].of[0] * v.of[2]) * l->row[0].of[0];
    return v;
}

/* No pivot is less than the body's own mass, unless rounding has made it so. */
static void factor_block(matrix_block *d, triple mass) {
    for (int i = 0; i < 3; i++) {
        double *row = d->row[i].of;
        for (int j = 0; j <= i; j++) {
            double rest = row[j];
            for (int k = 0; k < j; k++) rest -= row[k] * d->row[j].of[k];
            row[j] =
                j < i ? rest * d->row[j].of[j] : 1 / sqrt(rest > mass.of[i] ? rest : mass.of[i]);
        }
    }
}

/* L(i, j) = (A(i, j) - Σ L(i, k) L(j, k)ᵀ) L(j, j)⁻ᵀ */
void jo_factor_envelope(envelope e) {
    for (uint32_t i = 0; i < e.count; i++) {
        for (uint32_t j = e.rows[i].first; j <= i; j++) {
            matrix_block rest = *block_at(e, i, j);
            uint32_t first = e.rows[i].first > e.rows[j].first ? e.rows[i].first : e.rows[j].first;
            const matrix_block *left = block_at(e, i, first), *right = block_at(e, j, first);
            for (uint32_t k = 0; k < j - first; k++)
                for (int r = 0; r < 3; r++)
                    for (int c = 0; c < 3; c++)
                        rest.row[r].of[c] -= triple_dot(left[k].row[r], right[k].row[c]);
            if (j == i) factor_block(&rest, e.rows[i].mass);
            for (int r = 0; r < 3 && j < i; r++)
                rest.row[r] = divide_by_lower(block_at(e, j, j), rest.row[r]);
            *block_at(e, i, j) = rest;
        }
    }
}

void jo_solve_envelope(envelope e, triple *x) {
    for (uint32_t i = 0; i < e.count; i++) {
        triple rest = x[i];
        for (uint32_t j = e.rows[i].first; j < i; j++)
            for (int r = 0; r < 3; r++) rest.of[r] -= triple_dot(block_at(e, i, j)->row[r], x[j]);
        x[i] = divide_by_lower(block_at(e, i, i), rest);
    }
    for (uint32_t i = e.count; i-- > 0;) {
        triple solved = x[i] = divide_by_upper(block_at(e, i, i), x[i]);
        for (uint32_t j = e.rows[i].first; j < i; j++)
            for (int r = 0; r < 3; r++) add_scaled(&x[j], block_at(e, i, j)->row[r], -solved.of[r]);
    }
}
