/* The calls between the program and its page. calls.js has those that go out, and main.c those that
 * come in. */
#ifndef PLATFORM_WEB_PAGE_H
#define PLATFORM_WEB_PAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int page_width(void);
int page_height(void);
/* RGBA, with no gaps between the rows. */
void page_show(const uint32_t *pixels, int left, int top, int width, int height);
/* The width, height and baseline. */
void page_measure_text(const char *text, int size, int *measures);
void page_draw_text(const char *text, int size, int width, int height, int baseline,
                    uint8_t *coverage);
void page_copy(const char *text);
void page_ask_for_file(void);
void page_want_keyboard(bool wanted);
/* A worker runs the job on a copy of the memory up to `top`, less the blocks that it doesn't read.
 */
void page_start_job(const void *job, const char *path, bool has_work, const void *unread,
                    size_t count, const void *top);
bool page_job_is_finished(void);
/* Returns whether it wrote its file. */
bool page_end_job(void);

void set_site_address(const char *address);

/* These two return the cause of a failure, or NULL. */
const char *page_start(const char *address, const char *source);
const char *page_turn(void);
/* A built-in's name, a path or a link. */
void page_open(const char *source);
void page_paste(const char *text);
void page_type(const char *text);
void page_key(int key, bool ctrl, bool shift);
void page_notify(const char *text);
bool page_is_over_panel(void);
/* As JSON, for the page's own scripts and those that embed it. */
const char *page_summary(void);
int page_run_job(const void *job);

#endif
