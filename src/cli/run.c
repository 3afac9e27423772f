#include "run.h"

#include "scene/materials.h"

#include "app/lasting.h"
#include "app/storage/autosave.h"
#include "app/window.h"
#include "platform/platform.h"
#include "record/observer_text.h"
#include "scene/format/write_scene.h"
#include "scene/load.h"
#include "scene/timescale.h"
#include "summary.h"
#include "terminal.h"
#include "view/film.h"
#include "view/png_file.h"
#include "view/theme.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_STEPS = 600 };

/* Negative if none are asked for. */
static int64_t steps_asked(const options *o, const scene *s) {
    return o->seconds >= 0 ? llround(fmin(o->seconds / step_length(s), 1e15)) : o->steps;
}

int64_t steps_to_run(const options *o, const scene *s) {
    bool edits_ahead = s->start && s->applied < s->script.count;
    return steps_asked(o, s) >= 0 ? steps_asked(o, s)
           : s->end_step >= 0     ? s->end_step - steps_done(s)
           : edits_ahead          ? s->start->end_step - steps_done(s)
           : s->usual_seconds > 0 ? llround(s->usual_seconds / step_length(s))
                                  : USUAL_STEPS;
}

sandbox_plan sandbox_plan_of(const options *o, const scene *s) {
    sandbox_plan plan = {.steps = steps_asked(o, s),
                         .records.network_every = o->network_every,
                         .source = o->scene,
                         .records.every = o->every > 0 ? o->every : 1,
                         .out = o->out,
                         .screenshot = o->screenshot,
                         .width = o->size[0],
                         .height = o->size[1],
                         .ui_scale = o->ui_scale > 0 ? o->ui_scale : 0,
                         .theme = (theme_kind)o->theme,
                         .paused = o->paused,
                         .material = o->material > 0 ? o->material : 0,
                         .ramp = o->window,
                         .budget_ms = o->budget_ms};
    memcpy(plan.records.paths, o->records, sizeof o->records);
    return plan;
}

bool apply_settings(scene *s, const options *o, fault *why) {
    jo_settings settings = jo_world_settings(s->world);
    settings.threads = o->threads > 0 ? (int)o->threads : 0;
    settings.simd = (jo_simd)o->simd;
    settings.broad_phase = (jo_broad_phase)o->broad_phase;
    if (o->substeps > 0) settings.substeps = (int)o->substeps;
    if (o->material >= 0 && !remake_grains(s, &materials[o->material], why)) return false;
    return succeeded(s->world, jo_world_configure(s->world, &settings), why) ||
           fail_at(why, "--simd %s", simd_words[o->simd]);
}

bool open_scene(scene *s, const options *o, fault *why) {
    char autosave[4096];
    load_options load = load_options_of(o);
    load.kept = lasting();
    if (o->recover && !newest_autosave(autosave, sizeof autosave, why)) return false;
    if (!scene_load(s, o->recover ? autosave : o->scene, &load, why)) return false;
    if (*s->warning.text) fprintf(stderr, "jostle: %s\n", s->warning.text);
    if (apply_settings(s, o, why)) return true;
    scene_destroy(s);
    return false;
}

/* `reel` may be NULL. */
static bool run_steps(simulation *sim, int64_t steps, film *reel, fault *why) {
    bool done = !reel || add_to_film(reel, &sim->scene, why);
    while (done && sim->timing.steps < steps && !interrupted()) {
        done = simulation_step(sim, why) == STEP_DONE &&
               (!reel || add_to_film(reel, &sim->scene, why));
        show_progress("", (double)sim->timing.steps / (double)steps);
    }
    hide_progress();
    if (interrupted())
        fprintf(stderr, "jostle: interrupted after %lld steps\n", (long long)sim->timing.steps);
    return done || fail_at(why, "after %lld steps", (long long)sim->timing.steps);
}

static bool save_picture(const options *o, scene *s, fault *why) {
    canvas picture = {0};
    bool done = draw_whole_scene(&picture, o->size[0], o->size[1], s, why) &&
                save_png(&picture, o->screenshot, why);
    canvas_free(&picture);
    return done;
}

/* One failure doesn't cost the user the other outputs. Each is told, the last by main(). */
static void note(bool worked, const fault *latest, bool *done, fault *why) {
    if (worked) return;
    if (!*done) fprintf(stderr, "jostle: %s\n", why->text);
    *why = *latest;
    *done = false;
}

static bool finish(const options *o, simulation *sim, outcome how, bool done, fault *why) {
    fault latest;
    scene *s = &sim->scene;
    note(recorder_stop(&sim->recorder, s->world, &latest), &latest, &done, why);
    if (!how.window) note(scene_catch_up(s, &latest), &latest, &done, why);
    /* Part of the way through a replay, the rest of it is saved too. */
    if (o->out)
        note(scene_save(s, o->out, !s->start && s->applied < s->script.count, &latest), &latest,
             &done, why);
    if (o->screenshot && !how.window) note(save_picture(o, s, &latest), &latest, &done, why);
    if (o->report) note(write_run_report(o, sim, how, &latest), &latest, &done, why);
    if (sim->lost)
        fprintf(stderr, "jostle: %s %s the supported range of 100 km, and %s removed\n",
                say_count(sim->lost).text, sim->lost == 1 ? "body left" : "bodies left",
                sim->lost == 1 ? "was" : "were");
    if (*sim->trust.warning.text && o->json)
        fprintf(stderr, "jostle: %s\n", sim->trust.warning.text);
    if (s->skipped) fprintf(stderr, "jostle: %s\n", say_skipped(s).text);
    return done && print_summary(o, sim, how, why);
}

static bool run_and_film(const options *o, simulation *sim, fault *why) {
    const scene *s = &sim->scene;
    film reel;
    fault latest;
    bool opened =
        open_film(&reel, s, o->size[0], o->size[1], opening_view(s), natural_speed(s), why);
    reel.followed = vehicle_of(s);
    bool done = opened && run_steps(sim, steps_to_run(o, s), &reel, why);
    if (opened) note(save_film(&reel, o->video, &latest), &latest, &done, why);
    close_film(&reel);
    return done;
}

static bool reopen(const void *context, double time_step, scene *s, fault *why) {
    options again = *(const options *)context;
    again.time_step = time_step;
    load_options load = load_options_of(&again);
    if (!scene_load(s, again.scene, &load, why)) return false;
    if (apply_settings(s, &again, why)) return true;
    scene_destroy(s);
    return false;
}

static bool play_scene(const options *o, simulation *sim, fault *why) {
    scene *s = &sim->scene;
    sandbox_plan plan = sandbox_plan_of(o, s);
    if (o->records[RECORD_REGIONS] && !s->fixtures.region_count && o->command == COMMAND_RUN &&
        !s->script.count)
        return fail(why, "--regions needs a scene that has \"regions\"");
    if (o->command == COMMAND_WINDOW && !sandbox_connect(why)) return false;
    catch_signals();
    if (!recorder_start(&sim->recorder, s, &plan.records, why)) return false;
    if (o->command == COMMAND_WINDOW) {
        sandbox_result result = {0};
        bool done = sandbox_run(sim, &plan, &result, why);
        done = finish(o, sim, (outcome){result.steps, &result}, done, why);
        free(result.ramp.rows.items);
        return done;
    }
    sim->observing = o->report || s->experiment || o->check_step;
    sim->observer = observer_from_text(s->measured);
    sim->observing |= s->measured != NULL;
    use_theme(o->theme ? (theme_kind)o->theme : s->view.theme);
    bool done =
        o->video ? run_and_film(o, sim, why) : run_steps(sim, steps_to_run(o, s), NULL, why);
    if (s->measured) g_free(s->measured), s->measured = observer_text(&sim->observer);
    step_check check = {0};
    if (done && o->check_step && !interrupted())
        done = check_step(sim, reopen, o, &check, why) || fail_at(why, "--check-step");
    return finish(o, sim, (outcome){sim->timing.steps, NULL, check.count ? &check : NULL}, done,
                  why);
}

bool play(const options *o, fault *why) {
    simulation *sim = calloc(1, sizeof *sim);
    if (!sim) return fail_for_memory(why);
    bool done = open_scene(&sim->scene, o, why) && play_scene(o, sim, why);
    scene_destroy(&sim->scene);
    free(sim);
    return done;
}
