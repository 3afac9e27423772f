/* The experiments on dense grains. */
#include "scene/survey.h"
#include "theories.h"

/* The first region, in so many layers. False if there is none. */
static bool measure_layers(scene *s, int count, jo_bulk *layers) {
    jo_region place = s->fixtures.regions[0].place;
    place.across = 1;
    place.up = count;
    return s->fixtures.region_count && !jo_world_measure(s->world, &place, layers);
}

static bool is_due(const observer *o) { return o->steps % STEPS_BETWEEN_MEASURES == 0; }

/* Between the figures of Silbert, Soft Matter 6, 2918 (2010). */
static void find_jam(const observer *o, scene *s, findings *f) {
    static const double table[][3] = {
        {0, 0.843, 3.96}, {0.1, 0.836, 3.73}, {0.5, 0.801, 3.15}, {1, 0.779, 2.91}};
    double friction = def_of(s, ensemble_of(s).first.id).friction;
    size_t row = 1;
    while (row + 1 < COUNT(table) && table[row][0] < friction) row++;
    const double *low = table[row - 1], *high = table[row];
    double share = friction > 1 ? NAN : (friction - low[0]) / (high[0] - low[0]);
    add_finding(f, (finding){"packing_fraction", "Packing fraction", "", o->region.packing_fraction,
                             low[1] + share * (high[1] - low[1])});
    add_finding(f, (finding){"coordination", "Loaded coordination", "",
                             o->region.coordination_loaded, low[2] + share * (high[2] - low[2])});
}

const experiment jam_experiment = {"Jamming", NULL, find_jam};

enum { SHEAR_LAYERS = 8, SHEAR_STRESS = 0, SHEAR_PRESSURE, SHEAR_PACKING, SHEAR_RATE };

/* It measures once the floor has gone three times the region's height. */
static void step_shear(observer *o, scene *s, const jo_stats *stats) {
    jo_bulk layers[SHEAR_LAYERS];
    double *sums = o->tally.values, height = s->fixtures.regions[0].place.size.y;
    if (!is_due(o) || fabsf(moving_wall(s).velocity.x) * stats->time < 3 * height ||
        !measure_layers(s, SHEAR_LAYERS, layers))
        return;
    for (int i = 0; i < SHEAR_LAYERS; i++) {
        double above = (i + 0.5) / SHEAR_LAYERS - 0.5,
               spread = (1 - 1.0 / (SHEAR_LAYERS * SHEAR_LAYERS)) / 12;
        sums[SHEAR_STRESS] += layers[i].stress_xy;
        sums[SHEAR_PRESSURE] += layers[i].stress_yy;
        sums[SHEAR_PACKING] += layers[i].packing_fraction;
        sums[SHEAR_RATE] += layers[i].velocity_x * above / spread / height; /* by least squares */
    }
    o->tally.count += SHEAR_LAYERS;
}

/* The fits of da Cruz and others, Physical Review E 72, 021309 (2005). */
static void find_shear(const observer *o, scene *s, findings *f) {
    const double *sums = o->tally.values, count = o->tally.count;
    ensemble e = ensemble_of(s);
    double inertial = fabs(sums[SHEAR_RATE] / count) * sqrt(e.mass * count / sums[SHEAR_PRESSURE]);
    bool smooth = def_of(s, e.first.id).friction == 0;
    add_finding(f, (finding){"effective_friction", "Shear over pressure", "",
                             fabs(sums[SHEAR_STRESS]) / sums[SHEAR_PRESSURE],
                             (smooth ? 0.11 : 0.22) + inertial});
    add_finding(f, (finding){"packing_fraction", "Packing fraction", "",
                             sums[SHEAR_PACKING] / count, smooth ? NAN : 0.81 - 0.3 * inertial});
    add_finding(f, (finding){"inertial", "Inertial number", "", inertial, NAN});
}

const experiment shear_experiment = {"Dense shear flow", step_shear, find_shear};

/* Each layer has its sums of vertical stress and of weight. */
enum {
    SILO_LAYERS = 12,
    SILO_WEIGHTS = SILO_LAYERS,
    SILO_ACROSS = 2 * SILO_LAYERS,
    SILO_DOWN,
    SILO_WALL_PUSH,
    SILO_WALL_LIFT
};

/* It measures once the floor has sunk by three grains. */
static void step_silo(observer *o, scene *s, const jo_stats *stats) {
    jo_bulk layers[SILO_LAYERS];
    jo_contact_list open;
    double *sums = o->tally.values;
    if (!is_due(o)) return;
    ensemble e = ensemble_of(s);
    if (fabsf(moving_wall(s).velocity.y) * stats->time < 6 * e.radius ||
        !measure_layers(s, SILO_LAYERS, layers) || jo_world_contacts(s->world, &open))
        return;
    area inside = area_of_region(&s->fixtures.regions[0].place);
    for (int i = 0; i < SILO_LAYERS; i++) {
        sums[i] += layers[i].stress_yy;
        sums[SILO_WEIGHTS + i] +=
            (double)layers[i].bodies * e.mass * gravity_of(s) / (inside.max.x - inside.min.x);
        sums[SILO_ACROSS] += layers[i].stress_xx;
        sums[SILO_DOWN] += layers[i].stress_yy;
    }
    EACH (c, open) {
        jo_body_state first;
        if (fabsf(c->normal.x) < 0.999F || c->point.y < inside.min.y ||
            jo_world_state(s->world, c->body_a, &first) || is_grain(&first))
            continue;
        sums[SILO_WALL_PUSH] += c->normal_force;
        sums[SILO_WALL_LIFT] += c->tangent_force * c->normal.x;
    }
    o->tally.count++;
}

/* The mean stress in each layer, and the weight of what lies above its middle, both in N/m. */
typedef struct {
    double stress[SILO_LAYERS], weight[SILO_LAYERS], gradient;
} silo_profile;

static silo_profile profile_of(const tally *t, const scene *s) {
    silo_profile p;
    double above = 0;
    for (int i = SILO_LAYERS; i-- > 0;) {
        double own = t->values[SILO_WEIGHTS + i] / t->count;
        p.stress[i] = t->values[i] / t->count;
        p.weight[i] = above + own / 2;
        above += own;
    }
    p.gradient =
        t->values[SILO_WEIGHTS] / t->count * SILO_LAYERS / s->fixtures.regions[0].place.size.y;
    return p;
}

static double janssen(const silo_profile *p, int layer, double length) {
    return p->gradient * length * -expm1(-p->weight[layer] / (p->gradient * length));
}

/* By least squares, over lengths 1% apart. */
static double saturation_length(const silo_profile *p) {
    double best = NAN, least = INFINITY;
    for (int trial = -400; trial < 300; trial++) {
        double length = p->weight[0] / p->gradient * pow(1.01, trial), squares = 0;
        for (int i = 0; i < SILO_LAYERS; i++)
            squares += pow(p->stress[i] - janssen(p, i, length), 2);
        if (squares < least) least = squares, best = length;
    }
    return best;
}

static double janssens_length(const tally *t, const scene *s) {
    return s->fixtures.regions[0].place.size.x /
           (2 * t->values[SILO_WALL_LIFT] / t->values[SILO_WALL_PUSH] * t->values[SILO_ACROSS] /
            t->values[SILO_DOWN]);
}

static void find_silo(const observer *o, scene *s, findings *f) {
    const double *sums = o->tally.values;
    silo_profile p = profile_of(&o->tally, s);
    add_finding(f, (finding){"saturation_length", "Saturation length", "m", saturation_length(&p),
                             janssens_length(&o->tally, s)});
    add_finding(
        f, (finding){"stress_ratio", "Stress ratio", "", sums[SILO_ACROSS] / sums[SILO_DOWN], NAN});
    add_finding(f, (finding){"mobilised_friction", "Friction at the walls", "",
                             sums[SILO_WALL_LIFT] / sums[SILO_WALL_PUSH], NAN});
}

static void chart_silo(const observer *o, scene *s, chart *c) {
    silo_profile p = profile_of(&o->tally, s);
    chart_begin(c, "Vertical stress", "depth, m", "N/m");
    series *measured = chart_add(c, "measured", AS_MARKED_LINE),
           *theory = chart_add(c, "theory", AS_LINE);
    for (int i = 0; i < SILO_LAYERS; i++) {
        series_add(measured, p.weight[i] / p.gradient, p.stress[i]);
        series_add(theory, p.weight[i] / p.gradient, janssen(&p, i, janssens_length(&o->tally, s)));
    }
}

const experiment silo_experiment = {"Janssen's law", step_silo, find_silo, chart_silo};

enum { SETTLING_STEPS = 600 };

/* The intruder's rank is the share of the grains that lie below it. */
static void step_shaker(observer *o, scene *s, const jo_stats *stats) {
    if (!is_due(o)) return;
    double height = ensemble_of(s).largest.position.y, below = 0;
    for (body_walk walk = {s->world}; next_body(&walk);)
        below += is_grain(walk.body) && walk.body->position.y < height;
    o->tally.last = below / (double)stats->bodies;
    if (o->steps <= SETTLING_STEPS) o->tally.start = o->tally.last;
    o->tally.sum =
        o->steps <= SETTLING_STEPS ? 0 : fmax(o->tally.sum, o->tally.last - o->tally.start);
}

/* Grains leave the floor, and can pass each other, only if it falls away faster than they do. */
static void find_shaker(const observer *o, scene *s, findings *f) {
    jo_oscillation shake = def_of(s, moving_wall(s).id).oscillation;
    double shaking = fabsf(shake.amplitude.y) * pow(2 * PI * shake.frequency, 2) / gravity_of(s);
    add_finding(f,
                (finding){"rose", "It rose (1) or not (0)", "", o->tally.sum > 0.1, shaking > 1});
    add_finding(f, (finding){"passed", "Share of grains passed", "", o->tally.sum, NAN});
}

const experiment shaker_experiment = {"The Brazil nut effect", step_shaker, find_shaker};

enum { HOPPER_START = 120 };

static void step_hopper(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    o->tally.count = s->fixtures.sink_count ? (double)s->fixtures.sinks[0].taken : 0;
    if (o->steps <= HOPPER_START) o->tally.start = o->tally.count;
    o->tally.steps += o->steps > HOPPER_START;
}

/* The gap between the walls on either side of the line up from the sink. */
static double opening_of(const scene *s) {
    double middle = s->fixtures.sinks[0].position.x, left = -INFINITY, right = INFINITY;
    for (body_walk walk = {s->world}; next_body(&walk);) {
        if (is_grain(walk.body) || walk.body->sensor) continue;
        area wall = close_area_of(s->world, walk.body);
        if (wall.max.x <= middle) left = fmax(left, wall.max.x);
        if (wall.min.x >= middle) right = fmin(right, wall.min.x);
    }
    return right - left;
}

/* Grains, packed to 0.8, fall freely from a half circle over the opening, which is narrower by one
 * grain for their centres (Beverloo's empty annulus). The integral of (1 - x²)^¼ is 1.748. */
static void find_hopper(const observer *o, scene *s, findings *f) {
    double radius = ensemble_of(s).radius, arch = opening_of(s) / 2 - radius,
           unit = sqrt(gravity_of(s) / (2 * radius));
    double theory = 0.8 / (PI * radius * radius) * 1.748 * sqrt(2 * gravity_of(s) * arch) * arch;
    double flow = (o->tally.count - o->tally.start) / seconds_of(s, o->tally.steps);
    add_finding(f, (finding){"flow_rate", "Flow rate", "grains/s", flow, theory});
    add_finding(f, (finding){"scaled_flow", "Flow × √(d / g)", "", flow / unit, theory / unit});
    add_finding(f,
                (finding){"clear_opening", "Opening less a grain", "grains", arch / radius, NAN});
}

const experiment hopper_experiment = {"Beverloo's law", step_hopper, find_hopper, .power = 1.5,
                                      .power_key = "opening"};

/* The friction that is usually quoted for rough discs in slow steady flow, as sin φ. */
static double steady_friction(const scene *s) {
    return def_of(s, ensemble_of(s).first.id).friction >= 0.4F ? 0.28 : NAN;
}

enum { STRAINS = 20 };
#define STRAIN_BIN 0.0125

/* Each bin of axial strain has a sum of (σ₁ - σ₃) / (σ₁ + σ₃), and its count. */
static void step_biaxial(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    tally *t = &o->tally;
    jo_body_state platen = moving_wall(s);
    double gap = fabs(platen.position.y) - platen.half_size.y,
           sum = o->region.stress_yy + o->region.stress_xx;
    if (platen.id == JO_NONE || !(sum > 0)) return;
    if (!t->steps++) t->start = gap;
    size_t bin = (size_t)limit((1 - gap / t->start) / STRAIN_BIN, 0, STRAINS - 1);
    t->values[bin] += (o->region.stress_yy - o->region.stress_xx) / sum, t->values[STRAINS + bin]++;
}

static void find_biaxial(const observer *o, scene *s, findings *f) {
    const double *v = o->tally.values;
    double peak = NAN, late = 0, count = 0;
    for (int i = 0; i < STRAINS; i++) {
        peak = fmax(peak, v[i] / v[STRAINS + i]);
        if (i * STRAIN_BIN > 0.09) late += v[i], count += v[STRAINS + i];
    }
    add_finding(f, (finding){"peak_friction", "Peak sin φ", "", peak, NAN});
    add_finding(
        f, (finding){"residual_friction", "sin φ past 10%", "", late / count, steady_friction(s)});
    add_finding(
        f, (finding){"packing_fraction", "Packing fraction", "", o->region.packing_fraction, NAN});
}

static void chart_biaxial(const observer *o, scene *s, chart *c) {
    (void)s;
    chart_begin(c, "Stress ratio", "axial strain, %", "(σ₁ − σ₃) / (σ₁ + σ₃)");
    series *line = chart_add(c, NULL, AS_MARKED_LINE);
    for (int i = 0; i < STRAINS; i++)
        series_add(line, 100 * (i + 0.5) * STRAIN_BIN,
                   o->tally.values[i] / o->tally.values[STRAINS + i]);
}

const experiment biaxial_experiment = {"A biaxial test", step_biaxial, find_biaxial, chart_biaxial};

/* In a triangle on the floor, the mean height over the mean distance from its axis is the slope. */
static void find_repose(const observer *o, scene *s, findings *f) {
    double up = 0, across = 0;
    for (body_walk walk = {s->world}; next_body(&walk);)
        if (is_grain(walk.body))
            up += walk.body->area * walk.body->position.y,
                across += walk.body->area * fabs(walk.body->position.x);
    add_finding(f, (finding){"angle", "Angle of the heap", "°",
                             o->steps ? atan2(up, across) * 180 / PI : NAN,
                             asin(steady_friction(s)) * 180 / PI});
}

const experiment repose_experiment = {"The angle of repose", NULL, find_repose};

/* The pulses are where the momentum is. They are timed from when they have parted until they near
 * the ends. */
static void step_sound(observer *o, scene *s, const jo_stats *stats) {
    tally *t = &o->tally;
    double weight = 0, place = 0, end = ensemble_of(s).last.position.x;
    for (body_walk walk = {s->world}; t->count == 0 && next_body(&walk);)
        weight += walk.body->velocity.x,
            place += walk.body->velocity.x * fabs(walk.body->position.x);
    if (!(weight > 0) || place < 0.15 * end * weight) return;
    time_pulse(t, place / weight, stats->time, 0.7 * end);
}

static void find_sound(const observer *o, scene *s, findings *f) {
    const tally *t = &o->tally;
    ensemble e = ensemble_of(s);
    add_finding(f, (finding){"sound_speed", "Speed of sound", "m/s", speed_of_pulse(t),
                             (e.last.position.x - e.first.position.x) / (e.count - 1) *
                                 sqrt(def_of(s, e.first.id).stiffness / 2 / e.mass)});
}

const experiment sound_experiment = {"Sound in grains", step_sound, find_sound, .hands_off = true};
