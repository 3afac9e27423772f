/* The column of tools with their icons, and the strip of their options. */
#include "app.h"

#include <math.h>

/* An icon is lines and rings on a grid from -8 to 8, with y down. */
typedef struct {
    int8_t lines[8][4]; /* from, to */
    int8_t rings[5][3]; /* centre, radius */
} icon;

static const icon icons[TOOL_KINDS] = {
    [TOOL_CIRCLE] = {{{0, 0, 5, -4}}, {{0, 0, 8}}},
    [TOOL_BOX] = {{{-4, -8, 8, -4}, {8, -4, 4, 8}, {4, 8, -8, 4}, {-8, 4, -4, -8}}},
    [TOOL_AABB] = {{{-7, -6, 7, -6},
                    {7, -6, 7, 6},
                    {7, 6, -7, 6},
                    {-7, 6, -7, -6},
                    {-2, 0, 2, 0},
                    {0, -2, 0, 2}}},
    [TOOL_POLYGON] =
        {{{0, -8, 8, -2}, {8, -2, 5, 7}, {5, 7, -5, 7}, {-5, 7, -8, -2}, {-8, -2, 0, -8}}},
    [TOOL_WALL] = {{{-8, -5, 8, 2}, {-5, -4, -8, 1}, {-1, -2, -4, 3}, {3, 0, 0, 5}, {7, 2, 4, 7}}},
    [TOOL_SPRAY] = {.rings = {{-5, -5, 2}, {4, -6, 2}, {0, 0, 2}, {-5, 5, 2}, {6, 4, 2}}},
    [TOOL_SLING] = {{{-8, 8, 0, 0}, {-8, 2, -4, -2}, {-2, 8, 2, 4}}, {{4, -4, 5}}},
    [TOOL_DRAG] = {{{-2, 2, 7, -7}, {7, -7, 1, -7}, {7, -7, 7, -1}}, {{-4, 4, 4}}},
    [TOOL_SELECT] = {{{-5, -8, -5, 5}, {-5, 5, 0, 1}, {0, 1, 6, 1}, {6, 1, -5, -8}, {0, 1, 3, 8}}},
    [TOOL_ERASE] = {{{-6, -6, 6, 6}, {-6, 6, 6, -6}}},
    [TOOL_JOINT] = {{{-3, 3, 3, -3}}, {{-5, 5, 4}, {5, -5, 4}}},
    [TOOL_BLAST] = {{{0, -8, 0, -3},
                     {0, 8, 0, 3},
                     {-8, 0, -3, 0},
                     {8, 0, 3, 0},
                     {-6, -6, -3, -3},
                     {6, 6, 3, 3},
                     {-6, 6, -3, 3},
                     {6, -6, 3, -3}}},
    [TOOL_EMITTER] = {{{-8, -7, -3, -2}, {8, -7, 3, -2}, {-8, -7, 8, -7}}, {{0, 1, 2}, {0, 7, 2}}},
    [TOOL_SINK] = {{{-7, 0, -7, 7},
                    {-7, 7, 7, 7},
                    {7, 7, 7, 0},
                    {0, -8, 0, 2},
                    {0, 2, -3, -2},
                    {0, 2, 3, -2}}},
};

static void draw_icon(canvas *c, const icon *shape, jo_point at, double s, uint32_t color) {
    for (size_t i = 0; i < COUNT(shape->lines); i++) {
        const int8_t *line = shape->lines[i];
        draw_line(c, (jo_point){at.x + s * line[0], at.y + s * line[1]},
                  (jo_point){at.x + s * line[2], at.y + s * line[3]}, 1.5 * s, color);
    }
    for (size_t i = 0; i < COUNT(shape->rings) && shape->rings[i][2]; i++) {
        const int8_t *ring = shape->rings[i];
        draw_disc(c, (jo_point){at.x + s * ring[0], at.y + s * ring[1]}, s * ring[2],
                  ring[2] > 2 ? outline(color, 1.5 * s) : solid(color));
    }
}

void lay_out_toolbar(app *a, rect place) {
    widgets *ui = &a->ui;
    ui_panel(ui, place, 0, PANEL);
    place = inset(place, 5 * ui->scale);
    for (int kind = 0; kind < TOOL_KINDS; kind++) {
        bool on = (int)a->tools.kind == kind;
        if (kind == TOOL_DRAG || kind == TOOL_JOINT) cut_top(ui, &place, 10);
        rect row = cut_top(ui, &place, 31);
        if (ui_button(ui, row, "", on ? BUTTON_ON : BUTTON_FLAT,
                      say("%s  (%c)", tools[kind].hint, tools[kind].key).text))
            choose_tool(a, (tool_kind)kind);
        draw_icon(&a->screen, &icons[kind], center_of(cut_left(ui, &row, 30)), ui->scale,
                  on ? 0xFFFFFF : body_palette[kind % 8]);
        ui_label(ui, row, ALIGN_LEFT, on ? 0xFFFFFF : INK, tools[kind].name);
    }
}

static rect cut_option(widgets *ui, rect *bar, double width) {
    rect place = cut_left(ui, bar, width);
    cut_left(ui, bar, 12);
    return place;
}

static void option_number(widgets *ui, rect *bar, const char *label, double *value,
                          number_range range, double most, const char *tip) {
    if (ui_number(ui, cut_option(ui, bar, 160), label, value, range, tip))
        *value = limit(*value, range.spacing == WHOLE_NUMBERS ? range.low : 0.005, most);
}

bool choose_material(widgets *ui, rect place, int *chosen) {
    const char *names[MATERIALS];
    for (int i = 0; i < MATERIALS; i++) names[i] = materials[i].name;
    return ui_choice(ui, place, names, MATERIALS, chosen,
                     "The material: density, friction and bounce");
}

void lay_out_tool_options(app *a, rect place) {
    static const char *const shapes[] = {"Circle", "Box", "AABB", "Polygon"}, *const joints[] = {
                                                                                  "Hinge", "Spring",
                                                                                  "Rod", "Weld"};
    widgets *ui = &a->ui;
    toolbox *t = &a->tools;
    tool_kind kind = t->kind;
    bool makes_bodies = kind <= TOOL_SLING || kind == TOOL_EMITTER;
    ui_panel(ui, place, 0, mix(PANEL, CONTROL, 70));
    rect bar = inset(place, 5 * ui->scale);
    cut_left(ui, &bar, 6);
    if (makes_bodies)
        option_number(ui, &bar, "Size, m", &t->size, (number_range){0.05, 20, LOGARITHMIC}, 1e4,
                      "The size of what a click makes. Sprayed and emitted bodies are smaller.");
    if (kind == TOOL_BLAST)
        option_number(ui, &bar, "Reach, m", &t->blast_radius,
                      (number_range){0.25, 100, LOGARITHMIC}, 1e4, "The radius of the blast");
    if (makes_bodies) choose_material(ui, cut_option(ui, &bar, 262), &t->material);
    if (kind == TOOL_SPRAY || kind == TOOL_SLING ||
        (kind == TOOL_EMITTER && bar.width > 460 * ui->scale))
        ui_choice(ui, cut_option(ui, &bar, 214), shapes, 4, &t->shape, "The shape");
    if (kind == TOOL_POLYGON && ui_check(ui, cut_option(ui, &bar, 88), "By corners", &t->by_corners,
                                         "Click each corner of a convex outline"))
        t->outline_count = 0;
    if (kind == TOOL_POLYGON && !t->by_corners)
        option_number(ui, &bar, "Sides", &t->corners,
                      (number_range){3, JO_MAX_VERTICES, WHOLE_NUMBERS}, JO_MAX_VERTICES, NULL);
    if (kind == TOOL_EMITTER)
        option_number(ui, &bar, "Per s", &t->rate, (number_range){0.5, 60, LOGARITHMIC}, 6000,
                      "Bodies a second, of the shape that you last used");
    if (kind == TOOL_BLAST)
        option_number(ui, &bar, "m/s", &t->blast_speed, (number_range){1, 200, LOGARITHMIC},
                      JO_MAX_SPEED, "The speed given to a body at the centre");
    if (kind == TOOL_JOINT)
        ui_choice(ui, cut_option(ui, &bar, 240), joints, 4, &t->joint_type,
                  "Right click a joint for its motor, limits and strength");
    for (command_id id = DO_SELECT_ALL; kind == TOOL_SELECT && id <= DO_DELETE; id++)
        command_button(a, cut_option(ui, &bar, 84), id,
                       id == DO_SELECT_ALL || a->selection.count ? BUTTON_PLAIN : BUTTON_DISABLED);
    if (kind == TOOL_ERASE) command_button(a, cut_option(ui, &bar, 70), DO_CLEAR, BUTTON_PLAIN);
    ui_check(ui, cut_left(ui, &bar, 58), "Snap", &t->snap, "Snap to a grid");
}
