/* The keys of the scene format. One table for each kind of object serves the reader, the writer
 * and the suggestions for misspelt keys. */
#ifndef SCENE_SCHEMA_H
#define SCENE_SCHEMA_H

#include "fields.h"
#include "scene/edit.h"
#include "scene/experiment_list.h"
#include "scene/viewing.h"

#include <jostle/jostle.h>
#include <stdint.h>

enum { SCENE_FORMAT = 3, FIRST_PHYSICS = 1 };

/* A joint as a file gives it. */
typedef struct {
    jo_joint_def def;
    jo_point anchor, anchor_a, anchor_b;
    jo_vec2 axis;
} joint_entry;

/* The scene's own plain keys. */
typedef struct {
    jo_settings settings;
    jo_counters counters;
    int64_t end_step;
    experiment_kind experiment;
    float drive_speed;
    int physics;
    float air;
    viewing view;
    jo_body experiment_bodies;
} scene_entry;

extern const field body_fields[], joint_fields[], emitter_fields[], sink_fields[], fill_fields[],
    scene_fields[], settings_fields[], stage_fields[];
extern const char *const shape_words[];
extern const char *const body_type_words[];
extern const char *const joint_type_words[];
extern const char *const experiment_words[];
extern const char *const edit_words[];
extern const char *const quantity_words[];

/* The fields of an edit's "with", and where they are kept in it. NULL if it has none. */
const field *edit_fields(edit_kind kind);
/* What each kind of object is when no key says otherwise. */
edit default_edit(edit_kind kind);
scene_entry default_scene_entry(void);
extern const char *const theme_words[];

#endif
