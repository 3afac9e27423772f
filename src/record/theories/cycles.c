/* The lessons on what repeats: resonance, waves, orbits and a piston's stroke. */
#include "base/plane.h"
#include "record/free_body.h"
#include "theories.h"

static jo_body_state state_of(const scene *s, jo_body id) {
    jo_body_state body = {.id = JO_NONE};
    jo_world_state(s->world, id, &body);
    return body;
}

enum { SPRINGS = 3, LOWEST = 0, HIGHEST, SWING, SWING_VALUES };

/* Half of each load's range, over the last whole cycle of the beam. */
static void step_resonance(observer *o, scene *s, const jo_stats *stats) {
    joint_walk walk = {s->world};
    double cycle = 0;
    for (size_t i = 0; i < SPRINGS && next_own_joint(s, &walk); i++) {
        double *v = o->tally.values + i * SWING_VALUES, y = walk.joint.anchor_b.y;
        cycle = floor(stats->time * def_of(s, walk.joint.def.body_a).oscillation.frequency) + 1;
        if (cycle != o->tally.count)
            v[SWING] = (v[HIGHEST] - v[LOWEST]) / 2, v[LOWEST] = v[HIGHEST] = y;
        v[LOWEST] = fmin(v[LOWEST], y), v[HIGHEST] = fmax(v[HIGHEST], y);
    }
    o->tally.count = cycle;
}

/* The steady amplitude of a damped oscillator whose base is shaken. */
static void find_resonance(const observer *o, scene *s, findings *f) {
    static const char *const keys[] = {"amplitude_a", "amplitude_b", "amplitude_c"},
                             *const names[] = {"Swing, soft", "Swing, in tune", "Swing, stiff"};
    joint_walk walk = {s->world};
    for (size_t i = 0; i < SPRINGS && next_own_joint(s, &walk); i++) {
        const jo_joint_def *coil = &walk.joint.def;
        jo_oscillation shake = def_of(s, coil->body_a).oscillation;
        double rate = 2 * PI * shake.frequency, viscous = coil->damping * rate;
        add_finding(
            f, (finding){keys[i], names[i], "m",
                         o->tally.count > 1 ? o->tally.values[i * SWING_VALUES + SWING] : NAN,
                         fabsf(shake.amplitude.y) * hypot(coil->stiffness, viscous) /
                             hypot(coil->stiffness - state_of(s, coil->body_b).mass * rate * rate,
                                   viscous)});
    }
}

const experiment resonance_experiment = {"Resonance", step_resonance, find_resonance};

/* The pulse is where the fourth power of the height is centred. It is timed until it nears the end.
 */
static void step_waves(observer *o, scene *s, const jo_stats *stats) {
    tally *t = &o->tally;
    double weight = 0, place = 0, end = ensemble_of(s).last.position.x;
    for (body_walk walk = {s->world}; next_body(&walk) && is_original(s, walk.body->id);) {
        double own = pow(walk.body->position.y, 4);
        weight += own, place += own * walk.body->position.x;
    }
    if (t->count > 0 || !(weight > 0)) return;
    time_pulse(t, place / weight, stats->time, 0.75 * end);
}

static void find_waves(const observer *o, scene *s, findings *f) {
    const tally *t = &o->tally;
    ensemble e = ensemble_of(s);
    jo_joint_state link = {0};
    jo_world_joint(s->world, 0, &link);
    add_finding(f, (finding){"wave_speed", "Speed of the pulse", "m/s", speed_of_pulse(t),
                             sqrt(def_of(s, e.last.id).force.x * link.def.length / e.mass)});
}

const experiment waves_experiment = {"A wave on a string", step_waves, find_waves,
                                     .hands_off = true};

enum {
    BEARING,
    TURNED,
    LAP_START,
    PERIOD,
    NEAREST,
    FARTHEST,
    SLOWEST_SWEEP,
    FASTEST_SWEEP,
    ORBIT_VALUES
};

static void follow_orbit(double *v, jo_point arm, jo_vec2 velocity, double time, double step,
                         bool first) {
    double bearing = atan2(arm.y, arm.x), radius = hypot(arm.x, arm.y),
           sweep = fabs(arm.x * velocity.y - arm.y * velocity.x) / 2,
           turn = first ? 0 : fabs(remainder(bearing - v[BEARING], 2 * PI));
    if (first) v[LAP_START] = time, v[NEAREST] = radius, v[SLOWEST_SWEEP] = sweep, v[PERIOD] = NAN;
    v[BEARING] = bearing, v[TURNED] += turn;
    v[NEAREST] = fmin(v[NEAREST], radius), v[FARTHEST] = fmax(v[FARTHEST], radius);
    v[SLOWEST_SWEEP] = fmin(v[SLOWEST_SWEEP], sweep),
    v[FASTEST_SWEEP] = fmax(v[FASTEST_SWEEP], sweep);
    if (v[TURNED] < 2 * PI) return;
    v[TURNED] -= 2 * PI;
    v[PERIOD] = time - step * v[TURNED] / turn - v[LAP_START];
    v[LAP_START] += v[PERIOD];
}

/* The sun is the first body. */
static void step_kepler(observer *o, scene *s, const jo_stats *stats) {
    ensemble e = ensemble_of(s);
    jo_point sun = state_of(s, 0).position;
    for (size_t i = 0; i < 2; i++) {
        const jo_body_state *planet = i ? &e.last : &e.first;
        follow_orbit(o->tally.values + i * ORBIT_VALUES,
                     (jo_point){planet->position.x - sun.x, planet->position.y - sun.y},
                     planet->velocity, stats->time, step_length(s), o->steps == 1);
    }
}

static void find_kepler(const observer *o, scene *s, findings *f) {
    const double *outer = o->tally.values + ORBIT_VALUES, known = o->steps ? 1 : NAN;
    for (size_t i = 0; i < 2; i++) {
        const double *v = o->tally.values + i * ORBIT_VALUES;
        add_finding(
            f, (finding){
                   i ? "third_law_b" : "third_law_a", i ? "T² / a³, outer" : "T² / a³, inner",
                   "s²/m³", v[PERIOD] * v[PERIOD] / pow((v[NEAREST] + v[FARTHEST]) / 2, 3),
                   4 * PI * PI /
                       (jo_world_settings(s->world).gravitational_constant * def_of(s, 0).mass)});
    }
    add_finding(f, (finding){"area_ratio", "Sweep, most / least", "",
                             known * outer[FASTEST_SWEEP] / outer[SLOWEST_SWEEP], 1});
}

const experiment kepler_experiment = {"Kepler's laws", step_kepler, find_kepler, .hands_off = true};

/* The gas lies between x = 0 and the piston. Its volume is an area: that which the centres can
 * reach. */
typedef struct {
    jo_body_state piston;
    double volume, least, greatest, filled;
    ensemble gas;
} cylinder;

static cylinder cylinder_of(const scene *s) {
    cylinder c = {moving_wall(s), .gas = ensemble_of(s)};
    double height = 2 * (c.piston.half_size.y - c.gas.radius);
    jo_oscillation stroke = def_of(s, c.piston.id).oscillation;
    double middle = c.piston.position.x - c.piston.half_size.x - 2 * c.gas.radius -
                    stroke.amplitude.x * sin(2 * PI * stroke.frequency * time_now(s));
    c.volume = (c.piston.position.x - c.piston.half_size.x - 2 * c.gas.radius) * height;
    c.least = (middle - fabsf(stroke.amplitude.x)) * height,
    c.greatest = (middle + fabsf(stroke.amplitude.x)) * height;
    c.filled = c.gas.count * PI * c.gas.radius * c.gas.radius;
    return c;
}

/* P V / N k T of hard discs (Henderson, 1975), and its integral over the logarithm of the packing.
 */
static double compressibility(double packing) {
    return (1 + packing * packing / 8) / pow(1 - packing, 2);
}
static double adiabat(double packing) {
    return log(packing) - 7.0 / 8 * log(1 - packing) + 9.0 / 8 / (1 - packing);
}

static double foreseen_heat(const tally *t, const cylinder *c, double volume) {
    return t->start * exp(adiabat(c->filled / volume) - t->theory);
}

static double foreseen_pressure(const tally *t, const cylinder *c, double volume) {
    return c->gas.count * foreseen_heat(t, c, volume) / volume *
           compressibility(c->filled / volume);
}

enum { VOLUMES = 16, RECENT = 2 * VOLUMES, RECENT_THEORY, RECENT_WEIGHT, SMOOTHING_STEPS = 120 };

static void step_piston(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    tally *t = &o->tally;
    cylinder c = cylinder_of(s);
    if (c.piston.id == JO_NONE || !(c.volume > c.filled)) return;
    if (!t->steps++) t->start = c.gas.heat, t->theory = adiabat(c.filled / c.volume);
    double pressure = contact_forces_on(s->world, &c.piston).normal /
                      (2 * (c.piston.half_size.y - c.gas.radius)),
           now[] = {pressure, foreseen_pressure(t, &c, c.volume), 1};
    size_t bin = (size_t)limit(VOLUMES * (c.volume - c.least) / fmax(c.greatest - c.least, 1e-9), 0,
                               VOLUMES - 1);
    t->values[bin] += pressure, t->values[VOLUMES + bin]++;
    for (int i = 0; i < 3; i++)
        t->values[RECENT + i] += (now[i] - t->values[RECENT + i]) / SMOOTHING_STEPS;
}

static void find_piston(const observer *o, scene *s, findings *f) {
    const tally *t = &o->tally;
    cylinder c = cylinder_of(s);
    add_finding(f, (finding){"temperature", "Temperature, as k T", "J", c.gas.heat,
                             t->steps ? foreseen_heat(t, &c, c.volume) : NAN});
    add_finding(f, (finding){"pressure", "Pressure", "N/m",
                             t->values[RECENT] / t->values[RECENT_WEIGHT],
                             t->values[RECENT_THEORY] / t->values[RECENT_WEIGHT]});
    add_finding(f, (finding){"volume", "Volume", "m²", c.volume, NAN});
}

static void chart_piston(const observer *o, scene *s, chart *c) {
    const tally *t = &o->tally;
    cylinder now = cylinder_of(s);
    chart_begin(c, "Pressure against volume", "volume, m²", "N/m");
    series *measured = chart_add(c, "measured", AS_MARKED_LINE),
           *theory = chart_add(c, "theory", AS_LINE);
    for (int i = 0; i < VOLUMES && t->steps; i++) {
        double volume = now.least + (i + 0.5) / VOLUMES * (now.greatest - now.least);
        series_add(measured, volume, t->values[i] / t->values[VOLUMES + i]);
        series_add(theory, volume, foreseen_pressure(t, &now, volume));
    }
}

const experiment piston_experiment = {"An adiabatic gas", step_piston, find_piston, chart_piston,
                                      .hands_off = true};
