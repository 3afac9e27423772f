#include "figures.h"

#include "base/numbers.h"
#include "scene/shapes.h"
#include "theme.h"

static void draw_part(canvas *c, const camera *cam, const jo_part *part, jo_point at, jo_vec2 turn,
                      bool convex, paint p) {
    jo_point points[JO_MAX_POINTS + 2];
    skeleton bones = skeleton_of(part);
    size_t count = (size_t)bones.count;
    for (int i = 0; i < bones.count; i++)
        points[i] = to_screen(cam, jo_local_to_world(at, turn, bone_of(&bones, i)));
    if (bones.count < 1) return;
    int sizes[JO_MAX_HOLES + 1] = {bones.count}, rings = 1 + part->holes.count;
    for (int k = 1; k < rings; k++) sizes[k] = part->holes.sizes[k - 1];
    for (int i = 0, all = jo_count_hole_points(part->holes); i < all; i++)
        points[bones.count + i] = to_screen(
            cam, jo_local_to_world(at, turn,
                                   (jo_point){part->holes.points[i].x, part->holes.points[i].y}));
    if (part->shape == JO_PATH && part->closed) points[count++] = points[0];
    if (part->shape == JO_CIRCLE)
        draw_disc(c, points[0], part->radius * cam->zoom, p);
    else if (bones.rounding > 0)
        draw_path(c, points, count, part->radius * cam->zoom, p);
    else if (count >= 3 && rings == 1 && (convex || part->shape == JO_BOX))
        draw_polygon(c, points, count, p);
    else if (count >= 3)
        draw_outline(c, points, sizes, rings, p);
}

void draw_turned(canvas *c, const camera *cam, const jo_body_def *def, jo_vec2 turn, paint p,
                 bool own_colors) {
    if (def->shape != JO_COMPOUND) {
        jo_part own = jo_part_of(def, 0);
        draw_part(c, cam, &own, def->position, turn, own_colors && def->vertex_count, p);
        return;
    }
    /* The first part is drawn last, so a hub covers the roots of its spokes. */
    for (int i = def->part_count; i-- > 0;) {
        const jo_part *part = &def->parts[i];
        jo_point way = jo_local_to_world((jo_point){0, 0}, turn,
                                         (jo_point){cosf(part->angle), sinf(part->angle)});
        uint32_t color = part->tag & 0xFFFFFF;
        paint own = own_colors && part->tag
                        ? (paint){color | (255 - opacity_of(part->tag)) << 24,
                                  p.rim_width > 0 ? rim_of(color) : color, p.rim_width}
                        : p;
        draw_part(
            c, cam, part,
            jo_local_to_world(def->position, turn, (jo_point){part->position.x, part->position.y}),
            (jo_vec2){(float)way.x, (float)way.y}, false, own);
    }
}

void draw_shape(canvas *c, const camera *cam, const jo_body_def *def, paint p) {
    draw_turned(c, cam, def, (jo_vec2){cosf(def->angle), sinf(def->angle)}, p, false);
}

jo_vec2 turn_of_body(jo_world *world, jo_body body) {
    jo_body_state state = {.rotation = {1, 0}};
    if (body != JO_NONE) jo_world_state(world, body, &state);
    return state.rotation;
}

static void draw_spring(canvas *c, jo_point a, jo_point b, double size, uint32_t color) {
    enum { TURNS = 14 };
    double length = fmax(hypot(b.x - a.x, b.y - a.y), 1);
    jo_point last = a;
    for (int i = 1; i <= TURNS; i++) {
        double share = (double)i / TURNS,
               side = i == 1 || i >= TURNS - 1 ? 0 : (i % 2 ? 1.5 : -1.5) * size / length;
        jo_point next = {a.x + share * (b.x - a.x) - side * (b.y - a.y),
                         a.y + share * (b.y - a.y) + side * (b.x - a.x)};
        draw_line(c, last, next, size / 3 + 0.5, color);
        last = next;
    }
}

/* A slack rope hangs in a parabola of about its length. */
static void draw_rope(canvas *c, const camera *cam, const jo_joint_state *joint, double size,
                      uint32_t color) {
    enum { STAGES = 12 };
    const jo_joint_def *def = &joint->def;
    double slack = fmax(def->length - joint->distance, 0) / (def->pulley_count + 1) * cam->zoom;
    jo_point from = to_screen(cam, joint->anchor_a);
    for (int leg = 0; leg <= def->pulley_count; leg++) {
        jo_point to = to_screen(cam, leg < def->pulley_count ? def->pulleys[leg] : joint->anchor_b),
                 last = from;
        double span = fabs(to.x - from.x),
               sag = fmin(sqrt(3 * span * slack / 8 + slack * slack / 4), span);
        for (int i = 1; i <= STAGES; i++) {
            double t = (double)i / STAGES;
            jo_point next = {from.x + t * (to.x - from.x),
                             from.y + t * (to.y - from.y) + 4 * sag * t * (1 - t)};
            draw_line(c, last, next, fmax(size / 3, 1), mix(color, ORANGE, 110));
            last = next;
        }
        if (leg) draw_disc(c, from, 1.6 * size, (paint){look->line, color, size / 2.5});
        from = to;
    }
}

/* The rail, and a wheel's spring along it. */
static void draw_slider(canvas *c, const camera *cam, const jo_joint_state *joint, jo_vec2 turn,
                        double size, uint32_t color) {
    const jo_joint_def *def = &joint->def;
    jo_point axis = jo_local_to_world((jo_point){0, 0}, turn,
                                      (jo_point){def->local_axis.x, def->local_axis.y}),
             ends[2];
    double length = fmax(hypot(axis.x, axis.y), 1e-30), spare = 8 * size / cam->zoom;
    double reach[] = {def->limited ? def->lower_distance : fmin(joint->distance, 0) - spare,
                      def->limited ? def->upper_distance : fmax(joint->distance, 0) + spare};
    for (int i = 0; i < 2; i++) {
        ends[i] = to_screen(cam, (jo_point){joint->anchor_a.x + reach[i] * axis.x / length,
                                            joint->anchor_a.y + reach[i] * axis.y / length});
        jo_point tick = {size * axis.y / length, size * axis.x / length};
        if (def->limited)
            draw_line(c, (jo_point){ends[i].x - tick.x, ends[i].y - tick.y},
                      (jo_point){ends[i].x + tick.x, ends[i].y + tick.y}, fmax(size / 3, 1), color);
    }
    draw_line(c, ends[0], ends[1], fmax(size / 3, 1), see_through(color, 0.6));
    if (def->stiffness > 0)
        draw_spring(c, ends[1], to_screen(cam, joint->anchor_b), fmax(0.7 * size, 1), color);
}

/* Which way a motor turns b. */
static void draw_turning(canvas *c, jo_point at, double size, float speed) {
    enum { STAGES = 8 };
    jo_point last = {at.x + 2.6 * size, at.y};
    for (int i = 1; i <= STAGES; i++) {
        double angle = copysign(0.4 * (i < STAGES ? i : i + 1.5), speed);
        jo_point next = {at.x + 2.6 * size * cos(angle), at.y - 2.6 * size * sin(angle)};
        (i < STAGES ? draw_line : draw_arrow)(c, last, next, size / 3, look->orange);
        last = next;
    }
}

void draw_joint(canvas *c, const camera *cam, const jo_joint_state *joint, jo_vec2 turn,
                double scale, uint32_t color) {
    const jo_joint_def *def = &joint->def;
    jo_point a = to_screen(cam, joint->anchor_a), b = to_screen(cam, joint->anchor_b);
    double size = fmin(0.1 * cam->zoom, 4.5 * scale);
    paint pin = {look->backdrop,
                 def->motor_torque > 0 || def->motor_force > 0 ? look->orange : color, size / 2.2};
    if (def->type == JO_GEAR) {
        if (def->body_a != JO_NONE && def->body_b != JO_NONE)
            draw_line(c, a, b, fmax(size / 3, 1), see_through(color, 0.35));
        return;
    }
    if (def->type == JO_SPRING) draw_spring(c, a, b, fmax(size, 1), color);
    if (def->type == JO_ROD) draw_line(c, a, b, fmax(size / 2, 1), color);
    if (def->type == JO_ROPE) draw_rope(c, cam, joint, fmax(size, 2), color);
    if (def->type == JO_SLIDER) draw_slider(c, cam, joint, turn, size, color);
    if (size < 1.5) return;
    if (def->motor_torque > 0 && def->motor_speed != 0 && !def->servo)
        draw_turning(c, b, size, def->motor_speed);
    if (def->type == JO_WELD || (def->type == JO_SLIDER && !def->free_rotation))
        draw_polygon(
            c,
            (jo_point[]){
                {b.x - size, b.y}, {b.x, b.y - size}, {b.x + size, b.y}, {b.x, b.y + size}},
            4, pin);
    else
        draw_disc(c, b, size, pin);
    if (def->type == JO_SPRING || def->type == JO_ROD || def->type == JO_ROPE)
        draw_disc(c, a, size, pin);
}

void draw_thruster(canvas *c, const camera *cam, const jo_body_state *body,
                   const jo_thruster *thruster, double scale) {
    jo_point at = to_screen(
                 cam, jo_local_to_world(body->position, body->rotation,
                                        (jo_point){thruster->position.x, thruster->position.y})),
             push = jo_local_to_world((jo_point){0, 0}, body->rotation,
                                      (jo_point){thruster->force.x, thruster->force.y});
    double size = limit(0.7 * fminf(body->half_size.x, body->half_size.y) * cam->zoom, 3 * scale,
                        9 * scale) /
                  fmax(hypot(push.x, push.y), 1e-30),
           x = -push.x * size, y = push.y * size;
#define AT(back, side)                                                                             \
    { at.x + (back)*x - (side)*y, at.y + (back)*y + (side)*x }
    if (!thruster->off) {
        draw_polygon(c, (jo_point[]){AT(1, -0.7), AT(2, -0.8), AT(5, 0), AT(2, 0.8), AT(1, 0.7)}, 5,
                     solid(0x30F2762E));
        draw_polygon(c, (jo_point[]){AT(1, -0.5), AT(3.2, 0), AT(1, 0.5)}, 3, solid(0xFFE27A));
    }
    draw_polygon(c, (jo_point[]){AT(-0.6, -0.4), AT(1, -0.85), AT(1, 0.85), AT(-0.6, 0.4)}, 4,
                 (paint){0x8894A8, 0x39424F, scale});
#undef AT
}
