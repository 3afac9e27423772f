#ifdef __x86_64__
#define LANES_AVX2
#define LANES_TARGET "avx2,popcnt"
#include "all_kernels.h"

const kernel_set jo_kernels_avx2 = KERNEL_SET(JO_SIMD_AVX2);
#endif
