/* The built-in scenes that are there to be played with. */

#include "base/numbers.h"
#include "recipes.h"
#include "scene/materials.h"

#include <jostle/jostle.h>
#include <math.h>
#include <stdint.h>

void build_empty(builder *b) { build_hall(b, 14.5); }

static jo_body_def looking_like(jo_body_def def, material_kind kind) {
    def.tag = materials[kind].tag;
    return def;
}

static void build_tower(builder *b, double x, int floors) {
    for (int floor = 0; floor < floors; floor++) {
        double y = floor * 1.2;
        build_body(b, jo_box_def(0.22F, 1), x - 0.6, y + 0.5);
        build_body(b, jo_box_def(0.22F, 1), x + 0.6, y + 0.5);
        build_body(b, jo_box_def(1.7F, 0.2F), x, y + 1.1);
    }
    build_body(b, regular_polygon(3, 0.7F), x, floors * 1.2 + 0.35);
}

void build_welcome(builder *b) {
    build_empty(b);
    b->scene->view.theme = THEME_LIGHT;
    build_edit(b,
               (edit){EDIT_ADD_LABEL,
                      .label = {"Click anywhere to drop a circle", {1.6, 10.4}, JO_NONE, 1.25F}});
    build_edit(b, (edit){EDIT_ADD_LABEL,
                         .label = {"Right click anything to change it. Help has more to try.",
                                   {1.6, 8.9},
                                   JO_NONE,
                                   0.85F}});
    build_curve(b, (jo_vec2[]){{-14.4F, 10.9F}, {-12, 9.3F}, {-8.7F, 8.6F}}, 3, 0.12F,
                made_of(PLAIN, 0.05F, 0));
    build_curve(b, (jo_vec2[]){{-3.2F, 9.4F}, {-4.4F, 7.3F}, {-7, 6.2F}, {-10, 5.6F}}, 4, 0.12F,
                made_of(PLAIN, 0.05F, 0));
    build_curve(b, (jo_vec2[]){{-7, 0}, {-4.8F, 0.7F}, {-4, 2.4F}}, 3, 0.12F, PLAIN);
    build_mill(b, (jo_point){-11.7, 3}, 3, 1.2F);
    jo_vec2 cup[] = {{-0.9F, 0},    {0.9F, 0},      {1.2F, 1.8F}, {1, 1.8F},
                     {0.75F, 0.2F}, {-0.75F, 0.2F}, {-1, 1.8F},   {-1.2F, 1.8F}};
    build_body(b, jo_polygon_def(cup, COUNT(cup)), 0, 0);
    for (int i = 0; i < 5; i++) {
        jo_body_def bean = made_of(jo_capsule_def(0.5F, 0.2F), 0.4F, 0.3F);
        bean.angle = between(b, 0, PI);
        build_body(b, bean, between(b, -0.3, 0.3), 3 + i);
    }
    build_tower(b, 11.6, 5);
    for (int row = 0; row < 5; row++)
        for (int i = 0; i < 5 - row; i++)
            build_body(b, looking_like(jo_box_def(0.7F, 0.7F), MATERIAL_WOOD),
                       4.6 + 0.74 * (i + row / 2.0), 0.35 + 0.7 * row);
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 13; i++)
            build_body(b, any_shape(b, 0.28F), -13.9 + 0.7 * i + 0.2 * (row % 2),
                       11.3 + 0.72 * row);
    jo_point pivot = {6.5, 14}, start = {10.1, 11.4};
    jo_body bob =
        build_body(b, looking_like(made_of(jo_circle_def(0.6F), 0.6F, 0.5F), MATERIAL_STEEL),
                   start.x, start.y);
    build_joint(b, joint_between(b, JO_ROD, JO_NONE, bob, pivot, start));
    emitter source = {made_of(jo_circle_def(0.2F), 0.3F, 0.4F), 3, 0.5F, 120};
    source.body.position = (jo_point){-13.8, 12.6};
    source.body.velocity.x = 2.5F;
    build_edit(b, (edit){.kind = EDIT_ADD_EMITTER, .emitter = source});
}

void build_dominoes(builder *b) {
    build_hall(b, 12);
    build_wall(b, (jo_point){-12, 7.9}, (jo_point){6.5, 7.9}, 0.2, PLAIN);
    for (int i = 0; i < 19; i++) {
        jo_body_def domino = jo_box_def(0.2F, 1.5F);
        if (!i) domino.angular_velocity = -2;
        if (!i) domino.velocity.x = 1.5F;
        build_body(b, domino, -11 + 0.9 * i, 8.75);
    }
    build_body(b, made_of(jo_circle_def(0.55F), 0.6F, 0.1F), 6.4, 8.55);
    build_wall(b, (jo_point){12, 6.5}, (jo_point){5.2, 0.1}, 0.2, PLAIN);
    for (int i = 0; i < 12; i++)
        build_body(b, jo_box_def(0.22F, 1.6F + 0.08F * (float)i), 3.6 - 0.95 * i, 0.8 + 0.04 * i);
    build_tower(b, -9, 4);
}

void build_bridge(builder *b) {
    enum { PLANKS = 20 };
    const double span = 16, step = span / PLANKS;
    build_hall(b, 12);
    jo_body_def pier = of_type(jo_box_def(4, 6), JO_STATIC);
    jo_body last = build_body(b, pier, -10, 3), far_pier = build_body(b, pier, 10, 3);
    jo_point from = {-span / 2, 5.9};
    for (int i = 1; i <= PLANKS + 1; i++) {
        double along = 2.0 * i / PLANKS - 1;
        jo_point to = {from.x + step, 5.9 - 1.2 * (1 - along * along)};
        jo_body_def plank = of_type(wall_between(from, to, 0.22), JO_DYNAMIC);
        plank.density = 4;
        jo_body next =
            i > PLANKS ? far_pier : build_body(b, plank, plank.position.x, plank.position.y);
        jo_joint_def hinge = joint_between(b, JO_HINGE, last, next, from, from);
        hinge.break_force = 4000;
        build_joint(b, hinge);
        last = next;
        from = to;
    }
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 6; i++)
            build_body(b, any_shape(b, 0.45F), -3.5 + 1.4 * i, 7 + 1.5 * row);
}
