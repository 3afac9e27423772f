/* A figure is a definition made ready for a world: checked, copied, centred, weighed and cut into
 * pieces. */
#ifndef PHYSICS_API_FIGURE_H
#define PHYSICS_API_FIGURE_H

#include "physics/body/bodies.h"
#include "physics/geometry/pieces.h"

typedef struct {
    jo_body_def def;
    shape_facts facts;
    float mass;
    uint8_t collides_as;
    piece_array pieces; /* none unless it is MANY_PIECES */
    body_extra
        *extra; /* NULL unless the columns can't hold all of `def`, whose pointers lead here */
} figure;

/* On failure there is nothing to free. */
jo_status jo_make_figure(workspace *work, const jo_body_def *def, figure *made);
/* Of its shape and pose alone, which may be smaller or farther off than a world allows. */
jo_status jo_make_bare_figure(workspace *work, const jo_body_def *def, figure *made);
void jo_free_figure(workspace *work, figure *f);
#endif
