/* The dialogs, which stop the scene while they are open; and in them, choosing a file. */
#include "app.h"

#include <math.h>
#include <time.h>

static bool is_saving(const dialog *d) {
    return d->kind == DIALOG_SAVE || d->kind == DIALOG_SAVE_REPLAY;
}

static const char *shown_folder(const app *a) {
    return a->dialog.kind == DIALOG_AUTOSAVES ? a->autosaver.folder : a->dialog.folder;
}

static void refresh(app *a) {
    dialog *d = &a->dialog;
    fault why;
    d->scroll.offset = 0;
    a->ui.focus = 0;
    *d->confirmed = 0;
    if (d->kind < DIALOG_FILES || d->kind == DIALOG_HELP) return;
    if (!list_folder(shown_folder(a), d->kind == DIALOG_AUTOSAVES, &d->files, &why))
        complain(a, &why);
}

void show_dialog(app *a, dialog_kind kind) {
    dialog *d = &a->dialog;
    char fresh[PATH_SIZE];
    cancel_stroke(a);
    fresh_path(fresh, kind == DIALOG_SAVE_REPLAY ? "-replay.json" : ".json");
    if (!*d->folder)
        snprintf(d->folder, sizeof d->folder, "%.*s", (int)(file_name_of(fresh) - fresh), fresh);
    if (kind) *a->notice.text = 0;
    d->kind = kind;
    snprintf(d->name, sizeof d->name, "%s", is_saving(d) ? file_name_of(fresh) : "");
    refresh(a);
}

static void enter_folder(app *a, const char *path) {
    dialog *d = &a->dialog;
    snprintf(d->folder, sizeof d->folder, "%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/");
    refresh(a);
}

static void leave_folder(app *a) {
    char *folder = a->dialog.folder;
    size_t length = strlen(folder) - 1;
    while (length && folder[length - 1] != '/') length--;
    if (length) folder[length] = 0;
    refresh(a);
}

/* `name` may also be a whole path. */
static void choose(app *a, const char *name) {
    dialog *d = &a->dialog;
    char path[sizeof d->confirmed];
    const char *home = SDL_getenv("HOME");
    bool homed = home && !strncmp(name, "~/", 2);
    if (!*name) return;
    snprintf(path, sizeof path - 8, "%s%s",
             homed          ? home
             : *name == '/' ? ""
                            : shown_folder(a),
             name + homed);
    if (is_folder(path)) {
        if (name == d->name) *d->name = 0;
        enter_folder(a, path);
        return;
    }
    if (!is_saving(d)) {
        open_source(a, path);
        return;
    }
    if (!has_extension(path, ".json")) SDL_strlcat(path, ".json", sizeof path);
    if (file_exists(path) && strcmp(path, d->confirmed) != 0) {
        memcpy(d->confirmed, path, sizeof path);
        notify(a, "%.200s exists. Save again to replace it.", file_name_of(path));
    } else if (save_to(a, path, d->kind == DIALOG_SAVE_REPLAY)) {
        show_dialog(a, NO_DIALOG);
    }
}

/* Returns whether it was clicked. */
static bool lay_out_file_row(app *a, rect row, const listed_file *file) {
    widgets *ui = &a->ui;
    char when[64] = "";
    bool clicked = ui_button(ui, row, "", BUTTON_FLAT, NULL);
    const struct tm *local = localtime(&(time_t){(time_t)file->changed});
    if (local) strftime(when, sizeof when, "%Y-%m-%d  %H:%M:%S", local);
    cut_left(ui, &row, 6);
    ui_note(ui, cut_right(ui, &row, 140), ALIGN_CENTER, FAINT_INK, when);
    ui_note(ui, cut_right(ui, &row, 90), ALIGN_RIGHT, FAINT_INK,
            file->is_folder
                ? "folder"
                : say("%s kB", say_count((size_t)(file->bytes + 999) / 1000).text).text);
    ui_label(ui, row, ALIGN_LEFT, file->is_folder ? SKY : INK, file->name);
    return clicked;
}

static void lay_out_files(app *a, rect *room) {
    dialog *d = &a->dialog;
    listed_file picked = {0};
    if (!d->files.count)
        ui_label(&a->ui, next_row(&a->ui, room), ALIGN_CENTER, FAINT_INK,
                 "There are no scenes or tables here.");
    EACH (file, d->files) {
        rect row = cut_top(&a->ui, room, ROW_HEIGHT);
        if (row.y + row.height > 0 && row.y < a->screen.height && lay_out_file_row(a, row, file))
            picked = *file;
    }
    if (*picked.name && !picked.is_folder && is_saving(d)) {
        snprintf(d->name, sizeof d->name, "%s", picked.name);
        a->ui.focus = 0;
    } else {
        choose(a, picked.name);
    }
}

static void lay_out_path(app *a, rect *place) {
    widgets *ui = &a->ui;
    dialog *d = &a->dialog;
    rect top = inset(cut_top(ui, place, 34), 5 * ui->scale),
         bottom = inset(cut_bottom(ui, place, 46), PADDING * ui->scale);
    cut_left(ui, &top, 5);
    if (ui_button(ui, cut_left(ui, &top, 44), "Up", BUTTON_PLAIN, "The folder that holds this one"))
        leave_folder(a);
    cut_left(ui, &top, PADDING);
    ui_label(ui, top, ALIGN_LEFT, FAINT_INK, d->folder);
    bool accepted = ui_button(ui, cut_right(ui, &bottom, 90),
                              !is_saving(d)   ? "Open"
                              : *d->confirmed ? "Replace"
                                              : "Save",
                              *d->confirmed ? BUTTON_ALERT : BUTTON_ON, NULL);
    cut_right(ui, &bottom, PADDING);
    ui_label(ui, cut_left(ui, &bottom, 48), ALIGN_LEFT, FAINT_INK, "Name");
    if (ui_text_field(ui, bottom, "name", d->name, sizeof d->name) || accepted) choose(a, d->name);
}

void lay_out_dialog(app *a) {
    static const char *const tabs[] = {"Built-in scenes", "Files", "Autosaves"};
    widgets *ui = &a->ui;
    dialog *d = &a->dialog;
    rect whole = ui->reach;
    double width = fmin(whole.width - 24 * ui->scale, 960 * ui->scale),
           height = fmin(whole.height - 24 * ui->scale, 640 * ui->scale);
    rect place = {round((whole.width - width) / 2), round((whole.height - height) / 2), width,
                  height};
    draw_rect(&a->screen, whole, see_through(0, 0.55));
    ui_panel(ui, place, 10, PANEL);
    bool closed =
        !rect_holds(place, ui->pointer) && !*a->notice.text && ui_clicked(ui, whole, "outside");
    rect head = inset(cut_top(ui, &place, 46), PADDING * ui->scale);
    closed |= ui_button(ui, cut_right(ui, &head, 60), "Close", BUTTON_PLAIN, "Close  (Esc)");
    int tab = (int)d->kind - DIALOG_GALLERY;
    if (d->kind > DIALOG_AUTOSAVES)
        ui_label(ui, head, ALIGN_LEFT, SKY,
                 d->kind == DIALOG_HELP   ? "Controls"
                 : d->kind == DIALOG_SAVE ? "Save the scene"
                                          : "Save a replay, which `jostle run` repeats exactly");
    else if (ui_choice(ui, cut_left(ui, &head, 330), tabs, 3, &tab, NULL))
        show_dialog(a, (dialog_kind)(DIALOG_GALLERY + tab));
    if (d->kind == DIALOG_FILES || is_saving(d)) lay_out_path(a, &place);
    cut_bottom(ui, &place, 6);
    rect room = ui_begin_scroll(ui, &d->scroll, place);
    if (d->kind)
        (d->kind == DIALOG_GALLERY ? lay_out_gallery
         : d->kind == DIALOG_HELP  ? lay_out_help
                                   : lay_out_files)(a, &room);
    ui_end_scroll(ui, &d->scroll, room);
    if (closed) show_dialog(a, NO_DIALOG);
}
