#include "gallery.h"
#include "app/lasting.h"

#include "app/documents.h"
#include "base/clock.h"
#include "base/numbers.h"
#include "scene/builtin/catalog.h"
#include "scene/load.h"
#include "view/picture.h"
#include "view/theme.h"

enum { COLUMNS = 6, PICTURED_BODIES = 5000, PICTURED_BYTES = 16 << 20 };

/* A small copy of the scene, a little way in. */
static bool open_builtin(scene *s, const builtin *which, fault *why) {
    if (!scene_load(s, which->name,
                    &(load_options){.count = which->scales ? PICTURED_BODIES : 0, .seed = 1}, why))
        return false;
    int64_t steps = s->view.paused ? 0 : s->experiment == EXPERIMENT_GALTON ? 900 : 100;
    for (double until = clock_seconds() + 0.03;
         steps_done(s) < steps && clock_seconds() < until && scene_step(s, why);)
        continue;
    return true;
}

static path_name path_of(const dialog *d, size_t index) {
    return path_in(shown_folder(d), d->files.items[index].name);
}

static void make_preview(dialog *d, size_t index, rect place) {
    preview *p = &d->previews[index];
    scene s;
    fault why;
    if (!canvas_resize(&p->picture, (int)place.width, (int)place.height)) return;
    draw_rect(&p->picture, (rect){0, 0, place.width, place.height}, look->backdrop);
    p->title = say("Untitled");
    if (d->kind == DIALOG_GALLERY
            ? !open_builtin(&s, &builtins[index], &why)
            : d->files.items[index].bytes > PICTURED_BYTES ||
                  !scene_load(&s, path_of(d, index).text,
                              &(load_options){.seed = 1, .kept = lasting()}, &why))
        return;
    if (*s.title) p->title = say("%s", s.title);
    draw_whole_scene(&p->picture, p->picture.width, p->picture.height, &s, &why);
    scene_destroy(&s);
}

/* One picture is made in each frame, so that the gallery opens at once. */
static void show_preview(app *a, size_t index, rect place, bool *may_make) {
    canvas *screen = &a->stage.screen, *picture = &a->dialog.previews[index].picture;
    if (picture->width == (int)place.width && picture->height == (int)place.height) {
        draw_picture(screen, picture, (int)place.x, (int)place.y);
    } else if (*may_make && place.width >= 1 && place.height >= 1 &&
               place.y < screen->clip.bottom && place.y + place.height > screen->clip.top) {
        make_preview(&a->dialog, index, place);
        *may_make = false;
        a->stale = true;
    }
}

void lay_out_gallery(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    const dialog *d = &a->dialog;
    bool may_make = ui->drawing, built_in = d->kind == DIALOG_GALLERY;
    size_t count = MIN(built_in ? builtin_count : d->files.count, COUNT(d->previews)),
           picked = count;
    rect row = *room;
    if (!count)
        ui_label(ui, next_row(ui, room), ALIGN_CENTER, look->faint, "There are no autosaves yet.");
    for (size_t i = 0, column = 0; i < count; i++, column = (column + 1) % COLUMNS) {
        if (built_in && (!i || builtins[i].topic != builtins[i - 1].topic)) {
            ui_label(ui, cut_top(ui, room, 28), ALIGN_LEFT, look->sky,
                     topic_names[builtins[i].topic]);
            column = 0;
        }
        if (!column)
            row = cut_top(ui, room,
                          (int)(0.8 * room->width / ui->scale / COLUMNS) + (built_in ? 0 : 16));
        rect cell = cell_of(ui, row, (int)column, COLUMNS);
        if (ui_button(ui, cell, "", BUTTON_FLAT,
                      built_in ? say("%s  (%s)", builtins[i].summary, builtins[i].name).text
                               : d->files.items[i].name))
            picked = i;
        if (!built_in)
            ui_note(ui, cut_bottom(ui, &cell, 16), ALIGN_CENTER, look->faint,
                    say_when(&d->files.items[i]).text);
        ui_label(ui, cut_bottom(ui, &cell, 22), ALIGN_CENTER, look->ink,
                 built_in ? builtins[i].title : d->previews[i].title.text);
        show_preview(a, i, inset(cell, 4 * ui->scale), &may_make);
    }
    if (picked < count &&
        open_source(a, built_in ? builtins[picked].name : path_of(d, picked).text) && built_in)
        a->playback.paused = a->sim->scene.view.paused;
}
