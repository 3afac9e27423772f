#include "observer.h"

#include "energy.h"
#include "scene/survey.h"

#include <math.h>
#include <string.h>

static void halve_samples(observer *o) {
    for (size_t i = 0; i < MAX_POINTS / 2; i++)
        for (int k = 0; k < SAMPLE_VALUES; k++)
            o->samples[i][k] = (o->samples[2 * i][k] + o->samples[2 * i + 1][k]) / 2;
    o->sample_count = MAX_POINTS / 2;
    o->stride *= 2;
}

void observe_step(observer *o, scene *s, const jo_stats *stats) {
    double values[SAMPLE_VALUES] = {stats->time, (double)stats->contacts,
                                    (double)stats->begun / step_length(s), stats->kinetic_energy,
                                    stats->potential_energy};
    if (s->fixtures.region_count && o->steps % STEPS_BETWEEN_MEASURES == 0) {
        jo_region whole = s->fixtures.regions[0].place;
        whole.across = whole.up = 1;
        jo_world_measure(s->world, &whole, &o->region);
    }
    values[SAMPLE_PACKING] = o->region.packing_fraction;
    values[SAMPLE_STRESS_XX] = o->region.stress_xx, values[SAMPLE_STRESS_XY] = o->region.stress_xy,
    values[SAMPLE_STRESS_YY] = o->region.stress_yy;
    if (!o->steps || (double)stats->bodies != o->bodies_then ||
        (s->applied && s->script.items[s->applied - 1].step + 1 == stats->step &&
         !s->script.items[s->applied - 1].cosmetic))
        o->first_energy = total_of(account_energy(s->world)),
        o->bodies_then = (double)stats->bodies;
    if (!o->stride) o->stride = 1;
    if (o->steps % o->stride == 0) {
        if (o->sample_count == MAX_POINTS) halve_samples(o);
        memset(o->samples[o->sample_count++], 0, sizeof values);
    }
    double *mean = o->samples[o->sample_count - 1], held = (double)(o->steps++ % o->stride + 1);
    for (int k = 0; k < SAMPLE_VALUES; k++) mean[k] += (values[k] - mean[k]) / held;

    jo_contact_list ended = jo_world_contacts_ended(s->world);
    EACH (c, ended) {
        int bin = 0;
        while (bin + 1 < LIFETIME_BINS && c->begin_step <= stats->step + 1 - (2 << bin)) bin++;
        o->lifetimes[bin]++;
    }
}

void add_samples(const observer *o, int value, series *line) {
    for (size_t i = 0; i < o->sample_count; i++)
        series_add(line, o->samples[i][SAMPLE_TIME], o->samples[i][value]);
}

void make_bins(series *bars, size_t count, double low, double high) {
    for (size_t i = 0; i < count; i++)
        series_add(bars, low + (high - low) * ((double)i + 0.5) / (double)count, 0);
}

void add_to_bin(series *bars, double x, double weight) {
    if (bars->count < 2 || !isfinite(x)) return;
    double place = (x - bars->x[0]) / (bars->x[1] - bars->x[0]) + 0.5;
    if (isfinite(place)) bars->y[(size_t)limit(place, 0, (double)bars->count - 1)] += weight;
}

static double speed_of(const jo_body_state *body) {
    return hypotf(body->velocity.x, body->velocity.y);
}

double add_speeds(const jo_world *world, series *bars) {
    enum { BINS = 30 };
    double top = 1e-3, count = (double)jo_world_profile(world).bodies;
    for (body_walk walk = {world}; next_body(&walk);)
        if (is_grain(walk.body)) top = fmax(top, speed_of(walk.body));
    top = exp2(ceil(2 * log2(top)) / 2); /* In stages, so that the bins keep still. */
    make_bins(bars, BINS, 0, top);
    for (body_walk walk = {world}; next_body(&walk);)
        if (is_grain(walk.body)) add_to_bin(bars, speed_of(walk.body), BINS / top / count);
    return top;
}
