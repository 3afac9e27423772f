#include "stage.h"

void frame_area(stage *view, area shown) {
    view->framed = shown;
    view->followed = JO_NONE;
}

void zoom_about(stage *view, jo_point pixel, double factor) {
    view->framed = NO_AREA;
    camera_pin(&view->camera, to_world(&view->camera, pixel), pixel, view->camera.zoom * factor);
}

void show_panel(stage *view, panel_kind kind) {
    if (kind != view->panel) view->panel_scroll.offset = 0;
    /* The inspector keeps clear of what was clicked. */
    rect shown = view->camera.viewport;
    bool covers = rect_holds(cut_right(&view->ui, &shown, PANEL_WIDTH + 50), view->ui.pointer);
    if (kind != PANEL_INSPECTOR || kind != view->panel)
        view->panel_at_left = kind == PANEL_FILE || (kind == PANEL_INSPECTOR && covers);
    view->panel = kind;
    view->ui.focus = 0;
}
