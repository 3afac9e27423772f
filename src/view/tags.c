#include "tags.h"

#include "base/numbers.h"

#include <math.h>

enum { MOST_NUDGES = 28 };

static bool is_taken(const tag_board *board, rect r) {
    for (const rect *t = board->taken; t < board->taken + board->count; t++)
        if (rects_overlap(r, *t)) return true;
    return false;
}

static double shift_into(double start, double length, double room_start, double room_length) {
    return fmax(room_start, fmin(start, room_start + room_length - length)) - start;
}

void keep_clear(tag_board *board, rect place) {
    if (board->count < COUNT(board->taken) && rects_overlap(place, board->view))
        board->taken[board->count++] = place;
}

void pin_tag(tag_board *board, jo_point at, alignment align, int way, uint32_t color,
             const char *text) {
    if (!board->font) return;
    rect place = tag_around(board->font, at, align, text), view = board->view;
    if (!rects_overlap(inset(place, -place.height), view)) return;
    jo_point offset = {at.x - place.x, at.y - place.y};
    double across = shift_into(place.x, place.width, view.x, view.width);
    place.x += across;
    place.y += way * fmin(fabs(across), place.height); /* or it would cover what it points at */
    double into = shift_into(place.y, place.height, view.y, view.height),
           nudge = copysign(place.height / 4, into != 0 ? into : way);
    place.y += into;
    for (int i = 0; i < MOST_NUDGES && is_taken(board, place); i++) place.y += nudge;
    keep_clear(board, place);
    draw_tag(board->canvas, board->font, (jo_point){place.x + offset.x, place.y + offset.y}, align,
             color, text);
}
