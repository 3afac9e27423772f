#include "lab.h"

static uint64_t random_state;

float uniform(double low, double high) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (float)(low + (high - low) * (double)(random_state >> 40) / 16777216.0);
}

jo_world *new_world(float gravity, uint64_t seed) {
    jo_world *world = jo_world_create(NULL);
    jo_settings settings = jo_world_settings(world);
    settings.gravity = (jo_vec2){0, -gravity};
    settings.sleep = false;
    OK(jo_world_configure(world, &settings));
    random_state = seed * 0x9E3779B97F4A7C15U;
    return world;
}

void allow_sleep(jo_world *world) {
    jo_settings settings = jo_world_settings(world);
    settings.sleep = true;
    OK(jo_world_configure(world, &settings));
}

jo_body_def made(jo_body_def def, float friction, float restitution) {
    def.friction = friction;
    def.restitution = restitution;
    return def;
}

jo_body_def fixed(jo_body_def def) {
    def.type = JO_STATIC;
    return def;
}

jo_body_def moving(jo_body_def def, double x, double y) {
    def.velocity = (jo_vec2){(float)x, (float)y};
    return def;
}

jo_body_def turned(jo_body_def def, double angle) {
    def.angle = (float)angle;
    return def;
}

jo_body_def slab(float width, float height) {
    float x = width / 2, y = height / 2;
    return jo_polygon_def((jo_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4);
}

jo_body_def any_shape(int kind, float size) {
    float width = size * uniform(0.7, 1), height = size * uniform(0.7, 1), x = width / 2,
          y = height / 2;
    jo_body_def def = jo_box_def(width, height);
    if (kind % 4 == 0) def = jo_circle_def(x);
    if (kind % 4 == 3)
        def = jo_polygon_def(
            (jo_vec2[]){{-x, -y / 2}, {0, -y}, {x, -y / 2}, {x / 2, y}, {-x / 2, y}}, 5);
    def.fixed_rotation = kind % 4 == 2;
    return turned(def, def.fixed_rotation ? 0 : uniform(-PI, PI));
}

jo_body_def any_figure(int kind, float size) {
    static struct {
        jo_vec2 points[6];
        jo_part parts[3];
    } stores[64];
    static size_t calls;
    jo_vec2 *points = stores[calls % 64].points;
    jo_part *parts = stores[calls++ % 64].parts;
    float x = 0.35F * size * uniform(0.7, 1), y = 0.35F * size * uniform(0.7, 1),
          thin = size * uniform(0.05, 0.12);
    memcpy(
        points,
        (jo_vec2[]){{-x, y}, {-x, -y}, {x, -y}, {x, thin - y}, {thin - x, thin - y}, {thin - x, y}},
        6 * sizeof *points);
    parts[0] = (jo_part){JO_BOX, .size = {2 * x, thin}};
    parts[1] = (jo_part){JO_CIRCLE, thin, .position = {x, 0}};
    parts[2] = (jo_part){JO_CAPSULE, thin, y, .position = {-x / 2, 0}, .angle = 1.5F};
    jo_body_def defs[] = {jo_capsule_def(2 * x, thin), jo_polygon_def(points, 6),
                          jo_path_def(points, 3, thin), jo_compound_def(parts, 3)};
    return turned(defs[kind % 4], uniform(-PI, PI));
}

jo_body add(jo_world *world, jo_body_def def, double x, double y) {
    jo_body body;
    def.position = (jo_point){x, y};
    if (jo_world_add(world, &def, &body)) FAIL("%s", jo_world_error(world));
    return body;
}

jo_body add_floor(jo_world *world, float friction) {
    return add(world, made(fixed(jo_box_def(400, 2)), friction, 0), 0, -1);
}

void add_room(jo_world *world, float width, float height, float friction, float restitution) {
    float wall = width / 4;
    for (int side = 0; side < 2; side++) {
        add(world, made(fixed(jo_box_def(width + 2 * wall, wall)), friction, restitution),
            width / 2, side ? height + wall / 2 : -wall / 2);
        add(world, made(fixed(jo_box_def(wall, height)), friction, restitution),
            side ? width + wall / 2 : -wall / 2, height / 2);
    }
}

jo_joint add_joint(jo_world *world, jo_joint_def def) {
    jo_joint joint;
    if (jo_world_add_joint(world, &def, &joint)) FAIL("%s", jo_world_error(world));
    return joint;
}

void run(jo_world *world, int steps) {
    while (steps-- > 0)
        if (jo_world_step(world)) FAIL("%s", jo_world_error(world));
}

jo_body_state state_of(jo_world *world, jo_body body) {
    jo_body_state state;
    OK(jo_world_state(world, body, &state));
    return state;
}

double speed_of(jo_world *world, jo_body body) {
    jo_vec2 v = state_of(world, body).velocity;
    return hypotf(v.x, v.y);
}

double energy_of(jo_world *world) {
    jo_stats stats = jo_world_stats(world);
    return stats.kinetic_energy + stats.potential_energy;
}

jo_contact_list open_contacts(jo_world *world) {
    jo_contact_list open;
    OK(jo_world_contacts(world, &open));
    return open;
}

jo_point rotated(double x, double y, double angle) {
    return (jo_point){x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)};
}

void build_busy(jo_world *world, int count) {
    int columns = count / 8 + 4;
    allow_sleep(world);
    jo_settings settings = jo_world_settings(world);
    settings.pools[settings.pool_count++] = (jo_pool){{5, 1}, {3, 2}, 1.5F, 1};
    OK(jo_world_configure(world, &settings));
    add_room(world, (float)columns + 4, 24, 0.6F, 0);
    add(world, jo_box_def(1, 1), columns + 3, 22.7);
    add(world, fixed(jo_box_def(1, 0.4F)), columns + 2.5, 22);
    add(world, fixed(jo_box_def(1, 0.4F)), columns + 3.5, 22);
    jo_body_def paddle = jo_box_def(3, 0.3F);
    paddle.type = JO_KINEMATIC;
    paddle.angular_velocity = 2;
    add(world, paddle, 2, 1.6);
    jo_body last = JO_NONE;
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        jo_point at = {1 + i % columns, 4 + row};
        jo_body_def def = i % 6 == 5 ? any_figure(i / 6, 0.7F) : any_shape(i % 7, 0.7F);
        def.rolling_resistance = i % 11 ? 0 : 0.1F;
        def.quadratic_drag = i % 13 ? 0 : 0.01F;
        def.cohesion = i % 4 == 1 ? 0.5F : 0;
        def.stiffness = i % 17 == 9 ? 500 : 0;
        def.gravity_scale = i % 19 == 3 ? 0.5F : 1;
        def.thrusters = &(jo_thruster){{0.1F, 0}, {0, 1}}, def.thruster_count = i % 29 == 10;
        def = moving(made(def, 0.4F, i % 5 ? 0 : 0.7F), uniform(-2, 2), i % 97 ? 0 : -90);
        jo_body body = add(world, def, at.x, at.y);
        if (i < 8 || i % 23 == 0) {
            jo_joint_type type = (jo_joint_type)(i % 7);
            jo_point pulley = {at.x - 0.5, at.y + 1},
                     from = {at.x - (type == JO_SPRING || type == JO_ROD || type == JO_ROPE), at.y};
            jo_joint_def joint =
                jo_world_joint_def(world, type, i % columns ? last : JO_NONE, body, from, at);
            if (type == JO_SPRING) joint.stiffness = 30;
            if (type == JO_HINGE) joint.motor_torque = joint.motor_speed = 1;
            if (type == JO_GEAR) joint.ratio = -2;
            if (type == JO_ROPE)
                joint.pulleys = &pulley, joint.pulley_count = 1, joint.length = 2.5F;
            joint.break_force = i == 2 ? 5 : 0;
            add_joint(world, joint);
        }
        last = body;
    }
    jo_body_def gate = fixed(jo_box_def((float)columns, 0.5F));
    gate.sensor = true;
    add(world, gate, columns / 2.0, 2);
}

float spread(double low, double high) { return (float)(low * pow(high / low, uniform(0, 1))); }

uint64_t from_environment(const char *name, uint64_t usual) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : usual;
}

jo_body_def dense(jo_body_def def, float density) {
    def.density = density;
    return def;
}

jo_joint_def pin(jo_world *world, jo_joint_type type, jo_body a, jo_body b, double x, double y) {
    return jo_world_joint_def(world, type, a, b, (jo_point){x, y}, (jo_point){x, y});
}

jo_body_def weighing(jo_body_def def, float mass) {
    def.mass = mass;
    return def;
}

void set_step(jo_world *world, double seconds) {
    jo_settings settings = jo_world_settings(world);
    settings.time_step = seconds;
    OK(jo_world_configure(world, &settings));
}

jo_joint_state joint_of(jo_world *world, jo_joint joint) {
    jo_joint_state state;
    OK(jo_world_joint(world, joint, &state));
    return state;
}
