/* What the command line can say of a scene that is being loaded. */
#ifndef SCENE_LOAD_OPTIONS_H
#define SCENE_LOAD_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t count; /* of a built-in; 0: its usual */
    uint64_t seed;
    const char *columns; /* of a table with no header */
    bool no_room;        /* around a table with no static body */
} load_options;

#endif
