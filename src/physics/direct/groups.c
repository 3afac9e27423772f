#include "groups.h"

#include "ordering.h"
#include "physics/base/sets.h"

bool jo_offer_joint(direct_groups *groups, uint32_t index) {
    const joint_record *joint = &groups->joints->list.items[index];
    const uint16_t *flags = groups->bodies->flags;
    if (!RESERVE_MORE(&groups->work->heap, groups->offered, 3)) return false;
    uint32_t ends[] = {joint->a, joint->b, joint->carrier, joint->a};
    for (int k = 0; k < (joint->carrier ? 3 : 1); k++)
        if ((flags[ends[k]] | flags[ends[k + 1]]) & DYNAMIC)
            PUSH(groups->offered) = (group_link){{ends[k], ends[k + 1]}, index, true, k > 0};
    return true;
}

static uint32_t root_of(const body_store *bodies, uint32_t *parents, const group_link *link) {
    return root_in(parents, link->slot[!(bodies->flags[link->slot[0]] & DYNAMIC)]);
}

/* Sorts the links by set; and within each, the joints and then the contacts by id. */
bool jo_group_offered(direct_groups *groups) {
    workspace *work = groups->work;
    const body_store *bodies = groups->bodies;
    uint32_t count = groups->offered.count;
    if (!count) return true;
    uint32_t *parents = jo_scratch(work, bodies->count * sizeof *parents);
    if (!parents || !jo_begin_sort(work, count) ||
        !RESERVE(&work->heap, groups->offered, 2 * (size_t)count))
        return false;
    group_link *links = groups->offered.items, *sorted = links + count;
    EACH (link, groups->offered)
        for (int end = 0; end < 2; end++) parents[link->slot[end]] = link->slot[end];
    for (uint32_t i = 0; i < count; i++) {
        if (bodies->flags[links[i].slot[0]] & bodies->flags[links[i].slot[1]] & DYNAMIC)
            join_sets(parents, links[i].slot[0], links[i].slot[1]);
        contact c = links[i].is_joint ? (contact){0} : contact_at(groups->contacts, links[i].index);
        PUSH(work->sorted) =
            c.block ? keyed_pair(bodies, c.block->piece_a[c.lane], c.block->piece_b[c.lane], i)
                    : (keyed){0, (uint64_t)links[i].index << 32 | i};
    }
    groups->offered.count = 0;
    jo_end_pair_sort(work);
    EACH (item, work->sorted) item->key = root_of(bodies, parents, &links[(uint32_t)item->value]);
    jo_end_sort(work);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        const keyed *item = &work->sorted.items[i];
        sorted[i] = links[(uint32_t)item->value];
        if (i + 1 < count && item[1].key == item->key) continue;
        if (!jo_add_group(groups, sorted + first, i + 1 - first)) return false;
        first = i + 1;
    }
    return true;
}

void jo_dissolve_groups(direct_groups *groups) {
    EACH (link, groups->links) {
        if (link->is_joint) groups->joints->list.items[link->index].direct = false;
        groups->joints->unpacked |= link->is_joint;
    }
    EACH (slot, groups->slots) {
        groups->bodies->member[*slot] = 0;
        groups->bodies->flags[*slot] &= (uint16_t)~JOINTED;
    }
    groups->offered.count = groups->list.count = groups->slots.count = groups->group_of.count =
        groups->shapes.count = groups->links.count = 0;
}
