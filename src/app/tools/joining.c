#include "joining.h"
#include "app/lasting.h"

#include "scene/builtin/builder.h"
#include "scene/survey.h"
#include "view/figures.h"
#include "view/theme.h"

#define SPRING_FREQUENCY 8.0 /* rad/s, with the lighter body on a new spring */
#define WHEEL_FREQUENCY 9.0  /* with the heavier */

const char *const joint_names[JOINT_CHOICES] = {"Hinge", "Spring", "Rod",   "Weld",  "Slider",
                                                "Rope",  "Belt",   "Wheel", "Pulley"};
const char *const joint_hints[JOINT_CHOICES] = {"Click a body to hinge it to what is behind",
                                                "Drag between two bodies, or to a fixed place",
                                                "Drag between two bodies, or to a fixed place",
                                                "Click a body to weld it to what is behind",
                                                "Drag from a body along its rail",
                                                "Drag between two bodies, or to a fixed place",
                                                "Drag between two hinged wheels",
                                                "Click a wheel that overlaps its vehicle",
                                                "Click a body, each pulley, and the other body"};

static float mass_of(jo_world *world, jo_body id) {
    jo_body_state body;
    return jo_world_state(world, id, &body) || body.mass == 0 ? INFINITY : body.mass;
}

static jo_point center_of_body(jo_world *world, jo_body id, jo_point otherwise) {
    jo_body_state body;
    return jo_world_state(world, id, &body) ? otherwise : body.position;
}

static bool is_welded(jo_world *world, jo_body a, jo_body b) {
    for (joint_walk walk = {world}; next_joint(&walk);) {
        const jo_joint_def *def = &walk.joint.def;
        if (def->type == JO_WELD &&
            ((def->body_a == a && def->body_b == b) || (def->body_a == b && def->body_b == a)))
            return true;
    }
    return false;
}

/* The topmost that is not that body, nor welded to it. */
static jo_body body_behind(toolbox *t, area within, jo_body front) {
    jo_body_list found;
    jo_world_query_region(tool_world(t), within.min, within.max, &found);
    jo_body best = JO_NONE;
    EACH (id, found)
        if (*id != front && !is_welded(tool_world(t), front, *id) &&
            (!isinf(mass_of(tool_world(t), *id)) || isinf(mass_of(tool_world(t), best))))
            best = *id;
    return best;
}

/* The body at the press is held from the press on, so that it may move meanwhile. */
static void hold_first_end(toolbox *t, jo_point at) {
    t->first_end =
        jo_world_joint_def(tool_world(t), JO_ROD, body_at(t, at, JO_NONE), JO_NONE, at, at);
}

static jo_point first_anchor(toolbox *t) {
    jo_body_state body = {.rotation = {1, 0}};
    jo_world_state(tool_world(t), t->first_end.body_a, &body);
    return jo_local_to_world(body.position, body.rotation, t->first_end.local_anchor_a);
}

/* A place near a body's centre is taken for it. */
static jo_point centred(toolbox *t, jo_point at) {
    jo_point center = center_of_body(tool_world(t), body_at(t, at, JO_NONE), at);
    return is_near(t, at, center) ? center : at;
}

static jo_point pointed_at(toolbox *t) { return t->snap ? snapped(t, t->to) : centred(t, t->to); }

static void press_joint(toolbox *t) {
    if (!t->outline_count) hold_first_end(t, pointed_at(t));
}

static void tune_spring(jo_joint_def *def, double frequency, double damping, double mass) {
    def->stiffness = (float)(frequency * frequency * mass);
    def->damping = (float)(damping * frequency * mass);
}

static jo_joint_state joint_of(jo_world *world, jo_joint_type type, jo_body a, jo_body b,
                               jo_point at_a, jo_point at_b) {
    jo_joint_def def = jo_world_joint_def(world, type, a, b, at_a, at_b);
    return (jo_joint_state){def, at_a, at_b, .distance = def.length};
}

/* It slides on what is behind it, the way that the pointer was dragged. */
static jo_joint_state drawn_slider(toolbox *t, bool wheel) {
    jo_world *world = tool_world(t);
    jo_body_state body = {.id = JO_NONE};
    jo_point from = first_anchor(t), to = snapped(t, t->to);
    jo_point way =
        t->dragged ? (jo_point){to.x - from.x, to.y - from.y} : (jo_point){!wheel, wheel};
    if (t->snap || is_near(t, (jo_point){0, 0}, (jo_point){fmin(fabs(way.x), fabs(way.y)), 0}))
        *(fabs(way.x) < fabs(way.y) ? &way.x : &way.y) *= t->snap;
    if (!jo_world_state(world, t->first_end.body_a, &body) && wheel) from = body.position;
    double reach = wheel ? body.half_size.x : 0;
    jo_joint_state joint =
        joint_of(world, JO_SLIDER, body_behind(t, area_around(from, reach, reach), body.id),
                 body.id, from, from);
    jo_point axis = jo_world_to_local((jo_point){0, 0}, turn_of_body(world, joint.def.body_a), way);
    double length = hypot(axis.x, axis.y);
    if (length > 0)
        joint.def.local_axis = (jo_vec2){(float)(axis.x / length), (float)(axis.y / length)};
    if (!wheel) return joint;
    double load = isinf(mass_of(world, joint.def.body_a))
                      ? body.mass
                      : fmaxf(mass_of(world, joint.def.body_a), body.mass);
    joint.def.free_rotation = joint.def.limited = true;
    joint.def.lower_distance = -(joint.def.upper_distance = (float)(0.6 * reach));
    tune_spring(&joint.def, WHEEL_FREQUENCY / tempo_of(t), 0.6, load);
    return joint;
}

/* What a body is hinged to; or that body itself if nothing. */
static jo_body base_of(jo_world *world, jo_body id) {
    for (joint_walk walk = {world}; next_joint(&walk);)
        if (walk.joint.def.type == JO_HINGE && walk.joint.def.body_b == id)
            return walk.joint.def.body_a;
    return id;
}

static jo_joint_state gearing_of(jo_world *world, jo_body a, jo_body b, jo_point at, float ratio) {
    jo_joint_state joint =
        joint_of(world, JO_GEAR, a, b, center_of_body(world, a, at), center_of_body(world, b, at));
    jo_body base = base_of(world, a);
    joint.def.ratio = ratio;
    if (base == base_of(world, b) && base != a && base != b) joint.def.carrier = base;
    return joint;
}

/* From the body at the press to the one at the pointer. Where there is none, the world. */
static jo_joint_state drawn_joint(toolbox *t) {
    jo_world *world = tool_world(t);
    jo_point to = pointed_at(t);
    if (!t->down && !t->outline_count) hold_first_end(t, to);
    if (t->joint_type == JO_SLIDER || t->joint_type == MAKES_WHEEL)
        return drawn_slider(t, t->joint_type == MAKES_WHEEL);
    jo_joint_type type = t->joint_type == MAKES_PULLEY ? JO_ROPE : (jo_joint_type)t->joint_type;
    bool pinned = type == JO_HINGE || type == JO_WELD;
    jo_body first = t->first_end.body_a,
            second = pinned ? body_behind(t, area_around(to, 0, 0), first) : body_at(t, to, first);
    jo_point from = pinned ? to : first_anchor(t);
    jo_body_state ends[2] = {{.half_size = {1, 1}}, {.half_size = {1, 1}}};
    jo_world_state(world, first, &ends[0]);
    jo_world_state(world, second, &ends[1]);
    if (type == JO_GEAR)
        return gearing_of(world, first, second, to, ends[0].half_size.x / ends[1].half_size.x);

    /* The end that is harder to move comes first, so that a motor's speed is that of the other. */
    bool swap =
        t->joint_type != MAKES_PULLEY && (mass_of(world, first) == mass_of(world, second)
                                              ? first > second
                                              : mass_of(world, first) < mass_of(world, second));
    jo_joint_state joint = swap ? joint_of(world, type, second, first, to, from)
                                : joint_of(world, type, first, second, from, to);
    if (type == JO_SPRING)
        tune_spring(&joint.def, SPRING_FREQUENCY / tempo_of(t), 0.1,
                    mass_of(world, joint.def.body_b));
    if (t->outline_count) {
        joint.def.pulleys = t->outline + 1;
        joint.def.pulley_count = t->outline_count - 1;
        joint.distance = joint.def.length =
            (float)jo_rope_length(from, joint.def.pulleys, joint.def.pulley_count, to);
    }
    return joint;
}

static void add_joint(toolbox *t, jo_joint_def def) {
    make_edit(t->playback, (edit){.kind = EDIT_ADD_JOINT, .joint = def});
}

void tie_off_rope(toolbox *t) {
    jo_point from = first_anchor(t), end = t->outline[t->outline_count - 1];
    jo_joint_def def =
        jo_world_joint_def(tool_world(t), JO_ROPE, t->first_end.body_a, JO_NONE, from, end);
    def.pulleys = t->outline + 1;
    def.pulley_count = t->outline_count - 2;
    if (def.pulley_count < 0) return;
    def.length = (float)jo_rope_length(from, def.pulleys, def.pulley_count, end);
    t->outline_count = 0;
    add_joint(t, def);
}

static void lay_rope(toolbox *t) {
    jo_joint_def def = drawn_joint(t).def;
    if (isinf(mass_of(tool_world(t), def.body_a))) {
        t->outline_count = 0;
        notify(t->notice, "Start the rope on a loose body.");
    } else if (t->outline_count && !isinf(mass_of(tool_world(t), def.body_b))) {
        t->outline_count = 0;
        add_joint(t, def);
    } else if (t->outline_count > 1 && is_near(t, t->to, t->outline[t->outline_count - 1])) {
        tie_off_rope(t);
    } else if (t->outline_count <= JO_MAX_PULLEYS) {
        t->outline[t->outline_count++] = snapped(t, t->to);
    }
}

static void release_joint(toolbox *t) {
    jo_joint_def def = drawn_joint(t).def;
    if (t->joint_type == MAKES_PULLEY)
        lay_rope(t);
    else if (isinf(mass_of(tool_world(t), def.body_b)))
        notify(t->notice, "A joint needs a loose body at one end.");
    else if (!t->dragged && def.type != JO_HINGE && def.type != JO_WELD && def.type != JO_SLIDER)
        notify(t->notice, "%s.", joint_hints[t->joint_type]);
    else
        add_joint(t, def);
}

static void preview_joint(toolbox *t) {
    jo_joint_state joint = drawn_joint(t);
    highlight_body(t, joint.def.body_a, look->orange);
    highlight_body(t, joint.def.body_b, look->sky);
    highlight_joint(t, &joint, 1, look->ink);
}

/* A new gear, and the one that it meshes with. */
typedef struct {
    jo_body_def def;
    jo_body partner;
    float ratio;
} drawn_gear;

/* One that comes near another takes its size of teeth, and is moved or sized to mesh. */
static drawn_gear gear_at_pointer(toolbox *t) {
    jo_point at = snapped(t, t->down ? t->from : t->to);
    double radius = t->dragged ? distance_between(at, t->to) : t->size, nearest = 0.6 * radius;
    jo_body_def partner = {.id = JO_NONE}, other;
    jo_body_list found;
    area around = area_around(at, 2 * radius, 2 * radius);
    jo_world_query_region(tool_world(t), around.min, around.max, &found);
    EACH (id, found) {
        jo_world_get(tool_world(t), *id, &other);
        double off = fabs(distance_between(at, other.position) - radius -
                          pitch_radius(size_of_gear(&other)));
        if (size_of_gear(&other).teeth && off < nearest) nearest = off, partner = other;
    }
    gear_size theirs = size_of_gear(&partner),
              size = {0, theirs.teeth ? theirs.module : t->size / 7};
    size.teeth = (int)limit(round(2 * radius / size.module), LEAST_TEETH, MOST_TEETH);
    drawn_gear gear = {with_material(gear_def(lasting(), size), &materials[t->material]),
                       partner.id, -(float)theirs.teeth / (float)size.teeth};
    gear.def.position = at;
    if (!theirs.teeth) return gear;
    gear.def.position = point_between(partner.position, at,
                                      (pitch_radius(size) + pitch_radius(theirs)) /
                                          distance_between(partner.position, at));
    gear.def.angle = meshing_angle(&partner, gear.def.position, size.teeth);
    return gear;
}

static void release_gear(toolbox *t) {
    jo_world *world = tool_world(t);
    drawn_gear gear = gear_at_pointer(t);
    jo_point at = gear.def.position;
    jo_body id = jo_world_counters(world).next_body,
            base = body_behind(t, area_around(at, 0, 0), gear.partner);
    if (!make_edit(t->playback, (edit){.kind = EDIT_ADD_BODY, .body = gear.def})) return;
    add_joint(t, jo_world_joint_def(world, JO_HINGE, base, id, at, at));
    if (gear.partner != JO_NONE)
        add_joint(t, gearing_of(world, gear.partner, id, at, gear.ratio).def);
}

static void preview_gear(toolbox *t) {
    drawn_gear gear = gear_at_pointer(t);
    highlight_body(t, gear.partner, look->orange);
    draw_shape(&t->stage->screen, &t->stage->camera, &gear.def, GHOST);
    label_pointer(
        t, say("%d teeth%s", gear.def.part_count - 1, gear.partner == JO_NONE ? "" : ", in mesh"));
}

const tool joint_tool = {"Joint",
                         'J',
                         "Click where bodies overlap, or drag between two",
                         press_joint,
                         NULL,
                         release_joint,
                         preview_joint,
                         .offers = OFFERS_JOINT,
                         .starts_group = true,
                         .icon = {{{-3, 3, 3, -3}}, {{-5, 5, 4}, {5, -5, 4}}}};

const tool gear_tool = {"Gear",
                        'O',
                        "Click or drag for a gear. One that touches another meshes with it",
                        NULL,
                        NULL,
                        release_gear,
                        preview_gear,
                        .offers = OFFERS_BODY,
                        .icon = {{{0, -8, 0, -6},
                                  {0, 8, 0, 6},
                                  {-8, 0, -6, 0},
                                  {8, 0, 6, 0},
                                  {-6, -6, -4, -4},
                                  {6, 6, 4, 4},
                                  {-6, 6, -4, 4},
                                  {6, -6, 4, -4}},
                                 {{0, 0, 6}, {0, 0, 2}}}};
