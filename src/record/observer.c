#include "observer.h"

#include "experiments.h"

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
                                    (double)stats->begun / JO_STEP_SECONDS, stats->kinetic_energy,
                                    stats->potential_energy};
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
    experiment_step(o, s, stats);
}

void add_samples(const observer *o, int value, series *line) {
    for (size_t i = 0; i < o->sample_count; i++)
        series_add(line, o->samples[i][SAMPLE_TIME], o->samples[i][value]);
}

static void make_bins(series *bars, size_t count, double low, double high) {
    for (size_t i = 0; i < count; i++)
        series_add(bars, low + (high - low) * ((double)i + 0.5) / (double)count, 0);
}

/* What is past the last bin counts in it. */
static void add_to_bin(series *bars, double x, double weight) {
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
        if (walk.body->type == JO_DYNAMIC) top = fmax(top, speed_of(walk.body));
    top = exp2(ceil(2 * log2(top)) / 2); /* In stages, so that the bins keep still. */
    make_bins(bars, BINS, 0, top);
    for (body_walk walk = {world}; next_body(&walk);)
        if (walk.body->type == JO_DYNAMIC)
            add_to_bin(bars, speed_of(walk.body), BINS / top / count);
    return top;
}

static void chart_energy(const observer *o, chart *c) {
    chart_begin(c, "Energy", "time, s", "J");
    add_samples(o, SAMPLE_KINETIC, chart_add(c, "kinetic", AS_LINE));
    add_samples(o, SAMPLE_POTENTIAL, chart_add(c, "potential", AS_LINE));
    series *total = chart_add(c, "total", AS_LINE);
    for (size_t i = 0; i < o->sample_count; i++)
        series_add(total, o->samples[i][SAMPLE_TIME],
                   o->samples[i][SAMPLE_KINETIC] + o->samples[i][SAMPLE_POTENTIAL]);
}

static void chart_forces(jo_contact_list open, chart *c) {
    double total = 0;
    EACH (contact, open) total += contact->normal_force;
    chart_begin(c, "Contact forces", "normal force, N (last bar: all above)", "contacts");
    series *bars = chart_add(c, NULL, AS_BARS);
    make_bins(bars, 30, 0,
              total > 0 ? exp2(ceil(2 * log2(5 * total / (double)open.count)) / 2) : 1);
    EACH (contact, open) add_to_bin(bars, contact->normal_force, 1);
}

static void chart_rose(jo_contact_list open, chart *c) {
    enum { PETALS = 24 };
    chart_begin(c, "Contact directions", "", "contacts per 15°");
    series *petals = chart_add(c, NULL, AS_ROSE);
    for (int i = 0; i < PETALS; i++) series_add(petals, 2 * PI * i / PETALS, 0);
    EACH (contact, open) {
        long petal = lround(limit(atan2f(contact->normal.y, contact->normal.x), -PI, PI) * PETALS /
                            (2 * PI)) +
                     PETALS;
        petals->y[petal % PETALS]++;
        petals->y[(petal + PETALS / 2) % PETALS]++;
    }
}

static void chart_coordination(const jo_world *world, chart *c) {
    chart_begin(c, "Contacts per body", "contacts (last bar: all above)", "bodies");
    series *bars = chart_add(c, NULL, AS_BARS);
    make_bins(bars, 9, -0.5, 8.5);
    for (body_walk walk = {world}; next_body(&walk);)
        if (walk.body->type == JO_DYNAMIC) add_to_bin(bars, walk.body->contacts, 1);
}

static void chart_lifetimes(const observer *o, chart *c) {
    chart_begin(c, "Contact lifetimes", "n, for a life of 2^n steps", "ended contacts");
    series *bars = chart_add(c, NULL, AS_BARS);
    for (int i = 0; i < LIFETIME_BINS; i++) series_add(bars, i, o->lifetimes[i]);
}

bool observed_chart(const observer *o, scene *s, chart_kind kind, chart *c) {
    jo_contact_list open = {NULL, 0};
    if ((kind == CHART_FORCES || kind == CHART_ROSE) && jo_world_contacts(s->world, &open))
        return false;
    switch (kind) {
    case CHART_EXPERIMENT: return experiment_chart(o, s, c);
    case CHART_CONTACTS:
        chart_begin(c, "Contacts", "time, s", "open contacts");
        add_samples(o, SAMPLE_CONTACTS, chart_add(c, NULL, AS_LINE));
        break;
    case CHART_RATE:
        chart_begin(c, "Collision rate", "time, s", "contacts begun per s");
        add_samples(o, SAMPLE_RATE, chart_add(c, NULL, AS_LINE));
        break;
    case CHART_ENERGY: chart_energy(o, c); break;
    case CHART_FORCES: chart_forces(open, c); break;
    case CHART_LIFETIMES: chart_lifetimes(o, c); break;
    case CHART_SPEEDS:
        chart_begin(c, "Speeds", "speed, m/s", "probability per m/s");
        add_speeds(s->world, chart_add(c, NULL, AS_BARS));
        break;
    case CHART_COORDINATION: chart_coordination(s->world, c); break;
    default: chart_rose(open, c); break;
    }
    return true;
}
