/* SplitMix64 (Steele, Lea and Flood, 2014). The same seed gives the same numbers everywhere. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} random_source;

uint64_t random_bits(random_source *random);
double random_between(random_source *random, double low, double high);
/* Mean 0, standard deviation 1. */
double random_normal(random_source *random);

#endif
