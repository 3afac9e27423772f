/* The lane operations on SSE2, AVX2 and AVX-512. */
#include <immintrin.h>

#if defined(LANES_AVX512)
#define LANES 16
#define X86(operation) _mm512_##operation
typedef float vfloat __attribute__((vector_size(64)));
typedef __mmask16 vmask;
INLINE vmask less(vfloat a, vfloat b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
INLINE vmask at_most(vfloat a, vfloat b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
INLINE vfloat choose(vmask mask, vfloat yes, vfloat no) {
    return _mm512_mask_blend_ps(mask, no, yes);
}
INLINE unsigned bits(vmask mask) { return mask; }
#else
#if defined(LANES_AVX2)
#define LANES 8
#define X86(operation) _mm256_##operation
typedef float vfloat __attribute__((vector_size(32)));
#else
#define LANES 4
#define X86(operation) _mm_##operation
typedef float vfloat __attribute__((vector_size(16)));
#endif
typedef int vmask __attribute__((vector_size(4 * LANES)));
INLINE vmask less(vfloat a, vfloat b) { return a < b; }
INLINE vmask at_most(vfloat a, vfloat b) { return a <= b; }
INLINE vfloat choose(vmask mask, vfloat yes, vfloat no) {
#if LANES == 8
    return _mm256_blendv_ps(no, yes, (vfloat)mask);
#else
    return (vfloat)((mask & (vmask)yes) | (~mask & (vmask)no));
#endif
}
INLINE unsigned bits(vmask mask) { return (unsigned)X86(movemask_ps)((vfloat)mask); }
#endif

INLINE vfloat splat(float x) { return X86(set1_ps)(x); }
INLINE vfloat least(vfloat a, vfloat b) { return X86(min_ps)(a, b); }
INLINE vfloat most(vfloat a, vfloat b) { return X86(max_ps)(a, b); }
INLINE vfloat root(vfloat a) { return X86(sqrt_ps)(a); }
INLINE vfloat magnitude(vfloat a) { return X86(andnot_ps)(splat(-0.0F), a); }
INLINE vfloat zip_low(vfloat a, vfloat b) { return X86(unpacklo_ps)(a, b); }
INLINE vfloat zip_high(vfloat a, vfloat b) { return X86(unpackhi_ps)(a, b); }
INLINE vfloat halves_low(vfloat a, vfloat b) { return X86(shuffle_ps)(a, b, 0x44); }
INLINE vfloat halves_high(vfloat a, vfloat b) { return X86(shuffle_ps)(a, b, 0xEE); }

/* The rows of every fourth slot, side by side. */
INLINE vfloat load_spaced(const row *rows, const uint32_t *slots) {
    __m128 first = _mm_loadu_ps(&rows[slots[0]].x);
#if LANES == 16
    vfloat v = _mm512_castps128_ps512(first);
    v = _mm512_insertf32x4(v, _mm_loadu_ps(&rows[slots[4]].x), 1);
    v = _mm512_insertf32x4(v, _mm_loadu_ps(&rows[slots[8]].x), 2);
    return _mm512_insertf32x4(v, _mm_loadu_ps(&rows[slots[12]].x), 3);
#elif LANES == 8
    return _mm256_insertf128_ps(_mm256_castps128_ps256(first), _mm_loadu_ps(&rows[slots[4]].x), 1);
#else
    return first;
#endif
}

INLINE void store_spaced(row *rows, const uint32_t *slots, vfloat v) {
#if LANES == 16
    _mm_storeu_ps(&rows[slots[0]].x, _mm512_castps512_ps128(v));
    _mm_storeu_ps(&rows[slots[4]].x, _mm512_extractf32x4_ps(v, 1));
    _mm_storeu_ps(&rows[slots[8]].x, _mm512_extractf32x4_ps(v, 2));
    _mm_storeu_ps(&rows[slots[12]].x, _mm512_extractf32x4_ps(v, 3));
#elif LANES == 8
    _mm_storeu_ps(&rows[slots[0]].x, _mm256_castps256_ps128(v));
    _mm_storeu_ps(&rows[slots[4]].x, _mm256_extractf128_ps(v, 1));
#else
    _mm_storeu_ps(&rows[slots[0]].x, v);
#endif
}
