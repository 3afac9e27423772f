#include "marks.h"

#include "base/phrase.h"
#include "scene/shapes.h"
#include "theme.h"

#include <glib.h>
#include <math.h>

#define LINE_PITCH 1.4 /* in the size of its letters, */
#define LINE_LENGTH 22 /* as is this */

double emitter_on_screen(const camera *cam, const emitter *source, double scale) {
    return fmax(1.5 * outer_radius(&source->body) * cam->zoom, 5 * scale);
}

static void draw_emitter(canvas *c, const camera *cam, const emitter *source,
                         const picture_style *style) {
    jo_point at = to_screen(cam, source->body.position);
    jo_vec2 v = source->body.velocity;
    bool blocked = source->blocked && source->left;
    double radius = emitter_on_screen(cam, source, style->scale),
           reach = 2.4 * radius / fmax(hypotf(v.x, v.y), 1e-6);
    uint32_t color = see_through(blocked ? look->orange : look->green, source->left ? 0.9 : 0.35);
    draw_disc(c, at, radius, outline(color, 1.5 * style->scale));
    draw_arrow(c, at, (jo_point){at.x + reach * v.x, at.y - reach * v.y}, 1.5 * style->scale,
               color);
    if (blocked && style->small_font)
        draw_tag(c, style->small_font, (jo_point){at.x + radius + 6 * style->scale, at.y},
                 ALIGN_LEFT, look->orange, "blocked");
}

static void draw_region(canvas *c, const camera *cam, const named_region *region,
                        const picture_style *style) {
    const jo_region *r = &region->place;
    rect place = rect_on_screen(cam, area_of_region(r));
    uint32_t faint = see_through(look->ink, 0.35);
    draw_frame(c, place, 2 * style->scale, look->ink);
    for (int i = 1; i < r->across && place.width > 6 * r->across; i++)
        draw_rect(c, (rect){place.x + i * place.width / r->across, place.y, 1, place.height},
                  faint);
    for (int i = 1; i < r->up && place.height > 6 * r->up; i++)
        draw_rect(c, (rect){place.x, place.y + i * place.height / r->up, place.width, 1}, faint);
    if (style->small_font)
        draw_tag(c, style->small_font,
                 (jo_point){place.x + 7 * style->scale, place.y + 12 * style->scale}, ALIGN_LEFT,
                 look->ink, region->name);
}

/* Goes through its lines, and draws them down from `top` if there is a canvas. Returns its size. */
static jo_point set_label(canvas *c, const scene_label *note, typeface *usual, jo_point top) {
    typeface *font = note->size > 0 ? typeface_sized(usual, note->size) : usual;
    double em = text_size(font), width = 0, height = 0;
    size_t length;
    for (const char *text = note->text; *text || height == 0;
         text += length + (text[length] == ' ' || text[length] == '\n')) {
        length = first_line(font, text, LINE_LENGTH * em);
        phrase line = say("%.*s", (int)length, text);
        if (c)
            draw_tag(c, font, (jo_point){top.x, top.y + height + LINE_PITCH * em / 2}, ALIGN_CENTER,
                     note->color ? legible(note->color & 0xFFFFFF) : look->ink, line.text);
        width = fmax(width, text_width(font, line.text));
        height += LINE_PITCH * em;
    }
    return (jo_point){width + 0.6 * em, height};
}

rect label_on_screen(const camera *cam, jo_world *world, const scene_label *note, typeface *font) {
    jo_point at;
    if (!place_of_label(world, note, &at)) return (rect){0};
    jo_point size = set_label(NULL, note, font, at);
    at = to_screen(cam, at);
    return (rect){at.x - size.x / 2, at.y - size.y / 2, size.x, size.y};
}

static void draw_label(canvas *c, const camera *cam, jo_world *world, const scene_label *note,
                       typeface *font) {
    rect place = label_on_screen(cam, world, note, font);
    if (place.width > 0) set_label(c, note, font, (jo_point){center_of(place).x, place.y});
}

void draw_pools(canvas *c, const camera *cam, const jo_world *world, const picture_style *style) {
    jo_settings settings = jo_world_settings(world);
    for (int i = 0; i < settings.pool_count; i++) {
        rect place = rect_on_screen(cam, area_of_pool(&settings.pools[i]));
        draw_rect(c, place, see_through(0x2B8FE0, 0.36));
        draw_rect(c, (rect){place.x, place.y, place.width, 2 * style->scale},
                  see_through(look->sky, 0.8));
    }
}

void draw_fixtures(canvas *c, const camera *cam, scene *s, const picture_style *style) {
    const fixtures *f = &s->fixtures;
    for (size_t i = 0; i < f->sink_count; i++) {
        rect place = rect_on_screen(cam, area_of_sink(&f->sinks[i]));
        draw_rect(c, place, see_through(PINK, 0.15));
        draw_frame(c, place, style->scale, see_through(PINK, 0.8));
    }
    for (size_t i = 0; i < f->emitter_count; i++) draw_emitter(c, cam, &f->emitters[i], style);
    for (size_t i = 0; i < f->region_count; i++) draw_region(c, cam, &f->regions[i], style);
    for (size_t i = 0; i < f->label_count && style->large_font; i++)
        draw_label(c, cam, s->world, &f->labels[i], style->large_font);
}

/* On the body if it fits there, and else at its upper left. One that is plotted goes by its id if
 * it has no name. */
void draw_name(tag_board *tags, const camera *cam, const scene *s, const jo_body_state *body,
               const picture_style *style) {
    jo_body_def def;
    jo_point at = to_screen(cam, body->position);
    double half = fminf(body->half_size.x, body->half_size.y) * cam->zoom;
    if (half < 4 * style->scale || !rect_holds(cam->viewport, at) ||
        jo_world_get(s->world, body->id, &def))
        return;
    phrase number = {""};
    for (uint32_t i = 0; i < s->view.watched.count && s->view.plot; i++)
        if (s->view.watched.items[i] == body->id) number = say("body %u", body->id);
    if (!def.name) def.name = number.text;
    if (!*def.name) return;
    bool fits = text_width(style->small_font, def.name) + 8 * style->scale <
                2 * body->half_size.x * cam->zoom;
    pin_tag(tags, fits ? at : (jo_point){at.x - half, at.y - half - 6 * style->scale},
            fits ? ALIGN_CENTER : ALIGN_RIGHT, -1, look->ink, def.name);
}
