/* One playing of a scenario. */
#ifndef GASI_SCENARIO_PLAY_H
#define GASI_SCENARIO_PLAY_H

#include "scenario/script.h"

#include <gaskit/scenario.h>

/* The events, or the cues, of exactly one tag that one actor has had. */
typedef struct gasi_heard {
    gas_actor actor;
    gas_tag tag;
    bool is_cue;
    size_t count;
    double amount; /* Of the last. */
} gasi_heard;

#define GASI_HEARD_NOTICES (GAS_ON(EVENT) | GAS_ON(CUE_EXECUTED) | GAS_ON(CUE_ADDED))

typedef struct gasi_play {
    gasi_reading reading;
    gas_play_desc desc;
    gasi_script script;
    gas_world_desc world_desc;
    gas_world *world;
    gas_actor *actors; /* In the order of the cast. */
    gasi_array extras; /* Names of spawned actors, by index. */
    size_t spawned;
    gasi_array heard;         /* Of gasi_heard, if the script listens. */
    struct gasi_views *views; /* NULL unless the script is watching them. */
    const gasi_yaml *at;
    const gasi_line *line;
    gas_time passing;  /* As much of an `advance` as is being done now. */
    gas_status status; /* Of the line's call. */
    gas_error error;
    gas_error pending; /* The world's last, which has not been passed on yet. */
    uint32_t refusals;
    bool rehearsing; /* What happens now will be undone, as the sync test's first run is. */
    bool unchecked;  /* Expectations are passed over, as luck may go against them. */
    struct gasi_fight *fight;     /* NULL if the scenario has none. */
    struct gasi_network *network; /* NULL unless the script is being played over one. */
    gas_time start; /* The world's time when the script began, which the log counts from. */
    gas_task_kind wait_for_targets;
    uint64_t missing[32]; /* The keys of the missing actors that it has warned of. */
    size_t missing_count;
    gas_play_result result;
} gasi_play;

/* A scenario is the loader that read it. */
static inline const gasi_loader *gasi_scenario_loader(const gas_scenario *scenario) {
    return (const gasi_loader *)(const void *)scenario;
}

/* Gives a zeroed play its memory. It must not move afterwards. */
void gasi_open_play(gasi_play *play, const gasi_loader *loader);
/* Makes a world, plays `script` and the fight in it, and destroys it. */
gas_status gasi_play_once(gasi_play *play, const gasi_loader *loader);
/* Passes on the errors and notices of a call that has just been made. The notices last until the
 * next time. */
gas_notices gasi_conclude(gasi_play *play, gas_status status);

/* Once for each name that is not in the cast. It passes over any other kind of notice. */
void gasi_warn_of_missing_actor(gasi_play *play, const gas_notice *notice);

static inline gas_actor gasi_actor_for(const gasi_play *play, const gasi_cast_member *member) {
    return member ? play->actors[member - play->script.cast] : (gas_actor){0};
}

/* These give the status of the first call that fails. */
gas_status gasi_make_cast_member(gasi_play *play, const gasi_cast_member *member);
gas_status gasi_perform(gasi_play *play, const gasi_line *line);
/* Gives its actor, which exists, its owner and its team. */
gas_status gasi_enlist(gasi_play *play, const gasi_cast_member *member);
gas_status gasi_face(gas_world *world, gas_actor actor, gas_vec3 point);
/* For a line that is a command. `desc` has its target and its source. */
gas_status gasi_give_command(gas_world *world, const gasi_line *line, gas_actor actor,
                             const gas_activate_desc *desc, uint32_t *refusals);

/* The world's `name_actor`. */
const char *gasi_name_actor(gas_world *world, gas_actor actor, void *user);
/* Takes any notice. */
void gasi_note_spawn(gasi_play *play, const gas_notice *notice);
/* Looks for those of the cast that may have been spawned, as these notices may tell. */
void gasi_find_absent(gasi_play *play, gas_notices notices);
void gasi_free_names(gasi_play *play);

/* Each reports its failure, and stops the play. */
void gasi_start_from_save(gasi_play *play);
void gasi_move_via_save(gasi_play *play);
void gasi_write_final_save(gasi_play *play);

/* Takes any notice. What was heard last is kept last. */
void gasi_tally_heard(gasi_play *play, const gas_notice *notice);

/* Counts a check, and says whether it has failed. */
static inline bool gasi_check_fails(gasi_play *play, bool holds) {
    play->result.checks++;
    play->result.failures += !holds;
    return !holds;
}

/* These count and report what fails. */
void gasi_check_expectations(gasi_play *play, const gasi_line *line);
void gasi_check_verdict(gasi_play *play, const gasi_line *line);
void gasi_check_level(gasi_play *play, const gasi_line *line);

#endif
