#include "body_fields.h"
#include "app/lasting.h"

#include "app/tools/moving.h"
#include "app/tools/orbits.h"
#include "record/free_body.h"
#include "rows.h"
#include "scene/palette.h"
#include "scene/survey.h"
#include "thruster_fields.h"
#include "view/theme.h"

/* The first body's definition, with a mark on each byte that differs in another, or was edited. */
typedef struct {
    app *app;
    rect *room;
    jo_body_def def;
    bool mixed[sizeof(jo_body_def)], changed[sizeof(jo_body_def)], any_changed;
} body_form;

static bool is_mixed(const body_form *f, const void *field, size_t size) {
    return memchr(f->mixed + ((const char *)field - (const char *)&f->def), true, size);
}

static void mark(body_form *f, const void *field, size_t size) {
    memset(f->changed + ((const char *)field - (const char *)&f->def), true, size);
    f->any_changed = true;
}

#define MIXED(f, member) is_mixed(f, &(f)->def.member, sizeof(f)->def.member)
#define CHANGE(f, member, value)                                                                   \
    ((f)->def.member = (value), mark(f, &(f)->def.member, sizeof(f)->def.member))

static widgets *ui_of(const body_form *f) { return &f->app->stage.ui; }
static rect row_of(const body_form *f) { return next_row(ui_of(f), f->room); }

static bool number(body_form *f, const char *label, float *field, number_range range,
                   const char *tip) {
    float value = is_mixed(f, field, sizeof *field) ? NAN : *field;
    if (!edit_float(f->app, f->room, label, &value, 1, range, tip)) return false;
    *field = value;
    mark(f, field, sizeof *field);
    return true;
}

static void check(body_form *f, rect place, const char *label, bool *field, const char *tip) {
    bool mixed = is_mixed(f, field, sizeof *field), value = *field && !mixed;
    if (!ui_check(ui_of(f), place, mixed ? say("%s (mixed)", label).text : label, &value, tip))
        return;
    *field = value;
    mark(f, field, sizeof *field);
}

static void edit_color(body_form *f) {
    widgets *ui = ui_of(f);
    rect row = row_of(f);
    for (int i = 0; i < 10; i++) {
        uint32_t color = i < 8 ? body_palette[i] : i == 8 ? PALE_INK : 0x4A556B;
        bool on = !MIXED(f, tag) && (f->def.tag || !MIXED(f, id)) &&
                  own_color(f->def.tag, f->def.id, f->def.type) == color;
        rect cell = cell_of(ui, row, i, 10);
        if (ui_button(ui, cell, "", on ? BUTTON_ON : BUTTON_FLAT, "Colour"))
            CHANGE(f, tag, with_opacity(color, opacity_of(f->def.tag)));
        draw_disc(ui->canvas, center_of(cell), 8 * ui->scale, solid(color));
    }
    double opacity = MIXED(f, tag) ? NAN : opacity_of(f->def.tag) / 2.55;
    if (ui_number(ui, row_of(f), "Opacity, %", &opacity, (number_range){5, 100, WHOLE_NUMBERS},
                  NULL))
        CHANGE(f, tag,
               with_opacity(own_color(f->def.tag, f->def.id, f->def.type),
                            (uint32_t)lround(2.55 * limit(opacity, 1, 100))));
}

/* What it presses on hardest, or else what it would fall on; or JO_NONE. */
static jo_body partner_of(jo_world *world, const jo_body_def *def) {
    jo_contact_list touching = {0};
    jo_hit below = {JO_NONE};
    float hardest = -1;
    jo_world_contacts_of(world, def->id, &touching);
    EACH (c, touching)
        if (c->normal_force > hardest)
            hardest = c->normal_force, below.body = c->body_a == def->id ? c->body_b : c->body_a;
    if (!touching.count && def->type == JO_DYNAMIC)
        jo_world_cast_ray(world, def->position,
                          (jo_point){def->position.x,
                                     fmax(def->position.y - 1000 * outer_radius(def), -JO_RANGE)},
                          JO_ALL_LAYERS, &below);
    return below.body;
}

/* A pair's μ is the geometric mean of its two, so the body gets the friction that gives it. */
static void edit_pair_friction(body_form *f) {
    jo_world *world = world_of(f->app);
    edit other = {.kind = EDIT_SET_BODY};
    if (jo_world_get(world, partner_of(world, &f->def), &other.body)) {
        ui_note(ui_of(f), row_of(f), ALIGN_LEFT, look->faint,
                "It touches nothing, so it has no μ yet.");
        return;
    }
    float mu = sqrtf(f->def.friction * other.body.friction);
    phrase label =
        other.body.name
            ? say("μ on %.*s",
                  (int)text_fitting(ui_of(f)->small_font, other.body.name, 66 * ui_of(f)->scale),
                  other.body.name)
        : other.body.type == JO_STATIC ? say("μ on the wall")
                                       : say("μ on the other");
    if (!edit_float(f->app, f->room, label.text, &mu, 1, (number_range){0, 2},
                    "The coefficient of friction of this contact. Setting it changes the Friction "
                    "above.") ||
        mu < 0)
        return;
    if (other.body.friction == 0 && mu > 0)
        other.body.friction = mu, make_edit(&f->app->playback, other);
    CHANGE(f, friction, mu > 0 ? mu * mu / other.body.friction : 0);
}

/* Of mass and density, the one that was set last holds. */
static void edit_mass(body_form *f) {
    const toolbox *t = &f->app->tools;
    jo_body_state body, other;
    if (jo_world_state(world_of(f->app), f->def.id, &body)) return;
    float mass = body.type == JO_DYNAMIC ? body.mass
                 : f->def.mass > 0       ? f->def.mass
                                         : f->def.density * body.area;
    EACH (id, t->selection)
        if (!jo_world_state(world_of(f->app), *id, &other) && other.mass != body.mass) mass = NAN;
    if (edit_float(f->app, f->room, "Mass, kg", &mass, 1,
                   (number_range){0.01 * pow(t->unit, 2), 1000 * pow(t->unit, 2), LOGARITHMIC},
                   NULL))
        CHANGE(f, mass, mass);
    if (f->def.mass > 0 && !f->changed[offsetof(jo_body_def, density)])
        f->def.density = f->def.mass / body.area;
}

static void edit_material(body_form *f) {
    int chosen = -1;
    for (int i = 0; i < MATERIALS && !MIXED(f, density) && !MIXED(f, friction) &&
                    !MIXED(f, restitution) && f->def.mass == 0;
         i++)
        if (f->def.density == materials[i].density && f->def.friction == materials[i].friction &&
            f->def.restitution == materials[i].restitution)
            chosen = i;
    if (choose_material(ui_of(f), row_of(f), &chosen)) {
        jo_body_def made = with_material(f->def, &materials[chosen]);
        CHANGE(f, density, made.density), CHANGE(f, mass, 0), CHANGE(f, friction, made.friction);
        CHANGE(f, restitution, made.restitution), CHANGE(f, tag, made.tag);
    }
    if (number(f, "Density, kg/m²", &f->def.density, (number_range){0.1, 100, LOGARITHMIC}, NULL))
        CHANGE(f, mass, 0);
    number(f, "Bounce", &f->def.restitution, (number_range){0, 1},
           "Restitution. A pair has the larger of its two.");
    edit_color(f);
}

static void edit_size(body_form *f) {
    const number_range sizes = lengths(f->app, 0.05, 20);
    jo_body_def *def = &f->def;
    float radius = (float)outer_radius(def), before = radius;
    if (def->shape == JO_CIRCLE || def->shape == JO_CAPSULE || def->shape == JO_PATH)
        number(f, "Radius, m", &def->radius, sizes, NULL);
    if (def->shape == JO_CAPSULE)
        number(f, "Length, m", &def->length, sizes, "Between the centres of its ends");
    if (def->shape == JO_BOX)
        number(f, "Width, m", &def->size.x, sizes, NULL),
            number(f, "Height, m", &def->size.y, sizes, NULL);
    if (def->shape < JO_POLYGON || def->shape == JO_CAPSULE ||
        !edit_float(f->app, f->room, "Reach, m", &radius, 1, sizes,
                    "From its centre to its farthest point"))
        return;
    scale_body(lasting(), def, radius / before);
    mark(f, def, sizeof *def);
}

static void edit_motion(body_form *f) {
    static const char *const types[] = {"Loose", "Steered", "Fixed"};
    int type = MIXED(f, type) ? -1 : (int)f->def.type;
    if (ui_choice(ui_of(f), row_of(f), types, 3, &type,
                  "Loose (dynamic) bodies fall and collide, steered (kinematic) ones keep their "
                  "velocity, and fixed (static) ones stay put"))
        CHANGE(f, type, (jo_body_type)type);
    if (type == JO_STATIC) return;
    number(f, "Velocity x, m/s", &f->def.velocity.x, speeds(f->app, 30), NULL);
    number(f, "Velocity y, m/s", &f->def.velocity.y, speeds(f->app, 30), NULL);
    number(f, "Spin, rad/s", &f->def.angular_velocity, (number_range){-20, 20},
           "Counter-clockwise");
    check(f, row_of(f), "Lock rotation", &f->def.fixed_rotation, NULL);
}

static void edit_attraction(body_form *f) {
    rect row = row_of(f);
    check(f, cell_of(ui_of(f), row, 0, 2), "Attracts", &f->def.attracts,
          "It pulls every loose body by G m m′ / r²");
    if (f->changed[offsetof(jo_body_def, attracts)] && f->def.attracts)
        strengthen_attraction(&f->app->tools, &f->def);
    if (ui_button(ui_of(f), cell_of(ui_of(f), row, 1, 2), "Put in orbit",
                  f->def.type == JO_DYNAMIC && !MIXED(f, id) ? BUTTON_PLAIN : BUTTON_DISABLED,
                  "In a circle, about the nearest body that attracts"))
        put_in_orbit(&f->app->tools, f->def.id);
}

static void edit_place(body_form *f) {
    const camera *cam = &f->app->stage.camera;
    area seen = area_around(cam->center, cam->viewport.width / 2 / cam->zoom,
                            cam->viewport.height / 2 / cam->zoom);
    jo_point from = f->def.position, at = from;
    float angle = f->def.angle;
    bool moved = ui_number(ui_of(f), row_of(f), "Position x, m", &at.x,
                           (number_range){seen.min.x, seen.max.x}, NULL);
    moved |= ui_number(ui_of(f), row_of(f), "Position y, m", &at.y,
                       (number_range){seen.min.y, seen.max.y}, NULL);
    moved |= edit_float(f->app, f->room, "Angle, °", &angle, DEGREES, (number_range){-180, 180},
                        "Counter-clockwise");
    if (moved)
        move_selection(
            &f->app->tools,
            (movement){from, {at.x - from.x, at.y - from.y}, (double)angle - f->def.angle});
}

/* `shown` is what the field's 0 stands for. */
static void edit_layers(body_form *f, const char *label, uint32_t *field, uint32_t shown,
                        const char *tip) {
    enum { SHOWN_LAYERS = 8 };
    widgets *ui = ui_of(f);
    rect row = row_of(f);
    uint32_t layers = is_mixed(f, field, sizeof *field) ? 0 : *field ? *field : shown;
    ui_note(ui, cut_left(ui, &row, 50), ALIGN_LEFT, look->faint, label);
    for (int i = 0; i < SHOWN_LAYERS; i++)
        if (ui_button(ui, cell_of(ui, row, i, SHOWN_LAYERS), say("%d", i).text,
                      layers >> i & 1 ? BUTTON_ON : BUTTON_PLAIN, tip) &&
            layers != 1U << i)
            *field = layers ^ 1U << i, mark(f, field, sizeof *field);
}

static void edit_filter(body_form *f) {
    widgets *ui = ui_of(f);
    edit_layers(f, "Layers", &f->def.layers, 1, "The layers that it is in");
    edit_layers(f, "Meets", &f->def.collides_with, f->def.layers,
                "Two bodies collide if each is in a layer that the other meets");
    double group = MIXED(f, group) ? NAN : (double)f->def.group;
    if (ui_number(ui, row_of(f), "Group", &group, (number_range){0, 10, WHOLE_NUMBERS},
                  "Bodies of one group never collide. 0 is no group."))
        CHANGE(f, group, (uint32_t)limit(group, 0, 1e9));
    rect row = row_of(f);
    check(f, cell_of(ui, row, 0, 2), "Sensor", &f->def.sensor,
          "It pushes nothing, and notes what passes through it");
    check(f, cell_of(ui, row, 1, 2), "One-way", &f->def.one_way, "It is solid only from above");
    row = row_of(f);
    check(f, cell_of(ui, row, 0, 2), "Touches nothing", &f->def.intangible,
          "It passes through everything, and keeps its joints");
    check(f, cell_of(ui, row, 1, 2), "Disabled", &f->def.disabled,
          "It stays as it is, and nothing meets it");
    row = row_of(f);
    check(f, cell_of(ui, row, 1, 2), "Never sleeps", &f->def.never_sleeps, NULL);
    check(f, cell_of(ui, row, 0, 2), "Apparatus", &f->def.apparatus,
          "Statistics treat it as a wall, although it moves");
}

static void edit_forces(body_form *f) {
    const number_range forces = {-100, 100}, drags = {0, 5};
    jo_body_def *def = &f->def;
    number(f, "Belt speed, m/s", &def->surface_speed, speeds(f->app, 10),
           "Its surface runs clockwise, as a conveyor's does");
    number(f, "Rolling friction", &def->rolling_resistance, (number_range){0, 0.5},
           "The most torque, over the normal force and the radius");
    number(f, "Stiffness, N/m", &def->stiffness, (number_range){10, 1e6, LOGARITHMIC},
           "Of its contacts. Type 0 for rigid.");
    number(f, "Cohesion, N", &def->cohesion, (number_range){0, 20},
           "Bodies that touch are drawn together by the lesser of their two");
    if (def->type == JO_KINEMATIC) {
        number(f, "Shake x, m", &def->oscillation.amplitude.x, lengths(f->app, 0, 2),
               "The amplitude");
        number(f, "Shake y, m", &def->oscillation.amplitude.y, lengths(f->app, 0, 2),
               "The amplitude");
        number(f, "Shake, Hz", &def->oscillation.frequency, (number_range){0, 10}, NULL);
    }
    if (def->type != JO_DYNAMIC) return;
    number(f, "Gravity scale", &def->gravity_scale, (number_range){-2, 2},
           "Its weight, against the usual");
    number(f, "Inertia, kg·m²", &def->inertia, (number_range){0, 20}, "0 leaves it to its shape");
    number(f, "Force x, N", &def->force.x, forces, "A constant force at its centre");
    number(f, "Force y, N", &def->force.y, forces, "A constant force at its centre");
    number(f, "Torque, N·m", &def->torque, forces, "Counter-clockwise");
    number(f, "Drag b, kg/s", &def->linear_drag, drags, "A force of −b v");
    number(f, "Drag c, kg/m", &def->quadratic_drag, drags, "A force of −c |v| v");
    number(f, "Spin drag", &def->angular_drag, drags, "A torque of −k ω");
}

static void find_mixed(body_form *f) {
    const char *own = (const char *)&f->def;
    EACH (id, f->app->tools.selection) {
        jo_body_def other;
        if (jo_world_get(world_of(f->app), *id, &other)) continue;
        other.name = keep_text(lasting(), other.name);
        for (size_t i = 0; i < sizeof other; i++)
            f->mixed[i] |= own[i] != ((const char *)&other)[i];
    }
}

/* What is set for the whole holds for its parts too. */
static void override_parts(const body_form *f, jo_body_def *def) {
    jo_part *parts = g_new(jo_part, (size_t)def->part_count);
    for (int i = 0; i < def->part_count; i++) {
        parts[i] = def->parts[i];
        if (f->changed[offsetof(jo_body_def, tag)]) parts[i].tag = 0;
        if (f->changed[offsetof(jo_body_def, density)]) parts[i].density = 0;
        if (f->changed[offsetof(jo_body_def, friction)]) parts[i].own &= ~(uint32_t)JO_OWN_FRICTION;
        if (f->changed[offsetof(jo_body_def, restitution)])
            parts[i].own &= ~(uint32_t)JO_OWN_RESTITUTION;
    }
    def->parts = keep_parts(lasting(), parts, (size_t)def->part_count);
    g_free(parts);
}

static void apply_changes(const body_form *f) {
    settle(&f->app->playback);
    EACH (id, f->app->tools.selection) {
        edit change = {.kind = EDIT_SET_BODY};
        if (jo_world_get(world_of(f->app), *id, &change.body)) return;
        for (size_t i = 0; i < sizeof f->def; i++)
            if (f->changed[i]) ((char *)&change.body)[i] = ((const char *)&f->def)[i];
        if (!f->changed[offsetof(jo_body_def, shape)]) override_parts(f, &change.body);
        if (!make_edit(&f->app->playback, change)) return;
    }
}

void edit_selected_bodies(app *a, rect *room) {
    body_form f = {a, room};
    bool single = a->tools.selection.count == 1;
    if (jo_world_get(world_of(a), a->tools.selection.items[0], &f.def)) return;
    keep_body(lasting(), &f.def);
    if (!single) find_mixed(&f);

    const char *name =
        ui_text(ui_of(&f), row_of(&f), "Name", MIXED(&f, name) ? "mixed" : f.def.name, NULL);
    if (name) CHANGE(&f, name, keep_text(lasting(), name));
    edit_mass(&f);
    number(&f, "Friction", &f.def.friction, (number_range){0, 2},
           "A pair's μ is the geometric mean of its two");
    if (single) edit_pair_friction(&f);
    edit_material(&f);
    edit_attraction(&f);
    if (single && edit_thrusters(a, room, &f.def))
        mark(&f, &f.def.thrusters, sizeof(void *)), mark(&f, &f.def.thruster_count, sizeof(int));
    if (single) edit_size(&f);
    if (single) edit_place(&f);
    edit_motion(&f);
    if (ui_button(ui_of(&f), row_of(&f),
                  a->stage.more_shown ? "Less" : "Forces, drag, layers and more", BUTTON_PLAIN,
                  NULL))
        a->stage.more_shown ^= true;
    if (a->stage.more_shown) edit_forces(&f);
    if (a->stage.more_shown) edit_filter(&f);
    if (f.any_changed) apply_changes(&f);
}
