/* One key of many bodies at once, as doubles. */
#include "base/numbers.h"
#include "base/suggestion.h"
#include "engine.h"
#include "scene/format/schema.h"
#include "scene/survey.h"

static size_t width_of(const field *f) {
    return f->type == FIELD_FLOAT ? 1 : f->type == FIELD_VEC2 || f->type == FIELD_POINT ? 2 : 0;
}

static const field *field_named(const char *key) {
    suggestion s = {.typed = key};
    for (const field *f = body_fields; f->key; f++) {
        if (width_of(f) && !strcmp(f->key, key)) return f;
        if (width_of(f)) consider(&s, f->key);
    }
    fault why;
    fail_unknown(&why, "key for an array", &s,
                 "an array can hold any key of a body that is a number or a pair");
    raise_fault(&why);
    return NULL;
}

static void put_values(jo_body_def *def, const field *f, const char *from) {
    double values[2];
    memcpy(values, from, width_of(f) * sizeof *values);
    void *to = (char *)def + f->offset;
    if (f->offset == offsetof(jo_body_def, density)) def->mass = 0;
    for (size_t k = 0; k < width_of(f); k++) {
        if (f->type == FIELD_POINT)
            ((double *)to)[k] = values[k];
        else
            ((float *)to)[k] = to_float(values[k]);
    }
}

#define IS(f, member) ((f)->offset == offsetof(jo_body_def, member))

static double *take_values(jo_world *world, const jo_body_state *body, const field *f, double *to) {
    if (IS(f, position)) return *to++ = body->position.x, *to++ = body->position.y, to;
    if (IS(f, velocity)) return *to++ = body->velocity.x, *to++ = body->velocity.y, to;
    if (IS(f, mass) || IS(f, inertia)) return *to++ = IS(f, mass) ? body->mass : body->inertia, to;
    jo_body_def def;
    jo_world_get(world, body->id, &def);
    if (IS(f, density) && def.mass > 0 && body->area > 0) def.density = def.mass / body->area;
    for (size_t k = 0; k < width_of(f); k++)
        *to++ = ((const float *)((const char *)&def + f->offset))[k];
    return to;
}

/* Returns the bytes, and how many values each body has. */
PyObject *engine_get(PyObject *self, PyObject *args) {
    const char *key;
    const field *f;
    scene *s;
    if (!PyArg_ParseTuple(args, "s", &key) || !(f = field_named(key)) || !(s = scene_of(self)))
        return NULL;
    PyObject *bytes = PyBytes_FromStringAndSize(
        NULL, (Py_ssize_t)(jo_world_profile(s->world).all_bodies * width_of(f) * sizeof(double)));
    if (!bytes) return NULL;
    double *to = (double *)PyBytes_AS_STRING(bytes);
    if (IS(f, position)) jo_world_positions(s->world, (jo_point *)to);
    for (body_walk walk = {s->world}; !IS(f, position) && next_body(&walk);)
        to = take_values(s->world, walk.body, f, to);
    return Py_BuildValue("Nn", bytes, (Py_ssize_t)width_of(f));
}

static bool has_size(const field *f, Py_ssize_t bytes, size_t count) {
    fault why;
    if ((size_t)bytes == count * width_of(f) * sizeof(double)) return true;
    fail(&why, "%s: expected %s for each of %zu bodies", f->key,
         width_of(f) == 1 ? "one number" : "two numbers", count);
    return raise_fault(&why);
}

static jo_status set_one(jo_world *world, const jo_body_def *def, const field *f) {
    if (IS(f, position) || IS(f, angle))
        return jo_world_set_pose(world, def->id, def->position, def->angle);
    if (IS(f, velocity) || IS(f, angular_velocity))
        return jo_world_set_velocity(world, def->id, def->velocity, def->angular_velocity);
    return jo_world_set(world, def->id, def);
}

/* Every value is tried in a world of its own first, so a bad one changes nothing. A body whose
 * value is the same is left alone, and goes on as it would have. */
static bool set_all(jo_world *world, jo_world *trial, const field *f, const char *values,
                    fault *why) {
    size_t bytes = width_of(f) * sizeof(double);
    for (body_walk walk = {world}; next_body(&walk); values += bytes) {
        jo_body_def def;
        double old[2];
        take_values(world, walk.body, f, old);
        if (!memcmp(old, values, bytes)) continue;
        jo_world_get(world, walk.body->id, &def);
        put_values(&def, f, values);
        if (trial) def.id = 0;
        if (!succeeded(trial ? trial : world, set_one(trial ? trial : world, &def, f), why))
            return fail_at(why, "body %u", walk.body->id);
    }
    return true;
}

PyObject *engine_set(PyObject *self, PyObject *args) {
    const char *key, *values;
    Py_ssize_t size;
    const field *f;
    scene *s;
    if (!PyArg_ParseTuple(args, "sy#", &key, &values, &size) || !(f = field_named(key)) ||
        !(s = scene_of(self)) || !has_size(f, size, jo_world_profile(s->world).all_bodies))
        return NULL;
    fault why;
    jo_body_def disc = jo_circle_def(1);
    jo_world *trial = jo_world_create(NULL);
    bool ready = trial && !jo_world_add(trial, &disc, NULL),
         done = ready && set_all(s->world, trial, f, values, &why) &&
                set_all(s->world, NULL, f, values, &why);
    jo_world_destroy(trial);
    return done ? Py_NewRef(Py_None) : ready ? raise_fault(&why) : PyErr_NoMemory();
}

typedef struct {
    const field *field;
    const char *values;
} value_column;

static bool add_all(scene *s, edit like, size_t count, const value_column *columns,
                    size_t column_count, fault *why) {
    jo_body first = jo_world_counters(s->world).next_body;
    for (size_t i = 0; i < count; i++) {
        edit change = like;
        for (const value_column *c = columns; c < columns + column_count; c++)
            put_values(&change.body, c->field, c->values + i * width_of(c->field) * sizeof(double));
        if (scene_apply(s, &change, why)) continue;
        for (jo_body id = first; id < jo_world_counters(s->world).next_body; id++)
            jo_world_remove(s->world, id);
        return fail_at(why, "row %zu", i);
    }
    return true;
}

/* Copies of one body, with a tuple of (key, bytes) for what differs. */
PyObject *engine_add(PyObject *self, PyObject *args) {
    const char *text;
    Py_ssize_t count;
    PyObject *given;
    value_column columns[64];
    if (!PyArg_ParseTuple(args, "snO!", &text, &count, &PyTuple_Type, &given)) return NULL;
    size_t column_count = (size_t)PyTuple_GET_SIZE(given);
    if (count < 0 || count > JO_MAX_BODIES || column_count > COUNT(columns))
        return raise_fault(&(fault){"a world holds at most 4000000 bodies"});
    for (size_t i = 0; i < column_count; i++) {
        const char *key;
        Py_ssize_t size;
        PyObject *pair = PyTuple_GET_ITEM(given, i);
        if (!PyTuple_Check(pair))
            return PyErr_Format(PyExc_TypeError, "expected a key and its bytes");
        if (!PyArg_ParseTuple(pair, "sy#", &key, &columns[i].values, &size) ||
            !(columns[i].field = field_named(key)) ||
            !has_size(columns[i].field, size, (size_t)count))
            return NULL;
    }
    scene *s = scene_of(self);
    if (!s) return NULL;
    fault why;
    keeper *kept;
    edit like = default_edit(EDIT_ADD_BODY);
    bool done = parse_edit(s, text, &like, &kept, &why) &&
                add_all(s, like, (size_t)count, columns, column_count, &why);
    let_keeper_go(kept);
    return done ? Py_NewRef(Py_None) : raise_fault(&why);
}
