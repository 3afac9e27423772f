#include "materials.h"

#include "base/colors.h"
#include "scene/scene.h"
#include "view/style.h"

/* Densities are those of a slab 1 mm thick. */
const material materials[MATERIALS] = {
    {"Plain", 1, 0.6F, 0, 0},
    {"Rubber", 1.1F, 0.9F, 0.8F, OWN_COLOR | 0xE0605A},
    {"Wood", 0.6F, 0.5F, 0.15F, OWN_COLOR | 0xC99860},
    {"Steel", 7.8F, 0.4F, 0.3F, OWN_COLOR | 0xA9B4C4},
    {"Ice", 0.9F, 0.01F, 0.05F, OWN_COLOR | 0xBDEBF7},
};

jo_body_def with_material(jo_body_def def, const material *m) {
    def.density = m->density;
    def.friction = m->friction;
    def.restitution = m->restitution;
    def.tag = def.type == JO_STATIC && m->tag ? OWN_COLOR | mix(m->tag, BACKDROP, 120) : m->tag;
    return def;
}

bool choose_material(widgets *ui, rect place, int *chosen) {
    const char *names[MATERIALS];
    for (int i = 0; i < MATERIALS; i++) names[i] = materials[i].name;
    return ui_choice(ui, place, names, MATERIALS, chosen,
                     "The material: density, friction and bounce");
}
