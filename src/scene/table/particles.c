#include "particles.h"
#include "base/numbers.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

particle_file open_particles(scene *s, char *text, const load_options *options) {
    return (particle_file){s,
                           *options,
                           text,
                           .around = {NO_AREA, .gravity = {NAN, NAN}},
                           .mass_unit = 1,
                           .time_unit = 1};
}

char *take_line(particle_file *file) {
    char *line = file->text, *end = line + strcspn(line, "\n");
    if (!*line) return NULL;
    file->text = end + (*end != 0);
    file->line++;
    *end = 0;
    for (char *hard = line; (hard = strstr(hard, "\xC2\xA0"));) hard[0] = hard[1] = ' ';
    return line;
}

void split_words(char *line, table_row *words) {
    words->count = 0;
    if (!line) return;
    line[strcspn(line, "#")] = 0;
    while (*(line += strspn(line, " \t")) && words->count < MAX_CELLS) {
        words->cells[words->count++] = line;
        line += strcspn(line, " \t");
        if (*line) *line++ = 0;
    }
}

bool word_as_number(const table_row *words, size_t index, double *value, fault *why) {
    char *end;
    if (index >= words->count)
        return fail(why, "expected at least %zu values, not %zu", index + 1, words->count);
    *value = g_ascii_strtod(words->cells[index], &end);
    return (!*end && isfinite(*value)) ||
           fail(why, "expected a number, not \"%.60s\"", words->cells[index]);
}

particle *new_particle(particle_file *file, fault *why) {
    particle made = {.line = file->line};
    for (int i = 0; i < ATOM_VALUES; i++) made.values[i] = NAN;
    made.values[ATOM_ID] = (double)file->particles.count;
    if (file->particles.count == JO_MAX_BODIES)
        fail(why, "a scene holds at most %d bodies", JO_MAX_BODIES);
    else if (!LIST_ADD(file->particles, made))
        fail_for_memory(why);
    else
        return &file->particles.items[file->particles.count - 1];
    return NULL;
}

static const property *find_property(const property *known, const char *name, size_t width) {
    while (known->name && (g_ascii_strcasecmp(known->name, name) != 0 ||
                           (known->width && (size_t)known->width != width)))
        known++;
    return known->name ? known : NULL;
}

bool add_property(particle_file *file, const property *known, const char *name, size_t width,
                  bool is_text, fault *why) {
    static const property common[] = {{"id", 1, {ATOM_ID}},
                                      {"type", 1, {ATOM_TYPE}},
                                      {"element", 1, {ATOM_TYPE}},
                                      {"radius", 1, {RADIUS}},
                                      {"diameter", 1, {DIAMETER}},
                                      {"mass", 1, {MASS}},
                                      {"angle", 1, {ANGLE}},
                                      {"friction", 1, {FRICTION}},
                                      {"restitution", 1, {RESTITUTION}},
                                      {"shape", 1, {ATOM_SHAPE}},
                                      {"body_type", 1, {ATOM_BODY_TYPE}},
                                      {"fixed_rotation", 1, {ATOM_FIXED_ROTATION}},
                                      {"sensor", 1, {ATOM_SENSOR}},
                                      {"one_way", 1, {ATOM_ONE_WAY}},
                                      {"wall", 1, {ATOM_APPARATUS}},
                                      {"contacts", 1, {ATOM_DERIVED}},
                                      {0}};
    const property *p = find_property(known, name, width);
    if (!p) p = find_property(common, name, width);
    if (p && is_text && p->gives[0] != ATOM_TYPE && p->gives[0] != ATOM_MOVES) p = NULL;
    if (width > MAX_CELLS - file->width)
        return fail(why, "a table has at most %d columns", MAX_CELLS);
    if (p && !p->width) return fail(why, "it has \"%s\", so its particles are no spheres", name);
    for (size_t i = 0; i < width; i++) file->gives[file->width++] = p ? p->gives[i] : ATOM_UNKNOWN;
    fault before = file->unused;
    if (!p) fail(&file->unused, "%.300s%s%.40s", before.text, *before.text ? ", " : "", name);
    return true;
}

bool has_column(const particle_file *file, int gives) {
    for (size_t i = 0; i < file->width; i++)
        if (file->gives[i] == gives) return true;
    return false;
}

/* Its place in --fixed-types, or -1. */
static int index_among_fixed(const particle_file *file, const char *type) {
    int index = 0;
    for (const char *at = file->options.fixed_types; at && *at && index < 64; index++) {
        at += strspn(at, " ");
        size_t length = strcspn(at, ", ");
        if (length == strlen(type) && !strncmp(at, type, length)) return index;
        at += length + strspn(at + length, ", ");
    }
    return -1;
}

static bool check_fixed_found(const particle_file *file, fault *why) {
    int index = 0;
    for (const char *at = file->options.fixed_types; at && *at; index++) {
        at += strspn(at, " ");
        size_t length = strcspn(at, ", ");
        if (index >= 64 || !(file->fixed_found >> index & 1))
            return fail(why, "%s: it has no atom of type \"%.*s\"",
                        option_named(file->scene, "fixed_types").text, (int)length, at);
        at += length + strspn(at + length, ", ");
    }
    return true;
}

particle *read_particle(particle_file *file, const table_row *words, fault *why) {
    particle *p = NULL;
    if (words->count != file->width)
        fail(why, "expected %zu values, not %zu", file->width, words->count);
    else
        p = new_particle(file, why);
    bool fixed = false;
    for (size_t i = 0; p && i < file->width; i++) {
        int gives = file->gives[i],
            index = gives == ATOM_TYPE ? index_among_fixed(file, words->cells[i]) : -1;
        if (index >= 0) fixed = true, file->fixed_found |= (uint64_t)1 << index;
        if (gives == ATOM_MOVES)
            fixed |= strchr("Ff0", *words->cells[i]) != NULL;
        else if (gives < ATOM_VALUES && !word_as_number(words, i, &p->values[gives], why))
            fail_at(why, "column %zu", i + 1), p = NULL;
    }
    if (p && fixed) p->values[ATOM_BODY_TYPE] = JO_STATIC;
    return p;
}

bool set_cell(particle_file *file, jo_point a, jo_point b, jo_point origin, fault *why) {
    const double rounding = 1e-9;
    if (fabs(a.y) > rounding * fabs(a.x) || fabs(b.x) > rounding * fabs(b.y))
        return fail(why, "the box is tilted (triclinic), and Jostle's cells are upright");
    file->around.box = area_union(area_around(origin, 0, 0),
                                  area_around((jo_point){origin.x + a.x, origin.y + b.y}, 0, 0));
    return true;
}

static int compare_particles(const void *first, const void *second) {
    const particle *a = first, *b = second;
    double i = a->values[ATOM_ID], k = b->values[ATOM_ID];
    return i != k ? (i > k) - (i < k) : (a->line > b->line) - (a->line < b->line);
}

void sort_particles(particle_file *file) {
    if (file->particles.count)
        qsort(file->particles.items, file->particles.count, sizeof(particle), compare_particles);
}

bool check_frames(const particle_file *file, int64_t count, fault *why) {
    tell_of_frames(file->scene, &file->options, 0, (double)count - 1);
    return !file->options.frame_given || file->options.frame < count ||
           fail(why, "it has no frame %lld; its frames are 0 to %lld",
                (long long)file->options.frame, (long long)count - 1);
}

static bool take_momenta(double *v, fault *why) {
    if (!isnan(v[VX]) || !(fabs(v[ATOM_MOMENTUM_X]) > 0 || fabs(v[ATOM_MOMENTUM_Y]) > 0 ||
                           fabs(v[ATOM_MOMENTUM_Z]) > 0))
        return true;
    v[VX] = v[ATOM_MOMENTUM_X] / v[MASS], v[VY] = v[ATOM_MOMENTUM_Y] / v[MASS];
    v[ATOM_VZ] = v[ATOM_MOMENTUM_Z] / v[MASS];
    return v[MASS] > 0 || fail(why, "it has momenta, but no masses to divide them by");
}

static bool check_flat(const particle_file *file, const double *v, fault *why) {
    const double slight = 1e-3;
    double size = fmax(fmax(v[RADIUS], v[DIAMETER]), file->options.radius);
    if (fabs(v[ATOM_Z] - file->particles.items[0].values[ATOM_Z]) > slight * size)
        return fail(why, "the particles lie at different z, and Jostle has two dimensions");
    if (fabs(v[ATOM_VZ]) > slight * fmax(hypot(v[VX], v[VY]), size))
        return fail(why, "it moves along z, and Jostle has two dimensions");
    if (hypot(v[ATOM_SPIN_X], v[ATOM_SPIN_Y]) > slight * fmax(fabs(v[SPIN]), 1))
        return fail(why, "it turns about x or y, and Jostle has two dimensions");
    return true;
}

static uint32_t color_of(const double *v) {
    uint32_t color = 0;
    for (int i = ATOM_RED; i <= ATOM_BLUE; i++)
        color = color << 8 | (uint32_t)lround(255 * limit(v[i], 0, 1));
    return OWN_COLOR | color;
}

typedef struct {
    size_t rounded, dropped; /* bodies whose outlines a trace doesn't hold: loose ones, and walls */
} losses;

static bool add_particle(const particle_file *file, double *v, losses *lost, fault *why) {
    jo_world *world = file->scene->world;
    jo_body_def def = jo_circle_def(0);
    if (v[ATOM_BODY_TYPE] > JO_DYNAMIC)
        def.type = v[ATOM_BODY_TYPE] < JO_STATIC ? JO_KINEMATIC : JO_STATIC;
    bool is_box = v[ATOM_SHAPE] == JO_BOX && !isnan(v[ATOM_HALF_X]);
    if (v[ATOM_SHAPE] > JO_CIRCLE && !is_box) {
        ++*(def.type == JO_DYNAMIC ? &lost->rounded : &lost->dropped);
        if (def.type != JO_DYNAMIC) return true;
    }
    if (is_box) v[WIDTH] = 2 * v[ATOM_HALF_X], v[HEIGHT] = 2 * v[ATOM_HALF_Y];
    if (isnan(v[RADIUS]) && isnan(v[DIAMETER]) && !is_box && !(file->options.radius > 0))
        return fail(why, "it has no radius or diameter; give one with %s",
                    option_named(file->scene, "radius").text);
    v[MASS] = def.type == JO_DYNAMIC ? v[MASS] * file->mass_unit : NAN;
    v[VX] /= file->time_unit, v[VY] /= file->time_unit, v[SPIN] /= file->time_unit;
    if (!shape_body(v, is_box ? JO_BOX : JO_CIRCLE, &file->options, &def, why)) return false;
    if (!isnan(v[MASS])) def.mass = to_float(v[MASS]), def.density = 1;
    if (!isnan(v[ATOM_RED])) def.tag = color_of(v);
    def.fixed_rotation = v[ATOM_FIXED_ROTATION] > 0;
    def.sensor = v[ATOM_SENSOR] > 0;
    def.one_way = v[ATOM_ONE_WAY] > 0;
    def.apparatus = v[ATOM_APPARATUS] > 0 && def.type == JO_DYNAMIC;
    return succeeded(world, jo_world_add(world, &def, NULL), why);
}

static void tell_what_a_trace_lacks(const particle_file *file, losses lost) {
    scene_warn(file->scene,
               "a trace is not a whole scene: it lacks joints, emitters, forces, layers%s%s, which "
               "a saved scene has",
               isnan(file->around.gravity.x) ? ", gravity, the time step" : "",
               has_column(file, FRICTION) ? ""
                                          : ", materials, and which bodies are sensors or one-way");
    if (lost.rounded || lost.dropped)
        scene_warn(
            file->scene,
            "it holds no outlines, so %zu loose bodies become discs and %zu walls are left out",
            lost.rounded, lost.dropped);
}

bool close_particles(particle_file *file, bool read, fault *why) {
    losses lost = {0};
    sort_particles(file);
    for (size_t i = 0; read && i < file->particles.count; i++) {
        file->line = file->particles.items[i].line;
        read = take_momenta(file->particles.items[i].values, why) &&
               check_flat(file, file->particles.items[i].values, why);
    }
    for (size_t i = 0; read && i < file->particles.count; i++) {
        file->line = file->particles.items[i].line;
        read = add_particle(file, file->particles.items[i].values, &lost, why);
    }
    free(file->particles.items);
    if (!read) return fail_at(why, "line %zu", file->line);
    if (!file->particles.count)
        return fail(why, "it has no particles in this frame; %s chooses another",
                    option_named(file->scene, "frame").text);
    surroundings *around = &file->around;
    if ((around->periodic[0] && !(around->box.max.x > around->box.min.x)) ||
        (around->periodic[1] && !(around->box.max.y > around->box.min.y)))
        return fail(why, "it is periodic, but has no box");
    if (*file->unused.text)
        scene_warn(file->scene, "these columns are not used: %s", file->unused.text);
    around->bare = has_column(file, ATOM_BODY_TYPE) && !lost.dropped;
    if (has_column(file, ATOM_BODY_TYPE)) tell_what_a_trace_lacks(file, lost);
    return check_fixed_found(file, why) && finish_table(file->scene, &file->options, around, why);
}
