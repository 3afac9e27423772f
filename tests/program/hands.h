/* The sandbox without a window, worked by the events that a user's hands make. */
#ifndef TESTS_HANDS_H
#define TESTS_HANDS_H

#include "app/app.h"
#include "app/commands.h"
#include "app/documents.h"
#include "app/input.h"
#include "app/tools/selection.h"
#include "app/tools/tools.h"
#include "app/transport.h"
#include "base/numbers.h"
#include "base/random.h"
#include "bench.h"

#include <SDL.h>

extern simulation sim;
extern sandbox_result result;

app *open_app(const char *source, int width, int height);
void close_app(app *a);
void button(app *a, bool down, int which, double x, double y);
/* Between places in the world. */
void drag_with(app *a, tool_kind kind, jo_point from, jo_point to);
void click_with(app *a, tool_kind kind, jo_point place);
void press(app *a, SDL_Keycode key, Uint16 modifiers);
void type_text(app *a, const char *text);
/* One event of any kind. */
void act_at_random(app *a, random_source *random);
uint64_t hash_now(app *a);
void play(app *a, int steps);
void expect_replay_to_match(app *a);
/* As an edit of its own. */
jo_body place_body(app *a, jo_body_def def, double x, double y);
jo_body_def def_in(const app *a, jo_body id);

#endif
