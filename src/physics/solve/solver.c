#include "solver.h"

typedef struct {
    const constraint_solver *solver;
    solver_pass pass;
    push_round round;
    bool firm;
    range colors;
} stage;

/* One lane at a time is one constraint after another. */
static const solver_kernels *kernels_of(const stage *s) {
    return s->colors.begin == SERIAL_COLOR ? s->solver->scalar_kernels : s->solver->kernels;
}

static range joint_blocks_of(const stage *s) {
    const uint32_t *first = s->solver->packed->first_of_color[s->firm];
    return (range){first[s->colors.begin], first[s->colors.end]};
}

static void solve_joints(void *context, int part, int parts) {
    const stage *s = context;
    const constraint_solver *solver = s->solver;
    range blocks = joint_blocks_of(s), share = share_of(blocks.end - blocks.begin, part, parts);
    if (share.begin == share.end) return;
    kernels_of(s)->solve_joints(
        solver->bodies, solver->packed->blocks.items + blocks.begin + share.begin,
        share.end - share.begin, s->pass, s->round, solver->step->joint[s->firm], solver->step);
}

static void solve_contacts(void *context, int part, int parts) {
    const stage *s = context;
    range groups = {next_group(s->solver->contacts, s->colors.begin * KINDS),
                    s->colors.end * KINDS};
    if (groups.begin < groups.end) kernels_of(s)->solve(s->solver, s->pass, groups, part, parts);
}

static uint32_t blocks_of(const stage *s, pool_job *job) {
    if (job == solve_joints) return joint_blocks_of(s).end - joint_blocks_of(s).begin;
    uint32_t blocks = 0;
    EACH_GROUP (group, s->solver->contacts, s->colors.begin * KINDS, s->colors.end * KINDS)
        blocks += s->solver->contacts->groups[group].blocks.count;
    return blocks;
}

/* Threads must meet after each colour. One thread takes them all in a run. */
static inline void run_colors(stage *s, pool_job *job, range colors) {
    s->colors = colors;
    if (s->solver->work->threads == 1 || colors.begin == SERIAL_COLOR) {
        job(s, 0, 1);
        return;
    }
    for (uint32_t color = colors.begin, left = blocks_of(s, job); left; color++) {
        s->colors = (range){color, color + 1};
        uint32_t blocks = blocks_of(s, job);
        if (blocks) jo_run(s->solver->work, job, s, blocks);
        left -= blocks;
    }
}

void jo_solve(constraint_solver *solver, solver_pass pass) {
    const range parallel = {0, SERIAL_COLOR}, serial = {SERIAL_COLOR, SERIAL_COLOR + 1},
                with_walls = {SERIAL_COLOR + 1, COLORS};
    stage s = {solver, pass};
    if (pass == PUSH_OUT && solver->hand->grab.body != JO_NONE) jo_solve_grab(solver->hand);
    /* The groups come before all that is iterated. Their bodies have been given its last impulses,
     * and it must not see how they would move if nothing held them. */
    if (pass == PUSH_OUT) jo_push_out_directly(solver->direct);
    if (pass == RELAX) jo_relax_directly(solver->direct);
    for (int firm = 0; firm < 2 && solver->packed->blocks.count; firm++) {
        s.firm = firm;
        for (int round = 1, rounds = pass != PUSH_OUT ? 1
                                     : firm           ? FEW_ROUNDS
                                                      : 2;
             round <= rounds; round++) {
            s.round = round == 1 ? FIRST_ROUND : round < rounds ? MIDDLE_ROUND : LAST_ROUND;
            run_colors(&s, solve_joints, parallel);
            run_colors(&s, solve_joints, serial);
        }
    }
    if (!solver->contacts->awake) return;
    run_colors(&s, solve_contacts, parallel);
    run_colors(&s, solve_contacts, serial);
    run_colors(&s, solve_contacts, with_walls);
}
