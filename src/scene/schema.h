/* The keys of the scene format. One table for each kind of object serves the reader, the writer
 * and the suggestions for misspelt keys. */
#ifndef SCENE_SCHEMA_H
#define SCENE_SCHEMA_H

#include "scene.h"

#include <jansson.h>
#include <stdio.h>

enum { SCENE_FORMAT = 1 };

typedef enum {
    FIELD_FLOAT,
    FIELD_VEC2,
    FIELD_POINT,
    FIELD_BOOL,
    FIELD_ID,    /* a uint32_t */
    FIELD_INT,   /* an int, not negative */
    FIELD_STEPS, /* an int64_t, not negative */
    FIELD_WORD,  /* an enum, by its `words` */
    FIELD_COLOR,
    FIELD_VERTICES,
    FIELD_BODY,
} field_type;

enum { REQUIRED = 1, ALWAYS_WRITTEN = 2, READ_ONLY = 4 };

typedef struct {
    const char *key; /* NULL ends a table */
    field_type type;
    size_t offset;
    unsigned flags;
    unsigned only_for; /* a mask over the object's first word, its shape or type; 0: all */
    const char *const *words;
} field;

/* A joint as a file gives it. */
typedef struct {
    jo_joint_def def;
    jo_point anchor, anchor_a, anchor_b;
} joint_entry;

/* The scene's own plain keys. */
typedef struct {
    jo_settings settings;
    jo_counters counters;
    int64_t end_step;
    experiment_kind experiment;
    float drive_speed;
} scene_entry;

extern const field body_fields[], joint_fields[], emitter_fields[], sink_fields[], scene_fields[],
    settings_fields[];
extern const char *const shape_words[], *const body_type_words[], *const joint_type_words[],
                                                                      *const experiment_words[],
                                                                          *const edit_words[];

/* The fields of an edit's "with", and where they are kept in it. NULL if it has none. */
const field *edit_fields(edit_kind kind);
/* What each kind of object is when no key says otherwise. */
edit default_edit(edit_kind kind);
scene_entry default_scene_entry(void);

/* ---- fields.c ---- */

bool read_field(const json_t *value, const field *f, void *object, fault *why);
bool read_fields(json_t *json, const field *fields, void *object, fault *why);
bool parse_color(const char *text, uint32_t *tag);
/* Writes "key": value for each field that differs from `usual`, with `between` between them. */
void write_fields(FILE *stream, const field *fields, const void *object, const void *usual,
                  const char *between);
void write_json_string(FILE *stream, const char *text);

#endif
