#include "ramp.h"
#include "app/lasting.h"

#include "base/clock.h"
#include "scene/builtin/builder.h"
#include "scene/builtin/fill.h"
#include "scene/survey.h"
#include "spawning.h"

#include <math.h>
#include <stdlib.h>

#define SMALLEST_PITCH 0.03
#define POUR_PITCH 0.65
#define POUR_SPEED 10.0F
#define TRAY_HEIGHT 24.0

/* They are as large as the tool's size, or as the free space allows. */
void add_in_free_space(ramp *r, size_t count) {
    fault why;
    point_list places = {0};
    settle(r->playback);
    area within = fillable_area(r->sim->scene.world);
    double pitch = fmin(r->tools->size, sqrt(0.4 * (within.max.x - within.min.x) *
                                             (within.max.y - within.min.y) / (double)count));
    for (;; pitch *= 0.75) {
        places.count = 0;
        bool searched = find_free_places(r->sim->scene.world, within, pitch, count, &places, &why);
        if (!searched) complain(r->notice, &why);
        if (!searched || places.count == count ||
            pitch * 0.75 < fmax(SMALLEST_PITCH * r->tools->unit, 4 * JO_MIN_SIZE))
            break;
    }
    size_t added = 0;
    EACH (place, places) {
        jo_body_def def = chosen_body(r->tools, 1, *place);
        scale_body(
            lasting(), &def,
            (float)(pitch * random_between(&r->tools->random, 0.38, 0.47) / outer_radius(&def)));
        if (!make_edit(r->playback, (edit){.kind = EDIT_ADD_BODY, .body = def})) break;
        added++;
    }
    if (added == places.count && added < count)
        notify(r->notice, "There was free space for only %s.", say_count(added).text);
    free(places.items);
}

static void use_tray(ramp *r, area tray) {
    r->tray = tray;
    r->poured = 0;
    r->room = (size_t)(1.2 * (tray.max.x - tray.min.x) * (tray.max.y - tray.min.y) /
                       (POUR_PITCH * POUR_PITCH));
    frame_area(r->stage, area_union(tray, area_of_bodies(r->sim->scene.world, 1U << JO_STATIC)));
}

/* A closed room above everything, and wider than the last. */
static void build_tray(ramp *r) {
    area below = area_union(r->tray, area_of_bodies(r->sim->scene.world, 1U << JO_STATIC));
    double half = limit(1.5 * (r->tray.max.x - r->tray.min.x), 40, 240);
    area tray =
        area_around((jo_point){(below.min.x + below.max.x) / 2, below.max.y + 2 + TRAY_HEIGHT / 2},
                    half, TRAY_HEIGHT / 2);
    jo_point corners[] = {{tray.min.x - 0.5, tray.min.y - 0.5},
                          {tray.max.x + 0.5, tray.min.y - 0.5},
                          {tray.max.x + 0.5, tray.max.y + 0.5},
                          {tray.min.x - 0.5, tray.max.y + 0.5}};
    for (int i = 0; i < 4 && r->on; i++)
        r->on = make_edit(r->playback,
                          (edit){.kind = EDIT_ADD_BODY,
                                 .body = wall_between(corners[i], corners[(i + 1) % 4], 1)});
    use_tray(r, tray);
}

void start_ramp(ramp *r) {
    edit awake = {.kind = EDIT_SETTINGS, .settings = jo_world_settings(r->sim->scene.world)};
    awake.settings.sleep = false;
    r->on = make_edit(r->playback, awake);
    r->timing = (timing){0};
    r->frames = r->late_stages = 0;
    r->stage_ms = 0;
    r->finished_at = 0;
    r->playback->paused = false;
    r->result->ramp.rows.count = r->result->ramp.capacity = 0;
    r->result->ramp.budget_ms = r->plan->budget_ms;
    r->result->ramp.limiting_phase = NULL;
    r->stage->panel = PANEL_STRESS;
    use_tray(r, fillable_area(r->sim->scene.world));
}

/* A row of discs under the tray's roof, as soon as the last has cleared it. */
void pour(ramp *r) {
    point_list places = {0};
    area row = {{r->tray.min.x, r->tray.max.y - 2 * POUR_PITCH},
                {r->tray.max.x, r->tray.max.y - 0.9 * POUR_PITCH}};
    if (steps_done(&r->sim->scene) % 4 || r->late_stages || !r->result->ramp.rows.count) return;
    find_free_places(r->sim->scene.world, row, POUR_PITCH, 1000, &places, &(fault){0});
    EACH (place, places) {
        jo_body_def disc =
            with_material(jo_circle_def((float)random_between(&r->tools->random, 0.2, 0.3)),
                          &materials[r->tools->material]);
        disc.position = *place;
        disc.velocity.y = -POUR_SPEED;
        r->on = r->on && make_edit(r->playback, (edit){.kind = EDIT_ADD_BODY, .body = disc});
    }
    r->poured += places.count;
    if (r->poured >= r->room || (double)places.count * POUR_PITCH < (row.max.x - row.min.x) / 4)
        build_tray(r);
    free(places.items);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A stage is late if most of its frames are. Pouring waits for one that is not, and two in a row
 * end the ramp. */
void time_ramp_frame(ramp *r, double frame_ms) {
    stress_result *result = &r->result->ramp;
    if (!r->on || r->playback->paused) return;
    r->frame_ms[r->frames++] = frame_ms;
    r->stage_ms += frame_ms;
    if (r->frames < COUNT(r->frame_ms) && (r->frames < 3 || r->stage_ms < 30 * result->budget_ms))
        return;
    qsort(r->frame_ms, r->frames, sizeof *r->frame_ms, compare_times);
    double typical = r->frame_ms[r->frames / 2];
    stress_row row = stress_row_of(&r->timing, r->sim->scene.world);
    (void)LIST_ADD(result->rows, row);
    r->frames = 0;
    r->stage_ms = 0;
    r->timing = (timing){0};
    r->late_stages = typical > result->budget_ms ? r->late_stages + 1 : 0;
    if (!r->late_stages) result->capacity = row.bodies;
    if (r->late_stages < 2) return;
    if (result->rows.count == 2)
        notify(r->notice, "Frames are late already, so nothing was poured.");
    int slowest = slowest_phase(row.phase_ms);
    result->limiting_phase =
        typical - row.mean_ms > row.phase_ms[slowest] ? "drawing" : phase_names[slowest];
    r->on = false;
    r->finished_at = clock_seconds();
    r->playback->paused = true;
    r->stage->panel = PANEL_STRESS;
    *r->stale = true;
}
