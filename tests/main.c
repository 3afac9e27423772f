/* Runs a program's tests, or those that match a pattern. */
#include "check.h"

static struct CMUnitTest tests[100];
static size_t test_count;

void register_test(const char *name, CMUnitTestFunction function) {
    if (test_count == sizeof tests / sizeof *tests) abort();
    tests[test_count++] = (struct CMUnitTest){.name = name, .test_func = function};
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(argv[0], tests, test_count, NULL, NULL) != 0;
}
