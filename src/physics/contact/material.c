#include "material.h"
#include "easing.h"
#include "faces.h"
#include "material_lanes.h"
#include "physics/body/forces.h"
#include "smoothing.h"
#include "sweep.h"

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
    c->overloaded &= others, c->stacked &= others, c->arriving &= others;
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
    c->pull[lane] = c->pulling[0][lane] = c->pulling[1][lane] = 0;
    c->belt[lane] = belt_of(bodies, a, b);
    c->belted |= (uint16_t)((unsigned)(c->belt[lane] != 0) << lane);
    if (traits & ROLLING) resist_rolling(bodies, c, lane, kind, step);
    float stiffness = traits & COMPLIANT ? jo_stiffness_of(bodies, a, b, step) : 0;
    if (stiffness > 0) make_compliant(c, lane, stiffness, step->h);
    c->cohesion[lane] =
        step->h * least(material_of(bodies, a)->cohesion, material_of(bodies, b)->cohesion);
    c->cohesive |= (uint16_t)((unsigned)(c->cohesion[lane] > 0) << lane);
}

/* Through the contact's points, and along its tangent. */
static void give_impulses(body_store *bodies, const contact_block *c, uint32_t i, pair_kind kind,
                          const float normal[2], float tangent) {
    vvec n = {c->normal_x[i], c->normal_y[i]},
         impulse = plus(times(n, normal[0] + normal[1]), times(left_of(n), tangent));
    for (int end = 0; end < 2; end++) {
        uint32_t slot = end ? c->b[i] : c->a[i];
        if (!(bodies->flags[slot] & DYNAMIC)) continue;
        float sign = end ? 1 : -1,
              moment = tangent * (end ? c->tangent_arm_b : c->tangent_arm_a)[i];
        for (int k = 0; k <= has_two_points(kind) && (end ? has_two_points(kind) : kind != CIRCLES);
             k++)
            moment += normal[k] * (end ? c->arm_b : c->arm_a)[k][i];
        bodies->velocity[slot].x += sign * impulse.x * bodies->matter[slot].inverse_mass;
        bodies->velocity[slot].y += sign * impulse.y * bodies->matter[slot].inverse_mass;
        bodies->velocity[slot].spin += sign * moment * bodies->matter[slot].inverse_inertia;
    }
}

/* With a `sign` of -1, takes back what the warm start has repeated of the last substep. */
static void repeat_impulses(body_store *bodies, const contact_block *c, uint32_t i, pair_kind kind,
                            float sign) {
    float normal[2] = {0, 0};
    for (int k = 0; k <= has_two_points(kind); k++)
        normal[k] = sign * (c->impulse[k][i] - c->pulling[k][i]);
    give_impulses(bodies, c, i, kind, normal, sign * c->tangent_impulse[i]);
}

/* Its separations are kept as from the step's start, to which the solver adds the shifts. */
static void collide_again(body_store *bodies, const seam_store *seams, contact_block *c,
                          uint32_t i) {
    vshift a = load_shift(&bodies->shift[c->a[i]]), b = load_shift(&bodies->shift[c->b[i]]);
    pair_path path;
    jo_planned_path(bodies, c->piece_a[i], c->piece_b[i], &path);
    path.pair.a.center = plus(path.pair.a.center, minus(XY(a), XY(b)));
    turn_shapes(&path, path.kind, a.turn, b.turn);
    vmanifold m = jo_collide_shapes(path.kind, &path.pair.a, &path.pair.b);
    if (may_hide_contact(seams, path.a, path.b)) jo_smooth_seams(seams, &path, &m, HELD);

    jo_take_up_missed(c, i, most(-least(m.separation[0], m.separation[1]), 0),
                      most(-separation_after(c, i, path.kind, a, b), 0), path.pair.inner);
    repeat_impulses(bodies, c, i, path.kind, -1);
    store_manifold(c, i, path.kind, &m, path.pair.a.center);
    for (int k = 0; k <= has_two_points(path.kind); k++)
        c->separation[k][i] +=
            c->slack[i] - opening(c, i, path.kind, k, DISPLACEMENT(a), DISPLACEMENT(b));
    repeat_impulses(bodies, c, i, path.kind, 1);
}

void jo_update_material(body_store *bodies, const seam_store *seams, contact_block *c, uint32_t i,
                        pair_kind kind, const step_params *step) {
    material_state now = material_state_of(bodies, c, i, kind, step);
    if (c->cohesive >> i & 1) {
        const float change[] = {c->pulling[0][i] - now.pulling[0],
                                c->pulling[1][i] - now.pulling[1]};
        give_impulses(bodies, c, i, kind, change, 0);
        c->pulling[0][i] = now.pulling[0], c->pulling[1][i] = now.pulling[1];
        /* It is counted for the rest of the step, until it changes again. */
        c->pull[i] -=
            (change[0] + change[1]) * roundf((step->duration - step->elapsed) / step->h + 1);
    }
    if (now.has_slid) collide_again(bodies, seams, c, i);
}
