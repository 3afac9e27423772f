#include "grains.h"

#include "scene/builtin/builder.h"
#include "scene/format/schema.h"
#include "scene/survey.h"
#include "scene/timescale.h"

#include <math.h>
#include <string.h>

static float given_or(double value, float otherwise) {
    return isnan(value) ? otherwise : to_float(value);
}

static double unit_of(const load_options *options) {
    return options->scale > 0 ? options->scale : 1;
}

bool shape_body(const double given[TYPE], int shape, const load_options *options, jo_body_def *def,
                fault *why) {
    double v[TYPE];
    memcpy(v, given, sizeof v);
    if (options->radius > 0 && isnan(v[RADIUS]) && isnan(v[DIAMETER]) && isnan(v[WIDTH]))
        v[RADIUS] = options->radius;
    for (column c = X; c <= VY; c++) v[c] *= unit_of(options);
    def->radius = given_or(v[RADIUS], given_or(v[DIAMETER] / 2, 0));
    def->size = (jo_vec2){given_or(v[WIDTH], 0), given_or(v[HEIGHT], 0)};
    bool round = def->radius != 0, square = def->size.x != 0 || def->size.y != 0;
    if (isnan(v[X]) || isnan(v[Y]))
        return fail(why, "expected a number for %s", isnan(v[X]) ? "x" : "y");
    if (shape >= JO_POLYGON)
        return fail(why, "a table cannot hold %ss; use a scene file", shape_words[shape]);
    if (shape < 0 && round == square)
        return fail(why, "expected either a radius, or a width and a height%s",
                    round ? ", not both" : "");
    if (fabs(v[DIAMETER] - 2 * v[RADIUS]) > 1e-3 * fabs(v[DIAMETER]))
        return fail(why, "the radius and the diameter disagree");
    def->shape = shape >= 0 ? (jo_shape)shape : round ? JO_CIRCLE : JO_BOX;
    def->position = (jo_point){v[X], v[Y]};
    def->velocity = (jo_vec2){given_or(v[VX], 0), given_or(v[VY], 0)};
    def->angle = given_or(v[ANGLE], 0);
    def->angular_velocity = given_or(v[SPIN], 0);
    double covered = def->shape == JO_CIRCLE ? PI * def->radius * def->radius
                                             : (double)def->size.x * def->size.y;
    if (fabs(v[MASS] - v[DENSITY] * covered) > 1e-2 * fabs(v[MASS]))
        return fail(why, "the mass and the density disagree; keep one of them");
    def->density = given_or(v[DENSITY], given_or(v[MASS] / covered, def->density));
    def->friction = given_or(v[FRICTION], def->friction);
    def->restitution = given_or(v[RESTITUTION], 0);
    return true;
}

void tell_of_frames(scene *s, const load_options *options, double first, double last) {
    if (last > first && !options->frame_given)
        scene_warn(s,
                   "it has the frames %.15g to %.15g, and the first is loaded; %s chooses another",
                   first, last, option_named(s, "frame").text);
}

static void build_walls(builder *b, area inside, double thickness, const bool periodic[2]) {
    double width = inside.max.x - inside.min.x, height = inside.max.y - inside.min.y;
    jo_point middle = middle_of(inside);
    if (!periodic[0] && !periodic[1]) build_room(b, inside, thickness, PLAIN);
    for (int way = -1; way <= 1 && periodic[0] != periodic[1]; way += 2) {
        if (periodic[0])
            build_body(b, of_type(jo_box_def((float)width, (float)thickness), JO_STATIC), middle.x,
                       middle.y + way * (height + thickness) / 2);
        else
            build_body(b, of_type(jo_box_def((float)thickness, (float)height), JO_STATIC),
                       middle.x + way * (width + thickness) / 2, middle.y);
    }
}

/* LAMMPS keeps only centres in its box, and a shrink-wrapped edge runs through the outermost. An
 * edge that grains only press into stays where it is. */
static area clear_of_grains(scene *s, area box, const bool periodic[2], double margin) {
    area all = area_of_bodies(s->world, ALL_TYPES), clear = box;
    double pressed = 0.1 * grain_radius(s->world);
    if (!periodic[0] && all.min.x < box.min.x - pressed) clear.min.x = all.min.x;
    if (!periodic[0] && all.max.x > box.max.x + pressed) clear.max.x = all.max.x;
    if (!periodic[1] && all.min.y < box.min.y - pressed) clear.min.y = all.min.y;
    if (!periodic[1] && all.max.y > box.max.y + pressed) clear.max.y = all.max.y + margin;
    if (clear.min.x < box.min.x || clear.max.x > box.max.x || clear.min.y < box.min.y ||
        clear.max.y > box.max.y)
        scene_warn(s, "the edges of its box cut through grains, so the walls stand outside those");
    return clear;
}

static void add_room(builder *b, area box, const bool periodic[2]) {
    area inside = area_is_empty(box) ? area_of_bodies(b->scene->world, ALL_TYPES) : box;
    double margin = fmax(inside.max.x - inside.min.x, inside.max.y - inside.min.y) / 20;
    inside = area_is_empty(box) ? (area){{inside.min.x - margin, inside.min.y - margin},
                                         {inside.max.x + margin, inside.max.y + margin}}
                                : clear_of_grains(b->scene, box, periodic, margin);
    build_walls(b, inside, fmax(margin, 0.01), periodic);
    if (b->failed)
        fail_at(b->why, "the room around the bodies (%s leaves it out)",
                option_named(b->scene, "no_room").text);
}

/* Under this radius, in metres, the usual step is too long. */
#define SMALL_GRAIN 0.02

bool finish_table(scene *s, const load_options *options, const surroundings *around, fault *why) {
    const bool *periodic = around->periodic;
    area box = around->box;
    builder b = {.scene = s, .why = why};
    edit change = {.kind = EDIT_SETTINGS, .settings = jo_world_settings(s->world)};
    double unit = unit_of(options), radius = grain_radius(s->world);
    if (!area_is_empty(box))
        box = (area){{unit * box.min.x, unit * box.min.y}, {unit * box.max.x, unit * box.max.y}};
    jo_cell *cell = &change.settings.periodic;
    if (periodic[0]) cell->min.x = box.min.x, cell->max.x = box.max.x;
    if (periodic[1]) cell->min.y = box.min.y, cell->max.y = box.max.y;
    if (!isnan(around->gravity.x)) {
        change.settings.gravity =
            (jo_vec2){to_float(around->gravity.x), to_float(around->gravity.y)};
    } else if (periodic[1]) {
        change.settings.gravity.y = 0;
        scene_warn(s, "it is periodic in y, so gravity is off");
    }
    build_edit(&b, change);
    if (around->time_step > 0) {
        build_time_step(&b, around->time_step);
    } else if (radius > 0 && radius < SMALL_GRAIN) {
        build_time_step(&b, round_step(jo_step_for_grains(radius, change.settings.gravity)));
        scene_warn(s, "grains %.3g mm wide get a time_step of %g s", 2000 * radius, step_length(s));
    }
    if (!b.failed && !options->no_room && !around->bare &&
        (options->fixed_types || area_is_empty(area_of_bodies(s->world, 1U << JO_STATIC))))
        add_room(&b, box, periodic);
    return !b.failed;
}
