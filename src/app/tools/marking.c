#include "marking.h"

#include "base/numbers.h"
#include "base/plane.h"
#include "scene/survey.h"
#include "view/figures.h"
#include "view/marks.h"
#include "view/measures.h"
#include "view/theme.h"

#include <math.h>

bool get_fixture(const toolbox *t, fixture_place which, edit *change) {
    const fixtures *f = &t->sim->scene.fixtures;
    uint32_t i = which.index;
    *change = (edit){which.kind, .replaces = i + 1};
    if (which.kind == EDIT_ADD_EMITTER && i < f->emitter_count)
        change->emitter = f->emitters[i];
    else if (which.kind == EDIT_ADD_SINK && i < f->sink_count)
        change->sink = f->sinks[i];
    else if (which.kind == EDIT_ADD_REGION && i < f->region_count)
        change->region = f->regions[i];
    else if (which.kind == EDIT_ADD_LABEL && i < f->label_count)
        change->label = f->labels[i];
    else if (which.kind == EDIT_ADD_POOL && (int)i < jo_world_settings(tool_world(t)).pool_count)
        change->pool = jo_world_settings(tool_world(t)).pools[i];
    else
        return false;
    return true;
}

edit fixture_removal(fixture_place which) {
    return (edit){which.kind == EDIT_ADD_EMITTER  ? EDIT_REMOVE_EMITTER
                  : which.kind == EDIT_ADD_SINK   ? EDIT_REMOVE_SINK
                  : which.kind == EDIT_ADD_POOL   ? EDIT_REMOVE_POOL
                  : which.kind == EDIT_ADD_REGION ? EDIT_REMOVE_REGION
                                                  : EDIT_REMOVE_LABEL,
                  .target = which.index};
}

static rect on_screen(const toolbox *t, const edit *change) {
    const camera *cam = &t->stage->camera;
    if (change->kind == EDIT_ADD_LABEL)
        return label_on_screen(cam, tool_world(t), &change->label, t->stage->ui.large_font);
    if (change->kind == EDIT_ADD_SINK) return rect_on_screen(cam, area_of_sink(&change->sink));
    if (change->kind == EDIT_ADD_POOL) return rect_on_screen(cam, area_of_pool(&change->pool));
    if (change->kind == EDIT_ADD_REGION)
        return rect_on_screen(cam, area_of_region(&change->region.place));
    double reach = emitter_on_screen(cam, &change->emitter, t->stage->ui.scale) / cam->zoom;
    return rect_on_screen(cam, area_around(change->emitter.body.position, reach, reach));
}

fixture_place fixture_at(toolbox *t, jo_point place) {
    static const edit_kind kinds[] = {EDIT_ADD_LABEL, EDIT_ADD_EMITTER, EDIT_ADD_REGION,
                                      EDIT_ADD_SINK, EDIT_ADD_POOL};
    jo_point pixel = to_screen(&t->stage->camera, place);
    double near = 4 * t->stage->ui.scale;
    edit found;
    for (size_t k = 0; k < COUNT(kinds); k++) {
        for (fixture_place which = {kinds[k]}; get_fixture(t, which, &found); which.index++) {
            rect r = on_screen(t, &found);
            if (!rect_holds(inset(r, -near), pixel) || !(r.width > 0)) continue;
            if (which.kind == EDIT_ADD_POOL &&
                (body_at(t, place, JO_NONE) != JO_NONE || joint_at(t, place) != JO_NONE))
                continue;
            bool hollow = which.kind == EDIT_ADD_REGION ||
                          (which.kind == EDIT_ADD_SINK && body_at(t, place, JO_NONE) != JO_NONE);
            if (!hollow || !rect_holds(inset(r, near), pixel)) return which;
        }
    }
    return (fixture_place){0};
}

void shift_fixture(toolbox *t, edit *change, jo_point shift) {
    jo_point *at = change->kind == EDIT_ADD_EMITTER  ? &change->emitter.body.position
                   : change->kind == EDIT_ADD_SINK   ? &change->sink.position
                   : change->kind == EDIT_ADD_POOL   ? &change->pool.position
                   : change->kind == EDIT_ADD_REGION ? &change->region.place.position
                                                     : &change->label.position;
    if (change->kind == EDIT_ADD_LABEL)
        shift = jo_world_to_local((jo_point){0, 0}, turn_of_body(tool_world(t), change->label.body),
                                  shift);
    *at = (jo_point){at->x + shift.x, at->y + shift.y};
}

void highlight_fixture(toolbox *t, const edit *change, uint32_t color) {
    double s = t->stage->ui.scale;
    draw_frame(&t->stage->screen, inset(on_screen(t, change), -2 * s), 2 * s, color);
}

void select_fixture(toolbox *t, fixture_place which) {
    t->selection.count = 0;
    t->selected_joint = JO_NONE;
    t->selected_fixture = which;
    show_panel(t->stage, PANEL_INSPECTOR);
}

static jo_body_state carrier_at(toolbox *t, jo_point place) {
    jo_body_state body;
    if (!jo_world_state(tool_world(t), body_at(t, place, JO_NONE), &body) && body.type != JO_STATIC)
        return body;
    return (jo_body_state){.id = JO_NONE, .rotation = {1, 0}};
}

/* Its text is then ready to be typed over. */
static void release_label(toolbox *t) {
    fixture_place which = fixture_at(t, t->to);
    if (which.kind != EDIT_ADD_LABEL) {
        jo_body_state body = carrier_at(t, t->to);
        which = (fixture_place){EDIT_ADD_LABEL, (uint32_t)t->sim->scene.fixtures.label_count};
        if (!make_edit(t->playback, (edit){EDIT_ADD_LABEL,
                                           .label = {"Label",
                                                     jo_world_to_local(body.position, body.rotation,
                                                                       snapped(t, t->to)),
                                                     body.id}}))
            return;
    }
    select_fixture(t, which);
    t->stage->ui.wanted_field = 1;
}

static void preview_label(toolbox *t) { highlight_body(t, carrier_at(t, t->to).id, look->sky); }

static void hold_ruler(toolbox *t) {
    t->ruler[0] = snapped(t, t->from);
    t->ruler[1] = snapped(t, t->to);
}

static void preview_ruler(toolbox *t) {
    canvas *c = &t->stage->screen;
    double s = t->stage->ui.scale, x = t->ruler[1].x - t->ruler[0].x,
           y = t->ruler[1].y - t->ruler[0].y;
    jo_point from = to_screen(&t->stage->camera, t->ruler[0]),
             to = to_screen(&t->stage->camera, t->ruler[1]), knee = {to.x, from.y},
             middle = point_between(from, to, 0.5);
    if (x == 0 && y == 0) return;
    draw_line(c, from, knee, s, see_through(look->yellow, 0.45));
    draw_line(c, knee, to, s, see_through(look->yellow, 0.45));
    draw_line(c, from, to, 2 * s, look->yellow);
    for (int end = 0; end < 2; end++) draw_disc(c, end ? to : from, 3 * s, solid(look->yellow));
    draw_tag(
        c, t->stage->ui.font, (jo_point){middle.x, middle.y - 10 * s}, ALIGN_CENTER, look->yellow,
        say("%s at %.1f°", say_length(hypot(x, y)).text, atan2(fabs(y), fabs(x)) * 180 / PI).text);
    draw_tag(c, t->stage->ui.small_font, (jo_point){middle.x, middle.y + 8 * s}, ALIGN_CENTER,
             look->ink, say("Δx %s, Δy %s", say_length(x).text, say_length(y).text).text);
}

static void release_region(toolbox *t) {
    area box = dragged_area(t, 5 * t->size);
    fixture_place which = {EDIT_ADD_REGION, (uint32_t)t->sim->scene.fixtures.region_count};
    if (!make_edit(t->playback,
                   (edit){EDIT_ADD_REGION, .region = {{middle_of(box), size_of_area(box), 1, 1}}}))
        return;
    t->stage->graphs = true;
    select_fixture(t, which);
}

static void preview_region(toolbox *t) {
    draw_frame(&t->stage->screen, rect_on_screen(&t->stage->camera, dragged_area(t, 5 * t->size)),
               t->stage->ui.scale, look->faint);
}

const tool label_tool = {
    "Label",
    'T',
    "Click to write on the scene, or on a body",
    NULL,
    NULL,
    release_label,
    preview_label,
    .starts_group = true,
    .icon = {{{-7, -7, 7, -7}, {0, -7, 0, 8}, {-3, 8, 3, 8}, {-7, -7, -7, -4}, {7, -7, 7, -4}}}};
const tool ruler_tool = {"Ruler",
                         'H',
                         "Drag to measure a length and an angle",
                         NULL,
                         hold_ruler,
                         NULL,
                         preview_ruler,
                         .icon = {{{-8, 4, 4, -8},
                                   {4, -8, 8, -4},
                                   {8, -4, -4, 8},
                                   {-4, 8, -8, 4},
                                   {-5, 1, -3, 3},
                                   {-2, -2, 0, 0},
                                   {1, -5, 3, -3}}}};
const tool region_tool = {"Region",
                          'Y',
                          "Drag out an area to measure packing and stress in",
                          NULL,
                          NULL,
                          release_region,
                          preview_region,
                          .icon = {{{-8, -7, 8, -7}, {8, -7, 8, 7}, {8, 7, -8, 7}, {-8, 7, -8, -7}},
                                   {{-3, 2, 2}, {3, 2, 2}, {0, -3, 2}}}};
