#include "schema.h"

const char *const shape_words[] = {"circle", "box", "polygon", NULL};
const char *const body_type_words[] = {"dynamic", "kinematic", "static", NULL};
const char *const joint_type_words[] = {"hinge", "spring", "rod", "weld", NULL};
#define EXPERIMENT_WORD(constant, word) #word,
const char *const experiment_words[] = {"none", EXPERIMENTS(EXPERIMENT_WORD) NULL};
const char *const edit_words[] = {"add_body",  "set_body",     "remove_body", "add_joint",
                                  "set_joint", "remove_joint", "add_emitter", "remove_emitter",
                                  "add_sink",  "remove_sink",  "settings",    "grab",
                                  "explode",   "drive",        "clear",       NULL};

#define BODY(name) offsetof(jo_body_def, name)
const field body_fields[] = {
    {"shape", FIELD_WORD, BODY(shape), REQUIRED, 0, shape_words},
    {"id", FIELD_ID, BODY(id)},
    {"radius", FIELD_FLOAT, BODY(radius), REQUIRED, 1 << JO_CIRCLE},
    {"size", FIELD_VEC2, BODY(size), REQUIRED, 1 << JO_BOX},
    {"vertices", FIELD_VERTICES, 0, REQUIRED, 1 << JO_POLYGON},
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
    {0},
};

#define JOINT(name) offsetof(joint_entry, def.name)
#define HINGE (1 << JO_HINGE)
#define SPRING (1 << JO_SPRING)
#define LINKS (SPRING | 1 << JO_ROD)
const field joint_fields[] = {
    {"type", FIELD_WORD, JOINT(type), REQUIRED, 0, joint_type_words},
    {"id", FIELD_ID, JOINT(id)},
    {"body_a", FIELD_ID, JOINT(body_a)},
    {"body_b", FIELD_ID, JOINT(body_b)},
    {"anchor", FIELD_POINT, offsetof(joint_entry, anchor), READ_ONLY, HINGE | 1 << JO_WELD},
    {"anchor_a", FIELD_POINT, offsetof(joint_entry, anchor_a), READ_ONLY, LINKS},
    {"anchor_b", FIELD_POINT, offsetof(joint_entry, anchor_b), READ_ONLY, LINKS},
    {"local_anchor_a", FIELD_POINT, JOINT(local_anchor_a), ALWAYS_WRITTEN},
    {"local_anchor_b", FIELD_POINT, JOINT(local_anchor_b), ALWAYS_WRITTEN},
    {"reference_angle", FIELD_FLOAT, JOINT(reference_angle), ALWAYS_WRITTEN},
    {"length", FIELD_FLOAT, JOINT(length), ALWAYS_WRITTEN, LINKS},
    {"stiffness", FIELD_FLOAT, JOINT(stiffness), REQUIRED, SPRING},
    {"damping", FIELD_FLOAT, JOINT(damping), 0, SPRING},
    {"motor_speed", FIELD_FLOAT, JOINT(motor_speed), 0, HINGE},
    {"motor_torque", FIELD_FLOAT, JOINT(motor_torque), 0, HINGE},
    {"limited", FIELD_BOOL, JOINT(limited), ALWAYS_WRITTEN, HINGE},
    {"lower_angle", FIELD_FLOAT, JOINT(lower_angle), 0, HINGE},
    {"upper_angle", FIELD_FLOAT, JOINT(upper_angle), 0, HINGE},
    {"turns", FIELD_SIGNED, JOINT(turns), 0, HINGE},
    {"break_force", FIELD_FLOAT, JOINT(break_force)},
    {"collide", FIELD_BOOL, JOINT(collide), ALWAYS_WRITTEN},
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

const field settings_fields[] = {
    {"gravity", FIELD_VEC2, offsetof(jo_settings, gravity), ALWAYS_WRITTEN},
    {"sleep", FIELD_BOOL, offsetof(jo_settings, sleep), ALWAYS_WRITTEN},
    {"substeps", FIELD_INT, offsetof(jo_settings, substeps)},
    {"restitution_threshold", FIELD_FLOAT, offsetof(jo_settings, restitution_threshold)},
    {0},
};

const field scene_fields[] = {
    {"step", FIELD_STEPS, offsetof(scene_entry, counters.step), ALWAYS_WRITTEN},
    {"next_body_id", FIELD_ID, offsetof(scene_entry, counters.next_body)},
    {"next_joint_id", FIELD_ID, offsetof(scene_entry, counters.next_joint)},
    {"experiment", FIELD_WORD, offsetof(scene_entry, experiment), 0, 0, experiment_words},
    {"drive_speed", FIELD_FLOAT, offsetof(scene_entry, drive_speed)},
    {"end_step", FIELD_STEPS, offsetof(scene_entry, end_step)},
    {"physics", FIELD_INT, offsetof(scene_entry, physics)},
    {0},
};

static const field id_fields[] = {{"id", FIELD_ID, 0, REQUIRED}, {0}};
static const field index_fields[] = {{"index", FIELD_ID, 0, REQUIRED}, {0}};
static const field drive_fields[] = {{"throttle", FIELD_FLOAT, 0, REQUIRED}, {0}};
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
        body_fields,     body_fields,    id_fields,        joint_fields, joint_fields,
        id_fields,       emitter_fields, index_fields,     sink_fields,  index_fields,
        settings_fields, grab_fields,    explosion_fields, drive_fields, no_fields};
    return by_kind[kind];
}

edit default_edit(edit_kind kind) {
    edit change = {.kind = kind};
    if (kind == EDIT_ADD_BODY || kind == EDIT_SET_BODY) change.body = jo_circle_def(0);
    if (kind == EDIT_ADD_JOINT || kind == EDIT_SET_JOINT)
        change.joint = (jo_joint_def){.id = JO_NONE, .body_a = JO_NONE, .body_b = JO_NONE};
    if (kind == EDIT_ADD_EMITTER) change.emitter = (emitter){jo_circle_def(0), 0, 0, JO_NONE};
    if (kind == EDIT_SETTINGS) change.settings = jo_default_settings();
    if (kind == EDIT_GRAB) change.grab = (jo_grab){.body = JO_NONE};
    return change;
}

scene_entry default_scene_entry(void) {
    return (scene_entry){
        .settings = jo_default_settings(), .end_step = -1, .physics = FIRST_PHYSICS};
}
