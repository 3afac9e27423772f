/* Speed, memory and accuracy on the benchmark scenes, beside Box2D's when it is installed.
 * Arguments: the sets to run; with none, all of them. In the environment, SEED draws other scenes
 * and ROUNDS says how often each is run. */
#include "courses.h"
#include "peer.h"
#include "scene/survey.h"

#include <glib.h>
#include <jostle/jostle.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double least_width(const jo_body_def *def) {
    if (def->shape == JO_CIRCLE || def->shape == JO_CAPSULE) return 2 * def->radius;
    if (def->shape == JO_COMPOUND) return 2 * def->parts[0].radius;
    if (def->shape == JO_BOX) return fminf(def->size.x, def->size.y);
    double least = INFINITY;
    for (int i = 0; i < def->vertex_count; i++) {
        jo_vec2 a = def->vertices[i], b = def->vertices[(i + 1) % def->vertex_count];
        double width = 0;
        for (const jo_vec2 *v = def->vertices; v < def->vertices + def->vertex_count; v++)
            width = fmax(width, fabsf((b.x - a.x) * (v->y - a.y) - (b.y - a.y) * (v->x - a.x)));
        least = fmin(least, width / hypotf(b.x - a.x, b.y - a.y));
    }
    return least;
}

/* The mean of each dynamic body's deepest overlap, as a share of the narrower body's width. */
static double mean_overlap(jo_world *world) {
    double sum = 0, count = 0;
    for (body_walk walk = {world}; next_body(&walk);) {
        if (walk.body->type != JO_DYNAMIC) continue;
        area around = area_of_body(walk.body);
        jo_body_def body, other;
        jo_body_list near;
        jo_manifold manifold;
        double deepest = 0;
        jo_world_get(world, walk.body->id, &body);
        require(
            succeeded(world, jo_world_query_region(world, around.min, around.max, &near), &why));
        EACH (id, near) {
            if (*id == body.id || jo_world_get(world, *id, &other) ||
                (body.group && body.group == other.group) || !jo_collide(&body, &other, &manifold))
                continue;
            deepest = fmax(deepest, manifold.depth / fmin(least_width(&body), least_width(&other)));
        }
        sum += deepest;
        count++;
    }
    return sum / count;
}

/* How far apart the two anchors of a hinge are, in metres. */
static phrase stretch(const jo_world *world) {
    double sum = 0, most = 0, count = 0;
    for (joint_walk walk = {world}; next_joint(&walk);) {
        jo_point a = walk.joint.anchor_a, b = walk.joint.anchor_b;
        double gap = hypot(b.x - a.x, b.y - a.y);
        sum += gap;
        most = fmax(most, gap);
        count++;
    }
    return count > 0 ? say(", stretch %.1f mm, at most %.0f", 1000 * sum / count, 1000 * most)
                     : say("%s", "");
}

typedef struct {
    lap best;
    phrase accuracy;
} entrant;

static void finish_round(entrant *e, lap latest, scene *s) {
    if (!e->best.bytes || latest.step_ms < e->best.step_ms) e->best = latest;
    e->accuracy = say("%.2f%%%s", 100 * mean_overlap(s->world), stretch(s->world).text);
}

static uint64_t chosen(const char *variable, uint64_t usual) {
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : usual;
}

/* Returns how many times as fast as the peer it was, or NaN. */
static double race(const char *name, uint64_t seed, int threads, jo_simd simd) {
    entrant ours = {0}, theirs = {0};
    for (uint64_t round = 0; round < chosen("ROUNDS", ROUNDS); round++) {
        scene s = course_named(name, seed);
        set_machine(&s, threads, simd);
        lap latest = {time_steps(&s, STEPS)};
        latest.bytes = jo_world_profile(s.world).peak_bytes;
        finish_round(&ours, latest, &s);
        scene_destroy(&s);

        s = course_named(name, seed);
        if (run_peer(s.world, threads, STEPS, &latest)) finish_round(&theirs, latest, &s);
        scene_destroy(&s);
    }
    printf("| %s | %.3g | %.1f | %s |", name, ours.best.step_ms, (double)ours.best.bytes / 1e6,
           ours.accuracy.text);
    if (theirs.best.bytes)
        printf(" %.3g | %.1f | %s | %.2fx |\n", theirs.best.step_ms,
               (double)theirs.best.bytes / 1e6, theirs.accuracy.text,
               theirs.best.step_ms / ours.best.step_ms);
    else
        puts(" not run | | | |");
    return theirs.best.bytes ? theirs.best.step_ms / ours.best.step_ms : NAN;
}

/* If so, AVX2 gets a heat of its own. */
static bool has_avx512(void) {
    jo_world *world = jo_world_create(NULL);
    bool has = world && !jo_world_configure(world, &(jo_settings){.simd = JO_SIMD_AVX512});
    jo_world_destroy(world);
    return has;
}

static const struct {
    const char *name, *scenes[13];
} sets[] = {
    {"everyday",
     {"level", "level", "level", "level", "level", "level", "level", "level", "level", "level",
      "level", "level"}},
    {"jointed", {"dolls", "cars", "bridges"}},
    {"plain", {"pile", "mixed", "stir", "pyramid", "gas", "sizes"}},
    {"rough", {"rubber", "churn", "sticks", "gravel", "dice", "polygons", "net"}},
    {"shaped", {"pills", "clumps"}},
    {"drawn",
     {"drawn", "drawn", "drawn", "drawn", "drawn", "drawn", "drawn", "drawn", "drawn", "drawn",
      "drawn", "drawn"}},
};

static void race_set(size_t set, int threads, jo_simd simd) {
    uint64_t first = chosen("SEED", 1), count = 0;
    double logs = 0;
    printf("\n%s, on %d thread%s%s\n\n| Scene | Step (ms) | MB | Overlap | Box2D: step (ms) | MB | "
           "Overlap | Ratio |\n|---|---|---|---|---|---|---|---|\n",
           sets[set].name, threads, plural((size_t)threads), simd ? " with AVX2" : "");
    for (; sets[set].scenes[count]; count++)
        logs += log(race(sets[set].scenes[count], first + count, threads, simd));
    if (!isnan(logs)) printf("\nGeometric mean: %.2fx\n", exp(logs / (double)count));
}

int main(int argc, const char **argv) {
    for (int heat = 0; heat < (has_avx512() ? 3 : 2); heat++)
        for (size_t set = 0; set < COUNT(sets); set++)
            if (argc < 2 || g_strv_contains(argv + 1, sets[set].name))
                race_set(set, heat == 1 ? 2 : 1, heat == 2 ? JO_SIMD_AVX2 : JO_SIMD_AUTO);
    return 0;
}
