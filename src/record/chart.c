#include "chart.h"

#include "base/colors.h"
#include "base/numbers.h"
#include "base/phrase.h"

#include <math.h>
#include <stdio.h>

const uint32_t series_colors[SERIES_COLORS] = {SKY, ORANGE, GREEN, PINK, YELLOW, PALE_INK};

void chart_begin(chart *c, const char *title, const char *x_label, const char *y_label) {
    c->title = title;
    c->x_label = x_label;
    c->y_label = y_label;
    c->count = 0;
    c->zoomed = false;
    c->usual_span = 0;
}

series *chart_add(chart *c, const char *name, series_style style) {
    series *s = &c->series[c->count++];
    s->name = name;
    s->style = style;
    s->color = series_colors[(c->count - 1) % SERIES_COLORS];
    s->count = 0;
    return s;
}

void series_add(series *s, double x, double y) {
    if (s->count == MAX_POINTS || !isfinite(x + y)) return;
    s->x[s->count] = x;
    s->y[s->count++] = y;
}

static double bar_width(const series *s) {
    return s->style != AS_BARS ? 0 : s->count > 1 ? s->x[1] - s->x[0] : 1;
}

/* With at most about `ticks` ticks, each 1, 2 or 5 times a power of ten. */
static chart_axis fit_axis(const chart *c, bool vertical, double ticks) {
    chart_axis a = {vertical && !c->zoomed ? 0 : INFINITY, vertical && !c->zoomed ? 0 : -INFINITY,
                    0};
    for (const series *s = c->series; s < c->series + c->count; s++) {
        for (size_t i = 0; i < s->count; i++) {
            a.low = fmin(a.low, vertical ? s->y[i] : s->x[i] - bar_width(s) / 2);
            a.high = fmax(a.high, vertical ? s->y[i] : s->x[i] + bar_width(s) / 2);
        }
    }
    if (a.low > a.high) a.low = 0;
    if (vertical && a.high - a.low < 1e-3 * c->usual_span) a.high = a.low + c->usual_span;
    if (!(a.high - a.low > fmax(1e-5 * fabs(a.low), 1e-30))) a.high = a.low + fmax(1, fabs(a.low));
    double wanted = (a.high - a.low) / fmax(ticks, 2), power = pow(10, floor(log10(wanted)));
    a.tick = power * (wanted > 5 * power ? 10 : wanted > 2 * power ? 5 : wanted > power ? 2 : 1);
    if (vertical)
        a = (chart_axis){floor(a.low / a.tick + 0.02) * a.tick,
                         ceil(a.high / a.tick - 0.02) * a.tick, a.tick};
    return a;
}

static phrase tick_label(double value, chart_axis a) {
    double top = fmax(fabs(a.low), fabs(a.high));
    if (fabs(value) < a.tick / 2) return say("0");
    if (top >= 1e9 || top < 1e4) return say("%.5g", value);
    return top >= 1e6 ? say("%.5gM", value / 1e6) : say("%.5gk", value / 1e3);
}

jo_point place_on(const chart_frame *f, double x, double y) {
    return (jo_point){f->plot.x + f->plot.width * (x - f->x.low) / (f->x.high - f->x.low),
                      f->plot.y +
                          f->plot.height * limit((f->y.high - y) / (f->y.high - f->y.low), 0, 1)};
}

static void fill_between(const pen *p, jo_point a, jo_point b, uint32_t color) {
    p->fill(p->context, (jo_point[]){a, {b.x, a.y}, b, {a.x, b.y}}, 4, color);
}

static void draw_axes(const chart_frame *f) {
    const pen *p = f->pen;
    for (int i = 0; i <= (int)lround((f->y.high - f->y.low) / f->y.tick); i++) {
        double y = f->y.low + i * f->y.tick;
        jo_point ends[] = {place_on(f, f->x.low, y), place_on(f, f->x.high, y)};
        p->line(p->context, ends, 2, p->em / 12, GRID_LINE);
        p->text(p->context, (jo_point){ends[0].x - p->em / 2, ends[0].y}, ALIGN_RIGHT, FAINT_INK,
                tick_label(y, f->y).text);
    }
    double first = ceil(f->x.low / f->x.tick) * f->x.tick;
    for (int i = 0; first + i * f->x.tick <= f->x.high; i++) {
        jo_point at = place_on(f, first + i * f->x.tick, f->y.low);
        p->line(p->context, (jo_point[]){at, {at.x, at.y + p->em / 4}}, 2, p->em / 12, FAINT_INK);
        p->text(p->context, (jo_point){at.x, at.y + p->em}, ALIGN_CENTER, FAINT_INK,
                tick_label(first + i * f->x.tick, f->x).text);
    }
}

static void draw_series(const chart_frame *f, const series *s, uint32_t color) {
    const pen *p = f->pen;
    jo_point points[MAX_POINTS];
    double half = 0.44 * bar_width(s), mark = p->em / 4;
    for (size_t i = 0; i < s->count; i++) {
        jo_point at = points[i] = place_on(f, s->x[i], s->y[i]);
        if (s->style == AS_BARS && s->y[i] > 0)
            fill_between(p, place_on(f, s->x[i] - half, 0), place_on(f, s->x[i] + half, s->y[i]),
                         color);
        if (s->style == AS_ERROR_BARS)
            p->line(p->context, (jo_point[]){{at.x - mark, at.y}, {at.x + mark, at.y}}, 2,
                    p->em / 10, color);
        if (s->style == AS_ERROR_BARS && i % 2)
            p->line(p->context, &points[i - 1], 2, p->em / 10, color);
        if (s->style == AS_MARKED_LINE)
            fill_between(p, (jo_point){at.x - mark, at.y - mark},
                         (jo_point){at.x + mark, at.y + mark}, color);
    }
    if (s->style != AS_BARS && s->style != AS_ERROR_BARS && s->count > 1)
        p->line(p->context, points, s->count, p->em / 8, color);
}

static jo_point on_circle(jo_point center, double radius, double angle) {
    return (jo_point){center.x + radius * cos(angle), center.y - radius * sin(angle)};
}

static void draw_rose(const series *s, const pen *p, rect place) {
    jo_point center = {place.x + place.width / 2, place.y + place.height / 2}, ring[49];
    double radius = fmin(place.width, place.height) / 2, most = 0,
           half = 0.9 * PI / (double)s->count;
    for (size_t i = 0; i < s->count; i++) most = fmax(most, s->y[i]);
    for (size_t i = 0; i < COUNT(ring); i++)
        ring[i] = on_circle(center, radius, PI * (double)i / 24);
    p->line(p->context, ring, COUNT(ring), p->em / 12, GRID_LINE);
    p->text(p->context, on_circle(center, radius + p->em / 2, 0), ALIGN_LEFT, FAINT_INK, "0°");
    p->text(p->context, on_circle(center, radius + p->em / 2, PI), ALIGN_RIGHT, FAINT_INK, "180°");
    p->text(p->context, on_circle(center, radius + p->em, PI / 5), ALIGN_LEFT, FAINT_INK,
            say_count((size_t)most).text);
    for (size_t i = 0; i < s->count; i++) {
        if (!(s->y[i] > 0)) continue;
        double reach = radius * s->y[i] / most;
        jo_point petal[] = {center, on_circle(center, reach, s->x[i] - half),
                            on_circle(center, reach, s->x[i] + half)};
        p->fill(p->context, petal, 3, SKY);
    }
}

/* From the right, on as many lines as it takes. Returns the middle of the last line. */
static double draw_legend(const chart *c, const pen *p, rect place, double y, double taken) {
    double right = place.x + place.width;
    for (size_t i = c->count; i-- > 0;) {
        if (!c->series[i].name) continue;
        double width = p->measure(p->context, c->series[i].name) + p->em;
        if (right - width < place.x + taken) {
            right = place.x + place.width;
            y += 1.25 * p->em;
            taken = 0;
        }
        p->text(p->context, (jo_point){right, y}, ALIGN_RIGHT, FAINT_INK, c->series[i].name);
        fill_between(p, (jo_point){right - width, y - 0.3 * p->em},
                     (jo_point){right - width + 0.6 * p->em, y + 0.3 * p->em}, c->series[i].color);
        right -= width + 0.8 * p->em;
    }
    return y;
}

chart_frame chart_draw(const chart *c, const pen *p, rect place) {
    double em = p->em, bottom = place.y + place.height;
    p->text(p->context, (jo_point){place.x, place.y + 0.7 * em}, ALIGN_LEFT, PALE_INK, c->title);
    p->text(p->context, (jo_point){place.x, place.y + 2 * em}, ALIGN_LEFT, FAINT_INK, c->y_label);
    double top =
        draw_legend(c, p, place, place.y + 2 * em, p->measure(p->context, c->y_label) + em) +
        1.3 * em;
    if (c->count && c->series[0].style == AS_ROSE) {
        draw_rose(c->series, p, (rect){place.x, top - em / 2, place.width, bottom - top});
        return (chart_frame){0};
    }
    chart_frame f = {p, {0, top, 0, bottom - top - 3 * em}};
    f.y = fit_axis(c, true, f.plot.height / (1.7 * em));
    double margin = 2 * em;
    for (int i = 0; i < 3; i++)
        margin = fmax(margin,
                      p->measure(p->context,
                                 tick_label(i == 2 ? f.y.low : f.y.high - i * f.y.tick, f.y).text));
    f.plot.x = place.x + margin + em / 2;
    f.plot.width = place.width - margin - 2 * em;
    f.x = fit_axis(c, false, f.plot.width / (3.5 * em));
    draw_axes(&f);
    p->text(p->context, (jo_point){f.plot.x + f.plot.width / 2, bottom - 0.8 * em}, ALIGN_CENTER,
            FAINT_INK, c->x_label);
    for (size_t i = 0; i < c->count; i++) draw_series(&f, &c->series[i], c->series[i].color);
    return f;
}
