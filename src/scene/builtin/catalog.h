/* The built-in scenes. */
#ifndef SCENE_BUILTIN_CATALOG_H
#define SCENE_BUILTIN_CATALOG_H

#include "builder.h"
#include "scene/load_options.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef enum {
    TOPIC_PLAY,
    TOPIC_FORCES,
    TOPIC_SWINGS,
    TOPIC_HEAT,
    TOPIC_GRAINS,
    TOPIC_CROWDS,
    TOPICS
} topic;
extern const char *const topic_names[TOPICS];

typedef struct {
    topic topic;
    const char *name, *title, *summary;
    void (*build)(builder *b);
    uint32_t usual_count; /* 0 if it has no size to choose */
    bool scales;          /* its count is its number of bodies, and may be any */
} builtin;

extern const builtin builtins[];
extern const size_t builtin_count;

/* NULL if there is none. */
const builtin *find_builtin(const char *name);
bool build_builtin(scene *s, const builtin *which, const load_options *options, fault *why);

#endif
