#include "direct.h"

#include "physics/base/invariant.h"
#include "physics/contact/contact_lanes.h"

static void measure_group(const direct_solver *direct, const body_group *found,
                          direct_group *group) {
    body_store *bodies = direct->bodies;
    double mass = 0;
    float smallest = ABSENT;
    bounding_box extent = EMPTY_BOX;
    EACH_IN (slot, direct->groups->slots, found->members) {
        mass += 1.0 / bodies->matter[*slot].inverse_mass;
        smallest = least(smallest, bodies->velocity[*slot].inner_radius);
        extent = box_union(extent, bodies->bounds[*slot]);
    }
    double span = most(extent.max_x - extent.min_x, extent.max_y - extent.min_y);
    EACH_IN (link, direct->groups->links, found->links) {
        if (!link->is_joint) break;
        const joint_record *joint = &direct->joints->list.items[link->index];
        jo_point a = joint->def.local_anchor_a, b = joint->def.local_anchor_b;
        if (joint->a) span = greater(span, fabs(a.x) + fabs(a.y));
        if (joint->b) span = greater(span, fabs(b.x) + fabs(b.y));
    }
    group->context =
        (row_context){bodies, direct->step, mass, DIRECT_STIFFNESS * mass, span, smallest};
    group->system.stiffness = group->context.stiffness;
    group->system.negligible = FINE * direct->step->tempo * smallest;
}

static void add_link(direct_solver *direct, direct_group *group, const group_link *link) {
    constraint_row *rows = direct->rows.items + direct->rows.count;
    for (int end = 0; end < 2; end++) {
        uint32_t member = direct->bodies->member[link->slot[end]];
        rows->member[end] = member ? member - 1 - group->first_member : NO_MEMBER;
    }
    /* The direct solver makes no bounces, so its contacts are in no crowd. */
    for (int end = 0; end < 2; end++) {
        if (rows->member[end] == NO_MEMBER) continue;
        if (!link->is_joint)
            direct->bodies->crowding[link->slot[end]] = 0;
        else
            direct->bodies->flags[link->slot[end]] |= JOINTED;
    }
    INVARIANT(rows->member[0] != rows->member[1]);
    if (link->is_tie) return;
    if (link->is_joint) {
        direct_joint *joint = &PUSH(direct->joint_list);
        *joint = (direct_joint){&direct->joints->list.items[link->index], rows};
        joint->record->direct = direct->joints->unpacked = true;
        jo_begin_joint_rows(joint, &group->context);
        uint32_t carrier = direct->bodies->member[joint->record->carrier];
        if (carrier) {
            rows->third = carrier - group->first_member;
            rows->third_spin = joint->record->def.ratio - 1.0;
        }
        direct->rows.count += joint->row_count;
        group->joint_rows += joint->row_count;
        group->joints.count++;
        return;
    }
    direct_contact *c = &PUSH(direct->contact_list);
    *c = (direct_contact){contact_at(direct->contacts, link->index), rows,
                          has_two_points(kind_of(group_of(link->index))) ? 2 : 1};
    jo_begin_contact_rows(c, &group->context);
    direct->rows.count += (uint32_t)c->row_count;
    group->contacts.count++;
}

static void add_group(direct_solver *direct, const body_group *found) {
    uint32_t first = found->members.begin, count = found->members.end - first,
             first_row = direct->rows.count;
    triple *vectors = direct->vectors.items + VECTORS * (size_t)first;
    direct_group *group = &PUSH(direct->list);
    *group =
        (direct_group){.first_member = first,
                       .count = count,
                       .slots = direct->groups->slots.items + first,
                       .shapes = direct->groups->shapes.items + first,
                       .pushes = vectors,
                       .loads = vectors + 2 * (size_t)count,
                       .known = vectors + 3 * (size_t)count,
                       .fresh = vectors + 4 * (size_t)count,
                       .joints.items = direct->joint_list.items + direct->joint_list.count,
                       .contacts.items = direct->contact_list.items + direct->contact_list.count};
    group->system = (constraint_system){
        .matrix = {count, group->shapes, direct->blocks.items + direct->blocks.count},
        .rows.items = direct->rows.items + first_row,
        .change = vectors + count};
    direct->blocks.count += found->blocks;
    measure_group(direct, found, group);
    EACH_IN (link, direct->groups->links, found->links) add_link(direct, group, link);
    group->system.rows.count = direct->rows.count - first_row;
}

bool jo_begin_direct(direct_solver *direct) {
    const direct_groups *groups = direct->groups;
    memory_heap *heap = &direct->work->heap;
    size_t joints = 0, blocks = 0, spare = groups->list.count > 0; /* so that no list is NULL */
    direct->list.count = direct->joint_list.count = direct->contact_list.count =
        direct->rows.count = direct->blocks.count = 0;
    EACH (link, groups->links) joints += link->is_joint;
    EACH (found, groups->list) blocks += found->blocks;
    size_t contacts = groups->links.count - joints;
    if (!RESERVE(heap, direct->list, groups->list.count) ||
        !RESERVE(heap, direct->joint_list, joints + spare) ||
        !RESERVE(heap, direct->contact_list, contacts + spare) ||
        !RESERVE(heap, direct->blocks, blocks) ||
        !RESERVE(heap, direct->rows, MOST_JOINT_ROWS * joints + MOST_CONTACT_ROWS * contacts) ||
        !RESERVE(heap, direct->vectors, VECTORS * (size_t)groups->slots.count))
        return false;
    EACH (found, groups->list) add_group(direct, found);
    return true;
}

typedef struct {
    direct_solver *direct;
    void (*pass)(direct_group *group);
} direct_job;

static void run_share(void *context, int part, int parts) {
    const direct_job *job = context;
    range share = share_of(job->direct->list.count, part, parts);
    EACH_IN (group, job->direct->list, share) job->pass(group);
}

/* A member takes about as long as a block of contacts. */
static void run_pass(direct_job job) {
    uint32_t groups = job.direct->list.count;
    if (groups)
        jo_run(job.direct->work, run_share, &job, groups > 1 ? job.direct->groups->slots.count : 1);
}

void jo_push_out_directly(direct_solver *direct) {
    run_pass((direct_job){direct, jo_push_out_group});
}
void jo_relax_directly(direct_solver *direct) { run_pass((direct_job){direct, jo_relax_group}); }

void jo_end_direct(direct_solver *direct) {
    EACH (joint, direct->joint_list) jo_end_joint_rows(joint, direct->step);
    EACH (c, direct->contact_list) jo_end_contact_rows(c);
}

void jo_correct_directly(direct_solver *direct) {
    run_pass((direct_job){direct, jo_correct_group});
}
