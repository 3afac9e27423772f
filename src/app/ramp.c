/* Stress tests in the window: adding many bodies, and pouring until frames are late. */
#include "app.h"
#include "scene/builder.h"
#include "scene/fill.h"

#include <math.h>
#include <stdlib.h>

#define SMALLEST_PITCH 0.03
#define POUR_PITCH 0.65
#define POUR_SPEED 10.0F
#define TRAY_HEIGHT 24.0

/* They are as large as the tool's size, or as the free space allows. */
void add_in_free_space(app *a, size_t count) {
    fault why;
    point_list places = {0};
    settle(a);
    area within = fillable_area(world_of(a));
    double pitch = fmin(a->tools.size, sqrt(0.4 * (within.max.x - within.min.x) *
                                            (within.max.y - within.min.y) / (double)count));
    for (;; pitch *= 0.75) {
        places.count = 0;
        bool searched = find_free_places(world_of(a), within, pitch, count, &places, &why);
        if (!searched) complain(a, &why);
        if (!searched || places.count == count || pitch * 0.75 < SMALLEST_PITCH) break;
    }
    size_t added = 0;
    EACH (place, places) {
        jo_body_def def = chosen_body(a, 1, *place);
        scale_body(&def, (float)(pitch * random_between(&a->tools.random, 0.38, 0.47) /
                                 outer_radius(&def)));
        if (!make_edit(a, (edit){.kind = EDIT_ADD_BODY, .body = def})) break;
        added++;
    }
    if (added == places.count && added < count)
        notify(a, "There was free space for only %s.", say_count(added).text);
    free(places.items);
}

static void use_tray(app *a, area tray) {
    a->ramp.tray = tray;
    a->ramp.poured = 0;
    a->ramp.room = (size_t)(1.2 * (tray.max.x - tray.min.x) * (tray.max.y - tray.min.y) /
                            (POUR_PITCH * POUR_PITCH));
    frame_area(a, area_union(tray, area_of_bodies(world_of(a), 1U << JO_STATIC)));
}

/* A closed room above everything, and wider than the last. */
static void build_tray(app *a) {
    area below = area_union(a->ramp.tray, area_of_bodies(world_of(a), 1U << JO_STATIC));
    double half = limit(1.5 * (a->ramp.tray.max.x - a->ramp.tray.min.x), 40, 240);
    area tray =
        area_around((jo_point){(below.min.x + below.max.x) / 2, below.max.y + 2 + TRAY_HEIGHT / 2},
                    half, TRAY_HEIGHT / 2);
    jo_point corners[] = {{tray.min.x - 0.5, tray.min.y - 0.5},
                          {tray.max.x + 0.5, tray.min.y - 0.5},
                          {tray.max.x + 0.5, tray.max.y + 0.5},
                          {tray.min.x - 0.5, tray.max.y + 0.5}};
    for (int i = 0; i < 4 && a->ramp.on; i++)
        a->ramp.on =
            make_edit(a, (edit){.kind = EDIT_ADD_BODY,
                                .body = wall_between(corners[i], corners[(i + 1) % 4], 1)});
    use_tray(a, tray);
}

void start_ramp(app *a) {
    edit awake = {.kind = EDIT_SETTINGS, .settings = jo_world_settings(world_of(a))};
    awake.settings.sleep = false;
    a->ramp = (ramp){.on = make_edit(a, awake)};
    a->playback.paused = false;
    a->result->ramp.rows.count = a->result->ramp.capacity = 0;
    a->result->ramp.budget_ms = a->plan->budget_ms;
    a->result->ramp.limiting_phase = NULL;
    a->panel = PANEL_STRESS;
    use_tray(a, fillable_area(world_of(a)));
}

/* A row of discs under the tray's roof, as soon as the last has cleared it. */
void pour(app *a) {
    ramp *r = &a->ramp;
    point_list places = {0};
    area row = {{r->tray.min.x, r->tray.max.y - 2 * POUR_PITCH},
                {r->tray.max.x, r->tray.max.y - 0.9 * POUR_PITCH}};
    if (steps_done(&a->sim->scene) % 4 || r->late_stages) return;
    find_free_places(world_of(a), row, POUR_PITCH, 1000, &places, &(fault){0});
    EACH (place, places) {
        jo_body_def disc = jo_circle_def((float)random_between(&a->tools.random, 0.2, 0.3));
        disc.position = *place;
        disc.velocity.y = -POUR_SPEED;
        r->on = r->on && make_edit(a, (edit){.kind = EDIT_ADD_BODY, .body = disc});
    }
    r->poured += places.count;
    if (r->poured >= r->room || (double)places.count * POUR_PITCH < (row.max.x - row.min.x) / 4)
        build_tray(a);
    free(places.items);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A stage is late if most of its frames are. Pouring then waits, and two in a row end the ramp. */
void time_ramp_frame(app *a, double frame_ms) {
    ramp *r = &a->ramp;
    stress_result *result = &a->result->ramp;
    if (!r->on || a->playback.paused || a->dialog.kind) return;
    r->frame_ms[r->frames++] = frame_ms;
    if (r->frames < COUNT(r->frame_ms)) return;
    qsort(r->frame_ms, r->frames, sizeof *r->frame_ms, compare_times);
    double typical = r->frame_ms[r->frames / 2];
    stress_row row = stress_row_of(&r->timing, world_of(a));
    (void)LIST_ADD(result->rows, row);
    r->frames = 0;
    r->timing = (timing){0};
    r->late_stages = typical > result->budget_ms ? r->late_stages + 1 : 0;
    if (!r->late_stages) result->capacity = row.bodies;
    if (r->late_stages < 2) return;
    jo_phase slowest = slowest_phase(row.phase_ms);
    result->limiting_phase =
        typical - row.mean_ms > row.phase_ms[slowest] ? "drawing" : phase_names[slowest];
    r->on = false;
    r->finished_at = clock_seconds();
    a->playback.paused = true;
    a->panel = PANEL_STRESS;
    a->stale = true;
}
