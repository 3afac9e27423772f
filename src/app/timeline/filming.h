/* Films a stretch of the timeline from a copy of the scene, a little in each frame. */
#ifndef APP_TIMELINE_FILMING_H
#define APP_TIMELINE_FILMING_H

#include "app/notice.h"
#include "app/stage.h"
#include "history.h"
#include "view/film.h"

typedef struct {
    notice *notice;
    int size;        /* an index into export_sizes, for pictures too */
    double from, to; /* s; a `to` of 0 is the timeline's end */
    film film;
    scene shadow; /* has a world only while it films */
    int64_t first, last;
} filming;

enum { EXPORT_SIZES = 4 };
extern const struct export_size {
    const char *name;
    int width, height;
} export_sizes[EXPORT_SIZES];

/* What the window shows of the scene. */
area area_in_view(const stage *view);
/* Gives a shot the window's colouring, overlays and arrows. */
void style_like(shot *made, const stage *view);
void start_filming(filming *f, const history *h, const scene *s, const stage *view, double speed);
/* Until the clock passes `until`. Returns whether it had any work. */
bool continue_filming(filming *f, double until);
void stop_filming(filming *f);

#endif
