#include "file_panel.h"

#include "app/commands.h"
#include "app/documents.h"
#include "app/storage/names.h"
#include "curves.h"
#include "rows.h"
#include "view/png_file.h"

static bool copy_traces(app *a, trails *to, fault *why) {
    const past *p = &a->probe.now;
    if (!a->sim->scene.view.traces || p->of_joint) return true;
    fill_probe(&a->probe, INFINITY);
    for (uint32_t i = 0; i < p->subjects.count; i++)
        EACH (m, p->moments)
            if (m->of[i].exists && !LIST_ADD(to->places[i], m->of[i].position))
                return fail_for_memory(why);
    return true;
}

void export_picture(app *a, bool of_plot) {
    const struct export_size *size = &export_sizes[a->filming.size];
    char path[PATH_SIZE];
    fault why;
    shot made;
    settle(&a->playback);
    fresh_path(path, NULL, of_plot ? "-plot.png" : ".png");
    bool done = open_shot(&made, size->width, size->height, area_in_view(&a->stage), &why) &&
                made.style.small_font;
    if (done && of_plot) {
        fill_probe(&a->probe, INFINITY);
        draw_rect(&made.picture, made.camera.viewport, look->field);
        draw_curves(a, &made.picture,
                    typeface_sized(made.style.small_font,
                                   size->height / 32.0 / text_size(made.style.small_font)),
                    inset(made.camera.viewport, size->height / 30.0), true);
    } else if (done) {
        style_like(&made, &a->stage);
        done = copy_traces(a, &made.trails, &why);
        take_shot(&made, &a->sim->scene);
    }
    if (done && save_png(&made.picture, path, &why))
        notify_of_file(&a->notice, "Saved", path);
    else
        complain(&a->notice, &why);
    close_shot(&made);
}

static void lay_out_pictures(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    const char *names[EXPORT_SIZES];
    for (int i = 0; i < EXPORT_SIZES; i++) names[i] = export_sizes[i].name;
    ui_note(ui, cut_top(ui, room, 24), ALIGN_LEFT, look->sky, "Pictures and films");
    rect row = next_row(ui, room);
    ui_note(ui, cut_left(ui, &row, 70), ALIGN_LEFT, look->faint, "Pixels wide");
    ui_choice(ui, row, names, EXPORT_SIZES, &a->filming.size,
              "In the proportions of a slide, 16 to 9");
    row = next_row(ui, room);
    if (ui_button(ui, cell_of(ui, row, 0, 3), "Scene", BUTTON_PLAIN, "A PNG of the scene alone"))
        export_picture(a, false);
    if (ui_button(ui, cell_of(ui, row, 1, 3), "Plot",
                  a->sim->scene.view.plot ? BUTTON_PLAIN : BUTTON_DISABLED,
                  "A PNG of the open plot"))
        export_picture(a, true);
    command_button(a, cell_of(ui, row, 2, 3), DO_SCREENSHOT, BUTTON_PLAIN);
}

static void lay_out_film(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    filming *f = &a->filming;
    double end = (double)a->history.latest * step_length(&a->sim->scene),
           to = f->to > 0 ? f->to : end;
    number_range times = {0, fmax(end, step_length(&a->sim->scene))};
    ui_number(ui, next_row(ui, room), "Film from, s", &f->from, times, NULL);
    if (ui_number(ui, next_row(ui, room), "to, s", &to, times, "It may lie in the future"))
        f->to = to;
    if (f->shadow.world) {
        double share =
            limit((double)(steps_done(&f->shadow) - f->first) / (double)(f->last - f->first), 0, 1);
        if (ui_button(ui, next_row(ui, room), say("Filming, %.0f%%. Cancel", 100 * share).text,
                      BUTTON_ALERT, NULL))
            stop_filming(f);
    } else if (ui_button(ui, next_row(ui, room), "Export the film", BUTTON_PLAIN,
                         "An animated GIF, which slides play, at the present speed of time")) {
        start_filming(f, &a->history, &a->sim->scene, &a->stage, a->playback.speed);
    }
}

void lay_out_file(app *a, rect *room) {
    static const command_id listed[] = {DO_SAVE, DO_SAVE_AS, DO_SAVE_REPLAY};
    widgets *ui = &a->stage.ui;
    const char *title = ui_text(ui, next_row(ui, room), "Title",
                                has_own_title(&a->sim->scene) ? a->sim->scene.title : "",
                                "It is shown on the scene");
    if (title) set_title(&a->sim->scene, title), note_edit(&a->playback);
    if (ui_button(ui, next_row(ui, room), "Open…", BUTTON_PLAIN,
                  "A scene, a replay or a table of bodies. You can also drop one on the window.  "
                  "(Ctrl+O)") &&
        !ask_for_file())
        show_dialog(&a->dialog, DIALOG_FILES);
    for (size_t i = 0; i < COUNT(listed); i++)
        command_button(a, next_row(ui, room), listed[i], BUTTON_PLAIN);
    command_button(a, next_row(ui, room), site_address() ? DO_SHARE : DO_QUIT, BUTTON_PLAIN);
    lay_out_pictures(a, room);
    lay_out_film(a, room);
}
