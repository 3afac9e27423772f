#include "fields.h"

#include "base/arithmetic.h"
#include "base/numbers.h"
#include "theme.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void ui_type(widgets *ui, const char *text) {
    size_t length = ui->replace_typed ? 0 : strlen(ui->typed);
    if (length + strlen(text) < sizeof ui->typed)
        memcpy(ui->typed + length, text, strlen(text) + 1);
    ui->replace_typed = false;
}

void ui_backspace(widgets *ui) {
    size_t length = ui->replace_typed ? 0 : strlen(ui->typed);
    while (length && (ui->typed[--length] & 0xC0) == 0x80) continue;
    ui->typed[length] = 0;
    ui->replace_typed = false;
}

static void take_focus(widgets *ui, uint32_t id, const char *text) {
    ui->focus = id;
    ui->replace_typed = true;
    ui_type(ui, text);
    ui->replace_typed = true;
}

static rect inside_field(const widgets *ui, rect r) { return inset(r, 4 * ui->scale); }

/* While it is typed, the end of the text stays in view. */
static void draw_field(widgets *ui, rect r, bool focused, const char *text) {
    draw_rounded(ui->canvas, r, 4 * ui->scale,
                 focused            ? look->sky
                 : ui_hovers(ui, r) ? look->dimmed
                                    : look->control);
    draw_rounded(ui->canvas, inset(r, ui->scale), 3 * ui->scale, look->field);
    if (focused) ui->focused_place = r;
    rect inside = inside_field(ui, r);
    double width = text_width(ui->font, text),
           end = inside.x + (focused ? fmin(width, inside.width - ui->scale) : width);
    pixel_box before = canvas_clip(ui->canvas, inside);
    ui->cut_texts += !focused && width > inside.width && g_ascii_isdigit(text[*text == '-']);
    if (focused)
        draw_rect(ui->canvas,
                  ui->replace_typed ? (rect){end - width, r.y, width, r.height}
                                    : (rect){end, r.y, ui->scale, r.height},
                  ui->replace_typed ? ACCENT : look->ink);
    draw_text(ui->canvas, ui->font, (jo_point){end, center_of(r).y}, ALIGN_RIGHT,
              focused && ui->replace_typed ? 0xFFFFFF : look->ink, text);
    ui->canvas->clip = before;
}

static bool slide(widgets *ui, rect r, const char *name, double *value, number_range range) {
    rect track = {r.x + 7 * ui->scale, center_of(r).y - 2 * ui->scale, r.width - 16 * ui->scale,
                  4 * ui->scale};
    bool logarithmic = range.spacing == LOGARITHMIC;
    double low = logarithmic ? log(range.low) : range.low,
           span = (logarithmic ? log(range.high) : range.high) - low, before = *value;
    if (ui_dragged(ui, r, name) && (ui->pressed || ui->moved)) {
        double wanted = low + span * limit((ui->pointer.x - track.x) / track.width, 0, 1);
        double unit = range.spacing == WHOLE_NUMBERS
                          ? 1
                          : pow(10, floor(log10(logarithmic ? exp(wanted) / 10 : span / 50)));
        *value = round((logarithmic ? exp(wanted) : wanted) / unit) * unit + 0;
    }
    double share = limit(((logarithmic ? log(fmax(*value, 1e-300)) : *value) - low) / span, 0, 1);
    draw_rounded(ui->canvas, track, 2 * ui->scale, look->hovered);
    if (isnan(*value)) return false;
    track.width *= share;
    draw_rounded(ui->canvas, track, 2 * ui->scale, look->sky);
    draw_disc(ui->canvas, (jo_point){track.x + track.width, center_of(r).y}, 6 * ui->scale,
              solid(look->ink));
    return (float)*value != (float)before;
}

static phrase say_briefly(double value) {
    if (isnan(value)) return say("mixed");
    if (fabs(value) < 5e-10) return say("0");
    return fabs(value) < 1e-4 || fabs(value) >= 1e6 ? say("%.2g", value)
           : fabs(value) >= 1e3                     ? say("%.0f", value)
           : fabs(value) < 1                        ? say("%.3g", round(value * 1e5) / 1e5)
                                                    : say("%.4g", value);
}

/* An exponent has no plus sign or leading zero. */
static phrase say_digits(double value, int digits) {
    phrase whole = say("%.*g", digits, value);
    const char *mark = strchr(whole.text, 'e');
    if (!mark) return whole;
    return say("%.*se%ld", (int)(mark - whole.text), whole.text, strtol(mark + 1, NULL, 10));
}

/* A number that is cut reads as another, so a long one gives up digits. */
static phrase say_to_fit(const widgets *ui, double value, double width) {
    phrase shown = say_briefly(value);
    for (int digits = 3; digits > 0 && text_width(ui->font, shown.text) > width; digits--)
        shown = say_digits(value, digits);
    return shown;
}

/* Returns whether something was typed, and accepted. Fields are told apart by their order, so that
 * they keep the focus while they scroll. */
static bool edit_field(widgets *ui, rect r, const char *label, const char *text) {
    uint32_t id = ui_identify((rect){++ui->fields}, label);
    bool accepted = ui->focus == id && ui->typing != TYPING_GOES_ON && !ui->replace_typed;
    if (ui->wanted_field == ui->fields) ui->revealed = r;
    if (ui_clicked(ui, r, label) || ui->wanted_field == ui->fields) take_focus(ui, id, text);
    if (ui->focus == id) ui->focused_field = ui->fields;
    draw_field(ui, r, ui->focus == id, ui->focus == id ? ui->typed : text);
    return accepted;
}

const char *ui_text(widgets *ui, rect r, const char *label, const char *text, const char *tip) {
    ui_tip(ui, r, tip);
    ui_note(ui, cut_left(ui, &r, text_width(ui->small_font, label) / ui->scale + 10), ALIGN_LEFT,
            look->faint, label);
    return edit_field(ui, r, label, text ? text : "") ? ui->typed : NULL;
}

bool ui_number(widgets *ui, rect r, const char *label, double *value, number_range range,
               const char *tip) {
    ui_tip(ui, r, tip);
    rect field = cut_right(ui, &r, 60);
    ui_note(ui,
            cut_left(ui, &r,
                     r.width > 170 * ui->scale ? 98
                                               : text_width(ui->small_font, label) / ui->scale + 4),
            ALIGN_LEFT, look->faint, label);
    bool changed = slide(ui, r, label, value, range);
    phrase shown = say_to_fit(ui, *value, inside_field(ui, field).width);
    if (!edit_field(ui, field, label, shown.text)) return changed;
    fault why;
    changed = evaluate(ui->typed, value, &why);
    if (!changed) ui->complaint = say("%s: %s", label, why.text);
    if (range.spacing == WHOLE_NUMBERS) *value = round(*value);
    return changed;
}

bool ui_text_field(widgets *ui, rect r, const char *name, char *text, size_t size) {
    uint32_t id = ui_identify(r, name);
    if (ui->focus != id) take_focus(ui, id, text);
    text[0] = 0;
    strncat(text, ui->typed, size - 1);
    draw_field(ui, r, true, text);
    return ui->typing == TYPING_ACCEPTED;
}

bool ui_key(widgets *ui, rect r, const char *label, key_code *key, const char *tip) {
    uint32_t id = ui_identify(r, label);
    bool listens = ui->listener == id;
    ui_note(ui, cut_left(ui, &r, text_width(ui->small_font, label) / ui->scale + 8), ALIGN_LEFT,
            look->faint, label);
    if (ui_button(ui, r, listens ? "Press a key" : say_key(*key).text,
                  listens ? BUTTON_ON : BUTTON_PLAIN,
                  say("%s. Click, and press a key, or Backspace for none.", tip).text))
        ui->listener = id;
    if (listens && ui->heard) *key = ui->key;
    return listens && ui->heard;
}
