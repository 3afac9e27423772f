#include "structures.h"

#include "physics/base/sets.h"
#include "physics/contact/contact_lanes.h"

typedef struct {
    bounding_box extent; /* across gravity, and along it */
    double mass;
    uint32_t bodies, props; /* a prop is a contact with another structure, or a loose body */
    double footing;         /* the impulse on all its supports that would squash them flat */
    bool held, disturbed;
} structure;

typedef struct {
    const direct_groups *groups;
    uint32_t *parents; /* 0 for a body that is in none */
    structure *of_root;
} survey;

static structure *structure_of(const survey *s, uint32_t slot) {
    return s->parents[slot] ? &s->of_root[root_in(s->parents, slot)] : NULL;
}

static bool connect_stacked(const survey *s) {
    const contact_store *contacts = s->groups->contacts;
    bool any = false;
    memset(s->parents, 0, s->groups->bodies->count * sizeof *s->parents);
    EACH_GROUP (group, contacts, 0, (SERIAL_COLOR + 1) * KINDS) {
        EACH (c, contacts->groups[group].blocks) {
            EACH_BIT (i, c->stacked & c->moves_a & c->moves_b) {
                if (!s->parents[c->a[i]]) s->parents[c->a[i]] = c->a[i];
                if (!s->parents[c->b[i]]) s->parents[c->b[i]] = c->b[i];
                join_sets(s->parents, c->a[i], c->b[i]);
                any = true;
            }
        }
    }
    return any;
}

/* A root is the least slot of its set, so it is met first. */
static void measure_bodies(const survey *s) {
    const body_store *bodies = s->groups->bodies;
    vvec across = left_of(direction_of(XY(s->groups->step->gravity), (vvec){0, -1}, &(float){0}));
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        if (s->parents[slot] == slot) s->of_root[slot] = (structure){EMPTY_BOX};
        structure *whole = structure_of(s, slot);
        if (!whole) continue;
        vvec at = unrotate(across, XY(bodies->place[slot])),
             turn = unrotate(across, ROTATION(bodies->form[slot])),
             half = HALF_SIZE(bodies->form[slot]);
        float x = fabsf(turn.x) * half.x + fabsf(turn.y) * half.y,
              y = fabsf(turn.y) * half.x + fabsf(turn.x) * half.y;
        whole->extent =
            box_union(whole->extent, (bounding_box){at.x - x, at.y - y, at.x + x, at.y + y});
        whole->mass += 1 / bodies->matter[slot].inverse_mass;
        whole->bodies++;
        whole->disturbed |= bodies->flags[slot] & DISTURBED;
        whole->held |= bodies->hold[slot].contacts > 0;
    }
}

/* What it bears for a heap that lies on it doesn't count: that heap gives as much. */
static void measure_support(const survey *s, const contact_block *c, uint32_t i, pair_kind kind) {
    const body_store *bodies = s->groups->bodies;
    const step_params *step = s->groups->step;
    structure *ends[] = {structure_of(s, c->a[i]), structure_of(s, c->b[i])};
    for (int end = 0; end < 2 && ends[0] != ends[1]; end++) {
        uint32_t slot = end ? c->b[i] : c->a[i];
        float inner = bodies->velocity[slot].inner_radius,
              upward =
                  (end ? -1 : 1) * dot((vvec){c->normal_x[i], c->normal_y[i]}, XY(step->gravity));
        if (!ends[end] ||
            least(c->separation[0][i], c->separation[has_two_points(kind)][i]) > NEAR * inner)
            continue;
        ends[end]->props += (c->moves_a & c->moves_b) >> i & 1;
        if (2 * upward > step->gravity_strength)
            ends[end]->footing += upward / step->gravity_strength * inner /
                                  (2 * bodies->matter[slot].inverse_mass * sag_of(step->contact));
    }
}

/* A column buckles once its strain is a few times the square of its width over its height. The work
 * of factoring goes as the square of the bodies across it. */
static bool would_give(const structure *whole, const step_params *step) {
    float height = whole->extent.max_y - whole->extent.min_y,
          width = whole->extent.max_x - whole->extent.min_x;
    float slenderness = height / width / THIN,
          across = (float)whole->bodies * least(height / width, width / height);
    if (whole->footing == 0 || whole->props * 2 > whole->bodies) return false;
    float strain = (float)(whole->mass / whole->footing) * step->gravity_strength * step->h;
    return strain * most(slenderness * slenderness, 1) >
           (whole->held ? HYSTERESIS : 1) * MOST_STRAIN * most(across / (THIN * THIN), 1);
}

bool jo_hold_structures(direct_groups *groups) {
    body_store *bodies = groups->bodies;
    bool due = groups->step->steps_done % (STEPS_HELD / 2) == 0;
    if (!due && !(bodies->stale & STALE_DISTURBED)) return true;
    survey s = {groups, .of_root = jo_scratch(
                            groups->work, bodies->count * (sizeof *s.of_root + sizeof *s.parents))};
    if (!s.of_root) return false;
    s.parents = (uint32_t *)(s.of_root + bodies->count);
    if (!connect_stacked(&s)) return true;
    measure_bodies(&s);
    EACH_AWAKE_GROUP (group, groups->contacts)
        EACH (c, groups->contacts->groups[group].blocks)
            EACH_BIT (i, c->used) measure_support(&s, c, i, kind_of(group));
    for (uint32_t slot = 1; slot < bodies->count; slot++) {
        const structure *whole = structure_of(&s, slot);
        if (whole && (due || whole->disturbed) && would_give(whole, groups->step))
            bodies->hold[slot].contacts = STEPS_HELD;
    }
    return true;
}
