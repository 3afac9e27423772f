#include "summary.h"

#include "base/files.h"
#include "record/experiments.h"
#include "record/live_charts.h"
#include "record/region_charts.h"
#include "scene/survey.h"
#include "terminal.h"
#include "view/picture.h"
#include "view/png_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A name, a tab and a value on each line. */
typedef struct {
    phrase items[20 + MOST_RESULTS];
    size_t count;
} summary_lines;

static phrase say_hash(const jo_world *world) { return say("%016" PRIx64, jo_world_hash(world)); }

static size_t peak_bytes(const simulation *sim) {
    size_t now = jo_world_profile(sim->scene.world).peak_bytes;
    return now > sim->timing.peak_bytes ? now : sim->timing.peak_bytes;
}

static void add_check(summary_lines *lines, const step_check *check) {
    size_t moved = 0;
    EACH (c, *check) moved += c->moved;
    lines->items[lines->count++] =
        say("Step check\t%zu of %zu results moved by more than their scatter", moved, check->count);
    EACH (c, *check)
        lines->items[lines->count++] =
            say("%s\t%s: %s ± %.2g; %s at half the step, %s at a quarter",
                c->moved ? "  moved" : "  held", c->name, say_finding(c->usual).text, c->scatter,
                say_finding(c->shorter[0]).text, say_finding(c->shorter[1]).text);
}

static json_t *json_check(const step_check *check) {
    json_t *all = json_object();
    EACH (c, *check)
        json_object_set_new(all, c->name,
                            json_pack("{so so so so sb}", "mean", json_figure(c->usual), "scatter",
                                      json_figure(c->scatter), "half_step",
                                      json_figure(c->shorter[0]), "quarter_step",
                                      json_figure(c->shorter[1]), "moved", c->moved));
    return all;
}

static summary_lines lines_of(simulation *sim, outcome how) {
    jo_world *world = sim->scene.world;
    const timing *t = &sim->timing;
    jo_stats stats = jo_world_stats(world);
    jo_profile profile = jo_world_profile(world);
    summary_lines lines = {
        {say("Simulated\t%s step%s, %.6g s", say_count((size_t)how.steps).text,
             plural((size_t)how.steps), (double)how.steps * step_length(&sim->scene)),
         say("Bodies\t%s dynamic, %s awake", say_count(stats.bodies).text,
             say_count(stats.awake).text),
         say("Contacts\t%s, %.2f per body, mean overlap %.3g mm", say_count(stats.contacts).text,
             stats.coordination, 1e3 * stats.overlap_mean),
         say("Energy\t%.6g J kinetic, %.6g J potential", stats.kinetic_energy,
             stats.potential_energy),
         say("Step time\t%.3g ms mean, %.3g ms p99, most in %s", timing_mean(t, t->total_ms),
             timing_p99(t), phase_names[slowest_phase(t->phase_ms)]),
         say("Engine\t%d thread%s, %s, %.1f MB", profile.threads, plural((size_t)profile.threads),
             simd_words[profile.simd], (double)peak_bytes(sim) / 1e6),
         say("State hash\t%s", say_hash(world).text)},
        7};
    if (how.window)
        lines.items[lines.count++] = say("Frame time\t%.3g ms mean, %.3g ms of it drawing",
                                         how.window->frame_ms, how.window->draw_ms);
    if (*sim->trust.warning.text)
        lines.items[lines.count++] = say("Warning\t%s", sim->trust.warning.text);
    findings found = experiment_findings(&sim->observer, &sim->scene);
    if (found.law)
        lines.items[lines.count++] = say("Experiment\t%s%s%s", found.law, found.lapse ? "; " : "",
                                         found.lapse ? found.lapse : "");
    for (const finding *f = found.items; f < found.items + found.count; f++)
        lines.items[lines.count++] = say(
            "%s\t%s%s%s%s", f->name, say_finding(f->measured).text, *f->unit ? " " : "", f->unit,
            isfinite(f->theory) ? say(", in theory %s", say_finding(f->theory).text).text : "");
    if (how.check) add_check(&lines, how.check);
    return lines;
}

static json_t *json_summary(simulation *sim, outcome how) {
    jo_world *world = sim->scene.world;
    const timing *t = &sim->timing;
    jo_profile profile = jo_world_profile(world);
    json_t *phases = json_object(), *figures = json_object();
    for (int i = 0; i < PHASES; i++)
        json_object_set_new(phases, phase_names[i], json_real(timing_mean(t, t->phase_ms[i])));
    findings found = experiment_findings(&sim->observer, &sim->scene);
    for (const finding *f = found.items; f < found.items + found.count; f++)
        json_object_set_new(figures, f->key,
                            json_pack("{so so}", "measured", json_figure(f->measured), "theory",
                                      json_figure(f->theory)));
    json_t *summary = json_pack(
        "{sI sI sI sI sI si ss si sf sf so sI ss sb so}", "bodies", (json_int_t)profile.bodies,
        "awake", (json_int_t)profile.awake, "contacts", (json_int_t)profile.contacts, "lost",
        (json_int_t)sim->lost, "steps", (json_int_t)how.steps, "threads", profile.threads, "simd",
        simd_words[profile.simd], "substeps", profile.substeps, "step_ms_mean",
        timing_mean(t, t->total_ms), "step_ms_p99", timing_p99(t), "phase_ms", phases,
        "world_bytes", (json_int_t)peak_bytes(sim), "state_hash", say_hash(world).text,
        "interrupted", interrupted(), "experiment", figures);
    json_object_set_new(summary, "time_step", json_real(step_length(&sim->scene)));
    json_t *warnings = json_array();
    if (*sim->trust.warning.text)
        json_array_append_new(warnings, json_string(sim->trust.warning.text));
    if (found.lapse) json_array_append_new(warnings, json_string(found.lapse));
    json_object_set_new(summary, "warnings", warnings);
    if (how.check) json_object_set_new(summary, "step_check", json_check(how.check));
    if (how.window) {
        json_object_set_new(summary, "frame_ms_mean", json_real(how.window->frame_ms));
        json_object_set_new(summary, "draw_ms_mean", json_real(how.window->draw_ms));
    }
    return summary;
}

bool print_summary(const options *o, simulation *sim, outcome how, fault *why) {
    if (o->json) return print_json(json_summary(sim, how), why);
    summary_lines lines = lines_of(sim, how);
    EACH (line, lines) {
        int length = (int)strcspn(line->text, "\t");
        fprintf(summary_stream(o), "%-*.*s %s\n", sim->scene.experiment ? 21 : 11, length,
                line->text, line->text + length + 1);
    }
    return true;
}

static bool report_last_frame(report *r, scene *s, fault *why) {
    canvas picture = {0};
    text_buffer png = {0};
    bool done = draw_whole_scene(&picture, 1200, 675, s, why) && encode_png(&picture, &png, why);
    report_heading(r, "The last frame");
    if (done) report_picture(r, &png, "The scene at its last step");
    canvas_free(&picture);
    free(png.items);
    return done;
}

/* So that they can be searched for and copied. */
static void report_words(report *r, scene *s) {
    enum { MOST_NAMES = 100 };
    if (s->fixtures.label_count) report_heading(r, "Labels");
    for (size_t i = 0; i < s->fixtures.label_count; i++)
        report_paragraph(r, s->fixtures.labels[i].text);
    int names = 0;
    for (body_walk walk = {s->world}; names < MOST_NAMES && next_body(&walk);) {
        jo_body_def def;
        if (jo_world_get(s->world, walk.body->id, &def) || !def.name) continue;
        if (!names++) report_heading(r, "Named bodies"), report_row(r, "Id\tName");
        report_row(r, say("%u\t%s", def.id, def.name).text);
    }
}

bool write_run_report(const options *o, simulation *sim, outcome how, fault *why) {
    report r;
    scene *s = &sim->scene;
    report_begin(&r, say("Jostle: %s", *s->title  ? s->title
                                       : o->scene ? file_name_of(o->scene).text
                                                  : "autosave")
                         .text);
    summary_lines lines = lines_of(sim, how);
    report_row(&r, "At the last step\t");
    EACH (line, lines) report_row(&r, line->text);
    report_heading(&r, "Charts");
    for (int kind = 0; kind < CHART_KINDS; kind++) {
        chart c;
        if (observed_chart(&sim->observer, s, (chart_kind)kind, &c)) report_chart(&r, &c);
    }
    if (s->fixtures.region_count) report_heading(&r, "Regions");
    for (size_t i = 0; i < count_region_charts(s); i++) {
        chart c;
        if (region_chart(&sim->observer, s, i, &c)) report_chart(&r, &c);
    }
    report_words(&r, s);
    bool done = report_last_frame(&r, s, why);
    report_heading(&r, "To reproduce it with Jostle " JO_VERSION);
    report_command_line(&r, o);
    if (how.window && how.window->edited)
        report_paragraph(
            &r, "The scene was edited in the window. Only a saved replay repeats those edits.");
    if (interrupted() || (how.window && o->steps != how.steps && o->seconds < 0))
        report_paragraph(&r,
                         say("This run was ended by hand. Use --steps %lld to stop where it did.",
                             (long long)how.steps)
                             .text);
    if (done) return report_save(&r, o->report, why);
    g_string_free(r.page, true);
    return false;
}
