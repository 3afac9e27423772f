#include "trust.h"

#include "scene/timescale.h"

enum {
    STEPS_BETWEEN_LOOKS = 32,
    LASTING_LOOKS = 4, /* A blow has passed by then. */
    MOST_DOUBTS = 256
};

static phrase cause_of(jo_doubt d) {
    switch (d.cause) {
    case JO_DOUBT_FALL: return say("the step is too long for grains %.3g mm wide", 2000 * d.radius);
    case JO_DOUBT_OVERLAP: return say("grains overlap by %.0f%% of their width", 50 * d.amount);
    case JO_DOUBT_TRAVEL:
        return say("crowded grains travel %.2g times their width in a step", d.amount / 2);
    case JO_DOUBT_STIFFNESS:
        return say("a material or spring is too stiff for the step, and has not its own stiffness");
    case JO_DOUBT_SHAKING: return say("it is shaken faster than the step can follow");
    default: return say("joints have stretched by %.0f%% of the bodies' width", 50 * d.amount);
    }
}

static bool may_pass(const jo_doubt *d) {
    return d->cause == JO_DOUBT_OVERLAP || d->cause == JO_DOUBT_STRETCH;
}

/* One that can't pass; else that of the island which is being watched; else the first. */
static const jo_doubt *gravest(const trust *t, const jo_doubt *doubts, size_t count) {
    const jo_doubt *chosen = doubts;
    for (const jo_doubt *d = doubts; d < doubts + count; d++) {
        if (!may_pass(d)) return d;
        if (d->body == t->watched) chosen = d;
    }
    return chosen;
}

void check_trust(trust *t, scene *s) {
    if (steps_done(s) % STEPS_BETWEEN_LOOKS != 2 || *t->warning.text) return;
    jo_doubt doubts[MOST_DOUBTS];
    size_t count;
    if (jo_world_doubts(s->world, doubts, MOST_DOUBTS, &count) || !count) {
        t->doubtful_looks = 0;
        return;
    }
    const jo_doubt *d = gravest(t, doubts, count < MOST_DOUBTS ? count : MOST_DOUBTS);
    t->doubtful_looks = d->body == t->watched ? t->doubtful_looks + 1 : 1;
    t->watched = d->body;
    if (may_pass(d) && t->doubtful_looks < LASTING_LOOKS) return;
    phrase others = d->bodies > 1 ? say(" and the %zu with it", d->bodies - 1) : say("%s", "");
    t->warning =
        say("The result may be wrong for body %u%s: %s. Use %s %g.", d->body, others.text,
            cause_of(*d).text, option_named(s, "time_step").text, round_step(d->time_step));
}
