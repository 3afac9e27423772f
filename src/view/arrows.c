#include "arrows.h"

#include "base/numbers.h"
#include "base/phrase.h"
#include "poses.h"
#include "record/free_body.h"
#include "theme.h"

#include <math.h>

/* In units of the UI's scale. A blow can be thousands of times the weight: it is cut short, and
 * faint. */
#define WEIGHT_LENGTH 90.0
#define LONGEST 320.0
#define VELOCITY_STEPS 24.0 /* a velocity's arrow shows the way of so many steps */
enum { MOST_FORESEEN = 2000 };

const arrow_look arrow_looks[ARROW_KINDS] = {
    {"Weight", 0xFF8A7A},      {"Normal", 0x7CCBFF},   {"Friction", YELLOW},
    {"Joint", 0xF0A0D0},       {"Drag, push", ORANGE}, {"Buoyancy", 0x4FE0E8},
    {"Net force", 0xFFFFFF},   {"Velocity", 0x62E6B5}, {"Momentum", 0xC7ABFF},
    {"Components", FAINT_INK}, {"Moments", 0xB8E060}};

typedef struct {
    canvas *canvas;
    const camera *camera;
    const picture_style *style;
    uint32_t shown;
    tag_board *tags;
} painter;

static void tag_tip(painter *p, jo_point tip, jo_point way, uint32_t color, phrase text) {
    double s = p->style->scale, length = hypot(way.x, way.y);
    alignment align = way.x > 0.3 * length    ? ALIGN_LEFT
                      : way.x < -0.3 * length ? ALIGN_RIGHT
                                              : ALIGN_CENTER;
    jo_point at = {tip.x + 7 * s * way.x / length, tip.y + 10 * s * way.y / length};
    pin_tag(p->tags, at, align, way.y < 0 ? -1 : 1, color, text.text);
}

typedef struct {
    double pixels;
    const char *unit;
} arrow_scale;

static void draw_vector(painter *p, arrow_kind kind, const char *name, jo_point place,
                        jo_point value, arrow_scale scale) {
    double s = p->style->scale, size = hypot(value.x, value.y),
           gain = fmin(scale.pixels, LONGEST * s / size);
    if (!(p->shown >> kind & 1) || !(size * gain > 1.5)) return;
    uint32_t color = legible(arrow_looks[kind].color), faint = see_through(color, 0.55);
    jo_point from = to_screen(p->camera, place), way = {gain * value.x, -gain * value.y},
             to = {from.x + way.x, from.y + way.y};
    draw_line(p->canvas, from, to, 4.2 * s, see_through(look->backdrop, 0.5));
    draw_arrow(p->canvas, from, to, 2.2 * s, gain < scale.pixels ? faint : color);
    tag_tip(p, to, way, color, say("%s %.3g %s", name, size, scale.unit));
    if (!(p->shown >> ARROW_COMPONENTS & 1) || fmin(fabs(way.x), fabs(way.y)) < 2) return;
    for (int up = 0; up < 2; up++) {
        jo_point part = {up ? 0 : way.x, up ? way.y : 0}, end = {from.x + part.x, from.y + part.y};
        draw_arrow(p->canvas, from, end, 1.3 * s, faint);
        draw_line(p->canvas, end, to, 0.6 * s, faint);
        tag_tip(p, end, part, color, say("%c %.3g", up ? 'y' : 'x', up ? value.y : value.x));
    }
}

/* The arm from the pivot to the force's line, and the way that it turns the body. */
static void draw_moment(painter *p, jo_point pivot, const acting_force *force) {
    double size = hypot(force->force.x, force->force.y), moment = moment_about(pivot, force),
           arm = moment / size, s = p->style->scale;
    if (!(fabs(arm) * p->camera->zoom > 8 * s)) return;
    uint32_t color = legible(arrow_looks[ARROW_MOMENTS].color);
    jo_point from = to_screen(p->camera, pivot),
             foot = to_screen(p->camera, (jo_point){pivot.x + arm * force->force.y / size,
                                                    pivot.y - arm * force->force.x / size});
    draw_arrow(p->canvas, from, foot, 1.6 * s, color);
    draw_line(p->canvas, foot, to_screen(p->camera, force->at), s, see_through(color, 0.5));
    pin_tag(
        p->tags, (jo_point){(from.x + foot.x) / 2, (from.y + foot.y) / 2 - 12 * s}, ALIGN_CENTER,
        -1, color,
        say("%.3g N × %.3g m = %.3g N·m %s", size, fabs(arm), fabs(moment), moment > 0 ? "↺" : "↻")
            .text);
}

static void draw_forces(painter *p, jo_world *world, const jo_body_state *body, const free_body *f,
                        double pixels) {
    arrow_scale scale = {pixels, "N"};
    jo_body_state measured = *body;
    jo_world_state(world, body->id, &measured);
    for (const acting_force *force = f->items; force < f->items + f->count; force++) {
        jo_point at = {force->at.x + body->position.x - measured.position.x,
                       force->at.y + body->position.y - measured.position.y};
        draw_vector(p, force->kind, force->name, at, force->force, scale);
        if (p->shown >> ARROW_MOMENTS & 1) draw_moment(p, pivot_of(world, &measured), force);
    }
    draw_vector(p, ARROW_NET, "net", body->position, f->net, scale);
}

/* A copy that is two steps ahead, as the first settles its contacts. NULL if there can be none. */
static jo_world *foreseen(jo_world *world) {
    jo_bytes snapshot;
    if (jo_world_profile(world).all_bodies > MOST_FORESEEN || jo_world_snapshot(world, &snapshot))
        return NULL;
    jo_world *copy = jo_world_create(NULL);
    bool made =
        copy && !jo_world_restore(copy, snapshot) && !jo_world_step(copy) && !jo_world_step(copy);
    jo_world_release(world, snapshot);
    if (!made) jo_world_destroy(copy);
    return made ? copy : NULL;
}

void draw_arrows(tag_board *tags, const camera *cam, scene *s, const picture_style *style) {
    if (!s->view.arrows || !s->view.watched.count) return;
    painter p = {tags->canvas, cam, style, s->view.arrows, tags};
    jo_world *ahead = style->foresees || !steps_done(s) ? foreseen(s->world) : NULL,
             *world = ahead ? ahead : s->world;
    jo_body_state bodies[MOST_WATCHED];
    free_body forces[MOST_WATCHED];
    size_t count = 0;
    double heaviest = 1e-30, strongest = 1e-30;
    for (uint32_t i = 0; i < s->view.watched.count; i++) {
        jo_body_state *body = &bodies[count], measured;
        if (jo_world_state(s->world, s->view.watched.items[i], body) ||
            jo_world_state(world, body->id, &measured))
            continue;
        lag_body(style, body->id, &body->position, &body->angle);
        const free_body *f = &forces[count];
        forces[count++] = forces_on(world, &measured);
        heaviest = fmax(heaviest, body->mass);
        for (size_t k = 0; k < f->count; k++)
            strongest = fmax(strongest, hypot(f->items[k].force.x, f->items[k].force.y));
    }
    /* All forces share one scale, which the greatest weight sets if there is one. */
    jo_vec2 g = jo_world_settings(world).gravity;
    double weight = heaviest * hypotf(g.x, g.y),
           usual = weight > 1e-20 ? weight : exp2(round(log2(strongest))),
           speed = style->arrow_size * VELOCITY_STEPS * step_length(s) * cam->zoom;
    for (const jo_body_state *b = bodies; b < bodies + count; b++) {
        draw_forces(&p, world, b, &forces[b - bodies],
                    style->arrow_size * WEIGHT_LENGTH * style->scale / usual);
        draw_vector(&p, ARROW_VELOCITY, "v", b->position, (jo_point){b->velocity.x, b->velocity.y},
                    (arrow_scale){speed, "m/s"});
        draw_vector(&p, ARROW_MOMENTUM, "p", b->position,
                    (jo_point){b->mass * b->velocity.x, b->mass * b->velocity.y},
                    (arrow_scale){3 * speed / heaviest, "kg·m/s"});
    }
    jo_world_destroy(ahead);
}
