/* A snapshot is the world's definitions, then its resume. Restoring builds a new world from them.
 */
#include "physics/api/body_calls.h"
#include "resume.h"

typedef struct {
    jo_settings settings;
    jo_counters counters;
    jo_grab grab;
    jo_vec2 grab_impulse;
    uint32_t bodies, joints;
} header;

/* A definition is written in two pieces, around the vertices that it doesn't use. */
static size_t front_size(int vertex_count) {
    return offsetof(jo_body_def, vertices) + (size_t)vertex_count * sizeof(jo_vec2);
}
#define BACK offsetof(jo_body_def, position)

static void write_snapshot(jo_world *world, writer *out) {
    header head = {world->settings,     jo_world_counters(world), world->hand.grab,
                   world->hand.impulse, world->bodies.present,    world->joints.list.count};
    PUT(out, head);
    EACH (entry, world->bodies.by_id) {
        if (!entry->slot) continue;
        jo_body_def def = jo_def_of(world, entry->slot);
        put_bytes(out, &def, front_size(def.vertex_count));
        put_bytes(out, (char *)&def + BACK, sizeof def - BACK);
    }
    EACH (joint, world->joints.list) PUT(out, joint->def);
    jo_write_resume(world, out);
}

jo_status jo_world_snapshot(jo_world *world, jo_bytes *snapshot) {
    return jo_write_bytes(world, write_snapshot, snapshot);
}

static jo_status read_body(jo_world *world, reader *in) {
    jo_body_def def = {0};
    take_bytes(in, &def, front_size(0));
    if (def.vertex_count < 0 || def.vertex_count > JO_MAX_VERTICES) return JO_ERROR_INVALID;
    take_bytes(in, def.vertices, (size_t)def.vertex_count * sizeof(jo_vec2));
    take_bytes(in, (char *)&def + BACK, sizeof def - BACK);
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
        status = jo_world_add_joint(world, &def, NULL);
    }
    if (!status) status = jo_world_set_counters(world, head.counters);
    if (!status) status = jo_world_load_resume(world, (jo_bytes){(void *)in->data, in->left});
    world->hand.grab = head.grab;
    world->hand.impulse = head.grab_impulse;
    return status;
}

jo_status jo_world_restore(jo_world *world, jo_bytes snapshot) {
    jo_world *fresh = jo_world_create(&world->work.heap.allocator);
    if (!fresh) return jo_out_of_memory(&world->work);
    jo_status status =
        read_snapshot(fresh, world->settings, &(reader){snapshot.data, snapshot.size, false});
    if (!status) jo_swap_state(world, fresh);
    jo_world_destroy(fresh);
    if (status == JO_ERROR_MEMORY) return jo_out_of_memory(&world->work);
    return status ? jo_fail(&world->work, JO_ERROR_INVALID, "the snapshot is damaged") : JO_OK;
}
