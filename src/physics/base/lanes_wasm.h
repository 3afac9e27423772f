/* The lane operations on WebAssembly's 128-bit vectors. */
#include <wasm_simd128.h>

#define LANES 4
typedef float vfloat __attribute__((vector_size(16)));
typedef int32_t vmask __attribute__((vector_size(16)));

INLINE vfloat splat(float x) { return (vfloat){x, x, x, x}; }
INLINE vmask less(vfloat a, vfloat b) { return a < b; }
INLINE vmask at_most(vfloat a, vfloat b) { return a <= b; }
INLINE vfloat choose(vmask mask, vfloat yes, vfloat no) {
    return (vfloat)wasm_v128_bitselect((v128_t)yes, (v128_t)no, mask);
}
INLINE vfloat least(vfloat a, vfloat b) { return (vfloat)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
INLINE vfloat most(vfloat a, vfloat b) { return (vfloat)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
INLINE vfloat root(vfloat a) { return (vfloat)wasm_f32x4_sqrt((v128_t)a); }
INLINE vfloat magnitude(vfloat a) { return (vfloat)wasm_f32x4_abs((v128_t)a); }
INLINE unsigned bits(vmask mask) { return wasm_i32x4_bitmask(mask); }

INLINE vfloat zip_low(vfloat a, vfloat b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
INLINE vfloat zip_high(vfloat a, vfloat b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }
INLINE vfloat halves_low(vfloat a, vfloat b) { return __builtin_shufflevector(a, b, 0, 1, 4, 5); }
INLINE vfloat halves_high(vfloat a, vfloat b) { return __builtin_shufflevector(a, b, 2, 3, 6, 7); }
INLINE vfloat load_spaced(const row *rows, const uint32_t *slots) {
    return (vfloat)wasm_v128_load(&rows[*slots]);
}
INLINE void store_spaced(row *rows, const uint32_t *slots, vfloat v) {
    wasm_v128_store(&rows[*slots], (v128_t)v);
}
