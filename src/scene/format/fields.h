/* Reading and writing JSON objects by their tables of fields. */
#ifndef SCENE_FORMAT_FIELDS_H
#define SCENE_FORMAT_FIELDS_H

#include "base/arithmetic.h"
#include "base/fault.h"
#include "base/keep.h"

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

typedef enum {
    FIELD_FLOAT,
    FIELD_VEC2,
    FIELD_POINT,
    FIELD_BOOL,
    FIELD_ID,     /* a uint32_t */
    FIELD_INT,    /* an int, not negative */
    FIELD_SIGNED, /* an int32_t */
    FIELD_STEPS,  /* an int64_t, not negative */
    FIELD_WORD,   /* an enum, by its `words` */
    FIELD_COLOR,
    FIELD_DOUBLE,
    FIELD_TEXT,   /* a kept string, or NULL */
    FIELD_MASK,   /* a uint32_t, with a bit for each layer */
    FIELD_LAYERS, /* likewise, in a jo_body_def, which none makes intangible */
    FIELD_KEY,    /* a key_code */
    FIELD_KEY_PAIR,
    FIELD_HOLES,
    FIELD_THRUSTERS, /* of a whole jo_body_def */
    FIELD_POOLS,     /* of a whole jo_settings */
    FIELD_CHANGE,    /* a body_change, by its `fields` */
    FIELD_OFF,       /* a bool, which the file has the other way round */
    FIELD_POINTS,    /* a kept list of jo_vec2, and then its count */
    FIELD_VERTICES,  /* this and the next are of a whole jo_body_def */
    FIELD_PARTS,     /* by its `fields` */
    FIELD_PULLEYS,   /* of a whole jo_joint_def */
    FIELD_SPAN,      /* along one axis of a jo_cell */
    FIELD_COUNTS,    /* two ints */
    FIELD_FLAGS,     /* a uint32_t, with a bit for each of its `words` */
    FIELD_WATCHED,   /* a watch_list */
    FIELD_KINDS,     /* body_kinds, by its `fields` */
    FIELD_OBJECT,    /* by its `fields`, with zeros for what it leaves out */
    FIELD_BODY,      /* by its `fields` */
} field_type;

enum { REQUIRED = 1, ALWAYS_WRITTEN = 2, READ_ONLY = 4 };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows give the fields in this order. */
typedef struct field {
    const char *key; /* NULL ends a table */
    field_type type;
    size_t offset;
    unsigned flags;
    unsigned only_for; /* a mask over the object's first word, its shape or type; 0: all */
    const char *const *words;
    const struct field *fields;
    unsigned own; /* of a part: the bit of its `own` that says that it has the key */
} field;

/* As jo_body_def and jo_part have them. */
typedef struct {
    const jo_vec2 *items;
    int count;
} point_run;

#define HOLDS_A_RUN(type)                                                                          \
    (offsetof(type, point_count) - offsetof(type, points) == offsetof(point_run, count))
_Static_assert(HOLDS_A_RUN(jo_body_def) && HOLDS_A_RUN(jo_part), "a count follows its points");

/* What values are read with. Any number may be given as a text, which is a sum of the parameters.
 */
typedef struct {
    keeper *kept;
    const named_number *parameters;
    size_t parameter_count;
} reading;

/* Whether an object of its shape or type has that field of a table. */
static inline bool applies(const field *fields, const field *f, const void *object) {
    return !f->only_for || f->only_for >> *(const int *)((const char *)object + fields->offset) & 1;
}

/* Of one whose value is plain bytes; else 0. */
size_t size_of_field(const field *f);

bool read_field(const reading *r, const json_t *value, const field *f, void *object, fault *why);
bool read_fields(const reading *r, json_t *json, const field *fields, void *object, fault *why);
bool parse_color(const char *text, uint32_t *tag);
/* Writes "key": value for each field that differs from `usual`, with `between` between them. */
void write_fields(GString *out, const field *fields, const void *object, const void *usual,
                  const char *between);
void write_json_string(GString *out, const char *text);

#endif
