/* Cutting a body in pieces, gluing bodies together and taking them apart. */
#ifndef APP_CARVING_H
#define APP_CARVING_H

#include "base/list.h"
#include "scene/shapes.h"

typedef LIST(jo_body_def) body_list;

/* Each makes the definitions of what takes a body's place, which move as it did and have its
 * density. It leaves the list empty if there is nothing to do. */
void cut_body(jo_world *world, jo_body id, jo_point from, jo_point to, body_list *made);
void unglue_body(jo_world *world, jo_body id, body_list *made);
/* It has their momentum, and in all else is like the heaviest; a static one counts as that. */
void glue_bodies(jo_world *world, const jo_body *ids, size_t count, body_list *made);

#endif
