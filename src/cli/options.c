#include "options.h"

#include "scene/materials.h"

#include "base/files.h"
#include "base/numbers.h"
#include "base/saving.h"
#include "base/suggestion.h"
#include "record/capacity.h"
#include "scene/builtin/catalog.h"
#include "scene/format/schema.h"
#include "scene/link.h"
#include "scene/load.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const simd_words[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", "wasm", NULL};
static const char *const broad_phase_words[] = {"quadtree", "brute", NULL};
static const char *const command_words[] = {"", "run", "stress", "scenes", "sweep"};

enum {
    WINDOW = 1 << COMMAND_WINDOW,
    RUN = 1 << COMMAND_RUN,
    STRESS = 1 << COMMAND_STRESS,
    SCENES = 1 << COMMAND_SCENES,
    SWEEP = 1 << COMMAND_SWEEP,
    PLAY = WINDOW | RUN,
    ANY = PLAY | STRESS | SWEEP
};

typedef struct {
    const char *name, *argument;
    unsigned commands;
    enum { FLAG, WHOLE, REAL, WORD, TEXT, OUTPUT, COUNTS, SIZE, PAIRS, SHARD } kind;
    size_t offset;
    const char *help;
    double low, high;
    const char *const *words;
} option_row;

#define AT(member) offsetof(options, member)
static const option_row table[] = {
    {"--steps", "N", PLAY | SWEEP, WHOLE, AT(steps),
     "stop after N steps (600, or what an experiment needs)", 0, 1e15},
    {"--seconds", "T", PLAY | SWEEP, REAL, AT(seconds), "stop after T simulated seconds", 0, 1e13},
    {"--time-step", "T", ANY, REAL, AT(time_step), "seconds in a step, in place of the scene's",
     JO_MIN_STEP, JO_MAX_STEP},
    {"--set", "KEY=VALUE", ANY, PAIRS, AT(overrides),
     "a scene's key, its grains' material, or one of its parameters"},
    {"--vary", "KEY=A,B,...", SWEEP, PAIRS, AT(varied), "as --set, with each value in turn"},
    {"--seeds", "N", SWEEP, WHOLE, AT(seeds), "runs of each combination, from --seed on (1)", 1,
     10000},
    {"--shard", "I/N", SWEEP, SHARD, AT(shard), "make every Nth run, from run I, counted from 0", 0,
     100000},
    {"--check-step", NULL, RUN, FLAG, AT(check_step),
     "repeat it with shorter steps, and say which results moved"},
    {"--count", "N", PLAY | SWEEP, WHOLE, AT(count), "the size of a built-in scene", 1,
     JO_MAX_BODIES},
    {"--seed", "S", ANY, WHOLE, AT(seed), "the random seed of a built-in scene, or of fills (1)", 0,
     9e18},
    {"--columns", "A,B,...", ANY, TEXT, AT(columns), "the columns of a table that has no header"},
    {"--frame", "N", ANY, WHOLE, AT(frame), "which frame of a table (the first)", 0, 1e15},
    {"--scale", "METRES", ANY, REAL, AT(scale), "the size of a table's unit of length (1)", 1e-12,
     1e5},
    {"--radius", "R", ANY, REAL, AT(radius), "in that unit, for a table that has none", 1e-12,
     1e12},
    {"--fixed-types", "A,B,...", ANY, TEXT, AT(fixed_types),
     "the atom types of a LAMMPS or XYZ file that never move"},
    {"--no-room", NULL, ANY, FLAG, AT(no_room), "put no walls around a table's bodies"},
    {"--material", "NAME", ANY, WORD, AT(material),
     "of every dynamic body: plain, rubber, wood, steel or ice", .words = material_words},
    {"--threads", "N", ANY, WHOLE, AT(threads), "(one for each core, fewer in small worlds)", 1,
     JO_MAX_THREADS},
    {"--simd", "SET", ANY, WORD, AT(simd), "auto, scalar, sse2, avx2, avx512 or neon",
     .words = simd_words},
    {"--substeps", "N", ANY, WHOLE, AT(substeps), "in place of the scene's", 1, JO_MAX_SUBSTEPS},
    {"--broad-phase", "KIND", ANY, WORD, AT(broad_phase), "quadtree, or brute to test every pair",
     .words = broad_phase_words},
    {"--out", "F.json", PLAY | SWEEP, OUTPUT, AT(out), "save the scene at the end"},
    {"--stats", "F.csv", PLAY | SWEEP, OUTPUT, AT(records[RECORD_STATS]), "a row for each step"},
    {"--contacts", "F.csv", PLAY | SWEEP, OUTPUT, AT(records[RECORD_CONTACTS]),
     "a row for each contact, over its life"},
    {"--network", "F.csv", PLAY | SWEEP, OUTPUT, AT(records[RECORD_NETWORK]),
     "a row for each contact at the last step"},
    {"--trace", "F", PLAY | SWEEP, OUTPUT, AT(records[RECORD_TRACE]),
     "every body's state, as .csv, .xyz (extended XYZ) or .dump (LAMMPS)"},
    {"--joints", "F.csv", PLAY | SWEEP, OUTPUT, AT(records[RECORD_JOINTS]), "every joint's force"},
    {"--sensors", "F.csv", PLAY | SWEEP, OUTPUT, AT(records[RECORD_SENSORS]),
     "a row for each passage through a sensor"},
    {"--regions", "F.csv", PLAY | SWEEP, OUTPUT, AT(records[RECORD_REGIONS]),
     "packing, stress and flow in each slice of each region"},
    {"--network-every", "N", PLAY | SWEEP, WHOLE, AT(network_every),
     "write --network at the start and every N steps too", 1, 1e15},
    {"--every", "N", PLAY | SWEEP, WHOLE, AT(every),
     "steps between rows of --trace, --joints and --regions (1)", 1, 1e15},
    {"--screenshot", "F.png", PLAY, OUTPUT, AT(screenshot), "the last frame"},
    {"--video", "F.gif", RUN, OUTPUT, AT(video), "the run as a film, for slides"},
    {"--theme", "NAME", PLAY, WORD, AT(theme), "dark or light, in place of the scene's",
     .words = theme_words},
    {"--budget-ms", "T", STRESS, REAL, AT(budget_ms), "the time that 99% of steps must fit (16.67)",
     0.001, 1e5},
    {"--counts", "N,N,...", STRESS, COUNTS, AT(counts), "measure these counts, and don't search", 1,
     JO_MAX_BODIES},
    {"--window", NULL, STRESS, FLAG, AT(window), "pour bodies in the window until frames are late"},
    {"--csv", "F.csv", STRESS | SWEEP, OUTPUT, AT(csv), "save the table"},
    {"--report", "F.html", ANY, OUTPUT, AT(report), "one self-contained page of charts"},
    {"--json", NULL, PLAY | STRESS, FLAG, AT(json), "print the summary as one JSON object"},
    {"--size", "WxH", PLAY, SIZE, AT(size), "of the window, screenshot or film (1280x720)", 200,
     8192},
    {"--ui-scale", "X", WINDOW, REAL, AT(ui_scale), "the size of text and buttons", 0.75, 4},
    {"--paused", NULL, WINDOW, FLAG, AT(paused), "start paused"},
    {"--recover", NULL, WINDOW, FLAG, AT(recover), "open the newest autosave"},
    {"--help", NULL, ANY | SCENES, FLAG, AT(help), "show this"},
    {"--version", NULL, ANY | SCENES, FLAG, AT(version), "show the version"},
};

void print_help(command_kind command) {
    static const char *const usages[] = {
        "Jostle is a 2D physics sandbox.\n\n"
        "Usage: jostle [SCENE] [options]         open the window\n"
        "       jostle run SCENE [options]       simulate with no window\n"
        "       jostle stress [SCENE] [options]  find how many bodies run in real time\n"
        "       jostle sweep SCENE [options]     run it over a range of values\n"
        "       jostle scenes                    list the built-in scenes\n"
        "       jostle COMMAND --help            show that command's options\n",
        "Usage: jostle run SCENE [options]\n\nSimulates with no window, as fast as it can. A "
        "replay runs to its end.\n",
        "Usage: jostle stress [SCENE] [options]\n\nFinds the most bodies whose steps fit the "
        "budget. The usual SCENE is pile.\n",
        "Usage: jostle scenes\n\nLists the built-in scenes.\n",
        "Usage: jostle sweep SCENE --vary KEY=A,B,... --seeds N --csv F.csv [options]\n\nRuns "
        "every combination, one on each core. The same command goes on after an interruption.\n"};
    puts(usages[command]);
    if (command != COMMAND_SCENES)
        puts(
            "SCENE is a built-in's name, a .json scene, a table of bodies (.csv, LAMMPS or .xyz),\n"
            "a link that Share made, or - for standard input.\n");
    puts("Options:");
    for (const option_row *opt = table; opt < table + COUNT(table); opt++)
        if (opt->commands >> command & 1)
            printf("  %-21s %s\n", say("%s %s", opt->name, opt->argument ? opt->argument : "").text,
                   opt->help);
}

/* Reads a number that ends at `separator` or the end of the text, and moves past both. */
static bool take_whole(const char **text, char separator, const option_row *opt, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(*text, &end, 10);
    if (errno || end == *text || (*end && (*end != separator || !end[1]))) return false;
    *text = end + (*end != 0);
    return (double)*value >= opt->low && (double)*value <= opt->high;
}

static bool take_counts(const char *text, const option_row *opt, count_list *counts) {
    counts->count = 0;
    for (int64_t count;
         counts->count < COUNT(counts->items) && take_whole(&text, ',', opt, &count);) {
        counts->items[counts->count++] = (uint32_t)count;
        if (!*text) return true;
    }
    return false;
}

static bool take_pair(const char *text, const option_row *opt, override_list *list, fault *why) {
    const char *sign = strchr(text, '=');
    if (!sign || sign == text || !sign[1])
        return fail(why, "expected %s, not \"%s\"", opt->argument, text);
    if (list->count == MOST_OVERRIDES / 2 - 1)
        return fail(why, "it may be given at most %zu times", list->count);
    list->items[list->count++] = text;
    return true;
}

static bool read_value(const option_row *opt, const char *text, void *place, fault *why) {
    const char *rest = text;
    int64_t width, height;
    char *end;
    switch (opt->kind) {
    case WHOLE:
        return take_whole(&rest, 0, opt, place) ||
               fail(why, "expected a whole number from %.0f to %.0f, not \"%s\"", opt->low,
                    opt->high, text);
    case REAL:
        *(double *)place = strtod(text, &end);
        return (end != text && !*end && *(double *)place >= opt->low &&
                *(double *)place <= opt->high) ||
               fail(why, "expected a number from %g to %g, not \"%s\"", opt->low, opt->high, text);
    case COUNTS:
        return take_counts(text, opt, place) ||
               fail(why, "expected up to 64 counts from 1 to %.0f, as in 1000,2000, not \"%s\"",
                    opt->high, text);
    case SIZE:
        if (!take_whole(&rest, 'x', opt, &width) || !take_whole(&rest, 0, opt, &height))
            return fail(why, "expected sides from %.0f to %.0f, as in 1280x720, not \"%s\"",
                        opt->low, opt->high, text);
        memcpy(place, (int[]){(int)width, (int)height}, 2 * sizeof(int));
        return true;
    case SHARD:
        if (!take_whole(&rest, '/', opt, &width) || !take_whole(&rest, 0, opt, &height) ||
            width >= height)
            return fail(why, "expected I/N with I from 0 to N - 1, as in 3/8, not \"%s\"", text);
        memcpy(place, (int[]){(int)width, (int)height}, 2 * sizeof(int));
        return true;
    case PAIRS: return take_pair(text, opt, place, why);
    case WORD: return choose_word(opt->words, text, "value", place, why);
    default:
        *(const char **)place = opt->kind == OUTPUT && !strcmp(text, "-") ? STANDARD_OUTPUT : text;
        return *text || fail(why, "expected %s, not an empty word", opt->argument);
    }
}

static const option_row *find_option(const char *name, command_kind command, fault *why) {
    suggestion s = {.typed = name};
    for (const option_row *opt = table; opt < table + COUNT(table); opt++) {
        bool named = !strcmp(opt->name, name), fits = opt->commands >> command & 1;
        if (named && fits) return opt;
        if (named) {
            fail(why, "%s is an option of %s%s", name,
                 opt->commands == RUN     ? "`jostle run`"
                 : opt->commands & RUN    ? "`jostle run` and the window"
                 : opt->commands & STRESS ? "`jostle stress`"
                 : opt->commands & SWEEP  ? "`jostle sweep`"
                                          : "the window",
                 command == COMMAND_STRESS && opt->offset == AT(count) ? "; did you mean --counts?"
                                                                       : "");
            return NULL;
        }
        if (fits) consider(&s, opt->name);
    }
    fail_unknown(why, "option", &s, "--help lists the options");
    return NULL;
}

/* `word` is as typed: getopt also takes a name that is cut short, which a later option could come
 * to share. The last of an option's uses counts, but a file that was asked for is never dropped. */
static bool take_option(options *o, const char *word, const char *value, fault *why) {
    phrase name = say("%.*s", (int)strcspn(word, "="), word);
    const option_row *opt = find_option(strcmp(word, "-h") ? name.text : "--help", o->command, why);
    if (!opt) return false;
    void *place = (char *)o + opt->offset;
    bool attached = strchr(word, '=');
    if (opt->kind == FLAG) {
        *(bool *)place = true;
        return !attached || fail(why, "%s takes no value", opt->name);
    }
    if (!value || (!attached && g_str_has_prefix(value, "--")))
        return fail(why, "%s needs a value: %s", opt->name, opt->argument);
    if (opt->kind == OUTPUT && *(const char **)place)
        return fail(why, "%s is given twice", opt->name);
    return read_value(opt, value, place, why) || fail_at(why, "%s", opt->name);
}

static bool take_scene(options *o, const char *word, fault *why) {
    if (o->command == COMMAND_SCENES) return fail(why, "`jostle scenes` takes no \"%s\"", word);
    for (size_t i = COMMAND_RUN; o->command == COMMAND_WINDOW && i < COUNT(command_words); i++)
        if (!strcmp(word, command_words[i]))
            return fail(why, "the command goes first, as in `jostle %s ...`", word);
    if (o->scene) return fail(why, "expected one scene, not \"%s\" and \"%s\"", o->scene, word);
    o->scene = word;
    return true;
}

static bool take_words(options *o, char **words, fault *why) {
    enum { NO_OPTION = 1 };
    struct option known[COUNT(table) + 1] = {0};
    for (size_t i = 0; i < COUNT(table); i++)
        known[i] = (struct option){table[i].name + strlen("--"),
                                   table[i].kind == FLAG ? no_argument : required_argument};
    int count = (int)g_strv_length(words) + 1;
    char **argv = words - 1; /* getopt skips the first */
    for (int at = optind, found; (found = getopt_long(count, argv, "-:h", known, NULL)) != -1;
         at = optind)
        if (!(found == NO_OPTION ? take_scene(o, optarg, why)
                                 : take_option(o, argv[at], optarg, why)))
            return false;
    for (; optind < count; optind++)
        if (!take_scene(o, argv[optind], why)) return false;
    return true;
}

/* A first word that is no scene may be a mistyped command. */
static bool take_command(options *o, char ***word, fault *why) {
    suggestion s = {.typed = **word};
    if (!**word || ***word == '-') return true;
    for (size_t i = COMMAND_RUN; i < COUNT(command_words); i++) {
        consider(&s, command_words[i]);
        if (strcmp(command_words[i], **word) != 0) continue;
        o->command = (command_kind)i;
        ++*word;
        return true;
    }
    if (find_builtin(**word) || file_exists(**word) || strpbrk(**word, "./\\")) return true;
    for (size_t i = 0; i < builtin_count; i++) consider(&s, builtins[i].name);
    return fail_unknown(why, "command or scene", &s,
                        "`jostle --help` lists the commands, and `jostle scenes` the scenes");
}

static const char *output_of(const options *o, const option_row *opt) {
    return opt->kind == OUTPUT ? *(const char *const *)((const char *)o + opt->offset) : NULL;
}

bool prints_a_file(const options *o) {
    for (size_t i = 0; i < COUNT(table); i++) {
        const char *path = output_of(o, &table[i]);
        if (path && is_standard_output(path)) return true;
    }
    return false;
}

/* A name that promises another format would mislead, and might be that of the user's table. */
static bool check_extension(const option_row *opt, const char *path, fault *why) {
    static const char *const known[] = {".json", ".csv",  ".tsv",       ".xyz",    ".png",  ".html",
                                        ".jpg",  ".jpeg", ".svg",       ".pdf",    ".xlsx", ".gz",
                                        ".zip",  ".dump", ".lammpstrj", ".extxyz", ".gif",  ".mp4",
                                        ".webm", ".mov",  ".avi",       ".mkv"};
    const char *written = opt->offset == AT(records[RECORD_TRACE])
                              ? "F.csv, F.xyz, F.extxyz, F.dump or F.lammpstrj"
                              : opt->argument;
    for (size_t i = 0; i < COUNT(known); i++)
        if (has_extension(path, known[i]) && !strstr(written, known[i]))
            return fail(why, "%s writes %s, not a %s file", opt->name, written, known[i]);
    return true;
}

/* No output may overwrite another, or the input. */
static bool check_output_names(const options *o, fault *why) {
    const char *input = !o->scene || find_builtin(o->scene) || is_link(o->scene) ? NULL
                        : strcmp(o->scene, "-")                                  ? o->scene
                                                                                 : "/dev/stdin";
    if (o->json && prints_a_file(o)) return fail(why, "--json needs standard output to itself");
    for (const option_row *a = table; a < table + COUNT(table); a++) {
        const char *path = output_of(o, a);
        if (!path) continue;
        if (input && a->offset != AT(out) && same_file(path, input))
            return fail(why, "%s would overwrite the scene, %s", a->name, o->scene);
        for (const option_row *b = table; b < a; b++) {
            const char *other = output_of(o, b);
            if (other &&
                (same_file(path, other) || (is_standard_output(path) && is_standard_output(other))))
                return fail(why, "%s and %s would both write %s", b->name, a->name, path);
        }
        if (!check_extension(a, path, why)) return false;
    }
    return true;
}

bool check_outputs_writable(const options *o, fault *why) {
    for (size_t i = 0; i < COUNT(table); i++) {
        const char *path = output_of(o, &table[i]);
        if (path && !check_writable(path, why)) return fail_at(why, "%s", table[i].name);
    }
    return true;
}

static phrase spell_option(const char *name) {
    phrase flag = say("--%s", name);
    g_strdelimit(flag.text, "_", '-');
    return flag;
}

load_options load_options_of(const options *o) {
    load_options load = {.count = o->count > 0 ? (uint32_t)o->count : 0,
                         .seed = o->seed < 0 ? 1 : (uint64_t)o->seed,
                         .seed_given = o->seed >= 0,
                         .columns = o->columns,
                         .fixed_types = o->fixed_types,
                         .no_room = o->no_room,
                         .frame_given = o->frame >= 0,
                         .frame = o->frame,
                         .scale = o->scale,
                         .radius = o->radius,
                         .overrides = o->overrides,
                         .spell = spell_option};
    if (o->time_step > 0)
        load.overrides.items[load.overrides.count++] =
            g_intern_string(say("time_step=%.17g", o->time_step).text);
    return load;
}

static bool check_together(options *o, fault *why) {
    if (o->recover && o->scene)
        return fail(why, "--recover opens an autosave, so it takes no scene");
    if (!o->scene && o->command == COMMAND_RUN)
        return fail(why, "run needs a scene, as in `jostle run pile`");
    if (o->command == COMMAND_SWEEP && !(o->scene && o->csv && strcmp(o->scene, "-") != 0))
        return fail(why, "sweep needs a scene and a table, as in `jostle sweep jam --vary "
                         "friction=0,0.5 --csv jam.csv`");
    if (!o->scene && !o->recover)
        o->scene = o->command == COMMAND_WINDOW ? "welcome" : o->window ? "empty" : "pile";
    const builtin *which = o->scene ? find_builtin(o->scene) : NULL;
    if (o->steps >= 0 && o->seconds >= 0) return fail(why, "give --steps or --seconds, not both");

    if (!which && o->count > 0) return fail(why, "--count is for built-in scenes, not files");
    load_options load = load_options_of(o);
    if (which && table_option_in(&load))
        return fail(why, "%s is for tables of bodies", spell_option(table_option_in(&load)).text);
    if (o->network_every > 0 && !o->records[RECORD_NETWORK])
        return fail(why, "--network-every needs --network");
    if (o->every > 0 && !o->records[RECORD_TRACE] && !o->records[RECORD_JOINTS] &&
        !o->records[RECORD_REGIONS] && o->command == COMMAND_RUN)
        return fail(
            why, "--every needs --trace, --joints or --regions; the network has --network-every");
    if (o->check_step && !strcmp(o->scene, "-"))
        return fail(why,
                    "--check-step opens the scene again, so it can't come from standard input");
    for (int i = 0; i <= RECORD_KINDS && o->command == COMMAND_SWEEP; i++) {
        const char *path = i < RECORD_KINDS ? o->records[i] : o->out;
        if (path && is_standard_output(path))
            return fail(
                why,
                "a sweep has a file of each record for each run, so none can be standard output");
    }
    if (o->window && o->counts.count)
        return fail(why, "--window pours without a stop, so it takes no --counts");
    return check_output_names(o, why);
}

bool parse_options(options *o, char **argv, fault *why) {
    *o = (options){.words = argv,
                   .steps = -1,
                   .count = -1,
                   .seed = -1,
                   .threads = -1,
                   .substeps = -1,
                   .every = -1,
                   .frame = -1,
                   .seeds = 1,
                   .shard = {0, 1},
                   .material = -1,
                   .seconds = -1,
                   .budget_ms = USUAL_BUDGET_MS,
                   .ui_scale = -1,
                   .size = {1280, 720}};
    char **word = argv + (*argv != NULL);
    if (!take_command(o, &word, why) || !take_words(o, word, why)) return false;
    return o->help || o->version || o->command == COMMAND_SCENES || check_together(o, why);
}
