/* The columns of the records, as they lie in the library's structs. docs/statistics.md defines
 * them. */
#ifndef RECORD_COLUMNS_H
#define RECORD_COLUMNS_H

#include <stddef.h>

typedef enum {
    AS_DOUBLE,
    AS_FLOAT,
    AS_COUNT /* a size_t */,
    AS_ID,
    AS_INT,
    AS_STEP,
    AS_BOOL
} column_type;

typedef struct {
    const char *name; /* NULL ends a table */
    size_t offset;
    column_type type;
} struct_column;

/* Of jo_stats: those that come after `step` and `time` and before the timings, and those that come
 * last. */
extern const struct_column stats_columns[], later_stats_columns[];
/* Of jo_bulk, after its position and count. */
extern const struct_column bulk_columns[];

#endif
