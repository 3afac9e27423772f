#include "material.h"
#include "contact_lanes.h"
#include "faces.h"
#include "physics/body/forces.h"

static const jo_body_def *material_of(const body_store *bodies, uint32_t slot) {
    static const jo_body_def plain = {0};
    return bodies->extra[slot] ? &bodies->extra[slot]->def : &plain;
}

static float in_series(const body_store *bodies, uint32_t a, uint32_t b) {
    float first = material_of(bodies, a)->stiffness, second = material_of(bodies, b)->stiffness;
    return first > 0 && second > 0 ? first / (1 + first / second) : first + second;
}

float jo_ringing_of(const body_store *bodies, uint32_t a, uint32_t b) {
    return root(in_series(bodies, a, b) *
                (bodies->matter[a].inverse_mass + bodies->matter[b].inverse_mass));
}

float jo_stiffness_of(const body_store *bodies, uint32_t a, uint32_t b, const step_params *step) {
    return jo_ringing_of(bodies, a, b) * step->h <= (float)MOST_CURVED_TURN
               ? in_series(bodies, a, b)
               : 0;
}

/* A pair in series is softer than either, so a body's own stiffness bounds its ringing with any
 * other that has one. A rigid one may meet the stiffest. */
float jo_fastest_ringing(const body_store *bodies) {
    float stiffest = 0, lightest_rigid = 0, square = 0;
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        float stiffness =
                  bodies->traits[slot] & COMPLIANT ? material_of(bodies, slot)->stiffness : 0,
              response = is_awake(bodies, slot) ? bodies->matter[slot].inverse_mass : 0;
        stiffest = most(stiffest, stiffness);
        square = most(square, stiffness * response);
        if (stiffness == 0) lightest_rigid = most(lightest_rigid, response);
    }
    return root(2 * square + stiffest * lightest_rigid);
}

/* A spring and dashpot that never pull give ln e = -2 ζ acos ζ / √(1 - ζ²) (Schwager and Pöschel,
 * 2007). This inverts that to within 1%. At e = 0, ζ would have no bound. */
static float damping_ratio(float restitution) {
    float s = root(restitution);
    return least((1 - restitution) * (0.5F - s * (0.2215F - 0.0398F * s)) / s, JOINT_DAMPING);
}

static void make_compliant(contact_block *c, uint32_t lane, float stiffness, float h) {
    uint16_t bit = (uint16_t)(1U << lane), others = (uint16_t)~bit;
    float mass = 1 / (c->inverse_mass_a[lane] + c->inverse_mass_b[lane]);
    c->stiffness[lane] = h * stiffness;
    c->damping[lane] = h * 2 * damping_ratio(c->restitution[lane]) * root(stiffness * mass);
    c->compliant |= bit;
    c->owned &= others, c->bouncy &= others, c->rebounding &= others;
    c->overloaded &= others, c->stacked &= others;
    c->watched &= others | c->at_risk;
    c->bounce_above[lane] = ABSENT;
}

/* A flat surface has none, and that takes in the side of a capsule. */
static float curvature_of(const body_store *bodies, uint32_t piece, vvec normal) {
    if (!(bodies->piece[piece].rounding > 0)) return 0;
    vedge core = face_of(bodies, piece, 0);
    vvec along = rotate(ROTATION(bodies->form[body_of(bodies, piece)]), minus(core.to, core.from));
    return fabsf(dot(along, normal)) < SLIVER * length_of(along)
               ? 0
               : 1 / bodies->piece[piece].rounding;
}

static void resist_rolling(const body_store *bodies, contact_block *c, uint32_t lane,
                           pair_kind kind, const step_params *step) {
    vvec normal = {c->normal_x[lane], c->normal_y[lane]};
    float resistance = most(material_of(bodies, c->a[lane])->rolling_resistance,
                            material_of(bodies, c->b[lane])->rolling_resistance),
          curvature = curvature_of(bodies, c->piece_a[lane], normal) +
                      curvature_of(bodies, c->piece_b[lane], normal);
    c->rolling[lane] = curvature > 0 ? resistance / curvature : 0;
    float limit = c->rolling[lane] * normal_load(c, lane, kind);
    c->rolling_impulse[lane] =
        clamp(c->rolling_impulse[lane] * step->warm_scale, -limit, limit) + 0;
    c->rolls |= (uint16_t)((unsigned)(c->rolling[lane] > 0) << lane);
}

void jo_dress_contact(const body_store *bodies, contact_block *c, uint32_t lane, pair_kind kind,
                      const step_params *step) {
    uint32_t a = c->a[lane], b = c->b[lane];
    unsigned traits = traits_in(bodies, a, b, MATERIALS);
    c->pull[lane] = 0;
    c->belt[lane] = belt_of(bodies, a, b);
    c->belted |= (uint16_t)((unsigned)(c->belt[lane] != 0) << lane);
    if (traits & ROLLING) resist_rolling(bodies, c, lane, kind, step);
    float stiffness = traits & COMPLIANT ? jo_stiffness_of(bodies, a, b, step) : 0;
    if (stiffness > 0) make_compliant(c, lane, stiffness, step->h);
    if (traits & COHESIVE &&
        least(c->separation[0][lane], c->separation[has_two_points(kind)][lane]) <
            FINE * inner_of_pair(bodies, a, b))
        c->pull[lane] = step->duration *
                        least(material_of(bodies, a)->cohesion, material_of(bodies, b)->cohesion);
}

/* It acts midway between the points that touch. */
static void pull_together(body_store *bodies, const contact_block *c, uint32_t i, pair_kind kind,
                          float impulse) {
    int last = has_two_points(kind);
    float near = FINE * inner_of_pair(bodies, c->a[i], c->b[i]),
          share = c->separation[last][i] >= near ? 0
                  : c->separation[0][i] >= near  ? 1
                                                 : 0.5F;
    for (int end = 0; end < 2; end++, impulse = -impulse) {
        uint32_t slot = end ? c->b[i] : c->a[i];
        const column *arms = end ? c->arm_b : c->arm_a;
        float arm =
            (end ? last : kind != CIRCLES) ? arms[0][i] + share * (arms[last][i] - arms[0][i]) : 0;
        if (!(bodies->flags[slot] & DYNAMIC)) continue;
        bodies->velocity[slot].x += impulse * bodies->matter[slot].inverse_mass * c->normal_x[i];
        bodies->velocity[slot].y += impulse * bodies->matter[slot].inverse_mass * c->normal_y[i];
        bodies->velocity[slot].spin += impulse * bodies->matter[slot].inverse_inertia * arm;
    }
}

void jo_apply_cohesion(contact_store *contacts, const step_params *step) {
    if (!(contacts->bodies->any_traits & COHESIVE)) return;
    EACH_AWAKE_GROUP (group, contacts)
        EACH (c, contacts->groups[group].blocks)
            EACH_BIT (i, c->used)
                if (c->pull[i] > 0)
                    pull_together(contacts->bodies, c, i, kind_of(group),
                                  c->pull[i] / (float)step->substeps);
}
