#include "reshaping.h"

#include "app/tools/carving.h"
#include "scene/palette.h"
#include "scene/survey.h"
#include "selection.h"

/* The new bodies that took the place of some old ones. */
typedef struct {
    const jo_body *old;
    size_t old_count;
    jo_body first, end;
} succession;

static bool is_old(const succession *s, jo_body id) {
    for (size_t i = 0; i < s->old_count; i++)
        if (s->old[i] == id) return true;
    return false;
}

/* The one that holds an anchor, or else the nearest. */
static jo_body_state heir_at(jo_world *world, const succession *s, jo_point anchor) {
    jo_body_state best = {.position = {INFINITY, 0}}, body;
    jo_body_list found;
    jo_world_query_point(world, anchor, &found);
    EACH (id, found)
        if (*id >= s->first && !jo_world_state(world, *id, &body)) return body;
    for (jo_body id = s->first; id < s->end; id++)
        if (!jo_world_state(world, id, &body) &&
            distance_between(body.position, anchor) < distance_between(best.position, anchor))
            best = body;
    return best;
}

static void hand_on_end(jo_world *world, const succession *s, jo_joint_state *joint, int end) {
    jo_joint_def *def = &joint->def;
    jo_body *id = end ? &def->body_b : &def->body_a;
    jo_point anchor = end ? joint->anchor_b : joint->anchor_a;
    jo_body_state old, heir = heir_at(world, s, anchor);
    if (!is_old(s, *id) || jo_world_state(world, *id, &old)) return;
    double turned = (double)heir.angle - old.angle;
    jo_point axis = jo_world_to_local((jo_point){0, 0}, rotation_by(turned),
                                      (jo_point){def->local_axis.x, def->local_axis.y});
    *id = heir.id;
    *(end ? &def->local_anchor_b : &def->local_anchor_a) =
        jo_world_to_local(heir.position, heir.rotation, anchor);
    def->reference_angle =
        (float)remainder(def->reference_angle + (end ? turned : -turned), 2 * PI);
    if (!end) def->local_axis = (jo_vec2){(float)axis.x, (float)axis.y};
}

/* Joints pass to the new bodies. The list is emptied. Returns the first of their ids, or JO_NONE.
 */
static jo_body replace_bodies(toolbox *t, const jo_body *old, size_t count, body_list *made) {
    jo_world *world = tool_world(t);
    succession s = {old, count, jo_world_counters(world).next_body};
    bool done = made->count;
    EACH (def, *made)
        done = done && make_edit(t->playback, (edit){.kind = EDIT_ADD_BODY, .body = *def});
    free(made->items);
    *made = (body_list){0};
    if (!done) return JO_NONE;
    s.end = jo_world_counters(world).next_body;
    for (joint_walk walk = {world}; next_joint(&walk);) {
        jo_joint_def *def = &walk.joint.def;
        if (!is_old(&s, def->body_a) && !is_old(&s, def->body_b) && !is_old(&s, def->carrier))
            continue;
        if (is_old(&s, def->carrier)) def->carrier = heir_at(world, &s, walk.joint.anchor_b).id;
        hand_on_end(world, &s, &walk.joint, 0);
        hand_on_end(world, &s, &walk.joint, 1);
        bool apart = def->body_a != def->body_b &&
                     (def->carrier == JO_NONE ||
                      (def->carrier != def->body_a && def->carrier != def->body_b));
        if (apart) make_edit(t->playback, (edit){.kind = EDIT_SET_JOINT, .joint = *def});
    }
    for (size_t i = 0; i < count; i++)
        make_edit(t->playback, (edit){.kind = EDIT_REMOVE_BODY, .target = old[i]});
    return s.first;
}

/* A colour from the palette goes by id, which is about to change. */
static void fix_color(toolbox *t, jo_body id) {
    edit change = {.kind = EDIT_SET_BODY};
    if (jo_world_get(tool_world(t), id, &change.body) || change.body.tag) return;
    change.body.tag = OWN_COLOR | own_color(0, id, change.body.type);
    make_edit(t->playback, change);
}

void glue_selection(toolbox *t) {
    body_list made = {0};
    settle(t->playback);
    prune_selection(t);
    if (t->selection.count < 2) {
        notify(t->notice, "Select two or more bodies to glue.");
        return;
    }
    if (t->selection.count > JO_MAX_PARTS) {
        notify(t->notice, "A body has at most %d parts.", JO_MAX_PARTS);
        return;
    }
    EACH (id, t->selection) fix_color(t, *id);
    glue_bodies(tool_world(t), t->selection.items, t->selection.count, &made);
    select_from(t, replace_bodies(t, t->selection.items, t->selection.count, &made));
}

void unglue_selection(toolbox *t) {
    body_list made = {0};
    settle(t->playback);
    prune_selection(t);
    jo_body first = jo_world_counters(tool_world(t)).next_body;
    EACH (id, t->selection) {
        unglue_body(tool_world(t), *id, &made);
        replace_bodies(t, id, 1, &made);
    }
    if (first == jo_world_counters(tool_world(t)).next_body)
        notify(t->notice, "Nothing that is selected has been glued.");
    else
        select_from(t, first);
}

static void release_knife(toolbox *t) {
    jo_world *world = tool_world(t);
    jo_point from = snapped(t, t->from), to = snapped(t, t->to);
    area around = area_union(area_around(from, 0, 0), area_around(to, 0, 0));
    jo_body_list found;
    jo_world_query_region(world, around.min, around.max, &found);
    jo_body *ids = g_new(jo_body, found.count + 1);
    for (size_t i = 0; i < found.count; i++) ids[i] = found.items[i];
    bool any = false;
    for (size_t i = 0; i < found.count && t->dragged; i++) {
        body_list made = {0};
        cut_body(world, ids[i], from, to, &made);
        EACH (def, made)
            if (!def->tag) def->tag = OWN_COLOR | own_color(0, ids[i], def->type);
        any |= replace_bodies(t, &ids[i], 1, &made) != JO_NONE;
    }
    g_free(ids);
    if (!any)
        notify(t->notice, "Drag right across a body to cut it. A shape with holes can't be cut.");
}

static void preview_knife(toolbox *t) {
    const camera *cam = &t->stage->camera;
    if (t->dragged)
        draw_line(&t->stage->screen, to_screen(cam, snapped(t, t->from)),
                  to_screen(cam, snapped(t, t->to)), 2 * t->stage->ui.scale, 0xFF6B60);
}

const tool knife_tool = {
    "Knife",
    'I',
    "Drag across bodies to cut them",
    NULL,
    NULL,
    release_knife,
    preview_knife,
    .shares_button = true,
    .icon = {{{-8, 8, -3, 3}, {-3, 3, 8, -8}, {8, -8, 5, 0}, {5, 0, -1, 5}, {-1, 5, -3, 3}}}};
