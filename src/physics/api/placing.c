#include "placing.h"

#include "edits.h"
#include "physics/body/body_lanes.h"
#include "physics/body/forces.h"

jo_status jo_reserve_figure(jo_world *world, const figure *f, uint32_t slot) {
    body_store *bodies = &world->bodies;
    size_t old = slot && bodies->shape[slot] == MANY_PIECES ? bodies->outline[slot].count : 0;
    if ((size_t)bodies->present + !slot + bodies->pieces - old + f->pieces.count > JO_MAX_BODIES)
        return jo_fail(&world->work, JO_ERROR_LIMIT, "a world holds at most %d bodies and pieces",
                       JO_MAX_BODIES);
    if (traits_of(&f->def) & ATTRACTS & ~bodies->traits[slot] &&
        bodies->attractors >= JO_MAX_ATTRACTORS)
        return jo_fail(&world->work, JO_ERROR_LIMIT, "at most %d bodies may attract",
                       JO_MAX_ATTRACTORS);
    return (!has_own_forces(&f->def) || jo_reserve_forces(bodies)) &&
                   jo_reserve_bodies(bodies, (size_t)bodies->count + 1 + f->pieces.count) &&
                   RESERVE_MORE(&world->work.heap, bodies->by_id, 1) &&
                   RESERVE_MORE(&world->work.heap, bodies->corners,
                                JO_MAX_VERTICES * ((size_t)f->pieces.count + 1))
               ? JO_OK
               : jo_out_of_memory(&world->work);
}

bool jo_has_same_pieces(const body_store *bodies, uint32_t slot, const figure *f) {
    if (bodies->shape[slot] != MANY_PIECES || bodies->outline[slot].count != f->pieces.count)
        return bodies->shape[slot] != MANY_PIECES && !f->pieces.count;
    const convex_piece *wanted = f->pieces.items;
    EACH_PIECE (piece, bodies, slot) {
        const outline_corner *corners = bodies->corners.items + bodies->outline[piece].first;
        if (bodies->outline[piece].count != wanted->count ||
            bodies->piece[piece].rounding != wanted->rounding ||
            bodies->piece[piece].part != wanted->part)
            return false;
        for (uint32_t i = 0; i < wanted->count; i++)
            if (corners[i].x != wanted->corners[i].x || corners[i].y != wanted->corners[i].y)
                return false;
        wanted++;
    }
    return true;
}

static void write_outline(body_store *bodies, uint32_t slot, const outline_corner *corners,
                          uint32_t count) {
    body_outline *outline = &bodies->outline[slot];
    if (!count) {
        *outline = (body_outline){0, 0};
        return;
    }
    if (!outline->count) {
        outline->first = bodies->corners.count;
        bodies->corners.count += JO_MAX_VERTICES;
    }
    outline->count = count;
    memcpy(bodies->corners.items + outline->first, corners, JO_MAX_VERTICES * sizeof *corners);
}

static void add_piece(body_store *bodies, uint32_t body, const convex_piece *piece,
                      uint16_t number) {
    uint32_t slot = bodies->count++;
    jo_point middle = {0, 0};
    for (uint32_t i = 0; i < piece->count; i++)
        middle = (jo_point){middle.x + (double)piece->corners[i].x / piece->count,
                            middle.y + (double)piece->corners[i].y / piece->count};
    bodies->position[slot] = middle;
    bodies->place[slot] = place_of(middle);
    bodies->id[slot] = bodies->id[body];
    bodies->flags[slot] = PRESENT | PIECE;
    bodies->shape[slot] = ROUNDED_PIECE;
    bodies->piece[slot] = (piece_facts){body, number, (uint16_t)piece->part, piece->rounding};
    write_outline(bodies, slot, piece->corners, piece->count);
    bodies->pieces++;
    bodies->churn++;
}

static void write_surface(body_store *bodies, uint32_t piece, const jo_body_def *def,
                          unsigned traits) {
    uint32_t index = bodies->piece[piece].part;
    jo_part part = def->parts ? def->parts[index] : (jo_part){0};
    bodies->matter[piece] =
        (body_matter){0, 0, sqrtf(part.own & JO_OWN_FRICTION ? part.friction : def->friction),
                      part.own & JO_OWN_RESTITUTION ? part.restitution : def->restitution};
    bodies->traits[piece] = (uint16_t)((traits & ~(unsigned)(SENSOR | FORCED | ATTRACTS)) |
                                       (is_sensor(def, index) && !def->disabled ? SENSOR : 0U));
    bodies->any_traits |= bodies->traits[piece];
}

static void write_pieces(jo_world *world, uint32_t slot, const figure *f) {
    body_store *bodies = &world->bodies;
    if (!jo_has_same_pieces(bodies, slot, f)) {
        jo_remove_pieces(bodies, slot);
        bodies->outline[slot] =
            (body_outline){f->pieces.count ? bodies->count : 0, f->pieces.count};
        for (uint32_t i = 0; i < f->pieces.count; i++)
            add_piece(bodies, slot, &f->pieces.items[i], (uint16_t)i);
    }
    bodies->shape[slot] = f->collides_as;
    bodies->piece[slot] = (piece_facts){.body = slot, .rounding = f->facts.rounding};
    if (!f->pieces.count) write_outline(bodies, slot, f->facts.corners, f->facts.corner_count);
    uint16_t traits = traits_of(&f->def);
    bodies->attractors +=
        (unsigned)!!(traits & ATTRACTS) - (unsigned)!!(bodies->traits[slot] & ATTRACTS);
    if (traits & ATTRACTS) jo_request_wake_all(bodies);
    EACH_PIECE (piece, bodies, slot) {
        if (piece != slot) write_surface(bodies, piece, &f->def, traits);
        bodies->plan[piece].outer_radius = f->facts.outer_radius;
    }
    bodies->traits[slot] = traits | (f->pieces.count ? IN_PIECES : 0);
    bodies->any_traits |= bodies->traits[slot];
    if (f->pieces.count) jo_reshape_seams(&world->seams, slot);
}

static float flush_tiny(float v) { return fabsf(v) > 1e-20F ? v : 0; }

void jo_write_velocity(body_store *bodies, uint32_t slot, jo_vec2 velocity, float spin) {
    body_velocity *v = &bodies->velocity[slot];
    *v = (body_velocity){flush_tiny(velocity.x), flush_tiny(velocity.y),
                         bodies->details[slot].fixed_rotation ? 0 : flush_tiny(spin),
                         v->inner_radius};
    bodies->sleep_timer[slot] = bodies->crowding[slot] = 0;
    jo_refile_edited(bodies, slot);
}

void jo_write_motion(jo_world *world, uint32_t slot, const jo_body_def *def) {
    body_store *bodies = &world->bodies;
    bool moves = def->type != JO_STATIC && !def->disabled,
         dynamic = moves && def->type == JO_DYNAMIC, turns = moves && !def->fixed_rotation;
    body_velocity v = {
        moves ? flush_tiny(def->velocity.x) : 0, moves ? flush_tiny(def->velocity.y) : 0,
        turns ? flush_tiny(def->angular_velocity) : 0, bodies->velocity[slot].inner_radius};
    jo_point at = image_inside(
        &bodies->cell, (jo_point){def->position.x + 0.0, def->position.y + 0.0}); /* -0 becomes 0 */
    vvec rotation = rotation_of(def->angle);

    bodies->position[slot] = at;
    bodies->place[slot] = place_of(at);
    bodies->form[slot].cosine = rotation.x;
    bodies->form[slot].sine = rotation.y;
    bodies->velocity[slot] = v;
    bodies->unpushed[slot] =
        (body_unpushed){v.x, v.y, v.spin, dynamic && !(bodies->traits[slot] & FORCED)};
    bodies->shift[slot] = (body_shift){0, 0, 0, def->angle};
    bodies->plan[slot] = (body_plan){v.x, v.y, v.spin, bodies->plan[slot].outer_radius};
    bodies->fat[slot] = EMPTY_BOX;
    EACH_PIECE (piece, bodies, slot) bodies->fat[piece] = EMPTY_BOX;
    bodies->sleep_timer[slot] = 0;
    if (!dynamic) bodies->hold[slot] = (direct_hold){0, 0};
    bodies->crowding[slot] = dynamic ? 0 : MOST_CROWDING;
    if (bodies->extra[slot]) {
        bodies->extra[slot]->def.velocity = def->disabled ? def->velocity : (jo_vec2){v.x, v.y};
        bodies->extra[slot]->def.angular_velocity = def->angular_velocity;
    }
    jo_time_oscillator(bodies, slot, &world->step);

    bodies->flags[slot] |= PRESENT | DISTURBED | (dynamic ? DYNAMIC : 0);
    bodies->dynamic += dynamic;
    jo_set_mover(bodies, slot,
                 dynamic || v.x != 0 || v.y != 0 || v.spin != 0 ||
                     bodies->traits[slot] & OSCILLATING);
    bodies->stale |= STALE_DISTURBED;
    jo_refile_edited(bodies, slot);
    jo_disturb_seams(&world->seams, slot);
}

void jo_write_figure(jo_world *world, uint32_t slot, figure *f) {
    body_store *bodies = &world->bodies;
    const jo_body_def *def = &f->def;
    jo_body_type type = def->disabled ? JO_STATIC : def->type;
    bool dynamic = type == JO_DYNAMIC;
    float inertia = def->inertia > 0 ? def->inertia : f->mass * f->facts.inertia_per_mass;
    bodies->form[slot] = (body_form){1, 0, f->facts.half_size.x, f->facts.half_size.y};
    bodies->matter[slot] =
        (body_matter){dynamic ? 1 / f->mass : 0, dynamic && !def->fixed_rotation ? 1 / inertia : 0,
                      sqrtf(def->friction), def->restitution};
    bodies->details[slot] =
        (body_details){def->density,        def->friction,       def->tag,   (uint8_t)type,
                       (uint8_t)def->shape, def->fixed_rotation, def->origin};
    bodies->velocity[slot].inner_radius = f->facts.inner_radius;
    bodies->plan[slot].outer_radius = f->facts.outer_radius;
    bodies->area[slot] = f->facts.area;
    jo_release(&world->work.heap, bodies->extra[slot]);
    bodies->extra[slot] = f->extra;
    f->extra = NULL;
    write_pieces(world, slot, f);
    jo_write_forces(bodies, slot, def);
    jo_write_motion(world, slot, def);
}
