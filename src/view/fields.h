/* The widgets that are typed into. */
#ifndef VIEW_FIELDS_H
#define VIEW_FIELDS_H

#include "widgets.h"

/* The slider's range. A typed number may be outside it. */
typedef struct {
    double low, high;
    enum { LINEAR, LOGARITHMIC, WHOLE_NUMBERS } spacing;
} number_range;

/* A label, a slider, and the number, which can be clicked and typed over. NaN shows as mixed. */
bool ui_number(widgets *ui, rect r, const char *label, double *value, number_range range,
               const char *tip);
/* A label, and text that can be clicked and typed over. Returns what was typed, or NULL. */
const char *ui_text(widgets *ui, rect r, const char *label, const char *text, const char *tip);
/* Keeps `text` up to date, and returns true on Enter. It takes the focus if nothing has it. */
bool ui_text_field(widgets *ui, rect r, const char *name, char *text, size_t size);

/* A label, and a button that takes the next key that is pressed. Backspace gives none. */
bool ui_key(widgets *ui, rect r, const char *label, key_code *key, const char *tip);

/* For the field in focus. */
void ui_type(widgets *ui, const char *text);
void ui_backspace(widgets *ui);

#endif
