#include "ordering.h"

#include "physics/tuning.h"

#include <string.h>

/* The bodies are numbered as the links first name them. */
typedef struct {
    uint32_t count;
    uint32_t *slot, *first_edge, *edges, *queue, *place;
} link_graph;

static bool joins_two(const body_store *bodies, const group_link *link) {
    return bodies->flags[link->slot[0]] & bodies->flags[link->slot[1]] & DYNAMIC;
}

static void build_graph(link_graph *g, body_store *bodies, const group_link *links,
                        uint32_t count) {
    for (const group_link *link = links; link < links + count; link++) {
        for (int end = 0; end < 2; end++) {
            uint32_t slot = link->slot[end];
            if (!(bodies->flags[slot] & DYNAMIC)) continue;
            if (!bodies->member[slot]) {
                g->slot[g->count] = slot;
                g->first_edge[g->count++] = 0;
                bodies->member[slot] = g->count;
            }
            g->first_edge[bodies->member[slot] - 1] += joins_two(bodies, link);
        }
    }
    g->first_edge[g->count] = 0;
    for (uint32_t i = 0; i < g->count; i++) g->first_edge[i + 1] += g->first_edge[i];
    for (const group_link *link = links; link < links + count; link++)
        for (int end = 0; end < 2 && joins_two(bodies, link); end++)
            g->edges[--g->first_edge[bodies->member[link->slot[end]] - 1]] =
                bodies->member[link->slot[!end]] - 1;
}

/* Gives each body its place, the last for `start`. Returns the body that is farthest from it. */
static uint32_t search_from(const link_graph *g, uint32_t start) {
    uint32_t queued = 1;
    memset(g->place, 0xFF, g->count * sizeof *g->place);
    g->queue[0] = start;
    g->place[start] = g->count - 1;
    for (uint32_t i = 0; i < queued; i++) {
        for (uint32_t e = g->first_edge[g->queue[i]]; e < g->first_edge[g->queue[i] + 1]; e++) {
            if (g->place[g->edges[e]] != UINT32_MAX) continue;
            g->queue[queued++] = g->edges[e];
            g->place[g->edges[e]] = g->count - queued;
        }
    }
    return g->queue[queued - 1];
}

/* Returns whether it can be factored with MOST_WORK products of blocks for each body. */
static bool shape_envelope(const link_graph *g, envelope_row *rows) {
    uint64_t work = 0;
    for (uint32_t i = 0, blocks = 0; i < g->count; i++) {
        uint32_t body = g->queue[g->count - 1 - i], first = i;
        for (uint32_t e = g->first_edge[body]; e < g->first_edge[body + 1]; e++)
            if (g->place[g->edges[e]] < first) first = g->place[g->edges[e]];
        blocks += i - first + 1;
        rows[i] = (envelope_row){first, blocks - 1};
        for (uint32_t j = first; j <= i; j++)
            work += 1 + j - (rows[j].first > first ? rows[j].first : first);
        if (work > MOST_WORK * (uint64_t)g->count) return false;
    }
    return true;
}

bool jo_add_group(direct_groups *groups, const group_link *links, uint32_t count) {
    memory_heap *heap = &groups->work->heap;
    size_t most = (size_t)count + 2; /* bodies, and one to spare */
    if (!RESERVE(heap, groups->graph, 6 * most) || !RESERVE_MORE(heap, groups->list, 1) ||
        !RESERVE_MORE(heap, groups->slots, most) || !RESERVE_MORE(heap, groups->group_of, most) ||
        !RESERVE_MORE(heap, groups->shapes, most) || !RESERVE_MORE(heap, groups->links, count))
        return false;
    uint32_t *room = groups->graph.items, first = groups->slots.count;
    link_graph g = {0, room, room + most, room + 4 * most, room + 2 * most, room + 3 * most};
    build_graph(&g, groups->bodies, links, count);
    search_from(&g, search_from(&g, 0));
    bool affordable = shape_envelope(&g, groups->shapes.items + first);
    for (uint32_t i = 0; i < g.count; i++) {
        groups->bodies->member[g.slot[i]] = affordable ? first + g.place[i] + 1 : 0;
        groups->slots.items[first + g.place[i]] = g.slot[i];
        groups->group_of.items[first + i] = groups->list.count;
    }
    if (!affordable) return true;

    uint32_t end = groups->slots.count = groups->group_of.count = groups->shapes.count =
        first + g.count;
    PUSH(groups->list) = (body_group){{first, end},
                                      {groups->links.count, groups->links.count + count},
                                      groups->shapes.items[end - 1].diagonal + 1};
    for (uint32_t i = 0; i < count; i++) PUSH(groups->links) = links[i];
    return true;
}
