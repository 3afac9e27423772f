#include "easing.h"

#include "contact_lanes.h"

/* Its normal is not that of any touch, so it takes no impacts; and with no friction between loose
 * bodies it can't be wedged. */
static void mark_sunk(contact_block *c, uint32_t i) {
    uint16_t bit = (uint16_t)(1U << i), others = (uint16_t)~bit;
    c->sunk |= bit;
    c->owned &= others, c->watched &= others, c->bouncy &= others, c->rebounding &= others;
    c->bounce_above[i] = ABSENT;
    if (c->moves_a & c->moves_b & bit)
        c->friction[i] = c->tangent_impulse[i] = c->tangent_mean[i] = 0;
}

void jo_take_up_missed(contact_block *c, uint32_t i, float overlap, float elastic, float inner) {
    if (c->slack[i] == 0 && overlap - elastic < FINE * inner) return;
    c->slack[i] = most(overlap - elastic, 0);
    c->easing |= (uint16_t)(1U << i);
}

/* A contact that is DEEP in slack keeps no load from step to step, nor does any overlap whose
 * bodies may be hooked together. They would build up forces against each other, and burst apart. */
void jo_take_up_slack(const body_store *bodies, contact_block *c, pair_kind kind) {
    EACH_BIT (i, c->used) {
        bool disturbed = (bodies->flags[c->a[i]] | bodies->flags[c->b[i]]) & DISTURBED;
        bool compliant = c->compliant >> i & 1;
        if (!disturbed && !compliant && c->slack[i] == 0) continue;
        int last = has_two_points(kind);
        float overlap = most(-least(c->separation[0][i], c->separation[last][i]), 0),
              elastic = most(-c->gap[i] - c->slack[i], 0),
              inner = inner_of_pair(bodies, c->a[i], c->b[i]);
        if (disturbed)
            c->slack[i] = compliant && overlap < DEEP * inner ? 0 : most(overlap - elastic, 0);
        else if (compliant)
            jo_take_up_missed(c, i, overlap, elastic, inner);
        else
            c->slack[i] = least(c->slack[i], overlap);
        if (compliant && c->slack[i] == 0) continue;
        bool may_hook = !compliant && (bodies->shape[c->a[i]] == MANY_PIECES ||
                                       bodies->shape[c->b[i]] == MANY_PIECES);
        if (may_hook ? overlap > NEAR * inner : c->slack[i] > DEEP * inner)
            c->slack[i] = overlap, c->impulse[0][i] = c->impulse[1][i] = 0;
        if (c->slack[i] > NEAR * inner) mark_sunk(c, i);
        for (int k = 0; k <= last; k++) c->separation[k][i] += c->slack[i];
        c->easing |= (uint16_t)(1U << i);
    }
}

/* A rigid pair is left a sliver of slack, so a heap that was saved at rest stays so. The smaller
 * body moves more, whatever their masses: a light one could never lift a heavy one. */
static void ease_contact(body_store *bodies, const contact_block *c, uint32_t i, pair_kind kind) {
    uint32_t a = c->a[i], b = c->b[i];
    bool compliant = c->compliant >> i & 1;
    if (compliant && c->slack[i] == 0) return;
    float inner = inner_of_pair(bodies, c->a[i], c->b[i]), slack = least(c->slack[i], -c->gap[i]),
          left = compliant ? 0 : SLIVER * inner;
    float wanted = least(c->gap[i], 0) + clamp(slack - left, 0, EASING * (inner / 2 + slack));
    float now =
        separation_after(c, i, kind, load_shift(&bodies->shift[a]), load_shift(&bodies->shift[b]));
    float missing = wanted - (now - c->slack[i]);
    if (missing <= TOUCHING * inner && !(c->sunk >> i & 1)) return;
    float ease_a = is_awake(bodies, a) ? 1 / bodies->velocity[a].inner_radius : 0,
          ease_b = is_awake(bodies, b) ? 1 / bodies->velocity[b].inner_radius : 0;
    vvec way = times((vvec){c->normal_x[i], c->normal_y[i]}, most(missing, 0) / (ease_a + ease_b));
    jo_displace(bodies, a, -ease_a * way.x, -ease_a * way.y, 0);
    jo_displace(bodies, b, ease_b * way.x, ease_b * way.y, 0);
    if (compliant || slack < 2 * left) return;
    if (ease_a > 0) bodies->flags[a] |= DISTURBED;
    if (ease_b > 0) bodies->flags[b] |= DISTURBED;
    bodies->stale |= STALE_DISTURBED;
}

void jo_ease_apart(contact_store *contacts) {
    EACH_GROUP (group, contacts, 0, (SERIAL_COLOR + 1) * KINDS)
        EACH (c, contacts->groups[group].blocks)
            EACH_BIT (i, c->easing & c->used & (c->sunk | ~c->direct))
                ease_contact(contacts->bodies, c, i, kind_of(group));
}

void jo_ease_from_walls(contact_store *contacts, bool any_corrected) {
    body_store *bodies = contacts->bodies;
    EACH_GROUP (group, contacts, (SERIAL_COLOR + 1) * KINDS, AWAKE_GROUPS)
        EACH (c, contacts->groups[group].blocks)
            EACH_BIT (i, c->used & (any_corrected || bodies->stale & STALE_DISTURBED ? 0xFFFFU
                                                                                     : c->easing))
                if (c->easing >> i & 1 || bodies->member[c->a[i]] || bodies->member[c->b[i]] ||
                    (bodies->flags[c->a[i]] | bodies->flags[c->b[i]]) & DISTURBED)
                    ease_contact(bodies, c, i, kind_of(group));
}
