/* Text as editors save it. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "fault.h"
#include "list.h"

/* Turns UTF-8 or UTF-16, with or without a byte-order mark, or Windows-1252, into UTF-8 that has
 * \n for every line end and a 0 after it. */
bool decode_text(text_buffer *text, fault *why);

#endif
