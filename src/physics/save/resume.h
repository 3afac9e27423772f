/* The state that definitions don't hold: contacts, impulses and sleep. It comes from files, so
 * nothing in it is trusted. Any change to its layout or meaning takes a new VERSION. */
#ifndef PHYSICS_SAVE_RESUME_H
#define PHYSICS_SAVE_RESUME_H

#include "bytes.h"
#include "physics/world.h"

/* The contacts must have been listed in `sorted`. */
void jo_write_resume(jo_world *world, writer *out);
/* Applies edits, measures, allocates and writes. */
jo_status jo_write_bytes(jo_world *world, void (*write)(jo_world *, writer *), jo_bytes *bytes);

#endif
