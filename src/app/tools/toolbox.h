/* The mouse tools' state, and what a tool is. A stroke runs from the left button's press to its
 * release. */
#ifndef APP_TOOLS_TOOLBOX_H
#define APP_TOOLS_TOOLBOX_H

#include "app/stage.h"
#include "app/timeline/playback.h"
#include "base/plane.h"
#include "base/random.h"
#include "scene/materials.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef LIST(jo_body) id_list;

/* An emitter, sink, pool, region or label. */
typedef struct {
    edit_kind kind; /* that adds it; 0: none */
    uint32_t index;
} fixture_place;

typedef struct {
    simulation *sim;
    playback *playback;

    stage *stage;
    notice *notice;

    id_list selection, carried; /* in id order; the second also has what is welded to the first */
    fixture_place selected_fixture;
    jo_joint selected_joint;

    tool_kind kind;
    int shape; /* the tool_kind of what the spray, sling and emitter make */
    int material, joint_type;
    double size, grain_size, corners, rate, spray_rate, blast_radius, blast_speed;
    double unit; /* m; a power of ten that suits the scene, for the ranges of sliders */
    jo_point ruler[2];
    double liquid; /* its density */
    key_code thruster_key;
    bool snap, by_corners, fixed, pins;

    /* The stroke. */
    bool down, dragged, shifted;
    jo_point press_pixel;
    jo_point from, to, last; /* in the world; `last` is `to` as it was a frame ago */
    enum {
        GRIP_NONE,
        GRIP_HAND,
        GRIP_MARQUEE,
        GRIP_FIXTURE,
        GRIP_MOVE,
        GRIP_TURN,
        GRIP_RESIZE
    } grip;
    int corner;                 /* that is pulled: a bit for the right, and one for the top */
    double elapsed, sprays_due; /* real seconds since the last frame */
    jo_grab grab;
    jo_joint_def first_end;          /* of the joint being drawn: body_a and its anchor */
    LIST(jo_point) stroke;           /* where the pointer has been since the press */
    jo_point outline[JO_MAX_POINTS]; /* the corners or pulleys clicked so far */
    int outline_count;
    random_source random;

    /* The right or middle button. */
    bool panning, panned;
    jo_point pan_pixel, pan_place;
} toolbox;

static inline jo_world *tool_world(const toolbox *t) { return t->sim->scene.world; }

/* How many times as long as the usual one the scene's step is. */
static inline double tempo_of(const toolbox *t) {
    return step_length(&t->sim->scene) / JO_STEP_SECONDS;
}

#define GHOST ((paint){see_through(look->ink, 0.25), see_through(look->ink, 0.75), 1.5})

/* An icon is lines and rings on a grid from -8 to 8, with y down. */
typedef struct {
    int8_t lines[8][4]; /* from, to */
    int8_t rings[5][3]; /* centre, radius */
} icon;

/* What the strip above the scene offers with a tool. */
enum {
    OFFERS_BODY = 1,
    OFFERS_SHAPE = 2,
    OFFERS_CORNERS = 4,
    OFFERS_RATE = 8,
    OFFERS_BLAST = 16,
    OFFERS_JOINT = 32,
    OFFERS_SELECTION = 64,
    OFFERS_CLEAR = 128,
    OFFERS_FIXED = 256,
    OFFERS_GRAIN = 512,
    OFFERS_LIQUID = 1024,
    OFFERS_KEY = 2048,
    OFFERS_PINS = 4096
};

typedef struct {
    const char *name;
    char key;
    const char *hint;
    /* Any may be NULL. `hold` is called once a frame. */
    void (*press)(toolbox *t), (*hold)(toolbox *t), (*release)(toolbox *t), (*preview)(toolbox *t);
    unsigned offers;
    bool starts_group;
    bool shares_button; /* with the one before it */
    icon icon;
} tool;

#define DECLARE_TOOL(constant, name) extern const tool name##_tool;
TOOLS(DECLARE_TOOL)

/* Sets their sizes for a scene that fills this area. */
void fit_tools(toolbox *t, area view);
/* Ends a stroke without its effect. */
void cancel_stroke(toolbox *t);
/* A lesson may offer only some. */
bool is_offered(const toolbox *t, tool_kind kind);
void choose_tool(toolbox *t, tool_kind kind);
/* To the grid, if that is on. */
jo_point snapped(const toolbox *t, jo_point place);
/* The body at a place, or JO_NONE: the newest, dynamic ones first, and never `except`. */
jo_body body_at(toolbox *t, jo_point place, jo_body except);
jo_joint joint_at(toolbox *t, jo_point place);
void highlight_body(toolbox *t, jo_body id, uint32_t color);
void highlight_joint(toolbox *t, const jo_joint_state *joint, double size, uint32_t color);
/* Beside the pointer. */
void label_pointer(toolbox *t, phrase text);
/* The rectangle that was dragged out, or a square about a click. */
area dragged_area(const toolbox *t, double side);
jo_vec2 size_of_area(area box);
/* Within a few pixels. */
bool is_near(const toolbox *t, jo_point p, jo_point q);
bool choose_material(widgets *ui, rect place, int *chosen);

#endif
