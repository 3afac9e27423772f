/* The sandbox's state, and what its files offer each other. It takes SDL events and draws into a
 * canvas; only window.c knows of a real window. */
#ifndef APP_APP_H
#define APP_APP_H

#include "autosave.h"
#include "history.h"
#include "listing.h"
#include "sandbox.h"
#include "tools.h"
#include "view/picture.h"
#include "view/widgets.h"

typedef struct {
    bool paused;
    double speed;   /* simulated seconds for each real one */
    double owed;    /* simulated seconds that are due */
    int64_t target; /* the step that a seek is going to; negative: none */
    int64_t first_step;
    double pace; /* the share of `speed` that is achieved, smoothed */
    double step_ms, phase_ms[JO_PHASE_COUNT], frame_rate; /* smoothed */
} playback;

/* A recording is a run of takes. Each holds consecutive steps, and a jump in time ends it. */
typedef struct {
    bool on, exporting;
    bool was_playing; /* before the export */
    bool wanted[RECORD_KINDS], xyz;
    double every;
    char paths[RECORD_KINDS][PATH_SIZE]; /* of the first take; empty: not recorded */
    char stem[PATH_SIZE - 50];           /* what they start with */
    int take;
} recording;

typedef struct {
    int64_t step;
    double values[5];
} probe_sample;

/* The body or joint whose past is kept, for its path and its plot. */
typedef struct {
    uint32_t id; /* JO_NONE: none */
    bool is_joint, traced;
    int plot;
    LIST(probe_sample) samples;
} probe;

typedef struct {
    bool on;
    area tray; /* where it pours */
    size_t poured, room;
    timing timing;
    double frame_ms[30];
    size_t frames, late_stages;
    double finished_at;
} ramp;

typedef enum {
    NO_PANEL,
    PANEL_FILE,
    PANEL_WORLD,
    PANEL_VIEW,
    PANEL_STRESS,
    PANEL_DATA,
    PANEL_INSPECTOR,
    PANEL_KINDS
} panel_kind;
typedef enum {
    NO_DIALOG,
    DIALOG_GALLERY,
    DIALOG_FILES,
    DIALOG_AUTOSAVES,
    DIALOG_SAVE,
    DIALOG_SAVE_REPLAY,
    DIALOG_HELP,
    DIALOG_KINDS
} dialog_kind;

typedef struct {
    dialog_kind kind;
    char folder[PATH_SIZE], name[1024];
    char confirmed[2 * PATH_SIZE]; /* the existing file that the user was warned about */
    listing files;
    scroller scroll;
    canvas thumbnails[32]; /* by built-in */
} dialog;

typedef struct {
    char text[1100];
    bool is_error;
    double until;
} notice;

struct app {
    simulation *sim;
    const sandbox_plan *plan;
    sandbox_result *result;
    bool quit, wants_screenshot;
    bool stale; /* the picture needs drawing again */

    canvas screen;
    widgets ui;
    double pixel_ratio, ui_scale; /* pixels to a window unit; the user's choice, or 0 */
    camera camera;
    area framed; /* what the camera keeps in view, until the user moves it */
    jo_body followed;
    picture_style style;
    panel_kind panel;
    bool panel_at_left;
    bool graphs;
    scroller panel_scroll, graphs_scroll;
    dialog dialog;
    notice notice;

    toolbox tools;
    LIST(jo_body) selection; /* in id order */
    jo_joint selected_joint;
    float throttle;

    playback playback;
    history history;
    recording recording;
    probe probe;
    ramp ramp;
    autosaver autosaver;
    char save_path[2 * PATH_SIZE]; /* where Ctrl+S saves; may be empty */
    bool edited;
};

static inline jo_world *world_of(const app *a) { return a->sim->scene.world; }

/* ---- app.c ---- */

/* NULL on failure. */
app *app_create(simulation *sim, const sandbox_plan *plan, sandbox_result *result, fault *why);
void app_destroy(app *a);
/* In pixels. */
bool app_resize(app *a, int width, int height, double pixel_ratio, fault *why);
/* Does what is due after `elapsed` real seconds. */
void app_update(app *a, double elapsed);
void app_draw(app *a);
/* How long it can wait for an event, in seconds. */
double app_patience(const app *a);
/* Takes over the scene. */
void replace_scene(app *a, scene *s);
void frame_area(app *a, area shown);
void zoom_about(app *a, jo_point pixel, double factor);

__attribute__((format(printf, 2, 3))) void notify(app *a, const char *format, ...);
/* These also go to standard error. */
void notify_of_file(app *a, const char *what, const char *path);
void complain(app *a, const fault *why);

/* ---- playback.c ---- */

void advance(app *a, double elapsed);
/* Pauses, and starts going to a step of the timeline. */
void seek(app *a, int64_t step);
/* To the last edit before now, or else to the start. */
void rewind_to_edit(app *a);
/* Finishes a seek at once. */
void settle(app *a);
void step_forward(app *a);
void undo(app *a);
void redo(app *a);
/* The edits that follow are undone together. */
void begin_gesture(app *a);
/* Complains if it is refused. */
bool make_edit(app *a, edit change);
void drive(app *a, float throttle);

/* ---- input.c ---- */

void app_handle(app *a, const SDL_Event *event);
/* Pointer motion is gathered, and acted on once. */
void flush_motion(app *a);

/* ---- commands.c ---- */

typedef enum {
    DO_PAUSE,
    DO_FORWARD,
    DO_BACK,
    DO_REWIND,
    DO_RESTART,
    DO_UNDO,
    DO_REDO,
    DO_CLEAR,
    DO_SELECT_ALL,
    DO_DUPLICATE,
    DO_DELETE,
    DO_FRAME,
    DO_ZOOM_IN,
    DO_ZOOM_OUT,
    DO_QUADTREE,
    DO_CONTACTS,
    DO_FORCES,
    DO_GRAPHS,
    DO_RECORD,
    DO_EXPORT,
    DO_OPEN,
    DO_SAVE,
    DO_SAVE_AS,
    DO_SAVE_REPLAY,
    DO_SCREENSHOT,
    DO_HELP,
    DO_QUIT,
    COMMAND_COUNT
} command_id;

typedef struct {
    const char *label, *shortcut, *help;
    SDL_Keycode key;
    enum { ALONE, CTRL, CTRL_SHIFT } modifiers;
} command;

extern const command commands[COMMAND_COUNT];

void carry_out(app *a, command_id id);
phrase command_tip(command_id id);
void command_button(app *a, rect place, command_id id, button_look look);

/* ---- documents.c ---- */

/* A file that fails to open leaves the present scene alone. */
bool open_source(app *a, const char *source);
bool save_to(app *a, const char *path, bool as_replay);
void save_quickly(app *a);
void save_screenshot(app *a);
/* A name in the working folder that no file has: jostle-DATE-TIME`ending`. */
void fresh_path(char path[PATH_SIZE], const char *ending);

/* ---- recording.c ---- */

void adopt_recording(app *a);
void toggle_recording(app *a);
void end_take(app *a);
/* Before a step. */
void ensure_take(app *a);
/* Runs the timeline again from its start, with the recorder on. */
void export_run(app *a);
void finish_export(app *a);

/* ---- probe.c ---- */

void aim_probe(app *a, uint32_t id, bool is_joint);
void sample_probe(app *a);
void draw_probe_path(app *a);
void lay_out_probe(app *a, rect *room);

/* ---- ramp.c ---- */

void add_in_free_space(app *a, size_t count);
void start_ramp(app *a);
void pour(app *a);
/* After a frame that made one step. */
void time_ramp_frame(app *a, double frame_ms);

/* ---- The layout: layout.c, and the files that it calls ---- */

/* One pass over everything on the screen. */
void lay_out(app *a, bool drawing);
void show_panel(app *a, panel_kind kind);
void lay_out_top_bar(app *a, rect place);
void lay_out_timeline(app *a, rect place);
void lay_out_status(app *a, rect place);
void lay_out_toolbar(app *a, rect place);
void lay_out_tool_options(app *a, rect place);
/* Returns whether it showed any. */
bool lay_out_cards(app *a, rect free_space);
void lay_out_notice(app *a, rect free_space, bool at_top);
void lay_out_panel(app *a, rect *room);
void lay_out_inspector(app *a, rect *room);
void draw_contact_forces(app *a);
void show_dialog(app *a, dialog_kind kind);
void lay_out_dialog(app *a);
void lay_out_gallery(app *a, rect *room);
void lay_out_help(app *a, rect *room);
bool choose_material(widgets *ui, rect place, int *chosen);

#endif
