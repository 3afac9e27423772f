/* What each experiment measures, and its theory. Every theory takes its inputs from the scene as it
 * is, so it follows the user's edits. */
#ifndef RECORD_THEORIES_THEORIES_H
#define RECORD_THEORIES_THEORIES_H

#include "record/observer.h"
#include "scene/survey.h"

#include <jostle/jostle.h>
#include <math.h>

/* A value that isn't known yet is NaN. */
typedef struct {
    const char *key, *name, *unit;
    double measured, theory;
} finding;

typedef struct {
    const char *law; /* NULL if the scene is no experiment */
    finding items[4];
    size_t count;
    double power; /* these are its experiment's */
    const char *power_key;
    const char *lapse; /* why the theory no longer applies; else NULL */
} findings;

/* `step` and `chart` may be NULL. */
typedef struct {
    const char *law;
    void (*step)(observer *o, scene *s, const jo_stats *stats);
    void (*find)(const observer *o, scene *s, findings *f);
    void (*chart)(const observer *o, scene *s, chart *c);
    /* If not 0, the second finding goes as this power of the third, as a sweep of that key can
     * show. */
    double power;
    const char *power_key;
    bool hands_off; /* its theory follows from how it starts, so a later change spoils it */
} experiment;

static inline void add_finding(findings *f, finding item) { f->items[f->count++] = item; }
/* Notes where a pulse is now. Once it has passed `goal`, the tally's count is 1. */
static inline void time_pulse(tally *t, double place, double time, double goal) {
    if (!t->steps++) t->start = place, t->first_time = time;
    t->last = place, t->last_time = time;
    t->count = place > goal;
}

static inline double speed_of_pulse(const tally *t) {
    return (t->last - t->start) / (t->last_time - t->first_time);
}

static inline double seconds_of(const scene *s, int64_t steps) {
    return (double)steps * step_length(s);
}

static inline double gravity_of(const scene *s) {
    jo_vec2 g = jo_world_settings(s->world).gravity;
    return hypotf(g.x, g.y);
}

/* The experiment's grains, taken together. */
typedef struct {
    double count, mass, radius, speed, heat; /* means; `heat` is kT, the mean kinetic energy */
    double area;
    jo_body_state first, last, largest;
} ensemble;

ensemble ensemble_of(const scene *s);
/* The first body that is steered. Its id is JO_NONE if there is none. */
jo_body_state moving_wall(const scene *s);
bool is_about_bulk(const scene *s);
/* One that the experiment was made with, or the world. */
static inline bool is_original(const scene *s, jo_body id) {
    return id < s->experiment_bodies || id == JO_NONE;
}
/* The next between such bodies. At the end, the walk keeps the last that it found. */
bool next_own_joint(const scene *s, joint_walk *walk);
/* Zeros if there is no such body. */
jo_body_def def_of(const scene *s, jo_body id);

#define DECLARE_EXPERIMENT(constant, word, ...) extern const experiment word##_experiment;
EXPERIMENTS(DECLARE_EXPERIMENT)

#endif
