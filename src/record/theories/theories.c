#include "theories.h"

#include "scene/survey.h"

bool is_about_bulk(const scene *s) {
#define IN_BULK(constant, word, in_bulk) in_bulk,
    static const bool in_bulk[] = {false, EXPERIMENTS(IN_BULK)};
    return in_bulk[s->experiment];
}

bool next_own_joint(const scene *s, joint_walk *walk) {
    for (joint_walk ahead = *walk; next_joint(&ahead);) {
        if (!is_original(s, ahead.joint.def.body_a) || !is_original(s, ahead.joint.def.body_b))
            continue;
        *walk = ahead;
        return true;
    }
    return false;
}

ensemble ensemble_of(const scene *s) {
    bool takes_all = is_about_bulk(s);
    ensemble e = {.first = {.id = JO_NONE}, .last = {.id = JO_NONE}, .largest = {.id = JO_NONE}};
    for (body_walk walk = {s->world}; next_body(&walk);) {
        const jo_body_state *body = walk.body;
        if (!is_grain(body) || !(takes_all || is_original(s, body->id))) continue;
        double square = body->velocity.x * body->velocity.x + body->velocity.y * body->velocity.y;
        if (e.count == 0) e.first = *body;
        if (body->area > e.largest.area) e.largest = *body;
        e.last = *body;
        e.count++;
        e.mass += body->mass;
        e.radius += body->half_size.x;
        e.speed += sqrt(square);
        e.heat += body->mass * square / 2;
    }
    e.mass /= e.count;
    e.radius /= e.count;
    e.speed /= e.count;
    e.heat /= e.count;
    return e;
}

jo_body_def def_of(const scene *s, jo_body id) {
    jo_body_def def = {0};
    jo_world_get(s->world, id, &def);
    return def;
}

jo_body_state moving_wall(const scene *s) {
    for (body_walk walk = {s->world}; next_body(&walk);)
        if (walk.body->type == JO_KINEMATIC) return *walk.body;
    return (jo_body_state){.id = JO_NONE};
}
