/* Measures of grains in bulk: the contacts that bear the load, and the packing and stress in
 * regions. */
#include "physics/api/body_checks.h"
#include "physics/world.h"

#include <math.h>
#include <string.h>

/* Friction holds a disc between two others. Without it, that takes three. */
static bool rattles(const body_store *bodies, uint32_t slot, uint32_t held) {
    return held < 3 && is_grain(bodies, slot) &&
           (held < 2 ||
            (bodies->shape[slot] == JO_CIRCLE && bodies->matter[slot].root_friction == 0));
}

/* By slot, the contacts that bear a force, less those of rattlers. NULL when out of memory. */
static const uint32_t *find_backbone(jo_world *world) {
    const body_store *bodies = &world->bodies;
    uint32_t *held = jo_scratch(&world->work, bodies->count * sizeof *held +
                                                  (world->contacts.open + 1) * sizeof(slot_pair));
    if (!held) return NULL;
    slot_pair *links = (slot_pair *)(held + bodies->count);
    size_t count = 0;
    memset(held, 0, bodies->count * sizeof *held);
    for (uint32_t group = 0; group < GROUPS; group++) {
        EACH (c, world->contacts.groups[group].blocks) {
            for (int i = 0; i < BLOCK; i++) {
                uint32_t loaded = (c->open[i] > 0) & (c->normal_total[i] > 0);
                links[count] = (slot_pair){c->a[i], c->b[i]};
                count += loaded, held[c->a[i]] += loaded, held[c->b[i]] += loaded;
            }
        }
    }
    for (size_t before = 0; count != before;) {
        before = count;
        for (size_t i = count; i-- > 0;) {
            slot_pair link = links[i];
            if (!rattles(bodies, link.a, held[link.a]) && !rattles(bodies, link.b, held[link.b]))
                continue;
            held[link.a]--, held[link.b]--;
            links[i] = links[--count];
        }
    }
    return held;
}

jo_status jo_world_coordination_loaded(jo_world *world, double *coordination) {
    size_t contacts = 0, bodies = 0;
    *coordination = 0;
    const uint32_t *held = find_backbone(world);
    if (!held) return jo_out_of_memory(&world->work);
    for (uint32_t slot = 1; slot < world->bodies.count; slot++)
        if (is_grain(&world->bodies, slot)) contacts += held[slot], bodies += held[slot] > 0;
    if (bodies) *coordination = (double)contacts / (double)bodies;
    return JO_OK;
}

/* A region as it is being measured. */
typedef struct {
    const body_store *bodies;
    const jo_region *region;
    jo_bulk *slices;
    jo_point corner, pitch;
} survey;

/* From the region's corner. */
static jo_point place_in(const survey *s, uint32_t slot) {
    jo_point at = image_near(&s->bodies->cell, s->bodies->position[slot], s->region->position);
    return (jo_point){at.x - s->corner.x, at.y - s->corner.y};
}

/* NULL unless it is a grain whose centre is inside. */
static jo_bulk *slice_of(const survey *s, uint32_t slot) {
    jo_point at = place_in(s, slot);
    double x = at.x / s->pitch.x, y = at.y / s->pitch.y;
    return is_grain(s->bodies, slot) && x >= 0 && x < s->region->across && y >= 0 &&
                   y < s->region->up
               ? &s->slices[(int)y * s->region->across + (int)x]
               : NULL;
}

static double under_arc(double x) { return (x * sqrt(1 - x * x) + asin(x)) / 2; }

/* The part of a unit disc that lies in the rectangle from its centre to a point, with that one's
 * sign. */
static double quarter_of_disc(double x, double y) {
    double wide = fmin(fabs(x), 1), high = fmin(fabs(y), 1),
           flat = fmin(wide, sqrt(1 - high * high));
    return copysign(flat * high + under_arc(wide) - under_arc(flat), x * y);
}

/* Each slice gets just what lies in it. */
static void share_out_disc(const survey *s, jo_point at, double r) {
    double left = fmax(floor((at.x - r) / s->pitch.x), 0),
           right = fmin(floor((at.x + r) / s->pitch.x), s->region->across - 1);
    double bottom = fmax(floor((at.y - r) / s->pitch.y), 0),
           top = fmin(floor((at.y + r) / s->pitch.y), s->region->up - 1);
    if (left > right || bottom > top) return;
    for (int j = (int)bottom; j <= (int)top; j++) {
        for (int i = (int)left; i <= (int)right; i++) {
            double x = (i * s->pitch.x - at.x) / r, y = (j * s->pitch.y - at.y) / r,
                   far_x = x + s->pitch.x / r, far_y = y + s->pitch.y / r;
            s->slices[j * s->region->across + i].packing_fraction +=
                r * r *
                (quarter_of_disc(far_x, far_y) - quarter_of_disc(x, far_y) -
                 quarter_of_disc(far_x, y) + quarter_of_disc(x, y));
        }
    }
}

static void add_cover(const survey *s, uint32_t slot, jo_bulk *slice) {
    jo_point at = place_in(s, slot), period = s->bodies->cell.size;
    if (s->bodies->shape[slot] != JO_CIRCLE) {
        if (slice) slice->packing_fraction += s->bodies->area[slot];
        return;
    }
    for (int j = -(period.y > 0); j <= (period.y > 0); j++)
        for (int i = -(period.x > 0); i <= (period.x > 0); i++)
            share_out_disc(s, (jo_point){at.x + i * period.x, at.y + j * period.y},
                           s->bodies->form[slot].half_width);
}

static void add_stress(jo_bulk *slice, jo_point p, jo_point q) {
    slice->stress_xx += p.x * q.x;
    slice->stress_xy += (p.x * q.y + p.y * q.x) / 2;
    slice->stress_yy += p.y * q.y;
}

/* Until the sums are turned into means, the velocity holds the momentum and the temperature the
 * mass. */
static void add_grains(const survey *s, const uint32_t *held) {
    const body_store *bodies = s->bodies;
    EACH (entry, bodies->by_id) {
        jo_bulk *slice = slice_of(s, entry->slot);
        if (is_grain(bodies, entry->slot)) add_cover(s, entry->slot, slice);
        if (!slice) continue;
        body_velocity v = bodies->velocity[entry->slot];
        double mass = 1.0 / bodies->matter[entry->slot].inverse_mass;
        slice->bodies++;
        slice->coordination_loaded += held[entry->slot];
        slice->rattler_share += !held[entry->slot];
        slice->velocity_x += mass * v.x;
        slice->velocity_y += mass * v.y;
        slice->temperature += mass;
        add_stress(slice, (jo_point){mass * v.x, mass * v.y}, (jo_point){v.x, v.y});
    }
}

/* It takes the motion of the whole out of the stress. */
static void take_means(jo_bulk *slice) {
    double count = (double)slice->bodies, mass = slice->temperature,
           held = count - slice->rattler_share;
    if (!slice->bodies) return;
    jo_point mean = {slice->velocity_x / mass, slice->velocity_y / mass};
    add_stress(slice, (jo_point){-slice->velocity_x, -slice->velocity_y}, mean);
    slice->temperature = fmax(slice->stress_xx + slice->stress_yy, 0) / (2 * count);
    slice->velocity_x = mean.x;
    slice->velocity_y = mean.y;
    slice->coordination_loaded = held > 0 ? slice->coordination_loaded / held : 0;
    slice->rattler_share /= count;
}

/* Love's and Weber's sum of force times arm. A contact that has ended still has the step's
 * impulses. */
static void add_contact(const survey *s, contact c, pair_kind kind, double seconds) {
    double normal = net_total(c) / seconds, tangent = c.block->tangent_total[c.lane] / seconds;
    double x = c.block->normal_x[c.lane], y = c.block->normal_y[c.lane];
    for (int end = 0; end < 2 && (normal != 0 || tangent != 0); end++) {
        jo_bulk *slice = slice_of(s, (end ? c.block->b : c.block->a)[c.lane]);
        if (!slice) continue;
        jo_vec2 arm = jo_arm_of_contact(c, kind, end);
        add_stress(slice, (jo_point){end ? -arm.x : arm.x, end ? -arm.y : arm.y},
                   (jo_point){normal * x - tangent * y, normal * y + tangent * x});
    }
}

static bool is_valid(workspace *work, const jo_region *region) {
    return jo_check_pose(work, region->position, 0) &&
           jo_within(work, "size", region->size.x, JO_MIN_SIZE, JO_MAX_SIZE) &&
           jo_within(work, "size", region->size.y, JO_MIN_SIZE, JO_MAX_SIZE) &&
           jo_within(work, "slices", region->across, 1, JO_MAX_SLICES) &&
           jo_within(work, "the number of slices", (double)region->across * region->up, 1,
                     JO_MAX_SLICES);
}

jo_status jo_world_measure(jo_world *world, const jo_region *region, jo_bulk *slices) {
    if (!is_valid(&world->work, region)) return JO_ERROR_INVALID;
    const uint32_t *held = find_backbone(world);
    if (!held) return jo_out_of_memory(&world->work);
    survey s = {&world->bodies,
                region,
                slices,
                {region->position.x - region->size.x / 2, region->position.y - region->size.y / 2},
                {(double)region->size.x / region->across, (double)region->size.y / region->up}};
    jo_bulk *end = slices;
    for (int j = 0; j < region->up; j++)
        for (int i = 0; i < region->across; i++)
            *end++ =
                (jo_bulk){{s.corner.x + (i + 0.5) * s.pitch.x, s.corner.y + (j + 0.5) * s.pitch.y}};
    add_grains(&s, held);
    for (jo_bulk *slice = slices; slice < end; slice++) take_means(slice);
    for (uint32_t group = 0; group < GROUPS; group++)
        for (uint32_t i = 0; i < world->contacts.groups[group].births.count; i++)
            add_contact(&s, contact_at(&world->contacts, ref_to(group, i)), kind_of(group),
                        world->step.seconds);
    double area = s.pitch.x * s.pitch.y;
    for (jo_bulk *slice = slices; slice < end; slice++)
        slice->packing_fraction /= area, slice->stress_xx /= area, slice->stress_xy /= area,
            slice->stress_yy /= area;
    return JO_OK;
}
