#include "lasting.h"

#include <glib.h>

keeper *lasting(void) {
    static keeper *own;
    if (g_once_init_enter(&own)) g_once_init_leave(&own, take_keeper(NULL));
    return own;
}
