#include "recorder.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/saving.h"
#include "columns.h"
#include "scene/survey.h"

#include <errno.h>
#include <math.h>
#include <string.h>

const char *const record_names[RECORD_KINDS] = {"stats",  "contacts", "network", "trace",
                                                "joints", "sensors",  "regions"};

static char *put_value(char *at, double value) {
    return put_number(at, value, DIGITS_OF_VALUE, ',');
}
static char *put_vector(char *at, jo_vec2 v) { return put_value(put_value(at, v.x), v.y); }

static char *put_point(char *at, jo_point p, char after) {
    return put_number(put_number(at, p.x, DIGITS_OF_PLACE, after), p.y, DIGITS_OF_PLACE, after);
}

/* Steps are taken to have had their present length. */
typedef struct {
    double start, seconds;
} step_clock;

static step_clock clock_of(const jo_world *world) {
    jo_counters now = jo_world_counters(world);
    double seconds = jo_world_settings(world).time_step;
    return (step_clock){now.time - (double)now.step * seconds, seconds};
}

static char *put_time(char *at, step_clock clock, int64_t step) {
    return put_number(at, clock.start + (double)step * clock.seconds, DIGITS_OF_PLACE, ',');
}

static char *put_pair(char *at, const jo_contact *c) {
    return put_integer(put_integer(at, c->body_a, ','), c->body_b, ',');
}

static char *put_parts(char *at, const jo_contact *c) {
    return put_integer(put_integer(at, c->part_a, ','), c->part_b, ',');
}

static char *put_names(char *at, const struct_column *columns) {
    for (const struct_column *c = columns; c->name; c++)
        at += snprintf(at, LONGEST_NUMBER, "%s,", c->name);
    return at;
}

static char *put_columns(char *at, const struct_column *columns, const void *object) {
    for (const struct_column *c = columns; c->name; c++) {
        const void *value = (const char *)object + c->offset;
        at = c->type == AS_COUNT ? put_integer(at, (int64_t) * (const size_t *)value, ',')
                                 : put_value(at, *(const double *)value);
    }
    return at;
}

static void write_stats_header(row_file *file) {
    char *at = row_begin(file);
    at = put_names(at + snprintf(at, LONGEST_NUMBER, "step,time,"), stats_columns);
    at += snprintf(at, LONGEST_NUMBER, "step_ms,");
    for (int i = 0; i < PHASES; i++) at += snprintf(at, LONGEST_NUMBER, "%s_ms,", phase_names[i]);
    row_end(file, put_names(at + snprintf(at, LONGEST_NUMBER, "coordination_loaded,"),
                            later_stats_columns));
}

static void write_stats(row_file *file, jo_world *world, const jo_stats *stats, step_cost cost) {
    double loaded = 0;
    if (jo_world_coordination_loaded(world, &loaded)) file->error = ENOMEM;
    char *at = put_columns(
        put_time(put_integer(row_begin(file), stats->step, ','), clock_of(world), stats->step),
        stats_columns, stats);
    at = put_number(at, cost.total_ms, 4, ',');
    for (int i = 0; i < PHASES; i++) at = put_number(at, cost.phase_ms[i], 4, ',');
    row_end(file, put_columns(put_value(at, loaded), later_stats_columns, stats));
}

/* With no end time if `end_step` is negative. */
static void write_lives(row_file *file, const jo_world *world, jo_contact_list list,
                        int64_t end_step) {
    step_clock clock = clock_of(world);
    char end[LONGEST_NUMBER] = ",";
    size_t end_size = end_step < 0 ? 1 : (size_t)(put_time(end, clock, end_step) - end);
    EACH (c, list) {
        char *at = put_time(put_pair(row_begin(file), c), clock, c->begin_step);
        memcpy(at, end, sizeof end);
        at = put_vector(put_point(at + end_size, c->begin_point, ','), c->begin_normal);
        row_end(file,
                put_parts(put_value(put_value(put_value(at, c->approach_speed), c->normal_impulse),
                                    c->peak_force),
                          c));
    }
}

static void write_links(row_file *file, const jo_world *world, jo_contact_list list, bool ended) {
    int64_t step = jo_world_counters(world).step;
    step_clock clock = clock_of(world);
    EACH (c, list) {
        if (ended && c->normal_force == 0) continue;
        char *at = put_vector(put_point(put_pair(row_begin(file), c), c->point, ','), c->normal);
        at = put_parts(
            put_value(put_value(put_value(at, c->overlap), c->normal_force), c->tangent_force), c);
        row_end(file, put_value(put_integer(put_time(put_integer(at, step, ','), clock, step),
                                            ended, ','),
                                c->torque));
    }
}

/* A world that has never stepped has no contacts yet, but its bodies may overlap. */
static void write_network(recorder *r, jo_world *world) {
    row_file *file = &r->files[RECORD_NETWORK];
    jo_contact_list open;
    if ((jo_world_profile(world).substeps ? jo_world_contacts : jo_world_overlaps)(world, &open))
        file->error = ENOMEM;
    write_links(file, world, open, false);
    write_links(file, world, jo_world_contacts_ended(world), true);
    r->network_step = jo_world_counters(world).step;
}

static void write_region(row_file *file, jo_world *world, const named_region *region) {
    int64_t step = jo_world_counters(world).step;
    size_t count = (size_t)region->place.across * (size_t)region->place.up;
    g_autofree jo_bulk *slices = g_new(jo_bulk, count);
    if (jo_world_measure(world, &region->place, slices)) file->error = ENOMEM;
    for (const jo_bulk *b = slices; !file->error && b < slices + count; b++) {
        char *at =
            put_text(put_time(put_integer(row_begin(file), step, ','), clock_of(world), step),
                     region->name, ',');
        at = put_integer(put_point(at, b->position, ','), (int64_t)b->bodies, ',');
        row_end(file, put_columns(at, bulk_columns, b));
    }
}

static char *begin_timed_row(row_file *file, step_clock clock, int64_t step, uint32_t id) {
    return put_integer(put_time(put_integer(row_begin(file), step, ','), clock, step), id, ',');
}

static void write_trace(row_file *file, const jo_world *world, int64_t step) {
    step_clock clock = clock_of(world);
    for (body_walk walk = {world}; next_body(&walk);) {
        const jo_body_state *body = walk.body;
        char *at = put_point(begin_timed_row(file, clock, step, body->id), body->position, ',');
        row_end(file, put_value(put_vector(put_value(at, body->angle), body->velocity),
                                body->angular_velocity));
    }
}

static void write_joints(row_file *file, const jo_world *world, int64_t step) {
    step_clock clock = clock_of(world);
    for (joint_walk walk = {world}; next_joint(&walk);) {
        char *at =
            put_vector(begin_timed_row(file, clock, step, walk.joint.def.id), walk.joint.force);
        row_end(file, put_value(put_value(put_value(at, walk.joint.torque), walk.joint.angle),
                                walk.joint.distance));
    }
}

static void write_passages(row_file *file, jo_passage_list list, bool ended) {
    EACH (p, list) {
        char *at =
            put_number(put_integer(put_integer(row_begin(file), p->sensor, ','), p->body, ','),
                       p->begin_time, DIGITS_OF_PLACE, ',');
        at = ended ? put_number(at, p->end_time, DIGITS_OF_PLACE, ',') : (*at = ',', at + 1);
        row_end(file, put_integer(at, p->part, ','));
    }
}

/* Closes every file. The first failure is the one reported. */
static bool close_files(recorder *r, bool done, fault *why) {
    for (int i = 0; i < RECORD_KINDS; i++)
        done &= rows_close(&r->files[i], done ? why : &(fault){0});
    r->on = false;
    return done;
}

bool recorder_start(recorder *r, scene *s, const record_plan *plan, fault *why) {
    static const char *const headers[RECORD_KINDS] = {
        [RECORD_CONTACTS] = ("body_a,body_b,begin_time,end_time,x,y,normal_x,normal_y,"
                             "approach_speed,normal_impulse,peak_force,part_a,part_b"),
        [RECORD_NETWORK] =
            ("body_a,body_b,x,y,normal_x,normal_y,overlap,normal_force,tangent_force,"
             "part_a,part_b,step,time,ended,torque"),
        [RECORD_TRACE] = "step,time,body,x,y,angle,vx,vy,angular_velocity",
        [RECORD_JOINTS] = "step,time,joint,force_x,force_y,torque,angle,distance",
        [RECORD_SENSORS] = "sensor,body,begin_time,end_time,part",
        [RECORD_REGIONS] =
            ("step,time,region,x,y,bodies,packing_fraction,coordination_loaded,rattler_share,"
             "stress_xx,stress_xy,stress_yy,velocity_x,velocity_y,temperature")};
    for (int i = 0; i < RECORD_KINDS; i++)
        if (plan->paths[i] && !check_writable(plan->paths[i], why)) return false;
    r->every = plan->every;
    r->network_every = plan->network_every;
    r->network_step = -1;
    r->xyz_offset = xyz_offset_of(s);
    r->trace = plan->paths[RECORD_TRACE] ? trace_format_of(plan->paths[RECORD_TRACE]) : TRACE_CSV;
    for (int i = 0; i < RECORD_KINDS; i++) {
        if (!plan->paths[i]) continue;
        if (!rows_open(&r->files[i], plan->paths[i], why)) return close_files(r, false, why);
        r->on = true;
        if (i == RECORD_STATS)
            write_stats_header(&r->files[i]);
        else if (i != RECORD_TRACE || r->trace == TRACE_CSV)
            rows_add(&r->files[i], headers[i]);
    }
    if (r->files[RECORD_NETWORK].stream && r->network_every) write_network(r, s->world);
    r->flushed_at = 0;
    return true;
}

int64_t recorded_bytes(const recorder *r) {
    int64_t bytes = 0;
    for (int i = 0; i < RECORD_KINDS; i++)
        if (r->files[i].stream) bytes += r->files[i].size + (int64_t)r->files[i].pending.count;
    return bytes;
}

bool recorder_flush(recorder *r, fault *why) {
    r->flushed_at = clock_seconds();
    for (int i = 0; i < RECORD_KINDS; i++)
        if (r->files[i].stream && !rows_flush(&r->files[i], why)) return close_files(r, false, why);
    return true;
}

bool recorder_step(recorder *r, scene *s, const jo_stats *stats, step_cost cost, fault *why) {
    if (!r->on) return true;
    row_file *files = r->files;
    jo_world *world = s->world;
    int64_t step = jo_world_counters(world).step;
    if (files[RECORD_STATS].stream) write_stats(&files[RECORD_STATS], world, stats, cost);
    if (files[RECORD_CONTACTS].stream)
        write_lives(&files[RECORD_CONTACTS], world, jo_world_contacts_ended(world), step);
    if (files[RECORD_TRACE].stream && step % r->every == 0) {
        if (r->trace == TRACE_CSV) write_trace(&files[RECORD_TRACE], world, step);
        if (r->trace == TRACE_XYZ) write_xyz_frame(&files[RECORD_TRACE], world, r->xyz_offset);
        if (r->trace == TRACE_DUMP) write_dump_frame(&files[RECORD_TRACE], world);
    }
    if (files[RECORD_NETWORK].stream && r->network_every && step % r->network_every == 0)
        write_network(r, world);
    for (size_t i = 0;
         files[RECORD_REGIONS].stream && step % r->every == 0 && i < s->fixtures.region_count; i++)
        write_region(&files[RECORD_REGIONS], world, &s->fixtures.regions[i]);
    if (files[RECORD_JOINTS].stream && step % r->every == 0)
        write_joints(&files[RECORD_JOINTS], world, step);

    if (files[RECORD_SENSORS].stream)
        write_passages(&files[RECORD_SENSORS], jo_world_passages_ended(world), true);

    /* Only between steps, so that what a kill leaves is whole. */
    size_t pending = 0;
    for (int i = 0; i < RECORD_KINDS; i++) pending += files[i].pending.count;
    return (pending < 65536 && clock_seconds() - r->flushed_at < 0.5) || recorder_flush(r, why);
}

bool recorder_stop(recorder *r, jo_world *world, fault *why) {
    row_file *lives = &r->files[RECORD_CONTACTS], *network = &r->files[RECORD_NETWORK];
    jo_contact_list open = {NULL, 0};
    bool done = !lives->stream || succeeded(world, jo_world_contacts(world, &open), why);
    if (lives->stream) write_lives(lives, world, open, -1);
    if (r->files[RECORD_SENSORS].stream)
        write_passages(&r->files[RECORD_SENSORS], jo_world_passages(world), false);
    if (network->stream && r->network_step != jo_world_counters(world).step)
        write_network(r, world);
    return close_files(r, done, why);
}
