#include "cells.h"

#include <ctype.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The length of the space at `text`: plain, or one of the no-break ones. */
static size_t space_at(const char *text, char separator) {
    if (*text == ' ' || (*text == '\t' && separator != '\t')) return 1;
    if (!strncmp(text, "\xC2\xA0", 2)) return 2;
    return !strncmp(text, "\xE2\x80\xAF", 3) || !strncmp(text, "\xE2\x80\x8B", 3) ? 3 : 0;
}

static char *skip_spaces(char *text, char separator) {
    for (size_t length; (length = space_at(text, separator));) text += length;
    return text;
}

/* Copies a quoted text to `*to`. Returns where it ends, or NULL if it never does. */
static char *unquote(char *from, char **to, size_t *line) {
    for (from++; *from; *(*to)++ = *from++) {
        *line += *from == '\n';
        if (*from == '"' && *++from != '"') return from;
    }
    return NULL;
}

static bool ends_cell(char c, char separator) {
    return !c || c == '\n' || c == separator || (separator == ' ' && c == '\t');
}

static void trim_end(char *cell) {
    char *end = cell;
    for (char *at = cell; *(at = skip_spaces(at, 0));) end = ++at;
    *end = 0;
}

bool split_row(char **text, size_t *line, char separator, table_row *row, fault *why) {
    char *from = *text, last;
    size_t index = 0, first_line = *line;
    row->count = 0;
    do {
        char *cell = from = skip_spaces(from, separator), *to = cell;
        if (*from == '"' && !(from = unquote(from, &to, line)))
            return fail(why, "line %zu: a closing quote is missing", first_line);
        while (!ends_cell(*from, separator)) *to++ = *from++;
        last = *from;
        from += last != 0;
        *to = 0;
        trim_end(cell = skip_spaces(cell, 0));
        if (*cell && index >= MAX_CELLS)
            return fail(why, "line %zu: a table has at most %d columns", first_line, MAX_CELLS);
        if (index < MAX_CELLS) row->cells[index] = cell;
        index++;
        if (*cell) row->count = index;
    } while (last && last != '\n');
    *text = from;
    ++*line;
    return true;
}

/* Whether the digits before `end` are in groups of three, parted by `mark`. */
static bool is_grouped(const char *text, const char *end, char mark) {
    text += *text == '-' || *text == '+';
    size_t first = strspn(text, "0123456789");
    if (first < 1 || first > 3 || *text == '0' || text + first == end) return false;
    for (text += first; text < end; text += 4)
        if (*text != mark || strspn(text + 1, "0123456789") != 3) return false;
    return text == end;
}

/* In ASCII, with spaces and apostrophes between digits as '_'. */
static bool simplify(const char *cell, char *text, size_t size) {
    size_t length = 0;
    cell += *cell == '\''; /* A spreadsheet's mark for a number kept as text. */
    for (size_t skip; *cell; cell += skip) {
        if (length + 1 == size) return false;
        bool minus = !strncmp(cell, "\xE2\x88\x92", 3) || !strncmp(cell, "\xE2\x80\x93", 3);
        skip = minus ? 3 : *cell == '\'' ? 1 : space_at(cell, 0);
        text[length++] = (char)(minus                                  ? '-'
                                : skip                                 ? '_'
                                : tolower((unsigned char)*cell) == 'd' ? 'e'
                                                                       : *cell);
        skip += !skip;
    }
    text[length] = 0;
    return length > 0 && strspn(text, "0123456789+-.,_eE") == length;
}

static bool note_mark(number_style *style, const char *cell, char mark, bool could_group,
                      size_t line, fault *why) {
    if (style->decimal_mark && style->decimal_mark != mark)
        return fail(why,
                    "\"%s\" has a decimal %s, but line %zu has a %s; use one of them, and no "
                    "thousands separators",
                    cell, mark == ',' ? "comma" : "point", style->mark_line,
                    mark == ',' ? "point" : "comma");
    if (!style->decimal_mark) {
        style->decimal_mark = mark;
        style->mark_line = line;
        /* Between semicolons a comma is usual, and elsewhere a point. */
        if (could_group && (mark == ',') != (style->separator == ';')) {
            snprintf(style->doubtful, sizeof style->doubtful, "%s", cell);
            style->doubtful_line = line;
        }
    }
    if (!could_group) style->doubtful_line = 0;
    return true;
}

bool parse_cell_number(const char *cell, size_t line, number_style *style, double *value,
                       fault *why) {
    char text[400], *end = text;
    bool valid = simplify(cell, text, sizeof text);
    if (valid) {
        char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
        char *mark = point && (!comma || point > comma) ? point : comma,
             *whole_end = mark ? mark : text + strlen(text);
        char *group = strpbrk(text, ".,_");
        char grouping = (char)(group && group < whole_end ? *group : 0);
        valid =
            !grouping || (is_grouped(text, whole_end, grouping) && (!mark || *mark != grouping));
        if (valid && mark &&
            !note_mark(style, cell, *mark, is_grouped(text, text + strlen(text), *mark), line, why))
            return false;
        for (const char *from = text; *from; from++)
            if (*from != grouping || from >= whole_end) *end++ = (char)(from == mark ? '.' : *from);
        *end = 0;
        *value = g_ascii_strtod(text, &end);
    }
    return (valid && end != text && !*end && isfinite(*value)) ||
           fail(why, "expected a number, not \"%.60s\"", cell);
}

bool check_number_style(const number_style *style, fault *why) {
    return !style->doubtful_line ||
           fail(why,
                "line %zu: \"%s\" is ambiguous: its mark could part decimals or thousands; write "
                "decimals with a %s",
                style->doubtful_line, style->doubtful, style->separator == ';' ? "comma" : "point");
}
