// Asks for the weights a little before ggml's dot products need them.
//
// Writing a token reads every weight once. The weights are mapped from the file in small pages, at
// whose ends the processor's own prefetching stops, so it would wait for memory half of the time.

#define GGML_COMMON_DECL_C
#include "ggml-common.h"

#include <stddef.h>

enum { CACHE_LINE = 64, BYTES_AHEAD = 4096, BLOCKS_AT_ONCE = 8 };

typedef void dot_product(int length, float *sum, size_t sum_stride, const void *weights,
                         size_t weights_stride, const void *input, size_t input_stride, int rows);

// On x86, ggml asks for one row at a time, and the strides are unused.
static inline float with_prefetch(dot_product *dot, size_t block_bytes, int length,
                                  const char *weights, const block_q8_K *input) {
    float sum = 0;
    for (int left = length / QK_K; left > 0; left -= BLOCKS_AT_ONCE) {
        const int blocks = left < BLOCKS_AT_ONCE ? left : BLOCKS_AT_ONCE;
        // A prefetch past the end of the weights cannot fault.
        for (size_t byte = 0; byte < blocks * block_bytes; byte += CACHE_LINE) {
            __builtin_prefetch(weights + byte + BYTES_AHEAD);
        }
        float part;
        dot(blocks * QK_K, &part, 0, weights, 0, input, 0, 1);
        sum += part;
        weights += blocks * block_bytes;
        input += blocks;
    }
    return sum;
}

// The linker's --wrap sends ggml's calls to __wrap_NAME, and gives the original as __real_NAME.
#define WRAP(kind)                                                                              \
    dot_product __real_ggml_vec_dot_##kind##_q8_K, __wrap_ggml_vec_dot_##kind##_q8_K;           \
    void __wrap_ggml_vec_dot_##kind##_q8_K(int length, float *sum, size_t sum_stride,           \
                                           const void *weights, size_t weights_stride,          \
                                           const void *input, size_t input_stride, int rows) {  \
        (void)sum_stride, (void)weights_stride, (void)input_stride, (void)rows;                 \
        *sum = with_prefetch(__real_ggml_vec_dot_##kind##_q8_K, sizeof(block_##kind), length,   \
                             weights, input);                                                   \
    }

WRAP(q4_K)
WRAP(q5_K)
WRAP(q6_K)
