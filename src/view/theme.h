/* The window's colours, dark or light. */
#ifndef VIEW_THEME_H
#define VIEW_THEME_H

#include "base/colors.h"
#include "scene/viewing.h"

typedef struct {
    theme_kind kind;
    uint32_t backdrop, zenith, grid; /* the scene's ground fades to `zenith` at its top */
    uint32_t ink, faint, dimmed, line;
    uint32_t panel, control, hovered, field;
    uint32_t sky, orange, green, yellow; /* as they can be read on it */
} theme;

/* The one that is drawn with now. Only one thread draws. */
extern const theme *look;

/* UNSTATED_THEME leaves it as it is. */
void use_theme(theme_kind kind);
/* A colour of text or thin lines, made darker or lighter if it would be hard to see. */
uint32_t legible(uint32_t color);
/* Whether a body of that colour would be lost in the backdrop. */
bool blends_in(uint32_t color);
/* Around a body of that colour. */
uint32_t rim_of(uint32_t color);

#endif
