/* The lane operations on 64-bit NEON. */
#include <arm_neon.h>

#define LANES 4
typedef float32x4_t vfloat;
typedef uint32x4_t vmask;

INLINE vfloat splat(float x) { return vdupq_n_f32(x); }
INLINE vmask less(vfloat a, vfloat b) { return vcltq_f32(a, b); }
INLINE vmask at_most(vfloat a, vfloat b) { return vcleq_f32(a, b); }
INLINE vfloat choose(vmask mask, vfloat yes, vfloat no) { return vbslq_f32(mask, yes, no); }
/* NEON's own minimum and maximum order the two zeros, which the other builds don't. */
INLINE vfloat least(vfloat a, vfloat b) { return choose(less(a, b), a, b); }
INLINE vfloat most(vfloat a, vfloat b) { return choose(less(b, a), a, b); }
INLINE vfloat root(vfloat a) { return vsqrtq_f32(a); }
INLINE vfloat magnitude(vfloat a) { return vabsq_f32(a); }
INLINE unsigned bits(vmask mask) { return vaddvq_u32(mask & (vmask){1, 2, 4, 8}); }
INLINE vfloat zip_low(vfloat a, vfloat b) { return vzip1q_f32(a, b); }
INLINE vfloat zip_high(vfloat a, vfloat b) { return vzip2q_f32(a, b); }
INLINE vfloat halves_low(vfloat a, vfloat b) {
    return vcombine_f32(vget_low_f32(a), vget_low_f32(b));
}
INLINE vfloat halves_high(vfloat a, vfloat b) {
    return vcombine_f32(vget_high_f32(a), vget_high_f32(b));
}
INLINE vfloat load_spaced(const row *rows, const uint32_t *slots) {
    return vld1q_f32(&rows[*slots].x);
}
INLINE void store_spaced(row *rows, const uint32_t *slots, vfloat v) {
    vst1q_f32(&rows[*slots].x, v);
}
