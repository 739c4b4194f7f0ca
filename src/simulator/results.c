/* Keeping results in order, reading them, and merging them. */
#include "simulator/results.h"

#include "core/problems.h"

#include <inttypes.h>
#include <stdlib.h>

gas_sim_results *gasi_results_create(gas_allocator allocator, gas_error *error) {
    gasi_memory memory;
    if (!gasi_memory_init(&memory, allocator, error)) return NULL;
    gas_sim_results *results = gasi_allocate_zeroed(&memory, sizeof *results);
    if (results)
        *results = (gas_sim_results){memory, .names.memory = &results->memory};
    else
        gasi_set_no_memory(error);
    return results;
}

void gas_sim_results_destroy(gas_sim_results *results) {
    if (!results) return;
    gasi_array_free(&results->memory, &results->seeds, sizeof(gasi_seeds));
    gasi_array_free(&results->memory, &results->entries, sizeof(gasi_sim_entry));
    gasi_arena_free(&results->names);
    gasi_release(&results->memory, results, sizeof *results);
}

bool gasi_add_entry(gas_sim_results *results, gasi_sim_key key, const gasi_tally *tally) {
    key.owner = gasi_arena_text(&results->names, key.owner, strlen(key.owner));
    key.name = gasi_arena_text(&results->names, key.name, strlen(key.name));
    gasi_sim_entry *entry =
        key.owner && key.name ? gasi_array_push(&results->memory, &results->entries, sizeof *entry)
                              : NULL;
    if (entry) *entry = (gasi_sim_entry){key, *tally};
    return entry;
}

bool gasi_add_seeds(gas_sim_results *results, gasi_seeds seeds) {
    gasi_seeds *added = gasi_array_push(&results->memory, &results->seeds, sizeof seeds);
    if (added) *added = seeds;
    return added;
}

int gasi_compare_keys(const gasi_sim_key *a, const gasi_sim_key *b) {
    int order = (int)a->subject - (int)b->subject;
    if (!order) order = gasi_compare_names(a->owner, b->owner);
    if (!order) order = gasi_compare_names(a->name, b->name);
    return order ? order : (int)a->measure - (int)b->measure;
}

/* An entry starts with its key. */
static int by_key(const void *a, const void *b) {
    return gasi_compare_keys(a, b);
}

static int by_first_seed(const void *a, const void *b) {
    const uint64_t first = ((const gasi_seeds *)a)->first;
    const uint64_t second = ((const gasi_seeds *)b)->first;
    return (first > second) - (first < second);
}

static void sort_entries(gasi_array *list) {
    gasi_sim_entry *entries = list->items;
    if (!list->count) return;
    qsort(entries, list->count, sizeof *entries, by_key);
    size_t last = 0;
    for (size_t i = 1; i < list->count; i++)
        if (by_key(&entries[last], &entries[i]) == 0)
            gasi_tally_merge(&entries[last].tally, &entries[i].tally);
        else
            entries[++last] = entries[i];
    list->count = last + 1;
}

void gasi_sort_results(gas_sim_results *results) {
    gasi_seeds *seeds = results->seeds.items;
    sort_entries(&results->entries);
    if (!results->seeds.count) return;
    qsort(seeds, results->seeds.count, sizeof *seeds, by_first_seed);
    size_t last = 0;
    for (size_t i = 1; i < results->seeds.count; i++)
        if (seeds[i].first - 1 == seeds[last].last)
            seeds[last].last = seeds[i].last;
        else
            seeds[++last] = seeds[i];
    results->seeds.count = last + 1;
}

static gas_status check_seeds(const gas_sim_results *results, const gas_sim_results *part,
                              gas_error *error) {
    const gasi_seeds *ours = results->seeds.items;
    const gasi_seeds *theirs = part->seeds.items;
    for (size_t i = 0, k = 0; i < results->seeds.count && k < part->seeds.count;) {
        if (ours[i].last < theirs[k].first)
            i++;
        else if (theirs[k].last < ours[i].first)
            k++;
        else
            return gasi_set_error(
                error, GAS_ERROR_DUPLICATE, "seed %" PRIu64 " would be counted twice",
                ours[i].first > theirs[k].first ? ours[i].first : theirs[k].first);
    }
    return results->runs + part->runs > GAS_MAX_SIM_RUNS
               ? gasi_set_error(error, GAS_ERROR_LIMIT, "they are past the limit of 10^15 runs")
               : GAS_OK;
}

gas_status gas_sim_merge(gas_sim_results *results, const gas_sim_results *part, gas_error *error) {
    if (!results || !part) return gasi_set_error(error, GAS_ERROR_NULL, "the results are null");
    if (results->fingerprint != part->fingerprint)
        return gasi_set_error(error, GAS_ERROR_MISMATCH,
                              "the results are of other content, another scenario, or another "
                              "version of gaskit");
    const gas_status status = check_seeds(results, part, error);
    if (status != GAS_OK) return status;
    const size_t entries = results->entries.count;
    const size_t seeds = results->seeds.count;
    bool added = true;
    for (size_t i = 0; added && i < part->entries.count; i++) {
        const gasi_sim_entry *entry = (const gasi_sim_entry *)part->entries.items + i;
        added = gasi_add_entry(results, entry->key, &entry->tally);
    }
    for (size_t i = 0; added && i < part->seeds.count; i++)
        added = gasi_add_seeds(results, ((const gasi_seeds *)part->seeds.items)[i]);
    if (!added) {
        results->entries.count = entries;
        results->seeds.count = seeds;
        return gasi_set_no_memory(error);
    }
    results->runs += part->runs;
    gasi_sort_results(results);
    return GAS_OK;
}

uint64_t gas_sim_runs(const gas_sim_results *results) {
    return results ? results->runs : 0;
}

size_t gas_sim_count(const gas_sim_results *results) {
    return results ? results->entries.count : 0;
}

size_t gas_sim_find(const gas_sim_results *results, gas_sim_subject subject, const char *owner,
                    const char *name, gas_sim_measure measure) {
    if (!gas_sim_count(results)) return 0;
    const gasi_sim_key key = {subject, owner ? owner : "", name ? name : "", measure};
    const gasi_sim_entry *entries = results->entries.items;
    const gasi_sim_entry *found =
        bsearch(&key, entries, results->entries.count, sizeof *entries, by_key);
    return found ? (size_t)(found - entries) : results->entries.count;
}

bool gas_sim_read(const gas_sim_results *results, size_t index, gas_statistic *statistic) {
    if (!statistic) return false;
    *statistic = (gas_statistic){0};
    if (index >= gas_sim_count(results)) return false;
    const gasi_sim_entry *entry = (const gasi_sim_entry *)results->entries.items + index;
    gas_statistic ours = {entry->key.subject, entry->key.measure, entry->key.owner,
                          .name = entry->key.name};
    gasi_estimate(&entry->tally, results->runs, &ours);
    *statistic = ours;
    return true;
}
