#include "film.h"

#include "base/saving.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>

#define FRAME_SECONDS (1.0 / 30)
enum { LARGEST_FILM = 500000000, UNCHANGED = 255, BINS = 1 << 18 };

static int append_bytes(GifFileType *writer, const GifByteType *bytes, int count) {
    g_string_append_len(writer->UserData, (const char *)bytes, count);
    return count;
}

bool open_film(film *f, const scene *s, int width, int height, area shown, double speed,
               fault *why) {
    double stride = fmax(round(FRAME_SECONDS * speed / step_length(s)), 1);
    *f = (film){.followed = JO_NONE,
                .bytes = g_string_new(NULL),
                .stride = (int64_t)stride,
                .frame_seconds = stride * step_length(s) / speed};
    f->shown = calloc((size_t)width * (size_t)height, sizeof *f->shown);
    f->writer = EGifOpen(f->bytes, append_bytes, NULL);
    if (!f->shown || !f->writer) return fail_for_memory(why);
    EGifSetGifVersion(f->writer, true);
    EGifPutScreenDesc(f->writer, width, height, 8, 0, NULL);
    /* The extension by which it plays in a loop. */
    EGifPutExtensionLeader(f->writer, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(f->writer, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(f->writer, 3, "\1\0");
    EGifPutExtensionTrailer(f->writer);
    return open_shot(&f->shot, width, height, shown, why);
}

/* Colours that agree in six bits of each channel share a bin. */
typedef struct {
    uint32_t color, count;
} shade;

static uint32_t bin_of(uint32_t color) {
    return (color >> 6 & 0x3F000) | (color >> 4 & 0xFC0) | (color >> 2 & 0x3F);
}

static int by_count(const void *first, const void *second) {
    const shade *a = first, *b = second;
    return a->count != b->count ? a->count < b->count ? 1 : -1
                                : (a->color > b->color) - (a->color < b->color);
}

static GifColorType channels_of(uint32_t color) {
    return (GifColorType){(GifByteType)(color >> 16), (GifByteType)(color >> 8),
                          (GifByteType)color};
}

static uint32_t nearest_in(const GifColorType *palette, size_t count, GifColorType wanted) {
    uint32_t best = 0;
    int least = INT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        int r = palette[i].Red - wanted.Red, g = palette[i].Green - wanted.Green,
            b = palette[i].Blue - wanted.Blue;
        if (r * r + g * g + b * b < least) least = r * r + g * g + b * b, best = i;
    }
    return best;
}

static bool has_changed(const film *f, size_t pixel) {
    return !f->frames || f->shown[pixel] != f->shot.picture.pixels[pixel];
}

/* The commonest colours of the pixels that have changed. `places` gets the index for each bin. */
static void choose_palette(const film *f, GifColorType palette[256], uint32_t *places) {
    const canvas *c = &f->shot.picture;
    shade *shades = g_new(shade, BINS);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)c->width * (size_t)c->height; i++) {
        uint32_t *place = &places[bin_of(c->pixels[i])];
        if (!has_changed(f, i)) continue;
        if (!*place) shades[count++] = (shade){c->pixels[i]}, *place = (uint32_t)count;
        shades[*place - 1].count++;
    }
    qsort(shades, count, sizeof *shades, by_count);
    for (size_t i = 0; i < count; i++) {
        if (i < UNCHANGED) palette[i] = channels_of(shades[i].color);
        places[bin_of(shades[i].color)] =
            i < UNCHANGED ? (uint32_t)i
                          : nearest_in(palette, UNCHANGED, channels_of(shades[i].color));
    }
    g_free(shades);
}

/* A delay is in whole hundredths of a second, so the rounding is carried on. */
static bool write_frame(film *f) {
    const canvas *c = &f->shot.picture;
    GifColorType palette[256] = {0};
    GifByteType control[4];
    uint32_t *places = g_new0(uint32_t, BINS);
    GifPixelType *line = g_malloc((size_t)c->width);
    double hundredths = 100 * f->frame_seconds,
           delay =
               round((double)(f->frames + 1) * hundredths) - round((double)f->frames * hundredths);
    choose_palette(f, palette, places);
    EGifGCBToExtension(
        &(GraphicsControlBlock){DISPOSE_DO_NOT, false, (int)fmin(delay, 65535), UNCHANGED},
        control);
    bool done = EGifPutExtension(f->writer, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
                EGifPutImageDesc(f->writer, 0, 0, c->width, c->height, false,
                                 &(ColorMapObject){256, 8, false, palette});
    for (size_t y = 0, i = 0; done && y < (size_t)c->height; y++) {
        for (int x = 0; x < c->width; x++, i++) {
            line[x] = has_changed(f, i) ? (GifPixelType)places[bin_of(c->pixels[i])] : UNCHANGED;
            f->shown[i] = c->pixels[i];
        }
        done = EGifPutLine(f->writer, line, c->width);
    }
    g_free(places), g_free(line);
    f->frames++;
    return done;
}

bool add_to_film(film *f, scene *s, fault *why) {
    jo_body_state body;
    if (!extend_trails(&f->shot.trails, s)) return fail_for_memory(why);
    if (f->steps++ % f->stride) return true;
    if (f->bytes->len > LARGEST_FILM)
        return fail(why, "the film would pass %d MB. Make it shorter or smaller",
                    LARGEST_FILM / 1000000);
    if (!jo_world_state(s->world, f->followed, &body)) f->shot.camera.center = body.position;
    take_shot(&f->shot, s);
    return write_frame(f) || fail_for_memory(why);
}

bool save_film(film *f, const char *path, fault *why) {
    EGifCloseFile(f->writer, NULL);
    f->writer = NULL;
    return save_bytes(path, f->bytes->str, f->bytes->len, why);
}

void close_film(film *f) {
    if (f->writer) EGifCloseFile(f->writer, NULL);
    if (f->bytes) g_string_free(f->bytes, true);
    free(f->shown);
    close_shot(&f->shot);
    *f = (film){0};
}
