#ifdef __x86_64__
#define LANES_SSE2
#include "all_kernels.h"

const kernel_set jo_kernels_sse2 = KERNEL_SET(JO_SIMD_SSE2);
#endif
