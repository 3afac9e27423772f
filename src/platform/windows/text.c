/* Text in the system's fonts, shaped and drawn by GDI. */
#include "view/system_text.h"

#include <glib.h>
#include <windows.h>

void render_system_text(text_picture *p) {
    const UINT style = DT_SINGLELINE | DT_NOPREFIX;
    g_autofree char *valid = g_utf8_make_valid(p->text, -1);
    g_autofree gunichar2 *wide = g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
    HDC context = CreateCompatibleDC(NULL);
    HFONT font = CreateFontW(-p->size, 0, 0, 0, FW_NORMAL, 0, 0, 0, DEFAULT_CHARSET, 0, 0,
                             ANTIALIASED_QUALITY, 0, L"Segoe UI");
    RECT box = {0};
    TEXTMETRICW metrics;
    SelectObject(context, font);
    GetTextMetricsW(context, &metrics);
    DrawTextW(context, wide, -1, &box, style | DT_CALCRECT);
    p->width = CLAMP(box.right, 1, WIDEST_TEXT), p->height = MAX(box.bottom, 1),
    p->baseline = metrics.tmAscent;

    void *pixels = NULL;
    size_t count = (size_t)p->width * (size_t)p->height;
    HBITMAP bitmap = CreateDIBSection(
        context, &(BITMAPINFO){{sizeof(BITMAPINFOHEADER), p->width, -p->height, 1, 32}},
        DIB_RGB_COLORS, &pixels, NULL, 0);
    SelectObject(context, bitmap);
    SetTextColor(context, RGB(255, 255, 255));
    SetBkMode(context, TRANSPARENT);
    DrawTextW(context, wide, -1, &box, style);
    GdiFlush();
    p->coverage = g_malloc0(count);
    for (size_t i = 0; pixels && i < count; i++)
        p->coverage[i] = ((const uint8_t *)pixels)[4 * i + 1];
    DeleteDC(context);
    DeleteObject(bitmap);
    DeleteObject(font);
}
