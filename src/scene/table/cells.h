/* Rows, cells and numbers, as spreadsheets and other programs write them. */
#ifndef SCENE_CELLS_H
#define SCENE_CELLS_H

#include "base/fault.h"

#include <jostle/jostle.h>

enum { MAX_CELLS = 256 };

typedef struct {
    char *cells[MAX_CELLS];
    size_t count; /* up to the last cell that isn't empty */
} table_row;

/* Splits one row in place, and moves `*text` and `*line` past it. The separator ' ' stands for any
 * run of spaces and tabs. */
bool split_row(char **text, size_t *line, char separator, table_row *row, fault *why);

/* What a table has shown of how it writes numbers. */
typedef struct {
    char separator;
    char decimal_mark; /* 0 until one is seen */
    size_t mark_line;
    char doubtful[40]; /* such as 1,234, while no other number has settled what its comma means */
    size_t doubtful_line;
} number_style;

bool parse_cell_number(const char *cell, size_t line, number_style *style, double *value,
                       fault *why);
/* After the last row: fails if the numbers could be read in two ways. */
bool check_number_style(const number_style *style, fault *why);

#endif
