#include "probe.h"

#include <math.h>
#include <string.h>

enum { MOST_SAMPLES = 36000 }; /* ten minutes */
void aim_probe(probe *p, uint32_t id, bool is_joint) {
    if (p->id == id && p->is_joint == is_joint) return;
    p->id = id;
    p->is_joint = is_joint;
    p->traced = false;
    p->samples.count = 0;
    sample_probe(p);
}

static bool measure(jo_world *world, const probe *p, probe_sample *sample) {
    jo_joint_state joint;
    jo_body_state body;
    int64_t step = jo_world_counters(world).step;
    if (p->is_joint) {
        if (jo_world_joint(world, p->id, &joint)) return false;
        *sample = (probe_sample){step,
                                 {joint.force.x, joint.force.y,
                                  hypotf(joint.force.x, joint.force.y), joint.torque, joint.angle}};
        return true;
    }
    if (jo_world_state(world, p->id, &body)) return false;
    jo_vec2 g = jo_world_settings(world).gravity;
    double speed = hypotf(body.velocity.x, body.velocity.y), spin = body.angular_velocity;
    *sample = (probe_sample){step,
                             {body.position.x, body.position.y, speed,
                              (body.mass * speed * speed + body.inertia * spin * spin) / 2,
                              -body.mass * (g.x * body.position.x + g.y * body.position.y)}};
    return true;
}

/* Going back in time forgets what came after. */
void sample_probe(probe *p) {
    probe_sample sample;
    while (p->samples.count &&
           p->samples.items[p->samples.count - 1].step >= steps_done(&p->sim->scene))
        p->samples.count--;
    if (p->id == JO_NONE || !measure(p->sim->scene.world, p, &sample)) return;
    if (p->samples.count == MOST_SAMPLES) {
        p->samples.count = MOST_SAMPLES - MOST_SAMPLES / 10;
        memmove(p->samples.items, p->samples.items + MOST_SAMPLES / 10,
                p->samples.count * sizeof sample);
    }
    (void)LIST_ADD(p->samples, sample);
}
