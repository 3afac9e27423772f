#include "engine.h"
#include "base/clock.h"
#include "base/suggestion.h"
#include "record/experiments.h"
#include "record/observer_text.h"
#include "scene/builtin/catalog.h"
#include "scene/format/read_scene.h"
#include "scene/format/schema.h"
#include "scene/format/write_scene.h"
#include "scene/load.h"
#include "scene/palette.h"

/* A message may be cut off within a character. */
static PyObject *text_of(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

PyObject *raise_fault(const fault *why) {
    PyObject *package = PyImport_ImportModule("jostle._engine"),
             *kind = package ? PyObject_GetAttrString(package, "Error") : NULL,
             *text = kind ? text_of(why->text) : NULL;
    if (text) PyErr_SetObject(kind, text);
    Py_XDECREF(package), Py_XDECREF(kind), Py_XDECREF(text);
    return NULL;
}

PyObject *raise_status(const jo_world *world, jo_status status) {
    fault why;
    succeeded(world, status, &why);
    return status == JO_ERROR_MEMORY ? PyErr_Format(PyExc_MemoryError, "%s", why.text)
                                     : raise_fault(&why);
}

scene *scene_of(PyObject *self) {
    engine *e = (engine *)self;
    if (!e->stepping) return &e->sim->scene;
    PyErr_SetString(PyExc_RuntimeError, "the world is being stepped by another thread");
    return NULL;
}

static bool take_overrides(PyObject *tuple, override_list *list) {
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(tuple); i++) {
        const char *pair = PyUnicode_AsUTF8(PyTuple_GET_ITEM(tuple, i));
        if (!pair) return false;
        if (i == MOST_OVERRIDES || !strchr(pair, '='))
            return raise_fault(&(fault){"too many keys are set, or one has no value"});
        list->items[list->count++] = pair;
    }
    return true;
}

static bool open_text(scene *s, const char *text, const load_options *options, fault *why) {
    g_autofree char *copy = g_strdup(text);
    if (!scene_create(s, why)) return false;
    if (read_scene_text(s, copy, options, why)) return true;
    scene_destroy(s);
    return false;
}

static PyObject *engine_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    static char *names[] = {"source",  "text",        "overrides", "count", "seed",
                            "columns", "fixed_types", "no_room",   "frame", "scale",
                            "radius",  "measured",    NULL};
    const char *source = NULL, *text = NULL, *measured = NULL;
    PyObject *overrides = NULL;
    long long count = 0, seed = -1, frame = -1;
    int no_room = 0;
    load_options o = {0};
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|yzO!LLzzpLddz", names, &source, &text,
                                     &PyTuple_Type, &overrides, &count, &seed, &o.columns,
                                     &o.fixed_types, &no_room, &frame, &o.scale, &o.radius,
                                     &measured) ||
        (overrides && !take_overrides(overrides, &o.overrides)))
        return NULL;
    if (!source == !text || count < 0 || count > JO_MAX_BODIES || !(o.scale >= 0 && o.radius >= 0))
        return raise_fault(&(fault){
            "expected a source, a count of at most 4000000, and a scale and radius over 0"});
    o.count = (uint32_t)count, o.seed = seed < 0 ? 1 : (uint64_t)seed, o.seed_given = seed >= 0;
    o.no_room = no_room, o.frame = frame, o.frame_given = frame >= 0;
    simulation *sim = calloc(1, sizeof *sim);
    if (!sim) return PyErr_NoMemory();
    fault why;
    PyThreadState *thread = PyEval_SaveThread();
    bool done =
        source ? scene_load(&sim->scene, source, &o, &why) : open_text(&sim->scene, text, &o, &why);
    PyEval_RestoreThread(thread);
    engine *e = done ? (engine *)type->tp_alloc(type, 0) : NULL;
    if (!e) {
        if (done) scene_destroy(&sim->scene);
        free(sim);
        return done ? NULL : raise_fault(&why);
    }
    e->sim = sim;
    sim->observing = sim->scene.experiment;
    sim->observer = observer_from_text(measured ? measured : sim->scene.measured);
    return (PyObject *)e;
}

static void engine_free(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    scene_destroy(&((engine *)self)->sim->scene);
    free(((engine *)self)->sim);
    type->tp_free(self);
    Py_DECREF(type);
}

/* It takes the GIL back twenty times a second, to look for Ctrl+C. */
static PyObject *engine_step(PyObject *self, PyObject *count) {
    engine *e = (engine *)self;
    long long left = PyLong_AsLongLong(count);
    if (PyErr_Occurred() || !scene_of(self)) return NULL;
    fault why;
    bool done = true;
    while (done && left > 0 && !PyErr_CheckSignals() && scene_of(self)) {
        e->stepping = true;
        PyThreadState *thread = PyEval_SaveThread();
        for (double until = clock_seconds() + 0.05; done && left > 0 && clock_seconds() < until;
             left--)
            done = simulation_step(e->sim, &why) == STEP_DONE;
        done = done && scene_catch_up(&e->sim->scene, &why);
        PyEval_RestoreThread(thread);
        e->stepping = false;
    }
    if (PyErr_Occurred()) return NULL;
    return done ? text_of(e->sim->trust.warning.text) : raise_fault(&why);
}

bool parse_edit(scene *s, const char *text, edit *change, keeper **kept, fault *why) {
    json_error_t error;
    json_t *values = json_loads(text, JSON_DECODE_INT_AS_REAL, &error);
    *kept = take_keeper(NULL);
    bool done =
        values ? read_edit_values(s, *kept, values, change, why) : fail(why, "%s", error.text);
    json_decref(values);
    return done;
}

/* What a scene file doesn't hold of the settings. */
static PyObject *engine_configure(PyObject *self, PyObject *args) {
    scene *s = scene_of(self);
    if (!s) return NULL;
    jo_settings settings = jo_world_settings(s->world);
    if (!PyArg_ParseTuple(args, "di", &settings.time_step, &settings.threads)) return NULL;
    if (settings.time_step == 0) return raise_fault(&(fault){"time_step must be more than 0"});
    jo_status status = jo_world_configure(s->world, &settings);
    ((engine *)self)->sim->trust = (trust){0};
    return status ? raise_status(s->world, status) : Py_NewRef(Py_None);
}

static PyObject *engine_edit(PyObject *self, PyObject *args) {
    const char *word, *text;
    scene *s;
    int kind = 0;
    fault why;
    if (!PyArg_ParseTuple(args, "ss", &word, &text) || !(s = scene_of(self))) return NULL;
    if (!choose_word(edit_words, word, "kind of edit", &kind, &why)) return raise_fault(&why);
    edit change = default_edit((edit_kind)kind);
    keeper *kept;
    bool done = parse_edit(s, text, &change, &kept, &why) && scene_apply(s, &change, &why);
    let_keeper_go(kept);
    return done ? Py_NewRef(Py_None) : raise_fault(&why);
}

/* The keys of a "body", a "joint" or the "settings", as JSON. */
static PyObject *engine_describe(PyObject *self, PyObject *args) {
    const char *what;
    long long id;
    scene *s;
    if (!PyArg_ParseTuple(args, "sL", &what, &id) || !(s = scene_of(self))) return NULL;
    edit usual = default_edit(*what == 'b'   ? EDIT_ADD_BODY
                              : *what == 'j' ? EDIT_ADD_JOINT
                                             : EDIT_SETTINGS),
         own = usual;
    jo_joint_state joint;
    if (id < 0 || id >= JO_NONE) return raise_fault(&(fault){"an id is a whole number from 0 up"});
    jo_status status = *what == 'b'   ? jo_world_get(s->world, (jo_body)id, &own.body)
                       : *what == 'j' ? jo_world_joint(s->world, (jo_joint)id, &joint)
                                      : JO_OK;
    if (status) return raise_status(s->world, status);
    if (*what == 'j') own.joint = joint.def;
    if (own.kind == EDIT_SETTINGS) own.settings = jo_world_settings(s->world);
    g_autoptr(GString) out = g_string_new("{");
    write_fields(out, edit_fields(own.kind), &own.body, &usual.body, ", ");
    return text_of(g_string_append_c(out, '}')->str);
}

static PyObject *engine_push(PyObject *self, PyObject *args) {
    long long id;
    int is_blow, at_center;
    jo_vec2 push;
    jo_point at;
    float turn;
    scene *s;
    jo_body_state body;
    if (!PyArg_ParseTuple(args, "Lp(ff)p(dd)f", &id, &is_blow, &push.x, &push.y, &at_center, &at.x,
                          &at.y, &turn) ||
        !(s = scene_of(self)))
        return NULL;
    if (!(fabsf(turn) <= 1e20F))
        return raise_fault(&(fault){"expected a torque or angular impulse from -1e20 to 1e20"});
    jo_status status =
        jo_world_state(s->world, id < 0 || id > JO_NONE ? JO_NONE : (jo_body)id, &body);
    if (!status)
        status = (is_blow ? jo_world_apply_impulse : jo_world_apply_force)(
            s->world, body.id, push, at_center ? body.position : at);
    if (!status && turn != 0)
        status = (is_blow ? jo_world_apply_angular_impulse : jo_world_apply_torque)(s->world,
                                                                                    body.id, turn);
    s->must_resume |= !is_blow;
    return status ? raise_status(s->world, status) : Py_NewRef(Py_None);
}

static bool has_edits_ahead(const scene *s) { return !s->start && s->applied < s->script.count; }

/* The scene's file, and what its experiment has gathered. */
static PyObject *engine_text(PyObject *self, PyObject *unused) {
    (void)unused;
    scene *s = scene_of(self);
    if (!s) return NULL;
    g_autoptr(GString) text = scene_text(s, has_edits_ahead(s));
    g_autofree char *measured =
        s->experiment ? observer_text(&((engine *)self)->sim->observer) : NULL;
    return Py_BuildValue("sz", text->str, measured);
}

static PyObject *engine_save(PyObject *self, PyObject *args) {
    const char *path;
    scene *s;
    fault why;
    if (!PyArg_ParseTuple(args, "y", &path) || !(s = scene_of(self))) return NULL;
    return scene_save(s, path, has_edits_ahead(s), &why) ? Py_NewRef(Py_None) : raise_fault(&why);
}

static PyObject *engine_facts(PyObject *self, PyObject *unused) {
    (void)unused;
    scene *s = scene_of(self);
    if (!s) return NULL;
    jo_counters counters = jo_world_counters(s->world);
    jo_settings settings = jo_world_settings(s->world);
    return Py_BuildValue("{sL sd sd si sI sI sn sd sN}", "step", (long long)counters.step, "time",
                         counters.time, "time_step", settings.time_step, "threads",
                         settings.threads, "next_body", counters.next_body, "next_joint",
                         counters.next_joint, "bodies",
                         (Py_ssize_t)jo_world_profile(s->world).all_bodies, "usual_seconds",
                         s->usual_seconds, "warning", text_of(s->warning.text));
}

static PyObject *engine_hash(PyObject *self, PyObject *unused) {
    (void)unused;
    scene *s = scene_of(self);
    return s ? PyLong_FromUnsignedLongLong(jo_world_hash(s->world)) : NULL;
}

static PyObject *engine_findings(PyObject *self, PyObject *unused) {
    (void)unused;
    scene *s = scene_of(self);
    PyObject *all = s ? PyDict_New() : NULL;
    findings found = all ? experiment_findings(&((engine *)self)->sim->observer, s) : (findings){0};
    for (const finding *f = found.items; all && f < found.items + found.count; f++) {
        PyObject *pair = Py_BuildValue("dd", f->measured, f->theory);
        if (!pair || PyDict_SetItemString(all, f->key, pair)) Py_CLEAR(all);
        Py_XDECREF(pair);
    }
    return all;
}

static PyObject *list_scenes(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    PyObject *all = PyTuple_New((Py_ssize_t)builtin_count);
    for (size_t i = 0; all && i < builtin_count; i++)
        if (PyTuple_SetItem(all, (Py_ssize_t)i,
                            Py_BuildValue("ss", builtins[i].name, builtins[i].summary)))
            Py_CLEAR(all);
    return all;
}

static PyObject *color_from_palette(PyObject *module, PyObject *args) {
    (void)module;
    unsigned id, type;
    return PyArg_ParseTuple(args, "II", &id, &type)
               ? text_of(say("#%06x", own_color(0, id, (jo_body_type)type)).text)
               : NULL;
}

PyMODINIT_FUNC PyInit__engine(void);  // NOLINT(bugprone-reserved-identifier): Python names it.
PyMODINIT_FUNC PyInit__engine(void) { // NOLINT(bugprone-reserved-identifier)
    static PyMethodDef methods[] = {
        {"step", engine_step, METH_O},         {"configure", engine_configure, METH_VARARGS},
        {"edit", engine_edit, METH_VARARGS},   {"describe", engine_describe, METH_VARARGS},
        {"push", engine_push, METH_VARARGS},   {"text", engine_text, METH_NOARGS},
        {"save", engine_save, METH_VARARGS},   {"facts", engine_facts, METH_NOARGS},
        {"hash", engine_hash, METH_NOARGS},    {"findings", engine_findings, METH_NOARGS},
        {"get", engine_get, METH_VARARGS},     {"set", engine_set, METH_VARARGS},
        {"add", engine_add, METH_VARARGS},     {"table", engine_table, METH_VARARGS},
        {"query", engine_query, METH_VARARGS}, {0}};
    static PyMethodDef functions[] = {{"scenes", list_scenes, METH_NOARGS},
                                      {"layout", table_layout, METH_VARARGS},
                                      {"color", color_from_palette, METH_VARARGS},
                                      {0}};
    static PyType_Slot slots[] = {
        {Py_tp_new, engine_new}, {Py_tp_dealloc, engine_free}, {Py_tp_methods, methods}, {0}};
    static PyType_Spec spec = {"jostle._engine.Engine", sizeof(engine), 0, Py_TPFLAGS_DEFAULT,
                               slots};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "jostle._engine", NULL, -1, functions};
    PyObject *module = PyModule_Create(&definition), *type = PyType_FromSpec(&spec),
             *error = PyErr_NewExceptionWithDoc(
                 "jostle.Error",
                 "What was asked of a world can't be done. The text names the cause.",
                 PyExc_ValueError, NULL);
    if (!module || PyModule_AddObjectRef(module, "Engine", type) ||
        PyModule_AddObjectRef(module, "Error", error) ||
        PyModule_AddStringConstant(module, "version", JO_VERSION))
        Py_CLEAR(module);
    Py_XDECREF(type), Py_XDECREF(error);
    return module;
}
