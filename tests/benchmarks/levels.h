/* Scenes of rag dolls, cars, bridges and small heaps. */
#ifndef BENCHMARKS_LEVELS_H
#define BENCHMARKS_LEVELS_H

#include "scene/builtin/builder.h"

/* `level` is a few bays that are left to chance. `dolls`, `cars` and `bridges` are many bays of one
 * kind. Returns false for any other name. */
bool build_level(builder *b, const char *name);

#endif
