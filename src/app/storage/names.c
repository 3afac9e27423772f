#include "names.h"

#include <unistd.h>

phrase stamp_now(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *text = g_date_time_format(now, "%Y%m%d-%H%M%S");
    return say("%s", text);
}

void fresh_path(char path[PATH_SIZE], const char *ending) {
    g_autofree char *here = g_get_current_dir();
    const char *folder = access(here, W_OK) == 0 ? here : g_get_home_dir();
    for (int n = 1; n == 1 || file_exists(path); n++) {
        phrase name =
            say("jostle-%s%s%s", stamp_now().text, n > 1 ? say("_%d", n).text : "", ending);
        g_strlcpy(path, path_in(folder, name.text).text, PATH_SIZE);
    }
}
