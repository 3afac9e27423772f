/* A run as an animated GIF, which every slide program plays. giflib writes it. */
#ifndef VIEW_FILM_H
#define VIEW_FILM_H

#include "picture.h"

#include <glib.h>

typedef struct {
    shot shot;
    jo_body followed; /* by the camera; may be JO_NONE */
    struct GifFileType *writer;
    GString *bytes;
    uint32_t *shown;               /* the pixels of the last frame */
    int64_t stride, steps, frames; /* steps to a frame, and how many of each it has seen */
    double frame_seconds;
} film;

/* `speed` is the simulated seconds in each of the film's. Close it, also if this fails. */
bool open_film(film *f, const scene *s, int width, int height, area shown, double speed,
               fault *why);
/* At the start, and after each step. */
bool add_to_film(film *f, scene *s, fault *why);
bool save_film(film *f, const char *path, fault *why);
void close_film(film *f);

#endif
