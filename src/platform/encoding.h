/* Text that is not UTF-8. */
#ifndef PLATFORM_ENCODING_H
#define PLATFORM_ENCODING_H

#include "base/list.h"

/* From UTF-16 or Windows-1252. It leaves room for a closing 0. False if memory runs out. */
bool convert_to_utf8(text_buffer *text);

#endif
