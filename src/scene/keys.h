/* The keys that fire thrusters and run motors. */
#ifndef SCENE_KEYS_H
#define SCENE_KEYS_H

#include "base/phrase.h"

#include <stdbool.h>
#include <stdint.h>

/* The lower-case character that it types, or one of these. */
typedef uint32_t key_code;
enum { NO_KEY, KEY_LEFT = 0x110000, KEY_RIGHT, KEY_DOWN, KEY_UP, KEY_SPACE = ' ' };

/* The second runs a motor forward, and the first the other way. */
typedef struct {
    key_code back, forward;
} key_pair;

#define KEYS_LEFT_RIGHT ((key_pair){KEY_LEFT, KEY_RIGHT})

static inline bool same_keys(key_pair a, key_pair b) {
    return a.back == b.back && a.forward == b.forward;
}
static inline bool has_keys(key_pair keys) { return keys.back || keys.forward; }

/* "left", "right", "down", "up", "space", "none" or one character. */
phrase name_of_key(key_code key);
/* As its cap has it. */
phrase say_key(key_code key);
bool parse_key(const char *name, key_code *key);

/* The pairs that have one word in a file. */
enum { USUAL_PAIRS = 5 };
extern const char *const key_pair_words[USUAL_PAIRS + 1];
extern const key_pair usual_pairs[USUAL_PAIRS];

#endif
