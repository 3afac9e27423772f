#include "plot.h"

#include "app/storage/names.h"
#include "app/timeline/past_table.h"
#include "base/saving.h"
#include "curves.h"
#include "view/theme.h"

#include <math.h>

static void export_table(app *a, const char *ending, GString *table) {
    char path[PATH_SIZE];
    fault why;
    fresh_path(path, a->recording.name, ending);
    if (save_text(path, table, &why))
        notify_of_file(&a->notice, "Exported to", path);
    else
        complain(&a->notice, &why);
}

static void export_past(app *a, bool whole) {
    const past *p = &a->probe.now;
    settle(&a->playback);
    fill_probe(&a->probe, INFINITY);
    /* By the mark, spreadsheets read the units and names as UTF-8. */
    if (!whole)
        export_table(
            a, "-plot.csv",
            g_string_prepend(plotted_table(world_of(a), p, &a->sim->scene.view), "\xEF\xBB\xBF"));
    for (uint32_t i = 0; whole && i < p->subjects.count; i++)
        export_table(a, say("-%s%u.csv", p->of_joint ? "joint" : "body", p->subjects.items[i]).text,
                     whole_table(p, i));
}

static void lay_out_axes(app *a, rect row) {
    widgets *ui = &a->stage.ui;
    viewing *view = &a->sim->scene.view;
    plot_state *s = &a->stage.plot;
    if (ui_button(ui, cut_right(ui, &row, 26), "×", BUTTON_FLAT, "Close the plot"))
        view->plot = QUANTITY_TIME, a->probe.joint = JO_NONE;
    double width = (row.width / ui->scale - 48) / 2;
    for (unsigned picks = PICKS_PLOT; picks <= PICKS_AGAINST; picks++) {
        if (ui_button(ui, cut_left(ui, &row, width),
                      quantities[picks == PICKS_PLOT ? view->plot : view->against].name,
                      s->picks == picks ? BUTTON_ON : BUTTON_PLAIN, "Choose the quantity"))
            s->picks = s->picks == picks ? PICKS_NOTHING : picks;
        if (picks == PICKS_PLOT)
            ui_note(ui, cut_left(ui, &row, 46), ALIGN_CENTER, look->faint, "against");
    }
}

static void lay_out_quantities(app *a, rect room) {
    enum { COLUMNS = 3, ROWS = (QUANTITY_KINDS + COLUMNS - 1) / COLUMNS };
    widgets *ui = &a->stage.ui;
    plot_state *s = &a->stage.plot;
    quantity *chosen =
        s->picks == PICKS_PLOT ? &a->sim->scene.view.plot : &a->sim->scene.view.against;
    double height = fmin(room.height / ROWS, ROW_HEIGHT * ui->scale);
    int place = 0;
    for (quantity q = s->picks == PICKS_PLOT; q < QUANTITY_KINDS; q++) {
        if (a->probe.joint != JO_NONE && !joints_have(q)) continue;
        rect cell = cell_of(
            ui, (rect){room.x, room.y + height * (place % ROWS), room.width, height - ui->scale},
            place / ROWS, COLUMNS);
        if (ui_button(ui, cell, "", q == *chosen ? BUTTON_ON : BUTTON_FLAT, NULL))
            *chosen = q, *s = (plot_state){0};
        ui_note(ui, cell, ALIGN_CENTER, q == *chosen ? 0xFFFFFF : look->ink, quantities[q].name);
        place++;
    }
}

static void lay_out_subjects(app *a, rect row) {
    widgets *ui = &a->stage.ui;
    viewing *view = &a->sim->scene.view;
    const past *p = &a->probe.now;
    if (p->subjects.count > 1)
        ui_check(ui, cut_right(ui, &row, 58), "Total", &view->total,
                 "Their sum; for a place or a motion, their centre of mass");
    if (!p->subjects.count)
        ui_note(ui, row, ALIGN_LEFT, look->faint, "Right click a body, and tick Plot.");
    for (uint32_t i = 0; i < p->subjects.count; i++) {
        rect cell = cell_of(ui, row, (int)i, MAX((int)p->subjects.count, 2));
        if (ui_button(ui, cell, "", BUTTON_FLAT,
                      "Click to leave it out. To add another, right click it and tick Plot.")) {
            if (!p->of_joint) unwatch(view, p->subjects.items[i]);
            a->probe.joint = JO_NONE;
        }
        draw_disc(ui->canvas, center_of(cut_left(ui, &cell, 12)), 3.5 * ui->scale,
                  solid(color_of_line(a, p, i)));
        ui_note(ui, cell, ALIGN_LEFT, look->ink, say_subject(world_of(a), p, i).text);
    }
}

static void lay_out_actions(app *a, rect row) {
    widgets *ui = &a->stage.ui;
    bool kept = a->probe.kept.subjects.count;
    if (ui_button(ui, cell_of(ui, row, 0, 3), kept ? "Forget" : "Keep",
                  kept ? BUTTON_ON : BUTTON_PLAIN,
                  "Keep these curves and traces across a rewind, to compare two tries")) {
        fill_probe(&a->probe, INFINITY);
        if (kept)
            a->probe.kept.subjects.count = 0;
        else
            keep_past(&a->probe);
    }
    if (ui_button(ui, cell_of(ui, row, 1, 3), "Export", BUTTON_PLAIN,
                  "This plot as CSV, with units. The Data panel names the file."))
        export_past(a, false);
    if (ui_button(ui, cell_of(ui, row, 2, 3), "Export all", BUTTON_PLAIN,
                  "Every quantity as CSV, a file for each body"))
        export_past(a, true);
}

void lay_out_plot(app *a, rect place) {
    widgets *ui = &a->stage.ui;
    rect room = inset(place, 7 * ui->scale);
    lay_out_axes(a, next_row(ui, &room));
    if (a->stage.plot.picks) {
        lay_out_quantities(a, room);
        return;
    }
    lay_out_subjects(a, cut_top(ui, &room, 20));
    lay_out_actions(a, cut_bottom(ui, &room, ROW_HEIGHT));
    lay_out_curves(a, room);
}
