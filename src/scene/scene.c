#include "scene.h"

#include "base/clock.h"
#include "stages.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool scene_create(scene *s, fault *why) {
    *s = (scene){.world = jo_world_create(NULL), .end_step = -1, .physics = JO_PHYSICS};
    if (s->world) s->kept = take_keeper(NULL);
    return s->world || fail_for_memory(why);
}

void adopt_options(scene *s, const load_options *options) {
    s->spell = options->spell;
    if (!options->kept || options->kept == s->kept) return;
    let_keeper_go(s->kept);
    s->kept = take_keeper(options->kept);
}

phrase option_named(const scene *s, const char *name) {
    return s->spell ? s->spell(name) : say("%s", name);
}

void drop_history(scene *s) {
    if (s->start) jo_world_destroy(s->start->world);
    if (s->start) free(s->start->script.items);
    g_clear_pointer(&s->start, g_free);
    g_clear_pointer(&s->measured, g_free);
}

void scene_destroy(scene *s) {
    drop_history(s);
    jo_world_destroy(s->world);
    let_keeper_go(s->kept);
    free(s->script.items);
    *s = (scene){0};
}

void scene_warn(scene *s, const char *format, ...) {
    fault before = s->warning, more;
    va_list values;
    va_start(values, format);
    vsnprintf(more.text, sizeof more.text, format, values);
    va_end(values);
    fail(&s->warning, "%s%s%s", before.text, *before.text ? "; " : "", more.text);
}

void set_title(scene *s, const char *text) {
    size_t length = strnlen(text, sizeof s->title - 1);
    while (length && (text[length] & 0xC0) == 0x80) length--;
    snprintf(s->title, sizeof s->title, "%.*s", (int)length, text);
}

/* The inspector changes one thing at a time. */
void note_if_cosmetic(const scene *s, edit *change) {
    jo_body_def old;
    change->cosmetic = change->kind == EDIT_SET_BODY &&
                       !jo_world_get(s->world, change->body.id, &old) &&
                       (old.tag != change->body.tag || g_strcmp0(old.name, change->body.name) != 0);
}

bool scene_apply(scene *s, const edit *change, fault *why) {
    return apply_edit(s->world, s->kept, &s->fixtures, change, why);
}

bool scene_catch_up(scene *s, fault *why) {
    while (s->applied < s->script.count && s->script.items[s->applied].step <= steps_done(s)) {
        edit *next = &s->script.items[s->applied++];
        note_if_cosmetic(s, next);
        if (scene_apply(s, next, why)) continue;
        if (s->physics == JO_PHYSICS)
            return fail_at(why, "edit %zu, at step %lld", s->applied - 1, (long long)next->step);
        if (s->applied > s->last_skipped) s->skipped++, s->last_skipped = s->applied;
    }
    return true;
}

bool scene_step(scene *s, fault *why) {
    double began = clock_seconds();
    if (!scene_catch_up(s, why) || !run_fixtures(&s->fixtures, s->world, why) ||
        !run_stages(&s->fixtures, s->world, why))
        return false;
    s->edits_ms = 1000 * (clock_seconds() - began);
    return succeeded(s->world, jo_world_step(s->world), why);
}

phrase say_skipped(const scene *s) {
    return say("%zu of the replay's %zu edits no longer applied, and %s skipped", s->skipped,
               s->script.count, s->skipped == 1 ? "was" : "were");
}
