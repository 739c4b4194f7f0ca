/* Tag tests: 1,024 containers of 8, and 2^20 random probes, half of them hits. */
#include "baselines.h"

enum { CONTAINERS = 1024, PROBES = 1 << 20, SETS = 2 * CONTAINERS, QUERIES = 64 };

typedef struct probe {
    uint16_t container;
    uint16_t subject; /* A tag, a set of tags, or a query. */
} probe;

typedef struct field {
    tag_tree tree;
    gas_world *world;
    uint16_t held[CONTAINERS][HELD];
    gas_tag_container containers[CONTAINERS];
    gas_actor actors[CONTAINERS];
    arrays lists[CONTAINERS];
    bitset bits[CONTAINERS];
    uint16_t plain_sets[SETS][WANTED];
    gas_tag_container sets[SETS];
    query_terms terms[QUERIES];
    gas_query *queries[QUERIES];
    probe probes[PROBES];
} field;

#define PROBING(name, test)                                                                        \
    static uint64_t name(void *subject) {                                                          \
        const field *f = subject;                                                                  \
        uint64_t hits = 0;                                                                         \
        for (const probe *p = f->probes; p < f->probes + PROBES; p++) {                            \
            const size_t c = p->container;                                                         \
            const uint16_t s = p->subject;                                                         \
            hits += (test);                                                                        \
        }                                                                                          \
        return hits;                                                                               \
    }

PROBING(has_tag, gas_tags_has(&f->containers[c], f->tree.tags[s]))
PROBING(has_tag_actor, gas_has_tag(f->world, f->actors[c], f->tree.tags[s]))
PROBING(has_tag_arrays, arrays_has(&f->lists[c], s))
PROBING(has_tag_bitset, bitset_has(&f->bits[c], s))
PROBING(has_any, gas_tags_has_any(&f->containers[c], &f->sets[s]))
PROBING(has_any_arrays, arrays_has_any(&f->lists[c], f->plain_sets[s], WANTED))
PROBING(has_any_bitset, bitset_count(&f->bits[c], f->plain_sets[s], WANTED) != 0)
PROBING(has_all, gas_tags_has_all(&f->containers[c], &f->sets[s]))
PROBING(has_all_arrays, arrays_has_all(&f->lists[c], f->plain_sets[s], WANTED))
PROBING(has_all_bitset, bitset_count(&f->bits[c], f->plain_sets[s], WANTED) == WANTED)
PROBING(query, gas_query_matches(f->queries[s], &f->containers[c]))
PROBING(query_arrays, arrays_has_any(&f->lists[c], f->terms[s].tags, 3) &&
                          arrays_has_all(&f->lists[c], f->terms[s].tags + 3, 2) &&
                          !arrays_has_any(&f->lists[c], f->terms[s].tags + 5, 2))
PROBING(query_bitset, (unsigned)(bitset_count(&f->bits[c], f->terms[s].tags, 3) != 0) &
                          (bitset_count(&f->bits[c], f->terms[s].tags + 3, 2) == 2) &
                          (bitset_count(&f->bits[c], f->terms[s].tags + 5, 2) == 0))

static field *make_field(size_t tags) {
    field *f = allocate(1, sizeof *f);
    f->tree = make_tree(tags);
    f->world = gas_world_create(f->tree.defs, NULL, NULL);
    for (size_t c = 0; c < CONTAINERS; c++) {
        pick_held(&f->tree, f->held[c]);
        fill_baselines(&f->tree, f->held[c], &f->lists[c], &f->bits[c]);
        f->actors[c] = gas_actor_create(f->world, 0);
        for (size_t i = 0; i < HELD; i++) {
            gas_tags_add(gas_defs_tags(f->tree.defs), &f->containers[c],
                         f->tree.tags[f->held[c][i]]);
            gas_add_tag(f->world, f->actors[c], f->tree.tags[f->held[c][i]]);
        }
    }
    return f;
}

static void free_field(field *f) {
    for (size_t i = 0; i < QUERIES; i++)
        gas_query_destroy(f->queries[i]);
    gas_world_destroy(f->world);
    free_tree(&f->tree);
    free(f);
}

/* A hit is a held tag or one of its parents. */
static uint16_t pick_tag(const field *f, size_t container, bool hit) {
    if (hit) {
        const arrays *list = &f->lists[container];
        const size_t place = pick(list->tag_count + list->parent_count);
        return (uint16_t)(place < HELD ? list->tags[place] : list->parents[place - HELD]);
    }
    for (;;) {
        const uint16_t tag = (uint16_t)pick(f->tree.count);
        if (!model_has(&f->tree, f->held[container], tag)) return tag;
    }
}

static uint64_t probe_tags(field *f) {
    uint64_t hits = 0;
    for (probe *p = f->probes; p < f->probes + PROBES; p++) {
        p->container = (uint16_t)pick(CONTAINERS);
        p->subject = pick_tag(f, p->container, pick(2));
        hits += model_has(&f->tree, f->held[p->container], p->subject);
    }
    return hits;
}

/* Each container has a set that passes and one that fails; one tag of the four decides. */
static uint64_t probe_sets(field *f, bool all) {
    for (size_t s = 0; s < SETS; s++) {
        const size_t decider = pick(WANTED);
        gas_tags_free(&f->sets[s]);
        for (size_t i = 0; i < WANTED; i = gas_tags_count(&f->sets[s])) {
            f->plain_sets[s][i] = pick_tag(f, s / 2, i == decider ? s % 2 : all);
            gas_tags_add(gas_defs_tags(f->tree.defs), &f->sets[s],
                         f->tree.tags[f->plain_sets[s][i]]);
        }
    }
    uint64_t hits = 0;
    for (probe *p = f->probes; p < f->probes + PROBES; p++) {
        p->subject = (uint16_t)pick(SETS);
        p->container = p->subject / 2;
        hits += p->subject % 2;
    }
    return hits;
}

static uint64_t probe_queries(field *f) {
    static bool answers[QUERIES][CONTAINERS];
    for (size_t q = 0; q < QUERIES; q++) {
        f->terms[q] = pick_terms();
        f->queries[q] = make_query(&f->tree, f->terms[q]);
        for (size_t c = 0; c < CONTAINERS; c++)
            answers[q][c] = model_matches(&f->tree, f->held[c], f->terms[q]);
    }
    uint64_t hits = 0;
    for (probe *p = f->probes; p < f->probes + PROBES; p++) {
        const bool hit = pick(2);
        do
            *p = (probe){(uint16_t)pick(CONTAINERS), (uint16_t)pick(QUERIES)};
        while (answers[p->subject][p->container] != hit);
        hits += hit;
    }
    return hits;
}

static void race_usual_field(void) {
    if (!wanted("has_tag") && !wanted("actor_has_tag") && !wanted("has_any") &&
        !wanted("has_all") && !wanted("query"))
        return;
    field *f = make_field(BITSET_TAGS);
    const uint64_t hits = wanted("has_tag") || wanted("actor_has_tag") ? probe_tags(f) : 0;
    run_race(&(race){"has_tag",
                     "ns",
                     PROBES,
                     hits,
                     f,
                     {{NULL, has_tag}, {"arrays", has_tag_arrays}, {"bitset", has_tag_bitset}}});
    run_race(&(race){"actor_has_tag",
                     "ns",
                     PROBES,
                     hits,
                     f,
                     {{NULL, has_tag_actor}, {"arrays", has_tag_arrays}}});
    if (wanted("has_any"))
        run_race(
            &(race){"has_any",
                    "ns",
                    PROBES,
                    probe_sets(f, false),
                    f,
                    {{NULL, has_any}, {"arrays", has_any_arrays}, {"bitset", has_any_bitset}}});
    if (wanted("has_all"))
        run_race(
            &(race){"has_all",
                    "ns",
                    PROBES,
                    probe_sets(f, true),
                    f,
                    {{NULL, has_all}, {"arrays", has_all_arrays}, {"bitset", has_all_bitset}}});
    if (wanted("query"))
        run_race(&(race){"query",
                         "ns",
                         PROBES,
                         probe_queries(f),
                         f,
                         {{NULL, query}, {"arrays", query_arrays}, {"bitset", query_bitset}}});
    free_field(f);
}

void bench_tags(void) {
    race_usual_field();
    if (!wanted("has_tag_20k")) return;
    field *f = make_field(20000);
    run_race(&(race){"has_tag_20k", "ns", PROBES, probe_tags(f), f, {{NULL, has_tag}}});
    free_field(f);
}
