/* Immediate-mode widgets. The app lays them all out again for each press, release and frame; a
 * pass with an empty clip handles input and draws nothing. Sizes that are passed in as plain
 * numbers are in units of the UI scale, and rects are in pixels. */
#ifndef VIEW_WIDGETS_H
#define VIEW_WIDGETS_H

#include "base/phrase.h"
#include "scene/keys.h"
#include "text.h"
#include "theme.h"

#include <jostle/jostle.h>
#include <stdint.h>

enum { ACCENT = 0x2A68B0, ALERT = 0xB03A36 };
enum { ROW_HEIGHT = 24, GAP = 4, PADDING = 10 };

typedef enum {
    TYPING_GOES_ON,
    TYPING_ACCEPTED,
    TYPING_ON_TO_NEXT,
    TYPING_BACK_TO_LAST
} typing_state;

typedef struct {
    canvas *canvas;
    typeface *font, *small_font, *large_font;
    double scale;
    bool drawing;

    /* Input. The events last for one pass. */
    jo_point pointer;
    bool held, pressed, released, moved;
    double wheel;

    rect reach;      /* where widgets can be touched; empty under a dialog */
    bool over;       /* the pointer is on a panel, not on the scene */
    uint32_t active; /* the widget that was pressed, until it is let go */
    uint32_t focus;  /* the one being typed into */
    typing_state typing;
    int fields, focused_field, wanted_field; /* counted from 1, in the order of a pass */
    rect focused_place;
    rect revealed;      /* a field that Tab has come to, and that should be scrolled into view */
    bool replace_typed; /* the next character replaces what is there */
    char typed[1024];
    uint32_t listener; /* the one that waits for a key */
    bool heard;        /* it has been pressed, and is: */
    key_code key;
    phrase complaint; /* about what was typed, for the app to show */
    phrase tip;
    rect tip_owner;
    bool tip_is_spent; /* from a click until the pointer moves */
    int cut_texts;     /* in this pass, texts that were too long for their place */
} widgets;

bool ui_set_scale(widgets *ui, double scale, fault *why);
void ui_free(widgets *ui);
void ui_begin(widgets *ui, bool drawing);
/* Draws the tooltip, and clears the events. */
void ui_end(widgets *ui);

/* Each takes a strip off a rect, and returns the strip. */
rect cut_top(const widgets *ui, rect *from, double size);
rect cut_bottom(const widgets *ui, rect *from, double size);
rect cut_left(const widgets *ui, rect *from, double size);
rect cut_right(const widgets *ui, rect *from, double size);
/* A strip of ROW_HEIGHT, and a gap after it. */
rect next_row(const widgets *ui, rect *from);
/* One of `count` equal cells side by side. */
rect cell_of(const widgets *ui, rect row, int index, int count);

bool ui_hovers(const widgets *ui, rect r);
void ui_tip(widgets *ui, rect r, const char *tip);
void ui_panel(widgets *ui, rect r, double radius, uint32_t color);
void ui_label(widgets *ui, rect r, alignment align, uint32_t color, const char *text);
void ui_note(widgets *ui, rect r, alignment align, uint32_t color, const char *text); /* smaller */
/* Wraps, and takes the room it needs off the top of `from`. */
void ui_paragraph(widgets *ui, rect *from, uint32_t color, const char *text);
double paragraph_height(widgets *ui, double width, const char *text);

/* What `active` and `focus` know a widget by. */
uint32_t ui_identify(rect r, const char *name);
/* True when it is let go over the rect. */
bool ui_clicked(widgets *ui, rect r, const char *name);
/* Whether it is being dragged, from the press to the release. */
bool ui_dragged(widgets *ui, rect r, const char *name);

typedef enum { BUTTON_PLAIN, BUTTON_ON, BUTTON_ALERT, BUTTON_FLAT, BUTTON_DISABLED } button_look;
bool ui_button(widgets *ui, rect r, const char *label, button_look kind, const char *tip);
/* These return whether the value changed. */
bool ui_check(widgets *ui, rect r, const char *label, bool *value, const char *tip);
bool ui_choice(widgets *ui, rect r, const char *const *labels, int count, int *value,
               const char *tip);

typedef struct {
    double offset, content_height;
    rect window, outer_reach;
    pixel_box outer_clip;
} scroller;

/* Returns a rect to cut rows from; pass what is left of it to the second call. */
rect ui_begin_scroll(widgets *ui, scroller *s, rect window);
void ui_end_scroll(widgets *ui, scroller *s, rect rest);

#endif
