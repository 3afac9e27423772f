/* What drag, outlines of many corners and rays cost. */
#include "base/clock.h"
#include "peer.h"
#include "scene/builtin/builder.h"

#include <stdio.h>

static scene pile_with_drag(void) {
    scene s = benchmark_scene("pile", 0, 1, JO_SIMD_AUTO);
    jo_body_def def;
    for (jo_body id = 0; !jo_world_get(s.world, id, &def); id++) {
        def.linear_drag = def.type == JO_DYNAMIC ? 1e-3F : 0;
        require(succeeded(s.world, jo_world_set(s.world, id, &def), &why));
    }
    return s;
}

/* Twenty ovals fall into a tray, and stay awake. */
static scene ovals(int corners) {
    scene s;
    require(scene_create(&s, &why));
    jo_settings settings = jo_world_settings(s.world);
    settings.sleep = false;
    require(succeeded(s.world, jo_world_configure(s.world, &settings), &why));
    builder b = {&s, .random = {1}, .why = &why};
    jo_vec2 outline[JO_MAX_POINTS];
    for (int i = 0; i < corners; i++) {
        double angle = 2 * M_PI * i / corners;
        outline[i] = (jo_vec2){0.45F * (float)cos(angle), 0.35F * (float)sin(angle)};
    }
    build_body(&b, of_type(jo_box_def(8, 1), JO_STATIC), 0, -0.5);
    for (int side = -1; side <= 1; side += 2)
        build_body(&b, of_type(jo_box_def(1, 10), JO_STATIC), 3 * side, 5);
    for (int i = 0; i < 20; i++)
        build_body(&b, jo_polygon_def(outline, corners), i % 4 - 1.5 + between(&b, -0.04, 0.04),
                   1 + floor(i / 4.0));
    require(!b.failed);
    return s;
}

static void compare_rays(void) {
    enum { SIDE = 100, RAYS = 200000 };
    static ray rays[RAYS];
    scene s;
    require(scene_create(&s, &why));
    builder b = {&s, .random = {1}, .why = &why};
    for (int i = 0; i < SIDE * SIDE; i++) {
        jo_body_def def = of_type(jo_box_def(0.5F, 0.5F), JO_STATIC);
        def.angle = between(&b, 0, M_PI);
        build_body(&b, def, i % SIDE, floor((double)i / SIDE));
    }
    require(!b.failed);
    for (ray *r = rays; r < rays + RAYS; r++) {
        double x = between(&b, 0, SIDE), y = between(&b, 0, SIDE), angle = between(&b, 0, 2 * M_PI);
        *r = (ray){{x, y}, {x + cos(angle), y + sin(angle)}};
    }
    time_steps(&s, 1);
    double ours = INFINITY, theirs = NAN;
    for (int round = 0; round < ROUNDS; round++) {
        double began = clock_seconds();
        for (const ray *r = rays; r < rays + RAYS; r++)
            jo_world_cast_ray(s.world, r->from, r->to, JO_ALL_LAYERS, &(jo_hit){0});
        ours = fmin(ours, clock_seconds() - began);
        theirs = fmin(theirs, time_peer_rays(s.world, rays, RAYS));
    }
    printf("A ray of 1 m among 10,000 boxes: %.0f ns", 1e9 * ours / RAYS);
    if (!isnan(theirs)) printf(", or %.2f times Box2D's", ours / theirs);
    puts(".");
    scene_destroy(&s);
}

int main(void) {
    printf("Drag on every body of `pile`: %.2f times the step.\n",
           time_ratio(pile_with_drag(), benchmark_scene("pile", 0, 1, JO_SIMD_AUTO)));
    printf("Ovals of 200 corners: %.1f times the step of ones with 24.\n",
           time_ratio(ovals(200), ovals(24)));
    compare_rays();
    return 0;
}
