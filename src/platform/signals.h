/* Signals that ask the program to end. */
#ifndef APP_SIGNALS_H
#define APP_SIGNALS_H

#include <stdbool.h>

/* At the start. A closed pipe or a file size limit is then an error like any other, and a closed
 * terminal counts as SIGTERM. On Windows the standard streams then carry plain UTF-8. */
void tame_signals(void);
/* From then on SIGINT and SIGTERM only set a flag, unless they are ignored. A third one ends the
 * program. */
void catch_signals(void);
bool interrupted(void);
/* Once the outputs are finished. A shell ends a loop only if the program dies of the Ctrl+C. */
void pass_on_interrupt(void);

#endif
