#include "timescale.h"

#include "scene/survey.h"

#include <math.h>

double grain_radius(const jo_world *world) {
    double sum = 0, count = 0;
    for (body_walk walk = {world}; next_body(&walk);)
        if (is_grain(walk.body))
            sum += fminf(walk.body->half_size.x, walk.body->half_size.y), count++;
    return count > 0 ? sum / count : 0;
}

double round_step(double seconds) {
    static const double steps[] = {1e-2, 5e-3, 2e-3, 1e-3, 5e-4, 2e-4,
                                   1e-4, 5e-5, 2e-5, 1e-5, 5e-6, 2e-6};
    for (size_t i = 0; i < COUNT(steps); i++)
        if (steps[i] <= seconds) return steps[i];
    return JO_MIN_STEP;
}

jo_world *rebuilt_world(jo_world *world, double time_step, int64_t step, fault *why) {
    jo_world *fresh = jo_world_create(NULL);
    jo_settings settings = jo_world_settings(world);
    jo_counters counters = jo_world_counters(world);
    if (!fresh) {
        fail_for_memory(why);
        return NULL;
    }
    settings.time_step = time_step;
    counters.step = step;
    counters.time = 0;
    jo_status status = jo_world_configure(fresh, &settings);
    for (body_walk walk = {world}; !status && next_body(&walk);) {
        jo_body_def def;
        jo_world_get(world, walk.body->id, &def);
        status = jo_world_add(fresh, &def, NULL);
    }
    for (joint_walk walk = {world}; !status && next_joint(&walk);)
        status = jo_world_add_joint(fresh, &walk.joint.def, NULL);
    if (succeeded(fresh, status ? status : jo_world_set_counters(fresh, counters), why))
        return fresh;
    jo_world_destroy(fresh);
    return NULL;
}

static int64_t scaled(int64_t step, double ratio) {
    return llround(fmin((double)step * ratio, 1e15));
}

static bool retime_world(scene *s, double time_step, fault *why) {
    double ratio = step_length(s) / time_step;
    jo_world *fresh = rebuilt_world(s->world, time_step, scaled(steps_done(s), ratio), why);
    if (!fresh) return false;
    jo_world_destroy(s->world);
    s->world = fresh;
    if (s->end_step >= 0) s->end_step = scaled(s->end_step, ratio);
    return true;
}

bool retime_scene(scene *s, double time_step, fault *why) {
    if (!(time_step > 0))
        return fail(why, "time_step must be from %g to %g, not %g", JO_MIN_STEP, JO_MAX_STEP,
                    time_step);
    double ratio = step_length(s) / time_step;
    if (ratio == 1) return true;
    if (!retime_world(s, time_step, why) || (s->start && !retime_world(s->start, time_step, why)))
        return false;
    EACH (change, s->script) change->step = scaled(change->step, ratio);
    if (s->script.count) s->physics = 0;
    if (s->applied < s->script.count)
        scene_warn(s, "this replay was made with another step, so its motion may differ");
    return true;
}

double natural_speed(const scene *s) {
    return step_length(s) > JO_STEP_SECONDS / 4.01 ? 1 : 100 * round_step(1.2 * step_length(s));
}
