/* The extension module jostle._engine: a scene, with JSON and bytes going in and out. _world.py
 * makes those into dictionaries and arrays, and lets only one thread in at a time. */
#ifndef PYTHON_ENGINE_H
#define PYTHON_ENGINE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "record/simulation.h"

typedef struct {
    PyObject head;
    simulation *sim;
    bool stepping; /* without the GIL */
} engine;

/* These raise and return NULL. */
PyObject *raise_fault(const fault *why);
PyObject *raise_status(const jo_world *world, jo_status status);
/* NULL, with an exception, while it is being stepped. */
scene *scene_of(PyObject *self);
/* Reads the JSON of an edit's values. Let go of `*kept` afterwards, whether it works or not. */
bool parse_edit(scene *s, const char *text, edit *change, keeper **kept, fault *why);

/* arrays.c */
PyObject *engine_get(PyObject *self, PyObject *args);
PyObject *engine_set(PyObject *self, PyObject *args);
PyObject *engine_add(PyObject *self, PyObject *args);
/* tables.c */
PyObject *engine_table(PyObject *self, PyObject *args);
PyObject *engine_query(PyObject *self, PyObject *args);
PyObject *table_layout(PyObject *module, PyObject *args);

#endif
