/* Opening and saving. */
#ifndef APP_DOCUMENTS_H
#define APP_DOCUMENTS_H

#include "state.h"

/* A file that fails to open leaves the present scene alone. */
bool open_source(app *a, const char *source);
bool save_to(app *a, const char *path, bool as_replay);
/* To the file that was opened or last saved, if that loses nothing; else it asks for a name. */
void save_quickly(app *a);
/* Makes it the file that save_quickly() writes. */
void adopt_file(app *a, const char *path);
/* For the save that is made after the window has closed. */
void leave_history_in_scene(app *a);
void save_screenshot(app *a);
/* Puts a link on the clipboard. */
void share_scene(app *a);
/* False if the clipboard holds no link. */
bool open_pasted_link(app *a);
/* Starts the timeline, the view and the tools afresh for the scene that is there. */
void begin_scene(app *a, const char *source);
/* Takes over the scene. */
void replace_scene(app *a, scene *s, const char *source);
/* Makes the present moment time 0, of a timeline with this step. */
void start_from_here(app *a, double time_step);

/* Puts the camera and the pause into the scene, to be saved with it. */
void note_view(app *a);
/* One that is more than a built-in's name. */
bool has_own_title(const scene *s);
/* For the title bar, with a mark if there is unsaved work. */
phrase say_document(const app *a);

#endif
