#include "sweep_output.h"
#include "scene/link.h"

#include "base/arithmetic.h"
#include "base/colors.h"
#include "base/files.h"
#include "record/experiments.h"
#include "terminal.h"

#include <math.h>
#include <string.h>

/* Of the keys from `first` on. */
static phrase say_keys(const sweep_table *t, size_t run, size_t first) {
    phrase said = {""};
    for (size_t key = first; key < t->key_count; key++)
        said = say("%s%s%s=%s", said.text, key > first ? " " : "", t->keys[key],
                   value_in_run(t, run, key));
    return said;
}

phrase say_combination(const sweep_table *t, size_t run) {
    return t->key_count ? say_keys(t, run, 0) : say("as it is");
}

/* The error is the standard error of the mean, and NaN for a single run. */
typedef struct {
    double mean, error;
} estimate;

/* Over the seeds of the combination that starts at a run. */
static estimate estimate_of(const sweep_table *t, size_t first, size_t result) {
    double count = 0, mean = 0, squares = 0;
    for (const sweep_row *row = t->rows + first; row < t->rows + first + t->options->seeds; row++) {
        if (!row->done || !isfinite(row->values[result])) continue;
        double off = row->values[result] - mean;
        mean += off / ++count;
        squares += off * (row->values[result] - mean);
    }
    return (estimate){count > 0 ? mean : NAN, sqrt(squares / (count * (count - 1)))};
}

static bool is_theory(const sweep_table *t, size_t result) {
    return result < t->result_count && g_str_has_suffix(t->results[result], "_theory");
}

static phrase say_estimate(const sweep_table *t, size_t first, size_t result) {
    estimate e = estimate_of(t, first, result);
    double theory = is_theory(t, result + 1) ? estimate_of(t, first, result + 1).mean : NAN;
    return say("%s%s%s", say_finding(e.mean).text, e.error > 0 ? say(" ± %.2g", e.error).text : "",
               isfinite(theory) ? say(", in theory %s", say_finding(theory).text).text : "");
}

/* What is said of the whole: its warnings, and the power that its experiment tests, by least
 * squares. */
static phrase say_verdict(const sweep_table *t) {
    double count = 0, x = 0, y = 0, xx = 0, xy = 0;
    size_t warned = 0;
    for (const sweep_row *row = t->rows; row < t->rows + t->run_count; row++) {
        warned += row->warned;
        if (!row->done || !(row->values[2] > 0 && row->values[4] > 0)) continue;
        double along = log(row->values[4]), up = log(row->values[2]);
        count++, x += along, y += up, xx += along * along, xy += along * up;
    }
    bool tested = t->power != 0 && t->key_count == 1 && !strcmp(t->keys[0], t->power_key) &&
                  t->values[0]->len > 1;
    return say("%s%s",
               tested ? say("%s goes as %s to the power %.2f, in theory %g. ", t->results[2],
                            t->results[4], (count * xy - x * y) / (count * xx - x * x), t->power)
                            .text
                      : "",
               warned ? say("%zu of the runs may be wrong, as their step is too long; `jostle run` "
                            "names the step to use.",
                            warned)
                            .text
                      : "");
}

static void add_estimates(const sweep_table *t, size_t first, size_t result, chart *c) {
    size_t count = t->key_count ? t->values[0]->len : 1, stride = t->run_count / count;
    uint32_t color = series_colors[c->count / 2];
    series *line = chart_add(
               c, t->key_count > 1 ? g_intern_string(say_keys(t, first, 1).text) : "measured",
               AS_MARKED_LINE),
           *bars = chart_add(c, NULL, AS_ERROR_BARS);
    series *theory = t->key_count <= 1 && is_theory(t, result + 1) &&
                             isfinite(estimate_of(t, first, result + 1).mean)
                         ? chart_add(c, "theory", AS_LINE)
                         : NULL;
    line->color = bars->color = color;
    if (theory) theory->color = ORANGE;
    for (size_t i = 0; i < count; i++) {
        double x = (double)i;
        estimate e = estimate_of(t, first + i * stride, result);
        if (t->key_count) evaluate(t->values[0]->pdata[i], &x, &(fault){0});
        series_add(line, x, e.mean);
        series_add(bars, x, e.mean - e.error), series_add(bars, x, e.mean + e.error);
        if (theory) series_add(theory, x, estimate_of(t, first + i * stride, result + 1).mean);
    }
}

/* Against the first key, with a line for each of the first few combinations of the others. */
static void report_result(report *page, const sweep_table *t, size_t result) {
    chart c;
    size_t stride = t->run_count / (t->key_count ? t->values[0]->len : 1);
    chart_begin(&c, t->results[result], t->key_count ? t->keys[0] : "", "");
    c.zoomed = true;
    for (size_t first = 0; first < stride && c.count < MAX_SERIES;
         first += (size_t)t->options->seeds)
        add_estimates(t, first, result, &c);
    report_chart(page, &c);
}

static bool write_report(const sweep_table *t, fault *why) {
    report page;
    report_begin(&page, say("Jostle sweep: %s", is_link(t->options->scene)
                                                    ? "a shared scene"
                                                    : file_name_of(t->options->scene).text)
                            .text);
    report_paragraph(
        &page,
        say("Each point is the mean of %lld run%s, and its bar is the standard error. %s",
            (long long)t->options->seeds, plural((size_t)t->options->seeds), say_verdict(t).text)
            .text);
    for (size_t result = 0; result < t->result_count; result++)
        if (!is_theory(t, result)) report_result(&page, t, result);
    report_heading(&page, "Means");
    report_row(&page, "Run\tResult\tValue");
    for (size_t first = 0; first < t->run_count; first += (size_t)t->options->seeds)
        for (size_t result = 0; result < t->result_count; result++)
            if (!is_theory(t, result))
                report_row(&page, say("%s\t%s\t%s", result ? "" : say_combination(t, first).text,
                                      t->results[result], say_estimate(t, first, result).text)
                                      .text);
    report_heading(&page, "To repeat it with Jostle " JO_VERSION);
    report_command_line(&page, t->options);
    return report_save(&page, t->options->report, why);
}

/* Of an experiment, only its findings are printed. */
bool present_sweep(const sweep_table *t, fault *why) {
    FILE *stream = summary_stream(t->options);
    for (size_t first = 0; first < t->run_count; first += (size_t)t->options->seeds) {
        bool any = false;
        for (size_t run = first; run < first + (size_t)t->options->seeds; run++)
            any |= t->rows[run].done;
        if (!any) continue;
        fprintf(stream, "%s\n", say_combination(t, first).text);
        for (size_t result = 0; result < t->result_count; result++)
            if (!is_theory(t, result) && is_theory(t, result + 1) == is_theory(t, 1))
                fprintf(stream, "  %-27s %s\n", t->results[result],
                        say_estimate(t, first, result).text);
    }
    if (*say_verdict(t).text) fprintf(stream, "%s\n", say_verdict(t).text);
    return !t->options->report || write_report(t, why);
}
