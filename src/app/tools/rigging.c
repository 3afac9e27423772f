/* The tools that lay chains and fit thrusters. */

#include "scene/builtin/builder.h"
#include "strokes.h"
#include "view/figures.h"
#include "view/theme.h"

#define LINK_LENGTH 0.6 /* of the tools' size */
#define SAG 0.06        /* of its span, in a chain that was drawn straight between two fixed ends */
enum { MOST_LINKS = 300 };

typedef struct {
    jo_point knots[MOST_LINKS + 1];
    int links;
} chain;

static double length_of_stroke(const jo_point *points, size_t count) {
    double length = 0;
    for (size_t i = 1; i < count; i++) length += distance_between(points[i - 1], points[i]);
    return length;
}

/* Links of one length, along the stroke. */
static void lay_chain(const toolbox *t, chain *made) {
    jo_point ends[] = {snapped(t, t->from), snapped(t, t->to)};
    bool curved = is_curved(t);
    const jo_point *points = curved ? t->stroke.items : ends;
    size_t count = curved ? t->stroke.count : 2, leg = 1;
    double length = length_of_stroke(points, count), passed = 0;
    made->links = t->dragged ? (int)fmin(round(length / (LINK_LENGTH * t->size)), MOST_LINKS) : 0;
    for (int i = 0; i <= made->links && made->links; i++) {
        double share = (double)i / made->links, span;
        while ((span = distance_between(points[leg - 1], points[leg])) + passed < share * length &&
               leg + 1 < count)
            passed += span, leg++;
        made->knots[i] =
            point_between(points[leg - 1], points[leg], (share * length - passed) / span);
        if (!curved && t->pins)
            made->knots[i].y -= 4 * SAG * fabs(ends[1].x - ends[0].x) * share * (1 - share);
    }
}

static jo_body_def link_of(const toolbox *t, const chain *c, int index) {
    jo_body_def bar = wall_between(c->knots[index], c->knots[index + 1], 1),
                link = with_material(jo_capsule_def(bar.size.x, (float)(0.11 * t->size)),
                                     &materials[t->material]);
    link.position = bar.position, link.angle = bar.angle;
    if (!link.tag) link.tag = OWN_COLOR | (index % 2 ? 0xF2B35B : 0xE59A3C);
    return link;
}

/* Each end is hinged to the body that it lies on. */
static void release_chain(toolbox *t) {
    jo_world *world = tool_world(t);
    chain c;
    lay_chain(t, &c);
    if (c.links < 2) {
        notify(t->notice, "Drag along the line where the chain should lie.");
        return;
    }
    jo_body last = body_at(t, c.knots[0], JO_NONE), end = body_at(t, c.knots[c.links], JO_NONE);
    for (int i = 0; i <= c.links; i++) {
        jo_body next = i < c.links ? jo_world_counters(world).next_body : end;
        if (i < c.links &&
            !make_edit(t->playback, (edit){EDIT_ADD_BODY, .body = link_of(t, &c, i)}))
            return;
        if (t->pins || (last != JO_NONE && next != JO_NONE))
            make_edit(t->playback, (edit){EDIT_ADD_JOINT,
                                          .joint = jo_world_joint_def(
                                              world, JO_HINGE, i < c.links ? last : next,
                                              i < c.links ? next : last, c.knots[i], c.knots[i])});
        last = next;
    }
}

static void preview_chain(toolbox *t) {
    chain c;
    lay_chain(t, &c);
    highlight_body(t, body_at(t, t->to, JO_NONE), look->sky);
    for (int i = 0; i < c.links; i++)
        draw_shape(&t->stage->screen, &t->stage->camera, (jo_body_def[]){link_of(t, &c, i)}, GHOST);
    if (c.links) label_pointer(t, say("%d link%s", c.links, plural((size_t)c.links)));
}

/* It gives twice the body's weight, the way that the pointer was dragged, or else up. One that
 * nearly points through the centre of mass is put on that line, or it would spin its body. */
static bool drawn_thruster(toolbox *t, jo_body_state *body, jo_thruster *made) {
    jo_point at = snapped(t, t->down ? t->from : t->to), to = snapped(t, t->to);
    if (jo_world_state(tool_world(t), body_at(t, at, JO_NONE), body) || body->type != JO_DYNAMIC)
        return false;
    double angle = t->dragged ? atan2(to.y - at.y, to.x - at.x) : PI / 2;
    angle = round((angle - body->angle) / (PI / 12)) * (PI / 12);
    jo_vec2 g = jo_world_settings(tool_world(t)).gravity, way = rotation_by(angle);
    jo_point arm = jo_world_to_local(body->position, body->rotation, at);
    double off = arm.y * way.x - arm.x * way.y,
           force = body->mass * fmax(2 * hypotf(g.x, g.y), 5 * t->unit / pow(tempo_of(t), 2));
    if (is_near(t, (jo_point){0, 0}, (jo_point){off, 0}))
        arm = (jo_point){arm.x + off * way.y, arm.y - off * way.x};
    *made = (jo_thruster){{(float)arm.x, (float)arm.y},
                          {(float)(force * way.x), (float)(force * way.y)},
                          t->thruster_key != NO_KEY,
                          t->thruster_key};
    return true;
}

static void release_thruster(toolbox *t) {
    jo_thruster all[JO_MAX_THRUSTERS + 1], added;
    jo_body_state body;
    edit change = {.kind = EDIT_SET_BODY};
    if (!drawn_thruster(t, &body, &added) || jo_world_get(tool_world(t), body.id, &change.body)) {
        notify(t->notice, "Put the thruster on a loose body.");
        return;
    }
    for (int i = 0; i < change.body.thruster_count; i++) all[i] = change.body.thrusters[i];
    all[change.body.thruster_count++] = added;
    change.body.thrusters = all;
    if (make_edit(t->playback, change) && added.tag)
        notify(t->notice, "Hold %s to fire it. Right click the body for its force.",
               say_key(added.tag).text);
}

static void preview_thruster(toolbox *t) {
    jo_body_state body;
    jo_thruster made;
    if (!drawn_thruster(t, &body, &made)) return;
    highlight_body(t, body.id, look->sky);
    made.off = false;
    draw_thruster(&t->stage->screen, &t->stage->camera, &body, &made, t->stage->ui.scale);
}

const tool chain_tool = {"Chain",
                         '6',
                         "Draw a chain. Each end holds on to the body under it",
                         NULL,
                         NULL,
                         release_chain,
                         preview_chain,
                         .offers = OFFERS_BODY | OFFERS_PINS,
                         .icon = {.rings = {{-6, -3, 3}, {-2, 2, 3}, {3, 2, 3}, {7, -3, 3}}}};
const tool thruster_tool = {"Thruster",
                            '7',
                            "Press on a body, and drag the way that it should push",
                            NULL,
                            NULL,
                            release_thruster,
                            preview_thruster,
                            .offers = OFFERS_KEY,
                            .icon = {{{-2, -8, 2, -8},
                                      {2, -8, 5, -1},
                                      {5, -1, -5, -1},
                                      {-5, -1, -2, -8},
                                      {-3, 2, 0, 8},
                                      {3, 2, 0, 8}}}};
