/* The lessons on forces and motion. */
#include "record/free_body.h"
#include "theories.h"

enum { SLOPE_PULL, SLOPE_PRESS, MEASURED_PRESS, SLOPE_FRICTION };

/* It measures while the first body lies on one slanted surface alone, as it did a step ago. */
static void step_incline(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    tally *t = &o->tally;
    jo_body_state block = ensemble_of(s).first;
    jo_vec2 g = jo_world_settings(s->world).gravity;
    jo_contact_list touching;
    jo_world_contacts_of(s->world, block.id, &touching);
    const jo_contact *c = touching.items;
    double speed = hypotf(block.velocity.x, block.velocity.y),
           pull = touching.count == 1 ? fabsf(g.x * c->normal.y - g.y * c->normal.x) : 0;
    if (pull < 0.01 * gravity_of(s) || t->first_time > 0) {
        t->first_time += t->count;
        return;
    }
    if (t->steps++ > 1)
        t->sum += (speed - t->last) / step_length(s), t->values[MEASURED_PRESS] += c->normal_force,
            t->count++;
    t->last = speed;
    t->values[SLOPE_PULL] = pull;
    t->values[SLOPE_PRESS] = fabsf(g.x * c->normal.x + g.y * c->normal.y);
    t->values[SLOPE_FRICTION] =
        sqrtf(def_of(s, c->body_a).friction * def_of(s, c->body_b).friction);
}

static void find_incline(const observer *o, scene *s, findings *f) {
    const tally *t = &o->tally;
    const double *v = t->values, known = t->steps ? 1 : NAN;
    add_finding(f, (finding){"acceleration", "Acceleration", "m/s²", t->sum / t->count,
                             known * fmax(v[SLOPE_PULL] - v[SLOPE_FRICTION] * v[SLOPE_PRESS], 0)});
    add_finding(f, (finding){"normal_force", "Normal force", "N", v[MEASURED_PRESS] / t->count,
                             known * ensemble_of(s).first.mass * v[SLOPE_PRESS]});
}

const experiment incline_experiment = {"A block on a slope", step_incline, find_incline,
                                       .hands_off = true};

enum { BEFORE = 0, AFTER = 2 }; /* the velocities of the two carts */

static void step_carts(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    tally *t = &o->tally;
    ensemble e = ensemble_of(s);
    jo_contact_list begun = jo_world_contacts_begun(s->world);
    if (t->steps > 2) return;
    EACH (c, begun) t->count += c->body_a == e.first.id && c->body_b == e.last.id;
    t->steps += t->count > 0;
    t->values[t->steps ? AFTER : BEFORE] = e.first.velocity.x;
    t->values[(t->steps ? AFTER : BEFORE) + 1] = e.last.velocity.x;
}

static void find_carts(const observer *o, scene *s, findings *f) {
    ensemble e = ensemble_of(s);
    const double *u = o->tally.values + BEFORE, *v = o->tally.values + AFTER, a = e.first.mass,
                 b = e.last.mass, known = o->tally.steps ? 1 : NAN;
    double momentum = a * u[0] + b * u[1],
           parting = fmaxf(def_of(s, e.first.id).restitution, def_of(s, e.last.id).restitution) *
                     (u[0] - u[1]);
    add_finding(f, (finding){"momentum", "Momentum after", "kg·m/s", known * (a * v[0] + b * v[1]),
                             momentum});
    add_finding(f, (finding){"velocity_a", "First cart after", "m/s", known * v[0],
                             (momentum - b * parting) / (a + b)});
    add_finding(f, (finding){"velocity_b", "Second cart after", "m/s", known * v[1],
                             (momentum + a * parting) / (a + b)});
}

const experiment carts_experiment = {"A collision", step_carts, find_carts, .hands_off = true};

/* How far along x it goes before it is back at its height: the midpoint method, in small steps. */
static double range_of(const scene *s, const jo_body_state *ball) {
    jo_body_def def = def_of(s, ball->id);
    jo_point at = {0, 0}, v = {ball->velocity.x, ball->velocity.y};
    double g = gravity_of(s), h = v.y / g / 2000;
    for (int i = 0; i < 100000 && h > 0 && at.y >= 0; i++) {
        jo_point middle = v;
        for (int half = 1; half <= 2; half++) {
            double slowing =
                (def.linear_drag + def.quadratic_drag * hypot(middle.x, middle.y)) / ball->mass;
            if (half == 2) at = (jo_point){at.x + h * middle.x, at.y + h * middle.y};
            middle = (jo_point){v.x - half * h / 2 * slowing * middle.x,
                                v.y - half * h / 2 * (g + slowing * middle.y)};
        }
        v = middle;
    }
    return at.y < 0 ? at.x - at.y * v.x / v.y : NAN;
}

enum { START_X, START_Y, LAST_X, LAST_Y, RANGE, FORESEEN, THROW_VALUES };

/* As it was one step earlier. */
static jo_body_state at_launch(const scene *s, jo_body_state ball) {
    jo_body_def def = def_of(s, ball.id);
    jo_vec2 now = ball.velocity;
    double h = step_length(s),
           slowing = (def.linear_drag + def.quadratic_drag * hypotf(now.x, now.y)) / ball.mass;
    ball.velocity = (jo_vec2){(float)(now.x * (1 + h * slowing)),
                              (float)(now.y * (1 + h * slowing) + h * gravity_of(s))};
    ball.position.x -= h * (now.x + ball.velocity.x) / 2;
    ball.position.y -= h * (now.y + ball.velocity.y) / 2;
    return ball;
}

static void step_projectile(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    ensemble e = ensemble_of(s);
    for (size_t i = 0; i < 2; i++) {
        const jo_body_state *ball = i ? &e.last : &e.first;
        double *v = o->tally.values + i * THROW_VALUES;
        jo_point at = ball->position;
        if (o->steps == 1) {
            jo_body_state first = at_launch(s, *ball);
            v[START_X] = v[LAST_X] = first.position.x, v[START_Y] = v[LAST_Y] = first.position.y;
            v[RANGE] = NAN, v[FORESEEN] = range_of(s, &first);
        }
        if (isnan(v[RANGE]) && at.y < v[START_Y])
            v[RANGE] =
                at.x + (v[LAST_X] - at.x) * (v[START_Y] - at.y) / (v[LAST_Y] - at.y) - v[START_X];
        v[LAST_X] = at.x, v[LAST_Y] = at.y;
    }
}

static void find_projectile(const observer *o, scene *s, findings *f) {
    (void)s;
    const double *v = o->tally.values, known = o->steps ? 1 : NAN;
    add_finding(
        f, (finding){"range", "Range with no air", "m", known * v[RANGE], known * v[FORESEEN]});
    add_finding(f, (finding){"range_in_air", "Range in air", "m", known * v[THROW_VALUES + RANGE],
                             known * v[THROW_VALUES + FORESEEN]});
}

const experiment projectile_experiment = {"A throw", step_projectile, find_projectile,
                                          .hands_off = true};

/* The first joint, and its two bodies. The world has no mass. */
static bool first_joint(const scene *s, jo_joint_state *joint, jo_body_state ends[2]) {
    joint_walk walk = {s->world};
    ends[0] = ends[1] = (jo_body_state){0};
    if (!next_own_joint(s, &walk)) return false;
    *joint = walk.joint;
    jo_world_state(s->world, joint->def.body_a, &ends[0]);
    jo_world_state(s->world, joint->def.body_b, &ends[1]);
    return true;
}

/* It measures until either weight lands. */
static void step_atwood(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    tally *t = &o->tally;
    jo_joint_state rope;
    jo_body_state ends[2];
    if (!first_joint(s, &rope, ends)) return;
    bool hanging = !ends[0].contacts && !ends[1].contacts;
    if (!hanging && t->count > 0) t->first_time = 1;
    if (hanging && t->first_time == 0 && t->steps++ > 0)
        t->sum += (ends[0].velocity.y - t->last) / step_length(s),
            t->values[0] += hypotf(rope.force.x, rope.force.y), t->count++;
    t->last = ends[0].velocity.y;
}

static void find_atwood(const observer *o, scene *s, findings *f) {
    jo_joint_state rope;
    jo_body_state ends[2];
    first_joint(s, &rope, ends);
    double a = ends[0].mass, b = ends[1].mass, g = gravity_of(s);
    add_finding(f, (finding){"acceleration", "Acceleration", "m/s²", o->tally.sum / o->tally.count,
                             g * (b - a) / (a + b)});
    add_finding(f, (finding){"tension", "Tension", "N", o->tally.values[0] / o->tally.count,
                             2 * g * a * b / (a + b)});
}

const experiment atwood_experiment = {"Atwood's machine", step_atwood, find_atwood,
                                      .hands_off = true};

/* A period is the time from one greatest stretch to the next. */
static void step_spring(observer *o, scene *s, const jo_stats *stats) {
    tally *t = &o->tally;
    jo_joint_state coil;
    jo_body_state ends[2];
    if (!first_joint(s, &coil, ends)) return;
    double rate = (ends[1].velocity.x - ends[0].velocity.x) * (coil.anchor_b.x - coil.anchor_a.x) +
                  (ends[1].velocity.y - ends[0].velocity.y) * (coil.anchor_b.y - coil.anchor_a.y);
    if (t->last > 0 && rate <= 0) {
        double time = stats->time - step_length(s) * rate / (rate - t->last);
        t->sum = time - t->last_time;
        t->last_time = time;
        t->count++;
    }
    t->last = rate;
}

static void find_spring(const observer *o, scene *s, findings *f) {
    jo_joint_state coil = {0};
    jo_body_state ends[2];
    first_joint(s, &coil, ends);
    double lightness = (ends[0].mass > 0 ? 1 / ends[0].mass : 0) +
                       (ends[1].mass > 0 ? 1 / ends[1].mass : 0),
           decay = coil.def.damping * lightness / 2;
    add_finding(f, (finding){"period", "Period", "s", o->tally.count > 1 ? o->tally.sum : NAN,
                             2 * PI / sqrt(coil.def.stiffness * lightness - decay * decay)});
}

const experiment spring_experiment = {"A mass on a spring", step_spring, find_spring};

/* The moments about the beam's pivot, of the ropes that hang from it. */
static void find_lever(const observer *o, scene *s, findings *f) {
    jo_body_state beam = ensemble_of(s).first, weight;
    jo_point pivot = pivot_of(s->world, &beam);
    for (joint_walk walk = {s->world}; f->count < 2 && next_own_joint(s, &walk);) {
        const jo_joint_state *rope = &walk.joint;
        if (rope->def.type != JO_ROPE || jo_world_state(s->world, rope->def.body_b, &weight))
            continue;
        double moment = moment_about(
            pivot, &(acting_force){ARROW_JOINT, rope->anchor_a, {rope->force.x, rope->force.y}});
        add_finding(f, (finding){f->count ? "moment_b" : "moment_a",
                                 f->count ? "Moment of m₂" : "Moment of m₁", "N·m",
                                 o->steps ? fabs(moment) : NAN,
                                 weight.mass * gravity_of(s) * fabs(rope->anchor_a.x - pivot.x)});
    }
}

static void step_lever(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    jo_body_state weight;
    for (joint_walk walk = {s->world}; !*o->lapse.text && next_own_joint(s, &walk);)
        if (walk.joint.def.type == JO_ROPE &&
            !jo_world_state(s->world, walk.joint.def.body_b, &weight) && weight.contacts)
            o->lapse = say("a weight has landed, so its rope no longer bears it");
}

const experiment lever_experiment = {"The lever", step_lever, find_lever};

/* How deep a level block lies, and what the floor bears of the last. */
static void find_floating(const observer *o, scene *s, findings *f) {
    static const char *const keys[] = {"wet_share_a", "wet_share_b"}, *const names[] = {
                                                                          "Wet share of wood",
                                                                          "Wet share of ice"};
    jo_settings settings = jo_world_settings(s->world);
    jo_pool pool = settings.pool_count ? settings.pools[0] : (jo_pool){.density = NAN};
    ensemble e = ensemble_of(s);
    for (uint32_t i = 0; i < 2; i++) {
        jo_body_state block;
        if (jo_world_state(s->world, e.first.id + i, &block)) continue;
        double depth = area_of_pool(&pool).max.y - block.position.y;
        add_finding(f, (finding){keys[i], names[i], "",
                                 limit(0.5 + depth / (2 * block.half_size.y), 0, 1),
                                 limit(block.mass / block.area / pool.density, 0, 1)});
    }
    add_finding(
        f, (finding){"apparent_weight", "Steel on the floor", "N",
                     o->steps ? contact_forces_on(s->world, &e.last).normal : NAN,
                     limit(e.last.mass - pool.density * e.last.area, 0, INFINITY) * gravity_of(s)});
}

const experiment floating_experiment = {"Archimedes' law", NULL, find_floating};

/* It measures while the main engine burns and the rocket touches nothing. */
static void step_rocket(observer *o, scene *s, const jo_stats *stats) {
    (void)stats;
    tally *t = &o->tally;
    jo_body_state craft = ensemble_of(s).first;
    jo_body_def def = def_of(s, craft.id);
    bool flying =
        def.thruster_count && !def.thrusters[0].off && !contact_forces_on(s->world, &craft).count;
    if (flying && t->steps) {
        t->sum += (craft.velocity.y - t->last) / step_length(s), t->count++;
        for (const jo_thruster *engine = def.thrusters; engine < def.thrusters + def.thruster_count;
             engine++)
            t->theory +=
                engine->off
                    ? 0
                    : (engine->force.x * craft.rotation.y + engine->force.y * craft.rotation.x) /
                          craft.mass;
        t->theory -= gravity_of(s);
    }
    t->steps = flying;
    t->last = craft.velocity.y;
}

static void find_rocket(const observer *o, scene *s, findings *f) {
    (void)s;
    add_finding(f, (finding){"acceleration", "Climb under thrust", "m/s²",
                             o->tally.sum / o->tally.count, o->tally.theory / o->tally.count});
}

const experiment rocket_experiment = {"A rocket", step_rocket, find_rocket};
