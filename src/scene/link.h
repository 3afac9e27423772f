/* A scene in a link: its JSON, packed by zlib, in URL-safe base64 after "#scene=". */
#ifndef SCENE_LINK_H
#define SCENE_LINK_H

#include "base/list.h"
#include "scene.h"

enum { LONGEST_LINK = 64000, LARGEST_LINKED_SCENE = 8000000 }; /* bytes */

bool is_link(const char *source);
/* Of the present moment. Free it with g_free(). NULL if it would be too long. */
char *link_to(const scene *s, const char *address, fault *why);
/* The caller frees `text->items`. */
bool unpack_link(const char *link, text_buffer *text, fault *why);

#endif
