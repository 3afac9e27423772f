#include "catalog.h"

#include "base/numbers.h"
#include "recipes.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

const char *const topic_names[TOPICS] = {
    "To play with", "Forces and motion", "Oscillations, waves and orbits", "Heat and chance",
    "Grains",       "Stress tests"};

#define ROW(name, topic, title, summary, count, scales)                                            \
    {TOPIC_##topic, #name, title, summary, build_##name, count, scales},
const builtin builtins[] = {BUILTINS(ROW)};
const size_t builtin_count = COUNT(builtins);

const builtin *find_builtin(const char *name) {
    const char *asked = g_str_has_prefix(name, "http") ? strstr(name, "?scene=") : NULL;
    if (asked) name = asked + strlen("?scene="); /* the site's address for it */
    for (size_t i = 0; i < builtin_count; i++)
        if (!strcmp(builtins[i].name, name)) return &builtins[i];
    return NULL;
}

bool build_builtin(scene *s, const builtin *which, const load_options *options, fault *why) {
    uint32_t count = options->count ? options->count : which->usual_count;
    builder b = {s, count, {options->seed}, false, why, {&options->overrides}};
    if (which->usual_count)
        b.count = count = (uint32_t)parameter(&b, "count", count, 1, JO_MAX_BODIES);
    if (options->count && !which->usual_count)
        return fail(why, "%s has no size for %s to set", which->name,
                    option_named(s, "count").text);
    snprintf(s->title, sizeof s->title, "%s", which->name);
    which->build(&b);
    if (b.failed)
        return count != which->usual_count ? fail_at(why, "%s with %s %u", which->name,
                                                     option_named(s, "count").text, count)
                                           : fail_at(why, "%s", which->name);
    return apply_overrides(s, &b.parameters, why);
}
