#include "signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>
#include <windows.h>
#endif

static atomic_int signals_caught;
static atomic_bool on_terminal, by_keyboard;

static void unless_ignored(int number, void (*handler)(int)) {
    if (signal(number, SIG_IGN) != SIG_IGN) signal(number, handler);
}

#ifdef SIGHUP
static void on_hangup(int number) {
    (void)number;
    raise(SIGTERM);
}

void tame_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    unless_ignored(SIGHUP, on_hangup);
}
#else
void tame_signals(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}
#endif

/* `timeout` and some terminals send one signal twice, so it takes a third to force an end. */
static void on_signal(int number) {
    static const char advice[] = "\njostle: stopping after this step; once more to stop at once\n";
    if (number == SIGINT) by_keyboard = true;
    signal(number, ++signals_caught < 2 ? on_signal : SIG_DFL);
    if (signals_caught == 2 && on_terminal) (void)!write(STDERR_FILENO, advice, sizeof advice - 1);
}

void catch_signals(void) {
    on_terminal = isatty(STDERR_FILENO);
    unless_ignored(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
}

bool interrupted(void) { return signals_caught; }

void pass_on_interrupt(void) {
    if (!by_keyboard) return;
    fflush(NULL);
    signal(SIGINT, SIG_DFL);
    raise(SIGINT);
}
