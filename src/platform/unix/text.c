/* Text in the system's fonts, shaped and drawn by Pango. */
#include "view/system_text.h"

#include <pango/pangoft2.h>
#include <stdbool.h>

void render_system_text(text_picture *p) {
    static PangoContext *context;
    if (!context) context = pango_font_map_create_context(pango_ft2_font_map_new());
    g_autoptr(PangoLayout) layout = pango_layout_new(context);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Inter, sans-serif");
    g_autofree char *valid = g_utf8_make_valid(p->text, -1);
    pango_font_description_set_absolute_size(font, p->size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_single_paragraph_mode(layout, true);
    pango_layout_set_text(layout, valid, -1);
    pango_layout_get_pixel_size(layout, &p->width, &p->height);
    p->width = MIN(p->width, WIDEST_TEXT);
    p->baseline = pango_layout_get_baseline(layout) / PANGO_SCALE;
    p->coverage = g_malloc0((size_t)p->width * (size_t)p->height + 1);
    FT_Bitmap bitmap = {.rows = (unsigned)p->height,
                        .width = (unsigned)p->width,
                        .pitch = p->width,
                        .buffer = p->coverage,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    pango_ft2_render_layout(&bitmap, layout, 0, 0);
}
