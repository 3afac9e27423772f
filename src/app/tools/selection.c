#include "selection.h"

#include "base/colors.h"
#include "marking.h"
#include "scene/survey.h"
#include "view/picture.h"

#include <math.h>
#include <stdlib.h>

static int compare_ids(const void *a, const void *b) {
    return (*(const jo_body *)a > *(const jo_body *)b) -
           (*(const jo_body *)a < *(const jo_body *)b);
}

jo_body *find_id(const id_list *ids, jo_body id) {
    return ids->count ? bsearch(&id, ids->items, ids->count, sizeof id, compare_ids) : NULL;
}

void sort_ids(id_list *ids) {
    size_t kept = 0;
    if (ids->count) qsort(ids->items, ids->count, sizeof(jo_body), compare_ids);
    EACH (id, *ids)
        if (!kept || ids->items[kept - 1] != *id) ids->items[kept++] = *id;
    ids->count = kept;
}

static void add_to_selection(toolbox *t, jo_body id) {
    if (!LIST_ADD(t->selection, id))
        complain(t->notice, &(fault){"there is not enough memory to select so much"});
}

static void selection_changed(toolbox *t) {
    sort_ids(&t->selection);
    if (!t->selection.count && t->selected_joint == JO_NONE && !t->selected_fixture.kind &&
        t->stage->panel == PANEL_INSPECTOR)
        show_panel(t->stage, NO_PANEL);
}

static void forget_selection(toolbox *t) {
    t->selection.count = 0;
    t->selected_joint = JO_NONE;
    t->selected_fixture.kind = 0;
}

void select_none(toolbox *t) {
    forget_selection(t);
    selection_changed(t);
}

void select_all(toolbox *t) {
    forget_selection(t);
    for (body_walk walk = {tool_world(t)}; next_body(&walk);)
        if (walk.body->type != JO_STATIC) add_to_selection(t, walk.body->id);
    show_panel(t->stage, PANEL_INSPECTOR);
    selection_changed(t);
}

void select_from(toolbox *t, jo_body first) {
    if (first == JO_NONE) return;
    forget_selection(t);
    for (body_walk walk = {tool_world(t)}; next_body(&walk);)
        if (walk.body->id >= first) add_to_selection(t, walk.body->id);
    selection_changed(t);
}

void prune_selection(toolbox *t) {
    size_t kept = 0;
    if (t->playback->target >= 0) return;
    EACH (id, t->selection) {
        if (!jo_world_state(tool_world(t), *id, &(jo_body_state){0}))
            t->selection.items[kept++] = *id;
    }
    bool lost_joint = t->selected_joint != JO_NONE &&
                      jo_world_joint(tool_world(t), t->selected_joint, &(jo_joint_state){0});
    bool lost_fixture =
        t->selected_fixture.kind && !get_fixture(t, t->selected_fixture, &(edit){0});
    if (kept == t->selection.count && !lost_joint && !lost_fixture) return;
    t->selected_fixture.kind = 0;
    t->selection.count = kept;
    t->selected_joint = JO_NONE;
    selection_changed(t);
}

void inspect_at(toolbox *t, jo_point place) {
    settle(t->playback);
    fixture_place fixture = fixture_at(t, place);
    if (fixture.kind) {
        select_fixture(t, fixture);
        return;
    }
    jo_joint joint = joint_at(t, place);
    jo_body body = joint == JO_NONE ? body_at(t, place, JO_NONE) : JO_NONE;
    if (!find_id(&t->selection, body)) forget_selection(t);
    if (body != JO_NONE) add_to_selection(t, body);
    t->selected_joint = joint;
    if (body != JO_NONE || joint != JO_NONE) show_panel(t->stage, PANEL_INSPECTOR);
    selection_changed(t);
}

area area_of_ids(const toolbox *t, const id_list *ids) {
    area all = NO_AREA;
    EACH (id, *ids) {
        jo_body_state body;
        if (!jo_world_state(tool_world(t), *id, &body))
            all = area_union(all, close_area_of(tool_world(t), &body));
    }
    return all;
}

void delete_selection(toolbox *t) {
    settle(t->playback);
    prune_selection(t);
    if (t->selected_fixture.kind) make_edit(t->playback, fixture_removal(t->selected_fixture));
    if (t->selected_joint != JO_NONE)
        make_edit(t->playback, (edit){.kind = EDIT_REMOVE_JOINT, .target = t->selected_joint});
    EACH (id, t->selection) make_edit(t->playback, (edit){.kind = EDIT_REMOVE_BODY, .target = *id});
    select_none(t);
}

/* A frame takes the loose bodies that it touches, and the walls that are wholly in it. */
void select_within(toolbox *t, area frame) {
    jo_body_list found;
    jo_world_query_region(tool_world(t), frame.min, frame.max, &found);
    EACH (id, found) {
        jo_body_state body;
        jo_world_state(tool_world(t), *id, &body);
        if (body.type != JO_STATIC || (area_holds(frame, close_area_of(tool_world(t), &body).min) &&
                                       area_holds(frame, close_area_of(tool_world(t), &body).max)))
            add_to_selection(t, *id);
    }
    selection_changed(t);
}

void pick_body(toolbox *t, jo_body body, bool toggles) {
    jo_body *known = find_id(&t->selection, body);
    if (!known && !toggles) forget_selection(t);
    if (known && toggles)
        *known = t->selection.items[--t->selection.count];
    else if (body != JO_NONE)
        add_to_selection(t, body);
    t->selected_joint = JO_NONE;
    t->selected_fixture.kind = 0;
    selection_changed(t);
}

weighing weigh_selection(const toolbox *t) {
    weighing sum = {0};
    jo_body_state body;
    EACH (id, t->selection) {
        if (jo_world_state(tool_world(t), *id, &body) || body.mass == 0) continue;
        sum.mass += body.mass;
        sum.center = point_between(sum.center, body.position, body.mass / sum.mass);
    }
    return sum;
}
