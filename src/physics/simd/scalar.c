#include "all_kernels.h"

const kernel_set jo_kernels_scalar = KERNEL_SET(JO_SIMD_SCALAR);
