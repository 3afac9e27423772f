/* What the tools make bodies of. */
#ifndef APP_TOOLS_MATERIALS_H
#define APP_TOOLS_MATERIALS_H

#include "view/widgets.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef struct {
    const char *name;
    float density, friction, restitution;
    uint32_t tag;
} material;

enum { MATERIALS = 5 };
extern const material materials[MATERIALS];

jo_body_def with_material(jo_body_def def, const material *m);
bool choose_material(widgets *ui, rect place, int *chosen);

#endif
