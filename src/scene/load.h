/* Getting a scene from a file or a name, and saving one. */
#ifndef SCENE_LOAD_H
#define SCENE_LOAD_H

#include "scene.h"

typedef struct {
    uint32_t count; /* of a built-in; 0: its usual */
    uint64_t seed;
    const char *columns; /* of a table with no header */
    bool no_room;        /* around a table with no static body */
} load_options;

/* `source` is a built-in's name, a path, or "-". On failure there is no scene to destroy. */
bool scene_load(scene *s, const char *source, const load_options *options, fault *why);

/* Into an empty scene, from text that decode_text() has prepared. A table's text is used up. */
bool read_scene_text(scene *s, const char *text, fault *why);
bool read_table_text(scene *s, char *text, const load_options *options, fault *why);

typedef struct builder builder;

/* A replay also has the rest of the script, and `end_step`. */
bool scene_save(const scene *s, const char *path, bool as_replay, fault *why);

typedef struct {
    const char *name, *summary;
    void (*build)(builder *b);
    uint32_t usual_count; /* 0 if it has no size to choose */
    bool scales;          /* its count is its number of bodies, and may be any */
} builtin;

extern const builtin builtins[];
extern const size_t builtin_count;

/* NULL if there is none. */
const builtin *find_builtin(const char *name);
bool build_builtin(scene *s, const builtin *which, const load_options *options, fault *why);

#endif
