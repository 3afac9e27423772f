#include "dialogs.h"

#include "app/documents.h"
#include "app/storage/names.h"
#include "gallery.h"
#include "help.h"
#include "view/fields.h"
#include "view/theme.h"

#include <math.h>

/* `name` may also be a whole path. */
static void choose(app *a, const char *name) {
    dialog *d = &a->dialog;
    char path[sizeof d->confirmed];
    if (!*name) return;
    /* A page downloads what is saved in its one folder. */
    path_name whole = site_address() && is_saving(d) ? path_in(d->folder, file_name_of(name).text)
                                                     : typed_path(shown_folder(d), name);
    g_strlcpy(path, whole.text, sizeof path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        if (name == d->name) *d->name = 0;
        enter_folder(&a->dialog, path);
        return;
    }
    if (!is_saving(d)) {
        open_source(a, path);
        return;
    }
    if (!has_extension(path, ".json")) SDL_strlcat(path, ".json", sizeof path);
    if (file_exists(path) && strcmp(path, d->confirmed) != 0) {
        memcpy(d->confirmed, path, sizeof path);
        note_new_choices(d);
        notify(&a->notice, "%.200s exists. Save again to replace it.", file_name_of(path).text);
    } else if (save_to(a, path, d->kind == DIALOG_SAVE_REPLAY)) {
        show_dialog(&a->dialog, NO_DIALOG);
    }
}

/* Returns whether it was clicked. */
static bool lay_out_file_row(app *a, rect row, const listed_file *file) {
    widgets *ui = &a->stage.ui;

    bool clicked = ui_button(ui, row, "", BUTTON_FLAT, NULL);

    cut_left(ui, &row, 6);
    ui_note(ui, cut_right(ui, &row, 140), ALIGN_CENTER, look->faint, say_when(file).text);
    ui_note(ui, cut_right(ui, &row, 90), ALIGN_RIGHT, look->faint,
            file->is_folder
                ? "folder"
                : say("%s kB", say_count((size_t)(file->bytes + 999) / 1000).text).text);
    ui_label(ui, row, ALIGN_LEFT, file->is_folder ? look->sky : look->ink, file->name);
    return clicked;
}

static void lay_out_files(app *a, rect *room) {
    dialog *d = &a->dialog;
    listed_file picked = {0};
    if (!d->files.count)
        ui_label(&a->stage.ui, next_row(&a->stage.ui, room), ALIGN_CENTER, look->faint,
                 "There are no scenes or tables here.");
    EACH (file, d->files) {
        rect row = cut_top(&a->stage.ui, room, ROW_HEIGHT);
        if (row.y + row.height > 0 && row.y < a->stage.screen.height &&
            lay_out_file_row(a, row, file))
            picked = *file;
    }
    if (*picked.name && !picked.is_folder && is_saving(d)) {
        snprintf(d->name, sizeof d->name, "%s", picked.name);
        a->stage.ui.focus = 0;
    } else {
        choose(a, picked.name);
    }
}

static void lay_out_path(app *a, rect *place) {
    widgets *ui = &a->stage.ui;
    dialog *d = &a->dialog;
    rect top = inset(cut_top(ui, place, 34), 5 * ui->scale),
         bottom = inset(cut_bottom(ui, place, 46), PADDING * ui->scale);
    cut_left(ui, &top, 5);
    if (!site_address() &&
        ui_button(ui, cut_left(ui, &top, 44), "Up", BUTTON_PLAIN, "The folder that holds this one"))
        enter_folder(&a->dialog, folder_of(d->folder).text);
    cut_left(ui, &top, PADDING);
    if (site_address() && !is_saving(d) &&
        ui_button(ui, cut_right(ui, &top, 150), "From this device…", BUTTON_ON, NULL))
        ask_for_file();
    ui_label(ui, top, ALIGN_LEFT, look->faint, d->folder);
    bool accepted = ui_button(ui, cut_right(ui, &bottom, 90),
                              !is_saving(d)   ? "Open"
                              : *d->confirmed ? "Replace"
                                              : "Save",
                              *d->confirmed ? BUTTON_ALERT : BUTTON_ON, NULL);
    cut_right(ui, &bottom, PADDING);
    ui_label(ui, cut_left(ui, &bottom, 48), ALIGN_LEFT, look->faint, "Name");
    if (ui_text_field(ui, bottom, "name", d->name, sizeof d->name) || accepted) choose(a, d->name);
}

void lay_out_dialog(app *a) {
    static const char *const tabs[] = {"Built-in scenes", "Files", "Autosaves"};
    widgets *ui = &a->stage.ui;
    dialog *d = &a->dialog;
    rect whole = ui->reach;
    double width = fmin(whole.width - 24 * ui->scale, 960 * ui->scale),
           height = fmin(whole.height - 24 * ui->scale, 640 * ui->scale);
    rect place = {round((whole.width - width) / 2), round((whole.height - height) / 2), width,
                  height};
    draw_rect(&a->stage.screen, whole, see_through(0, 0.55));
    ui_panel(ui, place, 10, look->panel);
    bool closed =
        !rect_holds(place, ui->pointer) && !*a->notice.text && ui_clicked(ui, whole, "outside");
    rect head = inset(cut_top(ui, &place, 46), PADDING * ui->scale);
    closed |= ui_button(ui, cut_right(ui, &head, 60), "Close", BUTTON_PLAIN, "Close  (Esc)");
    int tab = (int)d->kind - DIALOG_GALLERY;
    if (d->kind > DIALOG_AUTOSAVES)
        ui_label(ui, head, ALIGN_LEFT, look->sky,
                 d->kind == DIALOG_HELP   ? "Things to try"
                 : d->kind == DIALOG_SAVE ? "Save the scene"
                                          : "Save a replay, which `jostle run` repeats exactly");
    else if (ui_choice(ui, cut_left(ui, &head, 330), tabs, 3, &tab, NULL))
        show_dialog(&a->dialog, (dialog_kind)(DIALOG_GALLERY + tab));
    if (d->kind == DIALOG_FILES || is_saving(d)) lay_out_path(a, &place);
    cut_bottom(ui, &place, 6);
    rect room = ui_begin_scroll(ui, &d->scroll, place);
    if (d->kind)
        (d->kind == DIALOG_GALLERY || d->kind == DIALOG_AUTOSAVES ? lay_out_gallery
         : d->kind == DIALOG_HELP                                 ? lay_out_help
                                                                  : lay_out_files)(a, &room);
    double before = d->scroll.content_height;
    ui_end_scroll(ui, &d->scroll, room);
    a->stale |= d->scroll.content_height != before;
    if (closed) show_dialog(&a->dialog, NO_DIALOG);
}
