#include "desktop.h"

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

static bool is_on(const char *driver) { return !strcmp(SDL_GetCurrentVideoDriver(), driver); }

/* SDL knows the density only of a monitor that tells its size, so X is asked. */
static double dots_per_inch(void) {
    double dpi = 0;
#ifdef HAS_X11
    Display *server = is_on("x11") ? XOpenDisplay(NULL) : NULL;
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
    Display *server = is_on("x11") ? XOpenDisplay(NULL) : NULL;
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

/* OpenGL that is itself drawn by the processor is slower than SDL's plain copy. */
static bool opengl_is_emulated(void) {
    enum { GL_RENDERER_NAME = 0x1F01 };
    if (!is_on("x11")) return false;
    SDL_Window *trial = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    SDL_GLContext context = trial ? SDL_GL_CreateContext(trial) : NULL;
    const char *(*get_string)(unsigned) = NULL;
    if (context) *(void **)&get_string = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    bool emulated = !name || strstr(name, "llvmpipe") || strstr(name, "softpipe");
    if (context) SDL_GL_DeleteContext(context);
    if (trial) SDL_DestroyWindow(trial);
    return emulated;
}

bool choose_software(void) {
    const char *chosen = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    bool software = chosen ? !strcmp(chosen, "software") : opengl_is_emulated();
    /* Wayland has no plain frame buffer. */
    if (software && !is_on("wayland")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return software;
}
