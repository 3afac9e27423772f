#include "dialog.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "names.h"

bool is_saving(const dialog *d) { return d->kind == DIALOG_SAVE || d->kind == DIALOG_SAVE_REPLAY; }

const char *shown_folder(const dialog *d) {
    return d->kind == DIALOG_AUTOSAVES ? d->autosaver->folder : d->folder;
}

void forget_previews(dialog *d) {
    for (preview *p = d->previews; p < d->previews + COUNT(d->previews); p++) {
        canvas_free(&p->picture);
        *p = (preview){0};
    }
}

void note_new_choices(dialog *d) {
    const widgets *ui = &d->stage->ui;
    d->changed_at = ui->pressed || ui->released ? clock_seconds() : 0;
    d->changed_under = ui->pointer;
}

static void refresh(dialog *d) {
    fault why;
    note_new_choices(d);
    d->scroll.offset = 0;
    d->stage->ui.focus = 0;
    *d->confirmed = 0;
    forget_previews(d);
    if (d->kind < DIALOG_FILES || d->kind == DIALOG_HELP) return;
    if (!list_folder(shown_folder(d), d->kind == DIALOG_AUTOSAVES, &d->files, &why))
        complain(d->notice, &why);
}

void show_dialog(dialog *d, dialog_kind kind) {
    char fresh[PATH_SIZE];
    cancel_stroke(d->tools);
    fresh_path(fresh, NULL, kind == DIALOG_SAVE_REPLAY ? "-replay.json" : ".json");
    if (!*d->folder) g_strlcpy(d->folder, folder_of(fresh).text, sizeof d->folder);
    if (kind) *d->notice->text = 0;
    d->kind = kind;
    snprintf(d->name, sizeof d->name, "%s", is_saving(d) ? file_name_of(fresh).text : "");
    refresh(d);
}

void enter_folder(dialog *d, const char *path) {
    g_autofree char *plain = g_canonicalize_filename(path, NULL);
    if (!site_address()) g_strlcpy(d->folder, plain, sizeof d->folder);
    refresh(d);
}
