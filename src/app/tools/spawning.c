#include "spawning.h"
#include "app/lasting.h"

#include "strokes.h"

#include "scene/builtin/builder.h"
#include "scene/materials.h"
#include "scene/survey.h"
#include "view/measures.h"
#include "view/picture.h"
#include "view/theme.h"

#include <math.h>

#define SPRAY_REACH 2.5 /* in grains */
#define SLING_GAIN 4.0  /* m/s for each metre of pull */

static jo_point stroke_start(const toolbox *t) { return snapped(t, t->down ? t->from : t->to); }

static jo_point stroke_of(const toolbox *t) {
    jo_point from = stroke_start(t), to = snapped(t, t->to);
    return t->dragged ? (jo_point){to.x - from.x, to.y - from.y} : (jo_point){0, 0};
}

static bool add_body(toolbox *t, jo_body_def def) {
    return make_edit(t->playback, (edit){.kind = EDIT_ADD_BODY, .body = def});
}

jo_body_def chosen_body(const toolbox *t, double size, jo_point at) {
    float width = (float)size;
    jo_body_def def =
        t->shape == TOOL_CIRCLE ? jo_circle_def(width / 2)
        : t->shape == TOOL_POLYGON
            ? regular_polygon((int)limit(t->corners, 3, JO_MAX_VERTICES), 0.6F * width)
            : jo_box_def(width, width);
    def.fixed_rotation = t->shape == TOOL_AABB;
    def.position = at;
    return with_material(def, &materials[t->material]);
}

/* The rectangle that was dragged out, or a square about a click. */

static jo_body_def drawn_body(const toolbox *t) {
    jo_point from = stroke_start(t), way = stroke_of(t);
    double length = hypot(way.x, way.y);
    if (t->kind == TOOL_WALL) {
        if (length == 0) {
            way.x = 5 * t->size;
            from.x -= way.x / 2;
        }
        return with_material(
            wall_between(from, (jo_point){from.x + way.x, from.y + way.y}, 0.35 * t->size),
            &materials[t->material]);
    }
    jo_body_def def = chosen_body(t, t->size, from);
    if (length == 0) return def;
    if (def.shape == JO_BOX) {
        def.position = middle_of(dragged_area(t, 0));
        def.size = size_of_area(dragged_area(t, 0));
    } else {
        scale_body(lasting(), &def, (float)(length / outer_radius(&def)));
    }
    return def;
}

static bool is_outlining(const toolbox *t) { return t->kind == TOOL_POLYGON && t->by_corners; }

/* One that is refused stays, to be put right. */
void close_outline(toolbox *t) {
    freehand made;
    if (t->outline_count < 3) return;
    shape_points(t->outline, (size_t)t->outline_count,
                 with_material(jo_polygon_def(NULL, 0), &materials[t->material]), &made);
    if (add_body(t, made.def)) t->outline_count = 0;
}

/* A click on the first or the last corner closes it. */
static void add_corner(toolbox *t) {
    jo_point at = snapped(t, t->to), last = t->outline[t->outline_count ? t->outline_count - 1 : 0];
    bool crosses = false;
    for (int i = 0; i + 2 < t->outline_count; i++)
        crosses |= crossing_of(last, at, t->outline[i], t->outline[i + 1]) >= 0;
    if (t->outline_count && (is_near(t, at, t->outline[0]) || is_near(t, at, last)))
        close_outline(t);
    else if (crosses)
        notify(t->notice, "A corner there would make the outline cross itself. Try another place.");
    else if (t->outline_count == JO_MAX_POINTS)
        notify(t->notice, "An outline has at most %d corners. Click the first to close it.",
               JO_MAX_POINTS);
    else
        t->outline[t->outline_count++] = at;
}

static bool is_freehand(const toolbox *t) {
    return t->kind == TOOL_BRUSH || (t->kind == TOOL_WALL && is_curved(t));
}

static void draw_freehand(const toolbox *t, freehand *made) {
    shape_stroke(t, 0.35 * t->size, t->kind == TOOL_BRUSH, made);
    made->def =
        with_material(of_type(made->def, t->kind == TOOL_WALL || t->fixed ? JO_STATIC : JO_DYNAMIC),
                      &materials[t->material]);
}

static void release_shape(toolbox *t) {
    freehand made;
    if (is_freehand(t)) draw_freehand(t, &made);
    if (is_outlining(t))
        add_corner(t);
    else
        add_body(t, is_freehand(t) ? made.def : drawn_body(t));
}

static void preview_outline(toolbox *t) {
    jo_point next = to_screen(&t->stage->camera, snapped(t, t->to));
    draw_disc(&t->stage->screen, next, 3 * t->stage->ui.scale, solid(look->ink));
    for (int i = t->outline_count; i-- > 0;) {
        jo_point corner = to_screen(&t->stage->camera, t->outline[i]);
        draw_line(&t->stage->screen, next, corner, 1.5 * t->stage->ui.scale, look->ink);
        draw_disc(&t->stage->screen, corner, (i ? 3 : 6) * t->stage->ui.scale,
                  solid(i ? look->ink : look->sky));
        next = corner;
    }
    if (t->outline_count >= 3 && is_near(t, t->to, t->outline[0]))
        label_pointer(t, say("Click to close"));
}

static void preview_shape(toolbox *t) {
    if (is_outlining(t)) {
        preview_outline(t);
        return;
    }
    freehand made;
    if (is_freehand(t)) draw_freehand(t, &made);
    jo_body_def def = is_freehand(t) ? made.def : drawn_body(t);
    draw_shape(&t->stage->screen, &t->stage->camera, &def,
               t->down ? GHOST : outline(see_through(look->ink, 0.3), t->stage->ui.scale));
    if (!t->dragged || is_freehand(t)) return;
    label_pointer(t, t->kind == TOOL_WALL
                         ? say("%s, %.4g°", say_length(def.size.x).text,
                               round(fabs(remainder(def.angle, PI)) * 18000 / PI) / 100)
                     : def.shape == JO_BOX ? say("%.3g × %.3g m", def.size.x, def.size.y)
                                           : say("radius %s", say_length(outer_radius(&def)).text));
}

static void press_spray(toolbox *t) { t->sprays_due = 1, t->elapsed = 0; }

/* One that finds no room in a few tries is left out. */
static void hold_spray(toolbox *t) {
    t->sprays_due += t->spray_rate * fmin(t->elapsed, 0.1);
    t->elapsed = 0;
    for (int tries = 4 * (int)t->sprays_due; tries > 0 && t->sprays_due >= 1; tries--) {
        double along = random_between(&t->random, 0, 1),
               reach = SPRAY_REACH * t->grain_size * sqrt(random_between(&t->random, 0, 1));
        jo_point way = direction_at(random_between(&t->random, 0, 2 * PI));
        jo_point at = {t->last.x + along * (t->to.x - t->last.x) + reach * way.x,
                       t->last.y + along * (t->to.y - t->last.y) + reach * way.y};
        jo_body_def def =
            chosen_body(t, t->grain_size * random_between(&t->random, 0.85, 1.15), at);
        if (!is_free(tool_world(t), at, outer_radius(&def))) continue;
        if (!add_body(t, def)) break;
        t->sprays_due--;
    }
    t->sprays_due = fmod(t->sprays_due, 1);
}

static void preview_spray(toolbox *t) {
    draw_disc(&t->stage->screen, t->stage->ui.pointer,
              (SPRAY_REACH + 0.5) * t->grain_size * t->stage->camera.zoom,
              outline(see_through(look->ink, 0.4), t->stage->ui.scale));
}

static jo_body_def aimed_body(const toolbox *t, double size, double gain) {
    jo_body_def def = chosen_body(t, size, stroke_start(t));
    jo_point way = stroke_of(t);
    gain /= tempo_of(t);
    def.velocity = (jo_vec2){(float)limit(gain * way.x, -JO_MAX_SPEED, JO_MAX_SPEED),
                             (float)limit(gain * way.y, -JO_MAX_SPEED, JO_MAX_SPEED)};
    return def;
}

/* The body, and dots along its free flight. */
static void preview_flight(toolbox *t, jo_body_def def) {
    jo_vec2 g = jo_world_settings(tool_world(t)).gravity, v = def.velocity;
    draw_shape(&t->stage->screen, &t->stage->camera, &def, GHOST);
    if (!t->dragged) return;
    draw_line(&t->stage->screen, to_screen(&t->stage->camera, def.position), t->stage->ui.pointer,
              2 * t->stage->ui.scale, look->orange);
    for (int i = 1; i <= 30; i++) {
        double time = tempo_of(t) * i / 20;
        jo_point at = {def.position.x + time * (v.x + g.x * time / 2),
                       def.position.y + time * (v.y + g.y * time / 2)};
        draw_disc(&t->stage->screen, to_screen(&t->stage->camera, at), 2.5 * t->stage->ui.scale,
                  solid(see_through(look->ink, 1 - i / 36.0)));
    }
    label_pointer(t, say("%.3g m/s", hypotf(v.x, v.y)));
}

static void release_sling(toolbox *t) { add_body(t, aimed_body(t, t->size, -SLING_GAIN)); }
static void preview_sling(toolbox *t) { preview_flight(t, aimed_body(t, t->size, -SLING_GAIN)); }

static emitter drawn_emitter(const toolbox *t) {
    return (emitter){aimed_body(t, t->grain_size, SLING_GAIN / 2), (float)t->rate,
                     (float)(t->grain_size / 2), JO_NONE};
}

static void release_emitter(toolbox *t) {
    make_edit(t->playback, (edit){.kind = EDIT_ADD_EMITTER, .emitter = drawn_emitter(t)});
}
static void preview_emitter(toolbox *t) { preview_flight(t, drawn_emitter(t).body); }

static void release_sink(toolbox *t) {
    area box = dragged_area(t, 3 * t->size);
    make_edit(t->playback,
              (edit){.kind = EDIT_ADD_SINK, .sink = {middle_of(box), size_of_area(box), 0}});
}

static void preview_sink(toolbox *t) {
    draw_frame(&t->stage->screen, rect_on_screen(&t->stage->camera, dragged_area(t, 3 * t->size)),
               t->stage->ui.scale, PINK);
}

static void release_pool(toolbox *t) {
    area box = dragged_area(t, 8 * t->size);
    make_edit(t->playback,
              (edit){EDIT_ADD_POOL, .pool = {middle_of(box), size_of_area(box), (float)t->liquid,
                                             (float)(2 / tempo_of(t))}});
}

static void preview_pool(toolbox *t) {
    rect place = rect_on_screen(&t->stage->camera, dragged_area(t, 8 * t->size));
    if (t->down) draw_rect(&t->stage->screen, place, see_through(SKY, 0.3));
    draw_frame(&t->stage->screen, place, t->stage->ui.scale, look->sky);
}

const tool pool_tool = {"Pool",
                        '5',
                        "Drag out a pool of liquid, for bodies to float in",
                        NULL,
                        NULL,
                        release_pool,
                        preview_pool,
                        .offers = OFFERS_LIQUID,
                        .icon = {{{-8, -3, -4, -6},
                                  {-4, -6, 0, -3},
                                  {0, -3, 4, -6},
                                  {4, -6, 8, -3},
                                  {-8, 5, -4, 2},
                                  {-4, 2, 0, 5},
                                  {0, 5, 4, 2},
                                  {4, 2, 8, 5}}}};
const tool circle_tool = {"Circle",
                          'C',
                          "Click to drop a circle, or drag out its size",
                          NULL,
                          NULL,
                          release_shape,
                          preview_shape,
                          .offers = OFFERS_BODY,
                          .icon = {{{0, 0, 5, -4}}, {{0, 0, 8}}}};

const tool box_tool = {"Box",
                       'B',
                       "Click to drop a box, or drag out its size",
                       NULL,
                       NULL,
                       release_shape,
                       preview_shape,
                       .offers = OFFERS_BODY,
                       .icon = {{{-4, -8, 8, -4}, {8, -4, 4, 8}, {4, 8, -8, 4}, {-8, 4, -4, -8}}}};

const tool block_tool = {"Block",
                         'A',
                         "Click or drag for a box that never turns: an AABB",
                         NULL,
                         NULL,
                         release_shape,
                         preview_shape,
                         .offers = OFFERS_BODY,
                         .icon = {{{-7, -6, 7, -6},
                                   {7, -6, 7, 6},
                                   {7, 6, -7, 6},
                                   {-7, 6, -7, -6},
                                   {-2, 0, 2, 0},
                                   {0, -2, 0, 2}}}};

const tool polygon_tool = {
    "Polygon",
    'P',
    "Click or drag for a polygon",
    NULL,
    NULL,
    release_shape,
    preview_shape,
    .offers = OFFERS_BODY | OFFERS_CORNERS,
    .icon = {{{0, -8, 8, -2}, {8, -2, 5, 7}, {5, 7, -5, 7}, {-5, 7, -8, -2}, {-8, -2, 0, -8}}}};

const tool brush_tool = {
    "Brush",
    'U',
    "Draw a thick line, or close it for a filled shape",
    NULL,
    NULL,
    release_shape,
    preview_shape,
    .offers = OFFERS_BODY | OFFERS_FIXED,
    .icon = {{{-8, 5, -5, -3}, {-5, -3, -2, -5}, {-2, -5, 1, 3}, {1, 3, 4, 5}, {4, 5, 8, -4}}}};
const tool wall_tool = {
    "Wall",
    'W',
    "Draw a fixed wall, straight or curved. Shift keeps it straight",
    NULL,
    NULL,
    release_shape,
    preview_shape,
    .offers = OFFERS_BODY,
    .icon = {{{-8, -5, 8, 2}, {-5, -4, -8, 1}, {-1, -2, -4, 3}, {3, 0, 0, 5}, {7, 2, 4, 7}}}};

const tool spray_tool = {
    "Spray",
    'S',
    "Hold to spray small bodies",
    press_spray,
    hold_spray,
    NULL,
    preview_spray,
    .starts_group = true,
    .offers = OFFERS_BODY | OFFERS_SHAPE | OFFERS_GRAIN | OFFERS_RATE,
    .icon = {.rings = {{-5, -5, 2}, {4, -6, 2}, {0, 0, 2}, {-5, 5, 2}, {6, 4, 2}}}};

const tool sling_tool = {"Sling",
                         'L',
                         "Press, pull back and let go to launch a body",
                         NULL,
                         NULL,
                         release_sling,
                         preview_sling,
                         .offers = OFFERS_BODY | OFFERS_SHAPE,
                         .icon = {{{-8, 8, 0, 0}, {-8, 2, -4, -2}, {-2, 8, 2, 4}}, {{4, -4, 5}}}};

const tool emitter_tool = {
    "Emitter",
    'M',
    "Click to place a source of bodies; drag to aim it",
    NULL,
    NULL,
    release_emitter,
    preview_emitter,
    .offers = OFFERS_BODY | OFFERS_SHAPE | OFFERS_GRAIN | OFFERS_RATE,
    .icon = {{{-8, -7, -3, -2}, {8, -7, 3, -2}, {-8, -7, 8, -7}}, {{0, 1, 2}, {0, 7, 2}}}};

const tool sink_tool = {"Sink",
                        'N',
                        "Drag out an area that removes bodies",
                        NULL,
                        NULL,
                        release_sink,
                        preview_sink,
                        .shares_button = true,
                        .icon = {{{-7, 0, -7, 7},
                                  {-7, 7, 7, 7},
                                  {7, 7, 7, 0},
                                  {0, -8, 0, 2},
                                  {0, 2, -3, -2},
                                  {0, 2, 3, -2}}}};
