/* The built-in lessons on what repeats: resonance, waves, orbits and a piston's stroke. */
#include "base/numbers.h"
#include "recipes.h"
#include "scene/fills.h"

#include <math.h>

void build_resonance(builder *b) {
    static const char *const names[] = {"soft", "in tune", "stiff"};
    const double tuned = 0.8; /* Hz */
    jo_body_def beam = of_type(jo_box_def(8, 0.3F), JO_KINEMATIC), load = jo_box_def(0.8F, 0.8F);
    beam.oscillation =
        (jo_oscillation){{0, 0.15F}, (float)parameter(b, "frequency", tuned, 0.1, 5)};
    load.fixed_rotation = true;
    begin_lesson(b, EXPERIMENT_RESONANCE, QUANTITY_Y, 0);
    b->scene->usual_seconds = 30;
    build_wall(b, (jo_point){-4, -0.15}, (jo_point){4, -0.15}, 0.3, PLAIN);
    jo_body shaker = build_body(b, beam, 0, 7);
    for (int i = 0; i < 3; i++) {
        double rate = 2 * PI * tuned * (0.6 + 0.4 * i), x = 2.6 * (i - 1);
        jo_joint_def coil =
            joint_between(b, JO_SPRING, shaker, build_watched(b, named(load, names[i], 1), x, 2.6),
                          (jo_point){x, 7}, (jo_point){x, 3});
        coil.stiffness = (float)(rate * rate);
        coil.length -= 10 / coil.stiffness;
        coil.damping = (float)parameter(b, "damping", 0.6, 0, 100);
        build_joint(b, coil);
    }
    b->scene->view.center = (jo_point){0, 4.2}, b->scene->view.height = 12.5F;
    build_label(b, 0, -1, "It is in tune at f = √(k / m) / 2π");
}

/* The last bead slides on a rail, and a constant force on it is the tension. */
void build_waves(builder *b) {
    enum { BEADS = 80 };
    const double pitch = 0.15, breadth = 0.9, height = 0.3;
    double tension = parameter(b, "tension", 1.2, 0.01, 100),
           mass = parameter(b, "mass_per_length", 0.2, 0.01, 100) * pitch,
           speed = sqrt(tension * pitch / mass);
    begin_lesson(b, EXPERIMENT_WAVES, QUANTITY_Y, 0);
    build_settings(b, 0, false);
    b->scene->view.center = (jo_point){6, 1}, b->scene->view.height = 13;
    jo_body last = JO_NONE;
    jo_point from = {0, 0};
    for (int i = 1; i <= BEADS; i++) {
        double off = (i * pitch - 3) / breadth,
               rise = i < BEADS ? height / pow(1 + off * off / 8, 8) : 0;
        jo_point at = {i * pitch, rise};
        jo_body_def bead = named(jo_circle_def(i == BEADS / 2 ? 0.11F : 0.06F),
                                 i == BEADS / 2 ? "middle" : NULL, mass);
        bead.velocity.y = (float)(speed * rise * 2 * off / breadth / (1 + off * off / 8));
        bead.force.x = i == BEADS ? (float)tension : 0;
        bead.tag = OWN_COLOR | (i == BEADS / 2 ? 0xEE7F72 : 0x5AB4E5);
        bead.group = 1;
        jo_body next = (i == BEADS / 2 ? build_watched : build_body)(b, bead, at.x, at.y);
        build_joint(b, joint_between(b, JO_ROD, last, next, from, at));
        last = next, from = at;
    }
    build_joint(b, joint_between(b, JO_SLIDER, JO_NONE, last, from, from));
    build_label(b, 6, 1.8, "v = √(T / μ)");
}

/* The planets feel only the sun. Each starts at its nearest point. */
void build_kepler(builder *b) {
    const double pull = 120; /* G M */
    jo_body_def sun = named(of_type(jo_circle_def(0.6F), JO_STATIC), "sun", 1000);
    sun.attracts = true, sun.tag = OWN_COLOR | 0xF7C948;
    begin_lesson(b, EXPERIMENT_KEPLER, QUANTITY_SPEED, 1U << ARROW_WEIGHT);
    edit space = {EDIT_SETTINGS, .settings = jo_default_settings()};
    space.settings.gravity.y = 0, space.settings.sleep = false,
    space.settings.gravitational_constant = pull / sun.mass;
    build_edit(b, space);
    b->scene->view.traces = b->scene->view.energy_bars = true;
    b->scene->view.center = (jo_point){-2, 4}, b->scene->view.height = 23;
    build_body(b, sun, 0, 0);
    for (int i = 0; i < 2; i++) {
        double eccentricity = i ? parameter(b, "eccentricity", 0.35, 0, 0.7) : 0.1,
               nearest = i ? 3.6 : 2;
        jo_body_def planet = named(jo_circle_def(0.25F), i ? "outer" : "inner", 1);
        planet.velocity.y = (float)sqrt(pull * (1 + eccentricity) / nearest);
        planet.group = 1;
        build_watched(b, planet, nearest, 0);
    }
    build_label(b, -2, -6.2, "T² / a³ is the same for every planet");
}

void build_piston(builder *b) {
    const double width = 8, height = 5;
    require_count(b, 50, 2000);
    jo_body_def ideal = made_of(jo_circle_def((float)(0.8 / sqrt(b->count + 1e-9))), 0, 1),
                piston =
                    named(made_of(of_type(jo_box_def(0.4F, (float)height), JO_KINEMATIC), 0, 1),
                          "piston", 0);
    ideal.mass = 0.01F, ideal.tag = OWN_COLOR | 0xEE7F72;
    piston.oscillation = (jo_oscillation){{-2, 0}, (float)(1 / parameter(b, "period", 60, 5, 1e4))};
    begin_lesson(b, EXPERIMENT_PISTON, QUANTITY_TIME, 0);
    build_settings(b, 0, false);
    b->scene->usual_seconds = 1 / piston.oscillation.frequency;
    b->scene->view.center = (jo_point){3, 5.6}, b->scene->view.height = 13.5F;
    build_room(b, (area){{0, 0}, {width + 0.6, height}}, 0.3, ideal);
    build_body(b, piston, width - 2 + 0.2, height / 2);
    grain_fill gas = {{(width - 2) / 2, height / 2},
                      {(float)width - 2, (float)height},
                      .count = b->count,
                      .bodies = {&ideal, 1},
                      .speed_spread = (float)parameter(b, "speed", 3, 0.5, 20)};
    b->failed = b->failed || !pour_fill(b->scene, &gas, random_bits(&b->random), b->why);
    build_label(b, 6.2, 6, "P V ≈ N k T");
}
