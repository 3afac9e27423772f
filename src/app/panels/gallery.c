#include "gallery.h"

#include "app/documents.h"
#include "base/clock.h"
#include "base/colors.h"
#include "base/numbers.h"
#include "scene/builtin/catalog.h"
#include "view/picture.h"

enum { COLUMNS = 5, PICTURED_BODIES = 5000 };

/* A small copy of the scene, a little way in. */
static void make_thumbnail(canvas *picture, const builtin *which, int width, int height) {
    scene s;
    fault why;
    if (!canvas_resize(picture, width, height)) return;
    draw_rect(picture, (rect){0, 0, width, height}, BACKDROP);
    if (!scene_create(&s, &why)) return;
    bool built = build_builtin(
        &s, which, &(load_options){.count = which->scales ? PICTURED_BODIES : 0, .seed = 1}, &why);
    for (double until = clock_seconds() + 0.03;
         built && steps_done(&s) < (s.experiment == EXPERIMENT_GALTON ? 900 : 100) &&
         clock_seconds() < until;)
        built = scene_step(&s, &why);
    if (built) draw_whole_scene(picture, width, height, &s, &why);
    scene_destroy(&s);
}

/* One picture is made in each frame, so that the gallery opens at once. */
void lay_out_gallery(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    bool may_make = ui->drawing;
    const char *picked = NULL;
    rect row = *room;
    double height = (a->dialog.scroll.window.height - 2) / ui->scale / 4;
    for (size_t i = 0; i < builtin_count && i < COUNT(a->dialog.thumbnails); i++) {
        if (i % COLUMNS == 0) row = cut_top(ui, room, (int)height);
        rect cell = cell_of(ui, row, (int)(i % COLUMNS), COLUMNS);
        if (ui_button(ui, cell, "", BUTTON_FLAT, builtins[i].summary)) picked = builtins[i].name;
        ui_label(ui, cut_bottom(ui, &cell, 24), ALIGN_CENTER, INK, builtins[i].name);
        cell = inset(cell, 4 * ui->scale);
        canvas *picture = &a->dialog.thumbnails[i];
        bool ready = picture->width == (int)cell.width && picture->height == (int)cell.height;
        if (!ready && may_make && cell.width >= 1 && cell.height >= 1) {
            make_thumbnail(picture, &builtins[i], (int)cell.width, (int)cell.height);
            may_make = false;
            a->stale = true;
        }
        if (ready) draw_picture(&a->stage.screen, picture, (int)cell.x, (int)cell.y);
    }
    if (picked && open_source(a, picked)) a->playback.paused = false;
}
