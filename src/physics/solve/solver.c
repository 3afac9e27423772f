#include "solver.h"

typedef struct {
    const constraint_solver *solver;
    solver_pass pass;
    bool rebase;
    range colors;
} stage;

/* One lane at a time is one constraint after another. */
static const solver_kernels *kernels_of(const stage *s) {
    return s->colors.begin == SERIAL_COLOR ? s->solver->scalar_kernels : s->solver->kernels;
}

static void solve_joints(void *context, int part, int parts) {
    const stage *s = context;
    const packed_joints *packed = s->solver->packed;
    for (uint32_t color = s->colors.begin; color < s->colors.end; color++) {
        range blocks = packed->by_color[color],
              share = share_of(blocks.end - blocks.begin, part, parts);
        if (blocks.begin == packed->blocks.count) return;
        kernels_of(s)->solve_joints(s->solver->bodies,
                                    packed->blocks.items + blocks.begin + share.begin,
                                    share.end - share.begin, s->pass, s->rebase, s->solver->step);
    }
}

static void solve_contacts(void *context, int part, int parts) {
    const stage *s = context;
    kernels_of(s)->solve(s->solver, s->pass,
                         (range){s->colors.begin * KINDS, s->colors.end * KINDS}, part, parts);
}

static uint32_t blocks_of_color(const constraint_solver *solver, pool_job *job, uint32_t color) {
    if (job == solve_joints)
        return solver->packed->by_color[color].end - solver->packed->by_color[color].begin;
    uint32_t blocks = 0;
    EACH_GROUP (group, solver->contacts, color * KINDS, (color + 1) * KINDS)
        blocks += solver->contacts->groups[group].blocks.count;
    return blocks;
}

/* Threads must meet after each colour. One thread takes them all in a run. */
static void run_colors(stage *s, pool_job *job, range colors) {
    s->colors = colors;
    if (s->solver->work->threads == 1 || colors.begin == SERIAL_COLOR) {
        job(s, 0, 1);
        return;
    }
    for (uint32_t color = colors.begin; color < colors.end; color++) {
        uint32_t blocks = blocks_of_color(s->solver, job, color);
        s->colors = (range){color, color + 1};
        if (blocks) jo_run(s->solver->work, job, s, blocks);
    }
}

void jo_solve(constraint_solver *solver, solver_pass pass) {
    const range parallel = {0, SERIAL_COLOR}, serial = {SERIAL_COLOR, SERIAL_COLOR + 1},
                with_walls = {SERIAL_COLOR + 1, COLORS};
    stage s = {solver, pass, pass != RELAX};
    if (pass == PUSH_OUT && solver->hand->grab.body != JO_NONE) jo_solve_grab(solver->hand);
    /* A second push lets joints be stiffer than contacts without ringing. */
    for (int round = 0; round <= (pass == PUSH_OUT) && solver->packed->blocks.count; round++) {
        run_colors(&s, solve_joints, parallel);
        run_colors(&s, solve_joints, serial);
        s.rebase = false;
    }
    if (pass == PUSH_OUT) jo_push_out_directly(solver->direct);
    if (pass == RELAX) jo_relax_directly(solver->direct);
    if (!solver->contacts->awake) return;
    run_colors(&s, solve_contacts, parallel);
    run_colors(&s, solve_contacts, serial);
    run_colors(&s, solve_contacts, with_walls);
}
