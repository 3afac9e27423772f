#include "random.h"

uint64_t random_bits(random_source *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

double random_between(random_source *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) / 9007199254740992.0);
}

/* The sum of twelve uniform numbers: near enough, and with no libm to differ between machines. */
double random_normal(random_source *random) {
    double sum = -6;
    for (int i = 0; i < 12; i++) sum += random_between(random, 0, 1);
    return sum;
}
