/* The harness. Workloads use the public API alone, and check their results against a plain model.
 */
#ifndef BENCH_H
#define BENCH_H

#include <gaskit/gaskit.h>

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { BATCHES = 15, HERTZ = 60 };
#define FRAME (GAS_SECOND / HERTZ)

/* One thing to time. `batch` does the work, and returns a count that must equal `expected`. */
typedef struct contender {
    const char *baseline; /* NULL for gaskit. */
    uint64_t (*batch)(void *subject);
} contender;

typedef struct race {
    const char *name;
    const char *unit;  /* "ns" or "us". */
    size_t operations; /* In a batch. */
    uint64_t expected;
    void *subject;
    contender contenders[3];
} race;

/* Whether the command line asks for it. Ask this of each workload's name before any costly set-up:
 * the harness learns the names from a first pass, in which none is wanted. */
bool wanted(const char *name);
/* Runs the contenders' batches in turn, so that noise falls on them alike, and prints medians. */
void run_race(const race *which);
/* For a workload that measures itself. `part` may be NULL. */
void report(const char *name, const char *part, double value, const char *unit);
double nanoseconds(void);
/* Sorts BATCHES samples. */
double median_of(double *samples);
/* Stops the program if it does not hold. */
void require(bool holds, const char *what);
/* Zeroed. */
void *allocate(size_t count, size_t size);
/* From 0 up to, but not including, `limit`. */
uint32_t pick(size_t limit);

/* ---- Tags: 8, 56, 256 and 704 in each 1,024 at depths 1 to 4 ---- */

enum { HELD = 8, DEPTH = 4, NO_PARENT = -1 };

typedef struct tag_tree {
    gas_defs *defs;
    size_t count;
    gas_tag *tags;
    int *parents;
} tag_tree;

/* all(any(0, 1, 2), all(3, 4), none(5, 6)), as places in a tree. */
typedef struct query_terms {
    uint16_t tags[7];
} query_terms;

tag_tree make_tree(size_t count);
void free_tree(tag_tree *tree);
/* Eight different tags. */
void pick_held(const tag_tree *tree, uint16_t *held);
query_terms pick_terms(void);
gas_query *make_query(const tag_tree *tree, query_terms terms);
/* The model: these walk up from each held tag. */
bool model_has(const tag_tree *tree, const uint16_t *held, int tag);
bool model_matches(const tag_tree *tree, const uint16_t *held, query_terms terms);

void bench_tags(void);
void bench_selection(void);
void bench_calls(void);
void bench_casts(void);
void bench_formulas(void);
void bench_worlds(void);
void bench_saves(void);
void bench_recordings(void);
void bench_large_snapshots(void);
void bench_skirmish(void);
void bench_growth(void);
void bench_space(void);
void bench_horde(void);
void bench_threads(void);
void bench_poses(void);
void bench_hitboxes(void);
void bench_patrols(void);
void bench_projectiles(void);
void bench_graphs(void);
void bench_content(void);
void bench_duels(void);
void bench_network(void);

/* ---- A game whose actors have 8 attributes and 8 tags, and whose host takes every notice ---- */

typedef struct game {
    gas_defs *defs;
    gas_world *world;
    gas_actor *actors;
    size_t count;
    gas_attribute health, mana, speed;
    gas_effect hit, haste, buff, regen;
    gas_ability strike, blocked, fireball;
} game;

game make_game(size_t actors);
/* With another game's definitions. */
game make_game_of(gas_defs *defs, size_t actors);
/* Each actor also has 3 long effects and one of period 1 s, in one of 60 phases. */
game make_crowd(size_t actors);
void free_game(game *g);
/* Reads each notice, and gives how many are of this kind. */
uint64_t drain(gas_world *world, gas_notice_kind kind);

#endif
