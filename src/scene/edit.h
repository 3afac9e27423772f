/* Every change that a user makes is an edit, applied between two steps. */
#ifndef SCENE_EDIT_H
#define SCENE_EDIT_H

#include "base/keep.h"
#include "base/list.h"
#include "fixtures.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef enum {
    EDIT_ADD_BODY,
    EDIT_SET_BODY,
    EDIT_REMOVE_BODY,
    EDIT_ADD_JOINT,
    EDIT_SET_JOINT,
    EDIT_REMOVE_JOINT,
    EDIT_ADD_EMITTER,
    EDIT_REMOVE_EMITTER,
    EDIT_ADD_SINK,
    EDIT_REMOVE_SINK,
    EDIT_SETTINGS,
    EDIT_GRAB,
    EDIT_EXPLODE,
    EDIT_DRIVE,
    EDIT_CLEAR,
    EDIT_SET_KEYS,
    EDIT_ADD_REGION,
    EDIT_REMOVE_REGION,
    EDIT_ADD_LABEL,
    EDIT_REMOVE_LABEL,
    EDIT_AIR,
    EDIT_FIRE,
    EDIT_ADD_POOL,
    EDIT_REMOVE_POOL,
    EDIT_KINDS
} edit_kind;

typedef struct {
    jo_point position;
    float radius, speed; /* bodies at the centre gain `speed`, and those at `radius` nothing */
} explosion;

typedef struct {
    float throttle; /* from -1 to 1 */
    key_pair keys;
} key_press;

/* Turns on or off the thrusters that have the key. */
typedef struct {
    key_code key;
    bool on;
} key_firing;

typedef struct {
    edit_kind kind;
    uint32_t gesture;  /* edits that share it are undone together */
    int64_t step;      /* it is applied once this many steps are done */
    uint32_t replaces; /* if not 0, an added fixture takes the place of the one before this index */
    bool cosmetic;     /* when it was applied, it changed only a name or a colour */
    union {
        jo_body_def body;
        jo_joint_def joint;
        uint32_t target; /* an id, or a fixture's index */
        emitter emitter;
        sink sink;
        jo_pool pool;
        jo_settings settings;
        jo_grab grab;
        explosion explosion;
        key_press press;
        key_firing firing;
        driven_motor driven;
        named_region region;
        scene_label label;
        float air;
    };
} edit;

typedef LIST(edit) edit_list;

/* So that it outlasts what it was made from. */
void keep_edit(keeper *kept, edit *change);
/* Fails as adding it would. `state` may be NULL. */
bool try_body(const jo_body_def *def, jo_body_state *state, fault *why);
bool check_rectangle(jo_point position, jo_vec2 size, fault *why);
bool apply_edit(jo_world *world, keeper *kept, fixtures *f, const edit *change, fault *why);

#endif
