#include "trace_frames.h"

#include "base/files.h"
#include "scene/shapes.h"
#include "scene/survey.h"

#include <math.h>

trace_format trace_format_of(const char *path) {
    return has_extension(path, "xyz")                                          ? TRACE_XYZ
           : has_extension(path, ".dump") || has_extension(path, ".lammpstrj") ? TRACE_DUMP
                                                                               : TRACE_CSV;
}

jo_point xyz_offset_of(const scene *s) {
    jo_cell period = jo_world_settings(s->world).periodic;
    area all = area_of_bodies(s->world, ALL_TYPES), grains = NO_AREA;
    for (body_walk walk = {s->world}; next_body(&walk);)
        if (walk.body->type == JO_DYNAMIC)
            grains = area_union(grains, area_around(walk.body->position, 0, 0));
    for (size_t i = 0; i < s->fixtures.sink_count; i++)
        grains = area_union(grains, area_of_sink(&s->fixtures.sinks[i]));
    for (size_t i = 0; i < s->fixtures.emitter_count; i++)
        grains = area_union(grains, area_of_def(&s->fixtures.emitters[i].body));
    all = area_union(all, grains);
    return (jo_point){period.max.x > period.min.x ? period.min.x
                      : grains.min.x < 0          ? all.min.x
                                                  : 0,
                      period.max.y > period.min.y ? period.min.y
                      : grains.min.y < 0          ? all.min.y
                                                  : 0};
}

static bool is_periodic(const jo_world *world, int axis) {
    jo_cell cell = jo_world_settings(world).periodic;
    return axis ? cell.max.y > cell.min.y : cell.max.x > cell.min.x;
}

/* The periodic cell where there is one; else around the bodies and `held`. */
static area box_of(const jo_world *world, area held) {
    jo_cell cell = jo_world_settings(world).periodic;
    area all = area_union(area_of_bodies(world, ALL_TYPES), held);
    if (area_is_empty(all)) all = area_around((jo_point){0, 0}, 0, 0);
    if (all.max.x == all.min.x) all.max = (jo_point){all.min.x + 1, all.min.y + 1};
    if (is_periodic(world, 0)) all.min.x = cell.min.x, all.max.x = cell.max.x;
    if (is_periodic(world, 1)) all.min.y = cell.min.y, all.max.y = cell.max.y;
    return all;
}

static char *put_values(char *at, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) at = put_number(at, values[i], DIGITS_OF_VALUE, ' ');
    return at;
}

#define PUT_VALUES(at, ...) put_values(at, (float[]){__VA_ARGS__}, COUNT(((float[]){__VA_ARGS__})))

static char *put_place(char *at, jo_point place, jo_point offset) {
    return put_number(put_number(at, place.x - offset.x, DIGITS_OF_PLACE, ' '), place.y - offset.y,
                      DIGITS_OF_PLACE, ' ');
}

/* The last columns of either format. */
static char *put_surface(char *at, jo_world *world, jo_body id) {
    jo_body_def def;
    jo_world_get(world, id, &def);
    return PUT_VALUES(at, def.friction, def.restitution, def.fixed_rotation, def.sensor,
                      def.one_way);
}

/* Readers divide momentum by mass, so a body that has none is given 1 kg. */
static float mass_of(const jo_body_state *body) { return body->mass > 0 ? body->mass : 1; }

static void write_xyz_head(row_file *file, const jo_world *world, jo_point offset) {
    char line[LONGEST_ROW];
    jo_settings settings = jo_world_settings(world);
    area box = box_of(world, area_around(offset, 0, 0));
    int64_t step = jo_world_counters(world).step;
    snprintf(line, sizeof line,
             "%zu\nLattice=\"%.12g 0 0 0 %.12g 0 0 0 1\" Origin=\"%.9g %.9g -0.5\" pbc=\"%c %c F\" "
             "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:angle:R:1:angular_velocity:R:1:"
             "id:I:1:shape:I:1:body_type:I:1:masses:R:1:momenta:R:3:half_size:R:2:contacts:I:1:"
             "wall:I:1:mass:R:1:omega:R:3:orientation:R:4:friction:R:1:restitution:R:1:"
             "fixed_rotation:I:1:sensor:I:1:one_way:I:1 Time=%.12g step=%lld "
             "Offset=\"%.12g %.12g 0\" gravity=\"%.9g %.9g 0\" time_step=%.17g",
             jo_world_profile(world).all_bodies, box.max.x - box.min.x, box.max.y - box.min.y,
             box.min.x - offset.x, box.min.y - offset.y, is_periodic(world, 0) ? 'T' : 'F',
             is_periodic(world, 1) ? 'T' : 'F', (double)step * settings.time_step, (long long)step,
             offset.x, offset.y, settings.gravity.x, settings.gravity.y, settings.time_step);
    rows_add(file, line);
}

void write_xyz_frame(row_file *file, jo_world *world, jo_point offset) {
    write_xyz_head(file, world, offset);
    for (body_walk walk = {world}; next_body(&walk);) {
        const jo_body_state *body = walk.body;
        jo_vec2 v = body->velocity, half = body->half_size,
                half_turn = rotation_by(body->angle / 2);
        float mass = mass_of(body), spin = body->angular_velocity;
        char *at = put_text(row_begin(file), is_grain(body) ? "X" : "W", ' ');
        at = put_place(at, body->position, offset);
        at = PUT_VALUES(at, 0, v.x, v.y, 0, fminf(half.x, half.y), body->angle, spin);
        at = put_integer(at, body->id, ' ');
        at = PUT_VALUES(at, body->shape, body->type, mass, mass * v.x, mass * v.y, 0, half.x,
                        half.y);
        at = put_integer(at, body->contacts, ' ');
        at = PUT_VALUES(at, !is_grain(body), mass, 0, 0, spin, 0, 0, half_turn.y, half_turn.x);
        row_end(file, put_surface(at, world, body->id));
    }
}

/* LAMMPS counts ids from 1, and names the units once. */
void write_dump_frame(row_file *file, jo_world *world) {
    char head[LONGEST_ROW];
    area box = box_of(world, NO_AREA);
    int64_t step = jo_world_counters(world).step;
    snprintf(head, sizeof head,
             "%sITEM: TIME\n%.12g\nITEM: TIMESTEP\n%lld\nITEM: NUMBER OF ATOMS\n%zu\n"
             "ITEM: BOX BOUNDS %s %s pp\n%.12g %.12g\n%.12g %.12g\n-0.5 0.5\n"
             "ITEM: ATOMS id type x y z radius mass vx vy omegaz angle shape body_type half_x "
             "half_y wall friction restitution fixed_rotation sensor one_way",
             file->size || file->pending.count ? "" : "ITEM: UNITS\nsi\n",
             (double)step * jo_world_settings(world).time_step, (long long)step,
             jo_world_profile(world).all_bodies, is_periodic(world, 0) ? "pp" : "ff",
             is_periodic(world, 1) ? "pp" : "ff", box.min.x, box.max.x, box.min.y, box.max.y);
    rows_add(file, head);
    for (body_walk walk = {world}; next_body(&walk);) {
        const jo_body_state *body = walk.body;
        jo_vec2 v = body->velocity, half = body->half_size;
        char *at = put_integer(row_begin(file), (int64_t)body->id + 1, ' ');
        at = put_place(put_integer(at, is_grain(body) ? 1 : 2, ' '), body->position,
                       (jo_point){0, 0});
        at = PUT_VALUES(at, 0, fminf(half.x, half.y), mass_of(body), v.x, v.y,
                        body->angular_velocity, body->angle, body->shape, body->type, half.x,
                        half.y, !is_grain(body));
        row_end(file, put_surface(at, world, body->id));
    }
}
