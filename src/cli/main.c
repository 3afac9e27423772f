#include "base/files.h"
#include "base/numbers.h"
#include "base/saving.h"
#include "platform/signals.h"
#include "run.h"
#include "scene/builtin/catalog.h"
#include "stress.h"
#include "sweep.h"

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
    return check_outputs_writable(o, why) && (o->command == COMMAND_STRESS  ? stress
                                              : o->command == COMMAND_SWEEP ? sweep
                                                                            : play)(o, why);
}

/* By the XDG specification an empty variable is an unset one, but SDL takes it for a value. */
static void prepare_process(void) {
    static const char *const variables[] = {"XDG_DATA_HOME", "SDL_VIDEODRIVER",
                                            "SDL_RENDER_DRIVER"};
    for (size_t i = 0; i < COUNT(variables); i++)
        if (g_getenv(variables[i]) && !*g_getenv(variables[i])) g_unsetenv(variables[i]);
    tame_signals();
}

int main(int argc, char **argv) {
    (void)argc;
    options o;
    fault why;
    if (!parse_options(&o, argv, &why)) {
        fprintf(stderr, "jostle: %s\n", why.text);
        return EXIT_USAGE;
    }
    prepare_process();
    bool done = obey(&o, &why) &&
                ((!fflush(stdout) && !ferror(stdout)) || fail_to_write(&why, "standard output"));
    if (!done) fprintf(stderr, "jostle: %s\n", why.text);
    pass_on_interrupt();
    return done ? EXIT_DONE : EXIT_FAILED;
}
