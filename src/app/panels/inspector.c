#include "inspector.h"

#include "body_fields.h"
#include "joint_fields.h"
#include "rows.h"

#include "app/commands.h"
#include "app/tools/moving.h"
#include "app/tools/selection.h"
#include "fixture_fields.h"
#include "record/free_body.h"
#include "scene/materials.h"
#include "scene/palette.h"
#include "scene/survey.h"
#include "view/picture.h"
#include "view/theme.h"
#include "watching.h"

#include <math.h>

/* The strongest contacts of one body, and the sum of all its normal forces. */
typedef struct {
    jo_contact items[2];
    size_t count;
    double total;
} contact_summary;

static contact_summary contacts_of(jo_world *world, jo_body id) {
    contact_summary found = {0};
    jo_contact_list open;
    if (jo_world_contacts_of(world, id, &open)) return found;
    EACH (contact, open) {
        found.total += contact->normal_force;
        size_t place = found.count < COUNT(found.items) ? found.count++ : found.count;
        for (; place && found.items[place - 1].normal_force < contact->normal_force; place--)
            if (place < found.count) found.items[place] = found.items[place - 1];
        if (place < found.count) found.items[place] = *contact;
    }
    return found;
}

/* With the friction and the restitution that the pair has. */
static phrase say_contact(app *a, const jo_contact *c, jo_body id) {
    pairing pair = pairing_of(world_of(a), c->body_a, c->body_b);
    return say("On %u: %.3g N, friction %.3g N, μ %.2g, e %.2g",
               c->body_a == id ? c->body_b : c->body_a, c->normal_force,
               fabsf(c->tangent_force) < 1e-4 * c->normal_force ? 0 : fabsf(c->tangent_force),
               pair.friction, pair.restitution);
}

static phrase say_body(const jo_body_state *body) {
    static const char *const shapes[] = {"Circle", "Box", "Polygon", "Capsule", "Path", "Compound"};
    return body->type != JO_DYNAMIC
               ? say("%s %u", shapes[body->shape], body->id)
               : say("%s %u  ·  %.3g kg  ·  %.2f m/s  ·  %s", shapes[body->shape], body->id,
                     body->mass, hypotf(body->velocity.x, body->velocity.y),
                     body->awake ? "awake" : "asleep");
}

/* The number of lines is fixed, so that the panel keeps its size. */
static void describe_contacts(app *a, rect *room, const jo_body_state *body) {
    contact_summary found =
        a->stage.ui.drawing ? contacts_of(world_of(a), body->id) : (contact_summary){0};
    note_line(a, room, look->ink,
              say("%u contact%s, pressing with %.3g N", body->contacts, plural(body->contacts),
                  found.total));
    for (size_t i = 0; i < 2; i++)
        note_line(a, room, look->faint,
                  i < found.count ? say_contact(a, &found.items[i], body->id) : say("%s", ""));
}

static void lay_out_actions(app *a, rect *room) {
    widgets *ui = &a->stage.ui;
    rect row = next_row(ui, room), turns = cut_right(ui, &row, 104);
    cut_right(ui, &row, GAP);
    for (int i = 0; i < 2; i++)
        if (ui_button(ui, cell_of(ui, turns, i, 2), i ? "−15°" : "+15°", BUTTON_PLAIN,
                      i ? "Turn clockwise" : "Turn counter-clockwise"))
            move_selection(&a->tools, (movement){middle_of(gather_carried(&a->tools)),
                                                 .turn = (i ? -15 : 15) / DEGREES});
    command_button(a, cell_of(ui, row, 0, 2), DO_MIRROR, BUTTON_PLAIN);
    command_button(a, cell_of(ui, row, 1, 2), DO_FLUSH,
                   a->tools.selection.count == 1 ? BUTTON_PLAIN : BUTTON_DISABLED);
    row = next_row(ui, room);
    static const command_id listed[] = {DO_COPY, DO_DUPLICATE, DO_DELETE};
    for (int i = 0; i < 3; i++) command_button(a, cell_of(ui, row, i, 3), listed[i], BUTTON_PLAIN);
}

static void inspect_bodies(app *a, rect *room) {
    jo_body_state body;
    bool single = a->tools.selection.count == 1;
    if (jo_world_state(world_of(a), a->tools.selection.items[0], &body)) return;
    weighing whole = weigh_selection(&a->tools);
    note_line(a, room, look->ink,
              single ? say_body(&body)
                     : say("%s bodies  ·  %.3g kg, centred at (%.3g, %.3g)",
                           say_count(a->tools.selection.count).text, whole.mass, whole.center.x,
                           whole.center.y));
    cut_top(&a->stage.ui, room, GAP);
    lay_out_watching(a, room);
    edit_selected_bodies(a, room);
    if (single) describe_contacts(a, room, &body);
    if (a->sim->scene.view.arrows && is_watched(&a->sim->scene.view, body.id))
        lay_out_arrow_kinds(a, room);
    lay_out_actions(a, room);
}

void lay_out_inspector(app *a, rect *room) {
    if (a->tools.selection.count)
        inspect_bodies(a, room);
    else if (!edit_selected_joint(a, room))
        edit_selected_fixture(a, room);
}
