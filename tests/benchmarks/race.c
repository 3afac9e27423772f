/* Speed, memory and accuracy on the benchmark scenes, beside Box2D's when it is installed.
 * Arguments: the names of the scenes to run; with none, all of them. */
#include "peer.h"
#include "scene/survey.h"

#include <jostle/jostle.h>
#include <stdio.h>

#ifndef BOX2D_VERSION
bool run_peer(jo_world *world, int threads, int steps, lap *result) {
    (void)world, (void)threads, (void)steps, (void)result;
    return false;
}
#endif

static double least_width(const jo_body_def *def) {
    if (def->shape == JO_CIRCLE) return 2 * def->radius;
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
                !jo_collide(&body, &other, &manifold))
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

static void race(const char *name, int threads, jo_simd simd) {
    entrant ours = {0}, theirs = {0};
    for (int round = 0; round < ROUNDS; round++) {
        scene s = benchmark_scene(name, 0, threads, simd);
        lap latest = {time_steps(&s, STEPS)};
        latest.bytes = jo_world_profile(s.world).peak_bytes;
        finish_round(&ours, latest, &s);
        scene_destroy(&s);

        s = benchmark_scene(name, 0, 1, JO_SIMD_AUTO);
        if (run_peer(s.world, threads, STEPS, &latest)) finish_round(&theirs, latest, &s);
        scene_destroy(&s);
    }
    printf("| %s | %.2f | %.1f | %s |", name, ours.best.step_ms, (double)ours.best.bytes / 1e6,
           ours.accuracy.text);
    if (theirs.best.bytes)
        printf(" %.2f | %.1f | %s | %.1fx |\n", theirs.best.step_ms,
               (double)theirs.best.bytes / 1e6, theirs.accuracy.text,
               theirs.best.step_ms / ours.best.step_ms);
    else
        puts(" not run | | | |");
}

static bool has_avx2(void) {
    jo_world *world = jo_world_create(NULL);
    bool has = world && !jo_world_configure(world, &(jo_settings){.simd = JO_SIMD_AVX2});
    jo_world_destroy(world);
    return has;
}

int main(int argc, const char **argv) {
    static const char *all[] = {"pile",  "mixed",    "stir", "pyramid", "gas",
                                "sizes", "polygons", "net",  NULL};
    static const struct {
        const char *title;
        int threads;
        jo_simd simd;
    } heats[] = {{"One thread", 1}, {"Two threads", 2}, {"One thread, AVX2", 1, JO_SIMD_AVX2}};
    for (size_t i = 0; i < COUNT(heats); i++) {
        if (heats[i].simd == JO_SIMD_AVX2 && !has_avx2()) continue;
        printf("\n%s\n\n| Scene | Step (ms) | MB | Overlap | Box2D: step (ms) | MB | Overlap | "
               "Ratio |\n|---|---|---|---|---|---|---|---|\n",
               heats[i].title);
        for (const char **name = argc > 1 ? argv + 1 : all; *name; name++)
            race(*name, heats[i].threads, heats[i].simd);
    }
    return 0;
}
