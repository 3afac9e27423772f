#include "schema.h"
#include "base/numbers.h"
#include "scene/fills.h"

const char *const shape_words[] = {"circle", "box", "polygon", "capsule", "path", "compound", NULL};
const char *const body_type_words[] = {"dynamic", "kinematic", "static", NULL};
const char *const joint_type_words[] = {"hinge",  "spring", "rod",  "weld",
                                        "slider", "rope",   "gear", NULL};
#define EXPERIMENT_WORD(constant, word, ...) #word,
const char *const experiment_words[] = {"none", EXPERIMENTS(EXPERIMENT_WORD) NULL};
const char *const edit_words[] = {
    "add_body",     "set_body",    "remove_body",    "add_joint",   "set_joint",
    "remove_joint", "add_emitter", "remove_emitter", "add_sink",    "remove_sink",
    "settings",     "grab",        "explode",        "drive",       "clear",
    "set_keys",     "add_region",  "remove_region",  "add_label",   "remove_label",
    "air",          "fire",        "add_pool",       "remove_pool", NULL};

#define ROUND (1 << JO_CIRCLE | 1 << JO_CAPSULE | 1 << JO_PATH)
#define PART(name) offsetof(jo_part, name)
static const char *const part_words[] = {"circle", "box", "polygon", "capsule", "path", NULL};
static const field part_fields[] = {
    {"shape", FIELD_WORD, PART(shape), REQUIRED, 0, part_words},
    {"radius", FIELD_FLOAT, PART(radius), REQUIRED, ROUND},
    {"length", FIELD_FLOAT, PART(length), REQUIRED, 1 << JO_CAPSULE},
    {"size", FIELD_VEC2, PART(size), REQUIRED, 1 << JO_BOX},
    {"vertices", FIELD_POINTS, PART(points), REQUIRED, 1 << JO_POLYGON},
    {"points", FIELD_POINTS, PART(points), REQUIRED, 1 << JO_PATH},
    {"closed", FIELD_BOOL, PART(closed), 0, 1 << JO_PATH},
    {"position", FIELD_VEC2, PART(position), ALWAYS_WRITTEN},
    {"angle", FIELD_FLOAT, PART(angle)},
    {"density", FIELD_FLOAT, PART(density)},
    {"color", FIELD_COLOR, PART(tag)},
    {"holes", FIELD_HOLES, PART(holes), 0, 1 << JO_POLYGON},
    {"friction", FIELD_FLOAT, PART(friction), .own = JO_OWN_FRICTION},
    {"restitution", FIELD_FLOAT, PART(restitution), .own = JO_OWN_RESTITUTION},
    {"layers", FIELD_MASK, PART(layers), .own = JO_OWN_LAYERS},
    {"collides_with", FIELD_MASK, PART(collides_with), .own = JO_OWN_COLLIDES_WITH},
    {"sensor", FIELD_BOOL, PART(sensor), .own = JO_OWN_SENSOR},
    {0},
};

static const field oscillation_fields[] = {
    {"amplitude", FIELD_VEC2, offsetof(jo_oscillation, amplitude), REQUIRED},
    {"frequency", FIELD_FLOAT, offsetof(jo_oscillation, frequency), REQUIRED},
    {0},
};

static const field thruster_fields[] = {
    {"position", FIELD_VEC2, offsetof(jo_thruster, position), ALWAYS_WRITTEN},
    {"force", FIELD_VEC2, offsetof(jo_thruster, force), REQUIRED},
    {"key", FIELD_KEY, offsetof(jo_thruster, tag)},
    {"on", FIELD_OFF, offsetof(jo_thruster, off)},
    {0},
};

#define BODY(name) offsetof(jo_body_def, name)
const field body_fields[] = {
    {"shape", FIELD_WORD, BODY(shape), REQUIRED, 0, shape_words},
    {"id", FIELD_ID, BODY(id)},
    {"radius", FIELD_FLOAT, BODY(radius), REQUIRED, ROUND},
    {"length", FIELD_FLOAT, BODY(length), REQUIRED, 1 << JO_CAPSULE},
    {"size", FIELD_VEC2, BODY(size), REQUIRED, 1 << JO_BOX},
    {"vertices", FIELD_VERTICES, 0, REQUIRED, 1 << JO_POLYGON},
    {"points", FIELD_POINTS, BODY(points), REQUIRED, 1 << JO_PATH},
    {"closed", FIELD_BOOL, BODY(closed), 0, 1 << JO_PATH},
    {"parts", FIELD_PARTS, 0, REQUIRED, 1 << JO_COMPOUND, .fields = part_fields},
    {"type", FIELD_WORD, BODY(type), 0, 0, body_type_words},
    {"position", FIELD_POINT, BODY(position), ALWAYS_WRITTEN},
    {"angle", FIELD_FLOAT, BODY(angle), ALWAYS_WRITTEN},
    {"velocity", FIELD_VEC2, BODY(velocity), ALWAYS_WRITTEN},
    {"angular_velocity", FIELD_FLOAT, BODY(angular_velocity), ALWAYS_WRITTEN},
    {"fixed_rotation", FIELD_BOOL, BODY(fixed_rotation)},
    {"density", FIELD_FLOAT, BODY(density)},
    {"friction", FIELD_FLOAT, BODY(friction)},
    {"restitution", FIELD_FLOAT, BODY(restitution)},
    {"color", FIELD_COLOR, BODY(tag)},
    {"name", FIELD_TEXT, BODY(name)},
    {"mass", FIELD_FLOAT, BODY(mass)},
    {"layers", FIELD_LAYERS, BODY(layers)},
    {"group", FIELD_ID, BODY(group)},
    {"sensor", FIELD_BOOL, BODY(sensor)},
    {"one_way", FIELD_BOOL, BODY(one_way)},
    {"apparatus", FIELD_BOOL, BODY(apparatus)},
    {"force", FIELD_VEC2, BODY(force)},
    {"torque", FIELD_FLOAT, BODY(torque)},
    {"linear_drag", FIELD_FLOAT, BODY(linear_drag)},
    {"quadratic_drag", FIELD_FLOAT, BODY(quadratic_drag)},
    {"angular_drag", FIELD_FLOAT, BODY(angular_drag)},
    {"surface_speed", FIELD_FLOAT, BODY(surface_speed)},
    {"rolling_resistance", FIELD_FLOAT, BODY(rolling_resistance)},
    {"oscillation", FIELD_OBJECT, BODY(oscillation), .fields = oscillation_fields},
    {"holes", FIELD_HOLES, BODY(holes), 0, 1 << JO_POLYGON},
    {"collides_with", FIELD_LAYERS, BODY(collides_with)},
    {"sees_static", FIELD_BOOL, BODY(sees_static)},
    {"sees_sensors", FIELD_BOOL, BODY(sees_sensors)},
    {"disabled", FIELD_BOOL, BODY(disabled)},
    {"never_sleeps", FIELD_BOOL, BODY(never_sleeps)},
    {"gravity_scale", FIELD_FLOAT, BODY(gravity_scale)},
    {"inertia", FIELD_FLOAT, BODY(inertia)},
    {"stiffness", FIELD_FLOAT, BODY(stiffness)},
    {"cohesion", FIELD_FLOAT, BODY(cohesion)},
    {"attracts", FIELD_BOOL, BODY(attracts)},
    {"thrusters", FIELD_THRUSTERS, 0, .fields = thruster_fields},
    {0},
};
_Static_assert(COUNT(body_fields) <= 64, "a body_change has a bit for each");

const field stage_fields[] = {
    {"time", FIELD_DOUBLE, offsetof(protocol_stage, time), REQUIRED},
    {"body", FIELD_TEXT, offsetof(protocol_stage, body)},
    {"set", FIELD_CHANGE, offsetof(protocol_stage, set), .fields = body_fields},
    {"grains", FIELD_CHANGE, offsetof(protocol_stage, grains), .fields = body_fields},
    {"done", FIELD_BOOL, offsetof(protocol_stage, done)},
    {0},
};

#define JOINT(name) offsetof(joint_entry, def.name)
#define HINGE (1 << JO_HINGE)
#define SPRING (1 << JO_SPRING)
#define SLIDER (1 << JO_SLIDER)
#define ROPE (1 << JO_ROPE)
#define LINKS (SPRING | 1 << JO_ROD | ROPE)
const field joint_fields[] = {
    {"type", FIELD_WORD, JOINT(type), REQUIRED, 0, joint_type_words},
    {"id", FIELD_ID, JOINT(id)},
    {"body_a", FIELD_ID, JOINT(body_a)},
    {"body_b", FIELD_ID, JOINT(body_b)},
    {"anchor", FIELD_POINT, offsetof(joint_entry, anchor), READ_ONLY,
     HINGE | SLIDER | 1 << JO_WELD},
    {"anchor_a", FIELD_POINT, offsetof(joint_entry, anchor_a), READ_ONLY, LINKS},
    {"anchor_b", FIELD_POINT, offsetof(joint_entry, anchor_b), READ_ONLY, LINKS},
    {"local_anchor_a", FIELD_POINT, JOINT(local_anchor_a), ALWAYS_WRITTEN},
    {"local_anchor_b", FIELD_POINT, JOINT(local_anchor_b), ALWAYS_WRITTEN},
    {"reference_angle", FIELD_FLOAT, JOINT(reference_angle), ALWAYS_WRITTEN},
    {"length", FIELD_FLOAT, JOINT(length), ALWAYS_WRITTEN, LINKS},
    {"stiffness", FIELD_FLOAT, JOINT(stiffness), REQUIRED, SPRING},
    {"stiffness", FIELD_FLOAT, JOINT(stiffness), 0, SLIDER | HINGE},
    {"damping", FIELD_FLOAT, JOINT(damping), 0, SPRING | SLIDER | HINGE},
    {"motor_speed", FIELD_FLOAT, JOINT(motor_speed), 0, HINGE | SLIDER | ROPE},
    {"motor_torque", FIELD_FLOAT, JOINT(motor_torque), 0, HINGE | SLIDER},
    {"limited", FIELD_BOOL, JOINT(limited), ALWAYS_WRITTEN, HINGE | SLIDER},
    {"lower_angle", FIELD_FLOAT, JOINT(lower_angle), 0, HINGE},
    {"upper_angle", FIELD_FLOAT, JOINT(upper_angle), 0, HINGE},
    {"turns", FIELD_SIGNED, JOINT(turns), 0, HINGE},
    {"target_angle", FIELD_FLOAT, JOINT(target_angle), 0, HINGE},
    {"servo", FIELD_BOOL, JOINT(servo), ALWAYS_WRITTEN, HINGE},
    {"axis", FIELD_VEC2, offsetof(joint_entry, axis), READ_ONLY, SLIDER},
    {"local_axis", FIELD_VEC2, JOINT(local_axis), ALWAYS_WRITTEN, SLIDER},
    {"lower_distance", FIELD_FLOAT, JOINT(lower_distance), 0, SLIDER},
    {"upper_distance", FIELD_FLOAT, JOINT(upper_distance), 0, SLIDER},
    {"motor_force", FIELD_FLOAT, JOINT(motor_force), 0, SLIDER | ROPE},
    {"free_rotation", FIELD_BOOL, JOINT(free_rotation), 0, SLIDER},
    {"pulleys", FIELD_PULLEYS, offsetof(joint_entry, def), 0, 1 << JO_ROPE},
    {"ratio", FIELD_FLOAT, JOINT(ratio), REQUIRED, 1 << JO_GEAR},
    {"carrier", FIELD_ID, JOINT(carrier), 0, 1 << JO_GEAR},
    {"break_force", FIELD_FLOAT, JOINT(break_force)},
    {"break_torque", FIELD_FLOAT, JOINT(break_torque)},
    {"collide", FIELD_BOOL, JOINT(collide), ALWAYS_WRITTEN},
    {"span", FIELD_VEC2, JOINT(span)},
    {"leg_a", FIELD_VEC2, JOINT(legs[0]), 0, ROPE},
    {"leg_b", FIELD_VEC2, JOINT(legs[1]), 0, ROPE},
    {0},
};

const field emitter_fields[] = {
    {"body", FIELD_BODY, offsetof(emitter, body), REQUIRED, .fields = body_fields},
    {"rate", FIELD_FLOAT, offsetof(emitter, rate), REQUIRED},
    {"spread", FIELD_FLOAT, offsetof(emitter, spread)},
    {"left", FIELD_ID, offsetof(emitter, left)},
    {0},
};

const field sink_fields[] = {
    {"position", FIELD_POINT, offsetof(sink, position), REQUIRED},
    {"size", FIELD_VEC2, offsetof(sink, size), REQUIRED},
    {"taken", FIELD_STEPS, offsetof(sink, taken)},
    {0},
};

static const field region_fields[] = {
    {"name", FIELD_TEXT, offsetof(named_region, name)},
    {"position", FIELD_POINT, offsetof(named_region, place.position), REQUIRED},
    {"size", FIELD_VEC2, offsetof(named_region, place.size), REQUIRED},
    {"slices", FIELD_COUNTS, offsetof(named_region, place.across)},
    {0},
};

static const field label_fields[] = {
    {"text", FIELD_TEXT, offsetof(scene_label, text), REQUIRED},
    {"position", FIELD_POINT, offsetof(scene_label, position), ALWAYS_WRITTEN},
    {"body", FIELD_ID, offsetof(scene_label, body)},
    {"size", FIELD_FLOAT, offsetof(scene_label, size)},
    {"color", FIELD_COLOR, offsetof(scene_label, color)},
    {0},
};

const field fill_fields[] = {
    {"position", FIELD_POINT, offsetof(grain_fill, position), REQUIRED},
    {"size", FIELD_VEC2, offsetof(grain_fill, size), REQUIRED},
    {"count", FIELD_ID, offsetof(grain_fill, count), REQUIRED},
    {"bodies", FIELD_KINDS, offsetof(grain_fill, bodies), REQUIRED, .fields = body_fields},
    {"size_spread", FIELD_FLOAT, offsetof(grain_fill, size_spread)},
    {"speed_spread", FIELD_FLOAT, offsetof(grain_fill, speed_spread)},
    {"seed", FIELD_ID, offsetof(grain_fill, seed)},
    {0},
};

#define QUANTITY_WORD(constant, word, ...) #word,
const char *const quantity_words[] = {QUANTITIES(QUANTITY_WORD) NULL};
static const char *const arrow_words[ARROW_KINDS + 1] = {
    "weight", "normal",   "friction", "joints",     "applied", "buoyancy",
    "net",    "velocity", "momentum", "components", "moments"};
#define TOOL_WORD(constant, word) #word,
static const char *const tool_words[] = {TOOLS(TOOL_WORD) NULL};
const char *const theme_words[] = {"any", "dark", "light", NULL};
static const field view_fields[] = {
    {"paused", FIELD_BOOL, offsetof(viewing, paused)},
    {"center", FIELD_POINT, offsetof(viewing, center)},
    {"height", FIELD_FLOAT, offsetof(viewing, height)},
    {"grid", FIELD_BOOL, offsetof(viewing, grid)},
    {"watched", FIELD_WATCHED, offsetof(viewing, watched)},
    {"arrows", FIELD_FLAGS, offsetof(viewing, arrows), 0, 0, arrow_words},
    {"traces", FIELD_BOOL, offsetof(viewing, traces)},
    {"plot", FIELD_WORD, offsetof(viewing, plot), 0, 0, quantity_words},
    {"against", FIELD_WORD, offsetof(viewing, against), 0, 0, quantity_words},
    {"total", FIELD_BOOL, offsetof(viewing, total)},
    {"energy_bars", FIELD_BOOL, offsetof(viewing, energy_bars)},
    {"theme", FIELD_WORD, offsetof(viewing, theme), 0, 0, theme_words},
    {"tools", FIELD_FLAGS, offsetof(viewing, tools), 0, 0, tool_words},
    {0},
};

static const field periodic_fields[] = {
    {"x", FIELD_SPAN, offsetof(jo_cell, min.x)}, {"y", FIELD_SPAN, offsetof(jo_cell, min.y)}, {0}};

static const field pool_fields[] = {
    {"position", FIELD_POINT, offsetof(jo_pool, position), REQUIRED},
    {"size", FIELD_VEC2, offsetof(jo_pool, size), REQUIRED},
    {"density", FIELD_FLOAT, offsetof(jo_pool, density), REQUIRED},
    {"drag", FIELD_FLOAT, offsetof(jo_pool, drag)},
    {0},
};

const field settings_fields[] = {
    {"gravity", FIELD_VEC2, offsetof(jo_settings, gravity), ALWAYS_WRITTEN},
    {"sleep", FIELD_BOOL, offsetof(jo_settings, sleep), ALWAYS_WRITTEN},
    {"substeps", FIELD_INT, offsetof(jo_settings, substeps)},
    {"restitution_threshold", FIELD_FLOAT, offsetof(jo_settings, restitution_threshold)},
    {"periodic", FIELD_OBJECT, offsetof(jo_settings, periodic), .fields = periodic_fields},
    {"gravitational_constant", FIELD_DOUBLE, offsetof(jo_settings, gravitational_constant)},
    {"pools", FIELD_POOLS, 0, .fields = pool_fields},
    {0},
};

const field scene_fields[] = {
    {"time_step", FIELD_DOUBLE, offsetof(scene_entry, settings.time_step)},
    {"step", FIELD_STEPS, offsetof(scene_entry, counters.step), ALWAYS_WRITTEN},
    {"time", FIELD_DOUBLE, offsetof(scene_entry, counters.time)},
    {"next_body_id", FIELD_ID, offsetof(scene_entry, counters.next_body)},
    {"next_joint_id", FIELD_ID, offsetof(scene_entry, counters.next_joint)},
    {"experiment", FIELD_WORD, offsetof(scene_entry, experiment), 0, 0, experiment_words},
    {"experiment_bodies", FIELD_ID, offsetof(scene_entry, experiment_bodies)},
    {"drive_speed", FIELD_FLOAT, offsetof(scene_entry, drive_speed)},
    {"end_step", FIELD_STEPS, offsetof(scene_entry, end_step)},
    {"physics", FIELD_INT, offsetof(scene_entry, physics)},
    {"air", FIELD_FLOAT, offsetof(scene_entry, air)},
    {"view", FIELD_OBJECT, offsetof(scene_entry, view), .fields = view_fields},
    {0},
};

static const field id_fields[] = {{"id", FIELD_ID, 0, REQUIRED}, {0}};
static const field index_fields[] = {{"index", FIELD_ID, 0, REQUIRED}, {0}};
static const field drive_fields[] = {
    {"throttle", FIELD_FLOAT, offsetof(key_press, throttle), REQUIRED},
    {"keys", FIELD_KEY_PAIR, offsetof(key_press, keys)},
    {0}};
static const field keys_fields[] = {
    {"joint", FIELD_ID, offsetof(driven_motor, joint), REQUIRED},
    {"keys", FIELD_KEY_PAIR, offsetof(driven_motor, keys), ALWAYS_WRITTEN},
    {"speed", FIELD_FLOAT, offsetof(driven_motor, speed), REQUIRED},
    {0},
};
static const field fire_fields[] = {{"key", FIELD_KEY, offsetof(key_firing, key), REQUIRED},
                                    {"on", FIELD_BOOL, offsetof(key_firing, on), REQUIRED},
                                    {0}};
static const field air_fields[] = {{"density", FIELD_FLOAT, 0, REQUIRED}, {0}};
static const field no_fields[] = {{0}};

static const field grab_fields[] = {
    {"body", FIELD_ID, offsetof(jo_grab, body)},
    {"local_point", FIELD_VEC2, offsetof(jo_grab, local_point)},
    {"target", FIELD_POINT, offsetof(jo_grab, target)},
    {"max_force", FIELD_FLOAT, offsetof(jo_grab, max_force)},
    {0},
};

static const field explosion_fields[] = {
    {"position", FIELD_POINT, offsetof(explosion, position), REQUIRED},
    {"radius", FIELD_FLOAT, offsetof(explosion, radius), REQUIRED},
    {"speed", FIELD_FLOAT, offsetof(explosion, speed), REQUIRED},
    {0},
};

const field *edit_fields(edit_kind kind) {
    static const field *const by_kind[EDIT_KINDS] = {
        body_fields,      body_fields,  id_fields,   joint_fields, joint_fields,    id_fields,
        emitter_fields,   index_fields, sink_fields, index_fields, settings_fields, grab_fields,
        explosion_fields, drive_fields, no_fields,   keys_fields,  region_fields,   index_fields,
        label_fields,     index_fields, air_fields,  fire_fields,  pool_fields,     index_fields};
    return by_kind[kind];
}

edit default_edit(edit_kind kind) {
    edit change = {.kind = kind};
    if (kind == EDIT_ADD_BODY || kind == EDIT_SET_BODY) change.body = jo_circle_def(0);
    if (kind == EDIT_ADD_JOINT || kind == EDIT_SET_JOINT)
        change.joint =
            (jo_joint_def){.id = JO_NONE, .body_a = JO_NONE, .body_b = JO_NONE, .carrier = JO_NONE};
    if (kind == EDIT_ADD_EMITTER) change.emitter = (emitter){jo_circle_def(0), 0, 0, JO_NONE};
    if (kind == EDIT_ADD_REGION) change.region = (named_region){.place = {.across = 1, .up = 1}};
    if (kind == EDIT_ADD_LABEL) change.label = (scene_label){.body = JO_NONE};
    if (kind == EDIT_SETTINGS) change.settings = jo_default_settings();
    if (kind == EDIT_DRIVE) change.press.keys = KEYS_LEFT_RIGHT;
    if (kind == EDIT_SET_KEYS) change.driven.keys = KEYS_LEFT_RIGHT;
    if (kind == EDIT_GRAB) change.grab = (jo_grab){.body = JO_NONE};
    return change;
}

scene_entry default_scene_entry(void) {
    return (scene_entry){
        .settings = jo_default_settings(), .end_step = -1, .physics = FIRST_PHYSICS};
}
