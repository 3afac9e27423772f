#include "select_tool.h"

#include "base/numbers.h"
#include "base/plane.h"
#include "marking.h"
#include "moving.h"
#include "selection.h"
#include "view/figures.h"
#include "view/theme.h"

#include <math.h>

enum { CORNERS = 4, TURN_HANDLE = CORNERS, HANDLES };

static jo_point corner_of(area all, int corner) {
    return (jo_point){corner & 1 ? all.max.x : all.min.x, corner & 2 ? all.max.y : all.min.y};
}

/* In pixels. They stand off a little, so that a small body can still be taken hold of. */
static jo_point handle_of(const toolbox *t, area all, int which) {
    double s = t->stage->ui.scale;
    jo_point at =
        to_screen(&t->stage->camera, which == TURN_HANDLE ? (jo_point){middle_of(all).x, all.max.y}
                                                          : corner_of(all, which));
    if (which == TURN_HANDLE) return (jo_point){at.x, at.y - 24 * s};
    return (jo_point){at.x + (which & 1 ? 7 : -7) * s, at.y + (which & 2 ? -7 : 7) * s};
}

static bool take_handle(toolbox *t) {
    area all = gather_carried(t);
    for (t->corner = 0; t->kind == TOOL_SELECT && t->selection.count && t->corner < HANDLES;
         t->corner++) {
        if (distance_between(handle_of(t, all, t->corner), t->press_pixel) >
            (t->corner == TURN_HANDLE ? 10 : 7) * t->stage->ui.scale)
            continue;
        t->grip = t->corner == TURN_HANDLE ? GRIP_TURN : GRIP_RESIZE;
        return true;
    }
    return false;
}

void press_select(toolbox *t) {
    if (take_handle(t)) return;
    fixture_place fixture = t->kind == TOOL_SELECT ? fixture_at(t, t->from) : (fixture_place){0};
    jo_body body = body_at(t, t->from, JO_NONE);
    t->grip = fixture.kind      ? GRIP_FIXTURE
              : body == JO_NONE ? GRIP_MARQUEE
              : t->shifted      ? GRIP_NONE
                                : GRIP_MOVE;
    if (fixture.kind)
        select_fixture(t, fixture);
    else
        pick_body(t, body, t->shifted);
    gather_carried(t);
}

static jo_point dragged_by(const toolbox *t) {
    jo_point from = snapped(t, t->from), to = snapped(t, t->to);
    return (jo_point){to.x - from.x, to.y - from.y};
}

static movement dragged_movement(toolbox *t) {
    area all = area_of_ids(t, &t->carried);
    movement m = {middle_of(all)};
    jo_point by = dragged_by(t);
    if (t->grip == GRIP_MOVE) m.shift = by;
    if (t->grip == GRIP_TURN) m.turn = atan2(m.pivot.x - t->to.x, t->to.y - m.pivot.y);
    if (t->snap) m.turn = round(m.turn * 12 / PI) * PI / 12;
    if (t->grip != GRIP_RESIZE) return m;
    m.pivot = corner_of(all, t->corner ^ 3);
    jo_point pulled = corner_of(all, t->corner), way = {pulled.x - m.pivot.x, pulled.y - m.pivot.y};
    m.growth = fmax((by.x * way.x + by.y * way.y) / (way.x * way.x + way.y * way.y), -0.95);
    return m;
}

/* A lone upright box follows its corner both ways, unless Shift keeps its proportions. */
static bool stretched_box(toolbox *t, jo_body_def *def) {
    if (t->grip != GRIP_RESIZE || t->shifted || t->carried.count != 1 ||
        jo_world_get(tool_world(t), t->carried.items[0], def) || def->shape != JO_BOX ||
        fabs(remainder(def->angle, PI)) > 1e-3)
        return false;
    area all = area_of_ids(t, &t->carried);
    jo_point pulled = corner_of(all, t->corner), by = dragged_by(t);
    all = area_union(
        area_around(corner_of(all, t->corner ^ 3), 0, 0),
        area_around((jo_point){pulled.x + by.x, pulled.y + by.y}, JO_MIN_SIZE, JO_MIN_SIZE));
    def->position = middle_of(all);
    def->size = size_of_area(all);
    return true;
}

static bool dragged_fixture(toolbox *t, edit *change) {
    if (t->grip != GRIP_FIXTURE || !get_fixture(t, t->selected_fixture, change)) return false;
    shift_fixture(t, change, dragged_by(t));
    return true;
}

void release_select(toolbox *t) {
    edit change = {.kind = EDIT_SET_BODY};
    if (t->dragged && (stretched_box(t, &change.body) || dragged_fixture(t, &change)))
        make_edit(t->playback, change);
    else if (t->dragged && t->grip == GRIP_MARQUEE)
        select_within(t, dragged_area(t, 0));
    else if (t->dragged && t->grip >= GRIP_MOVE)
        move_selection(t, dragged_movement(t));
    if (t->kind == TOOL_SELECT && t->selection.count) show_panel(t->stage, PANEL_INSPECTOR);
}

void preview_select(toolbox *t) {
    canvas *c = &t->stage->screen;
    const camera *cam = &t->stage->camera;
    jo_body_def def;
    edit fixture;
    if (!t->down && get_fixture(t, fixture_at(t, t->to), &fixture))
        highlight_fixture(t, &fixture, look->faint);
    else if (!t->down)
        highlight_body(t, body_at(t, t->to, JO_NONE), look->faint);
    if (!t->dragged) return;
    if (t->grip == GRIP_MARQUEE)
        draw_frame(c, rect_on_screen(cam, dragged_area(t, 0)), t->stage->ui.scale, look->sky);
    if (dragged_fixture(t, &fixture)) highlight_fixture(t, &fixture, look->sky);
    if (stretched_box(t, &def)) {
        draw_shape(c, cam, &def, GHOST);
        label_pointer(t, say("%.3g × %.3g m", def.size.x, def.size.y));
    } else if (t->grip >= GRIP_MOVE) {
        movement m = dragged_movement(t);
        camera grown =
            *cam; /* zooms in place of resizing, which would keep every shape on the way */
        camera_pin(&grown, m.pivot, to_screen(cam, m.pivot), cam->zoom * (1 + m.growth));
        EACH (id, t->carried) {
            if (jo_world_get(tool_world(t), *id, &def)) continue;
            move_body(&def, (movement){m.pivot, m.shift, m.turn});
            draw_shape(c, &grown, &def, GHOST);
        }
        if (t->grip != GRIP_MOVE)
            label_pointer(t, t->grip == GRIP_TURN ? say("%.1f°", m.turn * 180 / PI)
                                                  : say("× %.2f", 1 + m.growth));
    }
}

static void draw_center_of_mass(toolbox *t) {
    canvas *c = &t->stage->screen;
    double s = t->stage->ui.scale;
    weighing whole = weigh_selection(t);
    if (!(whole.mass > 0)) return;
    jo_point at = to_screen(&t->stage->camera, whole.center);
    draw_disc(c, at, 8 * s, (paint){YELLOW, NIGHT, 1.5 * s});
    for (int way = -1; way <= 1; way += 2)
        draw_polygon(c,
                     (jo_point[]){at,
                                  {at.x + 7 * s * way, at.y},
                                  {at.x + 5 * s * way, at.y + 5 * s * way},
                                  {at.x, at.y + 7 * s * way}},
                     4, solid(NIGHT));
    draw_tag(c, t->stage->ui.small_font, (jo_point){at.x + 14 * s, at.y}, ALIGN_LEFT, look->ink,
             "centre of mass");
}

void draw_selection(toolbox *t) {
    jo_joint_state joint;
    edit fixture;
    canvas *c = &t->stage->screen;
    double s = t->stage->ui.scale;
    EACH (id, t->selection) highlight_body(t, *id, look->ink);
    if (t->selected_joint != JO_NONE && !jo_world_joint(tool_world(t), t->selected_joint, &joint))
        highlight_joint(t, &joint, 1.4, look->yellow);
    if (get_fixture(t, t->selected_fixture, &fixture)) highlight_fixture(t, &fixture, look->sky);
    if (t->selection.count > 1) draw_center_of_mass(t);
    if (t->kind != TOOL_SELECT || !t->selection.count) return;
    area all = gather_carried(t);
    jo_point at = handle_of(t, all, TURN_HANDLE);
    draw_line(c, at, (jo_point){at.x, at.y + 24 * s}, s, look->sky);
    draw_disc(c, at, 7 * s, (paint){look->panel, look->sky, 2 * s});
    for (int corner = 0; corner < CORNERS; corner++) {
        at = handle_of(t, all, corner);
        draw_rounded(c, (rect){at.x - 4 * s, at.y - 4 * s, 8 * s, 8 * s}, s, look->sky);
    }
}

const tool select_tool = {
    "Select",
    'V',
    "Click or drag a frame; then move, turn or resize",
    press_select,
    NULL,
    release_select,
    preview_select,
    .offers = OFFERS_SELECTION,
    .icon = {{{-5, -8, -5, 5}, {-5, 5, 0, 1}, {0, 1, 6, 1}, {6, 1, -5, -8}, {0, 1, 3, 8}}}};
