/* One query over 100,000 actors, to a bitmap. */
#include "bench.h"

enum { ACTORS = 100000, WORDS = ACTORS / 64 + 1, REPEATS = 1000 };

typedef struct crowd {
    gas_world *world;
    gas_query *query;
    uint64_t model[WORDS];
    uint64_t selected[WORDS];
} crowd;

static uint64_t select_bits(void *subject) {
    crowd *c = subject;
    memset(c->selected, 0, sizeof c->selected);
    for (size_t i = 0; i < REPEATS; i++)
        gas_select_bits(c->world, c->query, c->selected, WORDS);
    return memcmp(c->selected, c->model, sizeof c->model) == 0;
}

void bench_selection(void) {
    if (!wanted("select_100k")) return;
    tag_tree tree = make_tree(1024);
    const query_terms terms = pick_terms();
    crowd *c = allocate(1, sizeof *c);
    c->world = gas_world_create(tree.defs, NULL, NULL);
    c->query = make_query(&tree, terms);
    for (size_t n = 0; n < ACTORS; n++) {
        const gas_actor actor = gas_actor_create(c->world, 0);
        const size_t index = gas_actor_index(actor);
        uint16_t held[HELD];
        pick_held(&tree, held);
        for (size_t i = 0; i < HELD; i++)
            gas_add_tag(c->world, actor, tree.tags[held[i]]);
        c->model[index / 64] |= (uint64_t)model_matches(&tree, held, terms) << index % 64;
    }
    run_race(&(race){"select_100k", "us", REPEATS, true, c, {{NULL, select_bits}}});
    gas_query_destroy(c->query);
    gas_world_destroy(c->world);
    free(c);
    free_tree(&tree);
}
