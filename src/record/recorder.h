/* The records of a run, streamed to files. docs/statistics.md defines the columns. */
#ifndef RECORD_RECORDER_H
#define RECORD_RECORDER_H

#include "record/trace_frames.h"
#include "rows.h"
#include "timing.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef enum {
    RECORD_STATS,
    RECORD_CONTACTS,
    RECORD_NETWORK,
    RECORD_TRACE,
    RECORD_JOINTS,
    RECORD_SENSORS,
    RECORD_REGIONS,
    RECORD_KINDS
} record_kind;

extern const char *const record_names[RECORD_KINDS];

typedef struct {
    const char *paths[RECORD_KINDS]; /* NULL: not wanted */
    int64_t every;         /* steps between the rows of a body, joint or slice; 1 or more */
    int64_t network_every; /* 0: only at the last step */
} record_plan;

/* A zeroed one records nothing. */
typedef struct {
    row_file files[RECORD_KINDS];
    bool on;
    trace_format trace;
    int64_t every, network_every;
    int64_t network_step; /* the last that has its rows; else -1 */
    jo_point xyz_offset;
    double flushed_at;
} recorder;

/* Changes no file unless all of them can be written. */
bool recorder_start(recorder *r, scene *s, const record_plan *plan, fault *why);
/* After a step. `stats` is needed only for that record. A failure stops the recorder. */
bool recorder_step(recorder *r, scene *s, const jo_stats *stats, step_cost cost, fault *why);
/* In all its files. */
int64_t recorded_bytes(const recorder *r);
bool recorder_flush(recorder *r, fault *why);
/* Writes the contacts that are still open, and closes the files. */
bool recorder_stop(recorder *r, jo_world *world, fault *why);

#endif
