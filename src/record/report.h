/* One self-contained HTML page. Every string that is passed in stays text. */
#ifndef RECORD_REPORT_H
#define RECORD_REPORT_H

#include "base/fault.h"
#include "base/list.h"
#include "chart.h"

#include <glib.h>

typedef struct {
    GString *page;
    const char *closing; /* the tag that ends the open section */
} report;

/* Saving frees the page. */
void report_begin(report *r, const char *title);
void report_heading(report *r, const char *text);
void report_paragraph(report *r, const char *text);
void report_command(report *r, const char *command);
void report_picture(report *r, const text_buffer *png, const char *description);
/* Rows that follow each other make a table, and the first is its head. Tabs part the cells. */
void report_row(report *r, const char *cells);
void report_chart(report *r, const chart *c);
bool report_save(report *r, const char *path, fault *why);

#endif
