/* The tools that act on what is there: drag, erase, joint and blast. */
#include "app.h"

#include <math.h>

#define HAND_ACCELERATION 400.0 /* m/s², at least; more when zoomed out */
#define SPRING_FREQUENCY 8.0    /* rad/s, with the lighter body on a new spring */

static jo_point in_range(jo_point p) {
    return (jo_point){limit(p.x, -JO_RANGE, JO_RANGE), limit(p.y, -JO_RANGE, JO_RANGE)};
}

/* While paused there is no force to pull with, so the body is moved as a selection. */
void press_drag(app *a) {
    toolbox *t = &a->tools;
    jo_body_state body;
    if (jo_world_state(world_of(a), body_at(a, t->from, JO_NONE), &body)) return;
    if (body.type != JO_DYNAMIC) {
        notify(a, "That one is fixed. The Select tool can move it.");
    } else if (a->playback.paused) {
        press_select(a);
    } else {
        double x = t->from.x - body.position.x, y = t->from.y - body.position.y,
               view = a->camera.viewport.height / a->camera.zoom;
        t->grab = (jo_grab){body.id,
                            {(float)(body.rotation.x * x + body.rotation.y * y),
                             (float)(body.rotation.x * y - body.rotation.y * x)},
                            in_range(t->from),
                            (float)(body.mass * fmax(HAND_ACCELERATION, 10 * view))};
        if (make_edit(a, (edit){.kind = EDIT_GRAB, .grab = t->grab})) t->grip = GRIP_HAND;
    }
}

void hold_drag(app *a) {
    toolbox *t = &a->tools;
    jo_point target = in_range(t->to);
    if (t->grip != GRIP_HAND || (target.x == t->grab.target.x && target.y == t->grab.target.y))
        return;
    t->grab.target = target;
    if (jo_world_state(world_of(a), t->grab.body, &(jo_body_state){0}) ||
        !make_edit(a, (edit){.kind = EDIT_GRAB, .grab = t->grab}))
        cancel_stroke(a);
}

void release_drag(app *a) {
    if (a->tools.grip == GRIP_HAND) make_edit(a, (edit){.kind = EDIT_GRAB, .grab.body = JO_NONE});
    if (a->tools.grip == GRIP_MOVE && a->tools.dragged) release_select(a);
}

void preview_drag(app *a) {
    const toolbox *t = &a->tools;
    jo_body_state body;
    if (jo_world_state(world_of(a),
                       t->grip == GRIP_HAND ? t->grab.body
                       : t->down            ? JO_NONE
                                            : body_at(a, t->to, JO_NONE),
                       &body)) {
        if (t->down) preview_select(a);
        return;
    }
    if (body.type == JO_DYNAMIC) highlight_body(a, body.id, INK);
    if (t->grip != GRIP_HAND) return;
    jo_vec2 arm = t->grab.local_point, turn = body.rotation;
    jo_point held =
        to_screen(&a->camera, (jo_point){body.position.x + turn.x * arm.x - turn.y * arm.y,
                                         body.position.y + turn.y * arm.x + turn.x * arm.y});
    draw_line(&a->screen, held, a->ui.pointer, 2 * a->ui.scale, INK);
    draw_disc(&a->screen, held, 3.5 * a->ui.scale, solid(INK));
}

/* The edit that erases what is at a place; EDIT_KINDS if there is nothing. */
static edit erasure_at(app *a, jo_point place) {
    const fixtures *f = &a->sim->scene.fixtures;
    for (uint32_t i = 0; i < f->emitter_count; i++) {
        const jo_body_def *made = &f->emitters[i].body;
        if (hypot(made->position.x - place.x, made->position.y - place.y) <
            fmax(1.5 * outer_radius(made), 7 * a->ui.scale / a->camera.zoom))
            return (edit){.kind = EDIT_REMOVE_EMITTER, .target = i};
    }
    uint32_t id = joint_at(a, place);
    if (id != JO_NONE) return (edit){.kind = EDIT_REMOVE_JOINT, .target = id};
    id = body_at(a, place, JO_NONE);
    if (id != JO_NONE) return (edit){.kind = EDIT_REMOVE_BODY, .target = id};
    for (uint32_t i = 0; i < f->sink_count; i++)
        if (area_holds(area_of_sink(&f->sinks[i]), place))
            return (edit){.kind = EDIT_REMOVE_SINK, .target = i};
    return (edit){.kind = EDIT_KINDS};
}

void describe_fixture(app *a, jo_point place) {
    const fixtures *f = &a->sim->scene.fixtures;
    edit found = erasure_at(a, place);
    if (found.kind == EDIT_REMOVE_EMITTER)
        notify(a,
               "This emitter makes %.3g bodies a second. To change it, erase it and place another.",
               f->emitters[found.target].rate);
    if (found.kind == EDIT_REMOVE_SINK)
        notify(a, "This sink has removed %s so far. The Erase tool takes it away.",
               say_count((size_t)f->sinks[found.target].taken).text);
}

void press_erase(app *a) {
    edit change = erasure_at(a, a->tools.from);
    if (change.kind != EDIT_KINDS) make_edit(a, change);
}

static double brush_reach(const app *a) { return 8 * a->ui.scale / a->camera.zoom; }

void hold_erase(app *a) {
    const toolbox *t = &a->tools;
    double reach = brush_reach(a), x = t->to.x - t->last.x, y = t->to.y - t->last.y;
    int stages = (int)fmin(hypot(x, y) / reach, 1000) + 1;
    for (int i = 1; t->dragged && i <= stages; i++) {
        area brush = area_around((jo_point){t->last.x + x * i / stages, t->last.y + y * i / stages},
                                 reach, reach);
        jo_body_list found;
        jo_world_query_region(world_of(a), brush.min, brush.max, &found);
        EACH (id, found) {
            jo_body_state body;
            if (!jo_world_state(world_of(a), *id, &body) && body.type != JO_STATIC)
                make_edit(a, (edit){.kind = EDIT_REMOVE_BODY, .target = *id});
        }
    }
}

void preview_erase(app *a) {
    const uint32_t color = 0xFF6B60;
    jo_joint_state joint;
    edit change = erasure_at(a, a->tools.to);
    draw_frame(&a->screen,
               rect_on_screen(&a->camera, area_around(a->tools.to, brush_reach(a), brush_reach(a))),
               a->ui.scale, color);
    if (change.kind == EDIT_REMOVE_BODY && !a->tools.down) highlight_body(a, change.target, color);
    if (change.kind == EDIT_REMOVE_JOINT && !jo_world_joint(world_of(a), change.target, &joint))
        draw_joint(&a->screen, &a->camera, &joint, a->ui.scale, color);
}

static float mass_of(jo_world *world, jo_body id) {
    jo_body_state body;
    return jo_world_state(world, id, &body) || body.mass == 0 ? INFINITY : body.mass;
}

/* The body at the press is held from the press on, so that it may move meanwhile. */
static void hold_first_end(app *a, jo_point at) {
    jo_body first = body_at(a, at, JO_NONE);
    a->tools.first_end = jo_world_joint_def(world_of(a), JO_ROD, first, JO_NONE, at, at);
}

void press_joint(app *a) { hold_first_end(a, snapped(a, a->tools.from)); }

/* From the body at the press to the one at the pointer. Where there is none, the world. */
static jo_joint_state drawn_joint(app *a) {
    const toolbox *t = &a->tools;
    jo_world *world = world_of(a);
    jo_point to = snapped(a, t->to);
    if (!t->down) hold_first_end(a, to);
    jo_body first = t->first_end.body_a, second = body_at(a, to, first);
    jo_body_state body = {.rotation = {1, 0}};
    jo_world_state(world, first, &body);
    jo_point arm = t->first_end.local_anchor_a;
    jo_point from = {body.position.x + body.rotation.x * arm.x - body.rotation.y * arm.y,
                     body.position.y + body.rotation.y * arm.x + body.rotation.x * arm.y};
    if (t->joint_type == JO_HINGE || t->joint_type == JO_WELD) from = to;

    /* The end that can't move comes first, so that a motor's speed is that of the body. */
    bool swap = mass_of(world, first) < mass_of(world, second);
    jo_joint_state joint = {.anchor_a = swap ? to : from, .anchor_b = swap ? from : to};
    joint.def = jo_world_joint_def(world, (jo_joint_type)t->joint_type, swap ? second : first,
                                   swap ? first : second, joint.anchor_a, joint.anchor_b);
    if (t->joint_type == JO_SPRING) {
        joint.def.stiffness =
            (float)(SPRING_FREQUENCY * SPRING_FREQUENCY * mass_of(world, joint.def.body_b));
        joint.def.damping = (float)(0.1 * SPRING_FREQUENCY * mass_of(world, joint.def.body_b));
    }
    return joint;
}

void release_joint(app *a) {
    jo_joint_def def = drawn_joint(a).def;
    if (isinf(mass_of(world_of(a), def.body_b)))
        notify(a, "A joint needs a loose body at one end.");
    else if (!a->tools.dragged && (def.type == JO_SPRING || def.type == JO_ROD))
        notify(a, "Drag from a body to another body, or to a fixed place.");
    else
        make_edit(a, (edit){.kind = EDIT_ADD_JOINT, .joint = def});
}

void preview_joint(app *a) {
    jo_joint_state joint = drawn_joint(a);
    highlight_body(a, joint.def.body_a, ORANGE);
    highlight_body(a, joint.def.body_b, SKY);
    draw_joint(&a->screen, &a->camera, &joint, a->ui.scale, 0xFFFFFF);
}

static explosion drawn_blast(const app *a) {
    return (explosion){in_range(a->tools.to), (float)a->tools.blast_radius,
                       (float)a->tools.blast_speed};
}

void press_blast(app *a) {
    make_edit(a, (edit){.kind = EDIT_EXPLODE, .explosion = drawn_blast(a)});
}

void preview_blast(app *a) {
    paint ring = {a->tools.down ? see_through(ORANGE, 0.2) : CLEAR, see_through(ORANGE, 0.7),
                  1.5 * a->ui.scale};
    draw_disc(&a->screen, a->ui.pointer, drawn_blast(a).radius * a->camera.zoom, ring);
}
