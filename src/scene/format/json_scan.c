#include "json_scan.h"

#include <glib.h>
#include <string.h>

char scan_peek(scanner *s) {
    for (; *s->at == ' ' || *s->at == '\t' || *s->at == '\n'; s->at++) s->line += *s->at == '\n';
    return *s->at;
}

static bool unexpected(const scanner *s, const char *wanted, fault *why) {
    const char *hint = *s->at == '#' ? " (a comment starts with //)"
                       : *s->at == '\'' || !strncmp(s->at, "\xE2\x80", 2)
                           ? " (JSON's quotes are straight and double)"
                           : "";
    if (!*s->at) return fail(why, "line %zu: expected %s, but the text ends", s->line, wanted);
    int shown = (int)strcspn(s->at, "\n");
    return fail(why, "line %zu: expected %s, not `%.*s`%s", s->line, wanted,
                shown < 24 ? shown : 24, s->at, hint);
}

bool scan_expect(scanner *s, char wanted, const char *purpose, fault *why) {
    if (scan_peek(s) != wanted) return unexpected(s, purpose, why);
    s->at += wanted != 0;
    return true;
}

static bool skip_string(scanner *s, fault *why) {
    for (s->at++;; s->at += s->at[1] && s->at[1] != '\n' ? 2 : 1) {
        s->at += strcspn(s->at, "\"\\\n");
        if (*s->at != '\\') break;
    }
    if (*s->at != '"') return fail(why, "line %zu: a closing quote is missing", s->line);
    s->at++;
    return true;
}

static bool skip_bracketed(scanner *s, fault *why) {
    scanner opened[MAX_NESTING];
    int depth = 0;
    do {
        s->at += strcspn(s->at, "[]{}\"\n");
        char next = *s->at;
        if (next == '"') {
            if (!skip_string(s, why)) return false;
            continue;
        }
        if (next == '[' || next == '{') {
            if (depth == MAX_NESTING)
                return fail(why, "line %zu: brackets are nested deeper than the limit of %d",
                            s->line, MAX_NESTING);
            opened[depth++] = *s;
        } else if (next == '\n') {
            s->line++;
        } else if (depth > 0 && next != (*opened[--depth].at == '[' ? ']' : '}')) {
            return fail(why, "line %zu: the %c from line %zu is not closed", s->line,
                        *opened[depth].at, opened[depth].line);
        }
        s->at++;
    } while (depth > 0);
    return true;
}

bool scan_skip(scanner *s, fault *why) {
    char first = scan_peek(s);
    if (first == '"') return skip_string(s, why);
    if (first == '[' || first == '{') return skip_bracketed(s, why);
    size_t length = strcspn(s->at, ",]} \t\n");
    if (!length || first == '/') return unexpected(s, "a value", why);
    s->at += length;
    return true;
}

json_t *scan_value(scanner *s, fault *why) {
    scan_peek(s);
    scanner start = *s;
    if (!scan_skip(s, why)) return NULL;
    if (s->at - start.at > MAX_VALUE_BYTES) {
        fail(why, "line %zu: a value is longer than the limit of %d bytes", start.line,
             MAX_VALUE_BYTES);
        return NULL;
    }
    json_error_t error;
    json_t *value =
        json_loadb(start.at, (size_t)(s->at - start.at),
                   JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    if (!value)
        fail(why, "line %zu: not valid JSON: %s",
             start.line + (size_t)(error.line > 0 ? error.line - 1 : 0),
             json_error_code(&error) == json_error_null_character ? "text can't hold \\u0000"
                                                                  : error.text);
    return value;
}

bool scan_next(scanner *s, char closing, bool first, bool *more, fault *why) {
    *more = scan_peek(s) != closing;
    s->at += !*more;
    if (!*more || first) return true;
    return scan_expect(s, ',', closing == ']' ? "a comma or ]" : "a comma or }", why);
}

/* Of a comment or a no-break space that starts there; else 0. */
static size_t length_of_aside(const char *at) {
    if (at[0] == '/' && at[1] == '/') return strcspn(at, "\n");
    if (at[0] == '\xC2' && at[1] == '\xA0') return 2;
    if (at[0] != '/' || at[1] != '*') return 0;
    const char *end = strstr(at + 2, "*/");
    return end ? (size_t)(end + 2 - at) : strlen(at);
}

bool blank_asides(char *text) {
    bool commented = false;
    char *last = NULL,
         *comma = NULL; /* the last that isn't blank; and it, if it is a comma after a value */
    for (char *at = text; *at; at++) {
        commented |= *at == '/';
        for (size_t left = length_of_aside(at); left-- > 0;)
            if (at[left] != '\n') at[left] = ' ';
        if (g_ascii_isspace(*at)) continue;
        if (comma && (*at == ']' || *at == '}')) *comma = ' ';
        comma = *at == ',' && last && !strchr("[{,", *last) ? at : NULL;
        last = at;
        if (*at != '"') continue;
        while (at[1] && *++at != '"' && *at != '\n') at += *at == '\\' && at[1];
    }
    return commented;
}
