/* What each experiment measures, and its theory. Every theory takes its inputs from the scene as it
 * is, so it follows the user's edits. */
#ifndef RECORD_THEORIES_H
#define RECORD_THEORIES_H

#include "observer.h"

#include <jostle/jostle.h>

/* A value that isn't known yet is NaN. */
typedef struct {
    const char *key, *name, *unit;
    double measured, theory;
} finding;

typedef struct {
    const char *law; /* NULL if the scene is no experiment */
    finding items[3];
    size_t count;
} findings;

/* `step` and `chart` may be NULL. */
typedef struct {
    const char *law;
    void (*step)(observer *o, scene *s, const jo_stats *stats);
    void (*find)(const observer *o, scene *s, findings *f);
    void (*chart)(const observer *o, scene *s, chart *c);
} experiment;

#define DECLARE_EXPERIMENT(constant, word) extern const experiment word##_experiment;
EXPERIMENTS(DECLARE_EXPERIMENT)

#endif
