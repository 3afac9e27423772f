/* The system's clipboard, within what X11 can carry. */
#ifndef APP_CLIPBOARD_H
#define APP_CLIPBOARD_H

#include "base/fault.h"
#include "base/list.h"

bool put_on_clipboard(const char *text, fault *why);
/* Without a closing 0. */
bool take_from_clipboard(text_buffer *text, fault *why);

#endif
