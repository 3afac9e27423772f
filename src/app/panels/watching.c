#include "watching.h"

#include "rows.h"
#include "view/arrows.h"
#include "view/theme.h"

void lay_out_arrow_kinds(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    uint32_t *shown = &a->sim->scene.view.arrows;
    rect row = *room;
    for (int kind = 0; kind < ARROW_KINDS; kind++) {
        if (kind % 3 == 0) row = cut_top(ui, room, 22);
        rect cell = cell_of(ui, row, kind % 3, 3);
        bool on = *shown >> kind & 1;
        if (ui_button(ui, cell, "", on ? BUTTON_PLAIN : BUTTON_FLAT, "Show or hide these arrows"))
            *shown ^= 1U << kind;
        ui_note(ui, cell, ALIGN_CENTER, on ? legible(arrow_looks[kind].color) : look->dimmed,
                arrow_looks[kind].name);
        if (kind % 3 == 2 || kind + 1 == ARROW_KINDS) cut_top(ui, room, 2);
    }
    ui_number(ui, next_row(ui, room), "Arrow size", &a->stage.style.arrow_size,
              (number_range){0.2, 5, LOGARITHMIC}, NULL);
    a->stage.style.arrow_size = limit(a->stage.style.arrow_size, 0.001, 1000);
}

/* Turning one on makes the selection watched. Turning the last off ends the watching. */
static bool switch_for(app *a, rect place, const char *label, bool *on, const char *tip) {
    viewing *view = &a->sim->scene.view;
    const id_list *selection = &a->tools.selection;
    size_t count = MIN(selection->count, MOST_WATCHED);
    for (size_t i = 0; i < count; i++) *on &= is_watched(view, selection->items[i]);
    if (!ui_check(&a->stage.ui, place, label, on, tip)) return false;
    for (size_t i = 0; i < count && *on; i++) watch(view, selection->items[i]);
    if (*on && selection->count > count)
        notify(&a->notice, "At most %d bodies are watched at once.", MOST_WATCHED);
    if (*on) a->probe.joint = JO_NONE;
    return true;
}

void lay_out_watching(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    viewing *view = &a->sim->scene.view;
    rect row = next_row(ui, room);
    jo_body first = a->tools.selection.items[0];
    bool arrows = view->arrows, plotted = view->plot && a->probe.joint == JO_NONE,
         traced = view->traces, followed = a->stage.followed == first;
    if (switch_for(a, cut_left(ui, &row, 75), "Arrows", &arrows,
                   "Forces, velocity and momentum, to scale"))
        view->arrows = !arrows ? 0 : view->arrows ? view->arrows : FORCE_ARROWS;
    if (switch_for(a, cut_left(ui, &row, 57), "Plot", &plotted,
                   "Any quantity against time or another, also for the past"))
        view->plot = !plotted ? QUANTITY_TIME : view->plot ? view->plot : QUANTITY_SPEED;
    if (switch_for(a, cut_left(ui, &row, 68), "Trace", &traced, "Draw its path"))
        view->traces = traced;
    if (!view->arrows && !view->plot && !view->traces) view->watched.count = 0;
    if (ui_check(ui, row, "Follow", &followed, "Keep the camera on it"))
        a->stage.followed = followed ? first : JO_NONE;
}

void lay_out_joint_plot(app *a, rect *room) {
    viewing *view = &a->sim->scene.view;
    bool plotted = view->plot && a->probe.joint == a->tools.selected_joint;
    if (!check_row(a, room, "Plot", &plotted, "Its force, torque or angle, also for the past"))
        return;
    a->probe.joint = plotted ? a->tools.selected_joint : JO_NONE;
    view->plot = plotted ? QUANTITY_FORCE : QUANTITY_TIME;
    view->against = QUANTITY_TIME;
}
