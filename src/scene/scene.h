/* A scene: a world, the fixtures that act on it between steps, and a script of edits. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/phrase.h"
#include "edit.h"
#include "experiment_list.h"
#include "load_options.h"
#include "scene/viewing.h"

#include <jostle/jostle.h>
#include <stdint.h>

/* A body's tag is 0 for a colour from the palette. Else it has its own 0xRRGGBB, and above that 256
 * less its opacity, which is this when it is opaque. */
#define OWN_COLOR 0x1000000U

/* From 1 to 255. */
static inline uint32_t opacity_of(uint32_t tag) {
    return tag < OWN_COLOR ? 255 : 256 - (tag >> 24);
}
static inline uint32_t with_opacity(uint32_t color, uint32_t opacity) {
    return (color & 0xFFFFFF) | (256 - (opacity ? opacity : 1)) << 24;
}

typedef struct scene {
    jo_world *world;
    keeper *kept; /* what its fixtures and edits point to */
    option_speller *spell;
    fixtures fixtures;
    char title[200];
    experiment_kind experiment;
    jo_body experiment_bodies; /* its own are those with lower ids */
    viewing view;
    double usual_seconds; /* that a built-in experiment needs; else 0 */
    edit_list script;     /* in order of step */
    size_t applied;       /* how much of the script is done */
    int64_t end_step;     /* of a replay; else -1 */
    int physics;          /* the JO_PHYSICS under which the script was made */
    size_t skipped,
        last_skipped;     /* edits that no longer applied: how many, and `applied` after the last */
    double edits_ms;      /* that the edits and fixtures before the last step took */
    fault warning;        /* about how it loaded; may be empty */
    bool must_resume;     /* though it may not have stepped: a force is waiting to act */
    bool saved_by_jostle; /* its file holds nothing that saving over it would lose */

    /* Of a scene with a history; else NULL. The script runs from there, up to that end_step. It
     * borrows this one's keeper. */
    struct scene *start;
    char *measured; /* the graphs up to now, as JSON; may be NULL */
} scene;

bool scene_create(scene *s, fault *why);
/* Takes the keeper and the spelling that the options give, before anything is read into it. */
void adopt_options(scene *s, const load_options *options);
void scene_destroy(scene *s);
/* Frees `start` and `measured`. */
void drop_history(scene *s);
static inline int64_t steps_done(const scene *s) { return jo_world_counters(s->world).step; }

static inline double step_length(const scene *s) { return jo_world_settings(s->world).time_step; }
static inline double time_now(const scene *s) { return jo_world_counters(s->world).time; }
/* For a message: an option by its name in load_options, as the front end has it. */
phrase option_named(const scene *s, const char *name);

/* What doesn't fit is cut off, between characters. */
void set_title(scene *s, const char *text);
/* Adds to its warning. */
LIKE_PRINTF(2) void scene_warn(scene *s, const char *format, ...);

/* Just before it is applied. */
void note_if_cosmetic(const scene *s, edit *change);
bool scene_apply(scene *s, const edit *change, fault *why);
/* Applies the part of the script that is due. An edit that fails is passed; under other
 * physics than the script's that is no error, and it is counted. */
bool scene_catch_up(scene *s, fault *why);
/* What to tell the user of the edits that were skipped. */
phrase say_skipped(const scene *s);
/* Catches up, runs the fixtures, and steps the world. */
bool scene_step(scene *s, fault *why);

#endif
