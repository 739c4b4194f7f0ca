/* libgaskit-content: playing the `scenario` of a content file, with the game's own C code. */
#ifndef GASKIT_SCENARIO_H
#define GASKIT_SCENARIO_H

#include "cameras.h"
#include "content.h"
#include "notices.h"
#include "reports.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The actors, the script and the fight of one file. */
typedef struct gas_scenario gas_scenario;

/* Loads the file's content too. Returns NULL on failure, or if it has no scenario. */
GAS_API gas_scenario *gas_load_scenario(gas_defs *defs, const char *path,
                                        const gas_content_desc *desc, gas_error *error);
/* As gas_load_scenario, from memory. `name` stands for the path. */
GAS_API gas_scenario *gas_read_scenario(gas_defs *defs, const void *bytes, size_t length,
                                        const char *name, const gas_content_desc *desc,
                                        gas_error *error);
/* Takes NULL too. Destroy it before its definitions. */
GAS_API void gas_scenario_destroy(gas_scenario *scenario);

#define GAS_MAX_SCENARIO_PLAYERS 16 /* Of a scenario that is played over a network. */

/* How to play a scenario. Every member is optional. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): programs initialise it by place. */
typedef struct gas_play_desc {
    uint64_t seed;
    gas_time step;         /* Slices each advance; 0 does not. */
    bool sync_test;        /* Does each line, rolls back, and does it again. */
    size_t max_bytes;      /* Of the world; 0 is no limit. */
    gas_reporter reporter; /* Hears each failed line, and as warnings the world's errors. */
    /* Runs before the actors are made, to set physics or a store. */
    void (*prepare)(gas_world *world, void *user);
    /* Hears each notice, after the line that caused it. `actor` and `source` are their names, or
     * NULL. `line` is in the file. */
    void (*on_notice)(gas_world *world, const gas_notice *notice, const char *actor,
                      const char *source, uint32_t line, void *user);
    void *user;    /* Also the world's. */
    bool via_save; /* Moves to a fresh world, through a save, after each line. `prepare` runs in
                      each. */
    const char
        *load; /* The path of a save to start from. Actors are found by name, and none is made. */
    bool drop_unknown;  /* As in gas_load_desc. */
    const char *save;   /* The path that gets the final state, unless the script was cut short. */
    gas_report *report; /* Gets every instant, and a note of each problem. The play goes on if it
                           fills up. */
    bool explain_formulas; /* As in gas_world_desc. A `report` turns it on too. */
    bool trace_steps;      /* As in gas_world_desc, for `on_notice` and the `report`. */
    /* Plays the script on a server, whose clients give the players' commands over lossy links in
     * memory, and checks that they end up agreeing with it. `prepare` runs in each world. It cannot
     * go with `step`, `sync_test`, `via_save` or `load`. */
    bool via_network;
    /* How many clients then share the actors, at most: 4. With 1, its predictions are checked too.
     */
    uint32_t players;
    /* Is shown the view at each `expect_view`, as for a screenshot. It must not change the world.
     */
    void (*on_view)(gas_world *world, const gas_view *view, uint32_t line, void *user);
} gas_play_desc;

/* What came of a play. */
typedef struct gas_play_result {
    size_t checks;
    size_t failures;
    uint64_t hash; /* Of the final state. */
    /* Of the fight that follows the script, if the scenario has one. */
    bool fought;
    bool timed_out;
    const char *winner; /* A team, or NULL for a draw. It lasts as long as the scenario. */
    gas_time fight_time;
    /* Of a play `via_network`. */
    size_t commands; /* The lines that a client has sent, and the server has done. */
    size_t frames;   /* At which a client that only watches was held against the server. */
    /* The instants that a lone player had heard enough to foresee, and those that it got wrong. The
     * first of those is a warning. Secrets and server-only abilities may be the cause. */
    size_t forecasts;
    size_t wrong_forecasts;
} gas_play_result;

/* Plays it in a new world; the definitions must be frozen by now. A failed expectation or sync test
 * gives GAS_ERROR_MISMATCH, once the whole script has run. `desc` and `result` may be NULL. */
GAS_API gas_status gas_play_scenario(const gas_scenario *scenario, const gas_play_desc *desc,
                                     gas_play_result *result, gas_error *error);

#ifdef __cplusplus
}
#endif
#endif
