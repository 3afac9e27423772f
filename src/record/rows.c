#include "rows.h"

#include "base/files.h"
#include "base/saving.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double powers_of_ten[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                       1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};

/* Exactly `count` digits, two at a time. */
static char *put_digits(char *at, uint64_t value, int count) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    int left = count;
    for (; left >= 2; left -= 2, value /= 100) memcpy(at + left - 2, pairs + 2 * (value % 100), 2);
    if (left) *at = (char)('0' + value);
    return at + count;
}

static int digits_in(uint64_t value) {
    int guess = (64 - __builtin_clzll(value | 1)) * 1233 >> 12; /* 1233 / 4096 is log10(2) */
    return guess + ((value | 1) >= (uint64_t)powers_of_ten[guess]);
}

char *put_integer(char *at, int64_t value, char after) {
    uint64_t size = (uint64_t)llabs(value);
    *at = '-';
    at = put_digits(at + (value < 0), size, digits_in(size));
    *at = after;
    return at + 1;
}

char *put_number(char *at, double value, int digits, char after) {
    double size = fabs(value);
    if (size == 0) return put_integer(at, 0, after);
    if (!(size >= 1e-6 && size < 1e15))
        return at + snprintf(at, LONGEST_NUMBER, "%.*g%c", digits, value, after);
    int decimals =
        digits - (digits_in((uint64_t)(size * (size < 1 ? 1e7 : 1))) - (size < 1 ? 7 : 0));
    decimals = decimals < 0 ? 0 : decimals;
    uint64_t scaled = (uint64_t)(size * powers_of_ten[decimals] + 0.5);
    int count = digits_in(scaled) > decimals ? digits_in(scaled) : decimals + 1;
    int whole = count - decimals;
    *at = '-';
    at += value < 0;
    char *end = put_digits(at + 1, scaled, count);
    for (int i = 0; i < whole; i++) at[i] = at[i + 1];
    at[whole] = '.';
    while (end[-1] == '0') end--;
    end -= end[-1] == '.';
    *end = after;
    return end + 1;
}

char *put_text(char *at, const char *text, char after) {
    bool quoted = strpbrk(text, ",;\"\n\r\t");
    const char *first = text + strspn(text, " \t\r\n");
    if (quoted) *at++ = '"';
    if (*first && strchr("=+-@", *first)) *at++ = '\'';
    for (size_t i = 0; text[i] && i < JO_MAX_NAME; i++) {
        if (text[i] == '"') *at++ = '"';
        *at++ = text[i];
    }
    if (quoted) *at++ = '"';
    *at = after;
    return at + 1;
}

static bool adopt_stream(row_file *file, FILE *stream, const char *path, fault *why) {
    *file = (row_file){.stream = stream};
    if (!file->stream) return fail_to_write(why, path);
    setvbuf(file->stream, NULL, _IONBF, 0);
    snprintf(file->path, sizeof file->path, "%s", path);
    return true;
}

bool rows_open(row_file *file, const char *path, fault *why) {
    return adopt_stream(file, open_output(path), path, why);
}

bool rows_append(row_file *file, const char *path, fault *why) {
    return adopt_stream(file, fopen(path, "ab"), path, why);
}

char *row_begin(row_file *file) {
    if (!file->error && !LIST_RESERVE(file->pending, file->pending.count + LONGEST_ROW))
        file->error = ENOMEM;
    return file->error ? file->spare : file->pending.items + file->pending.count;
}

void row_end(row_file *file, char *end) {
    end[-1] = '\n';
    if (!file->error) file->pending.count = (size_t)(end - file->pending.items);
}

void rows_add(row_file *file, const char *line) {
    char *at = row_begin(file);
    row_end(file, at + snprintf(at, LONGEST_ROW, "%s\n", line));
}

/* A kill can stop a write between two pages of the file. So each write starts just before a page's
 * end, with the row that crosses it, which leaves a kill the least time to cut that row. */
static bool write_pending(row_file *file) {
    enum { PAGE = 4096 };
    const char *text = file->pending.items;
    for (size_t done = 0, end; done < file->pending.count; done = end) {
        end = done + 1;
        while (text[end - 1] != '\n') end++;
        size_t page_end = end + PAGE - 1 - ((size_t)file->size + end + PAGE - 1) % PAGE;
        end = page_end < file->pending.count ? page_end : file->pending.count;
        while (text[end - 1] != '\n') end--;
        if (fwrite(text + done, 1, end - done, file->stream) < end - done) return false;
    }
    return true;
}

bool rows_flush(row_file *file, fault *why) {
    if (write_pending(file)) {
        file->size += (int64_t)file->pending.count;
    } else {
        file->error = errno ? errno : EIO;
        /* A device or a pipe cannot be cut, and needn't be. */
        if (!is_inherited(file->path)) (void)!ftruncate(fileno(file->stream), (off_t)file->size);
    }
    file->pending.count = 0;
    errno = file->error;
    return !file->error || fail_to_write(why, file->path);
}

bool rows_close(row_file *file, fault *why) {
    if (!file->stream) return true;
    bool done = rows_flush(file, why);
    if (fclose(file->stream) != 0 && done) done = fail_to_write(why, file->path);
    free(file->pending.items);
    file->pending = (text_buffer){0};
    file->stream = NULL;
    return done;
}
