/* Every action that has a key. The table also makes the buttons' tips and the help. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "state.h"

#include <SDL.h>

typedef enum {
    DO_PAUSE,
    DO_FORWARD,
    DO_BACK,
    DO_REWIND,
    DO_RESTART,
    DO_UNDO,
    DO_REDO,
    DO_CLEAR,
    DO_SELECT_ALL,
    DO_CUT,
    DO_COPY,
    DO_PASTE,
    DO_DUPLICATE,
    DO_DELETE,
    DO_MIRROR,
    DO_FLUSH,
    DO_GLUE,
    DO_UNGLUE,
    DO_FRAME,
    DO_ZOOM_IN,
    DO_ZOOM_OUT,
    DO_QUADTREE,
    DO_CONTACTS,
    DO_FORCES,
    DO_START_HERE,
    DO_GRAPHS,
    DO_RECORD,
    DO_EXPORT,
    DO_OPEN,
    DO_SAVE,
    DO_SAVE_AS,
    DO_SAVE_REPLAY,
    DO_SHARE,
    DO_SCREENSHOT,
    DO_HELP,
    DO_QUIT,
    COMMAND_COUNT
} command_id;

typedef struct {
    const char *label, *shortcut, *help;
    SDL_Keycode key;
    enum { ALONE, CTRL, CTRL_SHIFT } modifiers;
} command;

extern const command commands[COMMAND_COUNT];

void carry_out(app *a, command_id id);
phrase command_tip(command_id id);
void command_button(app *a, rect place, command_id id, button_look kind);

#endif
