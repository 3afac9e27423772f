#include "toolbox.h"

#include "scene/survey.h"
#include "view/picture.h"
#include "view/poses.h"
#include "view/theme.h"

#include <math.h>

void cancel_stroke(toolbox *t) {
    if (t->down && t->grip == GRIP_HAND)
        make_edit(t->playback, (edit){.kind = EDIT_GRAB, .grab.body = JO_NONE});
    t->down = t->dragged = false;
    t->grip = GRIP_NONE;
}

bool is_offered(const toolbox *t, tool_kind kind) {
    return !t->sim->scene.view.tools || t->sim->scene.view.tools >> kind & 1;
}

void choose_tool(toolbox *t, tool_kind kind) {
    if (!is_offered(t, kind)) return;
    cancel_stroke(t);
    t->kind = kind;
    t->outline_count = 0;
    if (kind <= TOOL_POLYGON) t->shape = (int)kind;
}

jo_point snapped(const toolbox *t, jo_point place) {
    double pitch = camera_grid(&t->stage->camera);
    return t->snap ? (jo_point){round(place.x / pitch) * pitch, round(place.y / pitch) * pitch}
                   : place;
}

static jo_body topmost(jo_world *world, area within, jo_body except) {
    jo_body_list found;
    jo_body fixed = JO_NONE;
    jo_world_query_region(world, within.min, within.max, &found);
    for (size_t i = found.count; i-- > 0;) {
        jo_body_state body;
        if (found.items[i] == except || jo_world_state(world, found.items[i], &body)) continue;
        if (body.type == JO_DYNAMIC) return body.id;
        if (fixed == JO_NONE) fixed = body.id;
    }
    return fixed;
}

/* A near miss counts, so that tiny bodies can be picked. */
jo_body body_at(toolbox *t, jo_point place, jo_body except) {
    double near = 3 * t->stage->ui.scale / t->stage->camera.zoom;
    jo_body exact = topmost(tool_world(t), area_around(place, 0, 0), except);
    return exact != JO_NONE ? exact
                            : topmost(tool_world(t), area_around(place, near, near), except);
}

static double distance_to_joint(const jo_joint_state *joint, jo_point place) {
    double nearest = INFINITY;
    jo_point from = joint->def.type == JO_SLIDER ? joint->anchor_b : joint->anchor_a;
    if (joint->def.type == JO_GEAR)
        return distance_between(
            place, point_between(from, joint->anchor_b, 1 / (1 + 1 / fabsf(joint->def.ratio))));
    for (int i = 0; i <= joint->def.pulley_count; i++) {
        jo_point to = i < joint->def.pulley_count ? joint->def.pulleys[i] : joint->anchor_b;
        nearest = fmin(nearest, distance_to_segment(place, from, to));
        from = to;
    }
    return nearest;
}

/* A rod, spring or rope is picked where it crosses no body, or else bobs could not be. Of several
 * at one place, it is the next after the one that is selected. */
jo_joint joint_at(toolbox *t, jo_point place) {
    double reach = 6 * t->stage->ui.scale / t->stage->camera.zoom;
    jo_body_state under;
    bool on_body = !jo_world_state(
        tool_world(t), topmost(tool_world(t), area_around(place, 0, 0), JO_NONE), &under);
    if (on_body) reach = fmin(reach, 0.6 * fmaxf(under.half_size.x, under.half_size.y));
    jo_joint newest = JO_NONE, next = JO_NONE;
    for (joint_walk walk = {tool_world(t)}; next_joint(&walk);) {
        jo_joint_type type = walk.joint.def.type;
        if (distance_to_joint(&walk.joint, place) > reach ||
            (on_body && (type == JO_ROD || type == JO_SPRING || type == JO_ROPE)))
            continue;
        newest = walk.joint.def.id;
        if (newest < t->selected_joint) next = newest;
    }
    return next != JO_NONE ? next : newest;
}

void highlight_body(toolbox *t, jo_body id, uint32_t color) {
    jo_body_def def;
    if (id == JO_NONE || jo_world_get(tool_world(t), id, &def)) return;
    lag_body(&t->stage->style, id, &def.position, &def.angle);
    draw_shape(&t->stage->screen, &t->stage->camera, &def,
               (paint){see_through(color, 0.12), color, 2 * t->stage->ui.scale});
}

bool choose_material(widgets *ui, rect place, int *chosen) {
    const char *names[MATERIALS];
    for (int i = 0; i < MATERIALS; i++) names[i] = materials[i].name;
    return ui_choice(ui, place, names, MATERIALS, chosen,
                     "The material: density, friction and bounce");
}

void label_pointer(toolbox *t, phrase text) {
    jo_point at = {t->stage->ui.pointer.x + 14 * t->stage->ui.scale,
                   t->stage->ui.pointer.y - 14 * t->stage->ui.scale};
    draw_rounded(&t->stage->screen,
                 (rect){at.x - 5 * t->stage->ui.scale, at.y - 10 * t->stage->ui.scale,
                        text_width(t->stage->ui.font, text.text) + 10 * t->stage->ui.scale,
                        20 * t->stage->ui.scale},
                 4 * t->stage->ui.scale, look->panel);
    draw_text(&t->stage->screen, t->stage->ui.font, at, ALIGN_LEFT, look->ink, text.text);
}

bool is_near(const toolbox *t, jo_point p, jo_point q) {
    return hypot(p.x - q.x, p.y - q.y) * t->stage->camera.zoom < 8 * t->stage->ui.scale;
}

void highlight_joint(toolbox *t, const jo_joint_state *joint, double size, uint32_t color) {
    draw_joint(&t->stage->screen, &t->stage->camera, joint,
               turn_of_body(tool_world(t), joint->def.body_a), size * t->stage->ui.scale, color);
}

void fit_tools(toolbox *t, area view) {
    double size = fmax(view.max.y - view.min.y, (view.max.x - view.min.x) * 0.4) / 18,
           digit = pow(10, floor(log10(size)));
    t->size = limit(round(size / digit) * digit, 10 * JO_MIN_SIZE, 1000);
    t->unit = t->size < 0.1 ? pow(10, round(log10(t->size))) : 1;
    t->grain_size = 0.4 * t->size;
    t->blast_radius = 5 * t->size;
    t->blast_speed = round(1500 * t->unit / tempo_of(t)) / 100;
    t->ruler[0] = t->ruler[1];
    if (!is_offered(t, t->kind))
        choose_tool(t, is_offered(t, TOOL_DRAG)
                           ? TOOL_DRAG
                           : (tool_kind)__builtin_ctz(t->sim->scene.view.tools));
}

area dragged_area(const toolbox *t, double side) {
    jo_point from = snapped(t, t->down ? t->from : t->to), to = snapped(t, t->to);
    double least = fmax(3 / t->stage->camera.zoom, 2 * JO_MIN_SIZE);
    if (!t->dragged || (from.x == to.x && from.y == to.y))
        return area_around(from, side / 2, side / 2);
    return area_around(point_between(from, to, 0.5), fmax(fabs(to.x - from.x), least) / 2,
                       fmax(fabs(to.y - from.y), least) / 2);
}

jo_vec2 size_of_area(area box) {
    return (jo_vec2){(float)(box.max.x - box.min.x), (float)(box.max.y - box.min.y)};
}
