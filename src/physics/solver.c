/* One pass of the solver: the hand, the joints, then the contacts, a colour at a time. */
#include "internal.h"

typedef struct {
    jo_world *world;
    solver_pass pass;
    uint32_t color;
} stage;

/* One lane at a time is one constraint after another. */
static const kernels *kernels_of(const stage *s) {
    return s->color == CROWDED ? &jo_kernels_scalar : s->world->kernels;
}

static void solve_joints(void *context, int part, int parts) {
    const stage *s = context;
    range blocks = s->world->joints.by_color[s->color];
    range share = share_of(blocks.end - blocks.begin, part, parts);
    kernels_of(s)->solve_joints(&s->world->bodies,
                                s->world->joints.blocks.items + blocks.begin + share.begin,
                                share.end - share.begin, s->pass, &s->world->step);
}

static void solve_contacts(void *context, int part, int parts) {
    const stage *s = context;
    jo_world *world = s->world;
    softness soft = s->color > CROWDED ? world->step.fixed_contact : world->step.contact;
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        contact_group *group = &world->groups[s->color * KINDS + kind];
        if (!group->blocks.count) continue;
        range share = share_of(group->blocks.count, part, parts);
        kernels_of(s)->solve(&world->bodies, group->blocks.items + share.begin,
                             share.end - share.begin, (pair_kind)kind, s->pass, &world->step, soft);
    }
}

static void run_stage(stage *s, pool_job *job, uint32_t blocks) {
    if (blocks) jo_run(s->world, job, s, s->color == CROWDED ? 1 : blocks);
}

void jo_solve(jo_world *world, solver_pass pass) {
    stage s = {world, pass, 0};
    if (world->grab.body != JO_NONE) jo_solve_grab(world, pass);
    /* A second push lets joints be stiffer than contacts without ringing. */
    int rounds = pass == UNTANGLE || !world->joints.blocks.count ? 0 : pass == PUSH_OUT ? 2 : 1;
    for (; rounds > 0; rounds--) {
        for (s.color = 0; s.color <= CROWDED; s.color++) {
            range blocks = world->joints.by_color[s.color];
            run_stage(&s, solve_joints, blocks.end - blocks.begin);
        }
    }
    for (s.color = 0; world->awake_contacts && s.color < COLORS; s.color++) {
        uint32_t blocks = 0;
        for (uint32_t kind = 0; kind < KINDS; kind++)
            blocks += world->groups[s.color * KINDS + kind].blocks.count;
        run_stage(&s, solve_contacts, blocks);
    }
}
