#include "body_calls.h"

#include "edits.h"

static bool shape_is_valid(jo_world *world, const jo_body_def *def) {
    if (def->shape == JO_CIRCLE)
        return jo_within(&world->work, "radius", def->radius, JO_MIN_SIZE / 2, JO_MAX_SIZE / 2);
    if (def->shape == JO_BOX)
        return jo_within(&world->work, "size", def->size.x, JO_MIN_SIZE, JO_MAX_SIZE) &&
               jo_within(&world->work, "size", def->size.y, JO_MIN_SIZE, JO_MAX_SIZE);
    if (!jo_within(&world->work, "the number of vertices", def->vertex_count, 3, JO_MAX_VERTICES))
        return false;
    for (int i = 0; i < def->vertex_count; i++)
        if (!jo_within(&world->work, "vertices", def->vertices[i].x, -JO_MAX_SIZE, JO_MAX_SIZE) ||
            !jo_within(&world->work, "vertices", def->vertices[i].y, -JO_MAX_SIZE, JO_MAX_SIZE))
            return false;
    const char *fault = jo_outline_fault(def);
    if (fault) jo_fail(&world->work, JO_ERROR_INVALID, "vertices: the outline %s", fault);
    return !fault;
}

static bool is_valid(jo_world *world, const jo_body_def *def) {
    return jo_within(&world->work, "type", def->type, JO_DYNAMIC, JO_STATIC) &&
           jo_within(&world->work, "shape", def->shape, JO_CIRCLE, JO_POLYGON) &&
           shape_is_valid(world, def) &&
           jo_within(&world->work, "position", def->position.x, -JO_RANGE, JO_RANGE) &&
           jo_within(&world->work, "position", def->position.y, -JO_RANGE, JO_RANGE) &&
           jo_within(&world->work, "angle", def->angle, -1e5, 1e5) &&
           jo_within(&world->work, "velocity", def->velocity.x, -JO_MAX_SPEED, JO_MAX_SPEED) &&
           jo_within(&world->work, "velocity", def->velocity.y, -JO_MAX_SPEED, JO_MAX_SPEED) &&
           jo_within(&world->work, "angular_velocity", def->angular_velocity, -JO_MAX_SPEED,
                     JO_MAX_SPEED) &&
           jo_within(&world->work, "density", def->density, 1e-6F, 1e6) &&
           jo_within(&world->work, "friction", def->friction, 0, 100) &&
           jo_within(&world->work, "restitution", def->restitution, 0, 1);
}

/* Checks a definition, and gives it as the world will hold it: a polygon about its centroid. */
static jo_status examine(jo_world *world, jo_body_def *def, shape_facts *facts) {
    if (!is_valid(world, def)) return JO_ERROR_INVALID;
    *facts = jo_shape_facts(def);
    if (def->shape != JO_POLYGON) return JO_OK;
    if (!(facts->inner_radius >= JO_MIN_SIZE / 2))
        return jo_fail(&world->work, JO_ERROR_INVALID,
                       "vertices: the outline is flat: under %g m across", (double)JO_MIN_SIZE);
    vvec moved = rotate(rotation_of(def->angle), (vvec){facts->centroid.x, facts->centroid.y});
    def->position.x += moved.x;
    def->position.y += moved.y;
    for (int i = 0; i < def->vertex_count; i++)
        def->vertices[i] = (jo_vec2){facts->corners[i].x, facts->corners[i].y};
    return is_valid(world, def) ? JO_OK : JO_ERROR_INVALID;
}

static jo_status no_such_body(jo_world *world, jo_body body) {
    return jo_fail(&world->work, JO_ERROR_NOT_FOUND, "there is no body with id %u", body);
}

static bool reserve_outline(jo_world *world) {
    return RESERVE_MORE(&world->work.heap, world->bodies.corners, JO_MAX_VERTICES);
}

static void write_outline(body_store *bodies, uint32_t slot, const shape_facts *facts) {
    body_outline *outline = &bodies->outline[slot];
    if (!facts->corner_count) {
        *outline = (body_outline){0, 0};
        return;
    }
    if (!outline->count) {
        outline->first = bodies->corners.count;
        bodies->corners.count += JO_MAX_VERTICES;
    }
    outline->count = facts->corner_count;
    memcpy(bodies->corners.items + outline->first, facts->corners, sizeof facts->corners);
}

static float flush_tiny(float v) { return fabsf(v) > 1e-20F ? v : 0; }

static void write_body(jo_world *world, uint32_t slot, const jo_body_def *def,
                       const shape_facts *facts) {
    body_store *bodies = &world->bodies;
    bool dynamic = def->type == JO_DYNAMIC, moves = def->type != JO_STATIC;
    bool turns = moves && !def->fixed_rotation;
    float mass = def->density * facts->area;
    body_velocity v = {moves ? flush_tiny(def->velocity.x) : 0,
                       moves ? flush_tiny(def->velocity.y) : 0,
                       turns ? flush_tiny(def->angular_velocity) : 0, facts->inner_radius};
    jo_point at = {def->position.x + 0.0, def->position.y + 0.0}; /* -0 becomes 0 */
    vvec rotation = rotation_of(def->angle);

    bodies->position[slot] = at;
    bodies->place[slot] = place_of(at);
    bodies->form[slot] =
        (body_form){rotation.x, rotation.y, facts->half_size.x, facts->half_size.y};
    bodies->matter[slot] = (body_matter){
        dynamic ? 1 / mass : 0, dynamic && turns ? 1 / (mass * facts->inertia_per_mass) : 0,
        sqrtf(def->friction), def->restitution};
    bodies->velocity[slot] = v;
    bodies->unpushed[slot] = (body_unpushed){v.x, v.y, v.spin, dynamic};
    bodies->shift[slot] = (body_shift){0, 0, 0, def->angle};
    bodies->plan[slot] = (body_plan){v.x, v.y, v.spin, facts->outer_radius};
    bodies->fat[slot] = EMPTY_BOX;
    bodies->details[slot] = (body_details){def->density, def->friction, def->tag,
                                           (uint8_t)def->type, def->fixed_rotation};
    bodies->shape[slot] = (uint8_t)def->shape;
    bodies->calm[slot] = 0;
    bodies->bustle[slot] = dynamic ? 0 : MOST_BUSTLE;
    write_outline(bodies, slot, facts);

    bodies->flags[slot] |= PRESENT | DISTURBED | (dynamic ? DYNAMIC : 0);
    bodies->dynamic += dynamic;
    jo_set_mover(&world->bodies, slot, dynamic || v.x != 0 || v.y != 0 || v.spin != 0);
    bodies->stale |= STALE_DISTURBED;
    jo_refile_edited(bodies, slot);
    jo_disturb_seams(&world->seams, slot);
}

jo_status jo_world_add(jo_world *world, const jo_body_def *def, jo_body *body) {
    body_store *bodies = &world->bodies;
    jo_body_def checked = *def;
    shape_facts facts;
    jo_status status = examine(world, &checked, &facts);
    if (status) return status;
    jo_body id = def->id == JO_NONE ? world->next_body : def->id;
    if (id < world->next_body)
        return jo_fail(&world->work, JO_ERROR_INVALID, "id %u has been used already", id);
    if (id >= JO_NONE - 1) return jo_fail(&world->work, JO_ERROR_LIMIT, "there are no ids left");
    if (bodies->present >= JO_MAX_BODIES)
        return jo_fail(&world->work, JO_ERROR_LIMIT, "a world holds at most %d bodies",
                       JO_MAX_BODIES);
    if (!jo_reserve_bodies(&world->bodies, (size_t)bodies->count + 1) ||
        !RESERVE_MORE(&world->work.heap, bodies->by_id, 1) || !reserve_outline(world))
        return jo_out_of_memory(&world->work);

    uint32_t slot = bodies->count++;
    bodies->present++;
    bodies->id[slot] = id;
    PUSH(bodies->by_id) = (id_entry){id, slot};
    world->next_body = id + 1;
    world->bodies.churn++;
    write_body(world, slot, &checked, &facts);
    if (body) *body = id;
    return JO_OK;
}

jo_body_def jo_def_of(const jo_world *world, uint32_t slot) {
    const body_store *bodies = &world->bodies;
    body_form form = bodies->form[slot];
    body_velocity v = bodies->velocity[slot];
    body_details details = bodies->details[slot];
    jo_body_def def = {.id = bodies->id[slot],
                       .type = (jo_body_type)details.type,
                       .shape = (jo_shape)bodies->shape[slot],
                       .position = bodies->position[slot],
                       .angle = bodies->shift[slot].start_angle,
                       .velocity = {v.x, v.y},
                       .angular_velocity = v.spin,
                       .fixed_rotation = details.fixed_rotation,
                       .density = details.density,
                       .friction = details.friction,
                       .restitution = bodies->matter[slot].restitution,
                       .tag = details.tag};
    if (def.shape == JO_CIRCLE) def.radius = form.half_width;
    if (def.shape == JO_BOX) def.size = (jo_vec2){2 * form.half_width, 2 * form.half_height};
    if (def.shape == JO_POLYGON) def.vertex_count = (int)bodies->outline[slot].count;
    for (int i = 0; i < def.vertex_count; i++) {
        outline_corner corner = bodies->corners.items[bodies->outline[slot].first + (uint32_t)i];
        def.vertices[i] = (jo_vec2){corner.x, corner.y};
    }
    return def;
}

jo_status jo_world_get(jo_world *world, jo_body body, jo_body_def *def) {
    uint32_t slot = jo_slot_of(&world->bodies, body);
    if (!slot) return no_such_body(world, body);
    *def = jo_def_of(world, slot);
    return JO_OK;
}

jo_status jo_world_set(jo_world *world, jo_body body, const jo_body_def *def) {
    body_store *bodies = &world->bodies;
    uint32_t slot = jo_slot_of(&world->bodies, body);
    if (!slot) return no_such_body(world, body);
    jo_body_def checked = *def, old = jo_def_of(world, slot);
    shape_facts facts;
    jo_status status = examine(world, &checked, &facts);
    if (status) return status;
    if (!reserve_outline(world)) return jo_out_of_memory(&world->work);

    /* Contacts are counted by shape, so they have to end while the old one is still known. */
    if (old.shape != def->shape) {
        bodies->flags[slot] |= EDITED | REBUILT;
        world->bodies.stale |= STALE_EDITS;
        if (!jo_apply_edits(world)) return jo_out_of_memory(&world->work);
    }
    if (old.type != def->type || old.shape != def->shape ||
        bodies->plan[slot].outer_radius != facts.outer_radius)
        bodies->flags[slot] |= REBUILT;
    body_matter matter = bodies->matter[slot];
    jo_withdraw_body(world, slot);
    write_body(world, slot, &checked, &facts);
    if (matter.inverse_mass != bodies->matter[slot].inverse_mass ||
        matter.inverse_inertia != bodies->matter[slot].inverse_inertia)
        bodies->flags[slot] |= REWEIGHED;
    return JO_OK;
}

jo_status jo_world_remove(jo_world *world, jo_body body) {
    uint32_t slot = jo_slot_of(&world->bodies, body);
    if (!slot) return no_such_body(world, body);
    jo_remove_body(world, slot);
    return JO_OK;
}

static jo_body_state state_of(const body_store *bodies, uint32_t slot) {
    body_form form = bodies->form[slot];
    body_velocity v = bodies->velocity[slot];
    body_matter matter = bodies->matter[slot];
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
                           .shape = bodies->shape[slot],
                           .type = bodies->details[slot].type,
                           .awake = bodies->flags[slot] & MOVER,
                           .fixed_rotation = bodies->details[slot].fixed_rotation};
}

jo_status jo_world_state(jo_world *world, jo_body body, jo_body_state *state) {
    uint32_t slot = jo_slot_of(&world->bodies, body);
    if (!slot) return no_such_body(world, body);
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
