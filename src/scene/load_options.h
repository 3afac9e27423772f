/* What a front end can say of a scene that is being loaded. */
#ifndef SCENE_LOAD_OPTIONS_H
#define SCENE_LOAD_OPTIONS_H

#include "base/keep.h"
#include "base/phrase.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_OVERRIDES = 32 };

/* Each is KEY=VALUE. Of two with one key, the later counts. */
typedef struct {
    const char *items[MOST_OVERRIDES];
    size_t count;
} override_list;

typedef phrase option_speller(const char *name);

typedef struct {
    uint32_t count; /* of a built-in; 0: its usual */
    uint64_t seed;
    bool seed_given;
    const char *columns;     /* of a table with no header */
    const char *fixed_types; /* of atoms, with commas between; may be NULL */
    bool no_room;            /* around a table with no static body */
    bool frame_given;
    int64_t frame; /* of a table */
    double scale;  /* m in a table's unit of length; 0: 1 */
    double radius; /* in that unit, where a table has none; 0: it must have one */
    override_list overrides;
    keeper *kept;          /* NULL: the scene has its own */
    option_speller *spell; /* NULL: messages name options as they are named here */
} load_options;

#endif
