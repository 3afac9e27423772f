#include "platform/platform.h"

#include <SDL.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#ifdef HAS_X11
#include <X11/Xlib.h>
#endif

bool sandbox_connect(fault *why) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, "Jostle");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    /* With sdl2-compat's default, the window is half size on a scaled Wayland desktop. */
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    if (driver && (SDL_getenv("SDL_VIDEODRIVER") ||
                   (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0)))
        return true;
    SDL_Quit();
    return fail(
        why,
        "there is no display to open a window on. To simulate without one, use `jostle run SCENE`");
}

/* SDL knows the density only of a monitor that tells its size, so X is asked. */
static double dots_per_inch(void) {
    double dpi = 0;
#ifdef HAS_X11
    Display *server = !strcmp(SDL_GetCurrentVideoDriver(), "x11") ? XOpenDisplay(NULL) : NULL;
    if (!server) return 0;
    const char *chosen = XGetDefault(server, "Xft", "dpi");
    dpi = chosen ? g_ascii_strtod(chosen, NULL)
                 : 25.4 * DisplayWidth(server, DefaultScreen(server)) /
                       DisplayWidthMM(server, DefaultScreen(server));
    XCloseDisplay(server);
#endif
    return dpi;
}

clipboard_state clipboard_facts(void) {
    clipboard_state facts = {SIZE_MAX, false};
#ifdef HAS_X11
    enum { HEADER_WORDS = 64 };
    Display *server = !strcmp(SDL_GetCurrentVideoDriver(), "x11") ? XOpenDisplay(NULL) : NULL;
    if (!server) return facts;
    long words = MAX(XExtendedMaxRequestSize(server), XMaxRequestSize(server));
    facts.room = 4 * (size_t)(words - HEADER_WORDS);
    facts.held = XGetSelectionOwner(server, XInternAtom(server, "CLIPBOARD", False)) != None;
    XCloseDisplay(server);
#endif
    return facts;
}

double desktop_scale(void) {
    double dpi = dots_per_inch();
    return dpi >= 115 && dpi < 500 ? floor(dpi / 24 + 0.25) / 4 : 1;
}

bool set_clipboard(const char *text) { return !SDL_SetClipboardText(text); }
const char *site_address(void) { return NULL; }
bool ask_for_file(void) { return false; }
void want_keyboard(bool wanted) { (wanted ? SDL_StartTextInput : SDL_StopTextInput)(); }

struct background {
    file_job job;
    SDL_Thread *thread;
    SDL_atomic_t finished;
};

static int run_job(void *context) {
    background *running = context;
    running->job.run(running->job.context);
    return SDL_AtomicSet(&running->finished, true);
}

background *start_job(const file_job *job) {
    background *running = g_new0(background, 1);
    running->job = *job;
    running->thread = SDL_CreateThread(run_job, "saving", running);
    if (!running->thread) run_job(running);
    return running;
}

bool is_finished(background *running) { return SDL_AtomicGet(&running->finished); }

bool end_job(background *running) {
    SDL_WaitThread(running->thread, NULL);
    g_free(running);
    return true;
}
