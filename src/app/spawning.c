/* The tools that make things. Each shows as a preview the very definition that it would add. */
#include "app.h"
#include "scene/builder.h"

#include <math.h>

#define SLING_GAIN 4.0 /* m/s for each metre of pull */

static jo_point stroke_start(const app *a) {
    return snapped(a, a->tools.down ? a->tools.from : a->tools.to);
}

static jo_point stroke_of(const app *a) {
    jo_point from = stroke_start(a), to = snapped(a, a->tools.to);
    return a->tools.dragged ? (jo_point){to.x - from.x, to.y - from.y} : (jo_point){0, 0};
}

static bool add_body(app *a, jo_body_def def) {
    return make_edit(a, (edit){.kind = EDIT_ADD_BODY, .body = def});
}

jo_body_def chosen_body(const app *a, double size, jo_point at) {
    const toolbox *t = &a->tools;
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
static area dragged_area(const app *a, double side) {
    jo_point from = stroke_start(a), way = stroke_of(a);
    double least = fmax(3 / a->camera.zoom, JO_MIN_SIZE);
    if (way.x == 0 && way.y == 0) return area_around(from, side / 2, side / 2);
    return area_around((jo_point){from.x + way.x / 2, from.y + way.y / 2},
                       fmax(fabs(way.x), least) / 2, fmax(fabs(way.y), least) / 2);
}

static jo_vec2 size_of(area box) {
    return (jo_vec2){(float)(box.max.x - box.min.x), (float)(box.max.y - box.min.y)};
}

static jo_body_def drawn_body(const app *a) {
    const toolbox *t = &a->tools;
    jo_point from = stroke_start(a), way = stroke_of(a);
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
    jo_body_def def = chosen_body(a, t->size, from);
    if (length == 0) return def;
    if (def.shape == JO_BOX) {
        def.position = middle_of(dragged_area(a, 0));
        def.size = size_of(dragged_area(a, 0));
    } else {
        scale_body(&def, (float)(length / outer_radius(&def)));
    }
    return def;
}

static bool is_outlining(const app *a) {
    return a->tools.kind == TOOL_POLYGON && a->tools.by_corners;
}

static jo_body_def outlined_body(const toolbox *t) {
    jo_vec2 vertices[JO_MAX_VERTICES];
    for (int i = 0; i < t->outline_count; i++)
        vertices[i] = (jo_vec2){(float)(t->outline[i].x - t->outline[0].x),
                                (float)(t->outline[i].y - t->outline[0].y)};
    jo_body_def def =
        with_material(jo_polygon_def(vertices, t->outline_count), &materials[t->material]);
    def.position = t->outline[0];
    return def;
}

void close_outline(app *a) {
    jo_body_def def = outlined_body(&a->tools);
    a->tools.outline_count = 0;
    add_body(a, def);
}

/* Only a convex polygon touches itself. */
static bool is_convex(jo_body_def def) { return jo_collide(&def, &def, &(jo_manifold){0}); }

static bool is_near(const app *a, jo_point p, jo_point q) {
    return hypot(p.x - q.x, p.y - q.y) * a->camera.zoom < 8 * a->ui.scale;
}

/* A click on the first or the last corner closes it. */
static void add_corner(app *a) {
    toolbox *t = &a->tools;
    jo_point at = snapped(a, t->to);
    bool again = t->outline_count && (is_near(a, at, t->outline[0]) ||
                                      is_near(a, at, t->outline[t->outline_count - 1]));
    if (!again) t->outline[t->outline_count++] = at;
    if (!again && t->outline_count >= 3 && !is_convex(outlined_body(t))) {
        t->outline_count--;
        notify(a, "A corner there would make the outline concave or flat. Try another place.");
    }
    if (t->outline_count == JO_MAX_VERTICES || (again && t->outline_count >= 3)) close_outline(a);
}

void release_shape(app *a) {
    if (is_outlining(a))
        add_corner(a);
    else
        add_body(a, drawn_body(a));
}

static void label_pointer(app *a, phrase text) {
    jo_point at = {a->ui.pointer.x + 14 * a->ui.scale, a->ui.pointer.y - 14 * a->ui.scale};
    draw_rounded(&a->screen,
                 (rect){at.x - 5 * a->ui.scale, at.y - 10 * a->ui.scale,
                        text_width(a->ui.font, text.text) + 10 * a->ui.scale, 20 * a->ui.scale},
                 4 * a->ui.scale, PANEL);
    draw_text(&a->screen, a->ui.font, at, ALIGN_LEFT, INK, text.text);
}

static void preview_outline(app *a) {
    const toolbox *t = &a->tools;
    jo_point next = to_screen(&a->camera, snapped(a, t->to));
    draw_disc(&a->screen, next, 3 * a->ui.scale, solid(INK));
    for (int i = t->outline_count; i-- > 0;) {
        jo_point corner = to_screen(&a->camera, t->outline[i]);
        draw_line(&a->screen, next, corner, 1.5 * a->ui.scale, INK);
        draw_disc(&a->screen, corner, (i ? 3 : 6) * a->ui.scale, solid(i ? INK : SKY));
        next = corner;
    }
    if (t->outline_count >= 3 && is_near(a, t->to, t->outline[0]))
        label_pointer(a, say("Click to close"));
}

void preview_shape(app *a) {
    if (is_outlining(a)) {
        preview_outline(a);
        return;
    }
    jo_body_def def = drawn_body(a);
    draw_shape(&a->screen, &a->camera, &def,
               a->tools.down ? GHOST : outline(see_through(INK, 0.3), a->ui.scale));
    if (!a->tools.dragged) return;
    label_pointer(a, a->tools.kind == TOOL_WALL ? say("%.3g m, %.0f°", def.size.x,
                                                      fabs(remainder(def.angle, PI)) * 180 / PI)
                     : def.shape == JO_BOX      ? say("%.3g × %.3g m", def.size.x, def.size.y)
                                                : say("radius %.3g m", outer_radius(&def)));
}

void hold_spray(app *a) {
    toolbox *t = &a->tools;
    for (int tries = 0; tries < 4; tries++) {
        double along = random_between(&t->random, 0, 1),
               reach = t->size * sqrt(random_between(&t->random, 0, 1));
        jo_point way = direction_at(random_between(&t->random, 0, 2 * PI));
        jo_point at = {t->last.x + along * (t->to.x - t->last.x) + reach * way.x,
                       t->last.y + along * (t->to.y - t->last.y) + reach * way.y};
        jo_body_def def = chosen_body(a, t->size * random_between(&t->random, 0.3, 0.42), at);
        if (is_free(world_of(a), at, outer_radius(&def)) && !add_body(a, def)) return;
    }
}

void preview_spray(app *a) {
    draw_disc(&a->screen, a->ui.pointer, 1.2 * a->tools.size * a->camera.zoom,
              outline(see_through(INK, 0.4), a->ui.scale));
}

static jo_body_def aimed_body(const app *a, double size, double gain) {
    jo_body_def def = chosen_body(a, size, stroke_start(a));
    jo_point way = stroke_of(a);
    def.velocity = (jo_vec2){(float)limit(gain * way.x, -JO_MAX_SPEED, JO_MAX_SPEED),
                             (float)limit(gain * way.y, -JO_MAX_SPEED, JO_MAX_SPEED)};
    return def;
}

/* The body, and dots along its free flight. */
static void preview_flight(app *a, jo_body_def def) {
    jo_vec2 g = jo_world_settings(world_of(a)).gravity, v = def.velocity;
    draw_shape(&a->screen, &a->camera, &def, GHOST);
    if (!a->tools.dragged) return;
    draw_line(&a->screen, to_screen(&a->camera, def.position), a->ui.pointer, 2 * a->ui.scale,
              ORANGE);
    for (int i = 1; i <= 30; i++) {
        double time = i / 20.0;
        jo_point at = {def.position.x + time * (v.x + g.x * time / 2),
                       def.position.y + time * (v.y + g.y * time / 2)};
        draw_disc(&a->screen, to_screen(&a->camera, at), 2.5 * a->ui.scale,
                  solid(see_through(INK, 1 - i / 36.0)));
    }
    label_pointer(a, say("%.3g m/s", hypotf(v.x, v.y)));
}

void release_sling(app *a) { add_body(a, aimed_body(a, a->tools.size, -SLING_GAIN)); }
void preview_sling(app *a) { preview_flight(a, aimed_body(a, a->tools.size, -SLING_GAIN)); }

static emitter drawn_emitter(const app *a) {
    return (emitter){aimed_body(a, a->tools.size / 2, SLING_GAIN / 2), (float)a->tools.rate,
                     (float)(a->tools.size / 4), JO_NONE};
}

void release_emitter(app *a) {
    make_edit(a, (edit){.kind = EDIT_ADD_EMITTER, .emitter = drawn_emitter(a)});
}
void preview_emitter(app *a) { preview_flight(a, drawn_emitter(a).body); }

void release_sink(app *a) {
    area box = dragged_area(a, 3 * a->tools.size);
    make_edit(a, (edit){.kind = EDIT_ADD_SINK, .sink = {middle_of(box), size_of(box), 0}});
}

void preview_sink(app *a) {
    draw_frame(&a->screen, rect_on_screen(&a->camera, dragged_area(a, 3 * a->tools.size)),
               a->ui.scale, PINK);
}
