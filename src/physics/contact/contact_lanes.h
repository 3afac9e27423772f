/* A contact's lanes: filling them from a manifold, and what is read from them. */
#ifndef PHYSICS_CONTACT_CONTACT_LANES_H
#define PHYSICS_CONTACT_CONTACT_LANES_H

#include "contacts.h"
#include "physics/body/body_lanes.h"

/* The lanes' masses must be set. `center_a` is relative to b's centre, as the manifold is. */
INLINE void store_manifold(contact_block *c, uint32_t i, pair_kind kind, const vmanifold *m,
                           vvec center_a) {
    store(c->normal_x + i, m->normal.x);
    store(c->normal_y + i, m->normal.y);
    store(c->separation[0] + i, m->separation[0]);
    if (kind != CIRCLES) store(c->arm_a[0] + i, cross(minus(m->point[0], center_a), m->normal));
    vvec deeper = m->point[0];
    if (has_two_points(kind)) {
        for (int k = 0; k < 2; k++) store(c->arm_b[k] + i, cross(m->point[k], m->normal));
        store(c->arm_a[1] + i, cross(minus(m->point[1], center_a), m->normal));
        store(c->separation[1] + i, m->separation[1]);
        deeper = choose_vec(less(m->separation[1], m->separation[0]), m->point[1], deeper);
    }
    /* Both points lie on one tangent line, so they share one friction impulse. */
    vfloat arm_a = dot(minus(deeper, center_a), m->normal), arm_b = dot(deeper, m->normal);
    store(c->tangent_arm_a + i, arm_a);
    store(c->tangent_arm_b + i, arm_b);
    vfloat inverse_effective_mass = load(c->inverse_mass_a + i) + load(c->inverse_mass_b + i) +
                                    load(c->inverse_inertia_a + i) * arm_a * arm_a +
                                    load(c->inverse_inertia_b + i) * arm_b * arm_b;
    store(c->tangent_mass + i, 1.0F / inverse_effective_mass);
}

INLINE vfloat normal_load(const contact_block *c, uint32_t i, pair_kind kind) {
    vfloat first = load(c->impulse[0] + i);
    return has_two_points(kind) ? first + load(c->impulse[1] + i) : first;
}

/* The change of speed at point p from a unit impulse at point q. */
INLINE vfloat response(const contact_block *c, uint32_t i, pair_kind kind, int p, int q) {
    vfloat sum = load(c->inverse_mass_a + i) + load(c->inverse_mass_b + i);
    if (kind == CIRCLES) return sum;
    sum += load(c->inverse_inertia_a + i) * load(c->arm_a[p] + i) * load(c->arm_a[q] + i);
    if (!has_two_points(kind)) return sum;
    return sum + load(c->inverse_inertia_b + i) * load(c->arm_b[p] + i) * load(c->arm_b[q] + i);
}

/* How fast, or how far, b moves away from a at one point. */
INLINE vfloat opening(const contact_block *c, uint32_t i, pair_kind kind, int point, vmotion a,
                      vmotion b) {
    vfloat linear = (b.x - a.x) * load(c->normal_x + i) + (b.y - a.y) * load(c->normal_y + i);
    if (kind == CIRCLES) return linear;
    vfloat of_a = a.angular * load(c->arm_a[point] + i);
    return has_two_points(kind) ? linear + (b.angular * load(c->arm_b[point] + i) - of_a)
                                : linear - of_a;
}

/* The least of its points' separations, once the bodies have moved so. */
INLINE vfloat separation_after(const contact_block *c, uint32_t i, pair_kind kind, vshift a,
                               vshift b) {
    vfloat first =
        load(c->separation[0] + i) + opening(c, i, kind, 0, DISPLACEMENT(a), DISPLACEMENT(b));
    if (!has_two_points(kind)) return first;
    return least(first, load(c->separation[1] + i) +
                            opening(c, i, kind, 1, DISPLACEMENT(a), DISPLACEMENT(b)));
}

/* How far a soft constraint gives under a steady impulse, for each unit of its response. */
static inline float sag_of(softness soft) { return soft.compliance / soft.rate; }

#endif
