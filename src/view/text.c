#include "text.h"

#include "base/numbers.h"
#include "system_text.h"
#include "theme.h"

#include <SDL_ttf.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

extern const unsigned char font_bytes[];
extern const int font_size;

typedef struct {
    uint32_t code;
    int advance, left, width, height;
    uint8_t *coverage;
    bool missing; /* from the embedded font */
} glyph;

struct typeface {
    TTF_Font *font;
    int size, capitals, middle; /* from a glyph's top to halfway up the capitals */
    struct typeface *next;      /* of the other sizes that it has been asked for */
    glyph cache[1024];          /* by the low bits of the code */
};

typeface *typeface_open(int size, fault *why) {
    typeface *face = calloc(1, sizeof *face);
    if (!face || TTF_Init() != 0) {
        free(face);
        fail_for_memory(why);
        return NULL;
    }
    face->font = TTF_OpenFontRW(SDL_RWFromConstMem(font_bytes, font_size), 1, size);
    if (!face->font) {
        fail(why, "cannot open the font: %s", TTF_GetError());
        typeface_close(face);
        return NULL;
    }
    int capitals = 0;
    TTF_SetFontHinting(face->font, TTF_HINTING_LIGHT);
    TTF_GlyphMetrics32(face->font, 'H', NULL, NULL, NULL, &capitals, NULL);
    face->size = size;
    face->capitals = capitals;
    face->middle = TTF_FontAscent(face->font) - capitals / 2;
    return face;
}

void typeface_close(typeface *face) {
    for (typeface *next; face; face = next) {
        next = face->next;
        for (size_t i = 0; i < COUNT(face->cache); i++) free(face->cache[i].coverage);
        if (face->font) TTF_CloseFont(face->font);
        free(face);
        TTF_Quit();
    }
}

typeface *typeface_sized(typeface *face, double factor) {
    int size = (int)limit(face->size * factor + 0.5, 6, 200);
    typeface **sized = &face;
    while (*sized && (*sized)->size != size) sized = &(*sized)->next;
    if (!*sized) *sized = typeface_open(size, &(fault){0});
    return *sized ? *sized : face;
}

static const glyph *glyph_for(typeface *face, uint32_t code) {
    glyph *g = &face->cache[code < 128 ? code : 128 + code % (COUNT(face->cache) - 128)];
    if (g->code == code) return g;
    free(g->coverage);
    *g = (glyph){code};
    g->missing = !TTF_GlyphIsProvided32(face->font, code);
    if (g->missing) {
        char alone[8] = "";
        g_unichar_to_utf8(code, alone);
        g->advance = system_text(alone, face->size)->width;
        return g;
    }
    TTF_GlyphMetrics32(face->font, code, &g->left, NULL, NULL, NULL, &g->advance);
    g->left = g->left < 0 ? g->left : 0;
    SDL_Surface *picture = TTF_RenderGlyph32_Shaded(
        face->font, code, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    if (picture && (g->coverage = malloc((size_t)picture->w * (size_t)picture->h + 1))) {
        g->width = picture->w;
        g->height = picture->h;
        for (size_t y = 0; y < (size_t)g->height; y++)
            memcpy(g->coverage + y * (size_t)g->width,
                   (char *)picture->pixels + y * (size_t)picture->pitch, (size_t)g->width);
    }
    SDL_FreeSurface(picture);
    return g;
}

static const glyph *next_glyph(typeface *face, const char **text) {
    gunichar code =
        (unsigned char)**text < 128 ? (gunichar) * *text : g_utf8_get_char_validated(*text, -1);
    bool whole = code < (gunichar)-2;
    *text = whole ? g_utf8_next_char(*text) : *text + 1;
    return glyph_for(face, !whole ? '?' : code < ' ' ? ' ' : code);
}

static bool needs_system(typeface *face, const char *text) {
    while (*text)
        if (next_glyph(face, &text)->missing) return true;
    return false;
}

double text_size(const typeface *face) { return face->size; }

double text_width(typeface *face, const char *text) {
    int width = 0;
    if (needs_system(face, text)) return system_text(text, face->size)->width;
    while (*text) width += next_glyph(face, &text)->advance;
    return width;
}

size_t text_fitting(typeface *face, const char *text, double width) {
    const char *end = text;
    for (const char *next = text; *next && (width -= next_glyph(face, &next)->advance) >= 0;)
        end = next;
    return (size_t)(end - text);
}

size_t first_line(typeface *face, const char *text, double width) {
    size_t fits = MIN(text_fitting(face, text, width), 240), length;
    while ((text[fits] & 0xC0) == 0x80) fits--;
    if (strcspn(text, "\n") <= fits) return strcspn(text, "\n");
    for (length = fits; length && text[length] != ' ';) length--;
    return length ? length : fits ? fits : (size_t)(g_utf8_next_char(text) - text);
}

void draw_text(canvas *c, typeface *face, jo_point at, alignment align, uint32_t color,
               const char *text) {
    if (at.y + face->size < c->clip.top || at.y - face->size > c->clip.bottom ||
        !(fabs(at.x) < 1e6))
        return;
    int x = (int)lround(at.x - (align ? text_width(face, text) * (int)align / 2 : 0)),
        y = (int)lround(at.y) - face->middle;
    if (needs_system(face, text)) {
        const text_picture *p = system_text(text, face->size);
        y = (int)lround(at.y) + face->capitals / 2 - p->baseline;
        draw_mask(c, (pixel_box){x, y, x + p->width, y + p->height}, p->coverage, color);
        return;
    }
    while (*text) {
        const glyph *g = next_glyph(face, &text);
        draw_mask(c, (pixel_box){x + g->left, y, x + g->left + g->width, y + g->height},
                  g->coverage, color);
        x += g->advance;
    }
}

typedef struct {
    canvas *canvas;
    typeface *face;
} nib;

static uint32_t in_theme(uint32_t color) {
    return color == PALE_INK           ? look->ink
           : color == FAINT_INK        ? look->faint
           : color == GRID_LINE        ? look->line
           : look->kind == THEME_LIGHT ? mix(color, legible(color), 170)
                                       : color;
}

static void pen_line(void *context, const jo_point *points, size_t count, double width,
                     uint32_t color) {
    for (size_t i = 1; i < count; i++)
        draw_line(((nib *)context)->canvas, points[i - 1], points[i], width, in_theme(color));
}

static void pen_fill(void *context, const jo_point *corners, size_t count, uint32_t color) {
    draw_polygon(((nib *)context)->canvas, corners, count, solid(in_theme(color)));
}

static void pen_text(void *context, jo_point at, alignment align, uint32_t color,
                     const char *text) {
    draw_text(((nib *)context)->canvas, ((nib *)context)->face, at, align, in_theme(color), text);
}

static double pen_measure(void *context, const char *text) {
    return text_width(((nib *)context)->face, text);
}

chart_frame draw_chart(canvas *c, typeface *face, const chart *data, rect place) {
    chart_frame frame = chart_draw(
        data, &(pen){&(nib){c, face}, face->size, pen_line, pen_fill, pen_text, pen_measure},
        place);
    frame.pen = NULL;
    return frame;
}

rect tag_around(typeface *face, jo_point at, alignment align, const char *text) {
    double width = text_width(face, text), pad = 0.3 * face->size;
    return (rect){at.x - width * (int)align / 2 - pad, at.y - 0.7 * face->size, width + 2 * pad,
                  1.4 * face->size};
}

void draw_tag(canvas *c, typeface *face, jo_point at, alignment align, uint32_t color,
              const char *text) {
    if (!(fabs(at.x) + fabs(at.y) < 1e6)) return;
    draw_rounded(c, tag_around(face, at, align, text), 0.3 * face->size,
                 see_through(look->backdrop, 0.75));
    draw_text(c, face, at, align, color, text);
}
