#include "joint_fields.h"
#include "app/lasting.h"

#include "app/commands.h"
#include "rows.h"
#include "scene/shapes.h"
#include "view/theme.h"
#include "watching.h"

/* A motor with no strength would do nothing, so it gets enough to lift what it joins. */
static void give_strength(app *a, const jo_joint_def *def, float *strength) {
    jo_body_state body, base = {0};
    if (*strength > 0 || jo_world_state(world_of(a), def->body_b, &body)) return;
    jo_world_state(world_of(a), def->body_a, &base);
    float reach = body.half_size.x + body.half_size.y;
    *strength = strength == &def->motor_force ? 100 * body.mass
                : def->free_rotation          ? 3 * (body.mass + base.mass) * reach
                                              : 100 * body.mass * reach;
}

/* With keys it stands still until one is held, and its speed is what they give it. */
static bool edit_motor(app *a, rect *room, jo_joint_def *def) {
    widgets *ui = &a->stage.ui;
    const driven_motor *known = keys_of(&a->sim->scene.fixtures, def->id);
    bool turns = def->type == JO_HINGE || def->free_rotation;
    float *strength = turns ? &def->motor_torque : &def->motor_force;
    driven_motor motor =
        known ? *known : (driven_motor){def->id, {NO_KEY, NO_KEY}, def->motor_speed};
    bool changed = edit_float(
        a, room, turns ? "Motor, rad/s" : "Motor, m/s", &motor.speed, 1, (number_range){-20, 20},
        turns ? "Counter-clockwise, of the second body. The arrow shows which way."
        : def->type == JO_ROPE
            ? "A winch, which pays the rope out, or reels it in if this is negative"
            : "Along the rail");
    rect row = next_row(ui, room);
    if (ui_key(ui, cell_of(ui, row, 0, 2), "Back", &motor.keys.back,
               "The key that runs it backward") |
        (int)ui_key(ui, cell_of(ui, row, 1, 2), "Forward", &motor.keys.forward,
                    "The key that runs it")) {
        if (motor.speed == 0) motor.speed = turns ? -12 : 2;
        changed = true;
    }
    if (changed) {
        give_strength(a, def, strength);
        def->motor_speed = !has_keys(motor.keys) ? motor.speed : 0;
        if (known || has_keys(motor.keys))
            make_edit(&a->playback, (edit){EDIT_SET_KEYS, .driven = motor});
    }
    return edit_float(a, room, turns ? "Torque, N·m" : "Force, N", strength, 1,
                      (number_range){0.1, 1e4, LOGARITHMIC},
                      "The most that the motor gives. 0 turns it off.") ||
           changed;
}

static bool edit_limits(app *a, rect *room, jo_joint_def *def) {
    bool hinge = def->type == JO_HINGE,
         changed = check_row(a, room, hinge ? "Limit the angle" : "Limit the travel", &def->limited,
                             NULL);
    float *lower = hinge ? &def->lower_angle : &def->lower_distance,
          *upper = hinge ? &def->upper_angle : &def->upper_distance;
    if (changed && *lower == 0 && *upper == 0)
        *lower = -(*upper = (float)(hinge ? PI / 4 : 2 * a->tools.size));
    if (!def->limited) return changed;
    double most = hinge ? 720 : 10;
    changed |= edit_float(a, room, hinge ? "From, °" : "From, m", lower, hinge ? DEGREES : 1,
                          (number_range){-most, 0}, NULL);
    return edit_float(a, room, hinge ? "To, °" : "To, m", upper, hinge ? DEGREES : 1,
                      (number_range){0, most}, NULL) ||
           changed;
}

static bool edit_servo(app *a, rect *room, jo_joint_def *def) {
    bool changed = check_row(a, room, "Turn to an angle", &def->servo,
                             "The motor holds an angle. Its speed, unless 0, is then the most.");
    if (changed) give_strength(a, def, &def->motor_torque);
    return (def->servo && edit_float(a, room, "Target, °", &def->target_angle, DEGREES,
                                     (number_range){-180, 180}, NULL)) ||
           changed;
}

static bool edit_own_fields(app *a, rect *room, jo_joint_def *def) {
    bool changed = false, slider = def->type == JO_SLIDER;
    if (slider && check_row(a, room, "It turns freely, as a wheel", &def->free_rotation, NULL)) {
        def->motor_force = def->motor_torque = 0;
        changed = true;
    }
    if (def->type == JO_HINGE || def->type == JO_ROPE || slider)
        changed |= edit_motor(a, room, def);
    if (def->type == JO_HINGE) changed |= edit_servo(a, room, def);
    if (def->type == JO_HINGE || slider) changed |= edit_limits(a, room, def);
    if (def->type == JO_GEAR)
        changed |= edit_float(a, room, "Ratio", &def->ratio, 1, (number_range){-5, 5},
                              "How many times as fast the second body turns");
    if (def->type == JO_SPRING || def->type == JO_ROD || def->type == JO_ROPE)
        changed |= edit_float(a, room, "Length, m", &def->length, 1, lengths(a, 0.1, 50), NULL);
    bool hinge = def->type == JO_HINGE;
    if (def->type != JO_SPRING && !slider && !hinge) return changed;
    changed |= edit_float(a, room, hinge ? "Spring, N·m/rad" : "Stiffness, N/m", &def->stiffness, 1,
                          (number_range){0.1, 1e4, LOGARITHMIC}, NULL);
    return edit_float(a, room, hinge ? "Damping, N·m·s" : "Damping, N·s/m", &def->damping, 1,
                      (number_range){0, 20}, NULL) ||
           changed;
}

static phrase say_end(app *a, jo_body id) {
    jo_body_def def;
    return jo_world_get(world_of(a), id, &def) ? say("the world")
           : def.name                          ? say("%s", def.name)
                                               : say("body %u", id);
}

bool edit_selected_joint(app *a, rect *room) {
    static const char *const types[] = {"Hinge", "Spring", "Rod", "Weld", "Slider", "Rope", "Gear"};
    const number_range strengths = {1, 1e5, LOGARITHMIC};
    jo_joint_state joint;
    if (jo_world_joint(world_of(a), a->tools.selected_joint, &joint)) return false;
    jo_joint_def *def = &joint.def;
    keep_joint(lasting(), def);
    note_line(a, room, look->ink,
              say("%s %u, from %s to %s", types[def->type], def->id, say_end(a, def->body_a).text,
                  say_end(a, def->body_b).text));
    note_line(a, room, look->ink,
              say("%.3g N  ·  %.3g N·m  ·  %.1f°", hypotf(joint.force.x, joint.force.y),
                  joint.torque, joint.angle * DEGREES));
    cut_top(&a->stage.ui, room, GAP);
    lay_out_joint_plot(a, room);
    bool changed = edit_own_fields(a, room, def);
    if (def->type != JO_GEAR)
        changed |= edit_float(a, room, "Breaks at, N", &def->break_force, 1, strengths,
                              "Type 0 for never");
    if (def->type != JO_SPRING && def->type != JO_ROD && def->type != JO_ROPE)
        changed |= edit_float(a, room, "Breaks at, N·m", &def->break_torque, 1, strengths,
                              "Type 0 for never");
    changed |= check_row(a, room, "Its bodies collide", &def->collide, NULL);
    if (changed) make_edit(&a->playback, (edit){.kind = EDIT_SET_JOINT, .joint = *def});
    command_button(a, next_row(&a->stage.ui, room), DO_DELETE, BUTTON_PLAIN);
    return true;
}
