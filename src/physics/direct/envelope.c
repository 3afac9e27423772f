#include "envelope.h"

#include <math.h>
#include <string.h>

void jo_clear_envelope(envelope e) {
    memset(e.blocks, 0, (e.rows[e.count - 1].diagonal + 1) * sizeof *e.blocks);
    for (uint32_t i = 0; i < e.count; i++)
        for (int k = 0; k < 3; k++) block_at(e, i, i)->row[k].of[k] = e.rows[i].mass.of[k];
}

/* A factored diagonal block is lower triangular, and holds the reciprocals of its pivots. */
static inline triple divide_by_lower(const matrix_block *l, triple v) {
    v.of[0] *= l->row[0].of[0];
    v.of[1] = (v.of[1] - l->row[1].of[0] * v.of[0]) * l->row[1].of[1];
    v.of[2] = (v.of[2] - l->row[2].of[0] * v.of[0] - l->row[2].of[1] * v.of[1]) * l->row[2].of[2];
    return v;
}

static inline triple divide_by_upper(const matrix_block *l, triple v) {
    v.of[2] *= l->row[2].of[2];
    v.of[1] = (v.of[1] - l->row[2].of[1] * v.of[2]) * l->row[1].of[1];
    v.of[0] = (v.of[0] - l->row[1].of[0] * v.of[1] - l->row[2].of[0] * v.of[2]) * l->row[0].of[0];
    return v;
}

/* The pivots are ratios of minors, so that their roots needn't wait for each other. None is less
 * than the body's own mass, unless rounding has made it so. */
static inline void factor_block(matrix_block *d, triple mass) {
    double xx = greater(d->row[0].of[0], mass.of[0]), yx = d->row[1].of[0], zx = d->row[2].of[0];
    double yy = greater(xx * d->row[1].of[1] - yx * yx, xx * mass.of[1]),
           zy = xx * d->row[2].of[1] - zx * yx,
           zz = greater(yy * (xx * d->row[2].of[2] - zx * zx) - zy * zy, xx * yy * mass.of[2]);
    double x = sqrt(1 / xx), y = sqrt(xx / yy), z = sqrt(xx * yy / zz);
    *d = (matrix_block){{{{x}}, {{yx * x, y}}, {{zx * x, zy * x * x * y, z}}}};
}

static inline triple less_product(triple v, const matrix_block *m, triple x) {
    return (triple){{v.of[0] - triple_dot(m->row[0], x), v.of[1] - triple_dot(m->row[1], x),
                     v.of[2] - triple_dot(m->row[2], x)}};
}

/* L(i, j) = (A(i, j) - Σ L(i, k) L(j, k)ᵀ) L(j, j)⁻ᵀ */
void jo_factor_envelope(envelope e) {
    for (uint32_t i = 0; i < e.count; i++) {
        matrix_block *diagonal = block_at(e, i, i), d = *diagonal;
        for (uint32_t j = e.rows[i].first; j < i; j++) {
            matrix_block *block = diagonal - (i - j);
            const matrix_block *pivot = block_at(e, j, j);
            uint32_t first = e.rows[i].first > e.rows[j].first ? e.rows[i].first : e.rows[j].first;
            triple x = block->row[0], y = block->row[1], z = block->row[2];
            for (uint32_t k = j - first; k > 0; k--) {
                x = less_product(x, pivot - k, (block - k)->row[0]);
                y = less_product(y, pivot - k, (block - k)->row[1]);
                z = less_product(z, pivot - k, (block - k)->row[2]);
            }
            x = divide_by_lower(pivot, x), y = divide_by_lower(pivot, y),
            z = divide_by_lower(pivot, z);
            *block = (matrix_block){{x, y, z}};
            d.row[0].of[0] -= triple_dot(x, x);
            d.row[1].of[0] -= triple_dot(y, x), d.row[1].of[1] -= triple_dot(y, y);
            d.row[2] = less_product(d.row[2], block, z);
        }
        factor_block(&d, e.rows[i].mass);
        *diagonal = d;
    }
}

void jo_solve_envelope(envelope e, triple *restrict x) {
    for (uint32_t i = 0; i < e.count; i++) {
        triple rest = x[i];
        const matrix_block *block = block_at(e, i, e.rows[i].first);
        for (uint32_t j = e.rows[i].first; j < i; j++) rest = less_product(rest, block++, x[j]);
        x[i] = divide_by_lower(block, rest);
    }
    for (uint32_t i = e.count; i-- > 0;) {
        const matrix_block *block = block_at(e, i, i);
        triple solved = x[i] = divide_by_upper(block, x[i]);
        for (uint32_t j = i; j-- > e.rows[i].first;) {
            block--;
            for (int k = 0; k < 3; k++)
                x[j].of[k] -= triple_dot(
                    (triple){{block->row[0].of[k], block->row[1].of[k], block->row[2].of[k]}},
                    solved);
        }
    }
}
