#include "clipboard.h"

#include "platform/platform.h"

#include <SDL.h>
#include <string.h>

bool put_on_clipboard(const char *text, fault *why) {
    size_t size = strlen(text), room = clipboard_facts().room;
    if (size > room)
        return fail(why,
                    "cannot copy: the selection takes %.0f MB, and X11's clipboard holds %.0f MB. "
                    "Copy fewer bodies, or duplicate them with Ctrl+D",
                    SDL_ceil((double)size / 1e6), SDL_floor((double)room / 1e6));
    return set_clipboard(text) || fail(why, "cannot copy: %s", SDL_GetError());
}

bool take_from_clipboard(text_buffer *text, fault *why) {
    char *raw = SDL_GetClipboardText();
    size_t size = raw ? strlen(raw) : 0;
    bool done = LIST_RESERVE(*text, size + 1) || fail_for_memory(why);
    if (done && size) memcpy(text->items, raw, text->count = size);
    SDL_free(raw);
    if (size || !done) return done;
    if (!clipboard_facts().held) return fail(why, "it is empty");
    return fail(why, "it holds no text, or more than the other program sends in one piece, which "
                     "is all that SDL can take. Save the text as a file, and open that");
}
