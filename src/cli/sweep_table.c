#include "sweep_table.h"

#include "base/saving.h"
#include "base/text.h"
#include "scene/table/cells.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* At the commas that are outside brackets. */
static GPtrArray *split_values(const char *text) {
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    const char *start = text;
    for (int depth = 0; *start; text++) {
        depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
        if (*text && (*text != ',' || depth > 0)) continue;
        g_ptr_array_add(values, g_strstrip(g_strndup(start, (size_t)(text - start))));
        start = text + (*text != 0);
    }
    return values;
}

bool plan_sweep(sweep_table *t, const options *o, fault *why) {
    *t = (sweep_table){o, .run_count = (size_t)o->seeds};
    for (size_t i = 0; i < o->varied.count; i++) {
        const char *sign = strchr(o->varied.items[i], '=');
        t->keys[i] = g_strndup(o->varied.items[i], (size_t)(sign - o->varied.items[i]));
        t->values[t->key_count++] = split_values(sign + 1);
        for (size_t k = 0; k < i; k++)
            if (!strcmp(t->keys[k], t->keys[i]))
                return fail(why, "--vary has %s twice", t->keys[i]);
        if ((t->run_count *= t->values[i]->len) > MOST_RUNS)
            return fail(why, "a sweep has at most %d runs", MOST_RUNS);
    }
    t->rows = g_new0(sweep_row, t->run_count);
    return true;
}

const char *value_in_run(const sweep_table *t, size_t run, size_t key) {
    run /= (size_t)t->options->seeds;
    for (size_t later = key + 1; later < t->key_count; later++) run /= t->values[later]->len;
    return t->values[key]->pdata[run % t->values[key]->len];
}

uint64_t seed_of_run(const sweep_table *t, size_t run) {
    return load_options_of(t->options).seed + run % (size_t)t->options->seeds;
}

char *path_in_run(const sweep_table *t, size_t run, const char *path) {
    if (!path) return NULL;
    const char *dot = strrchr(path, '.'),
               *end = dot && !strpbrk(dot, "/\\") ? dot : path + strlen(path);
    GString *own = g_string_new_len(path, end - path);
    for (size_t key = 0; key < t->key_count; key++) {
        g_string_append_uri_escaped(g_string_append_c(own, '-'), t->keys[key], NULL, true);
        g_string_append_uri_escaped(g_string_append_c(own, '='), value_in_run(t, run, key), "+,",
                                    true);
    }
    g_string_append_printf(own, "-seed=%llu%s", (unsigned long long)seed_of_run(t, run), end);
    return g_string_free(own, false);
}

/* A number stays one, even with a minus sign. */
static void add_cell(GString *line, const char *text) {
    char cell[LONGEST_ROW], *end;
    g_ascii_strtod(text, &end);
    if (*end) put_text(cell, text, 0);
    g_string_append_printf(line, "%s,", *end ? cell : text);
}

/* Its varied values and its seed, each with a comma. */
static GString *start_of_row(const sweep_table *t, size_t run) {
    GString *line = g_string_new(NULL);
    for (size_t key = 0; key < t->key_count; key++) add_cell(line, value_in_run(t, run, key));
    g_string_append_printf(line, "%llu,", (unsigned long long)seed_of_run(t, run));
    return line;
}

/* No two columns have one name, though a scene's parameter may be named as a result is. */
static void add_own_name(GString *line, const sweep_table *t, const char *name) {
    bool taken = false;
    for (size_t key = 0; key < t->key_count; key++) taken |= !strcmp(t->keys[key], name);
    add_cell(line, say("%s%s", name, taken ? "_result" : "").text);
}

static GString *header_of(const sweep_table *t) {
    GString *line = g_string_new(NULL);
    for (size_t key = 0; key < t->key_count; key++) add_cell(line, t->keys[key]);
    add_own_name(line, t, "seed");
    for (size_t i = 0; i < t->result_count; i++) add_own_name(line, t, t->results[i]);
    return g_string_append(line, "warned,sweep\n");
}

static void take_row(sweep_table *t, GHashTable *runs, char *line) {
    table_row cells;
    size_t first = t->key_count + 1;
    g_autoptr(GString) start = g_string_new(NULL);
    if (!split_row(&line, &(size_t){0}, ',', &cells, &(fault){0}) ||
        cells.count != first + t->result_count + 2)
        return;
    for (size_t i = 0; i < first; i++) add_cell(start, cells.cells[i]);
    sweep_row *row = g_hash_table_lookup(runs, start->str);
    if (!row) return;
    for (size_t i = 0; i < t->result_count; i++)
        row->values[i] =
            *cells.cells[first + i] ? g_ascii_strtod(cells.cells[first + i], NULL) : NAN;
    row->warned = *cells.cells[cells.count - 2] == '1';
    row->done = true;
}

/* A last row that a kill cut short is dropped from `text`. */
static bool take_old_rows(sweep_table *t, char *text, const char *header, fault *why) {
    g_autoptr(GHashTable) runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool same = g_str_has_prefix(text, header);
    if (same && !g_str_has_suffix(text, t->mark.text)) strrchr(text, '\n')[1] = 0;
    for (size_t run = 0; run < t->run_count; run++)
        g_hash_table_insert(runs, g_string_free(start_of_row(t, run), false), &t->rows[run]);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines + 1; same && *line; line++) {
        if (!strncmp(*line, header, strlen(header) - 1))
            continue; /* of a shard that has been joined on */
        same = !**line || g_str_has_suffix(*line, t->mark.text);
        take_row(t, runs, *line);
    }
    return same || fail(why,
                        "%s is not from this sweep, with this scene and these options; move it "
                        "away, or give another name",
                        t->options->csv);
}

/* One sweep at a time has the file. While it waited, the other may have replaced it. */
static bool take_turn(sweep_table *t, const char *path, fault *why) {
    for (;;) {
        if (!rows_append(&t->file, path, why)) return false;
        int file = fileno(t->file.stream);
        if (!is_held_by_another(file) && (leads_to(path, file) || !stamp_of(path).number))
            return true;
        if (leads_to(path, file))
            fprintf(stderr, "jostle: waiting for another sweep to finish %s\n", path);
        await_file(file);
        rows_close(&t->file, why);
    }
}

/* Sets `*tidy` to whether rows can be added to the file as it was. If not, it has been replaced. */
static bool read_sweep_file(sweep_table *t, const char *header, bool *tidy, fault *why) {
    const char *path = t->options->csv;
    text_buffer old = {0};
    bool done = read_file(path, &old, why);
    g_autoptr(GString) raw = g_string_new_len(old.items, (gssize)old.count);
    done = (done && decode_text(&old, why)) || fail_at(why, "%s", path);
    done = done && (!old.count || take_old_rows(t, old.items, header, why));
    g_autoptr(GString) kept = g_string_new(done && old.count ? g_strchomp(old.items) : "");
    if (kept->len) g_string_append_c(kept, '\n');
    free(old.items);
    *tidy = g_string_equal(raw, kept);
    t->file.size = (int64_t)raw->len;
    return done && (*tidy || save_bytes(path, kept->str, kept->len, why));
}

bool open_sweep_file(sweep_table *t, fault *why) {
    const char *path = t->options->csv;
    g_autoptr(GString) header = header_of(t);
    bool tidy =
        is_inherited(path) || (file_exists(path) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
    if (tidy && !rows_open(&t->file, path, why)) return false;
    while (!tidy)
        if (!rows_close(&t->file, why) || !take_turn(t, path, why) ||
            !read_sweep_file(t, header->str, &tidy, why))
            return false;
    if (!t->file.size) rows_add(&t->file, g_strchomp(header->str));
    return rows_flush(&t->file, why);
}

bool add_sweep_row(sweep_table *t, size_t run, fault *why) {
    g_autoptr(GString) line = start_of_row(t, run);
    sweep_row *row = &t->rows[run];
    for (size_t i = 0; i < t->result_count; i++)
        g_string_append_printf(line, "%s,",
                               isfinite(row->values[i]) ? say("%.7g", row->values[i]).text : "");
    g_string_append_printf(line, "%d,%s", row->warned, t->mark.text);
    if (line->len + 2 > LONGEST_ROW) return fail(why, "the varied values are too long for a row");
    rows_add(&t->file, line->str);
    row->done = true;
    return rows_flush(&t->file, why);
}

bool close_sweep(sweep_table *t, fault *why) {
    for (size_t i = 0; i < t->key_count; i++) g_free(t->keys[i]), g_ptr_array_unref(t->values[i]);
    g_free(t->rows);
    return rows_close(&t->file, why);
}
