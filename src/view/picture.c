#include "picture.h"

#include "arrows.h"
#include "marks.h"
#include "measures.h"
#include "overlays.h"
#include "poses.h"
#include "scene/materials.h"
#include "scene/palette.h"
#include "scene/survey.h"
#include "surfaces.h"
#include "theme.h"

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
               ? mix(color, look->backdrop, style->coloring == BY_BODY ? 170 : 90)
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
        draw_splat(c, at, (x + y) / 2, body->tag && blends_in(color) ? rim_of(color) : color);
        return;
    }
    double radius = x < y ? x : y;
    paint p = solid(color);
    bool own = style->coloring == BY_BODY && !style->forces && body->tag;
    if ((radius > PLAIN_RADIUS && body->type != JO_STATIC) || (own && blends_in(color)))
        p = (paint){color, rim_of(color), limit(radius / 10, 1, 2 * style->scale)};
    if (own && opacity_of(body->tag) < 255)
        p.fill = see_through(color, opacity_of(body->tag) / 255.0);
    if (own && body->tag == materials[MATERIAL_ICE].tag && radius > PLAIN_RADIUS)
        p.fill = see_through(color, 0.8);
    /* Walls are drawn a pixel larger: none is then too thin to see, and flush ones show no seam. */
    float margin = body->type == JO_STATIC ? 0.5F : 0;
    jo_body_def def = {.shape = (jo_shape)body->shape,
                       .radius = body->half_size.x,
                       .size = {2 * fmaxf(x + margin, 0.5F) / (float)cam->zoom,
                                2 * fmaxf(y + margin, 0.5F) / (float)cam->zoom}};
    if (body->shape >= JO_POLYGON) jo_world_get(world, body->id, &def);
    if (body->sensor)
        p = (paint){see_through(look->green, 0.2), see_through(look->green, 0.8), style->scale};
    if (def.shape == JO_PATH || def.shape == JO_COMPOUND)
        p.rim_width = fmin(p.rim_width, style->scale);
    def.position = body->position;
    draw_turned(c, cam, &def, body->rotation, p,
                def.shape != JO_COMPOUND || (style->coloring == BY_BODY && !body->sensor));
    /* Neighbours that are flush would each cover half of the pixels between them. */
    if (body->type == JO_STATIC && def.vertex_count && !body->sensor)
        draw_turned(c, cam, &def, body->rotation, outline(color, 1.5), true);
    if (own && radius > PLAIN_RADIUS && !body->sensor)
        draw_surface(c, cam, body, &def, style->scale);
    if (p.rim_width > 0 && body->type != JO_STATIC) draw_mark(c, body, at, radius, p);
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

/* A pin is no larger than half of the smaller body that it lies on. */
static double scale_of_joint(jo_world *world, const jo_joint_def *def, const camera *cam,
                             double scale) {
    jo_body_state body;
    for (int end = 0; end < 2 && cam->zoom > 15 && def->type != JO_SPRING && def->type != JO_ROPE;
         end++)
        if ((end ? def->body_b : def->body_a) != JO_NONE &&
            !jo_world_state(world, end ? def->body_b : def->body_a, &body))
            scale = fmin(scale, 0.13 * fminf(body.half_size.x, body.half_size.y) * cam->zoom);
    return scale;
}

static void draw_thrusters(canvas *c, const camera *cam, scene *s, const picture_style *style) {
    for (body_walk walk = {s->world}; next_body(&walk);) {
        jo_body_state body = *walk.body;
        jo_body_def def;
        if (jo_world_get(s->world, body.id, &def) || !def.thruster_count) continue;
        lag_body(style, body.id, &body.position, &body.angle);
        body.rotation = (jo_vec2){cosf(body.angle), sinf(body.angle)};
        for (int i = 0; i < def.thruster_count; i++)
            draw_thruster(c, cam, &body, &def.thrusters[i], style->scale);
    }
}

static void draw_backdrop(canvas *c, rect view) {
    int bands = look->zenith == look->backdrop ? 1 : 64;
    for (int i = 0; i < bands; i++)
        draw_rect(c,
                  (rect){view.x, view.y + view.height * i / bands, view.width, view.height / bands},
                  mix(look->zenith, look->backdrop, (uint32_t)(256 * i / bands)));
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
                   scale_of_joint(s->world, &joint->def, cam, style->scale),
                   mix(look->ink, look->faint, 80));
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

void draw_things(canvas *c, const camera *cam, scene *s, picture_style *style) {
    pixel_box before = canvas_clip(c, cam->viewport);
    jo_cell cell = jo_world_settings(s->world).periodic;
    rect inside = cell_on_screen(cam, &cell, style->scale);
    draw_backdrop(c, cam->viewport);
    if (style->grid) draw_grid(c, cam);
    if (style->coloring == BY_PRESSURE) weigh_bodies(s, style);
    style->color_top = top_of_scale(s, style);
    draw_frame(c, inset(inside, -style->scale), style->scale, see_through(look->sky, 0.7));
    pixel_box whole = canvas_clip(c, inside);
    draw_bodies(c, cam, s, &cell, style);
    draw_joints(c, cam, s, &cell, style);
    if (jo_world_profile(s->world).thrusters) draw_thrusters(c, cam, s, style);
    draw_pools(c, cam, s->world, style);
    c->clip = whole;
    draw_overlays(c, cam, s, style);
    c->clip = before;
}

void draw_notes(canvas *c, const camera *cam, scene *s, const picture_style *style) {
    pixel_box before = canvas_clip(c, cam->viewport);
    draw_fixtures(c, cam, s, style);
    tag_board tags = {c, style->small_font, cam->viewport};
    for (size_t i = 0; i < s->fixtures.label_count && style->large_font; i++)
        keep_clear(&tags,
                   label_on_screen(cam, s->world, &s->fixtures.labels[i], style->large_font));
    draw_arrows(&tags, cam, s, style);
    if (style->small_font && jo_world_profile(s->world).all_bodies <= MOST_NAMED)
        for (body_walk walk = {s->world}; next_body(&walk);) {
            jo_body_state *body = &walk.buffer[walk.at - 1];
            lag_body(style, body->id, &body->position, &body->angle);
            draw_name(&tags, cam, s, body, style);
        }
    if (style->small_font) draw_measures(c, cam, style);
    c->clip = before;
}

void style_free(picture_style *style) {
    free(style->loads.items);
    free(style->bodies_before.items);
    free(style->anchors_before.items);
}

bool open_shot(shot *made, int width, int height, area shown, fault *why) {
    double scale = height < 360 ? 0.6 : fmax(height / 720.0, 1);
    *made = (shot){.camera = {{0, 0, width, height}},
                   .style = {.scale = scale, .arrow_size = height < 360 ? 0.4 : 1}};
    if (!canvas_resize(&made->picture, width, height)) return fail_for_memory(why);
    camera_frame(&made->camera, shown);
    if (height < 360) return true;
    made->style.small_font = typeface_open((int)(11 * scale), why);
    made->style.large_font =
        made->style.small_font ? typeface_sized(made->style.small_font, 16.0 / 11) : NULL;
    return true;
}

void take_shot(shot *made, scene *s) {
    made->style.grid |= s->view.grid;
    draw_things(&made->picture, &made->camera, s, &made->style);
    draw_trails(&made->picture, &made->camera, &made->trails, s, made->style.scale);
    draw_notes(&made->picture, &made->camera, s, &made->style);
}

void close_shot(shot *made) {
    typeface_close(made->style.small_font);
    style_free(&made->style);
    free_trails(&made->trails);
    canvas_free(&made->picture);
    *made = (shot){0};
}

bool draw_whole_scene(canvas *c, int width, int height, scene *s, fault *why) {
    shot made;
    if (!open_shot(&made, width, height, opening_view(s), why)) return false;
    take_shot(&made, s);
    canvas old = *c;
    *c = made.picture, made.picture = old;
    close_shot(&made);
    return true;
}
