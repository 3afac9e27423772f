/* Small things that every layer of the program uses: errors, lists, randomness and the clock. */
#ifndef SCENE_SUPPORT_H
#define SCENE_SUPPORT_H

#include <jostle/jostle.h>

#define PI 3.14159265358979323846
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* What went wrong, in words for the user. */
typedef struct {
    char text[1024];
} fault;

/* These return false, so that a failing function can end with one. */
__attribute__((format(printf, 2, 3))) bool fail(fault *why, const char *format, ...);
/* Puts a place, and a colon, before the text. */
__attribute__((format(printf, 2, 3))) bool fail_at(fault *why, const char *format, ...);
bool fail_for_memory(fault *why);
/* True for JO_OK; else fails with the world's error. */
bool succeeded(const jo_world *world, jo_status status, fault *why);

/* Finds the known name that is nearest to a mistyped one. */
typedef struct {
    const char *typed, *nearest;
    size_t distance;
} suggestion;

void consider(suggestion *s, const char *known);
/* Fails with `unknown <what> "<typed>"`, and the nearest name or else `otherwise`. */
bool fail_unknown(fault *why, const char *what, const suggestion *s, const char *otherwise);
/* The place of a word in a list that ends with NULL; or fails, naming the choices. */
bool choose_word(const char *const *words, const char *typed, const char *what, int *index,
                 fault *why);

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

bool list_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#define LIST_RESERVE(list, wanted)                                                                 \
    ((wanted) <= (list).capacity ||                                                                \
     list_grow(&(list).items, &(list).capacity, wanted, sizeof *(list).items))
/* False when out of memory. */
#define LIST_ADD(list, ...)                                                                        \
    (LIST_RESERVE(list, (list).count + 1) && ((list).items[(list).count++] = (__VA_ARGS__), true))
#define EACH(item, list)                                                                           \
    for (__typeof__ (&*(list).items)(item) = (list).items;                                         \
         (item) && (item) != (list).items + (list).count; (item)++)

typedef LIST(char) text_buffer;

/* SplitMix64 (Steele, Lea and Flood, 2014). The same seed gives the same numbers everywhere. */
typedef struct {
    uint64_t state;
} random_source;

uint64_t random_bits(random_source *random);
double random_between(random_source *random, double low, double high);
/* Mean 0, standard deviation 1. */
double random_normal(random_source *random);

double clock_seconds(void);

static inline double limit(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

/* One that is too large stays finite, for a range check to refuse. */
static inline float to_float(double x) { return (float)limit(x, -3e38, 3e38); }

static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

#endif
