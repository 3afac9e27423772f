#ifdef __wasm_simd128__
#define LANES_WASM
#include "all_kernels.h"

const kernel_set jo_kernels_wasm = KERNEL_SET(JO_SIMD_WASM);
#endif
