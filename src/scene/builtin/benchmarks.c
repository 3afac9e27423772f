/* The scenes of any size that are used to measure speed. Sleep is off in all of them. */

#include "base/numbers.h"
#include "recipes.h"

#include <jostle/jostle.h>
#include <math.h>
#include <stdint.h>

typedef struct {
    uint32_t columns;
    double pitch, width;
} lattice;

static lattice lattice_for(const builder *b, uint32_t rows, double pitch) {
    uint32_t columns = (b->count + rows - 1) / rows;
    return (lattice){columns, pitch, (columns + 1) * pitch};
}

static void build_on(builder *b, lattice l, double lift, jo_body_def (*make)(builder *)) {
    for (uint32_t i = 0; i < b->count && !b->failed; i++) {
        uint32_t row = i / l.columns;
        double x = (i % l.columns + 0.75 + 0.5 * (row % 2) + between(b, -0.02, 0.02)) * l.pitch;
        build_body(b, make(b), x, (row + 0.55) * l.pitch + lift);
    }
}

static void build_arena(builder *b, double width, double height) {
    build_settings(b, 10, false);
    build_room(b, (area){{0, 0}, {width, height}}, 2, jo_circle_def(0));
}

static jo_body_def disc(builder *b) { return jo_circle_def(between(b, 0.2, 0.3)); }
static jo_body_def gravel(builder *b) { return jo_circle_def(between(b, 0.1, 0.14)); }

static jo_body_def grain(builder *b) {
    float kind = between(b, 0, 1);
    if (kind < 0.4F) return disc(b);
    float width = between(b, 0.35, 0.5);
    jo_body_def def = jo_box_def(width, between(b, 0.35, 0.5));
    def.fixed_rotation = kind < 0.5F;
    def.angle = def.fixed_rotation ? 0 : between(b, 0, PI);
    return def;
}

static jo_body_def polygon(builder *b) {
    int corners = 3 + (int)(random_bits(&b->random) % 6);
    jo_body_def def = regular_polygon(corners, between(b, 0.25, 0.35));
    def.angle = between(b, 0, PI);
    return def;
}

static void build_bed(builder *b, uint32_t rows, double pitch, jo_body_def (*make)(builder *)) {
    lattice l = lattice_for(b, rows, pitch);
    build_arena(b, l.width, 60);
    build_on(b, l, 0, make);
}

void build_pile(builder *b) { build_bed(b, 50, 0.65, disc); }
void build_mixed(builder *b) { build_bed(b, 40, 0.75, grain); }
void build_polygons(builder *b) { build_bed(b, 40, 0.75, polygon); }

void build_stir(builder *b) {
    lattice l = lattice_for(b, 30, 0.75);
    jo_body_def paddle = of_type(jo_box_def(7, 0.5F), JO_KINEMATIC);
    paddle.angular_velocity = 1;
    build_arena(b, l.width, 60);
    for (int x = 6; x < (int)l.width - 5; x += 10) build_body(b, paddle, x, 5);
    build_on(b, l, 6, grain);
}

void build_pyramid(builder *b) {
    int base = (int)((sqrt(8.0 * b->count + 1) - 1) / 2);
    build_arena(b, base + 4, base + 4);
    for (int row = 0; row < base; row++)
        for (int column = 0; column < base - row; column++)
            build_body(b, jo_box_def(1, 1), 2.5 + column + row / 2.0, row + 0.5);
}

void build_sizes(builder *b) {
    lattice l = lattice_for(b, 25, 0.3);
    build_arena(b, l.width, 30);
    build_on(b, l, 0, gravel);
    for (int x = 5; x < (int)l.width - 4; x += 9) {
        jo_body_def boulder = jo_circle_def(between(b, 0.5, 4));
        boulder.density = 0.05F;
        build_body(b, boulder, x, 13);
    }
}

static jo_body_def molecule(builder *b) {
    jo_body_def def = made_of(jo_circle_def(0.25F), 0, 1);
    def.velocity.x = (float)(1.5 * random_normal(&b->random));
    def.velocity.y = (float)(1.5 * random_normal(&b->random));
    return def;
}

static jo_body_def lossy_molecule(builder *b) { return made_of(molecule(b), 0, 0.97F); }

static void build_vessel(builder *b, double filled, jo_body_def (*make)(builder *)) {
    uint32_t rows = (uint32_t)sqrt(b->count - 1) + 1;
    lattice l = lattice_for(b, rows, sqrt(PI * 0.25 * 0.25 / filled));
    build_settings(b, 0, false);
    build_room(b, (area){{0, 0}, {l.width, (rows + 0.1) * l.pitch}}, 2,
               made_of(jo_circle_def(0), 0, 1));
    build_on(b, l, 0, make);
}

void build_gas(builder *b) {
    b->scene->experiment = EXPERIMENT_GAS;
    build_vessel(b, 0.3, molecule);
}

void build_cooling(builder *b) {
    b->scene->experiment = EXPERIMENT_COOLING;
    build_vessel(b, 0.15, lossy_molecule);
}

/* Each disc is hinged to its neighbours halfway between them, and the top row hangs from the
 * world at every fifth disc. */
void build_net(builder *b) {
    uint32_t side = (uint32_t)sqrt(b->count);
    build_settings(b, 10, false);
    for (uint32_t row = 0; row < side && !b->failed; row++) {
        for (uint32_t column = 0; column < side; column++) {
            double x = column, y = side - row;
            jo_body knot = build_body(b, jo_circle_def(0.4F), x, y);
            if (column) build_hinge(b, knot - 1, knot, x - 0.5, y);
            if (row) build_hinge(b, knot - side, knot, x, y + 0.5);
            if (!row && (column % 5 == 0 || column == side - 1))
                build_hinge(b, JO_NONE, knot, x, y + 0.5);
        }
    }
}
