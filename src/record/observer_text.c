#include "observer_text.h"

#include "base/numbers.h"

#include <glib.h>
#include <jansson.h>
#include <math.h>

/* The runs of doubles in an observer. */
typedef struct {
    const char *key;
    double *values;
    size_t count;
} run;

enum { RUNS = 12 };

static void list_runs(observer *o, run runs[RUNS]) {
    tally *t = &o->tally;
    const run all[RUNS] = {{"samples", (double *)o->samples, o->sample_count * SAMPLE_VALUES},
                           {"lifetimes", o->lifetimes, LIFETIME_BINS},
                           {"first_energy", &o->first_energy, 1},
                           {"bodies_then", &o->bodies_then, 1},
                           {"count", &t->count, 1},
                           {"sum", &t->sum, 1},
                           {"start", &t->start, 1},
                           {"last", &t->last, 1},
                           {"first_time", &t->first_time, 1},
                           {"last_time", &t->last_time, 1},
                           {"theory", &t->theory, 1},
                           {"values", t->values, KEPT_VALUES}};
    for (int i = 0; i < RUNS; i++) runs[i] = all[i];
}

#define LAYOUT "{sI sI sI sI ss}"

char *observer_text(const observer *o) {
    run runs[RUNS];
    if (!o->steps) return NULL;
    json_t *json = json_pack(LAYOUT, "steps", (json_int_t)o->steps, "stride", (json_int_t)o->stride,
                             "sample_count", (json_int_t)o->sample_count, "measured_steps",
                             (json_int_t)o->tally.steps, "lapse", o->lapse.text);
    list_runs((observer *)o, runs);
    for (const run *r = runs; r < runs + RUNS; r++) {
        json_t *list = json_array();
        for (size_t i = 0; i < r->count; i++)
            json_array_append_new(list,
                                  isfinite(r->values[i]) ? json_real(r->values[i]) : json_null());
        json_object_set_new(json, r->key, list);
    }
    char *dumped = json_dumps(json, JSON_COMPACT), *text = g_strdup(dumped);
    free(dumped);
    json_decref(json);
    return text;
}

static bool read_observer(json_t *json, observer *o) {
    run runs[RUNS];
    json_int_t steps, stride, count, measured;
    const char *lapse;
    if (json_unpack(json, LAYOUT, "steps", &steps, "stride", &stride, "sample_count", &count,
                    "measured_steps", &measured, "lapse", &lapse) ||
        steps < 1 || steps > 1000000000000000 || stride < 1 || stride > steps ||
        count != (steps - 1) / stride + 1 || count > MAX_POINTS || measured < 0 || measured > steps)
        return false;
    o->steps = steps, o->stride = stride, o->sample_count = (size_t)count;
    o->tally.steps = measured;
    o->lapse = say("%s", lapse);
    list_runs(o, runs);
    for (const run *r = runs; r < runs + RUNS; r++) {
        const json_t *list = json_object_get(json, r->key);
        if (json_array_size(list) != r->count) return false;
        for (size_t i = 0; i < r->count; i++) {
            const json_t *value = json_array_get(list, i);
            r->values[i] = json_is_number(value) ? json_number_value(value) : NAN;
        }
    }
    return true;
}

observer observer_from_text(const char *text) {
    observer o = {0};
    json_t *json = text ? json_loads(text, 0, NULL) : NULL;
    bool read = json && read_observer(json, &o);
    json_decref(json);
    return read ? o : (observer){0};
}
