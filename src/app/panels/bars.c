#include "bars.h"
#include "app/driving.h"

#include "app/tools/joining.h"

#include "app/commands.h"
#include "app/tools/tools.h"
#include "app/transport.h"
#include "base/numbers.h"
#include "view/theme.h"

#include <math.h>

static rect cut_for(widgets *ui, rect *bar, const char *label) {
    rect place = cut_left(ui, bar, text_width(ui->font, label) / ui->scale + 17);
    cut_left(ui, bar, 2);
    return place;
}

static void bar_command(app *a, rect *bar, command_id id, bool possible, bool on) {
    command_button(a, cut_for(&a->stage.ui, bar, commands[id].label), id,
                   !possible ? BUTTON_DISABLED
                   : on      ? BUTTON_ON
                             : BUTTON_FLAT);
}

static void bar_panel(app *a, rect *bar, panel_kind kind, const char *label, const char *tip) {
    if (ui_button(&a->stage.ui, cut_for(&a->stage.ui, bar, label), label,
                  a->stage.panel == kind ? BUTTON_ON : BUTTON_FLAT, tip))
        show_panel(&a->stage, a->stage.panel == kind ? NO_PANEL : kind);
}

static void divide(widgets *ui, rect *bar) {
    rect gap = cut_left(ui, bar, 11);
    draw_rect(
        ui->canvas,
        (rect){gap.x + 4 * ui->scale, gap.y + 4 * ui->scale, ui->scale, gap.height - 8 * ui->scale},
        look->hovered);
}

void lay_out_top_bar(app *a, rect place) {
    widgets *ui = &a->stage.ui;
    ui_panel(ui, place, 0, look->panel);
    rect bar = inset(place, 5 * ui->scale);
    bar_command(a, &bar, DO_OPEN, true, false);
    bar_panel(a, &bar, PANEL_FILE, "File", "Open, save and share; pictures and films");
    divide(ui, &bar);
    bar_command(a, &bar, DO_UNDO, history_can_undo(&a->history, &a->sim->scene), false);
    bar_command(a, &bar, DO_REDO, history_can_redo(&a->history), false);
    bar_command(a, &bar, DO_CLEAR, true, false);
    divide(ui, &bar);
    bar_panel(a, &bar, PANEL_WORLD, "World", "Gravity, air, time and the engine's settings");
    bar_panel(a, &bar, PANEL_VIEW, "View",
              "Colours, overlays, grid, zoom and the size of the text");
    bar_panel(a, &bar, PANEL_STRESS, "Stress",
              "Add thousands of bodies, and see where the time goes");
    divide(ui, &bar);
    bar_command(a, &bar, DO_GRAPHS, true, a->stage.graphs);
    bar_panel(a, &bar, PANEL_DATA, "Data", "Export contacts and statistics as CSV");
    bool on = a->recording.on;
    rect record = cut_for(ui, &bar, "    Recording");
    if (ui_button(ui, record, on ? "    Recording" : "    Record", on ? BUTTON_ALERT : BUTTON_FLAT,
                  command_tip(DO_RECORD).text))
        carry_out(a, DO_RECORD);
    draw_disc(&a->stage.screen,
              (jo_point){record.x + (on ? 13 : 22) * ui->scale, center_of(record).y}, 4 * ui->scale,
              solid(on ? 0xFFFFFF : 0xE0605A));
    command_button(a, cut_right(ui, &bar, 48), DO_HELP, BUTTON_FLAT);
    bool light = look->kind == THEME_LIGHT;
    if (ui_button(ui, cut_right(ui, &bar, 48), light ? "Dark" : "Light", BUTTON_FLAT,
                  "The theme. The light one suits a projector or print."))
        use_theme(light ? THEME_DARK : THEME_LIGHT), a->stale = true;
}

static void draw_transport_icon(widgets *ui, jo_point at, command_id id, bool paused) {
    uint32_t ink = id == DO_PAUSE && paused ? 0xFFFFFF : look->ink;
    double s = 5 * ui->scale, way = id == DO_BACK || id == DO_REWIND ? -s : s;
    if (id == DO_PAUSE && !paused) {
        for (int i = 0; i < 2; i++)
            draw_rect(ui->canvas,
                      (rect){at.x + (1.2 * i - 0.95) * s, at.y - 1.1 * s, 0.7 * s, 2.2 * s},
                      look->ink);
        return;
    }
    for (int i = 0; i < (id == DO_REWIND ? 2 : 1); i++) {
        double x = at.x + (id == DO_REWIND ? (1.2 * i - 0.5) * way : 0),
               length = id == DO_PAUSE ? 1.2 : 0.7;
        draw_polygon(ui->canvas,
                     (jo_point[]){{x - 0.7 * way, at.y - s},
                                  {x + length * way, at.y},
                                  {x - 0.7 * way, at.y + s}},
                     3, solid(ink));
    }
    if (id != DO_PAUSE)
        draw_rect(
            ui->canvas,
            (rect){at.x + (id == DO_REWIND ? 1.5 : 0.9) * way - 0.2 * s, at.y - s, 0.4 * s, 2 * s},
            look->ink);
}

/* A button for each of the scene's keys, which acts while it is held. */
static void lay_out_pedals(app *a, rect *bar) {
    widgets *ui = &a->stage.ui;
    key_code keys[6];
    for (size_t i = list_scene_keys(a, keys, COUNT(keys)); i-- > 0;) {
        phrase cap = say_key(keys[i]);
        rect place = cut_right(ui, bar, fmax(text_width(ui->font, cap.text) / ui->scale + 12, 36));
        cut_right(ui, bar, GAP);
        bool held = ui_dragged(ui, place, "button");
        ui_button(ui, place, cap.text, is_key_held(a, keys[i]) ? BUTTON_ON : BUTTON_PLAIN,
                  "Hold this, or the key");
        if (held && (ui->pressed || !ui->held)) hold_key(a, keys[i], ui->held);
    }
}

static void lay_out_scrubber(app *a, rect place) {
    widgets *ui = &a->stage.ui;
    const scene *s = &a->sim->scene;
    rect track = {place.x + 10 * ui->scale, center_of(place).y - 2 * ui->scale,
                  place.width - 20 * ui->scale, 4 * ui->scale};
    double start = (double)history_start(&a->history),
           span = fmax((double)a->history.latest - start, 1);
    ui_tip(ui, place,
           a->history.frames.count ? "Drag to rewind. An edit in the past starts a new future. "
                                     "Yellow marks are your edits."
                                   : "This scene is too large to rewind");
    if (ui_dragged(ui, place, "timeline") && (ui->pressed || ui->moved)) {
        double step = start + span * limit((ui->pointer.x - track.x) / track.width, 0, 1),
               wanted = step, nearest = 4 * ui->scale * span / track.width;
        EACH (change, s->script) {
            if (fabs((double)change->step - step) >= nearest) continue;
            wanted = (double)change->step;
            nearest = fabs(wanted - step);
        }
        seek(a, llround(wanted));
    }
    if (!ui->drawing) return;
    double shown = (double)(a->playback.target >= 0 && !a->recording.exporting ? a->playback.target
                                                                               : steps_done(s));
    double x = track.x + track.width * limit((shown - start) / span, 0, 1);
    draw_rounded(&a->stage.screen, track, 2 * ui->scale, look->hovered);
    draw_rounded(&a->stage.screen, (rect){track.x, track.y, x - track.x, track.height},
                 2 * ui->scale, look->sky);
    EACH (change, s->script) {
        if (change > s->script.items && change[-1].gesture == change->gesture) continue;
        double mark = track.x + track.width * limit(((double)change->step - start) / span, 0, 1);
        draw_rect(&a->stage.screen,
                  (rect){mark - ui->scale, track.y - 8 * ui->scale, 2 * ui->scale, 5 * ui->scale},
                  look->yellow);
    }
    draw_disc(&a->stage.screen, (jo_point){x, center_of(track).y}, 7 * ui->scale, solid(look->ink));
}

void lay_out_timeline(app *a, rect place) {
    static const command_id buttons[] = {DO_REWIND, DO_BACK, DO_PAUSE, DO_FORWARD};
    widgets *ui = &a->stage.ui;
    ui_panel(ui, place, 0, look->panel);
    rect bar = inset(place, 5 * ui->scale);
    for (size_t i = 0; i < COUNT(buttons); i++) {
        bool main = buttons[i] == DO_PAUSE;
        rect button = cut_left(ui, &bar, main ? 46 : 30);
        cut_left(ui, &bar, 3);
        if (ui_button(ui, button, "", main && a->playback.paused ? BUTTON_ON : BUTTON_PLAIN,
                      command_tip(buttons[i]).text))
            carry_out(a, buttons[i]);
        draw_transport_icon(ui, center_of(button), buttons[i], a->playback.paused);
    }
    lay_out_pedals(a, &bar);
    ui_label(ui, cut_right(ui, &bar, 78), ALIGN_CENTER, look->ink,
             say("%.*f s", (int)limit(ceil(-log10(step_length(&a->sim->scene))), 2, 6),
                 time_now(&a->sim->scene))
                 .text);
    lay_out_scrubber(a, bar);
}

void lay_out_status(app *a, rect place) {
    widgets *ui = &a->stage.ui;
    const playback *p = &a->playback;
    const toolbox *t = &a->tools;
    ui_panel(ui, place, 0, look->panel);
    if (!ui->drawing) return;
    jo_profile profile = jo_world_profile(world_of(a));
    phrase readout = say("%s bod%s  ·  %s contact%s  ·  step %.2f ms  ·  %s",
                         say_count(profile.bodies).text, profile.bodies == 1 ? "y" : "ies",
                         say_count(profile.contacts).text, profile.contacts == 1 ? "" : "s",
                         p->step_ms, p->paused ? "paused" : say("%.0f fps", p->frame_rate).text);
    if (p->speed != 1) readout = say("%.3g × real time  ·  %s", p->speed, readout.text);
    cut_bottom(ui, &place, 4);
    cut_left(ui, &place, PADDING);
    cut_right(ui, &place, PADDING);
    ui_note(ui,
            cut_right(ui, &place, text_width(ui->small_font, readout.text) / ui->scale + PADDING),
            ALIGN_RIGHT, look->ink, readout.text);
    const char *hint = t->kind == TOOL_POLYGON && t->by_corners
                           ? "Click each corner, and then the first again"
                       : t->kind == TOOL_JOINT ? joint_hints[t->joint_type]
                                               : tools[t->kind]->hint;
    if (a->recording.exporting)
        ui_note(ui, place, ALIGN_LEFT, look->orange, "Exporting…");
    else if (a->recording.on)
        ui_note(
            ui, place, ALIGN_LEFT, look->orange,
            say("Recording: %.1f MB so far", (double)recorded_bytes(&a->sim->recorder) / 1e6).text);
    else if (p->pace < 0.93 && !p->paused)
        ui_note(ui, place, ALIGN_LEFT, look->orange,
                say("Overloaded: slowed to %.3g%% of real time", 100 * p->pace * p->speed).text);
    else
        ui_note(
            ui, place, ALIGN_LEFT, look->faint,
            place.width > 620 * ui->scale
                ? say("%s.   Right click to inspect, right drag to pan, wheel to zoom.", hint).text
                : hint);
}
