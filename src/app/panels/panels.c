#include "panels.h"

#include "app/commands.h"
#include "app/documents.h"
#include "app/tools/tools.h"
#include "base/numbers.h"
#include "file_panel.h"
#include "inspector.h"
#include "rows.h"
#include "view/theme.h"
#include "watching.h"
#include "world_panel.h"

#include <math.h>

static void lay_out_offered_tools(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    uint32_t *offered = &a->sim->scene.view.tools, before = *offered;
    bool limited = *offered;
    rect row = *room;
    if (check_row(a, room, "Offer only some tools", &limited,
                  "For a lesson. It is saved with the scene."))
        *offered = limited ? 1U << a->tools.kind | 1U << TOOL_DRAG : 0;
    for (int kind = 0; kind < TOOL_KINDS && limited; kind++) {
        if (kind % 4 == 0) row = next_row(ui, room);
        if (ui_button(ui, cell_of(ui, row, kind % 4, 4), tools[kind]->name,
                      *offered >> kind & 1 ? BUTTON_ON : BUTTON_PLAIN, NULL))
            *offered ^= 1U << kind;
    }
    if (*offered == before) return;
    if (!is_offered(&a->tools, a->tools.kind))
        choose_tool(&a->tools, (tool_kind)__builtin_ctz(*offered));
    note_edit(&a->playback);
}

static void lay_out_view(app *a, rect *room) {
    static const char *const colorings[COLORINGS] = {"Own", "Speed", "Pressure", "Contacts",
                                                     "Sleep"},
                             *const scales[] = {"Auto", "1×", "1.25×", "1.5×", "2×", "3×"};
    static const double scale_values[] = {0, 1, 1.25, 1.5, 2, 3};
    widgets *ui = &a->stage.ui;
    int chosen = (int)a->stage.style.coloring;
    ui_note(ui, cut_top(ui, room, 18), ALIGN_LEFT, look->faint, "Colour bodies by");
    ui_choice(ui, next_row(ui, room), colorings, COLORINGS, &chosen, NULL);
    a->stage.style.coloring = (coloring)chosen;
    bool *overlays[] = {&a->stage.style.quadtree, &a->stage.style.contacts, &a->stage.style.forces};
    for (command_id id = DO_QUADTREE; id <= DO_FORCES; id++)
        ui_check(ui, next_row(ui, room), commands[id].label, overlays[id - DO_QUADTREE],
                 command_tip(id).text);
    check_row(a, room, "Grid, in metres", &a->sim->scene.view.grid, NULL);
    check_row(a, room, "Energy bars", &a->sim->scene.view.energy_bars,
              "Kinetic, potential, in springs, and lost since the last edit");
    if (a->sim->scene.view.watched.count)
        check_row(a, room, "Traces", &a->sim->scene.view.traces, "Of the bodies that are watched"),
            lay_out_arrow_kinds(a, room);
    rect row = next_row(ui, room);
    for (command_id id = DO_FRAME; id <= DO_ZOOM_OUT; id++)
        command_button(a, cell_of(ui, row, (int)(id - DO_FRAME), 3), id, BUTTON_PLAIN);
    ui_note(ui, cut_top(ui, room, 18), ALIGN_LEFT, look->faint, "Size of text and buttons");
    chosen = -1;
    for (size_t i = 0; i < COUNT(scales); i++)
        chosen = scale_values[i] == a->stage.ui_scale ? (int)i : chosen;
    if (ui_choice(ui, next_row(ui, room), scales, COUNT(scales), &chosen,
                  "As far as the window has room"))
        a->stage.ui_scale = scale_values[chosen];
    if (a->stage.ui_scale * a->stage.pixel_ratio > ui->scale)
        ui_paragraph(ui, room, look->orange,
                     say("This window has room for %.3g×. For %g× it must be %.0f by %.0f.",
                         ui->scale / a->stage.pixel_ratio, a->stage.ui_scale,
                         800 * a->stage.ui_scale, 600 * a->stage.ui_scale)
                         .text);
    lay_out_offered_tools(a, room);
}

static void lay_out_phases(app *a, rect *room) {
    static const char *const names[PHASES] = {"Broad phase", "Narrow phase", "Solve",
                                              "Impacts",     "Finish",       "Edits"};
    widgets *ui = &a->stage.ui;
    const playback *p = &a->playback;
    for (int i = 0; i < PHASES; i++) {
        rect row = cut_top(ui, room, 19);
        ui_note(ui, cut_left(ui, &row, 84), ALIGN_LEFT, look->faint, names[i]);
        ui_note(ui, cut_right(ui, &row, 66), ALIGN_RIGHT, look->ink,
                say("%.2f ms", p->phase_ms[i]).text);
        row = inset(row, 5 * ui->scale);
        draw_rounded(&a->stage.screen, row, 2 * ui->scale, look->control);
        row.width *= limit(p->phase_ms[i] / fmax(p->step_ms, 1e-9), 0, 1);
        draw_rounded(&a->stage.screen, row, 2 * ui->scale, series_colors[i]);
    }
    jo_profile profile = jo_world_profile(world_of(a));
    ui_note(ui, next_row(ui, room), ALIGN_LEFT, look->faint,
            say("%s pair%s  ·  %d thread%s  ·  %.1f MB", say_count(profile.candidate_pairs).text,
                plural(profile.candidate_pairs), profile.threads, plural((size_t)profile.threads),
                (double)profile.bytes / 1e6)
                .text);
}

static void lay_out_stress(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    const stress_result *result = &a->result->ramp;
    rect row = next_row(ui, room);
    for (size_t i = 0, count = 100; i < 3; i++, count *= 10)
        if (ui_button(ui, cell_of(ui, row, (int)i, 3), say("+%s", say_count(count).text).text,
                      BUTTON_PLAIN, "Add bodies in free space, of the last shape and material"))
            add_in_free_space(&a->ramp, count);
    lay_out_phases(a, room);
    if (ui_button(ui, next_row(ui, room),
                  a->ramp.on ? "Stop pouring" : "Pour until frames are late",
                  a->ramp.on ? BUTTON_ALERT : BUTTON_ON,
                  "Finds how many bodies this window holds. Undo removes them.")) {
        if (a->ramp.on)
            a->ramp.on = false;
        else
            start_ramp(&a->ramp);
    }
    if (result->limiting_phase)
        ui_paragraph(
            ui, room, look->yellow,
            say("This window holds %s bodies at %.4g ms a frame. Most of the time goes to: %s.",
                say_count(result->capacity).text, result->budget_ms, result->limiting_phase)
                .text);
    if (result->rows.count < 2) return;
    chart c;
    chart_begin(&c, "Step time", "bodies", "ms");
    series *line = chart_add(&c, NULL, AS_LINE);
    EACH (point, result->rows) series_add(line, (double)point->bodies, point->mean_ms);
    rect place = inset(cut_top(ui, room, 150), 4 * ui->scale);
    if (ui->drawing) draw_chart(&a->stage.screen, ui->small_font, &c, place);
}

static void lay_out_data(app *a, rect *room) {
    static const char *const labels[RECORD_KINDS] = {
        "Statistics: a row for each step", "Contacts: a row for each contact",
        "Network: the forces at the end",  "Trace: every body's motion",
        "Joints: every joint's force",     "Sensors: what passed through",
        "Regions: packing and stress"};
    widgets *ui = &a->stage.ui;
    recording *r = &a->recording;
    for (int i = 0; i < RECORD_KINDS; i++)
        ui_check(ui, next_row(ui, room), labels[i], &r->wanted[i], NULL);
    if (r->wanted[RECORD_TRACE])
        ui_check(ui, next_row(ui, room), "Trace as XYZ, for OVITO and ASE", &r->xyz, NULL);
    if ((r->wanted[RECORD_TRACE] || r->wanted[RECORD_JOINTS] || r->wanted[RECORD_REGIONS]) &&
        ui_number(ui, next_row(ui, room), "Every N steps", &r->every,
                  (number_range){1, 60, WHOLE_NUMBERS},
                  "For the trace, the joints and the regions"))
        r->every = limit(r->every, 1, 1e6);
    const char *name =
        ui_text(ui, next_row(ui, room), "File name", r->name,
                "What the files' names start with. It may be a path. Empty: the date and time.");
    if (name) g_strlcpy(r->name, name, sizeof r->name);
    command_button(a, next_row(ui, room), DO_EXPORT, BUTTON_ON);
    if (ui_button(ui, next_row(ui, room), r->on ? "Stop recording" : "Record from now on",
                  r->on ? BUTTON_ALERT : BUTTON_PLAIN, command_tip(DO_RECORD).text))
        carry_out(a, DO_RECORD);
    ui_paragraph(ui, room, look->faint,
                 "Each export or recording makes new files. To compare two tries, export one "
                 "before you change its past.");
}

void lay_out_panel(app *a, rect *room) {
    static void (*const contents[PANEL_KINDS])(app *, rect *) = {
        NULL,           lay_out_file, lay_out_world,    lay_out_view,
        lay_out_stress, lay_out_data, lay_out_inspector};
    contents[a->stage.panel](a, room);
}
