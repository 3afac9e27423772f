/* 0xRRGGBB. The series' colours are Okabe and Ito's, which colour-blind readers can tell apart. */
#ifndef BASE_COLORS_H
#define BASE_COLORS_H

#include <stdint.h>

enum {
    NIGHT = 0x14181F,
    PALE_INK =
        0xE8ECF2, /* these three are for a dark ground; a pen may put others in their place */
    FAINT_INK = 0xA5AFBF,
    GRID_LINE = 0x343C4B,
    SKY = 0x56B4E9,
    ORANGE = 0xE69F00,
    GREEN = 0x2BB88F,
    YELLOW = 0xF0E442,
    PINK = 0xCC79A7,
};

static inline uint32_t see_through(uint32_t color, double opacity) {
    return (color & 0xFFFFFF) | (uint32_t)(255 * (1 - opacity)) << 24;
}

/* `share` of `to`, out of 256. The result is opaque. */
static inline uint32_t mix(uint32_t from, uint32_t to, uint32_t share) {
    uint32_t outer = (from & 0xFF00FF) * (256 - share) + (to & 0xFF00FF) * share;
    uint32_t green = (from & 0xFF00) * (256 - share) + (to & 0xFF00) * share;
    return ((outer & 0xFF00FF00) | (green & 0xFF0000)) >> 8;
}

#endif
