#include "keys.h"
#include "base/numbers.h"

#include <glib.h>

const char *const key_pair_words[] = {"left_right", "down_up", "1_2", "3_4", "none", NULL};
const key_pair usual_pairs[] = {
    {KEY_LEFT, KEY_RIGHT}, {KEY_DOWN, KEY_UP}, {'1', '2'}, {'3', '4'}, {NO_KEY, NO_KEY}};

static const struct {
    key_code key;
    const char *name;
} named[] = {{NO_KEY, "none"},   {KEY_LEFT, "left"}, {KEY_RIGHT, "right"},
             {KEY_DOWN, "down"}, {KEY_UP, "up"},     {KEY_SPACE, "space"}};

phrase name_of_key(key_code key) {
    for (size_t i = 0; i < COUNT(named); i++)
        if (named[i].key == key) return say("%s", named[i].name);
    phrase name = {0};
    g_unichar_to_utf8(key, name.text);
    return name;
}

bool parse_key(const char *name, key_code *key) {
    for (size_t i = 0; name && i < COUNT(named); i++)
        if (!g_ascii_strcasecmp(named[i].name, name)) return *key = named[i].key, true;
    if (!name || g_utf8_strlen(name, -1) != 1) return false;
    *key = g_unichar_tolower(g_utf8_get_char(name));
    return g_unichar_isprint(*key);
}

phrase say_key(key_code key) {
    static const char *const arrows[] = {"←", "→", "↓", "↑"};
    phrase name =
        key >= KEY_LEFT && key <= KEY_UP ? say("%s", arrows[key - KEY_LEFT]) : name_of_key(key);
    *name.text = g_ascii_toupper(*name.text);
    return name;
}
