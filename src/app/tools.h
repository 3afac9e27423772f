/* The mouse tools. A stroke runs from the left button's press to its release. */
#ifndef APP_TOOLS_H
#define APP_TOOLS_H

#include "scene/scene.h"
#include "view/canvas.h"

typedef struct app app;

typedef enum {
    TOOL_CIRCLE,
    TOOL_BOX,
    TOOL_AABB,
    TOOL_POLYGON,
    TOOL_WALL,
    TOOL_SPRAY,
    TOOL_SLING,
    TOOL_DRAG,
    TOOL_SELECT,
    TOOL_ERASE,
    TOOL_JOINT,
    TOOL_BLAST,
    TOOL_EMITTER,
    TOOL_SINK,
    TOOL_KINDS
} tool_kind;

typedef struct {
    const char *name;
    char key;
    const char *hint;
    /* Any may be NULL. `hold` is called once a frame. */
    void (*press)(app *a), (*hold)(app *a), (*release)(app *a), (*preview)(app *a);
} tool;

extern const tool tools[TOOL_KINDS];

typedef struct {
    const char *name;
    float density, friction, restitution;
    uint32_t tag;
} material;

enum { MATERIALS = 5 };
extern const material materials[MATERIALS];

typedef struct {
    tool_kind kind;
    int shape; /* the tool_kind of what the spray, sling and emitter make */
    int material, joint_type;
    double size, corners, rate, blast_radius, blast_speed;
    bool snap, by_corners;

    /* The stroke. */
    bool down, dragged, shifted;
    jo_point press_pixel;
    jo_point from, to, last; /* in the world; `last` is `to` as it was a frame ago */
    enum { GRIP_NONE, GRIP_HAND, GRIP_MARQUEE, GRIP_MOVE, GRIP_TURN } grip;
    jo_grab grab;
    jo_joint_def first_end;            /* of the joint being drawn: body_a and its anchor */
    jo_point outline[JO_MAX_VERTICES]; /* the corners clicked so far */
    int outline_count;
    random_source random;

    /* The right or middle button. */
    bool panning, panned;
    jo_point pan_pixel, pan_place;
} toolbox;

#define GHOST ((paint){0xC0FFFFFF, 0x40FFFFFF, 1.5})

/* ---- tools.c ---- */

void choose_tool(app *a, tool_kind kind);
/* Ends a stroke without its effect. */
void cancel_stroke(app *a);
/* To the grid, if that is on. */
jo_point snapped(const app *a, jo_point place);
/* The body at a place, or JO_NONE: the newest, dynamic ones first, and never `except`. */
jo_body body_at(app *a, jo_point place, jo_body except);
jo_joint joint_at(app *a, jo_point place);
void highlight_body(app *a, jo_body id, uint32_t color);
jo_body_def with_material(jo_body_def def, const material *m);

/* ---- spawning.c ---- */

/* The chosen shape and material. */
jo_body_def chosen_body(const app *a, double size, jo_point at);
void release_shape(app *a), preview_shape(app *a), close_outline(app *a);
void hold_spray(app *a), preview_spray(app *a);
void release_sling(app *a), preview_sling(app *a);
void release_emitter(app *a), preview_emitter(app *a);
void release_sink(app *a), preview_sink(app *a);

/* ---- handling.c ---- */

void press_drag(app *a), hold_drag(app *a), release_drag(app *a), preview_drag(app *a);
void describe_fixture(app *a, jo_point place);
void press_erase(app *a), hold_erase(app *a), preview_erase(app *a);
void press_joint(app *a), release_joint(app *a), preview_joint(app *a);
void press_blast(app *a), preview_blast(app *a);

/* ---- selection.c ---- */

void press_select(app *a), release_select(app *a), preview_select(app *a);
/* Selects what is under the pointer, and shows the inspector. */
void inspect_at(app *a, jo_point place);
void select_none(app *a), select_all(app *a);
/* Forgets what no longer exists. */
void prune_selection(app *a);
void draw_selection(app *a);
void delete_selection(app *a), duplicate_selection(app *a);
/* Turns it about its middle, and then shifts it. */
void move_selection(app *a, jo_point shift, double turn);

#endif
