#include "picture.h"

#include "arrows.h"
#include "base/colors.h"
#include "marks.h"
#include "measures.h"
#include "overlays.h"
#include "poses.h"
#include "scene/palette.h"
#include "scene/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Radii in pixels, up to which a body is a plain splat, and has no rim or mark. */
#define SPLAT_RADIUS 3.0F
#define PLAIN_RADIUS 4.5
enum { MOST_NAMED = 5000 }; /* among more bodies, names are not looked for */

/* The normal forces on each body. With ids too sparse for a table, none are known. */
static void weigh_bodies(scene *s, picture_style *style) {
    size_t ids = jo_world_counters(s->world).next_body;
    jo_contact_list open;
    style->loads.count = 0;
    if (!ids || ids > 16UL * JO_MAX_BODIES || !LIST_RESERVE(style->loads, ids) ||
        jo_world_contacts(s->world, &open))
        return;
    style->loads.count = ids;
    memset(style->loads.items, 0, ids * sizeof(float));
    EACH (c, open) {
        if (c->body_a < ids) style->loads.items[c->body_a] += c->normal_force;
        if (c->body_b < ids) style->loads.items[c->body_b] += c->normal_force;
    }
}

static double value_of(const picture_style *style, const jo_body_state *body) {
    double perimeter = (body->shape == JO_BOX ? 4 : PI) * (body->half_size.x + body->half_size.y);
    switch (style->coloring) {
    case BY_SPEED:
        return sqrtf(body->velocity.x * body->velocity.x + body->velocity.y * body->velocity.y);
    case BY_PRESSURE:
        return body->id < style->loads.count ? style->loads.items[body->id] / perimeter : 0;
    case BY_CONTACTS: return body->contacts;
    default: return body->awake;
    }
}

/* A power of two near three times the mean, so that the scale seldom changes. */
static double top_of_scale(const scene *s, const picture_style *style) {
    if (style->coloring != BY_SPEED && style->coloring != BY_PRESSURE)
        return style->coloring == BY_CONTACTS ? 6 : 1;
    double sum = 0, count = 0;
    for (body_walk walk = {s->world}; next_body(&walk);) {
        sum += walk.body->type == JO_DYNAMIC ? value_of(style, walk.body) : 0;
        count += walk.body->type == JO_DYNAMIC;
    }
    return exp2(round(log2(fmax(3 * sum / count, 0.25))));
}

static uint32_t color_of(const picture_style *style, const jo_body_state *body) {
    uint32_t color = style->coloring == BY_BODY || body->type != JO_DYNAMIC
                         ? own_color(body->tag, body->id, (jo_body_type)body->type)
                         : scale_color(value_of(style, body) / style->color_top);
    return style->forces && body->type == JO_DYNAMIC
               ? mix(color, BACKDROP, style->coloring == BY_BODY ? 170 : 90)
               : color;
}

/* A spoke shows a circle's spin, and a cross that a body cannot turn. */
static void draw_mark(canvas *c, const jo_body_state *body, jo_point at, double radius, paint p) {
    double x = radius * body->rotation.x, y = -radius * body->rotation.y,
           arm = fmin(radius / 3, 4 * p.rim_width);
    if (body->fixed_rotation) {
        draw_line(c, (jo_point){at.x - arm, at.y}, (jo_point){at.x + arm, at.y}, p.rim_width,
                  p.rim);
        draw_line(c, (jo_point){at.x, at.y - arm}, (jo_point){at.x, at.y + arm}, p.rim_width,
                  p.rim);
    } else if (body->shape == JO_CIRCLE) {
        draw_line(c, at, (jo_point){at.x + 0.88 * x, at.y + 0.88 * y}, p.rim_width, p.rim);
    }
}

static void draw_body(canvas *c, const camera *cam, jo_world *world, const jo_body_state *body,
                      const picture_style *style) {
    jo_point at = to_screen(cam, body->position);
    float x = body->half_size.x * (float)cam->zoom, y = body->half_size.y * (float)cam->zoom,
          reach = x + y + 1;
    if (at.x + reach < c->clip.left || at.x - reach > c->clip.right || at.y + reach < c->clip.top ||
        at.y - reach > c->clip.bottom)
        return;
    uint32_t color = color_of(style, body);
    if (x + y <= (body->shape == JO_CIRCLE ? 2 : 1.2F) * SPLAT_RADIUS) {
        draw_splat(c, at, (x + y) / 2, color);
        return;
    }
    double radius = x < y ? x : y;
    paint p = solid(color);
    if (radius > PLAIN_RADIUS && body->type != JO_STATIC)
        p = (paint){color, mix(color, BACKDROP, 90), limit(radius / 10, 1, 2 * style->scale)};
    /* Walls are drawn a pixel larger: none is then too thin to see, and flush ones show no seam. */
    float margin = body->type == JO_STATIC ? 0.5F : 0;
    jo_body_def def = {.shape = (jo_shape)body->shape,
                       .radius = body->half_size.x,
                       .size = {2 * fmaxf(x + margin, 0.5F) / (float)cam->zoom,
                                2 * fmaxf(y + margin, 0.5F) / (float)cam->zoom}};
    if (body->shape >= JO_POLYGON) jo_world_get(world, body->id, &def);
    if (body->sensor) p = (paint){see_through(GREEN, 0.2), see_through(GREEN, 0.8), style->scale};
    if (def.shape == JO_PATH || def.shape == JO_COMPOUND)
        p.rim_width = fmin(p.rim_width, style->scale);
    def.position = body->position;
    draw_turned(c, cam, &def, body->rotation, p,
                def.shape != JO_COMPOUND || (style->coloring == BY_BODY && !body->sensor));
    /* Neighbours that are flush would each cover half of the pixels between them. */
    if (body->type == JO_STATIC && def.vertex_count && !body->sensor)
        draw_turned(c, cam, &def, body->rotation, outline(color, 1.5), true);
    if (p.rim_width > 0) draw_mark(c, body, at, radius, p);
}

/* With the images of what crosses the edges of a periodic cell. */
static void draw_bodies(canvas *c, const camera *cam, scene *s, const jo_cell *cell,
                        const picture_style *style) {
    jo_point size = {cell->max.x - cell->min.x, cell->max.y - cell->min.y};
    int across = size.x > 0, up = size.y > 0;
    for (body_walk walk = {s->world}; next_body(&walk);) {
        jo_body_state *body = &walk.buffer[walk.at - 1];
        if (style->lag > 0) {
            lag_body(style, body->id, &body->position, &body->angle);
            body->rotation = (jo_vec2){cosf(body->angle), sinf(body->angle)};
        }
        jo_point at = body->position;
        for (int i = -across; i <= across; i++) {
            for (int j = -up; j <= up; j++) {
                body->position = (jo_point){at.x + i * size.x, at.y + j * size.y};
                draw_body(c, cam, s->world, body, style);
            }
        }
    }
}

static void draw_joints(canvas *c, const camera *cam, scene *s, const jo_cell *cell,
                        const picture_style *style) {
    for (joint_walk walk = {s->world}; next_joint(&walk);) {
        jo_joint_state *joint = &walk.joint;
        lag_joint(style, joint);
        if (!joint->def.pulley_count)
            joint->anchor_a = nearest_image(cell, joint->anchor_a, joint->anchor_b);
        draw_joint(c, cam, joint,
                   joint->def.type == JO_SLIDER ? turn_of_body(s->world, joint->def.body_a)
                                                : (jo_vec2){1, 0},
                   style->scale, 0xD5DCE8);
    }
}

/* Along an axis that isn't periodic, it runs past the picture. */
static rect cell_on_screen(const camera *cam, const jo_cell *cell, double line) {
    rect place = rect_on_screen(cam, (area){cell->min, cell->max}),
         all = inset(cam->viewport, -2 * line);
    if (!(place.width > 0)) place.x = all.x, place.width = all.width;
    if (!(place.height > 0)) place.y = all.y, place.height = all.height;
    return place;
}

void draw_scene(canvas *c, const camera *cam, scene *s, picture_style *style) {
    pixel_box before = canvas_clip(c, cam->viewport);
    jo_cell cell = jo_world_settings(s->world).periodic;
    rect inside = cell_on_screen(cam, &cell, style->scale);
    draw_rect(c, cam->viewport, BACKDROP);
    if (style->grid) draw_grid(c, cam);
    if (style->coloring == BY_PRESSURE) weigh_bodies(s, style);
    style->color_top = top_of_scale(s, style);
    draw_frame(c, inset(inside, -style->scale), style->scale, see_through(SKY, 0.7));
    pixel_box whole = canvas_clip(c, inside);
    draw_bodies(c, cam, s, &cell, style);
    draw_joints(c, cam, s, &cell, style);
    c->clip = whole;
    draw_overlays(c, cam, s, style);
    draw_fixtures(c, cam, s, style);
    tag_board tags = {c, style->small_font, cam->viewport};
    draw_arrows(&tags, cam, s, style);
    if (style->small_font && jo_world_profile(s->world).all_bodies <= MOST_NAMED)
        for (body_walk walk = {s->world}; next_body(&walk);) {
            jo_body_state *body = &walk.buffer[walk.at - 1];
            lag_body(style, body->id, &body->position, &body->angle);
            draw_name(&tags, cam, s->world, body, style);
        }
    if (style->small_font) draw_measures(c, cam, style);
    c->clip = before;
}

void style_free(picture_style *style) {
    free(style->loads.items);
    free(style->bodies_before.items);
    free(style->anchors_before.items);
}

bool draw_whole_scene(canvas *c, int width, int height, scene *s, fault *why) {
    if (!canvas_resize(c, width, height)) return fail_for_memory(why);
    camera cam = {{0, 0, width, height}};
    camera_frame(&cam, opening_view(s));
    picture_style style = {.scale = height < 360 ? 0.6 : 1,
                           .arrow_size = height < 360 ? 0.4 : 1,
                           .grid = s->view.grid};
    if (height >= 360)
        style.small_font = typeface_open(11, why), style.large_font = typeface_open(16, why);
    draw_scene(c, &cam, s, &style);
    typeface_close(style.small_font);
    typeface_close(style.large_font);
    return true;
}
