#include "measures.h"

#include "theme.h"

#include <math.h>

phrase say_length(double metres) {
    double size = fabs(metres);
    return size > 0 && size < 0.0999 ? say("%.4g mm", 1e3 * metres)
           : size >= 1e3             ? say("%.4g km", metres / 1e3)
                                     : say("%.4g m", metres);
}

void draw_grid(canvas *c, const camera *cam) {
    rect view = cam->viewport;
    double pitch = camera_grid(cam), step = pitch * cam->zoom;
    jo_point corner = to_world(cam, (jo_point){view.x, view.y});
    jo_point first =
        to_screen(cam, (jo_point){ceil(corner.x / pitch) * pitch, floor(corner.y / pitch) * pitch});
    for (int i = 0; i * step < view.width; i++)
        draw_rect(c, (rect){first.x + i * step, view.y, 1, view.height}, look->grid);
    for (int i = 0; i * step < view.height; i++)
        draw_rect(c, (rect){view.x, first.y + i * step, view.width, 1}, look->grid);
}

/* In metres, on every fifth line. */
static void number_grid(canvas *c, const camera *cam, const picture_style *style) {
    rect view = cam->viewport;
    double pitch = 5 * camera_grid(cam), step = pitch * cam->zoom, s = style->scale;
    jo_point corner = to_world(cam, (jo_point){view.x + 60 * s, view.y + view.height - 50 * s}),
             first = {ceil(corner.x / pitch), ceil(corner.y / pitch)},
             pixel = to_screen(cam, (jo_point){first.x * pitch, first.y * pitch});
    for (int i = 0; pixel.x + i * step < view.x + view.width - 20 * s; i++)
        draw_tag(c, style->small_font, (jo_point){pixel.x + i * step, view.y + view.height - 9 * s},
                 ALIGN_CENTER, look->faint, say("%.8g", (first.x + i) * pitch + 0).text);
    for (int i = 0; pixel.y - i * step > view.y + 8 * s; i++)
        draw_tag(c, style->small_font, (jo_point){view.x + 5 * s, pixel.y - i * step}, ALIGN_LEFT,
                 look->faint, say("%.8g", (first.y + i) * pitch + 0).text);
}

static void draw_scale_bar(canvas *c, const camera *cam, const picture_style *style) {
    double s = style->scale, most = 90 * s / cam->zoom, power = pow(10, floor(log10(most))),
           length = power * (most >= 5 * power   ? 5
                             : most >= 2 * power ? 2
                                                 : 1),
           width = length * cam->zoom;
    jo_point at = {cam->viewport.x + 12 * s,
                   cam->viewport.y + cam->viewport.height - (style->grid ? 28 : 12) * s};
    draw_rect(c, (rect){at.x, at.y, width, s}, look->faint);
    for (int end = 0; end < 2; end++)
        draw_rect(c, (rect){at.x + end * (width - s), at.y - 3 * s, s, 7 * s}, look->faint);
    draw_tag(c, style->small_font, (jo_point){at.x + width + 7 * s, at.y}, ALIGN_LEFT, look->faint,
             say_length(length).text);
}

void draw_measures(canvas *c, const camera *cam, const picture_style *style) {
    if (style->grid && cam->viewport.height > 0) number_grid(c, cam, style);
    draw_scale_bar(c, cam, style);
}
