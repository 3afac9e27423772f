#include "kernel_set.h"

const kernel_set *jo_kernels_for(jo_simd simd) {
    const kernel_set *usable[JO_SIMD_WASM + 1] = {[JO_SIMD_SCALAR] = &jo_kernels_scalar};
#if defined(__x86_64__)
    usable[JO_SIMD_SSE2] = &jo_kernels_sse2;
#if !defined(_WIN32) || defined(__clang__) || defined(JO_UNALIGNED_MOVES) /* see ../meson.build */
    if (__builtin_cpu_supports("avx2")) usable[JO_SIMD_AVX2] = &jo_kernels_avx2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        usable[JO_SIMD_AVX512] = &jo_kernels_avx512;
#endif
#elif defined(__aarch64__)
    usable[JO_SIMD_NEON] = &jo_kernels_neon;
#elif defined(__wasm_simd128__)
    usable[JO_SIMD_WASM] = &jo_kernels_wasm;
#endif
    for (int i = JO_SIMD_SCALAR; i <= JO_SIMD_WASM; i++)
        if (usable[i]) usable[JO_SIMD_AUTO] = usable[i];
    return (unsigned)simd <= JO_SIMD_WASM ? usable[simd] : NULL;
}
