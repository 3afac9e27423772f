/* Files, scenes and processes for the tests of the program. They run in a folder of their own. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include "check.h"
#include "scene/load.h"
#include "scene/scene.h"

extern fault why;
#define WORKS(call) ((call) ? (void)0 : FAIL("%s: %s", #call, why.text))

void put_file(const char *path, const char *text);
/* It lasts for the next few calls. */
const char *text_of(const char *path);
size_t lines_in(const char *path);
scene loaded(const char *source);
void step_scene(scene *s, int steps);
/* After 20 steps. */
uint64_t hash_of(const char *path, load_options options);
phrase sample(const char *name);

/* Runs a shell command in which `jostle` is the program. Its output is in "stdout" and "stderr". */
LIKE_PRINTF(1) int shell(const char *format, ...);
#define SUCCEEDS(...) (shell(__VA_ARGS__) ? FAIL("it failed: %s", text_of("stderr")) : (void)0)

#define RECORDS                                                                                    \
    "--stats s.csv --contacts c.csv --network n.csv --trace t.csv --joints j.csv --every 20"

/* From a summary in JSON. */
double number_in(const char *path, const char *key);
phrase hash_in(const char *path);

#endif
