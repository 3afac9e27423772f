/* The gases, the pendulums, the blocks that count out pi, and Galton's board. */
#include "theories.h"

#include "scene/shapes.h"
#include "scene/survey.h"

#include <math.h>

/* The discs start on a lattice, and need this many steps to mix. */
enum { MIXING_STEPS = 120 };

/* It has the room that its discs span, less the walls within that. */
static ensemble gas_of(const scene *s) {
    const jo_world *world = s->world;
    ensemble e = ensemble_of(s);
    jo_cell cell = jo_world_settings(world).periodic;
    area held = area_of_bodies(world, 1U << JO_DYNAMIC);
    if (cell.max.x > cell.min.x) held.min.x = cell.min.x, held.max.x = cell.max.x;
    if (cell.max.y > cell.min.y) held.min.y = cell.min.y, held.max.y = cell.max.y;
    e.area = (held.max.x - held.min.x) * (held.max.y - held.min.y);
    for (body_walk walk = {world}; next_body(&walk);)
        if (!is_grain(walk.body) && !walk.body->sensor && area_holds(held, walk.body->position))
            e.area -= walk.body->area;
    return e;
}

static bool is_disc(jo_world *world, jo_body id) {
    jo_body_state body;
    return !jo_world_state(world, id, &body) && is_grain(&body);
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

static void step_gas(observer *o, scene *s, const jo_stats *stats) {
    if (o->steps <= MIXING_STEPS) return;
    /* Every disc of a pair has a collision, and a wall has none. */

    jo_contact_list ended = jo_world_contacts_ended(s->world);
    EACH (c, ended)
        o->tally.count += is_disc(s->world, c->body_a) && is_disc(s->world, c->body_b) ? 2 : 0;
    o->tally.sum += stats->pressure;
    o->tally.steps++;
}

static void find_gas(const observer *o, scene *s, findings *f) {
    ensemble e = gas_of(s);
    const tally *t = &o->tally;
    add_finding(
        f, (finding){"mean_speed", "Mean speed", "m/s", e.speed, sqrt(PI * e.heat / (2 * e.mass))});
    add_finding(f, (finding){"collision_rate", "Collisions per disc", "1/s",
                             t->count / e.count / seconds_of(s, t->steps), enskog_rate(e)});
    add_finding(f, (finding){"pressure", "Pressure", "N/m", t->sum / (double)t->steps,
                             e.count * e.heat / e.area * (1 + 2 * filled_share(e) * crowding(e))});
}

static void chart_gas(const observer *o, scene *s, chart *c) {
    (void)o;
    ensemble e = ensemble_of(s);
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
    ensemble e = gas_of(s);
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

const experiment cooling_experiment = {"Haff's law", step_cooling, find_cooling, chart_cooling,
                                       .hands_off = true};

static void step_pi(observer *o, scene *s, const jo_stats *stats) {
    (void)s;
    o->tally.count += (double)stats->bounces;
}

static void find_pi(const observer *o, scene *s, findings *f) {
    ensemble e = ensemble_of(s);
    double turn = atan(sqrt((double)e.first.mass / e.last.mass));
    add_finding(
        f, (finding){"collisions", "Collisions", "", o->tally.count, ceil(PI / turn - 1e-6) - 1});
}

const experiment pi_experiment = {"Galperin's digits of pi", step_pi, find_pi, .hands_off = true};

/* A bob on the first or last joint: its angle from straight down, and its arm's length. */
static bool swing_of(const scene *s, bool last, double *angle, double *length) {
    jo_vec2 g = jo_world_settings(s->world).gravity;
    joint_walk walk = {s->world};
    if (!next_own_joint(s, &walk)) return false;
    while (last && next_own_joint(s, &walk)) continue;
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

const experiment cradle_experiment = {"Newton's cradle", step_cradle, find_cradle,
                                      .hands_off = true};

/* A period is twice the time between two passes of the lowest point. The exact one comes from the
 * arithmetic-geometric mean. */
static void step_pendulum(observer *o, scene *s, const jo_stats *stats) {
    tally *t = &o->tally;
    double angle, length;
    if (!swing_of(s, false, &angle, &length)) return;
    t->start = fmax(t->start, fabs(angle));
    if (angle * t->last < 0 && fabs(angle - t->last) < PI) {
        double time = stats->time - step_length(s) * angle / (angle - t->last), a = 1,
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

enum { MOST_ROWS = 60 };

/* The balls that are below the pegs, by bin. */
typedef struct {
    int rows;
    double bins[MOST_ROWS + 1], total;
} board;

static bool is_peg(const jo_body_state *body) {
    return body->type == JO_STATIC && body->shape == JO_CIRCLE;
}

static board board_of(const jo_world *world) {
    board b = {0};
    double heights[MOST_ROWS], pegs = 0, radius = 0;
    area last_row = NO_AREA;
    for (body_walk walk = {world}; next_body(&walk);) {
        if (!is_peg(walk.body)) continue;
        jo_point at = walk.body->position;
        int row = 0;
        radius = walk.body->half_size.x;
        while (row < b.rows && fabs(heights[row] - at.y) > radius / 2) row++;
        if (row == b.rows && row < MOST_ROWS) heights[b.rows++] = at.y;
        if (at.y < last_row.min.y - radius / 2) last_row = NO_AREA, pegs = 0;
        if (at.y < last_row.min.y + radius / 2)
            last_row = area_union(last_row, area_around(at, 0, 0)), pegs++;
    }
    double pitch = (last_row.max.x - last_row.min.x) / (pegs - 1);
    for (body_walk walk = {world}; pegs > 1 && next_body(&walk);) {
        double bin = round((walk.body->position.x - middle_of(last_row).x) / pitch + b.rows / 2.0);
        if (!is_grain(walk.body) || walk.body->position.y > last_row.min.y - 0.87 * pitch ||
            !(bin >= 0 && bin <= b.rows))
            continue;
        b.bins[(int)bin]++;
        b.total++;
    }
    return b;
}

static void find_galton(const observer *o, scene *s, findings *f) {
    (void)o;
    board b = board_of(s->world);
    double mean = 0, variance = 0;
    for (int i = 0; i <= b.rows; i++) mean += i * b.bins[i] / b.total;
    for (int i = 0; i <= b.rows; i++) variance += (i - mean) * (i - mean) * b.bins[i] / b.total;
    add_finding(f, (finding){"mean_bin", "Mean bin", "", mean, b.rows / 2.0});
    add_finding(
        f, (finding){"spread", "Standard deviation", "bins", sqrt(variance), sqrt(b.rows) / 2});
}

static void chart_galton(const observer *o, scene *s, chart *c) {
    (void)o;
    board b = board_of(s->world);
    double expected = ldexp(b.total, -b.rows);
    chart_begin(c, "The binomial law", "bin", "balls");
    series *measured = chart_add(c, "measured", AS_BARS),
           *theory = chart_add(c, "theory", AS_MARKED_LINE);
    for (int i = 0; i <= b.rows; i++) {
        series_add(measured, i, b.bins[i]);
        series_add(theory, i, expected);
        expected *= (double)(b.rows - i) / (i + 1);
    }
}

const experiment galton_experiment = {"The binomial law", NULL, find_galton, chart_galton};
