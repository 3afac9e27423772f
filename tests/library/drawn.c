/* Scenes left to chance, over wide ranges: nothing escapes, and nothing gains energy. FIRST_SEED
 * and SCENES in the environment choose others than the usual ones. */
#include "lab.h"

#include <stdio.h>

enum { MOST_BODIES = 40, STEPS = 240 };

typedef struct {
    jo_world *world;
    float side, wall;
    bool rich;    /* with every shape and joint, and not only the first four of each */
    bool dressed; /* also with parts of their own materials, holes, filters, and joints that break
                     or spring */
    int count;
    jo_body_def bodies[MOST_BODIES];
} drawn_scene;

static bool chance(double share) { return uniform(0, 1) < share; }

static jo_body_def draw_shape(float size) {
    float aspect = chance(0.3) ? spread(1, 10) : 1;
    if (chance(0.3)) return jo_circle_def(size / 2);
    if (chance(0.5)) return jo_box_def(size, size / aspect);
    jo_vec2 corners[JO_MAX_VERTICES];
    int count = (int)uniform(3, JO_MAX_VERTICES + 0.99);
    for (int i = 0; i < count; i++) {
        jo_point at = rotated(size / 2, 0, 2 * PI * ((double)i + uniform(0, 0.4)) / count);
        corners[i] = (jo_vec2){(float)at.x, (float)at.y / sqrtf(aspect)};
    }
    return jo_polygon_def(corners, count);
}

static void draw_room(drawn_scene *s) {
    float thickness = s->wall = s->side * spread(0.002, 0.2), friction = uniform(0, 1);
    for (int i = 0; i < 4; i++) {
        jo_point at = rotated(0, (s->side + thickness) / 2, i * PI / 2);
        float length = s->side + 2 * thickness;
        add(s->world,
            made(fixed(i % 2 ? jo_box_def(thickness, length) : jo_box_def(length, thickness)),
                 friction, 0),
            at.x, at.y);
    }
}

static void dress(jo_body_def *def, float size) {
    static jo_vec2 corners[MOST_BODIES][8];
    static jo_part parts[MOST_BODIES][2];
    static const int four = 4;
    static unsigned next;
    unsigned own = next++ % MOST_BODIES;
    if (chance(0.2)) def->collides_with = 3, def->layers = 3;
    if (chance(0.2)) def->gravity_scale = uniform(0, 1);
    if (chance(0.3)) def->linear_drag = def->density * size * size * spread(0.01, 1e4);
    if (chance(0.2)) def->rolling_resistance = spread(0.01, 1);
    if (chance(0.2)) {
        for (int i = 0; i < 8; i++) {
            jo_point at = rotated(size * (i < 4 ? 0.5 : 0.25), 0, i * PI / 2);
            corners[own][i] = (jo_vec2){(float)at.x, (float)at.y};
        }
        def->shape = JO_POLYGON, def->points = corners[own], def->point_count = 4;
        def->holes = (jo_holes){corners[own] + 4, &four, 1};
    } else if (chance(0.2)) {
        parts[own][0] =
            (jo_part){JO_CIRCLE, size / 4, .own = JO_OWN_RESTITUTION, .restitution = uniform(0, 1)};
        parts[own][1] = (jo_part){JO_BOX, .size = {size / 2, size / 4}, .position = {size / 4, 0},
                                  .own = JO_OWN_FRICTION};
        def->shape = JO_COMPOUND, def->parts = parts[own], def->part_count = 2;
    }
}

/* Sizes span up to 100 to 1, and masses up to 10⁶ to 1. */
static void draw_bodies(drawn_scene *s) {
    float sizes = spread(1, 100), densities = spread(1, 100), speed = s->side * spread(0.01, 10);
    float bounciest = chance(0.4) ? 0 : chance(0.2) ? 1 : uniform(0, 1);
    for (int tries = (int)spread(2, MOST_BODIES); tries > 0; tries--) {
        float size = s->side / 4 / spread(1, sizes), reach = s->side / 2 - size;
        jo_body_def def =
            s->rich && chance(0.6) ? any_figure((int)uniform(0, 4), size) : draw_shape(size);
        def.density = spread(1, densities);
        def.friction = chance(0.2) ? 0 : uniform(0, 1.2);
        def.restitution = chance(0.5) ? bounciest : uniform(0, bounciest);
        def.fixed_rotation = chance(0.1);
        def.angle = uniform(-PI, PI);
        def.angular_velocity = uniform(-5, 5);
        def.position.x = uniform(-reach, reach);
        def.position.y = uniform(-reach, reach);
        def.velocity.x = uniform(-speed, speed);
        def.velocity.y = uniform(-speed, speed);
        if (s->dressed) dress(&def, size);
        bool clear = true;
        for (int i = 0; i < s->count; i++)
            clear &= !jo_collide(&def, &s->bodies[i], &(jo_manifold){0});
        if (!clear) continue;
        def.id = add(s->world, def, def.position.x, def.position.y);
        s->bodies[s->count++] = def;
    }
}

static jo_point draw_anchor(const drawn_scene *s, const jo_body_def *near) {
    jo_point at = chance(0.5) ? near->position : (jo_point){0, 0};
    double reach = at.x == 0 ? s->side / 2 : s->side * spread(0.001, 0.2);
    at.x += uniform(-reach, reach);
    at.y += uniform(-reach, reach);
    return at;
}

static void draw_joint(drawn_scene *s) {
    const jo_body_def *a = &s->bodies[(int)uniform(0, s->count - 0.01)];
    const jo_body_def *b = &s->bodies[(int)uniform(0, s->count - 0.01)];
    jo_joint_type type = chance(0.4) ? JO_HINGE : (jo_joint_type)uniform(0, 3.99);
    if (s->rich && chance(0.6)) type = (jo_joint_type)uniform(JO_SLIDER, JO_GEAR + 0.99);
    jo_point from = draw_anchor(s, a), to = type == JO_HINGE || type == JO_WELD || type == JO_SLIDER
                                                ? from
                                                : draw_anchor(s, b);
    jo_joint_def def = jo_world_joint_def(s->world, type, a == b || chance(0.15) ? JO_NONE : a->id,
                                          b->id, from, to);
    float mass = fminf(state_of(s->world, a->id).mass, state_of(s->world, b->id).mass);
    if ((type == JO_ROD || type == JO_ROPE) && def.length < 0.002) return;
    jo_point pulley = type == JO_ROPE ? draw_anchor(s, a) : from;
    if (type == JO_ROPE && chance(0.5))
        def.pulleys = &pulley, def.pulley_count = 1,
        def.length = (float)jo_rope_length(from, &pulley, 1, to);
    if (type == JO_GEAR) def.ratio = (chance(0.5) ? 1.0F : -1.0F) * spread(0.2, 5);
    if (type == JO_SLIDER)
        def.local_axis = (jo_vec2){uniform(-1, 1), 1}, def.free_rotation = chance(0.5);
    if (type == JO_SPRING) def.stiffness = mass * spread(1, 1000);
    if (type == JO_SPRING && chance(0.5)) def.damping = mass * spread(0.1, 30);
    if (type == JO_HINGE && chance(0.2)) def.motor_torque = mass * s->side * spread(0.1, 1000);
    def.limited = type == JO_HINGE && chance(0.3);
    if (def.limited) def.lower_angle = -spread(0.05, 8);
    if (def.limited) def.upper_angle = spread(0.05, 8);
    if (s->dressed && chance(0.3)) def.break_force = mass * spread(1, 1e4);
    if (s->dressed && type == JO_ROPE && chance(0.5)) def.motor_force = mass * spread(1, 100);
    if (s->dressed && type == JO_HINGE && chance(0.5)) def.damping = mass * spread(0.01, 10);
    add_joint(s->world, def);
}

static jo_point velocity_at(jo_world *world, jo_body id, jo_point at) {
    jo_body_state body = id == JO_NONE ? (jo_body_state){0} : state_of(world, id);
    return (jo_point){body.velocity.x - body.angular_velocity * (at.y - body.position.y),
                      body.velocity.y + body.angular_velocity * (at.x - body.position.x)};
}

/* A spring's force comes at the start of a substep, so the speeds that it leaves are half a substep
 * old. Its energy is taken at that time. */
static double energy_with_springs(jo_world *world) {
    double energy = energy_of(world);
    jo_joint_state j;
    for (size_t cursor = 0; jo_world_joints(world, &cursor, &j, 1);) {
        double stretch =
            hypot(j.anchor_b.x - j.anchor_a.x, j.anchor_b.y - j.anchor_a.y) - j.def.length;
        if (j.def.type != JO_SPRING) continue;
        jo_point a = velocity_at(world, j.def.body_a, j.anchor_a),
                 b = velocity_at(world, j.def.body_b, j.anchor_b);
        double rate = ((b.x - a.x) * (j.anchor_b.x - j.anchor_a.x) +
                       (b.y - a.y) * (j.anchor_b.y - j.anchor_a.y)) /
                      (stretch + j.def.length);
        energy += j.def.stiffness * stretch *
                  (stretch - rate * JO_STEP_SECONDS / jo_world_profile(world).substeps) / 2;
    }
    return energy;
}

static drawn_scene draw_scene(uint64_t seed, int rich) {
    drawn_scene s = {new_world(0, seed), .rich = rich, .dressed = rich > 1};
    jo_settings settings = jo_world_settings(s.world);
    s.side = spread(4, 40);
    settings.gravity.y = chance(0.2) ? 0 : -10;
    settings.sleep = chance(0.5);
    OK(jo_world_configure(s.world, &settings));
    draw_room(&s);
    draw_bodies(&s);
    for (int joints = chance(0.4) ? 0 : (int)uniform(1, s.count + 2); joints > 0; joints--)
        draw_joint(&s);
    return s;
}

/* A gain is measured against what the scene has to spend: its motion, and its fall to the floor. */
static bool holds(uint64_t seed, int rich) {
    drawn_scene s = draw_scene(seed, rich);
    jo_settings settings = jo_world_settings(s.world);
    double start = energy_of(s.world), budget = start, gain = 0;
    for (int i = 0; i < s.count; i++)
        budget -= settings.gravity.y * s.bodies[i].gravity_scale *
                  state_of(s.world, s.bodies[i].id).mass * s.side / 2;
    jo_body escaped = JO_NONE;
    int step = 0;
    while (step++ < STEPS && escaped == JO_NONE && gain <= 0.02) {
        run(s.world, 1);
        gain = (energy_with_springs(s.world) - start) / budget;
        for (int i = 0; i < s.count; i++) {
            jo_body_state body;
            if (jo_world_state(s.world, s.bodies[i].id, &body) ||
                !(fmax(fabs(body.position.x), fabs(body.position.y)) < s.side / 2 + s.wall))
                escaped = s.bodies[i].id;
        }
    }
    if (escaped != JO_NONE)
        printf("%sseed %d: body %u is outside at step %d\n",
               rich > 1 ? "dressed "
               : rich   ? "rich "
                        : "",
               (int)seed, escaped, step - 1);
    if (!(gain <= 0.02))
        printf("%sseed %d: it has gained %.3g at step %d\n",
               rich > 1 ? "dressed "
               : rich   ? "rich "
                        : "",
               (int)seed, gain, step - 1);
    jo_world_destroy(s.world);
    return escaped == JO_NONE && gain <= 0.02;
}

TEST(in_scenes_drawn_at_random_nothing_escapes_or_gains_energy) {
    uint64_t first = from_environment("FIRST_SEED", 1), count = from_environment("SCENES", 100),
             failed = 0;
    for (uint64_t seed = first; seed < first + count; seed++)
        for (int rich = 0; rich < 3; rich++) failed += !holds(seed, rich);
    EQUAL(failed, 0);
}

/* A loaded chain and a stirred heap, which call on every solver. */
static void add_company(jo_world *world) {
    enum { FAR = 1000 };
    jo_body_def paddle = jo_box_def(3, 0.4F);
    paddle.type = JO_KINEMATIC, paddle.angular_velocity = 2;
    add(world, paddle, FAR + 3, 1.7);
    add(world, fixed(jo_box_def(60, 1)), FAR, -0.5);
    for (int i = 0; i < 90; i++)
        add(world, made(any_shape(i, 0.5F), 0.5F, i % 2 ? 0.6F : 0), FAR + 0.5 * (i % 10),
            3.5 + 0.07 * i);
    for (jo_body i = 0, last = JO_NONE; i < 8; i++) {
        jo_body link = add(world, jo_circle_def(i < 7 ? 0.05F : 0.5F), FAR - 20.0 + i + 1, 9);
        add_joint(world,
                  jo_world_joint_def(world, JO_ROD, last, link, (jo_point){FAR - 20.0 + i, 9},
                                     (jo_point){FAR - 19.0 + i, 9}));
        last = link;
    }
}

TEST(a_drawn_scene_moves_the_same_to_the_bit_in_any_company) {
    uint64_t first = from_environment("FIRST_SEED", 1), count = from_environment("SCENES", 100) / 4;
    for (uint64_t seed = first; seed < first + count; seed++) {
        drawn_scene scenes[] = {draw_scene(seed, (int)(seed % 3)),
                                draw_scene(seed, (int)(seed % 3))};
        add_company(scenes[1].world);
        for (int i = 0; i < 2; i++) {
            jo_settings settings = jo_world_settings(scenes[i].world);
            settings.substeps = 4;
            OK(jo_world_configure(scenes[i].world, &settings));
            run(scenes[i].world, STEPS / 2);
        }
        for (int i = 0; i < scenes[0].count; i++) {
            jo_body_state alone = state_of(scenes[0].world, scenes[0].bodies[i].id),
                          among = state_of(scenes[1].world, scenes[0].bodies[i].id);
            if (alone.position.x != among.position.x || alone.position.y != among.position.y ||
                alone.angle != among.angle)
                FAIL("seed %d: body %d has been changed", (int)seed, i);
        }
        for (int i = 0; i < 2; i++) jo_world_destroy(scenes[i].world);
    }
}

/* A body that is struck late in a substep meets one that was struck early. */
TEST(a_path_is_not_traced_back_past_a_blow) { CHECK(holds(203110, false)); }

/* A small body hits a wall, with a spring tied far outside it. */
TEST(a_blow_stretches_no_spring_past_the_energy_that_there_is) { CHECK(holds(500048, false)); }

/* A linkage snaps straight, and the solver's two passes pull opposite ways on a damper. */
TEST(a_damper_gives_back_no_more_than_it_took) {
    CHECK(holds(612191, false));
    CHECK(holds(600483, true));
}

TEST(a_spring_that_whips_a_small_body_round_never_goes_slack) { CHECK(holds(644474, true)); }

TEST(a_linkage_that_jams_against_a_wall_throws_nothing) {
    CHECK(holds(643874, false) && holds(649918, false));
}

TEST(a_blow_on_a_linkage_that_is_nearly_locked_adds_no_energy) {
    CHECK(holds(88, true) && holds(882, true));
}

TEST(a_correction_of_place_takes_no_body_through_a_wall) {
    CHECK(holds(550, false) && holds(1933, true));
    CHECK(holds(1088, true)); /* only if walls have the last word */
}

TEST(a_body_or_a_machine_that_has_run_out_of_impacts_stops_at_the_wall) {
    CHECK(holds(1143, true) && holds(2568, true));
}

TEST(drag_on_a_machine_does_not_multiply_the_push_of_a_loose_body) { CHECK(holds(26479, 2)); }

TEST(a_linkage_at_a_dead_centre_is_not_thrown) { CHECK(holds(315, true) && holds(801, false)); }

TEST(a_hinged_body_that_whirls_does_not_run_away) {
    CHECK(holds(5545, false) && holds(2240, false));
}

TEST(a_limited_hinge_that_is_breaking_throws_nothing) { CHECK(holds(41007, 2)); }

TEST(a_weld_whose_anchor_is_far_from_a_small_body_is_not_torn_by_a_blow) {
    CHECK(holds(310282, 2));
}
