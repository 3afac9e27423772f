#include "resume.h"

#include "physics/api/push_calls.h"

#include "physics/api/edits.h"
#include "physics/geometry/pieces.h"

enum { VERSION = 4 };

/* Versions 1 and 2 had no rolling, pieces, parts, loads or passages. Versions 2 and 3 had one more
 * value before `rolling_impulse`. In versions 1 to 3 `slack` only said whether there was any, and
 * there was no clock, cohesion, torque or sensor's part. */
enum { OLD_KINDS = 5 };
_Static_assert(offsetof(contact_block, rolling_impulse) + 2 * sizeof(column) ==
                   offsetof(contact_block, bounce_above),
               "rolling and cohesion are the last of the state");

static size_t ending_size(uint32_t version) {
    return version < 3 ? offsetof(jo_contact, part_a)
                       : offsetof(jo_contact, torque) + (version > 3 ? sizeof(float) : 0);
}

static size_t passage_size(uint32_t version) {
    return offsetof(jo_passage, part) + (version > 3 ? sizeof(int) : 0);
}

typedef struct {
    uint32_t body;
    float x, y, torque;
} saved_load;

/* It follows the header. */
typedef struct {
    double last_seconds, epoch_time;
    int64_t epoch_step;
} saved_clock;

typedef struct {
    uint64_t checksum; /* of all that follows it */
    uint64_t fingerprint;
    uint32_t version, substeps, contacts, endings;
} header;

typedef struct {
    uint32_t island; /* its id, or JO_NONE when awake */
    uint8_t sleep_timer, crowding;
    uint16_t flags; /* DISTURBED, and above it four bits for each of its holds */
} saved_body;

_Static_assert(DISTURBED < 16 && STEPS_HELD < 16, "each fits in four bits");

typedef struct {
    uint32_t a, b, group;
    float state[STATE_COLUMNS];
} saved_contact;

uint64_t jo_world_hash(const jo_world *world) {
    const body_store *bodies = &world->bodies;
    uint64_t hash = 0;
    EACH (entry, bodies->by_id) {
        if (!entry->slot) continue;
        body_velocity v = bodies->velocity[entry->slot];
        float motion[] = {v.x, v.y, v.spin, bodies->shift[entry->slot].start_angle};
        HASH(hash, entry->id);
        HASH(hash, bodies->position[entry->slot]);
        HASH(hash, motion);
    }
    return hash;
}

static uint64_t hash_corners(uint64_t hash, const outline_corner *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) HASH(hash, corners[i]);
    return hash;
}

static uint64_t hash_all_but_pieces(uint64_t hash, const body_store *bodies, uint32_t slot,
                                    body_form form) {
    HASH(hash, form);
    HASH(hash, bodies->matter[slot]);
    return HASH(hash, bodies->details[slot].type);
}

/* With its pieces and size as versions 1 to 3 had them. */
static uint64_t hash_as_first_cut(uint64_t hash, jo_world *world, uint32_t slot) {
    const jo_body_def *def = &world->bodies.extra[slot]->def;
    piece_array pieces = {0};
    shape_facts facts = {0};
    for (int i = 0; i < jo_part_count(def); i++) {
        jo_part part = jo_part_of(def, i);
        if (jo_add_pieces(&world->work, &pieces, &part, (uint32_t)i, true)) break;
    }
    EACH (piece, pieces) jo_take_in_piece(&facts, piece);
    body_form form = world->bodies.form[slot];
    form.half_width = facts.half_size.x, form.half_height = facts.half_size.y;
    hash = hash_all_but_pieces(hash, &world->bodies, slot, form);
    EACH (piece, pieces) hash = hash_corners(hash, piece->corners, piece->count);
    jo_release(&world->work.heap, pieces.items);
    return hash;
}

static uint64_t hash_shape(uint64_t hash, jo_world *world, uint32_t slot, uint32_t version) {
    const body_store *bodies = &world->bodies;
    if (version < 4 && bodies->shape[slot] == MANY_PIECES)
        return hash_as_first_cut(hash, world, slot);
    hash = hash_all_but_pieces(hash, bodies, slot, bodies->form[slot]);
    EACH_PIECE (piece, bodies, slot)
        hash = hash_corners(hash, bodies->corners.items + bodies->outline[piece].first,
                            bodies->outline[piece].count);
    return hash;
}

/* Of everything that the rest of the state depends on. */
static uint64_t fingerprint(jo_world *world, uint32_t version) {
    const body_store *bodies = &world->bodies;
    uint64_t hash = jo_world_hash(world);
    HASH(hash, world->settings.gravity);
    HASH(hash, world->settings.sleep);
    HASH(hash, world->step.steps_done);
    if (world->step.seconds != JO_STEP_SECONDS) HASH(hash, world->step.seconds);
    if (bodies->cell.on) HASH(hash, bodies->cell.size);
    EACH (entry, bodies->by_id) {
        if (!entry->slot) continue;
        hash = hash_shape(hash, world, entry->slot, version);
        const body_extra *extra = bodies->extra[entry->slot];
        if (!extra || !traits_of(&extra->def)) continue;
        const jo_body_def *d = &extra->def;
        double values[] = {traits_of(d),
                           d->layers,
                           d->group,
                           d->force.x,
                           d->force.y,
                           d->torque,
                           d->linear_drag,
                           d->quadratic_drag,
                           d->angular_drag,
                           d->surface_speed,
                           d->rolling_resistance};
        HASH(hash, values);
        float later[] = {d->gravity_scale, d->stiffness, d->cohesion};
        if (d->gravity_scale != 1 || traits_of(d) & (COMPLIANT | COHESIVE)) HASH(hash, later);
    }
    EACH (joint, world->joints.list) {
        const jo_joint_def *d = &joint->def;
        double values[] = {d->id,
                           d->type,
                           d->body_a,
                           d->body_b,
                           d->local_anchor_a.x,
                           d->local_anchor_a.y,
                           d->local_anchor_b.x,
                           d->local_anchor_b.y,
                           d->reference_angle,
                           d->length,
                           d->stiffness,
                           d->damping,
                           d->motor_speed,
                           d->motor_torque,
                           d->limited,
                           d->lower_angle,
                           d->upper_angle,
                           d->break_force,
                           d->collide};
        HASH(hash, values);
        if (d->turns) HASH(hash, d->turns);
        if (is_iterable(d)) continue;
        bool slides = d->type == JO_SLIDER, meshes = d->type == JO_GEAR;
        double more[] = {d->target_angle,
                         d->free_rotation,
                         slides ? d->local_axis.x : 0,
                         slides ? d->local_axis.y : 0,
                         d->lower_distance,
                         d->upper_distance,
                         d->motor_force,
                         meshes ? d->ratio : 0,
                         d->carrier};
        hash =
            hash_bytes(HASH(hash, more), d->pulleys, (size_t)d->pulley_count * sizeof *d->pulleys);
    }
    return hash;
}

/* Field by field, since padding would differ from save to save. */
#define BIRTH_FIELDS(X, io, birth)                                                                 \
    (X(io, (birth).step), X(io, (birth).point), X(io, (birth).normal),                             \
     X(io, (birth).approach_speed))
#define JOINT_FIELDS(X, io, joint)                                                                 \
    (X(io, (joint).impulse), X(io, (joint).force), X(io, (joint).torque))

static void write_contact(const jo_world *world, contact_ref ref, writer *out) {
    contact c = contact_at(&world->contacts, ref);
    saved_contact saved = {world->bodies.id[c.block->a[c.lane]],
                           world->bodies.id[c.block->b[c.lane]],
                           group_of(ref),
                           {0}};
    for (int i = 0; i < STATE_COLUMNS; i++) saved.state[i] = state_columns(c.block)[i][c.lane] + 0;
    PUT(out, saved);
    uint16_t numbers[] = {world->bodies.piece[c.block->piece_a[c.lane]].number,
                          world->bodies.piece[c.block->piece_b[c.lane]].number};
    if (kind_of(saved.group) == PIECES) PUT(out, numbers);
    if (c.block->open[c.lane] > 0) BIRTH_FIELDS(PUT, out, *birth_at(&world->contacts, ref));
}

static bool is_loaded(const body_store *bodies, uint32_t slot) {
    if (!(bodies->traits[slot] & FORCED)) return false;
    body_load load = bodies->applied[slot];
    return load.x != 0 || load.y != 0 || load.torque != 0 || !bodies->extra[slot] ||
           !has_own_forces(&bodies->extra[slot]->def);
}

static void write_loads_and_passages(const jo_world *world, writer *out) {
    const body_store *bodies = &world->bodies;
    uint32_t counts[] = {0, world->sensors.open.count};
    EACH (entry, bodies->by_id) counts[0] += is_loaded(bodies, entry->slot);
    PUT(out, counts);
    EACH (entry, bodies->by_id) {
        if (!is_loaded(bodies, entry->slot)) continue;
        body_load load = bodies->applied[entry->slot];
        put_bytes(out, &(saved_load){entry->id, load.x, load.y, load.torque}, sizeof(saved_load));
    }
    EACH (passage, world->sensors.open) put_bytes(out, passage, passage_size(VERSION));
}

void jo_write_resume(jo_world *world, writer *out) {
    const body_store *bodies = &world->bodies;
    size_t start = out->size;
    header head = {0,
                   out->data ? fingerprint(world, VERSION) : 0,
                   VERSION,
                   (uint32_t)world->last_substeps,
                   world->work.sorted.count,
                   world->lives.ending.count};
    PUT(out, head);
    saved_clock clock = {world->last_seconds, world->step.epoch_time, world->step.epoch_step};
    PUT(out, clock);
    EACH (item, world->work.sorted) write_contact(world, (contact_ref)item->value, out);
    EACH (entry, bodies->by_id) {
        if (!entry->slot) continue;
        saved_body saved = {
            bodies->id[bodies->island[entry->slot]], bodies->sleep_timer[entry->slot],
            bodies->flags[entry->slot] & DYNAMIC ? bodies->crowding[entry->slot] : 0,
            (uint16_t)((bodies->flags[entry->slot] & DISTURBED) |
                       bodies->hold[entry->slot].contacts << 4 |
                       bodies->hold[entry->slot].joints << 8)};
        PUT(out, saved);
    }
    EACH (joint, world->joints.list) JOINT_FIELDS(PUT, out, *joint);
    EACH (ending, world->lives.ending) put_bytes(out, ending, ending_size(VERSION));
    write_loads_and_passages(world, out);
    if (!out->data) return;
    start += sizeof head.checksum;
    head.checksum = hash_bytes(0, out->data + start, out->size - start);
    memcpy(out->data + start - sizeof head.checksum, &head.checksum, sizeof head.checksum);
}

jo_status jo_write_bytes(jo_world *world, void (*write)(jo_world *, writer *), jo_bytes *bytes) {
    *bytes = (jo_bytes){NULL, 0};
    if (!jo_apply_edits(world)) return jo_out_of_memory(&world->work);
    jo_sort_contacts(&world->lives, &world->lives.ending);
    if (!jo_list_contacts(&world->contacts, false)) return jo_out_of_memory(&world->work);
    writer out = {NULL, 0};
    write(world, &out);
    jo_allocator allocator = world->work.heap.allocator;
    out = (writer){allocator.allocate(allocator.context, out.size), 0};
    if (!out.data) return jo_out_of_memory(&world->work);
    write(world, &out);
    *bytes = (jo_bytes){out.data, out.size};
    return JO_OK;
}

jo_status jo_world_save_resume(jo_world *world, jo_bytes *resume) {
    return jo_write_bytes(world, jo_write_resume, resume);
}

void jo_world_release(jo_world *world, jo_bytes bytes) {
    if (bytes.data)
        world->work.heap.allocator.release(world->work.heap.allocator.context, bytes.data);
}

/* 0 if there is none. */
static uint32_t find_piece(const body_store *bodies, jo_body body, uint32_t number) {
    range pieces = pieces_of(bodies, jo_slot_of(bodies, body));
    return number < pieces.end - pieces.begin ? pieces.begin + number : 0;
}

static bool fits_group(const jo_world *world, uint32_t group, uint32_t piece_a, uint32_t piece_b) {
    const body_store *bodies = &world->bodies;
    uint32_t first = piece_a, second = piece_b, a = body_of(bodies, piece_a),
             b = body_of(bodies, piece_b);
    if (!a || !b || a == b || group >= GROUPS) return false;
    if (orient_pair(bodies, &first, &second) != kind_of(group) || first != piece_a) return false;
    bool color_taken = (bodies->colors[a] | bodies->colors[b]) >> color_of(group) & 1;
    return (bodies->flags[a] | bodies->flags[b]) & DYNAMIC && !color_taken &&
           jo_table_find(&world->contacts.table, piece_a, piece_b) == NO_CONTACT;
}

/* Adds what a saved contact has carried to the one that its pieces already have. */
static jo_status merge_contact(jo_world *world, contact_ref ref, const saved_contact *saved,
                               reader *in) {
    contact_block own;
    for (int i = 0; i < STATE_COLUMNS; i++)
        state_columns(&own)[i][0] = isfinite(saved->state[i]) ? saved->state[i] : 0;
    if (own.open[0] == 0) return JO_OK;
    contact c = contact_at(&world->contacts, ref);
    if (c.block->open[c.lane] == 0) jo_set_open(&world->contacts, c, true);
    set_life(c, life_of(c) + life_of((contact){&own, 0}));
    c.block->normal_total[c.lane] += own.normal_total[0];
    BIRTH_FIELDS(TAKE, in, *birth_at(&world->contacts, ref));
    return JO_OK;
}

static jo_status read_contact(jo_world *world, uint32_t version, reader *in) {
    saved_contact saved = {0};
    take_bytes(in, &saved, offsetof(saved_contact, state) + (STATE_COLUMNS - 2) * sizeof(float));
    if (version == 2 || version == 3) TAKE(in, (float){0});
    if (version >= 3) TAKE(in, saved.state[STATE_COLUMNS - 2]);
    if (version >= 4) TAKE(in, saved.state[STATE_COLUMNS - 1]);
    uint16_t numbers[2] = {0, 0};
    if (version < 3) saved.group = saved.group / OLD_KINDS * KINDS + saved.group % OLD_KINDS;
    if (kind_of(saved.group) == PIECES) TAKE(in, numbers);
    uint32_t a = find_piece(&world->bodies, saved.a, numbers[0]),
             b = find_piece(&world->bodies, saved.b, numbers[1]);
    /* An outline may since have been cut otherwise, so its contact goes to a piece that it has. */
    if (version < 4 && kind_of(saved.group) == PIECES) {
        a = a ? a : find_piece(&world->bodies, saved.a, 0);
        b = b ? b : find_piece(&world->bodies, saved.b, 0);
        contact_ref taken = jo_table_find(&world->contacts.table, a, b);
        if (taken < JOINED) return merge_contact(world, taken, &saved, in);
    }
    if (in->overrun || !fits_group(world, saved.group, a, b)) return JO_ERROR_INVALID;
    contact_ref ref = jo_add_contact_to(&world->contacts, saved.group, a, b);
    if (ref == NO_CONTACT) return JO_ERROR_MEMORY;
    contact c = contact_at(&world->contacts, ref);
    for (int i = 0; i < STATE_COLUMNS; i++)
        state_columns(c.block)[i][c.lane] = isfinite(saved.state[i]) ? saved.state[i] : 0;
    if (version < 4)
        c.block->slack[c.lane] = c.block->slack[c.lane] > 0 ? fmaxf(-c.block->gap[c.lane], 0) : 0;
    if (c.block->open[c.lane] == 0) return JO_OK;
    jo_set_open(&world->contacts, c, true);
    BIRTH_FIELDS(TAKE, in, *birth_at(&world->contacts, ref));
    return JO_OK;
}

static void read_bodies(jo_world *world, reader *in) {
    body_store *bodies = &world->bodies;
    EACH (entry, bodies->by_id) {
        if (!entry->slot) continue;
        saved_body saved;
        TAKE(in, saved);
        uint32_t island = jo_slot_of(&world->bodies, saved.island);
        bodies->sleep_timer[entry->slot] = saved.sleep_timer;
        if (bodies->flags[entry->slot] & DYNAMIC) bodies->crowding[entry->slot] = saved.crowding;
        bodies->hold[entry->slot] = (direct_hold){saved.flags >> 8 & 15, saved.flags >> 4 & 15};
        uint16_t *flags = &bodies->flags[entry->slot];
        *flags = (uint16_t)((*flags & ~DISTURBED) | (saved.flags & DISTURBED));
        if (island && bodies->flags[entry->slot] & DYNAMIC)
            jo_fall_asleep(&world->sleep, entry->slot, island);
    }
}

static bool read_loads_and_passages(jo_world *world, uint32_t version, const uint32_t counts[2],
                                    reader *in) {
    if (!RESERVE(&world->work.heap, world->sensors.open, counts[1])) return false;
    for (uint32_t i = 0; i < counts[0]; i++) {
        saved_load saved;
        TAKE(in, saved);
        if (isfinite(saved.x + saved.y + saved.torque) &&
            jo_add_load(world, jo_slot_of(&world->bodies, saved.body),
                        (body_load){saved.x, saved.y, saved.torque}))
            return false;
    }
    for (uint32_t i = 0; i < counts[1]; i++) {
        jo_passage passage = {0};
        take_bytes(in, &passage, passage_size(version));
        if (passage.sensor != JO_NONE) PUSH(world->sensors.open) = passage;
    }
    return true;
}

static jo_status read_state(jo_world *world, header head, reader *in) {
    saved_clock clock = {world->step.seconds};
    if (head.version > 3) TAKE(in, clock);
    if (!(clock.last_seconds >= JO_MIN_STEP || clock.last_seconds == 0) ||
        !(clock.epoch_time >= 0 && clock.epoch_time <= 1e15) || clock.epoch_step < 0 ||
        clock.epoch_step > world->step.steps_done)
        return JO_ERROR_INVALID;
    for (uint32_t i = 0; i < head.contacts; i++) {
        jo_status status = read_contact(world, head.version, in);
        if (status) return status;
    }
    writer joints = {NULL, 0};
    EACH (joint, world->joints.list) JOINT_FIELDS(PUT, &joints, *joint);
    size_t rest = world->bodies.present * sizeof(saved_body) + joints.size +
                  head.endings * ending_size(head.version);
    if (in->overrun || in->left < rest) return JO_ERROR_INVALID;
    reader tail = {in->data + rest, in->left - rest, false};
    uint32_t counts[2] = {0, 0};
    if (head.version >= 3) TAKE(&tail, counts);
    if (tail.overrun ||
        tail.left != counts[0] * sizeof(saved_load) + counts[1] * passage_size(head.version))
        return JO_ERROR_INVALID;
    if (!RESERVE(&world->work.heap, world->lives.ending, head.endings) ||
        !read_loads_and_passages(world, head.version, counts, &tail))
        return JO_ERROR_MEMORY;

    read_bodies(world, in);
    EACH (joint, world->joints.list) JOINT_FIELDS(TAKE, in, *joint);
    for (uint32_t i = 0; i < head.endings; i++)
        take_bytes(in, memset(&PUSH(world->lives.ending), 0, sizeof(jo_contact)),
                   ending_size(head.version));

    world->last_substeps = world->step.substeps = (int)head.substeps;
    world->last_seconds = clock.last_seconds;
    world->step.epoch_time = clock.epoch_time, world->step.epoch_step = clock.epoch_step;
    return JO_OK;
}

static void forget_contacts(jo_world *world) {
    for (uint32_t group = 0; group < GROUPS; group++) {
        for (uint32_t i = world->contacts.groups[group].births.count; i-- > 0;) {
            contact c = contact_at(&world->contacts, ref_to(group, i));
            if (c.block->open[c.lane] > 0) jo_set_open(&world->contacts, c, false);
            jo_remove_contact(&world->contacts, ref_to(group, i));
        }
    }
}

jo_status jo_world_load_resume(jo_world *world, jo_bytes resume) {
    if (world->last_substeps)
        return jo_fail(&world->work, JO_ERROR_INVALID, "the world has been stepped");
    if (!jo_apply_edits(world)) return jo_out_of_memory(&world->work);
    reader in = {resume.data, resume.size, false};
    header head;
    TAKE(&in, head);
    if (!in.overrun && (head.version < 1 || head.version > VERSION))
        return jo_fail(&world->work, JO_ERROR_INVALID, "it is from another version");
    size_t skip = sizeof head.checksum;
    if (in.overrun || head.substeps > JO_MAX_SUBSTEPS ||
        head.checksum != hash_bytes(0, (char *)resume.data + skip, resume.size - skip))
        return jo_fail(&world->work, JO_ERROR_INVALID, "it is damaged");
    if (head.fingerprint != fingerprint(world, head.version))
        return jo_fail(&world->work, JO_ERROR_INVALID,
                       "the scene has been edited since it was saved");
    jo_status status = read_state(world, head, &in);
    if (!status) return JO_OK;
    forget_contacts(world);
    return status == JO_ERROR_MEMORY ? jo_out_of_memory(&world->work)
                                     : jo_fail(&world->work, status, "it is damaged");
}
