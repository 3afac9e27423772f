/* A snapshot is the world's definitions, then its resume. Restoring builds a new world from them.
 */
#include "physics/api/body_calls.h"
#include "resume.h"

typedef struct {
    jo_settings settings;
    jo_counters counters;
    jo_grab grab;
    uint32_t bodies, joints;
} header;

/* A definition is written in pieces: the vertices that it uses, and its later fields only if it has
 * any. Then comes what it points to, each at a multiple of 8 bytes, where it is read in place. */
static size_t front_size(int vertex_count) {
    return offsetof(jo_body_def, vertices) + (size_t)vertex_count * sizeof(jo_vec2);
}
#define BACK offsetof(jo_body_def, position)
#define LATER offsetof(jo_body_def, length)

enum { WHOLE = 1, ORIGIN = 2 };

static void put_array(writer *out, const void *items, size_t bytes) {
    if (!bytes) return;
    put_bytes(out, (char[8]){0}, -out->size % 8);
    put_bytes(out, items, bytes);
}

static const void *take_array(reader *in, int count, size_t size) {
    if (count <= 0) return NULL;
    take_bytes(in, (char[8]){0}, -(uintptr_t)in->data % 8);
    const char *items = in->data;
    if ((in->overrun |= (size_t)count * size > in->left)) return NULL;
    in->data += (size_t)count * size;
    in->left -= (size_t)count * size;
    return items;
}

static void put_outlines(writer *out, const jo_vec2 *points, int count, jo_holes holes) {
    put_array(out, points, (size_t)count * sizeof *points);
    put_array(out, holes.sizes, (size_t)holes.count * sizeof(int));
    put_array(out, holes.points, (size_t)jo_count_hole_points(holes) * sizeof *points);
}

static const jo_vec2 *take_outlines(reader *in, int count, jo_holes *holes) {
    const jo_vec2 *points = take_array(in, count, sizeof *points);
    holes->sizes = take_array(in, holes->count, sizeof(int));
    holes->points =
        holes->sizes ? take_array(in, jo_count_hole_points(*holes), sizeof *points) : NULL;
    return points;
}

static void write_body(const jo_body_def *def, uint8_t kept, writer *out) {
    int name_size = def->name ? (int)strlen(def->name) + 1 : 0;
    put_bytes(out, def, front_size(def->vertex_count));
    put_bytes(out, (const char *)def + BACK, LATER - BACK);
    if (def->origin.x != 0 || def->origin.y != 0) kept |= ORIGIN;
    PUT(out, kept);
    if (kept & ORIGIN) PUT(out, def->origin);
    if (!(kept & WHOLE)) return;
    put_bytes(out, (const char *)def + LATER, sizeof *def - LATER);
    PUT(out, name_size);
    put_array(out, def->name, (size_t)name_size);
    put_outlines(out, def->points, def->point_count, def->holes);
    put_array(out, def->thrusters, (size_t)def->thruster_count * sizeof(jo_thruster));
    for (int i = 0; i < def->part_count; i++) {
        PUT(out, def->parts[i]);
        put_outlines(out, def->parts[i].points, def->parts[i].point_count, def->parts[i].holes);
    }
}

static void write_snapshot(jo_world *world, writer *out) {
    header head = {world->settings, jo_world_counters(world), world->hand.grab,
                   world->bodies.present, world->joints.list.count};
    PUT(out, head);
    EACH (entry, world->bodies.by_id) {
        if (!entry->slot) continue;
        jo_body_def def = jo_def_of(world, entry->slot);
        write_body(&def, world->bodies.extra[entry->slot] ? WHOLE : 0, out);
    }
    EACH (joint, world->joints.list) {
        PUT(out, joint->def);
        put_array(out, joint->def.pulleys, (size_t)joint->def.pulley_count * sizeof(jo_point));
    }
    jo_write_resume(world, out);
}

jo_status jo_world_snapshot(jo_world *world, jo_bytes *snapshot) {
    return jo_write_bytes(world, write_snapshot, snapshot);
}

static jo_status read_body(jo_world *world, reader *in) {
    jo_body_def def = {.gravity_scale = 1};
    take_bytes(in, &def, front_size(0));
    if (def.vertex_count < 0 || def.vertex_count > JO_MAX_VERTICES) return JO_ERROR_INVALID;
    take_bytes(in, def.vertices, (size_t)def.vertex_count * sizeof(jo_vec2));
    take_bytes(in, (char *)&def + BACK, LATER - BACK);
    uint8_t kept;
    int name_size;
    TAKE(in, kept);
    if (kept & ORIGIN) TAKE(in, def.origin);
    if (!(kept & WHOLE)) return jo_world_add(world, &def, NULL);

    take_bytes(in, (char *)&def + LATER, sizeof def - LATER);
    TAKE(in, name_size);
    def.name = take_array(in, name_size, 1);
    def.points = take_outlines(in, def.point_count, &def.holes);
    def.thrusters = take_array(in, def.thruster_count, sizeof(jo_thruster));
    if ((def.name && def.name[name_size - 1]) || def.part_count < 0 ||
        def.part_count > JO_MAX_PARTS)
        return JO_ERROR_INVALID;
    jo_part *parts = jo_scratch(&world->work, (size_t)def.part_count * sizeof *parts);
    if (!parts) return JO_ERROR_MEMORY;
    for (int i = 0; i < def.part_count; i++) {
        TAKE(in, parts[i]);
        parts[i].points = take_outlines(in, parts[i].point_count, &parts[i].holes);
    }
    def.parts = parts;
    return jo_world_add(world, &def, NULL);
}

static jo_status read_snapshot(jo_world *world, jo_settings settings, reader *in) {
    header head;
    TAKE(in, head);
    head.settings.threads = settings.threads;
    head.settings.simd = settings.simd;
    head.settings.broad_phase = settings.broad_phase;
    jo_status status = jo_world_configure(world, &head.settings);
    for (uint32_t i = 0; !status && i < head.bodies; i++) status = read_body(world, in);
    for (uint32_t i = 0; !status && i < head.joints; i++) {
        jo_joint_def def;
        TAKE(in, def);
        def.pulleys = take_array(in, def.pulley_count, sizeof(jo_point));
        status = jo_world_add_joint(world, &def, NULL);
    }
    if (!status) status = jo_world_set_counters(world, head.counters);
    if (!status) status = jo_world_load_resume(world, (jo_bytes){(void *)in->data, in->left});
    world->hand.grab = head.grab;
    return status;
}

jo_status jo_world_restore(jo_world *world, jo_bytes snapshot) {
    jo_world old = *world;
    memory_heap own = {old.work.heap.allocator};
    char *aligned = (uintptr_t)snapshot.data % 8 ? jo_allocate(&own, snapshot.size) : snapshot.data;
    if (own.bytes) memcpy(aligned, snapshot.data, snapshot.size);
    jo_status status =
        jo_begin_world(world, own.allocator) && (aligned || !snapshot.size)
            ? read_snapshot(world, old.settings, &(reader){aligned, snapshot.size, false})
            : JO_ERROR_MEMORY;
    jo_release_all(&own);
    jo_end_world(status ? world : &old);
    if (status) *world = old;
    if (status == JO_ERROR_MEMORY) return jo_out_of_memory(&world->work);
    return status ? jo_fail(&world->work, JO_ERROR_INVALID, "the snapshot is damaged") : JO_OK;
}
