#include "materials.h"

#include "base/colors.h"
#include "survey.h"

/* Densities are those of a slab 1 mm thick. */
const material materials[MATERIALS] = {
    {"Plain", 1, 0.6F, 0, 0},
    {"Rubber", 1.1F, 0.9F, 0.8F, OWN_COLOR | 0xE0605A},
    {"Wood", 0.6F, 0.5F, 0.15F, OWN_COLOR | 0xC99860},
    {"Steel", 7.8F, 0.4F, 0.3F, OWN_COLOR | 0xA9B4C4},
    {"Ice", 0.9F, 0.01F, 0.05F, OWN_COLOR | 0xBDEBF7},
};

const char *const material_words[MATERIALS + 1] = {"plain", "rubber", "wood", "steel", "ice"};

static uint32_t tag_when_fixed(const material *m) {
    return m->tag ? OWN_COLOR | mix(m->tag, NIGHT, 120) : 0;
}

material_kind material_of_tag(uint32_t tag) {
    material_kind kind = MATERIAL_ICE;
    while (kind && tag != materials[kind].tag && tag != tag_when_fixed(&materials[kind])) kind--;
    return kind;
}

jo_body_def with_material(jo_body_def def, const material *m) {
    def.mass = 0;
    def.density = m->density;
    def.friction = m->friction;
    def.restitution = m->restitution;
    def.tag = def.type == JO_STATIC ? tag_when_fixed(m) : m->tag;
    return def;
}

bool remake_grains(scene *s, const material *m, fault *why) {
    for (body_walk walk = {s->world}; next_body(&walk);) {
        edit change = {.kind = EDIT_SET_BODY};
        if (!is_grain(walk.body) || jo_world_get(s->world, walk.body->id, &change.body)) continue;
        change.body = with_material(change.body, m);
        if (!scene_apply(s, &change, why)) return false;
    }
    for (emitter *source = s->fixtures.emitters;
         source < s->fixtures.emitters + s->fixtures.emitter_count; source++)
        source->body = with_material(source->body, m);
    return true;
}
