/* A float in each of LANES lanes. Code written over these types is compiled once per instruction
 * set. Every operation is exactly rounded and lanes never mix, so all builds agree to the bit.
 * A file that selects no instruction set gets one lane, and plain floats. */
#ifndef PHYSICS_BASE_LANES_H
#define PHYSICS_BASE_LANES_H

#include "blocks.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

/* Under Clang's sanitizers, kernels that are inlined whole take many minutes to compile. */
#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define INLINE static inline __attribute__((unused))
#endif
#endif
#ifndef INLINE
#define INLINE static inline __attribute__((always_inline, unused))
#endif

/* Any four floats that are loaded at once. ROW_IN_LANES gives each kind of row its own names. */
typedef struct __attribute__((may_alias)) {
    float x, y, z, w;
} row;

#if defined(LANES_AVX512) || defined(LANES_AVX2) || defined(LANES_SSE2)
#include "lanes_x86.h"
#elif defined(LANES_NEON)
#include "lanes_neon.h"
#elif defined(LANES_WASM)
#include "lanes_wasm.h"
#else
#define LANES 1
typedef float vfloat;
typedef int vmask;
INLINE vfloat splat(float x) { return x; }
INLINE vmask less(vfloat a, vfloat b) { return a < b; }
INLINE vmask at_most(vfloat a, vfloat b) { return a <= b; }
INLINE vfloat choose(vmask mask, vfloat yes, vfloat no) { return mask ? yes : no; }
INLINE vfloat least(vfloat a, vfloat b) { return a < b ? a : b; }
INLINE vfloat most(vfloat a, vfloat b) { return a > b ? a : b; }
INLINE vfloat root(vfloat a) { return sqrtf(a); }
INLINE vfloat magnitude(vfloat a) { return fabsf(a); }
INLINE unsigned bits(vmask mask) { return (unsigned)mask; }
#endif

INLINE vmask but_not(vmask mask, vmask others) { return (vmask)(mask ^ (mask & others)); }

/* The bits of a block as a mask, from its lane `i` on. */
INLINE vmask lanes_in(unsigned set, uint32_t i) {
#if LANES == 1 || LANES == 16
    return (vmask)(set >> i & ((1U << LANES) - 1));
#else
    static const uint32_t bit[] = {1, 2, 4, 8, 16, 32, 64, 128};
    vmask own;
    memcpy(&own, bit, sizeof own);
    return (vmask)((own & (uint16_t)(set >> i)) == own);
#endif
}

#define ALL_LANES ((1U << LANES) - 1)
#define ZERO splat(0)

/* The first lane of each vector in a block, for as long as any of `mask` is left. */
#define EACH_LANE(i, mask) for (uint32_t i = 0; (i) < BLOCK && (mask) >> (i); (i) += LANES)

INLINE vfloat load(const float *from) {
    vfloat value;
    memcpy(&value, from, sizeof value);
    return value;
}
INLINE void store(float *to, vfloat value) { memcpy(to, &value, sizeof value); }
INLINE vfloat clamp(vfloat x, vfloat low, vfloat high) { return least(most(x, low), high); }

/* One row from each of LANES bodies. */
typedef struct {
    vfloat x, y, z, w;
} vrow;

#if LANES == 1
INLINE vrow load_rows(const row *rows) { return (vrow){rows->x, rows->y, rows->z, rows->w}; }
INLINE void store_rows(row *rows, vrow v) { *rows = (row){v.x, v.y, v.z, v.w}; }
INLINE vrow gather(const row *rows, const uint32_t *slots) { return load_rows(rows + *slots); }
INLINE void scatter_all(row *rows, const uint32_t *slots, vrow v) { store_rows(rows + *slots, v); }
INLINE uint32_t row_in_lane(uint32_t lane) { return lane; }
#else
/* Rows to columns and back, within each run of four lanes. */
INLINE vrow transpose(vrow v) {
    vfloat a = zip_low(v.x, v.y), b = zip_high(v.x, v.y);
    vfloat c = zip_low(v.z, v.w), d = zip_high(v.z, v.w);
    return (vrow){halves_low(a, c), halves_high(a, c), halves_low(b, d), halves_high(b, d)};
}
INLINE vrow gather(const row *rows, const uint32_t *slots) {
    return transpose((vrow){load_spaced(rows, slots), load_spaced(rows, slots + 1),
                            load_spaced(rows, slots + 2), load_spaced(rows, slots + 3)});
}
INLINE void scatter_all(row *rows, const uint32_t *slots, vrow v) {
    v = transpose(v);
    store_spaced(rows, slots, v.x);
    store_spaced(rows, slots + 1, v.y);
    store_spaced(rows, slots + 2, v.z);
    store_spaced(rows, slots + 3, v.w);
}
/* Consecutive rows. They land in lanes in the order that is cheapest: see row_in_lane(). */
INLINE vrow load_rows(const row *rows) {
    const float *from = (const float *)rows;
    return transpose(
        (vrow){load(from), load(from + LANES), load(from + 2L * LANES), load(from + 3L * LANES)});
}
INLINE void store_rows(row *rows, vrow v) {
    float *to = (float *)rows;
    v = transpose(v);
    store(to, v.x);
    store(to + LANES, v.y);
    store(to + 2L * LANES, v.z);
    store(to + 3L * LANES, v.w);
}
INLINE uint32_t row_in_lane(uint32_t lane) { return lane % 4 * (LANES / 4) + lane / 4; }
#endif

/* Writes only the lanes in `wanted`: other threads may be reading the rest. */
INLINE void scatter(row *rows, const uint32_t *slots, vrow v, unsigned wanted) {
    if ((wanted & ALL_LANES) == ALL_LANES) {
        scatter_all(rows, slots, v);
        return;
    }
    if (!(wanted & ALL_LANES)) return;
    row spare[LANES];
    store_rows(spare, v);
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (wanted >> lane & 1) rows[slots[lane]] = spare[row_in_lane(lane)];
}

/* For a struct of four floats: v<name> with the same fields in lanes, and the four ways to move it.
 */
#define ROW_IN_LANES(name, type, a, b, c, d)                                                       \
    _Static_assert(sizeof(type) == sizeof(row) && offsetof(type, a) == offsetof(row, x) &&         \
                       offsetof(type, b) == offsetof(row, y) &&                                    \
                       offsetof(type, c) == offsetof(row, z) &&                                    \
                       offsetof(type, d) == offsetof(row, w),                                      \
                   #type " is these four floats, in this order");                                  \
    typedef struct {                                                                               \
        vfloat a, b, c, d;                                                                         \
    } v##name;                                                                                     \
    INLINE v##name load_##name(const type *rows) {                                                 \
        vrow v = load_rows((const row *)rows);                                                     \
        return (v##name){v.x, v.y, v.z, v.w};                                                      \
    }                                                                                              \
    INLINE v##name gather_##name(const type *rows, const uint32_t *slots) {                        \
        vrow v = gather((const row *)rows, slots);                                                 \
        return (v##name){v.x, v.y, v.z, v.w};                                                      \
    }                                                                                              \
    INLINE void store_##name(type rows[], v##name v) {                                             \
        store_rows((row *)rows, (vrow){v.a, v.b, v.c, v.d});                                       \
    }                                                                                              \
    INLINE void scatter_##name(type rows[], const uint32_t *slots, v##name v, unsigned wanted) {   \
        scatter((row *)rows, slots, (vrow){v.a, v.b, v.c, v.d}, wanted);                           \
    }

typedef struct {
    vfloat x, y;
} vvec;

#define XY(v) ((vvec){(v).x, (v).y})
INLINE vvec load_vec(const float *x, const float *y) { return (vvec){load(x), load(y)}; }
INLINE void store_vec(float *x, float *y, vvec v) { store(x, v.x), store(y, v.y); }
INLINE vvec plus(vvec a, vvec b) { return (vvec){a.x + b.x, a.y + b.y}; }
INLINE vvec minus(vvec a, vvec b) { return (vvec){a.x - b.x, a.y - b.y}; }
INLINE vvec times(vvec a, vfloat k) { return (vvec){a.x * k, a.y * k}; }
INLINE vvec opposite(vvec a) { return (vvec){-a.x, -a.y}; }
INLINE vvec left_of(vvec a) { return (vvec){-a.y, a.x}; }
INLINE vfloat dot(vvec a, vvec b) { return a.x * b.x + a.y * b.y; }
INLINE vfloat cross(vvec a, vvec b) { return a.x * b.y - a.y * b.x; }
INLINE vfloat length_of(vvec a) { return root(dot(a, a)); }
INLINE vvec choose_vec(vmask mask, vvec yes, vvec no) {
    return (vvec){choose(mask, yes.x, no.x), choose(mask, yes.y, no.y)};
}
/* A rotation is its cosine and sine. */
INLINE vvec rotate(vvec by, vvec a) { return plus(times(by, a.x), times(left_of(by), a.y)); }
INLINE vvec unrotate(vvec by, vvec a) { return (vvec){dot(by, a), cross(by, a)}; }

/* A mask as the bits of a block, where its first lane is `i`. */
INLINE uint16_t bits_at(vmask mask, uint32_t i) { return (uint16_t)(bits(mask) << i); }

/* Adding and taking away 1.5 * 2^23 rounds to the nearest whole number. */
INLINE vfloat nearest_whole(vfloat x) { return (x + 12582912.0F) - 12582912.0F; }

#define FULL_TURN 6.2831853F

/* The same direction, between -π and π. 2π is taken in two parts, the first of which is exact. */
INLINE vfloat wrap_angle(vfloat angle) {
    vfloat turns = nearest_whole(angle * 0.15915494F);
    vfloat wrapped = angle - turns * 6.28125F - turns * 1.9353072e-3F;
    return choose(less(splat(3.1415930F), magnitude(angle)), wrapped, angle);
}

/* Taylor series about the nearest quarter turn. libm would differ from machine to machine. */
INLINE vvec rotation_of(vfloat angle) {
    angle = wrap_angle(angle);
    vfloat quarters = nearest_whole(angle * 0.63661977F);
    vfloat x = angle - quarters * 1.5707964F, x2 = x * x;
    vfloat sine =
        x + x * x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880))));
    vfloat cosine =
        1.0F + x2 * (-0.5F + x2 * (1.0F / 24 + x2 * (-1.0F / 720 + x2 * (1.0F / 40320))));
    vfloat along = 1.0F - magnitude(quarters);
    return rotate((vvec){along, quarters * (1.0F + along)}, (vvec){cosine, sine});
}

#endif
