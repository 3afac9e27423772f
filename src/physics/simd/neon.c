#ifdef __aarch64__
#define LANES_NEON
#include "all_kernels.h"

const kernel_set jo_kernels_neon = KERNEL_SET(JO_SIMD_NEON);
#endif
