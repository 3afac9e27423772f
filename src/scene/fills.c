#include "fills.h"

#include "base/random.h"
#include "scene/shapes.h"
#include "scene/survey.h"

#include <math.h>
#include <stdlib.h>

typedef LIST(jo_point) site_list;

#define ROW_PITCH 0.8660254037844386 /* of a triangular lattice */

static bool has_room(jo_world *world, jo_point at, double radius) {
    jo_body_def disc = jo_circle_def((float)radius);
    jo_body_list near;
    jo_body_state other;
    disc.position = at;
    disc.layers = JO_ALL_LAYERS;
    if (jo_world_query_shape(world, &disc, &near)) return false;
    EACH (id, near)
        if (!jo_world_state(world, *id, &other) && !other.sensor) return false;
    return true;
}

/* A triangular lattice in the fill's rectangle. Odd rows may have one site fewer. */
static int64_t rows_of(const grain_fill *fill, double pitch) {
    return (int64_t)floor((fill->size.y / pitch - 1) / ROW_PITCH) + 1;
}

static bool is_free_site(jo_world *world, const grain_fill *fill, double pitch, int64_t row,
                         int64_t place, jo_point *at) {
    double along = (double)place + 0.5 * (double)(row % 2);
    *at = (jo_point){fill->position.x - fill->size.x / 2 + (along + 0.5) * pitch,
                     fill->position.y - fill->size.y / 2 + ((double)row * ROW_PITCH + 0.5) * pitch};
    return (along + 1) * pitch <= fill->size.x && has_room(world, *at, 0.499 * pitch);
}

/* Those where a disc as wide as the pitch has room. */
static bool find_sites(jo_world *world, const grain_fill *fill, double pitch, site_list *sites) {
    jo_point at;
    sites->count = 0;
    for (int64_t row = 0; row < rows_of(fill, pitch); row++)
        for (int64_t place = 0; (double)(place + 1) * pitch <= fill->size.x; place++)
            if (is_free_site(world, fill, pitch, row, place, &at) && !LIST_ADD(*sites, at))
                return false;
    return true;
}

/* Whether a sample of the finest lattice shows, by five standard deviations, that it has too few
 * free sites. That spares a search of all of it. */
static bool is_too_full(jo_world *world, const grain_fill *fill, double pitch, fault *why) {
    enum { SAMPLES = 65536 };
    double rows = (double)rows_of(fill, pitch), across = floor(fill->size.x / pitch), free = 0;
    random_source random = {1};
    jo_point at;
    if (rows * across <= SAMPLES) return false;
    for (int i = 0; i < SAMPLES; i++) {
        int64_t row = (int64_t)random_between(&random, 0, rows);
        free +=
            is_free_site(world, fill, pitch, row, (int64_t)random_between(&random, 0, across), &at);
    }
    double each = rows * across / SAMPLES;
    return (free + 5 * sqrt(free + 5)) * each < fill->count &&
           !fail(why, "it has room for only about %.0f of its %u bodies; make it larger",
                 free * each, fill->count);
}

/* The widest pitch that has enough sites, down to `least`. */
static bool choose_pitch(jo_world *world, const grain_fill *fill, double least, site_list *sites,
                         double *pitch, fault *why) {
    double widest = sqrt((double)fill->size.x * fill->size.y / ROW_PITCH / fill->count);
    least = fmax(least, widest / 8); /* so that a rectangle which is nearly full is refused soon */
    *pitch = fmax(fmin(widest, fminf(fill->size.x, fill->size.y)), least);
    for (bool first = true;; first = false) {
        if (!find_sites(world, fill, *pitch, sites)) return fail_for_memory(why);
        if (sites->count >= fill->count) return true;
        if (first && *pitch > least && is_too_full(world, fill, least, why)) return false;
        if (*pitch == least)
            return fail(why, "it has room for only %zu of its %u bodies; make it larger",
                        sites->count, fill->count);
        *pitch = fmax(0.99 * *pitch * sqrt(fmax((double)sites->count / fill->count, 0.5)), least);
    }
}

static bool add_grain(scene *s, const grain_fill *fill, jo_point site, double pitch,
                      random_source *random, fault *why) {
    edit change = {EDIT_ADD_BODY,
                   .body = fill->bodies.items[random_bits(random) % fill->bodies.count]};
    jo_body_def *def = &change.body;
    scale_body(s->kept, def,
               (float)random_between(random, 1 - fill->size_spread, 1 + fill->size_spread));
    double stray = fmax(0.499 * pitch - outer_radius(def), 0) * sqrt(random_between(random, 0, 1));
    jo_point way = direction_at(random_between(random, -PI, PI));
    def->id = JO_NONE;
    def->position = (jo_point){site.x + stray * way.x, site.y + stray * way.y};
    if (!def->fixed_rotation) def->angle = (float)random_between(random, -PI, PI);
    def->velocity.x += fill->speed_spread * (float)random_normal(random);
    def->velocity.y += fill->speed_spread * (float)random_normal(random);
    return scene_apply(s, &change, why);
}

static bool check_fill(const grain_fill *fill, double *largest, fault *why) {
    if (fill->count > JO_MAX_BODIES) return fail(why, "count must be at most %d", JO_MAX_BODIES);
    if (!(fill->size_spread >= 0 && fill->size_spread < 1))
        return fail(why, "size_spread must be from 0 to under 1, not %g", fill->size_spread);
    if (!fill->bodies.count) return fail(why, "\"bodies\": expected at least one to copy");
    for (size_t i = 0; i < fill->bodies.count; i++) {
        if (!try_body(&fill->bodies.items[i], NULL, why)) return fail_at(why, "body %zu", i);
        *largest = fmax(*largest, outer_radius(&fill->bodies.items[i]) * (1 + fill->size_spread));
    }
    return check_rectangle(fill->position, fill->size, why);
}

bool pour_fill(scene *s, const grain_fill *fill, uint64_t seed, fault *why) {
    random_source random = {seed};
    site_list sites = {0};
    double largest = 0, pitch = 0;
    random.state = random_bits(&random) + fill->seed;
    random.state = random_bits(&random) + jo_world_counters(s->world).next_body;
    bool done =
        check_fill(fill, &largest, why) &&
        (!fill->count || choose_pitch(s->world, fill, 2.004 * largest, &sites, &pitch, why));
    /* Knuth's selection sampling: each site is as likely as any other to be taken. */
    for (size_t i = 0, left = fill->count; done && i < sites.count; i++) {
        if (random_bits(&random) % (sites.count - i) >= left) continue;
        done = add_grain(s, fill, sites.items[i], pitch, &random, why);
        left--;
    }
    free(sites.items);
    return done;
}
