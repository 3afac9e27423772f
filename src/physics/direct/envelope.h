/* Cholesky's factors of a symmetric matrix of 3 × 3 blocks, a row of them for each body. A row is
 * kept from its first block that isn't zero, since all fill lies within that envelope (George and
 * Liu, "Computer Solution of Large Sparse Positive Definite Systems", 1981). */
#ifndef PHYSICS_DIRECT_ENVELOPE_H
#define PHYSICS_DIRECT_ENVELOPE_H

#include "physics/base/doubles.h"
#include "physics/base/exact.h"

#include <stdint.h>

/* Along x, along y, and about the centre. */
typedef struct {
    double of[3];
} triple;

typedef struct {
    triple row[3];
} matrix_block;

typedef struct {
    uint32_t first;    /* the column of its first block */
    uint32_t diagonal; /* where its last block is */
    triple mass; /* the matrix is these on the diagonal, plus something that is never negative */
} envelope_row;

typedef struct {
    uint32_t count;
    const envelope_row *rows;
    matrix_block *blocks;
} envelope;

static inline double triple_dot(triple a, triple b) {
    return a.of[0] * b.of[0] + a.of[1] * b.of[1] + a.of[2] * b.of[2];
}

static inline triple scaled_by(triple v, double scale) {
    return (triple){{scale * v.of[0], scale * v.of[1], scale * v.of[2]}};
}

static inline void add_scaled(triple *sum, triple term, double scale) {
    for (int k = 0; k < 3; k++) sum->of[k] += scale * term.of[k];
}

/* Row i and column j, which is at most i. */
static inline matrix_block *block_at(envelope e, uint32_t i, uint32_t j) {
    return &e.blocks[e.rows[i].diagonal - (i - j)];
}

/* Leaves only the masses. */
void jo_clear_envelope(envelope e);
void jo_factor_envelope(envelope e);
/* Replaces a right-hand side with the solution. */
void jo_solve_envelope(envelope e, triple *x);

#endif
