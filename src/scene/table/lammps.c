/* What dumps and data files have in common. */
#include "lammps.h"

#include "base/numbers.h"

#include <glib.h>
#include <math.h>
#include <string.h>

bool read_bounds(const table_row *words, double *least, double *greatest, fault *why) {
    return word_as_number(words, 0, least, why) && word_as_number(words, 1, greatest, why) &&
           (*least < *greatest || fail(why, "expected the least and then the greatest"));
}

bool check_upright(const table_row *words, size_t index, fault *why) {
    double tilt = 0;
    return word_as_number(words, index, &tilt, why) &&
           (tilt == 0 ||
            fail(why, "the box is tilted (triclinic), and Jostle's cells are upright"));
}

bool check_count(const particle_file *file, double expected, fault *why) {
    return isnan(expected) || expected == (double)file->particles.count ||
           fail(why, "expected %.0f atoms, but it has %zu", expected, file->particles.count);
}

bool take_units(particle_file *file, const char *style, fault *why) {
    static const struct {
        const char *style;
        double length, mass, time;
    } known[] = {{"si", 1, 1, 1}, {"cgs", 1e-2, 1e-3, 1}, {"micro", 1e-6, 1e-15, 1e-6}};
    bool scaled = file->options.scale > 0;
    for (size_t i = 0; i < COUNT(known); i++) {
        if (g_ascii_strcasecmp(style, known[i].style) != 0) continue;
        if (scaled && file->options.scale != known[i].length) {
            scene_warn(file->scene, "%s takes the place of its units, %s",
                       option_named(file->scene, "scale").text, style);
            return true;
        }
        file->options.scale = known[i].length;
        file->mass_unit = known[i].mass, file->time_unit = known[i].time;
        return true;
    }
    return !strcmp(style, "lj") || scaled ||
           fail(why,
                "its units are \"%.20s\", and Jostle knows si, cgs, micro and lj; to take its "
                "numbers as "
                "they stand, give %s",
                style, option_named(file->scene, "scale").text);
}
