#include "theories.h"

#include "scene/builtin/recipes.h"
#include "scene/survey.h"

#include <math.h>

/* The discs start on a lattice, and need this many steps to mix. */
enum { MIXING_STEPS = 120, HOPPER_START = 120 };

/* The dynamic bodies, taken together. */
typedef struct {
    double count, mass, radius, speed, heat; /* means; `heat` is kT, the mean kinetic energy */
    double area;
    jo_body_state first, last;
} ensemble;

static ensemble ensemble_of(const jo_world *world) {
    ensemble e = {.first = {.id = JO_NONE}, .last = {.id = JO_NONE}};
    for (body_walk walk = {world}; next_body(&walk);) {
        const jo_body_state *body = walk.body;
        if (body->type != JO_DYNAMIC) continue;
        double square = body->velocity.x * body->velocity.x + body->velocity.y * body->velocity.y;
        if (e.count == 0) e.first = *body;
        e.last = *body;
        e.count++;
        e.mass += body->mass;
        e.radius += body->half_size.x;
        e.speed += sqrt(square);
        e.heat += body->mass * square / 2;
    }
    e.mass /= e.count;
    e.radius /= e.count;
    e.speed /= e.count;
    e.heat /= e.count;
    return e;
}

static ensemble gas_of(const jo_world *world) {
    ensemble e = ensemble_of(world);
    area held = area_of_bodies(world, 1U << JO_DYNAMIC);
    e.area = (held.max.x - held.min.x) * (held.max.y - held.min.y);
    return e;
}

static double filled_share(ensemble e) { return e.count * PI * e.radius * e.radius / e.area; }

/* The pair correlation at contact (Henderson, 1975). */
static double crowding(ensemble e) {
    double filled = filled_share(e);
    return (1 - 7 * filled / 16) / ((1 - filled) * (1 - filled));
}

static double enskog_rate(ensemble e) {
    return 4 * e.count / e.area * e.radius * crowding(e) * sqrt(PI * e.heat / e.mass);
}

static double seconds_of(int64_t steps) { return (double)steps * JO_STEP_SECONDS; }

static double gravity_of(const scene *s) {
    jo_vec2 g = jo_world_settings(s->world).gravity;
    return hypotf(g.x, g.y);
}

static void add_finding(findings *f, finding item) { f->items[f->count++] = item; }

static void step_gas(observer *o, scene *s, const jo_stats *stats) {
    if (o->steps <= MIXING_STEPS) return;
    /* Every disc of a pair has a collision, and a wall has none. Walls come first. */
    size_t walls = jo_world_profile(s->world).all_bodies - stats->bodies;
    jo_contact_list ended = jo_world_contacts_ended(s->world);
    EACH (c, ended) o->tally.count += c->body_a >= walls ? 2 : 0;
    o->tally.sum += stats->pressure;
    o->tally.steps++;
}

static void find_gas(const observer *o, scene *s, findings *f) {
    ensemble e = gas_of(s->world);
    const tally *t = &o->tally;
    add_finding(
        f, (finding){"mean_speed", "Mean speed", "m/s", e.speed, sqrt(PI * e.heat / (2 * e.mass))});
    add_finding(f, (finding){"collision_rate", "Collisions per disc", "1/s",
                             t->count / e.count / seconds_of(t->steps), enskog_rate(e)});
    add_finding(f, (finding){"pressure", "Pressure", "N/m", t->sum / (double)t->steps,
                             e.count * e.heat / e.area * (1 + 2 * filled_share(e) * crowding(e))});
}

static void chart_gas(const observer *o, scene *s, chart *c) {
    (void)o;
    ensemble e = ensemble_of(s->world);
    chart_begin(c, "Maxwell's speeds", "speed, m/s", "per m/s");
    double top = add_speeds(s->world, chart_add(c, "measured", AS_BARS)), k = e.mass / e.heat;
    series *theory = chart_add(c, "theory", AS_LINE);
    for (int i = 0; i <= 60; i++) {
        double v = top * i / 60;
        series_add(theory, v, k * v * exp(-k * v * v / 2));
    }
}

const experiment gas_experiment = {"Kinetic theory", step_gas, find_gas, chart_gas};

/* dT/dt = -(1 - e²) ω T / 2 with ω ∝ √T gives T = T0 / (1 + (1 - e²) ω0 t / 4)². */
static void step_cooling(observer *o, scene *s, const jo_stats *stats) {
    tally *t = &o->tally;
    t->last = stats->kinetic_energy;
    t->last_time = stats->time;
    if (o->steps != MIXING_STEPS) return;
    ensemble e = gas_of(s->world);
    jo_body_def def = {0};
    jo_world_get(s->world, e.last.id, &def);
    t->start = stats->kinetic_energy;
    t->first_time = stats->time;
    t->theory = (1 - def.restitution * def.restitution) * enskog_rate(e) / 4;
}

static double haff_energy(const tally *t, double time) {
    return t->start > 0 && time >= t->first_time
               ? t->start / pow(1 + t->theory * (time - t->first_time), 2)
               : NAN;
}

static void find_cooling(const observer *o, scene *s, findings *f) {
    (void)s;
    add_finding(f, (finding){"kinetic_energy", "Kinetic energy", "J", o->tally.last,
                             haff_energy(&o->tally, o->tally.last_time)});
}

static void chart_cooling(const observer *o, scene *s, chart *c) {
    (void)s;
    chart_begin(c, "Haff's law: kinetic energy", "time, s", "J");
    add_samples(o, SAMPLE_KINETIC, chart_add(c, "measured", AS_LINE));
    series *theory = chart_add(c, "theory", AS_LINE);
    for (size_t i = 0; i < o->sample_count; i++)
        series_add(theory, o->samples[i][SAMPLE_TIME],
                   haff_energy(&o->tally, o->samples[i][SAMPLE_TIME]));
}

const experiment cooling_experiment = {"Haff's law", step_cooling, find_cooling, chart_cooling};

static void step_pi(observer *o, scene *s, const jo_stats *stats) {
    (void)s;
    o->tally.count += (double)stats->bounces;
}

static void find_pi(const observer *o, scene *s, findings *f) {
    ensemble e = ensemble_of(s->world);
    double turn = atan(sqrt((double)e.first.mass / e.last.mass));
    add_finding(
        f, (finding){"collisions", "Collisions", "", o->tally.count, ceil(PI / turn - 1e-6) - 1});
}

const experiment pi_experiment = {"Galperin's digits of pi", step_pi, find_pi};

/* A bob on the first or last joint: its angle from straight down, and its arm's length. */
static bool swing_of(const scene *s, bool last, double *angle, double *length) {
    jo_vec2 g = jo_world_settings(s->world).gravity;
    joint_walk walk = {s->world};
    if (!next_joint(&walk)) return false;
    while (last && next_joint(&walk)) continue;
    double x = walk.joint.anchor_b.x - walk.joint.anchor_a.x,
           y = walk.joint.anchor_b.y - walk.joint.anchor_a.y;
    *angle = atan2(g.x * y - g.y * x, g.x * x + g.y * y);
    *length = hypot(x, y);
    return true;
}

static void step_cradle(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    double angle, length;
    if (swing_of(s, false, &angle, &length))
        o->tally.theory = fmax(o->tally.theory, length * (1 - cos(angle)));
    if (swing_of(s, true, &angle, &length))
        o->tally.sum = fmax(o->tally.sum, length * (1 - cos(angle)));
}

static void find_cradle(const observer *o, scene *s, findings *f) {
    (void)s;
    add_finding(f, (finding){"rise", "Rise of the last ball", "m", o->tally.sum, o->tally.theory});
}

const experiment cradle_experiment = {"Newton's cradle", step_cradle, find_cradle};

/* A period is twice the time between two passes of the lowest point. The exact one comes from the
 * arithmetic-geometric mean. */
static void step_pendulum(observer *o, scene *s, const jo_stats *stats) {
    tally *t = &o->tally;
    double angle, length;
    if (!swing_of(s, false, &angle, &length)) return;
    t->start = fmax(t->start, fabs(angle));
    if (angle * t->last < 0 && fabs(angle - t->last) < PI) {
        double time = stats->time - JO_STEP_SECONDS * angle / (angle - t->last), a = 1,
               b = cos(t->start / 2);
        for (int i = 0; i < 8; i++) {
            double mean = (a + b) / 2;
            b = sqrt(a * b);
            a = mean;
        }
        t->theory = 2 * PI * sqrt(length / gravity_of(s)) / a;
        t->sum = 2 * (time - t->last_time);
        t->last_time = time;
        t->start = 0;
        t->count++;
    }
    t->last = angle;
}

static void find_pendulum(const observer *o, scene *s, findings *f) {
    (void)s;
    const tally *t = &o->tally;
    add_finding(f, (finding){"period", "Period", "s", t->count > 1 ? t->sum : NAN,
                             t->count > 0 ? t->theory : NAN});
}

const experiment pendulum_experiment = {"The exact pendulum", step_pendulum, find_pendulum};

/* The balls that are below the pegs, by bin. */
static double count_bins(const scene *s, double bins[GALTON_ROWS + 1]) {
    double total = 0;
    for (body_walk walk = {s->world}; next_body(&walk);) {
        double bin = round(walk.body->position.x / GALTON_PITCH + GALTON_ROWS / 2.0);
        if (walk.body->type != JO_DYNAMIC || walk.body->position.y > 0 || bin < 0 ||
            bin > GALTON_ROWS)
            continue;
        bins[(int)bin]++;
        total++;
    }
    return total;
}

static void find_galton(const observer *o, scene *s, findings *f) {
    (void)o;
    double bins[GALTON_ROWS + 1] = {0}, total = count_bins(s, bins), mean = 0, variance = 0;
    for (int i = 0; i <= GALTON_ROWS; i++) mean += i * bins[i] / total;
    for (int i = 0; i <= GALTON_ROWS; i++) variance += (i - mean) * (i - mean) * bins[i] / total;
    add_finding(f, (finding){"mean_bin", "Mean bin", "", mean, GALTON_ROWS / 2.0});
    add_finding(f, (finding){"spread", "Standard deviation", "bins", sqrt(variance),
                             sqrt(GALTON_ROWS) / 2});
}

static void chart_galton(const observer *o, scene *s, chart *c) {
    (void)o;
    double bins[GALTON_ROWS + 1] = {0}, expected = ldexp(count_bins(s, bins), -GALTON_ROWS);
    chart_begin(c, "The binomial law", "bin", "balls");
    series *measured = chart_add(c, "measured", AS_BARS),
           *theory = chart_add(c, "theory", AS_MARKED_LINE);
    for (int i = 0; i <= GALTON_ROWS; i++) {
        series_add(measured, i, bins[i]);
        series_add(theory, i, expected);
        expected *= (double)(GALTON_ROWS - i) / (i + 1);
    }
}

const experiment galton_experiment = {"The binomial law", NULL, find_galton, chart_galton};

static void step_hopper(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    o->tally.count = s->fixtures.sink_count ? (double)s->fixtures.sinks[0].taken : 0;
    if (o->steps <= HOPPER_START) o->tally.start = o->tally.count;
    o->tally.steps += o->steps > HOPPER_START;
}

/* Grains, packed to 0.8, fall freely from a half circle over the opening, which is narrower by one
 * grain for their centres (Beverloo's empty annulus). The integral of (1 - x²)^¼ is 1.748. */
static void find_hopper(const observer *o, scene *s, findings *f) {
    double radius = ensemble_of(s->world).radius, arch = HOPPER_OPENING / 2 - radius;
    double flow = 0.8 / (PI * radius * radius) * 1.748 * sqrt(2 * gravity_of(s) * arch) * arch;
    add_finding(f, (finding){"flow_rate", "Flow rate", "grains/s",
                             (o->tally.count - o->tally.start) / seconds_of(o->tally.steps), flow});
}

const experiment hopper_experiment = {"Beverloo's law", step_hopper, find_hopper};
