/* A text file that only ever holds whole rows, and numbers formatted fast and in no locale. */
#ifndef RECORD_ROWS_H
#define RECORD_ROWS_H

#include "base/fault.h"
#include "base/list.h"

#include <stdint.h>
#include <stdio.h>

/* Significant digits. */
enum { DIGITS_OF_VALUE = 7, DIGITS_OF_PLACE = 12 };
enum { LONGEST_NUMBER = 32, LONGEST_ROW = 64 * LONGEST_NUMBER };

/* Each writes its number and then `after`, and returns the new end. */
char *put_integer(char *at, int64_t value, char after);
char *put_number(char *at, double value, int digits, char after);

/* Of up to JO_MAX_NAME bytes, as a cell of CSV that a spreadsheet doesn't take for a formula. */
char *put_text(char *at, const char *text, char after);

typedef struct {
    FILE *stream; /* NULL when closed */
    char path[4096];
    text_buffer pending;
    int64_t size; /* on disk */
    int error;    /* an errno */
    char spare[LONGEST_ROW];
} row_file;

bool rows_open(row_file *file, const char *path, fault *why);
/* To go on from the end of a regular file. The caller sets its `size`. */
bool rows_append(row_file *file, const char *path, fault *why);
/* Room for one row. A failure is kept for the next flush. */
char *row_begin(row_file *file);
/* The row's last character becomes its line end. */
void row_end(row_file *file, char *end);
void rows_add(row_file *file, const char *line);
/* If the disk is full, cuts the file back to the last flush. */
bool rows_flush(row_file *file, fault *why);
bool rows_close(row_file *file, fault *why);

#endif
