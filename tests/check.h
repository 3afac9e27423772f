/* cmocka, and checks that say more than its own. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* cmocka's fail() would hide the program's. */
#undef fail

/* A failure never returns, which cmocka doesn't declare. */
#define FAIL(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__), abort())

#define CHECK(condition) ((condition) ? (void)0 : FAIL("expected %s", #condition))

static inline void check_range(double value, double low, double high, const char *name,
                               const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %.9g, expected from %.9g to %.9g\n", name, value, low, high);
    _fail(file, line);
}

#define NEAR_TO(value, expected, tolerance)                                                        \
    check_range((double)(value), (double)(expected) - (tolerance),                                 \
                (double)(expected) + (tolerance), #value, __FILE__, __LINE__)
#define WITHIN_SHARE(value, expected, share)                                                       \
    NEAR_TO(value, expected, fabs((double)(expected)) * (share))
#define AT_MOST(value, bound)                                                                      \
    check_range((double)(value), -INFINITY, (double)(bound), #value, __FILE__, __LINE__)
#define AT_LEAST(value, bound)                                                                     \
    check_range((double)(value), (double)(bound), INFINITY, #value, __FILE__, __LINE__)
#define EQUAL(value, expected) assert_int_equal(value, expected)
#define CONTAINS(text, part)                                                                       \
    (strstr(text, part) ? (void)0 : FAIL("expected \"%s\" in: %s", part, text))

/* Every test in a program registers itself, and main.c runs them in order. */
void register_test(const char *name, CMUnitTestFunction function);

#define TEST(name)                                                                                 \
    static void name(void **unused);                                                               \
    __attribute__((constructor)) static void register_##name(void) { register_test(#name, name); } \
    static void name(__attribute__((unused)) void **unused)

#endif
