#include "help.h"

#include "app/commands.h"
#include "app/tools/tools.h"
#include "base/numbers.h"
#include "platform/platform.h"
#include "view/theme.h"

enum { ROW = 19 };

static void help_row(widgets *ui, rect *column, double key_width, const char *key,
                     const char *text) {
    rect row = cut_top(ui, column, ROW);
    ui_note(ui, cut_left(ui, &row, key_width), ALIGN_LEFT, look->orange, key);
    ui_note(ui, row, ALIGN_LEFT, look->ink, text);
}

static void lay_out_tries(widgets *ui, rect *room) {
    static const char *const tries[][2] = {
        {"Drop things",
         "Click in the scene for a circle, or drag out its size. The Drag tool throws it."},
        {"Look inside", "Right click a body, or hold a finger on it. Set its mass and friction, "
                        "and tick Arrows or Plot."},
        {"Go back",
         "Drag the timeline at the bottom. Change something there, and a new future starts."},
        {"Float a boat", "Draw a Pool, then a solid hull: a closed line with the Brush. Load it "
                         "until it capsizes."},
        {"Make a moon",
         "Pause, and draw two circles. Tick Attracts on the larger, and press Put in "
         "orbit on the other. View has the energy bars."},
        {"Fly a rocket", "Put a Thruster on a box, and hold the up arrow."},
        {"Send a wave", "Draw a Chain, and flick it with the Drag tool."},
        {"Take a lesson", "Scenes has lessons that put theory beside measurement."}};
    for (size_t i = 0; i < COUNT(tries); i++) {
        rect row = *room;
        ui_label(ui, cut_left(ui, &(rect){row.x, row.y, 0, 18 * ui->scale}, 100), ALIGN_LEFT,
                 look->sky, tries[i][0]);
        cut_left(ui, &row, 104);
        ui_paragraph(ui, &row, look->ink, tries[i][1]);
        room->y = row.y + 5 * ui->scale;
    }
    ui_label(ui, cut_top(ui, room, 40), ALIGN_LEFT, look->sky,
             site_address() ? "Keys. Alt works in place of Ctrl, for those that the browser keeps."
                            : "Keys");
}

void lay_out_help(app *a, rect *room) {
    static const char *const others[][2] = {
        {"Right click", "Inspect, edit, plot and see forces"},
        {"Right drag", "Pan; the middle button too"},
        {"Wheel", "Zoom about the pointer"},
        {"Shift+click", "Add to the selection"},
        {"Arrow keys", "Run motors and thrusters that have them"},
        {"Esc", "Cancel, or close a panel"}};
    widgets *ui = &a->stage.ui;
    cut_left(ui, room, 4);
    lay_out_tries(ui, room);
    rect left = cut_left(ui, room, 0.58 * room->width / ui->scale);
    for (int kind = 0; kind < TOOL_KINDS; kind++) {
        rect row = cut_top(ui, &left, ROW);
        help_row(ui, &(rect){row.x, row.y, row.width, 0}, 20, say("%c", tools[kind]->key).text,
                 tools[kind]->name);
        help_row(ui, &row, 84, "", tools[kind]->hint);
    }
    cut_top(ui, &left, ROW);
    for (size_t i = 0; i < COUNT(others); i++) help_row(ui, &left, 84, others[i][0], others[i][1]);
    for (int id = 0; id < COMMAND_COUNT; id++)
        help_row(ui, room, 90, commands[id].shortcut, commands[id].help);
}
