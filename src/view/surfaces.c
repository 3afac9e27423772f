#include "surfaces.h"

#include "base/colors.h"
#include "base/plane.h"
#include "scene/materials.h"

/* A rectangle that lies within a body, in pixels, with `along` the longer half. */
typedef struct {
    canvas *canvas;
    jo_point center, along, across;
    double length, width, line;
    bool round;
} patch;

static jo_point on_patch(const patch *p, double u, double v) {
    return (jo_point){p->center.x + u * p->along.x + v * p->across.x,
                      p->center.y + u * p->along.y + v * p->across.y};
}

static void draw_wood(const patch *p, uint32_t seed) {
    enum { STAGES = 5 };
    uint32_t grain = see_through(0x6B4420, 0.4);
    int lines = (int)limit(p->width / (3 * p->line), 2, 6);
    for (int i = 0; i < lines && p->round; i++)
        draw_disc(p->canvas, p->center, 1.4 * p->width * (i + 0.6) / (lines + 0.3),
                  outline(grain, p->line));
    for (int i = 0; i < lines && !p->round; i++) {
        jo_point last = {0, 0};
        for (int k = 0; k <= STAGES; k++) {
            jo_point next = on_patch(p, 1.9 * k / STAGES - 0.95,
                                     (2 * i + 1 + 0.4 * sin(1.3 * k + 2 * i + seed)) / lines - 1);
            if (k) draw_line(p->canvas, last, next, p->line, grain);
            last = next;
        }
    }
}

/* A slanting band of light. */
static void draw_glint(const patch *p, double at, double breadth, double opacity) {
    double unit = p->width / p->length, from = (at - 0.35) * unit, to = (at + 0.35) * unit,
           wide = breadth * unit;
    draw_polygon(p->canvas,
                 (jo_point[]){on_patch(p, from, 0.85), on_patch(p, from + wide, 0.85),
                              on_patch(p, to + wide, -0.85), on_patch(p, to, -0.85)},
                 4, solid(see_through(0xFFFFFF, opacity)));
}

static void draw_steel(const patch *p) {
    draw_glint(p, -0.3, 0.45, 0.35);
    double u = 1 - 0.3 * p->width / p->length;
    for (int i = 0; i < 4 && !p->round; i++)
        draw_disc(p->canvas, on_patch(p, i & 1 ? u : -u, i & 2 ? 0.7 : -0.7),
                  fmin(0.11 * p->width, 3 * p->line), solid(0x4F5968));
}

static void draw_rubber(const patch *p) {
    uint32_t tread = see_through(0x5A1714, 0.35);
    int ribs = (int)limit(3 * p->length / p->width, 3, 24);
    if (p->round) draw_disc(p->canvas, p->center, 1.4 * p->width, outline(tread, 0.3 * p->width));
    for (int i = 0; i < ribs && !p->round; i++)
        draw_line(p->canvas, on_patch(p, (2.0 * i + 1) / ribs - 1, -0.7),
                  on_patch(p, (2.0 * i + 1) / ribs - 1, 0.7), 0.2 * p->width, tread);
    if (p->round)
        draw_disc(p->canvas, (jo_point){p->center.x - 0.5 * p->width, p->center.y - 0.5 * p->width},
                  0.25 * p->width, solid(see_through(0xFFFFFF, 0.4)));
}

/* The half sides of such a rectangle, along the body's own axes. Zeros for a concave shape. */
static jo_point room_in(const jo_body_def *def) {
    double inner = def->shape == JO_CIRCLE ? def->radius : def->vertex_count ? INFINITY : 0;
    if (def->shape == JO_BOX) return (jo_point){def->size.x / 2, def->size.y / 2};
    if (def->shape == JO_CAPSULE)
        return (jo_point){def->length / 2 + 0.5 * def->radius, 0.85 * def->radius};
    for (int i = 0; i < def->vertex_count; i++) {
        jo_vec2 a = def->vertices[i], b = def->vertices[(i + 1) % def->vertex_count];
        inner = fmin(inner, distance_to_segment((jo_point){0, 0}, (jo_point){a.x, a.y},
                                                (jo_point){b.x, b.y}));
    }
    return (jo_point){inner / sqrt(2), inner / sqrt(2)};
}

void draw_surface(canvas *c, const camera *cam, const jo_body_state *body, const jo_body_def *def,
                  double scale) {
    material_kind kind = material_of_tag(body->tag);
    jo_point room = kind ? room_in(def) : (jo_point){0, 0};
    room = (jo_point){room.x * cam->zoom, room.y * cam->zoom};
    if (fmin(room.x, room.y) < 3.5 * scale) return;
    jo_point x = {room.x * body->rotation.x, -room.x * body->rotation.y},
             y = {-room.y * body->rotation.y, -room.y * body->rotation.x};
    patch p = {c,
               to_screen(cam, body->position),
               room.x < room.y ? y : x,
               room.x < room.y ? x : y,
               fmax(room.x, room.y),
               fmin(room.x, room.y),
               scale,
               def->shape == JO_CIRCLE};
    if (kind == MATERIAL_WOOD) draw_wood(&p, body->id);
    if (kind == MATERIAL_STEEL) draw_steel(&p);
    if (kind == MATERIAL_RUBBER) draw_rubber(&p);
    if (kind == MATERIAL_ICE) draw_glint(&p, -0.5, 0.35, 0.7), draw_glint(&p, 0.1, 0.12, 0.7);
}
