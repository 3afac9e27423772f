#include "pairs.h"

#include "filter.h"
#include "pair_limit.h"
#include "physics/broad/search.h"

#include <string.h>

static bool push_idle(pair_cache *pairs, uint32_t a, uint32_t b) {
    idle_list *list = &pairs->idle[orient_pair(pairs->bodies, &a, &b)];
    if (list->count == list->blocks.count * BLOCK) {
        if (!RESERVE_MORE(&pairs->work->heap, list->blocks, 1)) return false;
        PUSH(list->blocks) = (idle_block){0};
    }
    idle_block *block = &list->blocks.items[list->count / BLOCK];
    block->a[list->count % BLOCK] = a;
    block->b[list->count++ % BLOCK] = b;
    return true;
}

void jo_add_idle_pair(pair_cache *pairs, uint32_t a, uint32_t b) {
    if ((pairs->bodies->cell.on || boxes_meet(pairs->bodies->fat[a], pairs->bodies->fat[b])) &&
        !push_idle(pairs, a, b))
        jo_refile(pairs->bodies, a);
}

static void shorten(idle_list *list, uint32_t count) {
    list->count = count;
    list->blocks.count = blocks_for(count);
}

static void drop_refiled(idle_list *list, const uint16_t *flags) {
    idle_block *blocks = list->blocks.items;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = list->count; i < count; i++) {
        uint32_t a = blocks[i / BLOCK].a[i % BLOCK], b = blocks[i / BLOCK].b[i % BLOCK];
        blocks[kept / BLOCK].a[kept % BLOCK] = a;
        blocks[kept / BLOCK].b[kept % BLOCK] = b;
        kept += !((flags[a] | flags[b]) & REFILED);
    }
    shorten(list, kept);
}

typedef struct {
    pair_cache *pairs;
    size_t wanted[JO_MAX_THREADS]; /* what each part found, whether or not it had room */
} search_job;

static void filter(const pair_cache *pairs, pair_array *found) {
    const body_store *bodies = pairs->bodies;
    uint32_t kept = 0;
    EACH (pair, *found) {
        bool in_pieces = (bodies->flags[pair->a] | bodies->flags[pair->b]) & PIECE;
        if (may_collide(bodies, in_pieces ? pairs->table : NULL, pair->a, pair->b))
            found->items[kept++] = *pair;
    }
    found->count = kept;
}

static void search(void *context, int part, int parts) {
    search_job *job = context;
    const pair_cache *pairs = job->pairs;
    pair_array *found = &job->pairs->found[part];
    bool brute = pairs->step->brute_force;
    range share = share_of(pairs->tree->refiled.count, part, parts);
    size_t count = 0;
    for (uint32_t i = share.begin; i < share.end && count <= pair_limit(pairs->bodies); i++) {
        size_t room = count < found->capacity ? found->capacity - count : 0;
        count += jo_pairs_of_leaf(pairs->tree, pairs->tree->refiled.items[i], brute,
                                  room ? found->items + count : NULL, room);
    }
    job->wanted[part] = count;
    if (count <= found->capacity)
        found->count = jo_table_sieve(pairs->table, found->items, (uint32_t)count);
    if (pairs->bodies->any_traits & (FILTERED | IN_PIECES)) filter(pairs, found);
}

/* Workers can't allocate, so a search that runs out of room is run again with more. */
static jo_status search_tree(pair_cache *pairs) {
    for (bool complete = false; !complete;) {
        search_job job = {.pairs = pairs};
        size_t total = 0;
        for (int i = 0; i < pairs->work->threads; i++) pairs->found[i].count = 0;
        jo_run(pairs->work, search, &job, pairs->tree->refiled.count);
        for (int i = 0; i < pairs->work->threads; i++) total += job.wanted[i];
        if (total > pair_limit(pairs->bodies)) return too_many_pairs(pairs->bodies);
        complete = true;
        for (int i = 0; i < pairs->work->threads; i++) {
            complete &= job.wanted[i] <= pairs->found[i].capacity;
            if (!RESERVE(&pairs->work->heap, pairs->found[i], job.wanted[i]))
                return jo_out_of_memory(pairs->work);
        }
    }
    return JO_OK;
}

jo_status jo_find_pairs(pair_cache *pairs) {
    body_store *bodies = pairs->bodies;
    if (pairs->step->brute_force) {
        for (uint32_t slot = 1; slot < bodies->count; slot++) jo_refile(pairs->bodies, slot);
        if (!jo_refit_tree(pairs->tree)) return jo_out_of_memory(pairs->work);
    }
    if (!(pairs->bodies->stale & STALE_FILING)) return JO_OK;
    for (int kind = 0; kind < KINDS; kind++) drop_refiled(&pairs->idle[kind], bodies->flags);
    jo_status status = search_tree(pairs);
    if (status) return status;
    size_t total = pairs->table->count;
    for (int kind = 0; kind < KINDS; kind++) total += pairs->idle[kind].count;
    for (int i = 0; i < pairs->work->threads; i++) total += pairs->found[i].count;
    if (total > pair_limit(pairs->bodies)) return too_many_pairs(pairs->bodies);
    for (int i = 0; i < pairs->work->threads; i++)
        EACH (pair, pairs->found[i])
            if (!push_idle(pairs, pair->a, pair->b)) return jo_out_of_memory(pairs->work);

    EACH (index, pairs->tree->refiled) pairs->tree->leaves.items[*index].refiled = 0;
    pairs->tree->refiled.count = 0;
    jo_clear_flags(bodies, REFILED);
    pairs->bodies->stale &= ~(unsigned)STALE_FILING;
    return JO_OK;
}

/* A sleeper is woken only by what will touch it. */
static void examine_block(pair_cache *pairs, pair_kind kind, uint32_t index) {
    const body_store *bodies = pairs->bodies;
    idle_block *block = &pairs->idle[kind].blocks.items[index];
    uint32_t stirring = 0xFFFF, asleep = 0;
    if (bodies->awake < bodies->dynamic) {
        stirring = 0;
        for (uint32_t i = 0; i < BLOCK; i++) {
            uint32_t a = body_of(bodies, block->a[i]), b = body_of(bodies, block->b[i]);
            stirring |=
                (uint32_t)(((bodies->flags[a] | bodies->flags[b]) & (MOVER | DISTURBED)) != 0) << i;
            asleep |= ((uint32_t)is_asleep(bodies, a) | (uint32_t)is_asleep(bodies, b)) << i;
        }
    }
    block->overlapping = lanes_used(pairs->idle[kind].count, index) & (uint16_t)stirring;
    const idle_block *next = block + (index + 1 < pairs->idle[kind].blocks.count);
    pairs->kernels->examine_idle(bodies, block, next, kind, pairs->step);
    block->near &= (uint16_t)(block->touching | ~asleep);
}

static void examine(void *context, int part, int parts) {
    pair_cache *pairs = context;
    for (int kind = 0; kind < KINDS; kind++) {
        range share = share_of(pairs->idle[kind].blocks.count, part, parts);
        for (uint32_t i = share.begin; i < share.end; i++) examine_block(pairs, (pair_kind)kind, i);
    }
}

/* Moves the near pairs from an idle list to `sorted`. */
static void take_near(pair_cache *pairs, idle_list *list) {
    for (uint32_t index = list->blocks.count; index-- > 0;) {
        idle_block *block = &list->blocks.items[index];
        for (uint32_t near = block->near; near;) {
            uint32_t lane = 31 - (uint32_t)__builtin_clz(near), last = list->count - 1;
            uint32_t a = block->a[lane], b = block->b[lane];
            near ^= 1U << lane;
            /* A body's pieces are in order of slot, so this is also their order. */
            bool a_first = pairs->bodies->id[a] < pairs->bodies->id[b];
            PUSH(pairs->work->sorted) =
                (keyed){id_key(pairs->bodies, a, b),
                        a_first ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a};
            block->a[lane] = list->blocks.items[last / BLOCK].a[last % BLOCK];
            block->b[lane] = list->blocks.items[last / BLOCK].b[last % BLOCK];
            shorten(list, last);
        }
    }
}

bool jo_take_near_pairs(pair_cache *pairs) {
    pairs->overlapping = pairs->work->sorted.count = 0;
    if (!pairs->bodies->moving.count && !(pairs->bodies->stale & STALE_DISTURBED)) return true;
    uint32_t blocks = 0, near = 0;
    for (int kind = 0; kind < KINDS; kind++) blocks += pairs->idle[kind].blocks.count;
    jo_run(pairs->work, examine, pairs, blocks);
    for (int kind = 0; kind < KINDS; kind++) {
        EACH (block, pairs->idle[kind].blocks) {
            pairs->overlapping += (size_t)__builtin_popcount(block->overlapping);
            near += (uint32_t)__builtin_popcount(block->near);
        }
    }
    if (!jo_begin_sort(pairs->work, near)) return false;
    for (int kind = 0; kind < KINDS; kind++) take_near(pairs, &pairs->idle[kind]);
    jo_end_pair_sort(pairs->work);

    return true;
}
