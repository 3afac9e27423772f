#include "input.h"
#include "driving.h"

#include "app/tools/joining.h"
#include "app/tools/strokes.h"

#include "app/panels/layout.h"
#include "app/tools/selection.h"
#include "app/tools/spawning.h"
#include "app/tools/tools.h"
#include "base/clock.h"
#include "base/numbers.h"
#include "commands.h"
#include "documents.h"
#include "shortcuts.h"
#include "transport.h"
#include "view/fields.h"

#include <math.h>

static jo_point pixel_of(const app *a, int x, int y) {
    return (jo_point){x * a->stage.pixel_ratio, y * a->stage.pixel_ratio};
}

static bool is_far(const app *a, jo_point from) {
    return hypot(a->stage.ui.pointer.x - from.x, a->stage.ui.pointer.y - from.y) >
           5 * a->stage.ui.scale;
}

static void move_pointer(app *a, int x, int y) {
    toolbox *t = &a->tools;
    jo_point pixel = pixel_of(a, x, y);
    a->stage.ui.moved |= pixel.x != a->stage.ui.pointer.x || pixel.y != a->stage.ui.pointer.y;
    a->stage.ui.pointer = pixel;
    t->dragged |= t->down && is_far(a, t->press_pixel);
    t->panned |= t->panning && is_far(a, t->pan_pixel);
    if (t->panning && t->panned) {
        frame_area(&a->stage, NO_AREA);
        camera_pin(&a->stage.camera, t->pan_place, pixel, a->stage.camera.zoom);
    }
    t->to = to_world(&a->stage.camera, pixel);
    if (t->down) extend_stroke(t);
}

void flush_motion(app *a) {
    if (a->stage.ui.moved) lay_out(a, false);
}

static void accept_typing(app *a, typing_state how) {
    begin_gesture(a);
    a->stage.ui.typing = how;
    lay_out(a, false);
}

static bool ends_double_click(const app *a) {
    const double longest = 0.5; /* s */
    return clock_seconds() < a->dialog.changed_at + longest && !is_far(a, a->dialog.changed_under);
}

static void press_left(app *a) {
    toolbox *t = &a->tools;
    if (ends_double_click(a)) return;
    if (a->stage.ui.focus && !a->dialog.kind) accept_typing(a, TYPING_ACCEPTED);
    cancel_stroke(&a->tools);
    begin_gesture(a);
    a->stage.ui.held = a->stage.ui.pressed = true;
    lay_out(a, false);
    if (a->stage.ui.over) return;
    settle(&a->playback);
    t->down = true;
    t->dragged = false;
    t->shifted = SDL_GetModState() & KMOD_SHIFT;
    t->press_pixel = a->stage.ui.pointer;
    t->from = t->last = t->to;
    t->grip = GRIP_NONE;
    t->stroke.count = 0;
    extend_stroke(t);
    if (tools[t->kind]->press) tools[t->kind]->press(&a->tools);
    if (tools[t->kind]->hold) tools[t->kind]->hold(&a->tools);
}

static void release_left(app *a) {
    toolbox *t = &a->tools;
    if (t->down && tools[t->kind]->hold && t->dragged) tools[t->kind]->hold(&a->tools);
    if (t->down && tools[t->kind]->release) tools[t->kind]->release(&a->tools);
    t->down = t->dragged = a->stage.ui.held = false;
    t->grip = GRIP_NONE;
    a->stage.ui.released = true;
}

static void handle_button(app *a, const SDL_MouseButtonEvent *event) {
    toolbox *t = &a->tools;
    bool down = event->type == SDL_MOUSEBUTTONDOWN;
    move_pointer(a, event->x, event->y);
    flush_motion(a);
    if (event->button == SDL_BUTTON_LEFT) {
        (down ? press_left : release_left)(a);
    } else if (event->button <= SDL_BUTTON_RIGHT && down) {
        t->panning = !a->stage.ui.over;
        t->panned = event->button == SDL_BUTTON_MIDDLE;
        t->pan_pixel = a->stage.ui.pointer;
        t->pan_place = t->to;
    } else if (event->button <= SDL_BUTTON_RIGHT) {
        if (t->panning && !t->panned && !t->down) inspect_at(&a->tools, t->to);
        t->panning = false;
    }
}

static void handle_wheel(app *a, const SDL_MouseWheelEvent *event) {
    double turn = limit(event->preciseY, -20, 20);
    flush_motion(a);
    if (a->stage.ui.over)
        a->stage.ui.wheel = turn;
    else
        zoom_about(&a->stage, a->stage.ui.pointer, pow(1.18, turn));
    a->stage.ui.focus = a->dialog.kind ? a->stage.ui.focus : 0;
}

static void escape(app *a) {
    if (a->dialog.kind)
        show_dialog(&a->dialog, NO_DIALOG);
    else if (a->stage.ui.focus)
        a->stage.ui.focus = 0;
    else if (a->tools.down || a->tools.outline_count)
        choose_tool(&a->tools, a->tools.kind);
    else if (a->stage.panel && a->stage.panel != PANEL_INSPECTOR)
        show_panel(&a->stage, NO_PANEL);
    else
        select_none(&a->tools);
}

static void type_key(app *a, SDL_Keycode key, bool ctrl, bool shift) {
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER) accept_typing(a, TYPING_ACCEPTED);
    if (key == SDLK_TAB && !a->dialog.kind)
        accept_typing(a, shift ? TYPING_BACK_TO_LAST : TYPING_ON_TO_NEXT);
    if (key == SDLK_BACKSPACE) ui_backspace(&a->stage.ui);
    if (key == SDLK_a && ctrl) a->stage.ui.replace_typed = true;
    if (key != SDLK_v || !ctrl) return;
    char *pasted = SDL_GetClipboardText();
    if (pasted) pasted[strcspn(pasted, "\r\n")] = 0;
    if (pasted) ui_type(&a->stage.ui, pasted);
    SDL_free(pasted);
}

static bool may_repeat(int id) {
    return id == DO_FORWARD || id == DO_BACK || id == DO_UNDO || id == DO_REDO ||
           id == DO_ZOOM_IN || id == DO_ZOOM_OUT;
}

/* The digits go by their place, since some layouts have them on Shift. */
static key_code code_of(SDL_Keysym symbol) {
    if (symbol.scancode >= SDL_SCANCODE_1 && symbol.scancode <= SDL_SCANCODE_0)
        return (key_code) "1234567890"[symbol.scancode - SDL_SCANCODE_1];
    switch (symbol.sym) {
    case SDLK_LEFT: return KEY_LEFT;
    case SDLK_RIGHT: return KEY_RIGHT;
    case SDLK_DOWN: return KEY_DOWN;
    case SDLK_UP: return KEY_UP;
    default:
        return symbol.sym >= ' ' && symbol.sym < KEY_LEFT && symbol.sym != SDLK_DELETE
                   ? (key_code)symbol.sym
                   : NO_KEY;
    }
}

static void press_key(app *a, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = key_of(event->keysym, SDL_GetKeyFromScancode);
    bool ctrl = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    int id = command_for(key, ctrl, event->keysym.mod & KMOD_SHIFT);
    if (event->keysym.mod & KMOD_LALT) return;
    if (a->stage.ui.listener) {
        a->stage.ui.key = code_of(event->keysym);
        a->stage.ui.heard = a->stage.ui.key || id == DO_DELETE;
        if (key == SDLK_ESCAPE) a->stage.ui.listener = 0;
        begin_gesture(a);
        return;
    }
    if (a->stage.ui.focus && !a->dialog.kind && (id == DO_SAVE || id == DO_SAVE_AS))
        accept_typing(a, TYPING_ACCEPTED);
    if (key == SDLK_ESCAPE) {
        escape(a);
    } else if (id == DO_QUIT || id == DO_SCREENSHOT || id == DO_HELP) {
        if (!event->repeat) carry_out(a, (command_id)id);
    } else if (a->stage.ui.focus) {
        type_key(a, key, ctrl, event->keysym.mod & KMOD_SHIFT);
    } else if (a->dialog.kind || (!ctrl && hold_key(a, code_of(event->keysym), true)) ||
               (event->repeat && !may_repeat(id))) {
        return;
    } else if (id >= 0) {
        begin_gesture(a);
        carry_out(a, (command_id)id);
    } else if (key == SDLK_RETURN && a->tools.outline_count) {
        begin_gesture(a);
        (a->tools.kind == TOOL_JOINT ? tie_off_rope : close_outline)(&a->tools);
    }
    for (int kind = 0; kind < TOOL_KINDS && !ctrl && !a->stage.ui.focus && !a->dialog.kind; kind++)
        if (key == SDL_tolower(tools[kind]->key) ||
            (g_ascii_isdigit(tools[kind]->key) &&
             code_of(event->keysym) == (key_code)tools[kind]->key && id < 0))
            choose_tool(&a->tools, (tool_kind)kind);
}

static void lose_focus(app *a) {
    cancel_stroke(&a->tools);
    stop_driving(a);
    a->tools.panning = a->stage.ui.held = false;
}

void app_handle(app *a, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: a->quit = true; return;
    case SDL_MOUSEMOTION:
        move_pointer(a, event->motion.x, event->motion.y);
        a->stale = true;
        return;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: handle_button(a, &event->button); break;
    case SDL_MOUSEWHEEL: handle_wheel(a, &event->wheel); break;
    case SDL_KEYDOWN: press_key(a, &event->key); break;
    case SDL_KEYUP: hold_key(a, code_of(event->key.keysym), false); break;
    case SDL_TEXTINPUT:
        if (a->stage.ui.focus) ui_type(&a->stage.ui, event->text.text);
        break;
    case SDL_DROPFILE: open_source(a, event->drop.file); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) lose_focus(a);
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !a->stage.ui.held && !a->tools.panning)
            a->stage.ui.pointer = (jo_point){-1, -1};
        break;
    default: return;
    }
    lay_out(a, false);
    a->stale = true;
}
