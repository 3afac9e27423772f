#ifdef __x86_64__
#define LANES_AVX512
#define LANES_TARGET "avx512f,avx512dq,avx512vl"
#include "all_kernels.h"

const kernel_set jo_kernels_avx512 = KERNEL_SET(JO_SIMD_AVX512);
#endif
