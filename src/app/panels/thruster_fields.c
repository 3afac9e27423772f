#include "thruster_fields.h"

#include "app/lasting.h"
#include "rows.h"
#include "scene/shapes.h"

static bool edit_thruster(app *a, rect *room, rect head, int number, jo_thruster *thruster) {
    float force = hypotf(thruster->force.x, thruster->force.y),
          angle = atan2f(thruster->force.y, thruster->force.x);
    bool keyed = ui_key(&a->stage.ui, head, say("Thruster %d, fired by", number).text,
                        &thruster->tag, "With no key it always fires");
    if (keyed) thruster->off = thruster->tag != NO_KEY;
    bool aimed =
        edit_float(a, room, "Thrust, N", &force, 1, (number_range){0.1, 1000, LOGARITHMIC}, NULL);
    aimed |= edit_float(a, room, "Direction, °", &angle, DEGREES,
                        (number_range){-180, 180, WHOLE_NUMBERS},
                        "Of its push, in the body's frame. 90 is up.");
    if (aimed)
        thruster->force = (jo_vec2){force * rotation_by(angle).x, force * rotation_by(angle).y};
    return keyed || aimed;
}

bool edit_thrusters(app *a, rect *room, jo_body_def *def) {
    widgets *ui = &a->stage.ui;
    jo_thruster kept[JO_MAX_THRUSTERS];
    int count = 0;
    bool changed = false;
    for (int i = 0; i < def->thruster_count; i++) {
        rect head = next_row(ui, room);
        bool removed =
            ui_button(ui, cut_right(ui, &head, 26), "×", BUTTON_FLAT, "Remove this thruster");
        kept[count] = def->thrusters[i];
        changed |= edit_thruster(a, room, head, i + 1, &kept[count]) || removed;
        count += !removed;
    }
    if (!changed) return false;
    def->thrusters = kept, def->thruster_count = count;
    keep_body(lasting(), def);
    return true;
}
