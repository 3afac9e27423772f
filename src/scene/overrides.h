/* What --set changes: a scene's own parameters, the scene's keys, and the grains' material. */
#ifndef SCENE_OVERRIDES_H
#define SCENE_OVERRIDES_H

#include "scene/load_options.h"
#include "scene/scene.h"

enum { MOST_PARAMETERS = 64 };

/* What a built-in or a file has asked for, as it is built. */
typedef struct {
    const override_list *given;
    const char *asked[MOST_PARAMETERS];
    size_t asked_count;
} parameter_set;

/* The text that is given for it; else NULL. */
const char *ask_for(parameter_set *set, const char *name);
/* Leaves `value` alone if it isn't given. */
bool read_parameter(parameter_set *set, const char *name, double low, double high, double *value,
                    fault *why);
/* All that the scene didn't ask for. */
bool apply_overrides(scene *s, const parameter_set *set, fault *why);

#endif
