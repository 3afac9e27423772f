#include "copying.h"
#include "app/lasting.h"

#include "app/clipboard.h"
#include "app/tools/movement.h"
#include "base/text.h"
#include "marking.h"
#include "scene/format/read_scene.h"
#include "scene/format/write_scene.h"
#include "scene/palette.h"
#include "scene/survey.h"
#include "selection.h"

#include <stdlib.h>
#include <string.h>

/* Takes some bodies from one scene to another, where they have new ids from `first` on. */
typedef struct {
    const scene *from;
    const id_list *ids;
    jo_point shift;
    jo_counters first;
    edit_list edits;
} transfer;

static bool renumber(const transfer *t, jo_body *id) {
    const jo_body *found = find_id(t->ids, *id);
    if (found) *id = t->first.next_body + (jo_body)(found - t->ids->items);
    return found || *id == JO_NONE;
}

static void plan(transfer *t, edit change) {
    keep_edit(lasting(), &change);
    (void)LIST_ADD(t->edits, change);
}

/* With the joints among them and to the world, their keys, and their labels. */
static void plan_transfer(transfer *t) {
    const fixtures *f = &t->from->fixtures;
    movement m = {.shift = t->shift};
    EACH (id, *t->ids) {
        edit change = {.kind = EDIT_ADD_BODY};
        jo_world_get(t->from->world, *id, &change.body);
        move_body(&change.body, m);
        change.body.tag = OWN_COLOR | own_color(change.body.tag, *id, change.body.type);
        change.body.id = JO_NONE;
        plan(t, change);
    }
    jo_joint next = t->first.next_joint;
    for (joint_walk walk = {t->from->world}; next_joint(&walk);) {
        jo_joint_def def = walk.joint.def;
        const driven_motor *keys = keys_of(f, def.id);
        if (!renumber(t, &def.body_a) || !renumber(t, &def.body_b) || !renumber(t, &def.carrier))
            continue;
        move_joint(&def, m, def.body_a != JO_NONE, def.body_b != JO_NONE);
        def.id = JO_NONE;
        plan(t, (edit){EDIT_ADD_JOINT, .joint = def});
        if (keys) plan(t, (edit){EDIT_SET_KEYS, .driven = {next, keys->keys, keys->speed}});
        next++;
    }
    for (size_t i = 0; i < f->label_count; i++) {
        scene_label note = f->labels[i];
        if (note.body != JO_NONE && renumber(t, &note.body))
            plan(t, (edit){EDIT_ADD_LABEL, .label = note});
    }
}

/* The copies are then selected. */
static void insert(toolbox *t, const scene *from, const id_list *ids, jo_point shift) {
    transfer copy = {from, ids, shift, jo_world_counters(tool_world(t))};
    plan_transfer(&copy);
    EACH (change, copy.edits)
        if (!make_edit(t->playback, *change)) break;
    free(copy.edits.items);
    select_from(t, copy.first.next_body);
}

static bool has_bodies(toolbox *t) {
    settle(t->playback);
    prune_selection(t);
    if (!t->selection.count) notify(t->notice, "Select some bodies first.");
    return t->selection.count;
}

/* The copy goes to the right if the view has room there, and else to the left. */
void duplicate_selection(toolbox *t) {
    edit fixture;
    if (get_fixture(t, t->selected_fixture, &fixture)) {
        fixture.replaces = 0;
        shift_fixture(t, &fixture, (jo_point){t->size, -t->size});
        make_edit(t->playback, fixture);
    } else if (has_bodies(t)) {
        area all = area_of_ids(t, &t->selection);
        insert(t, &t->sim->scene, &t->selection,
               (jo_point){(all.max.x - all.min.x + 0.1 * t->size) *
                              (middle_of(all).x <= t->stage->camera.center.x ? 1 : -1),
                          0});
    }
}

bool copy_selection(toolbox *t) {
    scene excerpt;
    fault why;
    if (!has_bodies(t)) return false;
    transfer copy = {&t->sim->scene, &t->selection};
    plan_transfer(&copy);
    bool done = scene_create(&excerpt, &why);
    EACH (change, copy.edits) done = done && scene_apply(&excerpt, change, &why);
    g_autoptr(GString) text = done ? scene_text(&excerpt, false) : NULL;
    done = done && put_on_clipboard(text->str, &why);
    if (done)
        notify(t->notice, "Copied %s bod%s.", say_count(t->selection.count).text,
               t->selection.count == 1 ? "y" : "ies");
    else
        complain(t->notice, &why);
    free(copy.edits.items);
    scene_destroy(&excerpt);
    return done;
}

static bool read_clipboard(scene *s, fault *why) {
    text_buffer text = {0};
    bool done = take_from_clipboard(&text, why) && decode_text(&text, why) &&
                (strchr(text.items, '{') || fail(why, "it holds no scene")) &&
                read_scene_text(s, text.items, &(load_options){.seed = 1, .kept = lasting()}, why);
    free(text.items);
    return done || fail_at(why, "the clipboard");
}

/* The middle of the view, or the first place above it that has room. */
static jo_point free_place(toolbox *t, jo_vec2 size) {
    const camera *cam = &t->stage->camera;
    for (int i = 0; i < 20; i++) {
        jo_point at = {cam->center.x, cam->center.y + i * cam->viewport.height / cam->zoom / 40};
        area room = area_around(at, size.x / 2, size.y / 2);
        jo_body_list found;
        if (!jo_world_query_region(tool_world(t), room.min, room.max, &found) && !found.count)
            return at;
    }
    return cam->center;
}

void paste(toolbox *t) {
    scene pasted;
    fault why;
    settle(t->playback);
    if (scene_create(&pasted, &why) && read_clipboard(&pasted, &why)) {
        const stage *view = t->stage;
        id_list ids = {0};
        for (body_walk walk = {pasted.world}; next_body(&walk);) (void)LIST_ADD(ids, walk.body->id);
        area all = area_of_bodies(pasted.world, ALL_TYPES);
        bool pointed = !view->ui.over && rect_holds(view->camera.viewport, view->ui.pointer);
        jo_point from = middle_of(all),
                 to = snapped(t, pointed ? t->to : free_place(t, size_of_area(all)));
        insert(t, &pasted, &ids, (jo_point){to.x - from.x, to.y - from.y});
        free(ids.items);
    } else {
        complain(t->notice, &why);
    }
    scene_destroy(&pasted);
}
