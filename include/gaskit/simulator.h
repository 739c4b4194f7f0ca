/* libgaskit-content: playing a scenario's fight with many seeds, for statistics.
 *
 * A run is what gas_play_scenario plays with that seed, without the script's expectations. Results
 * are sums that are kept exactly, so they do not depend on the threads or on how the seeds were
 * split. A call that returns a pointer gives NULL on failure.
 */
#ifndef GASKIT_SIMULATOR_H
#define GASKIT_SIMULATOR_H

#include "scenario.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_SIM_RUNS ((uint64_t)1000000000000000) /* Of one simulation. */
#define GAS_MAX_SIM_THREADS 1024                      /* Of one simulation. */

/* The statistics of one simulation. */
typedef struct gas_sim_results gas_sim_results;

/* With more than one thread, the scenario's allocator, `prepare` and the game's C code are called
 * from several at once, each with a world of its own. The others run on the calling thread. */
typedef struct gas_sim_desc {
    uint64_t runs; /* 1,000. */
    uint64_t first_seed;
    uint32_t threads; /* One for each core. With 1, none is made. */
    size_t max_bytes; /* Of each world; 0 is no limit. */
    /* Hears the first error, or else the first warning, of the lowest seed that had one. */
    gas_reporter reporter;
    /* Runs in each world before the actors are made, to set physics or a store. */
    void (*prepare)(gas_world *world, void *user);
    /* Returning false stops the simulation, which then gives GAS_REFUSED. */
    bool (*on_progress)(uint64_t done, uint64_t runs, void *user);
    void *user; /* Also each world's. */
} gas_sim_desc;

/* The definitions must be frozen. The results use the scenario's allocator, and may outlive it.
 * `desc` may be NULL. */
GAS_API gas_sim_results *gas_simulate(const gas_scenario *scenario, const gas_sim_desc *desc,
                                      gas_error *error);
/* Takes NULL too. */
GAS_API void gas_sim_results_destroy(gas_sim_results *results);

/* ---- Statistics ---- */

/* Each thing that the simulator measures, with its name in results. */
#define GAS_SIM_SUBJECT_LIST(X)                                                                    \
    X(FIGHT, "fight")                                                                              \
    X(TEAM, "team")                                                                                \
    X(ACTOR, "actor")                                                                              \
    X(ABILITY, "ability")                                                                          \
    X(EFFECT, "effect")

/* Rates and uptimes are from 0 to 1, and times are seconds. */
#define GAS_SIM_MEASURE_LIST(X)                                                                    \
    X(DURATION, "duration")                   /* Of the fight. */                                  \
    X(DRAW_RATE, "draw_rate")                 /* Likewise. */                                      \
    X(TIMEOUT_RATE, "timeout_rate")           /* Likewise. */                                      \
    X(WIN_RATE, "win_rate")                   /* Of a team. */                                     \
    X(TIME_TO_KILL, "time_to_kill")           /* Over its wins before the limit. */                \
    X(SURVIVAL_RATE, "survival_rate")         /* Of an actor. */                                   \
    X(TIME_TO_DEFEAT, "time_to_defeat")       /* Over the runs in which it fell. */                \
    X(USES, "uses")                           /* Of an ability, or applications of an effect. */   \
    X(DAMAGE, "damage")                       /* By an actor, an ability or an effect. */          \
    X(DAMAGE_PER_SECOND, "damage_per_second") /* By an actor. */                                   \
    X(DAMAGE_TAKEN, "damage_taken")           /* Likewise. */                                      \
    X(HEALING, "healing")                     /* As damage. */                                     \
    X(UPTIME, "uptime") /* The share of the fight in which an ability or effect was active. */

#define GAS_SIM_ENUMERATOR(code, text) GAS_SIM_##code,
/* What a statistic is about. */
typedef enum gas_sim_subject { GAS_SIM_SUBJECT_LIST(GAS_SIM_ENUMERATOR) } gas_sim_subject;
/* What a statistic measures. */
typedef enum gas_sim_measure { GAS_SIM_MEASURE_LIST(GAS_SIM_ENUMERATOR) } gas_sim_measure;
#undef GAS_SIM_ENUMERATOR

/* As CSV and JSON spell it: "ability". The text is static. */
GAS_API const char *gas_sim_subject_name(gas_sim_subject subject);
/* As CSV and JSON spell it: "win_rate". The text is static. */
GAS_API const char *gas_sim_measure_name(gas_sim_measure measure);

/* Its strings last until the results are merged into, or destroyed. */
typedef struct gas_statistic {
    gas_sim_subject subject;
    gas_sim_measure measure;
    const char *owner; /* The team or the actor; "" for the fight, and for those on no team. */
    const char *name;  /* The ability or the effect, or "". */
    uint64_t count;    /* The runs that it is over. With none, the numbers are NaN. */
    double mean;
    double low; /* The mean's 95% interval. It is NaN for one run, unless it is of a rate. */
    double high;
    double deviation; /* From run to run. */
    double least;
    double most;
    uint64_t least_seed; /* Of the first such run. Only the three times have these. */
    uint64_t most_seed;
} gas_statistic;

/* How many fights the results are over. */
GAS_API uint64_t gas_sim_runs(const gas_sim_results *results);
/* How many statistics there are. They are sorted by subject, owner, name and measure. */
GAS_API size_t gas_sim_count(const gas_sim_results *results);
/* Gives an index, which is the count if there is no such statistic. NULL stands for "". */
GAS_API size_t gas_sim_find(const gas_sim_results *results, gas_sim_subject subject,
                            const char *owner, const char *name, gas_sim_measure measure);
/* Past the end it zeroes `statistic`, and gives false. */
GAS_API bool gas_sim_read(const gas_sim_results *results, size_t index, gas_statistic *statistic);

/* ---- Text, and parts from other machines ---- */

/* The forms in which results can be written. Only JSON can be read back. */
typedef enum gas_sim_format { GAS_SIM_TABLE, GAS_SIM_CSV, GAS_SIM_JSON } gas_sim_format;

/* UTF-8, not terminated. `text` is empty on failure. */
GAS_API gas_status gas_sim_text(const gas_sim_results *results, gas_sim_format format,
                                gas_blob *text, gas_error *error);
/* Reads back what GAS_SIM_JSON wrote. `name` stands for the bytes in messages. `allocator` may be
 * NULL. */
GAS_API gas_sim_results *gas_sim_from_json(const void *bytes, size_t length, const char *name,
                                           const gas_allocator *allocator, gas_error *error);
/* Adds `part`, to give what one simulation of both ranges of seeds would. Results of other content,
 * or that share a seed, give GAS_ERROR_MISMATCH or GAS_ERROR_DUPLICATE, and change nothing. */
GAS_API gas_status gas_sim_merge(gas_sim_results *results, const gas_sim_results *part,
                                 gas_error *error);

#ifdef __cplusplus
}
#endif
#endif
