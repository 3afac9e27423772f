#include "link.h"

#include "scene/format/write_scene.h"

#include <string.h>
#include <zlib.h>

#define MARK "#scene="

bool is_link(const char *source) {
    return (g_str_has_prefix(source, "http://") || g_str_has_prefix(source, "https://")) &&
           strstr(source, MARK);
}

static char *packed_link(const char *address, const GString *text) {
    uLongf size = LONGEST_LINK;
    Bytef packed[LONGEST_LINK];
    if (text->len > LARGEST_LINKED_SCENE || compress2(packed, &size, (const Bytef *)text->str,
                                                      (uLong)text->len, Z_BEST_COMPRESSION) != Z_OK)
        return NULL;
    g_autofree char *code = g_base64_encode(packed, size);
    code[strcspn(code, "=")] = 0;
    if (strlen(address) + strlen(MARK) + strlen(code) > LONGEST_LINK) return NULL;
    return g_strconcat(address, MARK, g_strdelimit(g_strdelimit(code, "+", '-'), "/", '_'), NULL);
}

/* Where the contacts' forces don't fit too, they are left out, and the scene finds them again. */
char *link_to(const scene *s, const char *address, fault *why) {
    g_autoptr(GString) text = scene_text(s, false);
    char *link = packed_link(address, text), *resume = g_strrstr(text->str, ",\n  \"resume\"");
    if (!link && resume)
        link = packed_link(
            address,
            g_string_append(g_string_truncate(text, (gsize)(resume - text->str)), "\n}\n"));
    if (!link)
        fail(why, "This scene is too large for a link, which holds about a thousand bodies. Save "
                  "it, and send the file.");
    return link;
}

bool unpack_link(const char *link, text_buffer *text, fault *why) {
    if (strnlen(link, LONGEST_LINK + 1) > LONGEST_LINK)
        return fail(why, "it is longer than the limit of %d characters", LONGEST_LINK);
    g_autofree char *code =
        g_strconcat(strstr(link, MARK) + strlen(MARK), "AAAA", NULL); /* in place of padding */
    gsize size;
    uLongf room = LARGEST_LINKED_SCENE;
    g_base64_decode_inplace(g_strdelimit(g_strdelimit(code, "-", '+'), "_", '/'), &size);
    if (!LIST_RESERVE(*text, room)) return fail_for_memory(why);
    int status = uncompress((Bytef *)text->items, &room, (const Bytef *)code, (uLong)size);
    text->count = room;
    if (status == Z_BUF_ERROR && room == LARGEST_LINKED_SCENE)
        return fail(why, "its scene is larger than the limit of %d MB",
                    LARGEST_LINKED_SCENE / 1000000);
    return status == Z_OK ||
           fail(why, "it is damaged or cut short. Ask for it again, and copy all of it");
}
