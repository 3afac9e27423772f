/* The command line, parsed and checked. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "record/recorder.h"
#include "scene/load_options.h"

#include <jostle/jostle.h>
#include <stdint.h>

typedef enum {
    COMMAND_WINDOW,
    COMMAND_RUN,
    COMMAND_STRESS,
    COMMAND_SCENES,
    COMMAND_SWEEP
} command_kind;
enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

typedef struct {
    uint32_t items[64];
    size_t count;
} count_list;

/* A number that wasn't given is negative. */
typedef struct {
    command_kind command;
    char **words; /* argv */
    const char *scene;
    int64_t steps, count, seed, threads, substeps, every, network_every, seeds, frame;
    double seconds, budget_ms, ui_scale, time_step, scale, radius;
    override_list overrides, varied;
    int simd, broad_phase, material, theme;
    int size[2], shard[2];
    count_list counts;
    const char *columns, *fixed_types, *out, *records[RECORD_KINDS], *report, *screenshot, *video,
        *csv;
    bool check_step, json, no_room, window, paused, recover, help, version;
} options;

extern const char *const simd_words[];

bool parse_options(options *o, char **argv, fault *why);
void print_help(command_kind command);

load_options load_options_of(const options *o);
bool check_outputs_writable(const options *o, fault *why);
/* Whether one of the output files is standard output. */
bool prints_a_file(const options *o);

#endif
