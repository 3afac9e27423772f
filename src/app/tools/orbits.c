#include "orbits.h"

#include "scene/survey.h"

/* Its id is JO_NONE if there is none. */
static jo_body_state nearest_attractor(jo_world *world, const jo_body_state *body) {
    jo_body_state nearest = {.position = {INFINITY, 0}, .id = JO_NONE};
    jo_body_def def;
    for (body_walk walk = {world}; next_body(&walk);)
        if (walk.body->id != body->id &&
            distance_between(walk.body->position, body->position) <
                distance_between(nearest.position, body->position) &&
            !jo_world_get(world, walk.body->id, &def) && def.attracts)
            nearest = *walk.body;
    return nearest;
}

static void set_velocity(toolbox *t, jo_body id, jo_vec2 base, jo_point added, double share) {
    edit change = {.kind = EDIT_SET_BODY};
    if (share == 0 || jo_world_get(tool_world(t), id, &change.body)) return;
    change.body.velocity =
        (jo_vec2){base.x + (float)(share * added.x), base.y + (float)(share * added.y)};
    make_edit(t->playback, change);
}

void put_in_orbit(toolbox *t, jo_body id) {
    jo_field_forces field;
    jo_body_state body;
    settle(t->playback);
    if (jo_world_state(tool_world(t), id, &body) ||
        jo_world_field_forces(tool_world(t), id, &field))
        return;
    jo_body_state center = nearest_attractor(tool_world(t), &body);
    double recoil = center.mass > 0 ? body.mass / (body.mass + center.mass) : 0,
           pull = hypotf(field.attraction.x, field.attraction.y) / body.mass / (1 - recoil),
           rate = sqrt(pull / distance_between(center.position, body.position));
    if (!(rate > 0)) {
        notify(t->notice, "Tick \"Attracts\" on the body that it should go round.");
        return;
    }
    jo_point about = {rate * (center.position.y - body.position.y),
                      rate * (body.position.x - center.position.x)};
    set_velocity(t, center.id, center.velocity, about, -recoil);
    set_velocity(t, id, center.velocity, about, 1 - recoil);
}

void strengthen_attraction(toolbox *t, const jo_body_def *def) {
    edit change = {EDIT_SETTINGS, .settings = jo_world_settings(tool_world(t))};
    jo_body_state body;
    if (change.settings.gravitational_constant != jo_default_settings().gravitational_constant ||
        jo_world_state(tool_world(t), def->id, &body))
        return;
    double wanted = 10 * pow(3 * outer_radius(def), 2) /
                    (def->mass > 0 ? def->mass : def->density * body.area),
           digit = pow(10, floor(log10(wanted)));
    if (wanted < 1e-6) return; /* It is as heavy as a real planet. */
    change.settings.gravitational_constant = round(wanted / digit) * digit;
    change.settings.gravity = (jo_vec2){0, 0};
    if (make_edit(t->playback, change))
        notify(t->notice, "As in space, gravity is now off, and G is %g. The World panel has both.",
               change.settings.gravitational_constant);
}
