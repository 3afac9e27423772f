#include "toolbar.h"

#include "app/tools/joining.h"

#include "app/commands.h"
#include "app/tools/tools.h"
#include "base/numbers.h"
#include "rows.h"
#include "scene/materials.h"
#include "scene/palette.h"
#include "view/theme.h"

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

static void lay_out_tool(app *a, rect cell, tool_kind kind) {
    widgets *ui = &a->stage.ui;
    bool on = a->tools.kind == kind;
    if (ui_button(ui, cell, "", on ? BUTTON_ON : BUTTON_FLAT,
                  say("%s  (%c)", tools[kind]->hint, tools[kind]->key).text))
        choose_tool(&a->tools, kind);
    draw_icon(&a->stage.screen, &tools[kind]->icon, center_of(cut_top(ui, &cell, 26)), ui->scale,
              on ? 0xFFFFFF : legible(body_palette[kind % 8]));
    ui_note(ui, cut_top(ui, &cell, 8), ALIGN_CENTER, on ? 0xFFFFFF : look->ink, tools[kind]->name);
}

/* The other tool of a button that two share, if both are offered; else the tool itself. */
static tool_kind partner_of(const toolbox *t, tool_kind kind) {
    tool_kind other = tools[kind]->shares_button                                ? kind - 1
                      : kind + 1 < TOOL_KINDS && tools[kind + 1]->shares_button ? kind + 1
                                                                                : kind;
    return is_offered(t, other) ? other : kind;
}

/* Two to a row, with a line between the groups. */
rect lay_out_toolbar(app *a, rect place) {
    widgets *ui = &a->stage.ui;
    const toolbox *t = &a->tools;
    ui_panel(ui, place, 0, look->panel);
    rect room = inset(place, 4 * ui->scale), row = room, flyout = {0};
    int column = 0;
    bool parted = false;
    for (tool_kind kind = 0; kind < TOOL_KINDS; kind++) {
        tool_kind other = partner_of(t, kind);
        parted |= tools[kind]->starts_group && room.y > row.y;
        if (!is_offered(t, kind) || other < kind) continue;
        if (parted) {
            rect gap = cut_top(ui, &room, 7);
            draw_rect(ui->canvas, (rect){gap.x, center_of(gap).y, gap.width, ui->scale},
                      look->control);
            column = parted = false;
        }
        if (!column) row = cut_top(ui, &room, 39);
        rect cell = cell_of(ui, row, column, 2);
        column = !column;
        lay_out_tool(a, cell, t->kind == other ? other : kind);
        if (other == kind) continue;
        jo_point corner = {cell.x + cell.width - 3 * ui->scale, cell.y + 3 * ui->scale};
        draw_polygon(ui->canvas,
                     (jo_point[]){corner,
                                  {corner.x - 6 * ui->scale, corner.y},
                                  {corner.x, corner.y + 6 * ui->scale}},
                     3, solid(look->dimmed));
        if (t->kind == kind || t->kind == other)
            flyout = (rect){place.x + place.width + 4 * ui->scale, cell.y, cell.width, cell.height};
    }
    return flyout;
}

void lay_out_flyout(app *a, rect place) {
    if (!(place.width > 0)) return;
    ui_panel(&a->stage.ui, inset(place, -2 * a->stage.ui.scale), 6, look->panel);
    lay_out_tool(a, place, partner_of(&a->tools, a->tools.kind));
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
    ui_panel(ui, place, 0, mix(look->panel, look->control, 70));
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
    if (offers & OFFERS_LIQUID && ui_number(ui, cut_option(ui, &bar, 250), "Density, kg/m²",
                                            &t->liquid, (number_range){0.1, 20, LOGARITHMIC},
                                            "Plain bodies have 1, wood 0.6 and steel 7.8"))
        t->liquid = limit(t->liquid, 1e-6, 1e6);
    if (offers & OFFERS_KEY)
        ui_key(ui, cut_option(ui, &bar, 190), "Fired by", &t->thruster_key,
               "With no key it always fires");
    if (offers & OFFERS_PINS)
        ui_check(ui, cut_option(ui, &bar, 120), "Pin loose ends", &t->pins,
                 "An end that lies on no body stays put");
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
