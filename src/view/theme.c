#include "theme.h"

static const theme dark = {THEME_DARK, NIGHT,     NIGHT,    0x232A36, PALE_INK, FAINT_INK,
                           0x717C8F,   GRID_LINE, 0x1F2530, 0x303949, 0x3E495D, NIGHT,
                           SKY,        ORANGE,    GREEN,    YELLOW},
                   light = {THEME_LIGHT, 0xF1F8FD, 0xAFD9F7, 0xB9D0E2, 0x1B2430, 0x4E5A6C,
                            0x8C97A7,    0xCDD4DE, 0xF7F8FA, 0xE1E6ED, 0xC6CEDA, 0xFFFFFF,
                            0x1667A8,    0xA85A00, 0x0B7A5A, 0x8A6D00};

const theme *look = &dark;

void use_theme(theme_kind kind) {
    if (kind) look = kind == THEME_LIGHT ? &light : &dark;
}

/* From 0 to 255. */
static uint32_t luma(uint32_t color) {
    return (54 * (color >> 16 & 255) + 183 * (color >> 8 & 255) + 19 * (color & 255)) >> 8;
}

uint32_t legible(uint32_t color) {
    enum { LIGHTEST = 118, DARKEST = 110 };
    uint32_t own = luma(color);
    if (look == &light) return own > LIGHTEST ? mix(0, color, 256 * LIGHTEST / own) : color;
    return own < DARKEST ? mix(color, 0xFFFFFF, 256 * (DARKEST - own) / (255 - own)) : color;
}

bool blends_in(uint32_t color) { return look == &light ? luma(color) > 205 : luma(color) < 60; }

uint32_t rim_of(uint32_t color) {
    return blends_in(color) ? mix(color, look->ink, 120) : mix(color, NIGHT, 90);
}
