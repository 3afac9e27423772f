
#include "base/files.h"
#include "run.h"
#include "scene/builtin/catalog.h"
#include "stress.h"

#include <signal.h>
#include <stdio.h>

static bool list_scenes(void) {
    for (const builtin *b = builtins; b < builtins + builtin_count; b++)
        printf("%-10s %s%s\n", b->name, b->summary,
               b->usual_count ? say(" [--count %u]", b->usual_count).text : "");
    return true;
}

static bool obey(const options *o, fault *why) {
    if (o->help) print_help(o->command);
    if (o->version && !o->help) puts("jostle " JO_VERSION);
    if (o->help || o->version) return true;
    if (o->command == COMMAND_SCENES) return list_scenes();
    return check_outputs_writable(o, why) && (o->command == COMMAND_STRESS ? stress : play)(o, why);
}

#ifdef SIGHUP
static void on_hangup(int number) {
    (void)number;
    raise(SIGTERM);
}

/* A closed pipe or a file size limit is an error like any other, and a closed terminal ends the
 * run as SIGTERM does. */
static void tame_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) signal(SIGHUP, on_hangup);
}
#else
static void tame_signals(void) {}
#endif

int main(int argc, char **argv) {
    (void)argc;
    options o;
    fault why;
    if (!parse_options(&o, argv, &why)) {
        fprintf(stderr, "jostle: %s\n", why.text);
        return EXIT_USAGE;
    }
    tame_signals();
    if (obey(&o, &why) &&
        ((!fflush(stdout) && !ferror(stdout)) || fail_to_write(&why, "standard output")))
        return EXIT_DONE;
    fprintf(stderr, "jostle: %s\n", why.text);
    return EXIT_FAILED;
}
