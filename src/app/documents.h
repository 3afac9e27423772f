/* Opening and saving. */
#ifndef APP_DOCUMENTS_H
#define APP_DOCUMENTS_H

#include "state.h"

/* A file that fails to open leaves the present scene alone. */
bool open_source(app *a, const char *source);
bool save_to(app *a, const char *path, bool as_replay);
void save_quickly(app *a);
void save_screenshot(app *a);
/* Starts the timeline, the view and the tools afresh for the scene that is there. */
void begin_scene(app *a);
/* Takes over the scene. */
void replace_scene(app *a, scene *s);

#endif
