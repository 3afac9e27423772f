/* Which dialog is open, and the folder that it shows. A dialog stops the scene. */
#ifndef APP_STORAGE_DIALOG_H
#define APP_STORAGE_DIALOG_H

#include "app/tools/toolbox.h"
#include "listing.h"

typedef enum {
    NO_DIALOG,
    DIALOG_GALLERY,
    DIALOG_FILES,
    DIALOG_AUTOSAVES,
    DIALOG_SAVE,
    DIALOG_SAVE_REPLAY,
    DIALOG_HELP,
    DIALOG_KINDS
} dialog_kind;

typedef struct {
    canvas picture;
    phrase title;
} preview;

typedef struct {
    toolbox *tools;
    stage *stage;
    notice *notice;
    const autosaver *autosaver;

    dialog_kind kind;
    char folder[PATH_SIZE], name[1024];
    char confirmed[PATH_SIZE + 8]; /* the existing file that the user was warned about */
    double changed_at;      /* when it last opened, closed, or put a new choice under the pointer */
    jo_point changed_under; /* where the pointer then was */
    listing files;
    scroller scroll;
    preview previews[48]; /* by built-in, or by autosave */
} dialog;

void show_dialog(dialog *d, dialog_kind kind);
/* What is under the pointer is new, so the second half of a double click must not fall on it. */
void note_new_choices(dialog *d);
void forget_previews(dialog *d);
void enter_folder(dialog *d, const char *path);
const char *shown_folder(const dialog *d);
bool is_saving(const dialog *d);

#endif
