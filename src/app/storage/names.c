#include "names.h"

#include "platform/platform.h"

#include <string.h>
#include <unistd.h>

phrase stamp_now(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *text = g_date_time_format(now, "%Y%m%d-%H%M%S");
    return say("%s", text);
}

void fresh_path(char path[PATH_SIZE], const char *name, const char *ending) {
    g_autofree char *here = g_get_current_dir();
    const char *folder = access(here, W_OK) == 0 ? here : g_get_home_dir();
    phrase stem = name && *name ? say("%s", name) : say("jostle-%s", stamp_now().text);
    if (has_extension(stem.text, ".csv")) stem.text[strlen(stem.text) - strlen(".csv")] = 0;
    for (int n = 1; n == 1 || file_exists(path); n++) {
        g_autofree char *whole =
            g_strconcat(stem.text, n > 1 ? say("_%d", n).text : "", ending, NULL);
        g_strlcpy(path, typed_path(folder, site_address() ? file_name_of(whole).text : whole).text,
                  PATH_SIZE);
    }
}

path_name typed_path(const char *folder, const char *name) {
    return g_str_has_prefix(name, "~/") ? path_in(g_get_home_dir(), name + 2)
                                        : path_in(folder, name);
}
