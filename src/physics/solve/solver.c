#include "solver.h"

typedef struct {
    constraint_solver *solver;
    solver_pass pass;
    uint32_t color;
} stage;

/* One lane at a time is one constraint after another. */
static const solver_kernels *kernels_of(const stage *s) {
    return s->color == SERIAL_COLOR ? s->solver->scalar_kernels : s->solver->kernels;
}

static void solve_joints(void *context, int part, int parts) {
    const stage *s = context;
    range blocks = s->solver->packed->by_color[s->color];
    range share = share_of(blocks.end - blocks.begin, part, parts);
    kernels_of(s)->solve_joints(s->solver->bodies,
                                s->solver->packed->blocks.items + blocks.begin + share.begin,
                                share.end - share.begin, s->pass, s->solver->step);
}

static void solve_contacts(void *context, int part, int parts) {
    const stage *s = context;
    constraint_solver *solver = s->solver;
    softness soft = s->color > SERIAL_COLOR ? solver->step->fixed_contact : solver->step->contact;
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        contact_group *group = &solver->contacts->groups[s->color * KINDS + kind];
        if (!group->blocks.count) continue;
        range share = share_of(group->blocks.count, part, parts);
        kernels_of(s)->solve(solver->bodies, group->blocks.items + share.begin,
                             share.end - share.begin, (pair_kind)kind, s->pass, solver->step, soft);
    }
}

static void run_stage(stage *s, pool_job *job, uint32_t blocks) {
    if (blocks) jo_run(s->solver->work, job, s, s->color == SERIAL_COLOR ? 1 : blocks);
}

void jo_solve(constraint_solver *solver, solver_pass pass) {
    stage s = {solver, pass, 0};
    if (solver->hand->grab.body != JO_NONE) jo_solve_grab(solver->hand, pass);
    /* A second push lets joints be stiffer than contacts without ringing. */
    int rounds = pass == UNTANGLE || !solver->packed->blocks.count ? 0 : pass == PUSH_OUT ? 2 : 1;
    for (; rounds > 0; rounds--) {
        for (s.color = 0; s.color <= SERIAL_COLOR; s.color++) {
            range blocks = solver->packed->by_color[s.color];
            run_stage(&s, solve_joints, blocks.end - blocks.begin);
        }
    }
    if (pass == PUSH_OUT) jo_push_out_directly(solver->direct);
    if (pass == RELAX) jo_relax_directly(solver->direct);
    for (s.color = 0; solver->contacts->awake && s.color < COLORS; s.color++) {
        uint32_t blocks = 0;
        for (uint32_t kind = 0; kind < KINDS; kind++)
            blocks += solver->contacts->groups[s.color * KINDS + kind].blocks.count;
        run_stage(&s, solve_contacts, blocks);
    }
}
