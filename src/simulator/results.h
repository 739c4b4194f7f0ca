/* Results go by names alone, so that they can be merged with no content at hand. */
#ifndef GASI_SIM_RESULTS_H
#define GASI_SIM_RESULTS_H

#include "core/arena.h"
#include "core/buffer.h"
#include "simulator/tally.h"

#define GASI_SIM_FORMAT "gaskit-sim 1"

typedef struct gasi_sim_key {
    gas_sim_subject subject;
    const char *owner;
    const char *name;
    gas_sim_measure measure;
} gasi_sim_key;

typedef struct gasi_sim_entry {
    gasi_sim_key key;
    gasi_tally tally;
} gasi_sim_entry;

typedef struct gasi_seeds {
    uint64_t first;
    uint64_t last;
} gasi_seeds;

struct gas_sim_results {
    gasi_memory memory;
    gasi_arena names;
    uint64_t fingerprint; /* Of the content, the scenario and the version of gaskit. */
    uint64_t runs;
    gasi_array seeds;   /* In order, with a gap after each. */
    gasi_array entries; /* In the order of their keys. */
};

gas_sim_results *gasi_results_create(gas_allocator allocator, gas_error *error);
/* These are false when out of memory. An entry goes at the end, with copies of its names... */
bool gasi_add_entry(gas_sim_results *results, gasi_sim_key key, const gasi_tally *tally);
bool gasi_add_seeds(gas_sim_results *results, gasi_seeds seeds);
/* ...until this sorts them, and joins those that have one key, and seeds that touch. */
void gasi_sort_results(gas_sim_results *results);
int gasi_compare_keys(const gasi_sim_key *a, const gasi_sim_key *b);

void gasi_write_sim_table(gasi_buffer *text, const gas_sim_results *results);
void gasi_write_sim_csv(gasi_buffer *text, const gas_sim_results *results);
void gasi_write_sim_json(gasi_buffer *text, const gas_sim_results *results);

#endif
