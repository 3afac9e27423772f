#include "world_panel.h"

#include "app/commands.h"
#include "app/documents.h"
#include "base/arithmetic.h"
#include "base/colors.h"
#include "rows.h"
#include "scene/survey.h"

#include <math.h>

#define USUAL_AIR 0.05F /* kg/m²; a twentieth of the plain material's density */

static bool edit_gravity(app *a, rect *room, jo_vec2 *g) {
    widgets *ui = &a->stage.ui;
    double strength = hypotf(g->x, g->y), tilt = strength > 0 ? atan2f(g->x, -g->y) * DEGREES : 0;
    bool changed = ui_number(ui, next_row(ui, room), "Gravity, m/s²", &strength,
                             (number_range){0, 30}, "The Moon has 1.6, and Jupiter 25");
    changed |=
        ui_number(ui, next_row(ui, room), "Direction, °", &tilt,
                  (number_range){-180, 180, WHOLE_NUMBERS}, "0 is down, and 90 is to the right");
    if (changed)
        *g = (jo_vec2){(float)(round(1e6 * strength * sin(tilt / DEGREES)) / 1e6),
                       (float)(round(-1e6 * strength * cos(tilt / DEGREES)) / 1e6)};
    return changed;
}

static void edit_air(app *a, rect *room) {
    float air = a->sim->scene.fixtures.air;
    bool on = air > 0,
         changed = check_row(a, room, "Air", &on,
                             "Gives each loose body a drag of ½ ρ w v², where w is its width");
    if (changed) air = on ? USUAL_AIR : 0;
    if (on)
        changed |= edit_float(a, room, "Air, kg/m²", &air, 1, (number_range){0.001, 2, LOGARITHMIC},
                              "Its density");
    if (changed) make_edit(&a->playback, (edit){EDIT_AIR, .air = air});
}

static bool edit_threshold(app *a, rect *room, float *threshold) {
    bool own = *threshold >= 0,
         changed = check_row(a, room, "Set the bounce threshold", &own,
                             "Slower impacts don't bounce. Unless it is set, it is the speed that "
                             "gravity gives in two steps.");
    if (changed) *threshold = own ? 0 : -1;
    return (own && edit_float(a, room, "Threshold, m/s", threshold, 1,
                              (number_range){0, speeds(a, 2).high}, NULL)) ||
           changed;
}

static bool edit_cell(app *a, rect *room, jo_cell *cell) {
    static const char tip[] = "Periodic: what leaves the view at one edge comes back at the other";
    widgets *ui = &a->stage.ui;
    rect row = next_row(ui, room), view = a->stage.camera.viewport;
    jo_point low = to_world(&a->stage.camera, (jo_point){view.x, view.y + view.height}),
             high = to_world(&a->stage.camera, (jo_point){view.x + view.width, view.y});
    bool across = cell->max.x > cell->min.x, up = cell->max.y > cell->min.y;
    bool changed = ui_check(ui, cell_of(ui, row, 0, 2), "Wrap in x", &across, tip);
    if (changed) cell->min.x = across ? low.x : 0, cell->max.x = across ? high.x : 0;
    if (!ui_check(ui, cell_of(ui, row, 1, 2), "Wrap in y", &up, tip)) return changed;
    cell->min.y = up ? low.y : 0, cell->max.y = up ? high.y : 0;
    return true;
}

static void edit_time(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    double usual = natural_speed(&a->sim->scene), step = 1000 * step_length(&a->sim->scene);
    if (ui_number(ui, next_row(ui, room), "Speed of time", &a->playback.speed,
                  (number_range){0.02 * usual, 4 * usual, LOGARITHMIC},
                  "Under 1 is slow motion. The result is the same."))
        a->playback.speed = limit(a->playback.speed, 0.001 * usual, 100);
    const char *typed = ui_text(ui, next_row(ui, room), "Time step, ms", say("%.6g", step).text,
                                "Small grains need a short one. Changing it starts from here.");
    if (typed && evaluate(typed, &step, &(fault){0}) && step > 0)
        start_from_here(a, step / 1000);
    else if (typed)
        ui->complaint = say("Time step: \"%.100s\" is not a number above 0", typed);
    command_button(a, next_row(ui, room), DO_START_HERE, BUTTON_PLAIN);
}

void lay_out_world(app *a, rect *room) {
    static const char *const broad_phases[] = {"Quick search", "Every pair"};
    widgets *ui = &a->stage.ui;
    edit change = {.kind = EDIT_SETTINGS, .settings = jo_world_settings(world_of(a))};
    jo_settings *s = &change.settings;
    double substeps = s->substeps;
    bool changed = edit_gravity(a, room, &s->gravity);
    edit_air(a, room);
    changed |= ui_number(ui, next_row(ui, room), "Attraction, G", &s->gravitational_constant,
                         (number_range){0.01, 1000, LOGARITHMIC},
                         "In N·m²/kg², for the bodies that attract. The real one is 6.67e-11.");
    changed |= edit_threshold(a, room, &s->restitution_threshold);
    changed |= edit_cell(a, room, &s->periodic);
    edit_time(a, room);
    changed |= ui_number(
        ui, next_row(ui, room), "Substeps", &substeps, (number_range){0, 16, WHOLE_NUMBERS},
        "0 leaves it to the engine. More make stacks and joints stiffer, and take longer.");
    changed |= check_row(a, room, "Let resting bodies sleep", &s->sleep,
                         "A sleeping body costs almost nothing");
    s->substeps = (int)limit(substeps, -1, 1000);
    if (changed) make_edit(&a->playback, change);
    int broad_phase = (int)s->broad_phase;
    if (!ui_choice(ui, next_row(ui, room), broad_phases, 2, &broad_phase,
                   "How pairs are found: by a quadtree, or by brute force, which gives the same "
                   "result more slowly"))
        return;
    *s = jo_world_settings(world_of(a));
    s->broad_phase = (jo_broad_phase)broad_phase;
    jo_world_configure(world_of(a), s);
}
