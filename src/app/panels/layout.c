#include "layout.h"

#include "app/tools/select_tool.h"
#include "app/tools/selection.h"
#include "app/tools/tools.h"
#include "bars.h"
#include "cards.h"
#include "curves.h"
#include "dialogs.h"
#include "inspector.h"
#include "panels.h"
#include "plot.h"
#include "record/experiments.h"
#include "record/live_charts.h"
#include "record/region_charts.h"
#include "toolbar.h"
#include "view/picture.h"
#include "view/theme.h"

#include <math.h>

enum {
    TOP_BAR = 36,
    TOOL_OPTIONS = 34,
    TOOLBAR = 112,
    TIMELINE = 34,
    STATUS = 22,

    GRAPHS_WIDTH = 290,
    PLOT_WIDTH = 384
};

static void draw_world(app *a) {
    const toolbox *t = &a->tools;
    const scene *s = &a->sim->scene;
    a->stage.style.grid = t->snap || s->view.grid;
    a->stage.style.foresees =
        a->playback.paused && s->applied && s->script.items[s->applied - 1].step == steps_done(s);
    draw_things(&a->stage.screen, &a->stage.camera, &a->sim->scene, &a->stage.style);
    pixel_box before = canvas_clip(&a->stage.screen, a->stage.camera.viewport);
    draw_traces(a);
    draw_selection(&a->tools);
    draw_notes(&a->stage.screen, &a->stage.camera, &a->sim->scene, &a->stage.style);

    bool pointing = !a->stage.ui.over && !t->panning &&
                    rect_holds(a->stage.camera.viewport, a->stage.ui.pointer);
    if ((t->down || pointing || t->kind == TOOL_RULER) && a->playback.target < 0)
        tools[t->kind]->preview(&a->tools);
    a->stage.screen.clip = before;
}

static void lay_out_graphs(app *a, rect place) {
    widgets *ui = &a->stage.ui;
    ui_panel(ui, place, 0, look->panel);
    rect room = ui_begin_scroll(ui, &a->stage.graphs_scroll, place);
    int columns = place.width > 1.5 * GRAPHS_WIDTH * ui->scale ? 2 : 1, shown = 0;
    double height = fmax(place.height / ui->scale / 4 - 0.5, 150);
    rect row = room;
    scene *s = &a->sim->scene;
    int regional = (int)count_region_charts(s);
    for (int kind = -regional; kind < CHART_KINDS; kind++) {
        chart c;
        if (kind == CHART_EXPERIMENT && !has_experiment_chart(s)) continue;
        if (shown % columns == 0) row = cut_top(ui, &room, height);
        bool visible =
            ui->drawing && row.y < place.y + place.height && row.y + row.height > place.y;
        if (visible &&
            (kind < 0 ? region_chart(&a->sim->observer, s, (size_t)kind + (size_t)regional, &c)
                      : observed_chart(&a->sim->observer, s, (chart_kind)kind, &c)))
            draw_chart(&a->stage.screen, ui->small_font, &c,
                       inset(cell_of(ui, row, shown % columns, columns), 5 * ui->scale));
        shown++;
    }
    ui_end_scroll(ui, &a->stage.graphs_scroll, room);
}

/* The inspector changes sides when its body goes behind it, unless it is being used. */
static void dodge(app *a, rect free_space) {
    jo_body_state body;
    if (a->stage.panel != PANEL_INSPECTOR || a->tools.selection.count != 1 || a->stage.ui.held ||
        a->stage.ui.focus || free_space.width < 2.5 * PANEL_WIDTH * a->stage.ui.scale ||
        jo_world_state(world_of(a), a->tools.selection.items[0], &body))
        return;
    rect strip =
        (a->stage.panel_at_left ? cut_left : cut_right)(&a->stage.ui, &free_space, PANEL_WIDTH);
    if (!rect_holds(strip, a->stage.ui.pointer) &&
        rect_holds(strip, to_screen(&a->stage.camera, body.position)))
        a->stage.panel_at_left ^= true;
}

static void lay_out_open_panel(app *a, rect place) {
    static const char *const titles[PANEL_KINDS] = {
        "", "File", "World", "View", "Stress test", "Data", "Inspector"};
    widgets *ui = &a->stage.ui;
    rect head = inset(cut_top(ui, &place, 34), 5 * ui->scale);
    bool closed = ui_button(ui, cut_right(ui, &head, 26), "×", BUTTON_FLAT, "Close  (Esc)");
    cut_left(ui, &head, 5);
    ui_label(ui, head, ALIGN_LEFT, look->sky, titles[a->stage.panel]);
    cut_bottom(ui, &place, 7);
    rect room = ui_begin_scroll(ui, &a->stage.panel_scroll, place);
    double before = a->stage.panel_scroll.content_height;
    lay_out_panel(a, &room);
    ui_end_scroll(ui, &a->stage.panel_scroll, room);
    /* On the way to a step, the inspected body may not exist yet. */
    if (a->playback.target >= 0)
        a->stage.panel_scroll.content_height = fmax(before, a->stage.panel_scroll.content_height);
    a->stale |= a->stage.panel_scroll.content_height != before;
    if (closed && a->stage.panel == PANEL_INSPECTOR) select_none(&a->tools);
    if (closed) show_panel(&a->stage, NO_PANEL);
}

/* It floats at one side, and takes its strip off `free_space`. */
static void lay_out_floating_panel(app *a, rect *free_space) {
    widgets *ui = &a->stage.ui;
    if (ui->drawing && !a->playback.paused) dodge(a, *free_space);
    rect place =
        inset((a->stage.panel_at_left ? cut_left : cut_right)(ui, free_space, PANEL_WIDTH + 12),
              6 * ui->scale);
    place.height = fmin(place.height, a->stage.panel_scroll.content_height + 42 * ui->scale);
    ui_panel(ui, inset(place, -1), 8, look->line);
    ui_panel(ui, place, 8, look->panel);
    lay_out_open_panel(a, place);
}

/* Beside a plot, a panel would cover most of the scene. The File panel stays under its button. */
static bool is_in_column(const app *a) {
    return a->sim->scene.view.plot && a->stage.panel && a->stage.panel != PANEL_FILE;
}

/* The plot shares its column with the open panel, or else with the graphs. */
static void lay_out_plot_column(app *a, rect column) {
    widgets *ui = &a->stage.ui;
    double most = column.height / ui->scale,
           height = is_in_column(a) || a->stage.graphs ? limit(0.42 * most, 215, 420) : most;
    ui_panel(ui, column, 0, look->panel);
    rect plot = cut_bottom(ui, &column, height);

    if (is_in_column(a))
        lay_out_open_panel(a, column);
    else if (a->stage.graphs)
        lay_out_graphs(a, column);
    draw_rect(ui->canvas, (rect){plot.x, plot.y, plot.width, ui->scale}, look->line);
    lay_out_plot(a, plot);
}

static double column_width(const app *a, double room) {
    if (a->sim->scene.view.plot)
        return room > 1300 ? 1.4 * PLOT_WIDTH : room > 900 ? PLOT_WIDTH : PANEL_WIDTH + 30;
    return !a->stage.graphs ? 0 : room > 1300 ? 2 * GRAPHS_WIDTH : GRAPHS_WIDTH;
}

void lay_out(app *a, bool drawing) {
    widgets *ui = &a->stage.ui;
    rect room = {0, 0, a->stage.screen.width, a->stage.screen.height};
    rect top = cut_top(ui, &room, TOP_BAR), options = cut_top(ui, &room, TOOL_OPTIONS);
    rect status = cut_bottom(ui, &room, STATUS), timeline = cut_bottom(ui, &room, TIMELINE),
         toolbar = cut_left(ui, &room, TOOLBAR);
    rect column = cut_right(ui, &room, column_width(a, room.width / ui->scale));
    bool over = ui->over, plotted = a->sim->scene.view.plot, modal = a->dialog.kind;
    a->stage.camera.viewport = room;
    if (!area_is_empty(a->stage.framed)) camera_frame(&a->stage.camera, a->stage.framed);

    ui_begin(ui, drawing);
    ui->over = over;
    if (drawing) draw_world(a);
    ui->over = modal || !rect_holds(room, ui->pointer);
    rect whole = ui->reach;
    if (modal) ui->reach = (rect){0};
    lay_out_top_bar(a, top);
    lay_out_tool_options(a, options);
    rect flyout = lay_out_toolbar(a, toolbar);
    lay_out_timeline(a, timeline);
    lay_out_status(a, status);
    if (column.width > 0) (plotted ? lay_out_plot_column : lay_out_graphs)(a, column);
    if (a->stage.panel && !is_in_column(a)) lay_out_floating_panel(a, &room);
    bool carded = lay_out_cards(a, room);
    lay_out_flyout(a, flyout);
    ui->reach = whole;
    if (modal) lay_out_dialog(a);
    cut_bottom(ui, &whole, 50);
    rect in_scene = room.width > 250 * ui->scale ? room : a->stage.camera.viewport;
    /* Most of what happens is near the floor, so a notice goes on top if that is free. */
    lay_out_notice(a, modal ? whole : in_scene, !modal && !carded);
    if (*ui->complaint.text) notify(&a->notice, "%s", ui->complaint.text);
    *ui->complaint.text = 0;
    ui_end(ui);
}
