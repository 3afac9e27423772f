/* Lists of the library's structs as bytes, and where each column of the records lies in them. */
#include "base/numbers.h"
#include "engine.h"
#include "record/columns.h"
#include "scene/format/schema.h"
#include "scene/survey.h"

// clang-format off
#define OF(name, member, type) {name, offsetof(jo_contact, member), type}
static const struct_column link_columns[] = {
    OF("body_a", body_a, AS_ID), OF("body_b", body_b, AS_ID), OF("x", point.x, AS_DOUBLE), OF("y", point.y, AS_DOUBLE),
    OF("normal_x", normal.x, AS_FLOAT), OF("normal_y", normal.y, AS_FLOAT), OF("overlap", overlap, AS_FLOAT),
    OF("normal_force", normal_force, AS_FLOAT), OF("tangent_force", tangent_force, AS_FLOAT),
    OF("part_a", part_a, AS_INT), OF("part_b", part_b, AS_INT), OF("torque", torque, AS_FLOAT), {0}};
static const struct_column life_columns[] = {
    OF("body_a", body_a, AS_ID), OF("body_b", body_b, AS_ID), OF("begin_step", begin_step, AS_STEP),
    OF("x", begin_point.x, AS_DOUBLE), OF("y", begin_point.y, AS_DOUBLE),
    OF("normal_x", begin_normal.x, AS_FLOAT), OF("normal_y", begin_normal.y, AS_FLOAT),
    OF("approach_speed", approach_speed, AS_FLOAT), OF("normal_impulse", normal_impulse, AS_DOUBLE),
    OF("peak_force", peak_force, AS_FLOAT), OF("part_a", part_a, AS_INT), OF("part_b", part_b, AS_INT), {0}};
#undef OF
#define OF(name, member, type) {name, offsetof(jo_body_state, member), type}
static const struct_column body_columns[] = {
    OF("body", id, AS_ID), OF("x", position.x, AS_DOUBLE), OF("y", position.y, AS_DOUBLE), OF("angle", angle, AS_FLOAT),
    OF("vx", velocity.x, AS_FLOAT), OF("vy", velocity.y, AS_FLOAT), OF("angular_velocity", angular_velocity, AS_FLOAT),
    OF("mass", mass, AS_FLOAT), OF("area", area, AS_FLOAT), OF("contacts", contacts, AS_ID), OF("awake", awake, AS_BOOL), {0}};
#undef OF
#define OF(name, member, type) {name, offsetof(jo_joint_state, member), type}
static const struct_column joint_columns[] = {
    OF("joint", def.id, AS_ID), OF("force_x", force.x, AS_FLOAT), OF("force_y", force.y, AS_FLOAT),
    OF("torque", torque, AS_FLOAT), OF("angle", angle, AS_FLOAT), OF("distance", distance, AS_FLOAT), {0}};
#undef OF
#define OF(name, member, type) {name, offsetof(jo_passage, member), type}
static const struct_column passage_columns[] = {
    OF("sensor", sensor, AS_ID), OF("body", body, AS_ID), OF("begin_time", begin_time, AS_DOUBLE),
    OF("end_time", end_time, AS_DOUBLE), OF("part", part, AS_INT), {0}};
#undef OF
#define OF(name, member, type) {name, offsetof(jo_hit, member), type}
static const struct_column hit_columns[] = {
    OF("body", body, AS_ID), OF("part", part, AS_INT), OF("x", point.x, AS_DOUBLE), OF("y", point.y, AS_DOUBLE),
    OF("normal_x", normal.x, AS_FLOAT), OF("normal_y", normal.y, AS_FLOAT), OF("share", share, AS_DOUBLE), OF("depth", depth, AS_FLOAT), {0}};
// clang-format on

typedef struct {
    jo_stats stats;
    double coordination_loaded;
} whole_stats;

static const struct_column moment_columns[] = {{"step", offsetof(jo_stats, step), AS_STEP},
                                               {"time", offsetof(jo_stats, time), AS_DOUBLE},
                                               {0}},
                           loaded_columns[] = {{"coordination_loaded",
                                                offsetof(whole_stats, coordination_loaded),
                                                AS_DOUBLE},
                                               {0}},
                           slice_columns[] = {{"x", offsetof(jo_bulk, position.x), AS_DOUBLE},
                                              {"y", offsetof(jo_bulk, position.y), AS_DOUBLE},
                                              {"bodies", offsetof(jo_bulk, bodies), AS_COUNT},
                                              {0}};

/* Returns the size of a row, and the name, offset and NumPy type of each column. */
PyObject *table_layout(PyObject *module, PyObject *args) {
    static const char *const types[] = {"d", "f", "p", "u4", "i4", "i8", "?"};
    static const struct {
        const char *name;
        size_t size;
        const struct_column *runs[5];
    } layouts[] = {{"link", sizeof(jo_contact), {link_columns}},
                   {"life", sizeof(jo_contact), {life_columns}},
                   {"body", sizeof(jo_body_state), {body_columns}},
                   {"joint", sizeof(jo_joint_state), {joint_columns}},
                   {"passage", sizeof(jo_passage), {passage_columns}},
                   {"hit", sizeof(jo_hit), {hit_columns}},
                   {"slice", sizeof(jo_bulk), {slice_columns, bulk_columns}},
                   {"stats",
                    sizeof(whole_stats),
                    {moment_columns, stats_columns, loaded_columns, later_stats_columns}}};
    (void)module;
    const char *name;
    size_t i = 0;
    if (!PyArg_ParseTuple(args, "s", &name)) return NULL;
    while (i < COUNT(layouts) && strcmp(layouts[i].name, name) != 0) i++;
    PyObject *all = i < COUNT(layouts) ? PyList_New(0) : PyErr_Format(PyExc_KeyError, "%s", name);
    for (size_t run = 0; all && layouts[i].runs[run]; run++) {
        for (const struct_column *c = layouts[i].runs[run]; all && c->name; c++) {
            PyObject *column = Py_BuildValue("sns", c->name, (Py_ssize_t)c->offset, types[c->type]);
            if (!column || PyList_Append(all, column)) Py_CLEAR(all);
            Py_XDECREF(column);
        }
    }
    return all ? Py_BuildValue("nN", (Py_ssize_t)layouts[i].size, all) : NULL;
}

#define BYTES_OF(list)                                                                             \
    PyBytes_FromStringAndSize((const char *)(list).items,                                          \
                              (Py_ssize_t)((list).count * sizeof *(list).items))

static PyObject *list_all(jo_world *world, bool joints) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (body_walk walk = {world}; !joints && next_body(&walk);)
        g_string_append_len(all, (const char *)walk.body, sizeof *walk.body);
    for (joint_walk walk = {world}; joints && next_joint(&walk);)
        g_string_append_len(all, (const char *)&walk.joint, sizeof walk.joint);
    return PyBytes_FromStringAndSize(all->str, (Py_ssize_t)all->len);
}

static PyObject *measure(jo_world *world, jo_region region) {
    g_autofree jo_bulk *slices =
        g_new(jo_bulk, (size_t)limit((double)region.across * region.up, 1, JO_MAX_SLICES));
    jo_status status = jo_world_measure(world, &region, slices);
    return status ? raise_status(world, status)
                  : PyBytes_FromStringAndSize((const char *)slices, (Py_ssize_t)sizeof *slices *
                                                                        region.across * region.up);
}

static PyObject *list_regions(const fixtures *f) {
    PyObject *all = PyTuple_New((Py_ssize_t)f->region_count);
    for (size_t i = 0; all && i < f->region_count; i++) {
        jo_region r = f->regions[i].place;
        if (PyTuple_SetItem(all, (Py_ssize_t)i,
                            Py_BuildValue("s(dd)(ff)(ii)", f->regions[i].name, r.position.x,
                                          r.position.y, r.size.x, r.size.y, r.across, r.up)))
            Py_CLEAR(all);
    }
    return all;
}

PyObject *engine_table(PyObject *self, PyObject *args) {
    const char *name;
    jo_region r = {0};
    scene *s;
    if (!PyArg_ParseTuple(args, "s|(dd)(ff)(ii)", &name, &r.position.x, &r.position.y, &r.size.x,
                          &r.size.y, &r.across, &r.up) ||
        !(s = scene_of(self)))
        return NULL;
    jo_world *world = s->world;
    if (!strcmp(name, "bodies") || !strcmp(name, "joints")) return list_all(world, *name == 'j');
    if (!strcmp(name, "slices")) return measure(world, r);
    if (!strcmp(name, "regions")) return list_regions(&s->fixtures);
    if (!strcmp(name, "broken")) return BYTES_OF(jo_world_joints_broken(world));
    if (!strcmp(name, "begun")) return BYTES_OF(jo_world_contacts_begun(world));
    if (!strcmp(name, "ended")) return BYTES_OF(jo_world_contacts_ended(world));
    if (!strcmp(name, "inside")) return BYTES_OF(jo_world_passages(world));
    if (!strcmp(name, "left")) return BYTES_OF(jo_world_passages_ended(world));
    if (!strcmp(name, "stats")) {
        whole_stats whole = {jo_world_stats(world)};
        jo_status status = jo_world_coordination_loaded(world, &whole.coordination_loaded);
        return status ? raise_status(world, status)
                      : PyBytes_FromStringAndSize((const char *)&whole, sizeof whole);
    }
    jo_contact_list open;
    jo_status status =
        (jo_world_profile(world).substeps ? jo_world_contacts : jo_world_overlaps)(world, &open);
    return status ? raise_status(world, status) : BYTES_OF(open);
}

PyObject *engine_query(PyObject *self, PyObject *args) {
    const char *text;
    jo_query q = {0};
    int sensors;
    scene *s;
    if (!PyArg_ParseTuple(args, "z(dd)(dd)Ip", &text, &q.from.x, &q.from.y, &q.to.x, &q.to.y,
                          &q.layers, &sensors) ||
        !(s = scene_of(self)))
        return NULL;
    edit shape = default_edit(EDIT_ADD_BODY);
    keeper *kept = NULL;
    fault why;
    jo_hit_list hits = {NULL, 0};
    q.shape = text ? &shape.body : NULL, q.sensors = sensors;
    bool done = (!text || parse_edit(s, text, &shape, &kept, &why)) &&
                succeeded(s->world, jo_world_query(s->world, &q, &hits), &why);
    let_keeper_go(kept);
    return done ? BYTES_OF(hits) : raise_fault(&why);
}
