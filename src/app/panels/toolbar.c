#include "toolbar.h"

#include "app/tools/joining.h"

#include "app/commands.h"
#include "app/tools/tools.h"
#include "base/colors.h"
#include "base/numbers.h"
#include "rows.h"
#include "scene/materials.h"
#include "scene/palette.h"

#include <math.h>

static void draw_icon(canvas *c, const icon *shape, jo_point at, double s, uint32_t color) {
    for (size_t i = 0; i < COUNT(shape->lines); i++) {
        const int8_t *line = shape->lines[i];
        draw_line(c, (jo_point){at.x + s * line[0], at.y + s * line[1]},
                  (jo_point){at.x + s * line[2], at.y + s * line[3]}, 1.5 * s, color);
    }
    for (size_t i = 0; i < COUNT(shape->rings) && shape->rings[i][2]; i++) {
        const int8_t *ring = shape->rings[i];
        draw_disc(c, (jo_point){at.x + s * ring[0], at.y + s * ring[1]}, s * ring[2],
                  ring[2] > 2 ? outline(color, 1.5 * s) : solid(color));
    }
}

/* Two to a row, with a line between the groups. */
void lay_out_toolbar(app *a, rect place) {
    widgets *ui = &a->stage.ui;
    ui_panel(ui, place, 0, PANEL);
    place = inset(place, 4 * ui->scale);
    rect row = place;
    for (int kind = 0, column = 0; kind < TOOL_KINDS; kind++, column = !column) {
        bool on = (int)a->tools.kind == kind;
        if (tools[kind]->starts_group) {
            rect gap = cut_top(ui, &place, 7);
            draw_rect(ui->canvas, (rect){gap.x, center_of(gap).y, gap.width, ui->scale}, CONTROL);
            column = 0;
        }
        if (!column) row = cut_top(ui, &place, 39);
        rect cell = cell_of(ui, row, column, 2);
        if (ui_button(ui, cell, "", on ? BUTTON_ON : BUTTON_FLAT,
                      say("%s  (%c)", tools[kind]->hint, tools[kind]->key).text))
            choose_tool(&a->tools, (tool_kind)kind);
        draw_icon(&a->stage.screen, &tools[kind]->icon, center_of(cut_top(ui, &cell, 26)),
                  ui->scale, on ? 0xFFFFFF : body_palette[kind % 8]);
        ui_note(ui, cut_top(ui, &cell, 8), ALIGN_CENTER, on ? 0xFFFFFF : INK, tools[kind]->name);
    }
}

static rect cut_option(widgets *ui, rect *bar, double width) {
    rect place = cut_left(ui, bar, width);
    cut_left(ui, bar, 12);
    return place;
}

static void option_number(widgets *ui, rect *bar, const char *label, double *value,
                          number_range range, double most, const char *tip) {
    if (ui_number(ui, cut_option(ui, bar, 160), label, value, range, tip))
        *value = limit(*value, range.spacing == WHOLE_NUMBERS ? range.low : 2 * JO_MIN_SIZE, most);
}

void lay_out_tool_options(app *a, rect place) {
    static const char *const shapes[] = {"Circle", "Box", "Block", "Polygon"};
    widgets *ui = &a->stage.ui;
    toolbox *t = &a->tools;
    unsigned offers = tools[t->kind]->offers;
    ui_panel(ui, place, 0, mix(PANEL, CONTROL, 70));
    rect bar = inset(place, 5 * ui->scale);
    cut_left(ui, &bar, 6);
    if (offers & OFFERS_BODY)
        option_number(ui, &bar, "Size, m", offers & OFFERS_GRAIN ? &t->grain_size : &t->size,
                      lengths(a, 0.05, 20), 1e4, "The width of what it makes");
    if (offers & OFFERS_BLAST)
        option_number(ui, &bar, "Reach, m", &t->blast_radius, lengths(a, 0.25, 100), 1e4,
                      "The radius of the blast");
    if (offers & OFFERS_BODY) choose_material(ui, cut_option(ui, &bar, 262), &t->material);
    if (offers & OFFERS_SHAPE && (!(offers & OFFERS_RATE) || bar.width > 460 * ui->scale))
        ui_choice(ui, cut_option(ui, &bar, 214), shapes, 4, &t->shape, "The shape");
    if (offers & OFFERS_CORNERS && ui_check(ui, cut_option(ui, &bar, 94), "By corners",
                                            &t->by_corners, "Click each corner of any outline"))
        t->outline_count = 0;
    if (offers & OFFERS_CORNERS && !t->by_corners)
        option_number(ui, &bar, "Sides", &t->corners,
                      (number_range){3, JO_MAX_VERTICES, WHOLE_NUMBERS}, JO_MAX_VERTICES, NULL);
    if (offers & OFFERS_RATE)
        option_number(ui, &bar, "Per s", t->kind == TOOL_SPRAY ? &t->spray_rate : &t->rate,
                      (number_range){1, 600, LOGARITHMIC}, 6000,
                      "Bodies a second, of the shape that you last used");
    if (offers & OFFERS_BLAST)
        option_number(ui, &bar, "m/s", &t->blast_speed, (number_range){1, 200, LOGARITHMIC},
                      JO_MAX_SPEED, "The speed given to a body at the centre");
    if (offers & OFFERS_JOINT &&
        ui_choice(ui, cut_option(ui, &bar, 520), joint_names, JOINT_CHOICES, &t->joint_type,
                  "Right click a joint for its motor, limits and strength"))
        t->outline_count = 0;
    if (offers & OFFERS_FIXED)
        ui_check(ui, cut_option(ui, &bar, 60), "Fixed", &t->fixed, "What you draw stays put");
    for (command_id id = DO_SELECT_ALL; offers & OFFERS_SELECTION && id <= DO_UNGLUE; id++) {
        command_button(
            a, cut_left(ui, &bar, text_width(ui->font, commands[id].label) / ui->scale + 16), id,
            id == DO_SELECT_ALL || id == DO_PASTE || a->tools.selection.count ? BUTTON_PLAIN
                                                                              : BUTTON_DISABLED);
        cut_left(ui, &bar, id == DO_UNGLUE ? 12 : GAP);
    }
    if (offers & OFFERS_CLEAR) command_button(a, cut_option(ui, &bar, 70), DO_CLEAR, BUTTON_PLAIN);
    ui_check(ui, cut_left(ui, &bar, 58), "Snap", &t->snap, "Snap to a grid");
}
