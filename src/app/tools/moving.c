#include "moving.h"
#include "app/lasting.h"

#include "base/numbers.h"
#include "base/plane.h"
#include "scene/shapes.h"
#include "scene/survey.h"
#include "selection.h"

#include <math.h>
#include <stdlib.h>

/* A wall that isn't selected stays, as the world does. */
static bool is_loose(jo_world *world, jo_body id) {
    jo_body_state body;
    return !jo_world_state(world, id, &body) && body.type != JO_STATIC;
}

area gather_carried(toolbox *t) {
    id_list *all = &t->carried;
    all->count = 0;
    EACH (id, t->selection) (void)LIST_ADD(*all, *id);
    for (size_t known = 0; known < all->count; sort_ids(all)) {
        known = all->count;
        for (joint_walk walk = {tool_world(t)}; next_joint(&walk);) {
            const jo_joint_def *def = &walk.joint.def;
            id_list sorted = {all->items, known};
            if (def->type != JO_WELD ||
                !find_id(&sorted, def->body_a) == !find_id(&sorted, def->body_b))
                continue;
            jo_body other = find_id(&sorted, def->body_a) ? def->body_b : def->body_a;
            if (is_loose(tool_world(t), other)) (void)LIST_ADD(*all, other);
        }
    }
    return area_of_ids(t, all);
}

/* Whether every body can take it, so that a machine is not left half resized. */
static bool can_resize(toolbox *t, movement m) {
    fault why;
    EACH (id, t->carried) {
        jo_body_def def;
        if (jo_world_get(tool_world(t), *id, &def)) continue;
        move_body(&def, m);
        if (try_body(&def, NULL, &why)) continue;
        complain(t->notice, &why);
        return false;
    }
    return true;
}

void move_selection(toolbox *t, movement m) {
    bool reshapes = m.growth != 0 || m.mirrored;
    gather_carried(t);
    if (m.growth != 0 && !can_resize(t, m)) return;
    /* Turning a body may change the count of its hinges' turns, so they are read first. */
    edit_list joints = {0};
    for (joint_walk walk = {tool_world(t)}; next_joint(&walk);) {
        jo_joint_def def = walk.joint.def;
        bool a = find_id(&t->carried, def.body_a), b = find_id(&t->carried, def.body_b);
        if (!(a || b) ||
            !(reshapes || def.body_a == JO_NONE || def.body_b == JO_NONE || def.pulley_count))
            continue;
        keep_joint(lasting(), &def);
        move_joint(&def, m, a, b);
        (void)LIST_ADD(joints, (edit){EDIT_SET_JOINT, .joint = def});
    }
    bool done = true;
    EACH (id, t->carried) {
        edit change = {.kind = EDIT_SET_BODY};
        if (!done || jo_world_get(tool_world(t), *id, &change.body)) continue;
        move_body(&change.body, m);
        done = make_edit(t->playback, change);
    }
    EACH (change, joints) done = done && make_edit(t->playback, *change);
    free(joints.items);
}

void mirror_selection(toolbox *t) {
    settle(t->playback);
    move_selection(t, (movement){middle_of(gather_carried(t)), .mirrored = true});
}

/* The least turn that lays one of its sides along a surface. */
static double turn_onto(const jo_body_def *def, jo_vec2 normal) {
    if (def->shape == JO_CIRCLE || def->shape == JO_COMPOUND || def->fixed_rotation) return 0;
    jo_part own = jo_part_of(def, 0);
    skeleton bones = skeleton_of(&own);
    double least = PI, surface = atan2f(normal.x, -normal.y);
    for (int i = 0; i < bones.count; i++) {
        jo_point a = bone_of(&bones, i), b = bone_of(&bones, (i + 1) % bones.count);
        bool leftward = side_of(a, b, (jo_point){0, 0}) < 0;
        double side = def->angle + atan2(b.y - a.y, b.x - a.x) + (leftward ? 0 : PI),
               turn = remainder(surface - side, 2 * PI);
        if (fabs(turn) < fabs(least)) least = turn;
    }
    return least;
}

static jo_point along(jo_point from, jo_vec2 way, double length) {
    return (jo_point){from.x + length * way.x, from.y + length * way.y};
}

/* The surface under its centre, or over it if the centre lies in a wall. */
static jo_hit surface_under(toolbox *t, const jo_body_def *def) {
    jo_world *world = tool_world(t);
    jo_vec2 g = jo_world_settings(world).gravity;
    float strength = hypotf(g.x, g.y);
    jo_vec2 down = strength > 0 ? (jo_vec2){g.x / strength, g.y / strength} : (jo_vec2){0, -1};
    double reach = outer_radius(def),
           far = 2 * t->stage->camera.viewport.height / t->stage->camera.zoom;
    jo_body_def dot = jo_circle_def((float)fmax(reach / 100, JO_MIN_SIZE));
    jo_hit hit = {JO_NONE};
    dot.id = def->id, dot.layers = def->layers, dot.group = def->group;
    for (int lift = 0; lift < 8 && (hit.body == JO_NONE || hit.share == 0); lift++) {
        dot.position = along(def->position, down, -lift * reach / 2);
        jo_world_cast_shape(world, &dot, along(def->position, down, far), &hit);
    }
    return hit;
}

void set_flush(toolbox *t) {
    jo_body_def def;
    settle(t->playback);
    if (t->selection.count != 1 || jo_world_get(tool_world(t), t->selection.items[0], &def)) {
        notify(t->notice, "Select one body to set flush.");
        return;
    }
    jo_hit surface = surface_under(t, &def), landing = {JO_NONE};
    movement m = {def.position, .turn = turn_onto(&def, surface.normal)};
    def.angle += (float)m.turn;
    def.position = along(surface.point, surface.normal, 1.05 * outer_radius(&def));
    jo_point beyond = along(surface.point, surface.normal, -outer_radius(&def));
    if (surface.body != JO_NONE) jo_world_cast_shape(tool_world(t), &def, beyond, &landing);
    if (landing.body == JO_NONE || landing.share == 0) {
        notify(t->notice, "There is no surface with room for it below.");
        return;
    }
    jo_point at = point_between(def.position, beyond, landing.share);
    m.shift = (jo_point){at.x - m.pivot.x, at.y - m.pivot.y};
    move_selection(t, m);
    edit still = {.kind = EDIT_SET_BODY};
    jo_world_get(tool_world(t), def.id, &still.body);
    still.body.velocity = (jo_vec2){0, 0};
    still.body.angular_velocity = 0;
    make_edit(t->playback, still);
}
