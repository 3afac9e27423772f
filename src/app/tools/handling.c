/* The tools that act on what is there: drag, erase and blast. */

#include "marking.h"
#include "scene/survey.h"
#include "select_tool.h"
#include "selection.h"
#include "view/picture.h"
#include "view/theme.h"

#include <math.h>

#define HAND_ACCELERATION 400.0 /* m/s², at least; more when zoomed out */

static jo_point in_range(jo_point p) {
    return (jo_point){limit(p.x, -JO_RANGE, JO_RANGE), limit(p.y, -JO_RANGE, JO_RANGE)};
}

/* While paused there is no force to pull with, so the body is moved as a selection. */
static void press_drag(toolbox *t) {
    jo_body_state body;
    if (jo_world_state(tool_world(t), body_at(t, t->from, JO_NONE), &body)) return;
    if (body.type != JO_DYNAMIC) {
        notify(t->notice, "That one is fixed. The Select tool can move it.");
    } else if (t->playback->paused) {
        press_select(t);
    } else {
        jo_point arm = jo_world_to_local(body.position, body.rotation, t->from);
        double view = t->stage->camera.viewport.height / t->stage->camera.zoom;
        t->grab = (jo_grab){body.id,
                            {(float)arm.x, (float)arm.y},
                            in_range(t->from),
                            (float)(body.mass * fmax(HAND_ACCELERATION * t->unit, 10 * view) /
                                    pow(tempo_of(t), 2))};
        if (make_edit(t->playback, (edit){.kind = EDIT_GRAB, .grab = t->grab})) t->grip = GRIP_HAND;
    }
}

static void hold_drag(toolbox *t) {
    jo_point target = in_range(t->to);
    if (t->grip != GRIP_HAND || (target.x == t->grab.target.x && target.y == t->grab.target.y))
        return;
    t->grab.target = target;
    if (jo_world_state(tool_world(t), t->grab.body, &(jo_body_state){0}) ||
        !make_edit(t->playback, (edit){.kind = EDIT_GRAB, .grab = t->grab}))
        cancel_stroke(t);
}

static void release_drag(toolbox *t) {
    if (t->grip == GRIP_HAND)
        make_edit(t->playback, (edit){.kind = EDIT_GRAB, .grab.body = JO_NONE});
    if (t->grip == GRIP_MOVE && t->dragged) release_select(t);
}

static void preview_drag(toolbox *t) {
    jo_body_state body;
    if (jo_world_state(tool_world(t),
                       t->grip == GRIP_HAND ? t->grab.body
                       : t->down            ? JO_NONE
                                            : body_at(t, t->to, JO_NONE),
                       &body)) {
        if (t->down) preview_select(t);
        return;
    }
    if (body.type == JO_DYNAMIC) highlight_body(t, body.id, look->ink);
    if (t->grip != GRIP_HAND) return;
    jo_point arm = {t->grab.local_point.x, t->grab.local_point.y};
    jo_point held =
        to_screen(&t->stage->camera, jo_local_to_world(body.position, body.rotation, arm));
    draw_line(&t->stage->screen, held, t->stage->ui.pointer, 2 * t->stage->ui.scale, look->ink);
    draw_disc(&t->stage->screen, held, 3.5 * t->stage->ui.scale, solid(look->ink));
}

/* The edit that erases what is at a place; EDIT_KINDS if there is nothing. */
/* The edit that erases what is at a place; EDIT_KINDS if there is nothing. */
static edit erasure_at(toolbox *t, jo_point place) {
    fixture_place fixture = fixture_at(t, place);
    if (fixture.kind) return fixture_removal(fixture);
    uint32_t id = joint_at(t, place);
    if (id != JO_NONE) return (edit){.kind = EDIT_REMOVE_JOINT, .target = id};
    id = body_at(t, place, JO_NONE);
    return (edit){.kind = id != JO_NONE ? EDIT_REMOVE_BODY : EDIT_KINDS, .target = id};
}

static void press_erase(toolbox *t) {
    edit change = erasure_at(t, t->from);
    if (change.kind != EDIT_KINDS) make_edit(t->playback, change);
}

static double brush_reach(const toolbox *t) {
    return 8 * t->stage->ui.scale / t->stage->camera.zoom;
}

static void hold_erase(toolbox *t) {
    double reach = brush_reach(t), x = t->to.x - t->last.x, y = t->to.y - t->last.y;
    int stages = (int)fmin(hypot(x, y) / reach, 1000) + 1;
    for (int i = 1; t->dragged && i <= stages; i++) {
        area brush = area_around((jo_point){t->last.x + x * i / stages, t->last.y + y * i / stages},
                                 reach, reach);
        jo_body_list found;
        jo_world_query_region(tool_world(t), brush.min, brush.max, &found);
        EACH (id, found) {
            jo_body_state body;
            if (!jo_world_state(tool_world(t), *id, &body) && body.type != JO_STATIC)
                make_edit(t->playback, (edit){.kind = EDIT_REMOVE_BODY, .target = *id});
        }
    }
}

static void preview_erase(toolbox *t) {
    const uint32_t color = 0xFF6B60;
    jo_joint_state joint;
    edit change = erasure_at(t, t->to), fixture;
    if (get_fixture(t, fixture_at(t, t->to), &fixture)) highlight_fixture(t, &fixture, color);
    draw_frame(
        &t->stage->screen,
        rect_on_screen(&t->stage->camera, area_around(t->to, brush_reach(t), brush_reach(t))),
        t->stage->ui.scale, color);
    if (change.kind == EDIT_REMOVE_BODY && !t->down) highlight_body(t, change.target, color);
    if (change.kind == EDIT_REMOVE_JOINT && !jo_world_joint(tool_world(t), change.target, &joint))
        highlight_joint(t, &joint, 1, color);
}

static explosion drawn_blast(const toolbox *t) {
    return (explosion){in_range(t->to), (float)t->blast_radius, (float)t->blast_speed};
}

static void press_blast(toolbox *t) {
    make_edit(t->playback, (edit){.kind = EDIT_EXPLODE, .explosion = drawn_blast(t)});
}

static void preview_blast(toolbox *t) {
    paint ring = {t->down ? see_through(look->orange, 0.2) : CLEAR, see_through(look->orange, 0.7),
                  1.5 * t->stage->ui.scale};
    draw_disc(&t->stage->screen, t->stage->ui.pointer,
              drawn_blast(t).radius * t->stage->camera.zoom, ring);
}

const tool drag_tool = {"Drag",
                        'D',
                        "Drag a body, and let go to throw it",
                        press_drag,
                        hold_drag,
                        release_drag,
                        preview_drag,
                        .starts_group = true,
                        .icon = {{{-2, 2, 7, -7}, {7, -7, 1, -7}, {7, -7, 7, -1}}, {{-4, 4, 4}}}};

const tool erase_tool = {"Erase",
                         'E',
                         "Click anything, or sweep over loose bodies",
                         press_erase,
                         hold_erase,
                         NULL,
                         preview_erase,
                         .offers = OFFERS_CLEAR,
                         .icon = {{{-6, -6, 6, 6}, {-6, 6, 6, -6}}}};

const tool blast_tool = {"Blast",
                         'X',
                         "Click to set off an explosion",
                         press_blast,
                         NULL,
                         NULL,
                         preview_blast,
                         .offers = OFFERS_BLAST,
                         .icon = {{{0, -8, 0, -3},
                                   {0, 8, 0, 3},
                                   {-8, 0, -3, 0},
                                   {8, 0, 3, 0},
                                   {-6, -6, -3, -3},
                                   {6, 6, 3, 3},
                                   {-6, 6, -3, 3},
                                   {6, -6, 3, -3}}}};
