#include "arithmetic.h"

#include "numbers.h"
#include "phrase.h"

#include <glib.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *at;
    int depth;
    const named_number *names;
    size_t count;
    bool broken;
} sum_reader;

static double give_up(sum_reader *r) {
    r->broken = true;
    return NAN;
}

static bool take(sum_reader *r, const char *word) {
    r->at += strspn(r->at, " ");
    if (g_ascii_strncasecmp(r->at, word, strlen(word))) return false;
    r->at += strlen(word);
    return true;
}

size_t length_of_name(const char *text) {
    const char *end = text;
    while (*end == '_' ||
           (end > text ? g_unichar_isalnum : g_unichar_isalpha)(g_utf8_get_char_validated(end, -1)))
        end = g_utf8_next_char(end);
    return (size_t)(end - text);
}

// NOLINTBEGIN(misc-no-recursion): `depth` bounds it.
static double read_sum(sum_reader *r);
static double read_power(sum_reader *r);

static double read_atom(sum_reader *r) {
    if (take(r, "(")) {
        double inside = read_sum(r);
        return take(r, ")") ? inside : give_up(r);
    }
    size_t length = length_of_name(r->at);
    for (const named_number *n = r->names; r->count && n < r->names + r->count; n++)
        if (strlen(n->name) == length && !strncmp(n->name, r->at, length))
            return r->at += length, n->value;
    if (take(r, "pi") || take(r, "π")) return PI;
    if (take(r, "sqrt")) return sqrt(read_power(r));
    if (take(r, "sin")) return sin(read_power(r) * PI / 180);
    if (take(r, "cos")) return cos(read_power(r) * PI / 180);
    if (take(r, "tan")) return tan(read_power(r) * PI / 180);
    const char *start = r->at;
    double number = g_ascii_strtod(start, (char **)&r->at);
    return r->at == start ? give_up(r) : number;
}

static double read_power(sum_reader *r) {
    enum { DEEPEST = 40 };
    if (++r->depth > DEEPEST) return give_up(r);
    double value = take(r, "-") || take(r, "−") ? -read_power(r) : read_atom(r);
    if (take(r, "^")) value = pow(value, read_power(r));
    r->depth--;
    return value;
}

static double read_product(sum_reader *r) {
    for (double value = read_power(r);;) {
        if (take(r, "*") || take(r, "×"))
            value *= read_power(r);
        else if (take(r, "/"))
            value /= read_power(r);
        else
            return value;
    }
}

static double read_sum(sum_reader *r) {
    for (double value = read_product(r);;) {
        if (take(r, "+"))
            value += read_product(r);
        else if (take(r, "-") || take(r, "−"))
            value -= read_product(r);
        else
            return value;
    }
}
// NOLINTEND(misc-no-recursion)

/* As in 1,500, which is a thousand times more in one country than in the next. */
static bool has_doubtful_comma(const char *text) {
    for (const char *mark = text; (mark = strchr(mark, ',')); mark++) {
        const char *first = mark;
        while (first > text && g_ascii_isdigit(first[-1])) first--;
        if (first < mark && mark - first <= 3 && *first != '0' &&
            strspn(mark + 1, "0123456789") == 3)
            return true;
    }
    return false;
}

bool evaluate(const char *text, double *value, fault *why) {
    return evaluate_with(text, NULL, 0, value, why);
}

bool evaluate_with(const char *text, const named_number *names, size_t count, double *value,
                   fault *why) {
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    sum_reader r = {plain, 0, names, count};
    double result = read_sum(&r);
    const char *rest = text + (r.at - plain) + strspn(r.at, " ");
    if (has_doubtful_comma(text))
        return fail(why, "\"%.60s\" is ambiguous: its comma could part decimals or thousands",
                    text);
    if (*rest && rest == text) return fail(why, "expected a number or a sum, not \"%.60s\"", text);
    if (*rest || r.broken)
        return fail(why, "expected a number or a sum, but \"%.60s\" goes wrong at %s", text,
                    *rest ? say("\"%.20s\"", rest).text : "its end");
    if (!isfinite(result)) return fail(why, "\"%.60s\" comes to no finite number", text);
    *value = result;
    return true;
}
