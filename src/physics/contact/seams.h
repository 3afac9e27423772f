/* Seams between flush static bodies, and between the pieces of any one body. A body that sinks a
 * hair into one tile would meet the buried side of the next. So each face that runs on into a
 * neighbour is noted, and a contact that comes from inside that neighbour is made with the face
 * instead. */
#ifndef PHYSICS_CONTACT_SEAMS_H
#define PHYSICS_CONTACT_SEAMS_H

#include "contacts.h"
#include "path.h"
#include "physics/broad/quadtree.h"

/* For each face, the piece that it runs on into past its start and past its end; else 0. A capsule
 * has at [k][end] one whose corner k is at that end, and its two sides from SIDE_ROW on. */
enum { SIDE_ROW = 2 };
typedef struct {
    uint32_t neighbour[JO_MAX_VERTICES][2];
    uint32_t present; /* a bit for each of those that isn't 0 */
} body_seams;

typedef struct {
    workspace *work;
    body_store *bodies;
    const contact_store *contacts;
    quadtree *tree;

    ARRAY(body_seams) list;
    ARRAY(bounding_box) disturbed; /* around the static bodies that have come or gone */
    index_array reshaped;          /* the bodies whose pieces are new */
    float reach;                   /* the furthest that any body probes past its faces */

    size_t probed; /* static bodies that this step's probes have met */
} seam_store;

/* For a body that has just been put somewhere, or is about to leave. */
void jo_disturb_seams(seam_store *seams, uint32_t slot);
void jo_reshape_seams(seam_store *seams, uint32_t slot);
jo_status jo_find_seams(seam_store *seams);
#endif
