#include "body_calls.h"

#include "placing.h"

#include "edits.h"
#include "physics/broad/filter.h"

uint32_t jo_find_body(jo_world *world, jo_body body) {
    uint32_t slot = jo_slot_of(&world->bodies, body);
    if (!slot) jo_fail(&world->work, JO_ERROR_NOT_FOUND, "there is no body with id %u", body);
    return slot;
}

static jo_status add_figure(jo_world *world, figure *f, jo_body *body) {
    body_store *bodies = &world->bodies;
    jo_body id = f->def.id == JO_NONE ? world->next_body : f->def.id;
    if (id < world->next_body)
        return jo_fail(&world->work, JO_ERROR_INVALID, "id %u has been used already", id);
    if (id >= JO_NONE - 1) return jo_fail(&world->work, JO_ERROR_LIMIT, "there are no ids left");
    jo_status status = jo_reserve_figure(world, f, 0);
    if (status) return status;

    uint32_t slot = bodies->count++;
    bodies->present++;
    bodies->id[slot] = id;
    PUSH(bodies->by_id) = (id_entry){id, slot};
    world->next_body = id + 1;
    bodies->churn++;
    jo_write_figure(world, slot, f);
    if (body) *body = id;
    return JO_OK;
}

jo_status jo_world_add(jo_world *world, const jo_body_def *def, jo_body *body) {
    figure f;
    jo_status status = jo_make_figure(&world->work, def, &f);
    if (status) return status;
    status = add_figure(world, &f, body);
    jo_free_figure(&world->work, &f);
    return status;
}

/* Both have the same pieces. */
static bool meet_alike(const jo_body_def *old, const jo_body_def *def) {
    if (old->type != def->type || jo_part_count(old) != jo_part_count(def) ||
        (traits_of(old) ^ traits_of(def)) & (ROLLING | DISABLED))
        return false;
    for (uint32_t i = 0; i < (uint32_t)jo_part_count(def); i++) {
        collision_filter was = filter_in(old, i), is = filter_in(def, i);
        if (was.layers != is.layers || was.collides_with != is.collides_with ||
            was.group != is.group || is_sensor(old, i) != is_sensor(def, i))
            return false;
    }
    return true;
}

/* Re-centring has moved every point of the body's frame by so much. */
static void move_anchors(jo_world *world, uint32_t slot, jo_vec2 by) {
    if (by.x == 0 && by.y == 0) return;
    EACH (joint, world->joints.list) {
        jo_point *anchor = joint->a == slot   ? &joint->def.local_anchor_a
                           : joint->b == slot ? &joint->def.local_anchor_b
                                              : NULL;
        if (anchor) *anchor = (jo_point){anchor->x + by.x, anchor->y + by.y};
    }
    world->joints.regrouped = true;
}

static jo_status replace_figure(jo_world *world, uint32_t slot, figure *f) {
    body_store *bodies = &world->bodies;
    jo_status status = jo_reserve_figure(world, f, slot);
    if (status) return status;

    /* Contacts are kept by shape and piece, so they have to end while the old ones are still known.
     */
    if (bodies->shape[slot] != f->collides_as || !jo_has_same_pieces(bodies, slot, f)) {
        bodies->flags[slot] |= EDITED | REBUILT;
        bodies->stale |= STALE_EDITS;
        if (!jo_apply_edits(world)) return jo_out_of_memory(&world->work);
        bodies->flags[slot] |= REBUILT;
    }
    jo_body_def old = jo_def_of(world, slot);
    if (bodies->plan[slot].outer_radius != f->facts.outer_radius || !meet_alike(&old, &f->def))
        bodies->flags[slot] |= REBUILT;
    body_matter matter = bodies->matter[slot];
    jo_withdraw_body(world, slot);
    jo_write_figure(world, slot, f);
    if (matter.inverse_mass != bodies->matter[slot].inverse_mass ||
        matter.inverse_inertia != bodies->matter[slot].inverse_inertia)
        bodies->flags[slot] |= REWEIGHED;
    return JO_OK;
}

jo_status jo_world_set(jo_world *world, jo_body body, const jo_body_def *def) {
    uint32_t slot = jo_find_body(world, body);
    figure f;
    jo_status status = slot ? jo_make_figure(&world->work, def, &f) : JO_ERROR_NOT_FOUND;
    if (status) return status;
    jo_vec2 moved = {f.def.origin.x - def->origin.x, f.def.origin.y - def->origin.y};
    status = replace_figure(world, slot, &f);
    if (!status) move_anchors(world, slot, moved);
    jo_free_figure(&world->work, &f);
    return status;
}

/* Of a body that the columns hold whole. */
static jo_body_def plain_def(const body_store *bodies, uint32_t slot) {
    body_form form = bodies->form[slot];
    body_details details = bodies->details[slot];
    jo_body_def def = {.type = (jo_body_type)details.type,
                       .shape = (jo_shape)details.shape,
                       .layers = 1,
                       .fixed_rotation = details.fixed_rotation,
                       .density = details.density,
                       .friction = details.friction,
                       .restitution = bodies->matter[slot].restitution,
                       .tag = details.tag,
                       .gravity_scale = 1,
                       .origin = details.origin};
    if (def.shape == JO_CIRCLE) def.radius = form.half_width;
    if (def.shape == JO_BOX) def.size = (jo_vec2){2 * form.half_width, 2 * form.half_height};
    if (def.shape == JO_POLYGON) def.vertex_count = (int)bodies->outline[slot].count;
    for (int i = 0; i < def.vertex_count; i++) {
        outline_corner corner = bodies->corners.items[bodies->outline[slot].first + (uint32_t)i];
        def.vertices[i] = (jo_vec2){corner.x, corner.y};
    }
    return def;
}

jo_body_def jo_def_of(const jo_world *world, uint32_t slot) {
    const body_store *bodies = &world->bodies;
    jo_body_def def = bodies->extra[slot] ? bodies->extra[slot]->def : plain_def(bodies, slot);
    body_velocity v = bodies->velocity[slot];
    def.id = bodies->id[slot];
    def.position = bodies->position[slot];
    def.angle = bodies->shift[slot].start_angle;
    if (def.disabled) return def;
    if (!(bodies->traits[slot] & OSCILLATING)) def.velocity = (jo_vec2){v.x, v.y};
    def.angular_velocity = v.spin;
    return def;
}

jo_status jo_world_get(jo_world *world, jo_body body, jo_body_def *def) {
    uint32_t slot = jo_find_body(world, body);
    if (!slot) return JO_ERROR_NOT_FOUND;
    *def = jo_def_of(world, slot);
    return JO_OK;
}

jo_status jo_world_remove(jo_world *world, jo_body body) {
    uint32_t slot = jo_find_body(world, body);
    if (!slot) return JO_ERROR_NOT_FOUND;
    jo_remove_body(world, slot);
    return JO_OK;
}

static jo_body_state state_of(const body_store *bodies, uint32_t slot) {
    body_form form = bodies->form[slot];
    body_velocity v = bodies->velocity[slot];
    body_matter matter = bodies->matter[slot];
    jo_vec2 origin = bodies->details[slot].origin;
    return (jo_body_state){.position = bodies->position[slot],
                           .rotation = {form.cosine, form.sine},
                           .half_size = {form.half_width, form.half_height},
                           .velocity = {v.x, v.y},
                           .angle = bodies->shift[slot].start_angle,
                           .angular_velocity = v.spin,
                           .mass = matter.inverse_mass > 0 ? 1 / matter.inverse_mass : 0,
                           .inertia = matter.inverse_inertia > 0 ? 1 / matter.inverse_inertia : 0,
                           .id = bodies->id[slot],
                           .tag = bodies->details[slot].tag,
                           .contacts = bodies->touches[slot],
                           .shape = bodies->details[slot].shape,
                           .type = bodies->details[slot].type,
                           .awake = bodies->flags[slot] & MOVER,
                           .fixed_rotation = bodies->details[slot].fixed_rotation,
                           .sensor = bodies->traits[slot] & SENSOR,
                           .apparatus = bodies->traits[slot] & APPARATUS,
                           .area = bodies->area[slot],
                           .origin = jo_local_to_world(bodies->position[slot],
                                                       (jo_vec2){form.cosine, form.sine},
                                                       (jo_point){origin.x, origin.y}),
                           .user = bodies->extra[slot] ? bodies->extra[slot]->def.user : NULL};
}

jo_status jo_world_state(jo_world *world, jo_body body, jo_body_state *state) {
    uint32_t slot = jo_find_body(world, body);
    if (!slot) return JO_ERROR_NOT_FOUND;
    *state = state_of(&world->bodies, slot);
    return JO_OK;
}

size_t jo_world_bodies(const jo_world *world, size_t *cursor, jo_body_state *states,
                       size_t capacity) {
    size_t count = 0;
    for (; *cursor < world->bodies.by_id.count && count < capacity; ++*cursor) {
        uint32_t slot = world->bodies.by_id.items[*cursor].slot;
        if (slot) states[count++] = state_of(&world->bodies, slot);
    }
    return count;
}

jo_body_list jo_world_bodies_lost(const jo_world *world) {
    return (jo_body_list){world->lost.items, world->lost.count};
}

jo_status jo_world_bodies_moved(jo_world *world, jo_body_list *moved) {
    body_store *bodies = &world->bodies;
    *moved = (jo_body_list){NULL, 0};
    jo_list_movers(bodies);
    size_t most = (size_t)bodies->moving.count * BLOCK + world->sleep.stopped.count;
    if (!jo_begin_sort(&world->work, most) || !RESERVE(&world->work.heap, world->moved, most))
        return jo_out_of_memory(&world->work);
    EACH (block, bodies->moving)
        EACH_BIT (i, lanes_flagged(bodies, *block, MOVER))
            PUSH(world->work.sorted) = (keyed){bodies->id[*block * BLOCK + i], 0};
    EACH (id, world->sleep.stopped)
        if (jo_slot_of(bodies, *id)) PUSH(world->work.sorted) = (keyed){*id, 0};
    jo_end_sort(&world->work);
    world->moved.count = 0;
    EACH (item, world->work.sorted)
        if (item == world->work.sorted.items || item[-1].key != item->key)
            PUSH(world->moved) = (jo_body)item->key;
    *moved = (jo_body_list){world->moved.items, world->moved.count};
    return JO_OK;
}

void jo_world_positions(const jo_world *world, jo_point *positions) {
    EACH (entry, world->bodies.by_id)
        if (entry->slot) *positions++ = world->bodies.position[entry->slot];
}
