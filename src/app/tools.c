/* The table of tools, and what they share. */
#include "app.h"

#include <math.h>

const tool tools[TOOL_KINDS] = {
    {"Circle", 'C', "Click to drop a circle, or drag out its size", NULL, NULL, release_shape,
     preview_shape},
    {"Box", 'B', "Click to drop a box, or drag out its size", NULL, NULL, release_shape,
     preview_shape},
    {"AABB", 'A', "Click or drag for a box that never turns", NULL, NULL, release_shape,
     preview_shape},
    {"Polygon", 'P', "Click or drag for a polygon", NULL, NULL, release_shape, preview_shape},
    {"Wall", 'W', "Drag to draw a fixed wall or ramp", NULL, NULL, release_shape, preview_shape},
    {"Spray", 'S', "Hold to spray small bodies", NULL, hold_spray, NULL, preview_spray},
    {"Sling", 'L', "Press, pull back and let go to launch a body", NULL, NULL, release_sling,
     preview_sling},
    {"Drag", 'D', "Drag a body, and let go to throw it", press_drag, hold_drag, release_drag,
     preview_drag},
    {"Select", 'V', "Click or drag a frame; then drag to move or turn", press_select, NULL,
     release_select, preview_select},
    {"Erase", 'E', "Click anything, or sweep over loose bodies", press_erase, hold_erase, NULL,
     preview_erase},
    {"Joint", 'J', "Click where bodies overlap, or drag between two", press_joint, NULL,
     release_joint, preview_joint},
    {"Blast", 'X', "Click to set off an explosion", press_blast, NULL, NULL, preview_blast},
    {"Emitter", 'M', "Click to place a source of bodies; drag to aim it", NULL, NULL,
     release_emitter, preview_emitter},
    {"Sink", 'N', "Drag out an area that removes bodies", NULL, NULL, release_sink, preview_sink},
};

/* Densities are those of a slab 1 mm thick. */
const material materials[MATERIALS] = {
    {"Plain", 1, 0.6F, 0, 0},
    {"Rubber", 1.1F, 0.9F, 0.8F, OWN_COLOR | 0xE0605A},
    {"Wood", 0.6F, 0.5F, 0.15F, OWN_COLOR | 0xC99860},
    {"Steel", 7.8F, 0.4F, 0.3F, OWN_COLOR | 0xA9B4C4},
    {"Ice", 0.9F, 0.01F, 0.05F, OWN_COLOR | 0xBDEBF7},
};

jo_body_def with_material(jo_body_def def, const material *m) {
    def.density = m->density;
    def.friction = m->friction;
    def.restitution = m->restitution;
    def.tag = def.type == JO_STATIC && m->tag ? OWN_COLOR | mix(m->tag, BACKDROP, 120) : m->tag;
    return def;
}

void cancel_stroke(app *a) {
    toolbox *t = &a->tools;
    if (t->down && t->grip == GRIP_HAND) release_drag(a);
    t->down = t->dragged = false;
    t->grip = GRIP_NONE;
}

void choose_tool(app *a, tool_kind kind) {
    cancel_stroke(a);
    a->tools.kind = kind;
    a->tools.outline_count = 0;
    if (kind <= TOOL_POLYGON) a->tools.shape = (int)kind;
}

jo_point snapped(const app *a, jo_point place) {
    double pitch = camera_grid(&a->camera);
    return a->tools.snap
               ? (jo_point){round(place.x / pitch) * pitch, round(place.y / pitch) * pitch}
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
jo_body body_at(app *a, jo_point place, jo_body except) {
    double near = 3 * a->ui.scale / a->camera.zoom;
    jo_body exact = topmost(world_of(a), area_around(place, 0, 0), except);
    return exact != JO_NONE ? exact : topmost(world_of(a), area_around(place, near, near), except);
}

static double distance_to_segment(jo_point p, jo_point from, jo_point to) {
    double x = to.x - from.x, y = to.y - from.y;
    double share = limit(((p.x - from.x) * x + (p.y - from.y) * y) / (x * x + y * y + 1e-30), 0, 1);
    return hypot(from.x + share * x - p.x, from.y + share * y - p.y);
}

/* A rod or spring is picked where it crosses no body, or else bobs could not be. */
jo_joint joint_at(app *a, jo_point place) {
    double nearest = fmin(6 * a->ui.scale / a->camera.zoom, 0.2);
    bool on_body = topmost(world_of(a), area_around(place, 0, 0), JO_NONE) != JO_NONE;
    jo_joint found = JO_NONE;
    for (joint_walk walk = {world_of(a)}; next_joint(&walk);) {
        double distance = distance_to_segment(place, walk.joint.anchor_a, walk.joint.anchor_b);
        if (distance > nearest ||
            (on_body && (walk.joint.def.type == JO_ROD || walk.joint.def.type == JO_SPRING)))
            continue;
        nearest = distance;
        found = walk.joint.def.id;
    }
    return found;
}

void highlight_body(app *a, jo_body id, uint32_t color) {
    jo_body_def def;
    if (id == JO_NONE || jo_world_get(world_of(a), id, &def)) return;
    lag_body(&a->style, id, &def.position, &def.angle);
    draw_shape(&a->screen, &a->camera, &def,
               (paint){see_through(color, 0.12), color, 2 * a->ui.scale});
}
