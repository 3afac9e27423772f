/* The sandbox is its modules. Each is listed after those it uses. It takes SDL events and draws
 * into a canvas; only window.c knows of a real window. */
#ifndef APP_STATE_H
#define APP_STATE_H

#include "app/storage/dialog.h"
#include "app/timeline/filming.h"
#include "app/tools/ramp.h"

#include <jostle/jostle.h>

enum { MOST_HELD = 16 };

typedef struct {
    simulation *sim;
    const sandbox_plan *plan;
    sandbox_result *result;
    bool quit, wants_screenshot;
    bool stale; /* the picture needs drawing again */

    notice notice;
    stage stage;
    autosaver autosaver;
    history history;
    recording recording;
    probe probe;
    playback playback;
    toolbox tools;
    ramp ramp;
    dialog dialog;
    filming filming;

    key_code held[MOST_HELD]; /* of the scene's keys, in the order pressed */
    size_t held_count;
    char source[256];              /* the file or built-in that the scene is known by */
    char save_path[2 * PATH_SIZE]; /* where Ctrl+S saves; may be empty */
    file_stamp save_stamp;         /* of that file, as this window last saw it */
} app;

static inline jo_world *world_of(const app *a) { return a->sim->scene.world; }

#endif
