#include "body_checks.h"

#include <string.h>

#define MOST_FORCE 1e20

bool jo_check_vector(workspace *work, const char *name, jo_vec2 v, double most) {
    return jo_within(work, name, v.x, -most, most) && jo_within(work, name, v.y, -most, most);
}

static bool check_points(workspace *work, const jo_part *part) {
    bool path = part->shape == JO_PATH;
    int count = part->points ? part->point_count : 0;
    if (!jo_within(work, path ? "the number of points" : "the number of vertices", count,
                   path ? 2 : 3, JO_MAX_POINTS + (!path || part->closed)))
        return false;
    for (int i = 0; i < count; i++)
        if (!jo_check_vector(work, path ? "points" : "vertices", part->points[i], JO_MAX_SIZE))
            return false;
    return true;
}

static bool check_holes(workspace *work, const jo_part *part) {
    jo_holes holes = part->holes;
    if (!jo_within(work, "the number of holes", holes.count, 0,
                   holes.points && holes.sizes ? JO_MAX_HOLES : 0))
        return false;
    if (!holes.points || !holes.sizes) return true;
    for (int i = 0; i < holes.count; i++)
        if (!jo_within(work, "the number of a hole's vertices", holes.sizes[i], 3, JO_MAX_POINTS))
            return false;
    int count = jo_count_hole_points(holes);
    if (count &&
        !jo_within(work, "the number of vertices, with those of the holes and two more for each,",
                   part->point_count + count + 2 * holes.count, 0, JO_MAX_POINTS))
        return false;
    for (int i = 0; i < count; i++)
        if (!jo_check_vector(work, "holes", holes.points[i], JO_MAX_SIZE)) return false;
    return true;
}

bool jo_check_part(workspace *work, const jo_part *part) {
    if (!jo_within(work, "shape", part->shape, JO_CIRCLE, JO_PATH) ||
        !jo_check_vector(work, "position", part->position, JO_MAX_SIZE) ||
        !jo_within(work, "angle", part->angle, -1e5, 1e5) ||
        (part->own & JO_OWN_FRICTION && !jo_within(work, "friction", part->friction, 0, 100)) ||
        (part->own & JO_OWN_RESTITUTION &&
         !jo_within(work, "restitution", part->restitution, 0, 1)) ||
        (part->density != 0 && !jo_within(work, "density", part->density, 1e-6F, 1e6)))
        return false;
    if (part->shape == JO_BOX)
        return jo_within(work, "size", part->size.x, JO_MIN_SIZE, JO_MAX_SIZE) &&
               jo_within(work, "size", part->size.y, JO_MIN_SIZE, JO_MAX_SIZE);
    if (part->shape == JO_POLYGON) return check_points(work, part) && check_holes(work, part);
    return jo_within(work, "radius", part->radius, JO_MIN_SIZE / 2, JO_MAX_SIZE / 2) &&
           (part->shape != JO_CAPSULE || jo_within(work, "length", part->length, 0, JO_MAX_SIZE)) &&
           (part->shape != JO_PATH || check_points(work, part));
}

bool jo_check_pose(workspace *work, jo_point position, float angle) {
    return jo_within(work, "position", position.x, -JO_RANGE, JO_RANGE) &&
           jo_within(work, "position", position.y, -JO_RANGE, JO_RANGE) &&
           jo_within(work, "angle", angle, -1e5, 1e5);
}

bool jo_check_velocity(workspace *work, jo_vec2 velocity, float angular_velocity) {
    return jo_check_vector(work, "velocity", velocity, JO_MAX_SPEED) &&
           jo_within(work, "angular_velocity", angular_velocity, -JO_MAX_SPEED, JO_MAX_SPEED);
}

static bool check_material(workspace *work, const jo_body_def *def) {
    return jo_within(work, "density", def->density, 1e-6F, 1e6) &&
           (def->mass == 0 || jo_within(work, "mass", def->mass, 1e-12F, 1e15)) &&
           (def->inertia == 0 || jo_within(work, "inertia", def->inertia, 1e-20F, 1e25)) &&
           jo_within(work, "stiffness", def->stiffness, 0, 1e15) &&
           jo_within(work, "cohesion", def->cohesion, 0, 1e15) &&
           jo_within(work, "friction", def->friction, 0, 100) &&
           jo_within(work, "restitution", def->restitution, 0, 1) &&
           jo_within(work, "rolling_resistance", def->rolling_resistance, 0, 100) &&
           jo_within(work, "surface_speed", def->surface_speed, -JO_MAX_SPEED, JO_MAX_SPEED);
}

static bool check_drives(workspace *work, const jo_body_def *def) {
    jo_oscillation shake = def->oscillation;
    if (!jo_within(work, "the number of thrusters", def->thruster_count, 0,
                   def->thrusters ? JO_MAX_THRUSTERS : 0))
        return false;
    for (int i = 0; def->thrusters && i < def->thruster_count; i++)
        if (!jo_check_vector(work, "a thruster's position", def->thrusters[i].position,
                             JO_MAX_SIZE) ||
            !jo_check_vector(work, "a thruster's force", def->thrusters[i].force, MOST_FORCE))
            return false;
    return jo_within(work, "gravity_scale", def->gravity_scale, -1e3, 1e3) &&
           jo_check_vector(work, "origin", def->origin, 1e9) &&
           jo_check_vector(work, "force", def->force, MOST_FORCE) &&
           jo_within(work, "torque", def->torque, -MOST_FORCE, MOST_FORCE) &&
           jo_within(work, "linear_drag", def->linear_drag, 0, 1e15) &&
           jo_within(work, "quadratic_drag", def->quadratic_drag, 0, 1e15) &&
           jo_within(work, "angular_drag", def->angular_drag, 0, 1e15) &&
           jo_within(work, "frequency", shake.frequency, 0, 1e6) &&
           jo_check_vector(work, "amplitude", shake.amplitude,
                           JO_MAX_SPEED / (1 + 7.0 * shake.frequency));
}

bool jo_check_body(workspace *work, const jo_body_def *def) {
    return jo_within(work, "type", def->type, JO_DYNAMIC, JO_STATIC) &&
           jo_check_pose(work, def->position, def->angle) &&
           jo_check_velocity(work, def->velocity, def->angular_velocity) &&
           check_material(work, def) && check_drives(work, def) &&
           (!def->name || jo_within(work, "the length of the name, in bytes,",
                                    (double)strlen(def->name), 0, JO_MAX_NAME));
}
