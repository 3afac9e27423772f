#include "support.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

bool fail(fault *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    /* What is quoted from a file must not break the line, or steer the terminal. */
    for (char *c = why->text; *c; c++)
        if ((unsigned char)*c < ' ') *c = ' ';
    return false;
}

bool fail_at(fault *why, const char *format, ...) {
    fault place, cause = *why;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place.text, sizeof place.text, format, arguments);
    va_end(arguments);
    return fail(why, "%.600s: %s", place.text, cause.text);
}

bool fail_for_memory(fault *why) { return fail(why, "out of memory"); }

bool succeeded(const jo_world *world, jo_status status, fault *why) {
    return status == JO_OK || fail(why, "%s", jo_world_error(world));
}

enum { LONGEST_NAME = 40 };

/* Insertions, deletions, changes and swaps of neighbours, in any letter case. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b), cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    if (rows > LONGEST_NAME || columns > LONGEST_NAME) return SIZE_MAX;
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] +
                       (tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]));
                if (cost[i - 1][j] < best) best = cost[i - 1][j] + 1;
                if (cost[i][j - 1] < best) best = cost[i][j - 1] + 1;
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] &&
                cost[i - 2][j - 2] < best)
                best = cost[i - 2][j - 2] + 1;
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

void consider(suggestion *s, const char *known) {
    size_t length = strlen(s->typed), distance = edit_distance(s->typed, known);
    if (length >= 3 && !strncmp(known, s->typed, length) && distance > 1) distance = 1;
    if (distance > (length + 1) / 3 || (s->nearest && distance >= s->distance)) return;
    s->nearest = known;
    s->distance = distance;
}

bool fail_unknown(fault *why, const char *what, const suggestion *s, const char *otherwise) {
    if (s->nearest)
        return fail(why, "unknown %s \"%.200s\"; did you mean \"%s\"?", what, s->typed, s->nearest);
    return fail(why, "unknown %s \"%.200s\"; %s", what, s->typed, otherwise);
}

bool choose_word(const char *const *words, const char *typed, const char *what, int *index,
                 fault *why) {
    suggestion s = {.typed = typed};
    char choices[400] = "expected";
    for (int i = 0; words[i]; i++) {
        if (!strcmp(words[i], typed)) {
            *index = i;
            return true;
        }
        consider(&s, words[i]);
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s",
                 !i             ? " "
                 : words[i + 1] ? ", "
                                : " or ",
                 words[i]);
    }
    return fail_unknown(why, what, &s, choices);
}

bool list_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t roomy = wanted + wanted / 2 + 8;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = roomy < SIZE_MAX / item_size ? realloc(memory, roomy * item_size) : NULL;
    if (!memory) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = roomy;
    return true;
}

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

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
