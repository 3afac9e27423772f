/* The keys that a scene has taken for its motors and thrusters. */
#ifndef APP_DRIVING_H
#define APP_DRIVING_H

#include "state.h"

/* Returns whether the scene has a use for it. */
bool hold_key(app *a, key_code key, bool down);
bool is_key_held(const app *a, key_code key);
void stop_driving(app *a);
/* Each key once, as far as there is room. Returns how many. */
size_t list_scene_keys(const app *a, key_code *keys, size_t room);

#endif
