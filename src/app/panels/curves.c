#include "curves.h"

#include "app/timeline/past_table.h"
#include "base/numbers.h"
#include "scene/palette.h"
#include "view/theme.h"
#include "view/trails.h"

#include <math.h>

/* Its body's, unless an earlier line has that. */
uint32_t color_of_line(const app *a, const past *p, uint32_t subject) {
    uint32_t colors[MOST_WATCHED];
    if (subject == p->subjects.count) return PALE_INK;
    for (uint32_t i = 0, spare = 0; i <= subject; i++) {
        jo_body_state body;
        colors[i] = p->of_joint || jo_world_state(world_of(a), p->subjects.items[i], &body)
                        ? series_colors[i]
                        : own_color(body.tag, body.id, (jo_body_type)body.type);
        for (uint32_t k = 0; k < i;)
            if (colors[k++] == colors[i]) colors[i] = series_colors[spare++ % SERIES_COLORS], k = 0;
    }
    return look->kind == THEME_DARK ? legible(colors[subject]) : colors[subject];
}

static uint32_t color_of(const app *a, const past *p, uint32_t subject, bool kept) {
    uint32_t color = color_of_line(a, p, subject);
    return kept ? mix(color, look->panel, 150) : color;
}

/* What a body has when it moves by its own size in 60 steps. */
static double usual_span(const app *a, quantity q) {
    jo_body_state body;
    if (a->probe.now.of_joint || jo_world_state(world_of(a), a->probe.now.subjects.items[0], &body))
        return 0;
    double length = body.half_size.x + body.half_size.y,
           rate = 1 / (60 * step_length(&a->sim->scene)), speed = length * rate;
    return (q <= QUANTITY_Y                                ? length
            : q == QUANTITY_ANGLE                          ? 1
            : q <= QUANTITY_SPEED                          ? speed
            : q == QUANTITY_SPIN                           ? rate
            : q <= QUANTITY_ACCELERATION                   ? speed * rate
            : q <= QUANTITY_MOMENTUM_Y                     ? body.mass * speed
            : q <= QUANTITY_ENERGY || q == QUANTITY_TORQUE ? body.mass * speed * speed
                                                           : body.mass * speed * rate);
}

static void draw_trace(app *a, const past *p, uint32_t subject, uint32_t color) {
    trail_pen nib = {&a->stage.screen, &a->stage.camera, jo_world_settings(world_of(a)).periodic,
                     a->stage.ui.scale, color};
    EACH (m, p->moments) trail_to(&nib, m->of[subject].exists ? &m->of[subject].position : NULL);
}

void draw_traces(app *a) {
    for (int kept = 1; kept >= 0 && a->sim->scene.view.traces; kept--) {
        const past *p = kept ? &a->probe.kept : &a->probe.now;
        for (uint32_t i = 0; i < p->subjects.count && !p->of_joint; i++)
            draw_trace(a, p, i, color_of(a, p, i, kept));
    }
}

static jo_point point_in(const app *a, const past *p, size_t index, uint32_t subject) {
    const viewing *view = &a->sim->scene.view;
    return (jo_point){value_in(p, index, subject, view->against),
                      value_in(p, index, subject, view->plot)};
}

/* The moments that are shown: with a span, those of the last steps. */
typedef struct {
    size_t from, to;
} stretch;

static stretch shown_of(const app *a, const past *p) {
    size_t span = a->stage.plot.span;
    if (!span) return (stretch){0, p->moments.count};
    double end = (double)(steps_done(&a->sim->scene) - p->first + 1),
           count = (double)p->moments.count;
    return (stretch){(size_t)limit(end - (double)span, 0, count), (size_t)limit(end, 0, count)};
}

/* Where there are too many points, each run of them gives its lowest and highest, so no peak is
 * lost. */
static void add_curve(const app *a, const past *p, uint32_t subject, series *line) {
    stretch shown = shown_of(a, p);
    size_t run = shown.to - shown.from <= MAX_POINTS
                     ? 1
                     : 2 * (shown.to - shown.from) / (MAX_POINTS - 4) + 1;
    for (size_t start = shown.from; start < shown.to; start += run) {
        jo_point low = {NAN, INFINITY}, high = {NAN, -INFINITY};
        bool rising = true;
        for (size_t i = start; i < start + run && i < shown.to; i++) {
            jo_point at = point_in(a, p, i, subject);
            if (at.y < low.y) low = at, rising = false;
            if (at.y > high.y) high = at, rising = true;
        }
        series_add(line, rising ? low.x : high.x, rising ? low.y : high.y);
        if (run > 1) series_add(line, rising ? high.x : low.x, rising ? high.y : low.y);
    }
}

chart_frame draw_curves(const app *a, canvas *on, typeface *font, rect place, bool titled) {
    const viewing *view = &a->sim->scene.view;
    phrase along = say("%s, %s", quantities[view->against].name, quantities[view->against].unit);
    chart c;
    phrase names[MOST_WATCHED + 1];
    chart_begin(&c, titled ? quantities[view->plot].name : "", along.text,
                quantities[view->plot].unit);
    c.usual_span = usual_span(a, view->plot);
    c.zoomed = view->plot == QUANTITY_X || view->plot == QUANTITY_Y;
    for (int kept = 1; kept >= 0; kept--) {
        const past *p = kept ? &a->probe.kept : &a->probe.now;
        for (uint32_t i = 0; i < count_lines(p, view); i++) {
            names[i] = say_subject(world_of(a), p, i);
            series *line = chart_add(&c, titled && !kept ? names[i].text : NULL, AS_LINE);
            line->color = color_of(a, p, i, kept);
            add_curve(a, p, i, line);
        }
    }
    return draw_chart(on, font, &c, place);
}

/* The step of the point nearest the pointer; or -1. Unless `subject` is fixed, it is found too. */
static int64_t nearest_step(const app *a, uint32_t *subject, bool fixed) {
    const past *p = &a->probe.now;
    stretch shown = shown_of(a, p);
    jo_point pointer = a->stage.ui.pointer;
    double least = INFINITY, upright = a->sim->scene.view.against ? 1 : 0.01;
    int64_t best = -1;
    for (uint32_t line = 0, only = *subject; line < count_lines(p, &a->sim->scene.view); line++) {
        for (size_t i = shown.from; i < shown.to && (!fixed || line == only); i++) {
            jo_point value = point_in(a, p, i, line),
                     at = place_on(&a->stage.plot.frame, value.x, value.y);
            double off = pow(at.x - pointer.x, 2) + upright * pow(at.y - pointer.y, 2);
            if (off < least && isfinite(value.y))
                least = off, best = p->first + (int64_t)i, *subject = line;
        }
    }
    return best;
}

/* Draws a ring there. NaN if that step is not shown. */
static jo_point mark_step(app *a, uint32_t subject, int64_t step) {
    const past *p = &a->probe.now;
    stretch shown = shown_of(a, p);
    if (subject > p->subjects.count || step < p->first + (int64_t)shown.from ||
        step >= p->first + (int64_t)shown.to)
        return (jo_point){NAN, NAN};
    jo_point value = point_in(a, p, (size_t)(step - p->first), subject);
    if (isfinite(value.x + value.y))
        draw_disc(&a->stage.screen, place_on(&a->stage.plot.frame, value.x, value.y),
                  4 * a->stage.ui.scale, outline(look->yellow, 1.5 * a->stage.ui.scale));
    return value;
}

static phrase read_off(app *a, bool hovered) {
    const plot_state *s = &a->stage.plot;
    const viewing *view = &a->sim->scene.view;
    const char *up = quantities[view->plot].unit, *along = quantities[view->against].unit;
    uint32_t subject = s->subject;
    if (s->sloped && s->ends[0] != s->ends[1]) {
        jo_point from = mark_step(a, subject, s->ends[0]), to = mark_step(a, subject, s->ends[1]);
        double slope = (to.y - from.y) / (to.x - from.x);
        if (isfinite(slope)) {
            draw_line(&a->stage.screen, place_on(&s->frame, from.x, from.y),
                      place_on(&s->frame, to.x, to.y), a->stage.ui.scale, look->yellow);
            return say("Slope %.4g %s per %s, over %.3g %s", slope, up, along, fabs(to.x - from.x),
                       along);
        }
    }
    int64_t step = hovered ? nearest_step(a, &subject, false) : -1;
    jo_point value = mark_step(a, subject, step);
    if (isfinite(value.y)) return say("%.4g %s at %.4g %s", value.y, up, value.x, along);
    return say(a->probe.shadow.world ? "Going over the past…"
                                     : "Point to read, drag for a slope, wheel to zoom");
}

void lay_out_curves(app *a, rect place) {
    widgets *ui = &a->stage.ui;
    plot_state *s = &a->stage.plot;
    size_t count = a->probe.now.moments.count;
    if (ui_hovers(ui, place) && ui->wheel != 0) {
        s->span = (size_t)fmax((double)(s->span ? s->span : count) * pow(0.75, ui->wheel), 8);
        if (s->span >= count) s->span = 0;
    }
    if (ui_dragged(ui, place, "plot") && ui->held) {
        s->ends[1] = nearest_step(a, &s->subject, !ui->pressed);
        if (ui->pressed) s->ends[0] = s->ends[1], s->sloped = true;
    }
    if (!ui->drawing) return;
    s->frame = draw_curves(a, &a->stage.screen, ui->small_font, place, false);
    phrase shown = read_off(a, ui_hovers(ui, place));
    ui_note(ui, cut_top(ui, &place, 14), ALIGN_LEFT,
            g_ascii_isdigit(*shown.text) || *shown.text == '-' || s->sloped ? look->yellow
                                                                            : look->faint,
            shown.text);
}
