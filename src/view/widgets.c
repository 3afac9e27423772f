#include "widgets.h"

#include "base/numbers.h"
#include "theme.h"

#include <math.h>

bool ui_set_scale(widgets *ui, double scale, fault *why) {
    if (ui->font && scale == ui->scale) return true;
    typeface *font = typeface_open((int)(13 * scale + 0.3), why),
             *small = font ? typeface_open((int)(11 * scale + 0.3), why) : NULL;
    typeface *large = small ? typeface_open((int)(16 * scale + 0.3), why) : NULL;
    if (!large) {
        typeface_close(font);
        typeface_close(small);
        return false;
    }
    ui_free(ui);
    ui->font = font;
    ui->small_font = small;
    ui->large_font = large;
    ui->scale = scale;
    return true;
}

void ui_free(widgets *ui) {
    typeface_close(ui->font);
    typeface_close(ui->small_font);
    typeface_close(ui->large_font);
    ui->font = ui->small_font = ui->large_font = NULL;
}

void ui_begin(widgets *ui, bool drawing) {
    canvas *c = ui->canvas;
    ui->drawing = drawing;
    ui->reach = (rect){0, 0, c->width, c->height};
    c->clip = drawing ? (pixel_box){0, 0, c->width, c->height} : (pixel_box){0};
    ui->over = false;
    ui->cut_texts = ui->fields = 0;
    *ui->tip.text = 0;
}

static void draw_tip(widgets *ui) {
    double pad = 7 * ui->scale,
           width = fmin(text_width(ui->font, ui->tip.text) + 1, 300 * ui->scale);
    rect owner = ui->tip_owner, box = {0, owner.y + owner.height + pad, width + 2 * pad,
                                       paragraph_height(ui, width, ui->tip.text) + pad};
    box.x = limit(owner.x, 0, ui->canvas->width - box.width);
    if (box.y + box.height > ui->canvas->height) box.y = owner.y - box.height - pad;
    draw_rounded(ui->canvas, box, 5 * ui->scale, look->ink);
    ui_paragraph(ui, &(rect){box.x + pad, box.y + pad / 2, width, 0}, look->panel, ui->tip.text);
}

void ui_end(widgets *ui) {
    ui->tip_is_spent = ui->held || (ui->tip_is_spent && !ui->moved);
    if (*ui->tip.text && !ui->tip_is_spent && !ui->focus) draw_tip(ui);
    if (!ui->held) ui->active = 0;
    if (ui->heard || ui->pressed) ui->listener = 0, ui->heard = false;
    if (ui->typing != TYPING_GOES_ON) ui->focus = 0;
    ui->wanted_field =
        ui->typing < TYPING_ON_TO_NEXT || !ui->fields
            ? 0
            : (ui->focused_field + (ui->typing == TYPING_ON_TO_NEXT ? 0 : ui->fields - 2)) %
                      ui->fields +
                  1;
    ui->typing = TYPING_GOES_ON;
    ui->pressed = ui->released = ui->moved = false;
    ui->wheel = 0;
}

rect cut_top(const widgets *ui, rect *from, double size) {
    rect strip = {from->x, from->y, from->width, round(size * ui->scale)};
    from->y += strip.height;
    from->height -= strip.height;
    return strip;
}

rect cut_bottom(const widgets *ui, rect *from, double size) {
    from->height -= round(size * ui->scale);
    return (rect){from->x, from->y + from->height, from->width, round(size * ui->scale)};
}

rect cut_left(const widgets *ui, rect *from, double size) {
    rect strip = {from->x, from->y, round(size * ui->scale), from->height};
    from->x += strip.width;
    from->width -= strip.width;
    return strip;
}

rect cut_right(const widgets *ui, rect *from, double size) {
    from->width -= round(size * ui->scale);
    return (rect){from->x + from->width, from->y, round(size * ui->scale), from->height};
}

rect next_row(const widgets *ui, rect *from) {
    rect row = cut_top(ui, from, ROW_HEIGHT);
    cut_top(ui, from, GAP);
    return row;
}

rect cell_of(const widgets *ui, rect row, int index, int count) {
    double gap = GAP * ui->scale, pitch = (row.width + gap) / count;
    return (rect){row.x + index * pitch, row.y, pitch - gap, row.height};
}

bool ui_hovers(const widgets *ui, rect r) {
    return rect_holds(r, ui->pointer) && rect_holds(ui->reach, ui->pointer);
}

void ui_tip(widgets *ui, rect r, const char *tip) {
    if (!tip || !ui_hovers(ui, r)) return;
    ui->tip = say("%s", tip);
    ui->tip_owner = r;
}

void ui_panel(widgets *ui, rect r, double radius, uint32_t color) {
    ui->over |= rect_holds(r, ui->pointer);
    draw_rounded(ui->canvas, r, radius * ui->scale, color);
}

/* What doesn't fit ends in an ellipsis. */
static void write_in(widgets *ui, typeface *face, rect r, alignment align, uint32_t color,
                     const char *text) {
    phrase shorter;
    if (!ui->drawing) return;
    if (text_width(face, text) > r.width + 1) {
        shorter =
            say("%.*s…",
                (int)fmin((double)text_fitting(face, text, r.width - text_width(face, "…")), 250),
                text);

        text = shorter.text;
        ui->cut_texts++;
    }
    draw_text(ui->canvas, face, (jo_point){r.x + r.width * (int)align / 2, center_of(r).y}, align,
              color, text);
}

void ui_label(widgets *ui, rect r, alignment align, uint32_t color, const char *text) {
    write_in(ui, ui->font, r, align, color, text);
}
void ui_note(widgets *ui, rect r, alignment align, uint32_t color, const char *text) {
    write_in(ui, ui->small_font, r, align, color, text);
}

void ui_paragraph(widgets *ui, rect *from, uint32_t color, const char *text) {
    for (size_t length; *text; text += length + (text[length] == ' ' || text[length] == '\n')) {
        length = first_line(ui->font, text, from->width);
        rect line = cut_top(ui, from, 18);
        if (color != CLEAR)
            ui_label(ui, line, ALIGN_LEFT, color, say("%.*s", (int)length, text).text);
    }
}

double paragraph_height(widgets *ui, double width, const char *text) {
    rect room = {0, 0, width, 0};
    ui_paragraph(ui, &room, CLEAR, text);
    return room.y;
}

/* FNV-1a of the name, and of the place, since names repeat. */
uint32_t ui_identify(rect r, const char *name) {
    uint32_t hash = 2166136261U ^ (uint32_t)(int)(r.x * 4099 + r.y);
    for (; *name; name++) hash = (hash ^ (unsigned char)*name) * 16777619U;
    return hash | 1;
}

bool ui_dragged(widgets *ui, rect r, const char *name) {
    if (ui->pressed && ui_hovers(ui, r)) ui->active = ui_identify(r, name);
    return ui->active == ui_identify(r, name);
}

bool ui_clicked(widgets *ui, rect r, const char *name) {
    return ui_dragged(ui, r, name) && ui->released && ui_hovers(ui, r);
}

bool ui_button(widgets *ui, rect r, const char *label, button_look kind, const char *tip) {
    const uint32_t colors[] = {look->control, ACCENT, ALERT, CLEAR, CLEAR};
    uint32_t color = colors[kind];
    if (kind != BUTTON_DISABLED && ui_hovers(ui, r))
        color = color == CLEAR ? look->control : mix(color, look->ink, 24);
    draw_rounded(ui->canvas, r, 5 * ui->scale, color);
    ui_label(ui, r, ALIGN_CENTER,
             kind == BUTTON_DISABLED                     ? look->dimmed
             : kind == BUTTON_ON || kind == BUTTON_ALERT ? 0xFFFFFF
                                                         : look->ink,
             label);
    ui_tip(ui, r, tip);
    return ui_clicked(ui, r, "button") && kind != BUTTON_DISABLED;
}

bool ui_check(widgets *ui, rect r, const char *label, bool *value, const char *tip) {
    bool changed = ui_clicked(ui, r, label);
    double s = ui->scale;
    *value ^= changed;
    ui_tip(ui, r, tip);
    jo_point at = {r.x + 8 * s, center_of(r).y}, knee = {at.x - s, at.y + 3.5 * s};
    draw_rounded(ui->canvas, (rect){r.x, at.y - 8 * s, 16 * s, 16 * s}, 4 * s,
                 *value ? ACCENT : look->hovered);
    if (*value) {
        draw_line(ui->canvas, (jo_point){at.x - 4 * s, at.y}, knee, 2 * s, 0xFFFFFF);
        draw_line(ui->canvas, knee, (jo_point){at.x + 4 * s, at.y - 3.5 * s}, 2 * s, 0xFFFFFF);
    }
    cut_left(ui, &r, 23);
    ui_label(ui, r, ALIGN_LEFT, look->ink, label);
    return changed;
}

/* Each button has its label's width, and an equal share of what is left. */
bool ui_choice(widgets *ui, rect r, const char *const *labels, int count, int *value,
               const char *tip) {
    double gap = 2 * ui->scale, spare = r.width + gap;
    bool changed = false;
    for (int i = 0; i < count; i++) spare -= text_width(ui->font, labels[i]) + gap;
    for (int i = 0; i < count; i++) {
        r.width = text_width(ui->font, labels[i]) + spare / count;
        if (ui_button(ui, r, labels[i], i == *value ? BUTTON_ON : BUTTON_PLAIN, tip) &&
            i != *value) {
            *value = i;
            changed = true;
        }
        r.x += r.width + gap;
    }
    return changed;
}

rect ui_begin_scroll(widgets *ui, scroller *s, rect window) {
    double hidden = fmax(s->content_height - window.height, 0);
    rect bar = {window.x + window.width - PADDING * ui->scale, window.y, PADDING * ui->scale,
                window.height};
    if (ui_hovers(ui, window)) s->offset -= ui->wheel * 56 * ui->scale;
    if (hidden > 0 && ui_dragged(ui, bar, "scroll bar"))
        s->offset =
            (ui->pointer.y - window.y) / window.height * s->content_height - window.height / 2;
    s->offset = round(limit(s->offset, 0, hidden));
    if (hidden > 0) {
        double share = window.height / s->content_height;
        draw_rounded(ui->canvas,
                     inset((rect){bar.x, bar.y + s->offset * share, bar.width, bar.height * share},
                           3 * ui->scale),
                     2 * ui->scale, look->dimmed);
    }
    s->window = window;
    s->outer_reach = ui->reach;
    s->outer_clip = canvas_clip(ui->canvas, window);
    if (ui->reach.width > 0) ui->reach = window;
    return (rect){window.x + bar.width, window.y - s->offset, window.width - 2 * bar.width, 0};
}

void ui_end_scroll(widgets *ui, scroller *s, rect rest) {
    s->content_height = rest.y + s->offset - s->window.y;
    if (ui->revealed.height > 0 && ui->revealed.x >= s->window.x &&
        ui->revealed.x < s->window.x + s->window.width)
        s->offset += ui->revealed.y - limit(ui->revealed.y, s->window.y,
                                            s->window.y + s->window.height - ui->revealed.height);
    ui->revealed.height = 0;
    ui->canvas->clip = s->outer_clip;
    ui->reach = s->outer_reach;
}
