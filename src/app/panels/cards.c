#include "cards.h"

#include "app/documents.h"
#include "record/energy.h"
#include "record/experiments.h"
#include "scene/palette.h"
#include "view/picture.h"
#include "view/theme.h"

#include <math.h>

enum { CARD_WIDTH = 290, LEGEND_WIDTH = 190 };

/* Takes a card off the top of `column`, and returns its inside. */
static rect cut_card(widgets *ui, rect *column, double width, double height) {
    rect card = cut_top(ui, column, height + 2 * PADDING);
    cut_top(ui, column, 6);
    card.width = round(width * ui->scale);
    ui_panel(ui, inset(card, -1), 8, look->line);
    ui_panel(ui, card, 8, look->panel);
    return inset(card, PADDING * ui->scale);
}

static void lay_out_figures(widgets *ui, rect row, uint32_t color, const char *name,
                            const char *measured, const char *theory) {
    ui_note(ui, cut_right(ui, &row, 58), ALIGN_RIGHT, color == look->ink ? look->orange : color,
            theory);
    ui_note(ui, cut_right(ui, &row, 62), ALIGN_RIGHT, color == look->ink ? look->sky : color,
            measured);
    ui_note(ui, row, ALIGN_LEFT, look->ink, name);
}

static void lay_out_experiment(app *a, rect *column) {
    widgets *ui = &a->stage.ui;
    findings found = experiment_findings(&a->sim->observer, &a->sim->scene);
    bool charted =
        !a->stage.graphs && has_experiment_chart(&a->sim->scene) && column->width > 600 * ui->scale;
    rect card =
        cut_card(ui, column, CARD_WIDTH, 18.0 * (double)(found.count + 1) + (charted ? 150 : 0));
    lay_out_figures(ui, cut_top(ui, &card, 18), look->faint, found.law, "measured", "theory");
    for (const finding *f = found.items; f < found.items + found.count; f++)
        lay_out_figures(ui, cut_top(ui, &card, 18), look->ink,
                        say("%s%s%s", f->name, *f->unit ? ", " : "", f->unit).text,
                        say_finding(f->measured).text, say_finding(f->theory).text);
    chart c;
    cut_top(ui, &card, 8);
    if (charted && ui->drawing && experiment_chart(&a->sim->observer, &a->sim->scene, &c))
        draw_chart(&a->stage.screen, ui->small_font, &c, card);
}

static void lay_out_legend(widgets *ui, rect *column, const char *title, uint32_t (*color)(double),
                           const char *low, const char *high) {
    rect card = cut_card(ui, column, LEGEND_WIDTH, 42);
    ui_note(ui, cut_top(ui, &card, 12), ALIGN_LEFT, look->ink, title);
    cut_top(ui, &card, 6);
    rect bar = cut_top(ui, &card, 9);
    for (int x = 0; x < bar.width; x++)
        draw_rect(ui->canvas, (rect){bar.x + x, bar.y, 1, bar.height}, color(x / bar.width));
    cut_top(ui, &card, 4);
    ui_note(ui, card, ALIGN_LEFT, look->faint, low);
    ui_note(ui, card, ALIGN_RIGHT, look->faint, high);
}

/* What is lost is counted from the last edit. Motors and thrusters make it negative. */
static void lay_out_energy(app *a, rect *column) {
    widgets *ui = &a->stage.ui;
    rect card = cut_card(ui, column, CARD_WIDTH, 5 * 18);
    if (!ui->drawing) return;
    if (jo_world_profile(world_of(a)).all_bodies > MOST_ACCOUNTED) {
        ui_paragraph(ui, &card, look->faint,
                     say("Energy bars are for up to %d bodies. Graphs has the energy of more.",
                         MOST_ACCOUNTED)
                         .text);
        return;
    }
    energy_account e = account_energy(world_of(a));
    double first = a->sim->observer.steps && !a->stage.style.foresees
                       ? a->sim->observer.first_energy
                       : total_of(e),
           values[] = {e.kinetic, e.potential, e.spring, first - total_of(e)}, low = fmin(first, 0),
           high = fmax(first, 1e-300);
    const char *const names[] = {"Kinetic", "Potential", "Spring",
                                 values[3] < -1e-3 * fabs(first) ? "Added" : "Lost"};
    for (size_t i = 0; i < COUNT(values); i++)
        low = fmin(low, values[i]), high = fmax(high, values[i]);
    double range = exp2(ceil(log2(fmax(high, -low)))), zero = low < -1e-3 * range ? 0.5 : 0;
    rect head = cut_top(ui, &card, 18);
    ui_note(ui, head, ALIGN_LEFT, look->ink, "Energy");
    ui_note(ui, head, ALIGN_RIGHT, look->faint,
            say("%.4g J in all", fmax(first, total_of(e))).text);
    for (size_t i = 0; i < COUNT(values); i++) {
        rect row = cut_top(ui, &card, 18);
        double share = fabs(values[i]) < 1e-4 * range ? 0 : values[i] / range,
               shown = i == 3 ? fabs(share) : share;
        ui_note(ui, cut_left(ui, &row, 52), ALIGN_LEFT, look->ink, names[i]);
        ui_note(ui, cut_right(ui, &row, 62), ALIGN_RIGHT, look->ink,
                say("%.3g J", shown * range).text);
        row = inset(row, 3 * ui->scale);
        draw_rect(ui->canvas, row, look->control);
        draw_rect(ui->canvas,
                  (rect){row.x + row.width * (zero + (1 - zero) * fmin(shown, 0)), row.y,
                         row.width * (1 - zero) * fabs(shown), row.height},
                  series_colors[i]);
    }
}

static uint32_t sleep_color(double share) { return scale_color(round(share)); }

static void lay_out_recovery(app *a, rect *column) {
    widgets *ui = &a->stage.ui;
    rect card = cut_card(ui, column, CARD_WIDTH, 66);
    ui_paragraph(ui, &card, look->ink,
                 "Your last scene was never closed, so it was kept as an autosave.");
    rect row = cut_bottom(ui, &card, ROW_HEIGHT);
    char path[PATH_SIZE];
    bool wanted = ui_button(ui, cell_of(ui, row, 0, 2), "Bring it back", BUTTON_ON, NULL);
    if (!ui_button(ui, cell_of(ui, row, 1, 2), "Not now", BUTTON_PLAIN,
                   "It stays under Scenes, Autosaves") &&
        !wanted)
        return;
    memcpy(path, a->autosaver.crashed, sizeof path);
    *a->autosaver.crashed = 0;
    if (wanted) open_source(a, path);
}

static void lay_out_title(app *a, rect *column) {
    widgets *ui = &a->stage.ui;
    rect line = cut_top(ui, column, 30);
    pixel_box before = canvas_clip(ui->canvas, line);
    draw_tag(ui->canvas, ui->large_font,
             (jo_point){line.x + 6 * ui->scale, line.y + 12 * ui->scale}, ALIGN_LEFT, look->ink,
             a->sim->scene.title);
    ui->canvas->clip = before;
}

static void lay_out_warning(app *a, rect *column, phrase text, const char *advice) {
    widgets *ui = &a->stage.ui;
    *text.text = g_ascii_toupper(*text.text);
    rect card = cut_card(
        ui, column, CARD_WIDTH,
        paragraph_height(ui, (CARD_WIDTH - 2 * PADDING) * ui->scale, text.text) / ui->scale + 18);
    ui_paragraph(ui, &card, look->orange, text.text);
    ui_note(ui, card, ALIGN_LEFT, look->faint, advice);
}

bool lay_out_cards(app *a, rect free_space) {
    static const char *const titles[COLORINGS] = {"", "Speed, m/s", "Pressure, N/m", "Contacts",
                                                  "Sleep"};
    widgets *ui = &a->stage.ui;
    const picture_style *style = &a->stage.style;
    rect column = inset(free_space, 7 * ui->scale);
    double top = column.y;
    if (has_own_title(&a->sim->scene)) lay_out_title(a, &column);
    if (column.width >= CARD_WIDTH * ui->scale && *a->sim->trust.warning.text)
        lay_out_warning(a, &column, a->sim->trust.warning, "The World panel has the time step.");
    if (column.width >= CARD_WIDTH * ui->scale && *a->autosaver.crashed)
        lay_out_recovery(a, &column);
    if (column.width >= CARD_WIDTH * ui->scale && a->sim->scene.experiment)
        lay_out_experiment(a, &column);
    if (column.width >= CARD_WIDTH * ui->scale && *a->sim->observer.lapse.text)
        lay_out_warning(a, &column, a->sim->observer.lapse, "Undo, or rewind to before that.");
    if (column.width >= CARD_WIDTH * ui->scale && a->sim->scene.view.energy_bars)
        lay_out_energy(a, &column);
    if (column.width < LEGEND_WIDTH * ui->scale) return false;
    if (style->coloring == BY_SLEEP)
        lay_out_legend(ui, &column, titles[BY_SLEEP], sleep_color, "asleep", "awake");
    else if (style->coloring != BY_BODY)
        lay_out_legend(ui, &column, titles[style->coloring], scale_color, "0",
                       say("%g or more", style->color_top).text);
    if (style->forces)
        lay_out_legend(ui, &column, "Contact force, N", force_color, "0",
                       say("%.3g or more", style->force_top).text);
    return column.y > top;
}

/* A click puts it away. */
void lay_out_notice(app *a, rect free_space, bool at_top) {
    widgets *ui = &a->stage.ui;
    const char *text = a->notice.text;
    if (!*text) return;
    double pad = PADDING * ui->scale,
           width = fmin(text_width(ui->font, text) + 2,
                        fmin(free_space.width - 4 * pad, 640 * ui->scale));
    double height = paragraph_height(ui, width, text);
    rect card = {center_of(free_space).x - width / 2 - pad,
                 free_space.y + (at_top ? pad : free_space.height - height - 2 * pad),
                 width + 2 * pad, height + pad};
    ui_panel(ui, card, 6, a->notice.is_error ? ALERT : ACCENT);
    ui_paragraph(ui, &(rect){card.x + pad, card.y + pad / 2, width, 0}, 0xFFFFFF, text);
    if (ui_clicked(ui, card, "notice")) *a->notice.text = 0;
}
