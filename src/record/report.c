#include "report.h"

#include <string.h>

static void write_text(FILE *stream, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (strchr("<>&\"'", text[i]))
            fprintf(stream, "&#%d;", text[i]);
        else
            fputc(text[i], stream);
    }
}

static void write_element(FILE *stream, const char *tag, const char *text) {
    fprintf(stream, "<%s>", tag);
    write_text(stream, text, strlen(text));
    fprintf(stream, "</%s>\n", tag);
}

/* Returns whether the section is new. Both NULL: no section. */
static bool enter_section(report *r, const char *opening, const char *closing) {
    if (r->closing && closing && !strcmp(r->closing, closing)) return false;
    if (r->closing) fputs(r->closing, r->file.stream);
    if (opening) fputs(opening, r->file.stream);
    r->closing = closing;
    return true;
}

static void write_block(report *r, const char *tag, const char *text) {
    enter_section(r, NULL, NULL);
    write_element(r->file.stream, tag, text);
}

bool report_open(report *r, const char *path, const char *title, fault *why) {
    r->closing = NULL;
    if (!safe_open(&r->file, path, why)) return false;
    fputs("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width\">\n<style>\n"
          "body{font:16px/1.5 system-ui,sans-serif;background:#14181f;color:#e8ecf2;"
          "max-width:1200px;margin:2em auto;padding:0 1em}\n"
          "h1{overflow-wrap:anywhere}h2{font-size:1.15em;margin-top:1.8em}\n"
          "pre{background:#1f2530;padding:1em;white-space:pre-wrap;overflow-wrap:anywhere}\n"
          "img,svg,pre{max-width:100%;border-radius:8px}svg{width:100%;height:auto}\n"
          "table{border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
          "td,th{padding:.25em 1em .25em 0;text-align:left;border-bottom:1px solid #343c4b}\n"
          "th{color:#a5afbf;font-weight:400}\n"
          "div{display:grid;grid-template-columns:repeat(auto-fill,minmax(340px,1fr));gap:12px}\n"
          "</style>\n",
          r->file.stream);
    write_block(r, "title", title);
    write_block(r, "h1", title);
    return true;
}

void report_heading(report *r, const char *text) { write_block(r, "h2", text); }
void report_paragraph(report *r, const char *text) { write_block(r, "p", text); }
void report_command(report *r, const char *command) { write_block(r, "pre", command); }

void report_picture(report *r, const text_buffer *png, const char *description) {
    enter_section(r, NULL, NULL);
    fputs("<img alt=\"", r->file.stream);
    write_text(r->file.stream, description, strlen(description));
    fputs("\" src=\"data:image/png;base64,", r->file.stream);
    write_base64(r->file.stream, png->items, png->count, false);
    fputs("\">\n", r->file.stream);
}

void report_row(report *r, const char *cells) {
    const char *opening = enter_section(r, "<table>", "</table>\n") ? "<th>" : "<td>";
    fputs("\n<tr>", r->file.stream);
    for (const char *cell = cells;; cell++) {
        size_t length = strcspn(cell, "\t");
        fputs(opening, r->file.stream);
        write_text(r->file.stream, cell, length);
        cell += length;
        if (!*cell) return;
    }
}

static void write_points(FILE *stream, const char *tag, const jo_point *points, size_t count) {
    fprintf(stream, "<%s points=\"", tag);
    for (size_t i = 0; i < count; i++) fprintf(stream, "%.1f,%.1f ", points[i].x, points[i].y);
}

static void svg_line(void *stream, const jo_point *points, size_t count, double width,
                     uint32_t color) {
    write_points(stream, "polyline", points, count);
    fprintf(stream, "\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%.1f\"/>\n", color, width);
}

static void svg_fill(void *stream, const jo_point *corners, size_t count, uint32_t color) {
    write_points(stream, "polygon", corners, count);
    fprintf(stream, "\" fill=\"#%06x\"/>\n", color);
}

static void svg_text(void *stream, jo_point at, alignment align, uint32_t color, const char *text) {
    static const char *const anchors[] = {"start", "middle", "end"};
    fprintf(stream, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"#%06x\">", at.x,
            at.y + 4, anchors[align], color);
    write_text(stream, text, strlen(text));
    fputs("</text>\n", stream);
}

/* The reader's font is unknown, so this is a generous guess. */
static double svg_measure(void *stream, const char *text) {
    (void)stream;
    return 6.8 * (double)strlen(text);
}

void report_chart(report *r, const chart *c) {
    FILE *stream = r->file.stream;
    enter_section(r, "<div>\n", "</div>\n");
    fputs("<svg viewBox=\"0 0 400 250\" font-size=\"12\" font-family=\"sans-serif\" role=\"img\">\n"
          "<rect width=\"400\" height=\"250\" fill=\"#1f2530\"/>\n",
          stream);
    chart_draw(c, &(pen){stream, 12, svg_line, svg_fill, svg_text, svg_measure},
               (rect){14, 12, 372, 230});
    fputs("</svg>\n", stream);
}

bool report_close(report *r, fault *why) {
    enter_section(r, NULL, NULL);
    fputs("</html>\n", r->file.stream);
    return safe_commit(&r->file, why);
}
