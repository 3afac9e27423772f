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

/* The first that is no grain, and moves. */
static jo_body_state moving_wall(const scene *s) {
    for (body_walk walk = {s->world}; next_body(&walk);)
        if (walk.body->type == JO_KINEMATIC) return *walk.body;
    return (jo_body_state){.id = JO_NONE};
}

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
