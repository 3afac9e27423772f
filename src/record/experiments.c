#include "experiments.h"

#include "disturbance.h"

#include <math.h>

#define EXPERIMENT_ROW(constant, word, ...) &word##_experiment,
static const experiment *const experiments[] = {&(experiment){0}, EXPERIMENTS(EXPERIMENT_ROW)};

void experiment_step(observer *o, scene *s, const jo_stats *stats) {
    if (s->experiment && !*o->lapse.text)
        o->lapse = find_disturbance(s, experiments[s->experiment]->hands_off);
    if (experiments[s->experiment]->step) experiments[s->experiment]->step(o, s, stats);
}

findings experiment_findings(const observer *o, scene *s) {
    findings f = {.law = experiments[s->experiment]->law,
                  .power = experiments[s->experiment]->power,
                  .power_key = experiments[s->experiment]->power_key};
    if (f.law) experiments[s->experiment]->find(o, s, &f);
    if (*o->lapse.text) f.lapse = o->lapse.text;
    for (size_t i = 0; f.lapse && i < f.count; i++) f.items[i].theory = NAN;
    return f;
}

bool has_experiment_chart(const scene *s) { return experiments[s->experiment]->chart; }

bool experiment_chart(const observer *o, scene *s, chart *c) {
    if (experiments[s->experiment]->chart) experiments[s->experiment]->chart(o, s, c);
    return experiments[s->experiment]->chart;
}

phrase say_finding(double value) { return isfinite(value) ? say("%.4g", value) : say("-"); }
