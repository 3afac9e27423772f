/* The materials that have names. */
#ifndef SCENE_MATERIALS_H
#define SCENE_MATERIALS_H

#include "scene.h"

typedef struct {
    const char *name;
    float density, friction, restitution;
    uint32_t tag;
} material;

typedef enum {
    MATERIAL_PLAIN,
    MATERIAL_RUBBER,
    MATERIAL_WOOD,
    MATERIAL_STEEL,
    MATERIAL_ICE,
    MATERIALS
} material_kind;
extern const material materials[MATERIALS];
extern const char *const material_words[MATERIALS + 1]; /* for the command line */

/* The one whose colour that is; else MATERIAL_PLAIN. */
material_kind material_of_tag(uint32_t tag);
jo_body_def with_material(jo_body_def def, const material *m);
/* Every dynamic body, and what the emitters make. */
bool remake_grains(scene *s, const material *m, fault *why);

#endif
