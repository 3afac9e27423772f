#include "region_charts.h"

#include <glib.h>
#include <stddef.h>

enum { HISTORIES = 2, PROFILES = 5 };

static bool has_slices(const named_region *region) {
    return region->place.across * region->place.up > 1;
}

size_t count_region_charts(const scene *s) {
    size_t count = s->fixtures.region_count ? HISTORIES : 0;
    for (size_t i = 0; i < s->fixtures.region_count; i++)
        count += has_slices(&s->fixtures.regions[i]) ? PROFILES : 0;
    return count;
}

static const char *title_of(const scene *s, const named_region *region, const char *what) {
    return keep_text(s->kept, say("%.60s: %s", region->name, what).text);
}

static void chart_history(const observer *o, const scene *s, const named_region *region,
                          bool stress, chart *c) {
    static const char *const parts[] = {"xx", "xy", "yy"};
    chart_begin(c, title_of(s, region, stress ? "stress" : "packing fraction"), "time, s",
                stress ? "N/m" : "");
    if (!stress) add_samples(o, SAMPLE_PACKING, chart_add(c, NULL, AS_LINE));
    for (int i = 0; stress && i < 3; i++)
        add_samples(o, SAMPLE_STRESS_XX + i, chart_add(c, parts[i], AS_LINE));
}

#define OF(name) offsetof(jo_bulk, name)

/* Along whichever way it has more slices. */
static bool chart_profile(const scene *s, const named_region *region, size_t kind, chart *c) {
    static const struct {
        const char *title, *unit;
        struct {
            const char *name;
            size_t offset;
        } lines[3];
    } profiles[PROFILES] = {
        {"packing fraction", "", {{NULL, OF(packing_fraction)}}},
        {"stress", "N/m", {{"xx", OF(stress_xx)}, {"xy", OF(stress_xy)}, {"yy", OF(stress_yy)}}},
        {"velocity", "m/s", {{"x", OF(velocity_x)}, {"y", OF(velocity_y)}}},
        {"temperature", "J", {{NULL, OF(temperature)}}},
        {"loaded coordination", "", {{NULL, OF(coordination_loaded)}}}};
    jo_region place = region->place;
    bool upward = place.up >= place.across;
    int count = MIN(upward ? place.up : place.across, MAX_POINTS);
    jo_bulk slices[MAX_POINTS];
    place.across = upward ? 1 : count;
    place.up = upward ? count : 1;
    if (jo_world_measure(s->world, &place, slices)) return false;
    chart_begin(c, title_of(s, region, profiles[kind].title), upward ? "y, m" : "x, m",
                profiles[kind].unit);
    for (size_t k = 0; k < 3 && profiles[kind].lines[k].offset; k++) {
        series *line = chart_add(c, profiles[kind].lines[k].name, AS_MARKED_LINE);
        for (const jo_bulk *b = slices; b < slices + count; b++)
            series_add(line, upward ? b->position.y : b->position.x,
                       *(const double *)((const char *)b + profiles[kind].lines[k].offset));
    }
    return true;
}

bool region_chart(const observer *o, scene *s, size_t index, chart *c) {
    const named_region *region = s->fixtures.regions;
    if (index < HISTORIES) {
        chart_history(o, s, region, index, c);
        return true;
    }
    for (index -= HISTORIES; !has_slices(region) || index >= PROFILES; region++)
        index -= has_slices(region) ? PROFILES : 0;
    return chart_profile(s, region, index, c);
}
