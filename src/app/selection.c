/* Selecting bodies, and moving, turning, copying and deleting them together. */
#include "app.h"

#include <math.h>
#include <stdlib.h>

static int compare_ids(const void *a, const void *b) {
    return (*(const jo_body *)a > *(const jo_body *)b) -
           (*(const jo_body *)a < *(const jo_body *)b);
}

static jo_body *find_selected(const app *a, jo_body id) {
    return a->selection.count
               ? bsearch(&id, a->selection.items, a->selection.count, sizeof id, compare_ids)
               : NULL;
}

static void add_to_selection(app *a, jo_body id) {
    if (!LIST_ADD(a->selection, id))
        complain(a, &(fault){"there is not enough memory to select so much"});
}

/* Sorts it, drops repeats, and aims the probe. */
static void selection_changed(app *a) {
    size_t kept = 0;
    if (a->selection.count)
        qsort(a->selection.items, a->selection.count, sizeof(jo_body), compare_ids);
    EACH (id, a->selection) {
        if (!kept || a->selection.items[kept - 1] != *id) a->selection.items[kept++] = *id;
    }
    a->selection.count = kept;
    if (kept == 1) aim_probe(a, a->selection.items[0], false);
    if (a->selected_joint != JO_NONE) aim_probe(a, a->selected_joint, true);
    if (!kept && a->selected_joint == JO_NONE && a->panel == PANEL_INSPECTOR)
        show_panel(a, NO_PANEL);
}

static void forget_selection(app *a) {
    a->selection.count = 0;
    a->selected_joint = JO_NONE;
}

void select_none(app *a) {
    forget_selection(a);
    selection_changed(a);
}

void select_all(app *a) {
    forget_selection(a);
    for (body_walk walk = {world_of(a)}; next_body(&walk);)
        if (walk.body->type != JO_STATIC) add_to_selection(a, walk.body->id);
    show_panel(a, PANEL_INSPECTOR);
    selection_changed(a);
}

void prune_selection(app *a) {
    size_t kept = 0;
    if (a->playback.target >= 0) return;
    EACH (id, a->selection) {
        if (!jo_world_state(world_of(a), *id, &(jo_body_state){0}))
            a->selection.items[kept++] = *id;
    }
    bool lost_joint = a->selected_joint != JO_NONE &&
                      jo_world_joint(world_of(a), a->selected_joint, &(jo_joint_state){0});
    if (kept == a->selection.count && !lost_joint) return;
    a->selection.count = kept;
    a->selected_joint = JO_NONE;
    selection_changed(a);
}

void inspect_at(app *a, jo_point place) {
    settle(a);
    jo_joint joint = joint_at(a, place);
    jo_body body = joint == JO_NONE ? body_at(a, place, JO_NONE) : JO_NONE;
    if (!find_selected(a, body)) forget_selection(a);
    if (body != JO_NONE) add_to_selection(a, body);
    a->selected_joint = joint;
    if (body != JO_NONE || joint != JO_NONE)
        show_panel(a, PANEL_INSPECTOR);
    else
        describe_fixture(a, place);
    selection_changed(a);
}

static area selected_area(app *a) {
    area all = NO_AREA;
    EACH (id, a->selection) {
        jo_body_state body;
        if (!jo_world_state(world_of(a), *id, &body)) all = area_union(all, area_of_body(&body));
    }
    return all;
}

static jo_point turn_handle(const app *a, area all) {
    jo_point top = to_screen(&a->camera, (jo_point){(all.min.x + all.max.x) / 2, all.max.y});
    return (jo_point){top.x, top.y - 24 * a->ui.scale};
}

/* A turn about a pivot, and then a shift. */
typedef struct {
    jo_point pivot, shift;
    double turn;
} movement;

static jo_point moved_point(jo_point p, movement m) {
    double x = p.x - m.pivot.x, y = p.y - m.pivot.y, c = cos(m.turn), s = sin(m.turn);
    if (m.turn == 0) return (jo_point){p.x + m.shift.x, p.y + m.shift.y};
    return (jo_point){m.pivot.x + m.shift.x + c * x - s * y, m.pivot.y + m.shift.y + s * x + c * y};
}

static bool moved_body(app *a, jo_body id, movement m, jo_body_def *def) {
    if (jo_world_get(world_of(a), id, def)) return false;
    def->position = moved_point(def->position, m);
    def->angle += (float)m.turn;
    return true;
}

/* Whether a joint goes with the selection: each end is selected, or is the world. */
static bool moved_joint(const app *a, jo_joint_def *def, movement m) {
    if ((def->body_a != JO_NONE && !find_selected(a, def->body_a)) ||
        (def->body_b != JO_NONE && !find_selected(a, def->body_b)))
        return false;
    if (def->body_a == JO_NONE) def->local_anchor_a = moved_point(def->local_anchor_a, m);
    if (def->body_b == JO_NONE) def->local_anchor_b = moved_point(def->local_anchor_b, m);
    double turned = ((def->body_a == JO_NONE) - (def->body_b == JO_NONE)) * m.turn;
    def->reference_angle = (float)remainder(def->reference_angle + turned, 2 * PI);
    return true;
}

void move_selection(app *a, jo_point shift, double turn) {
    movement m = {middle_of(selected_area(a)), shift, turn};
    edit change = {.kind = EDIT_SET_BODY};
    EACH (id, a->selection) {
        if (moved_body(a, *id, m, &change.body) && !make_edit(a, change)) return;
    }
    for (joint_walk walk = {world_of(a)}; next_joint(&walk);) {
        change = (edit){.kind = EDIT_SET_JOINT, .joint = walk.joint.def};
        if ((change.joint.body_a == JO_NONE || change.joint.body_b == JO_NONE) &&
            moved_joint(a, &change.joint, m))
            make_edit(a, change);
    }
}

/* The copy goes to the right if the view has room there, and else to the left. */
void duplicate_selection(app *a) {
    settle(a);
    prune_selection(a);
    area all = selected_area(a);
    jo_counters first = jo_world_counters(world_of(a));
    movement m = {.shift.x = (all.max.x - all.min.x + 0.1 * a->tools.size) *
                             (middle_of(all).x <= a->camera.center.x ? 1 : -1)};
    EACH (id, a->selection) {
        edit change = {.kind = EDIT_ADD_BODY};
        moved_body(a, *id, m, &change.body);
        change.body.id = JO_NONE;
        if (!make_edit(a, change)) return;
    }
    for (joint_walk walk = {world_of(a)};
         next_joint(&walk) && walk.joint.def.id < first.next_joint;) {
        edit change = {.kind = EDIT_ADD_JOINT, .joint = walk.joint.def};
        if (!moved_joint(a, &change.joint, m)) continue;
        jo_body *ends[] = {&change.joint.body_a, &change.joint.body_b};
        for (int i = 0; i < 2; i++)
            if (*ends[i] != JO_NONE)
                *ends[i] =
                    first.next_body + (jo_body)(find_selected(a, *ends[i]) - a->selection.items);
        change.joint.id = JO_NONE;
        make_edit(a, change);
    }
    EACH (id, a->selection) *id = first.next_body++;
    selection_changed(a);
}

void delete_selection(app *a) {
    settle(a);
    prune_selection(a);
    if (a->selected_joint != JO_NONE)
        make_edit(a, (edit){.kind = EDIT_REMOVE_JOINT, .target = a->selected_joint});
    EACH (id, a->selection) make_edit(a, (edit){.kind = EDIT_REMOVE_BODY, .target = *id});
    select_none(a);
}

void press_select(app *a) {
    toolbox *t = &a->tools;
    jo_point handle = turn_handle(a, selected_area(a));
    if (t->kind == TOOL_SELECT && a->selection.count &&
        hypot(handle.x - t->press_pixel.x, handle.y - t->press_pixel.y) < 10 * a->ui.scale) {
        t->grip = GRIP_TURN;
        return;
    }
    jo_body body = body_at(a, t->from, JO_NONE), *known = find_selected(a, body);
    t->grip = body == JO_NONE ? GRIP_MARQUEE : t->shifted ? GRIP_NONE : GRIP_MOVE;
    if (!known && !t->shifted) forget_selection(a);
    if (known && t->shifted)
        *known = a->selection.items[--a->selection.count];
    else if (body != JO_NONE)
        add_to_selection(a, body);
    a->selected_joint = JO_NONE;
    selection_changed(a);
}

static movement dragged_movement(app *a) {
    const toolbox *t = &a->tools;
    movement m = {middle_of(selected_area(a))};
    jo_point from = snapped(a, t->from), to = snapped(a, t->to);
    if (t->grip == GRIP_MOVE) m.shift = (jo_point){to.x - from.x, to.y - from.y};
    if (t->grip == GRIP_TURN) m.turn = atan2(m.pivot.x - t->to.x, t->to.y - m.pivot.y);
    if (t->snap) m.turn = round(m.turn * 12 / PI) * PI / 12;
    return m;
}

static area marquee_of(const toolbox *t) {
    return area_union(area_around(t->from, 0, 0), area_around(t->to, 0, 0));
}

/* A frame takes the loose bodies that it touches, and the walls that are wholly in it. */
static void select_within(app *a, area frame) {
    jo_body_list found;
    jo_world_query_region(world_of(a), frame.min, frame.max, &found);
    EACH (id, found) {
        jo_body_state body;
        jo_world_state(world_of(a), *id, &body);
        if (body.type != JO_STATIC || (area_holds(frame, area_of_body(&body).min) &&
                                       area_holds(frame, area_of_body(&body).max)))
            add_to_selection(a, *id);
    }
}

void release_select(app *a) {
    const toolbox *t = &a->tools;
    movement m = dragged_movement(a);
    if (t->dragged && t->grip == GRIP_MARQUEE) select_within(a, marquee_of(t));
    if (t->dragged && t->grip >= GRIP_MOVE) move_selection(a, m.shift, m.turn);
    if (t->kind == TOOL_SELECT && a->selection.count) show_panel(a, PANEL_INSPECTOR);
    selection_changed(a);
}

void preview_select(app *a) {
    const toolbox *t = &a->tools;
    if (!t->down) highlight_body(a, body_at(a, t->to, JO_NONE), FAINT_INK);
    if (t->dragged && t->grip == GRIP_MARQUEE)
        draw_frame(&a->screen, rect_on_screen(&a->camera, marquee_of(t)), a->ui.scale, SKY);
    if (!t->dragged || t->grip < GRIP_MOVE) return;
    movement m = dragged_movement(a);
    EACH (id, a->selection) {
        jo_body_def def;
        if (moved_body(a, *id, m, &def)) draw_shape(&a->screen, &a->camera, &def, GHOST);
    }
}

void draw_selection(app *a) {
    jo_joint_state joint;
    EACH (id, a->selection) highlight_body(a, *id, 0xFFFFFF);
    if (a->selected_joint != JO_NONE && !jo_world_joint(world_of(a), a->selected_joint, &joint))
        draw_joint(&a->screen, &a->camera, &joint, 1.4 * a->ui.scale, YELLOW);
    if (a->tools.kind != TOOL_SELECT || !a->selection.count) return;
    jo_point handle = turn_handle(a, selected_area(a));
    draw_line(&a->screen, handle, (jo_point){handle.x, handle.y + 24 * a->ui.scale}, a->ui.scale,
              SKY);
    draw_disc(&a->screen, handle, 7 * a->ui.scale, (paint){PANEL, SKY, 2 * a->ui.scale});
}
