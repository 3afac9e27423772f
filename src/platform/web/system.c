/* The page as the system that the window runs on. */
#include "page.h"
#include "platform/platform.h"
#include "view/system_text.h"

#include <SDL.h>
#include <glib.h>
#include <unistd.h>

static const char *own_address;

void set_site_address(const char *address) { own_address = g_intern_string(address); }
const char *site_address(void) { return own_address; }

bool sandbox_connect(fault *why) {
    return !SDL_Init(SDL_INIT_VIDEO) || fail(why, "%s", SDL_GetError());
}
double desktop_scale(void) { return 1; }
clipboard_state clipboard_facts(void) { return (clipboard_state){SIZE_MAX, false}; }

bool set_clipboard(const char *text) {
    page_copy(text);
    return !SDL_SetClipboardText(text);
}

bool ask_for_file(void) {
    page_ask_for_file();
    return true;
}

void want_keyboard(bool wanted) {
    (wanted ? SDL_StartTextInput : SDL_StopTextInput)();
    page_want_keyboard(wanted);
}

void render_system_text(text_picture *p) {
    int measures[3];
    page_measure_text(p->text, p->size, measures);
    p->width = CLAMP(measures[0], 1, WIDEST_TEXT), p->height = measures[1],
    p->baseline = measures[2];
    p->coverage = g_malloc0((size_t)p->width * (size_t)p->height);
    page_draw_text(p->text, p->size, p->width, p->height, p->baseline, p->coverage);
}

struct background {
    file_job job;
};

background *start_job(const file_job *job) {
    background *running = g_new(background, 1);
    running->job = *job;
    page_start_job(&running->job, job->path, job->has_work, job->unread, job->unread_count,
                   sbrk(0));
    return running;
}

int page_run_job(const void *job) {
    return ((const file_job *)job)->run(((const file_job *)job)->context);
}

bool is_finished(background *running) { return running && page_job_is_finished(); }

/* A page can't wait. */
bool end_job(background *running) {
    g_free(running);
    return page_end_job();
}
