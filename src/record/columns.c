#include "columns.h"

#include <jostle/jostle.h>

#define REAL(name)                                                                                 \
    { #name, offsetof(jo_stats, name), AS_DOUBLE }
#define WHOLE(name)                                                                                \
    { #name, offsetof(jo_stats, name), AS_COUNT }
#define BY_SHAPES(name, a, b)                                                                      \
    { "contacts_" name, offsetof(jo_stats, contacts_by_shape[a][b]), AS_COUNT }

const struct_column stats_columns[] = {
    WHOLE(bodies),
    WHOLE(awake),
    WHOLE(candidate_pairs),
    WHOLE(contacts),
    WHOLE(begun),
    WHOLE(ended),
    WHOLE(bounces),
    REAL(normal_impulse),
    REAL(overlap_mean),
    REAL(overlap_max),
    REAL(coordination),
    REAL(kinetic_energy),
    REAL(potential_energy),
    REAL(momentum_x),
    REAL(momentum_y),
    BY_SHAPES("circle_circle", JO_CIRCLE, JO_CIRCLE),
    BY_SHAPES("circle_box", JO_CIRCLE, JO_BOX),
    BY_SHAPES("circle_polygon", JO_CIRCLE, JO_POLYGON),
    BY_SHAPES("box_box", JO_BOX, JO_BOX),
    BY_SHAPES("box_polygon", JO_BOX, JO_POLYGON),
    BY_SHAPES("polygon_polygon", JO_POLYGON, JO_POLYGON),
    REAL(sliding_share),
    WHOLE(rattlers),
    REAL(coordination_without_rattlers),
    REAL(fabric_anisotropy),
    REAL(fabric_angle),
    REAL(pressure),
    WHOLE(lost),
    {0},
};

const struct_column later_stats_columns[] = {REAL(grain_sliding_share), {0}};

#define BULK(name)                                                                                 \
    { #name, offsetof(jo_bulk, name), AS_DOUBLE }
const struct_column bulk_columns[] = {
    BULK(packing_fraction), BULK(coordination_loaded),
    BULK(rattler_share),    BULK(stress_xx),
    BULK(stress_xy),        BULK(stress_yy),
    BULK(velocity_x),       BULK(velocity_y),
    BULK(temperature),      {0},
};
