#include "fixture_fields.h"
#include "app/lasting.h"

#include "app/commands.h"
#include "app/tools/marking.h"
#include "rows.h"
#include "scene/materials.h"
#include "scene/palette.h"
#include "scene/shapes.h"
#include "view/theme.h"

static bool edit_size(app *a, rect *room, jo_vec2 *size) {
    bool changed = edit_float(a, room, "Width, m", &size->x, 1, lengths(a, 0.1, 50), NULL);
    return edit_float(a, room, "Height, m", &size->y, 1, lengths(a, 0.1, 50), NULL) || changed;
}

static bool edit_emitter(app *a, rect *room, emitter *source) {
    jo_body_def *made = &source->body;
    area shape = area_of_shape(made);
    float size = (float)(shape.max.x - shape.min.x), before = size;
    int chosen = -1;
    note_line(a, room, source->blocked ? look->orange : look->ink,
              say(source->blocked ? "Emitter, blocked by what lies in it" : "Emitter"));
    bool changed = edit_float(a, room, "Bodies a second", &source->rate, 1,
                              (number_range){0.5, 200, LOGARITHMIC}, NULL);
    if (edit_float(a, room, "Size, m", &size, 1, lengths(a, 0.05, 20), NULL))
        scale_body(lasting(), made, size / before), changed = true;
    changed |= edit_float(a, room, "Spread, m", &source->spread, 1, lengths(a, 0, 10),
                          "The width over which they appear");
    changed |= edit_float(a, room, "Velocity x, m/s", &made->velocity.x, 1, speeds(a, 30), NULL);
    changed |= edit_float(a, room, "Velocity y, m/s", &made->velocity.y, 1, speeds(a, 30), NULL);
    for (int i = 0; i < MATERIALS; i++)
        if (made->density == materials[i].density && made->friction == materials[i].friction &&
            made->restitution == materials[i].restitution)
            chosen = i;
    if (!choose_material(&a->stage.ui, next_row(&a->stage.ui, room), &chosen)) return changed;
    *made = with_material(*made, &materials[chosen]);
    return true;
}

static bool edit_text(app *a, rect *room, const char *label, const char **text) {
    const char *typed = ui_text(&a->stage.ui, next_row(&a->stage.ui, room), label, *text, NULL);
    if (typed) *text = keep_text(lasting(), typed);
    return typed;
}

static bool edit_slices(app *a, rect *room, const char *label, int *count) {
    double value = *count;
    bool changed = ui_number(&a->stage.ui, next_row(&a->stage.ui, room), label, &value,
                             (number_range){1, 30, WHOLE_NUMBERS}, "More than one gives a profile");
    *count = (int)limit(value, 1, JO_MAX_SLICES);
    return changed;
}

static bool edit_region(app *a, rect *room, named_region *region) {
    jo_bulk b = {0};
    if (a->stage.ui.drawing)
        jo_world_measure(world_of(a),
                         &(jo_region){region->place.position, region->place.size, 1, 1}, &b);
    note_line(
        a, room, look->ink,
        say("Region  ·  %s bodies  ·  packing %.3f", say_count(b.bodies).text, b.packing_fraction));
    note_line(a, room, look->ink,
              say("Coordination %.2f  ·  pressure %.3g N/m", b.coordination_loaded,
                  (b.stress_xx + b.stress_yy) / 2));
    bool changed = edit_text(a, room, "Name", &region->name);
    changed |= edit_size(a, room, &region->place.size);
    changed |= edit_slices(a, room, "Slices across", &region->place.across);
    return edit_slices(a, room, "Slices up", &region->place.up) || changed;
}

static bool edit_pool(app *a, rect *room, jo_pool *pool) {
    note_line(a, room, look->ink, say("Pool"));
    bool changed = edit_float(a, room, "Density, kg/m²", &pool->density, 1,
                              (number_range){0.1, 20, LOGARITHMIC},
                              "Plain bodies have 1, wood 0.6 and steel 7.8");
    changed |= edit_float(a, room, "Drag, 1/s", &pool->drag, 1, (number_range){0, 10},
                          "How fast it slows a body that is as dense as itself");
    return edit_size(a, room, &pool->size) || changed;
}

static bool edit_label(app *a, rect *room, scene_label *note) {
    widgets *ui = &a->stage.ui;
    bool changed = edit_text(a, room, "Text", &note->text);
    float size = note->size > 0 ? note->size : 1;
    if (edit_float(a, room, "Size", &size, 1, (number_range){0.5, 4, LOGARITHMIC},
                   "Against the usual"))
        note->size = size, changed = true;
    rect row = next_row(ui, room);
    for (int i = 0; i < 9; i++) {
        uint32_t color = i ? OWN_COLOR | body_palette[i - 1] : 0;
        rect cell = cell_of(ui, row, i, 9);
        if (ui_button(ui, cell, "", color == note->color ? BUTTON_ON : BUTTON_FLAT, "Colour"))
            note->color = color, changed = true;
        draw_disc(ui->canvas, center_of(cell), 8 * ui->scale,
                  solid(i ? legible(body_palette[i - 1]) : look->ink));
    }
    return changed;
}

void edit_selected_fixture(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    edit change;
    if (!get_fixture(&a->tools, a->tools.selected_fixture, &change)) return;
    if (change.kind == EDIT_ADD_SINK)
        note_line(a, room, look->ink,
                  say("Sink, which has removed %s", say_count((size_t)change.sink.taken).text));
    if (change.kind == EDIT_ADD_EMITTER  ? edit_emitter(a, room, &change.emitter)
        : change.kind == EDIT_ADD_SINK   ? edit_size(a, room, &change.sink.size)
        : change.kind == EDIT_ADD_REGION ? edit_region(a, room, &change.region)
        : change.kind == EDIT_ADD_POOL   ? edit_pool(a, room, &change.pool)
                                         : edit_label(a, room, &change.label))
        make_edit(&a->playback, change);
    note_line(a, room, look->faint, say("The Select tool moves it."));
    rect row = next_row(ui, room);
    command_button(a, cell_of(ui, row, 0, 2), DO_DUPLICATE, BUTTON_PLAIN);
    command_button(a, cell_of(ui, row, 1, 2), DO_DELETE, BUTTON_PLAIN);
}
