#include "disturbance.h"

#include "theories/theories.h"

typedef struct {
    bool known;
    unsigned shapes;
    double least, greatest; /* of the outer radius */
} grain_kinds;

static void add_kind(grain_kinds *kinds, const jo_body_def *def) {
    kinds->shapes |= 1U << def->shape;
    kinds->least = fmin(kinds->least, outer_radius(def));
    kinds->greatest = fmax(kinds->greatest, outer_radius(def));
}

static grain_kinds kinds_of(const scene *s) {
    grain_kinds kinds = {true, 0, INFINITY, 0};
    for (size_t i = 0; i < s->fixtures.emitter_count; i++)
        add_kind(&kinds, &s->fixtures.emitters[i].body);
    for (body_walk walk = {s->world}; next_body(&walk) && is_original(s, walk.body->id);)
        if (is_grain(walk.body)) add_kind(&kinds, (jo_body_def[]){def_of(s, walk.body->id)});
    return kinds;
}

/* Grains in bulk take in others of their shape and size. `kinds` is worked out when first needed.
 */
static bool belongs(const scene *s, jo_body id, grain_kinds *kinds) {
    const double rounding = 1e-4;
    jo_body_def def;
    if (is_original(s, id)) return true;
    if (!is_about_bulk(s)) return false;
    if (jo_world_get(s->world, id, &def)) return true;
    if (!kinds->known) *kinds = kinds_of(s);
    return def.type == JO_DYNAMIC && kinds->shapes >> def.shape & 1 &&
           outer_radius(&def) >= (1 - rounding) * kinds->least &&
           outer_radius(&def) <= (1 + rounding) * kinds->greatest;
}

static bool is_moving_part(const scene *s, jo_body id, grain_kinds *kinds) {
    jo_body_state body;
    return !jo_world_state(s->world, id, &body) && body.type == JO_DYNAMIC && belongs(s, id, kinds);
}

static bool intrudes(const scene *s, jo_body a, jo_body b, grain_kinds *kinds) {
    return (!belongs(s, a, kinds) && is_moving_part(s, b, kinds)) ||
           (!belongs(s, b, kinds) && is_moving_part(s, a, kinds));
}

static const char *harm_of(const scene *s, const edit *change, bool hands_off, grain_kinds *kinds) {
    switch (change->kind) {
    case EDIT_ADD_JOINT:
        return is_moving_part(s, change->joint.body_a, kinds) ||
                       is_moving_part(s, change->joint.body_b, kinds)
                   ? "a joint was added to it"
                   : NULL;
    case EDIT_REMOVE_BODY:
        return is_original(s, change->target) && !is_about_bulk(s) ? "one of its bodies was removed"
                                                                   : NULL;
    case EDIT_REMOVE_JOINT: return is_about_bulk(s) ? NULL : "a joint was removed";
    case EDIT_SET_BODY:
        return change->step && hands_off && !change->cosmetic && is_original(s, change->body.id)
                   ? "one of its bodies was changed"
                   : NULL;
    case EDIT_SET_JOINT:
    case EDIT_ADD_POOL:
    case EDIT_REMOVE_POOL:
    case EDIT_SETTINGS:
    case EDIT_AIR: return change->step && hands_off ? "a joint or a setting was changed" : NULL;
    case EDIT_CLEAR: return "its bodies were removed";
    case EDIT_GRAB:
        return hands_off && is_moving_part(s, change->grab.body, kinds)
                   ? "one of its bodies was dragged"
                   : NULL;
    case EDIT_EXPLODE: return hands_off ? "there was a blast" : NULL;
    default: return NULL;
    }
}

phrase find_disturbance(scene *s, bool hands_off) {
    grain_kinds kinds = {0};
    const char *harm = NULL;
    for (size_t i = s->applied; !harm && i && s->script.items[i - 1].step >= steps_done(s) - 1; i--)
        harm = harm_of(s, &s->script.items[i - 1], hands_off, &kinds);
    jo_contact_list begun = {NULL, 0};
    if (jo_world_counters(s->world).next_body > s->experiment_bodies)
        begun = jo_world_contacts_begun(s->world);
    EACH (c, begun)
        if (!harm && intrudes(s, c->body_a, c->body_b, &kinds))
            harm = "a body that is not its own touched it";
    return harm ? say("the experiment's theory no longer applies: at %.3g s, %s", time_now(s), harm)
                : say("%s", "");
}
