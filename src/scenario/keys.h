/* The keys under a content file's `scenario`. They have no fingerprint, and C cannot give them. */
#ifndef GASI_SCENARIO_KEYS_H
#define GASI_SCENARIO_KEYS_H

#include "scenario/script.h"

typedef struct gasi_verb_row {
    gasi_keys keys;   /* Of a gasi_line. The first is the verb itself. */
    bool needs_actor; /* A line that names none is about the scenario's only actor. */
} gasi_verb_row;

extern const gasi_verb_row GASI_VERBS[GASI_VERB_COUNT];

extern const gasi_keys GASI_SCENARIO_KEYS, GASI_ACTOR_KEYS, GASI_LINE_KEYS, GASI_ACTION_LINE_KEYS,
    GASI_VERDICT_KEYS, GASI_EXPECTED_NUMBER_KEYS, GASI_EXPECTED_VARIABLE_KEYS;
extern const gasi_keys GASI_FIGHT_KEYS, GASI_PRIORITY_KEYS, GASI_REACTION_KEYS;
extern const gasi_keys GASI_SPOT_KEYS;

#endif
