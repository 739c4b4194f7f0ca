/* A test includes a block of the manual, having declared what the block leaves to its reader. */
#ifndef TEST_MANUAL_H
#define TEST_MANUAL_H

#include "../support/stage.h"
#include "blocks.h"

#define STATS "attribute_sets: {Stats: {Health: 100, Mana: 50}}\n"

/* What the pages about networking play. */
#define ZAP STATS "abilities: {Zap: {input: fire, cost: {Mana: 30}, steps: commit}}\n"

static inline void load_block(const char *name) {
    if (!defs) open_defs(&(gas_defs_desc){.strict = true});
    if (gas_load_content(defs, name, NULL, NULL) != GAS_OK) fail_msg("%s", problems.text);
}

static inline void read_more(const char *text) {
    if (!defs) open_defs(NULL);
    if (gas_read_content(defs, text, strlen(text), "more.yaml", NULL, NULL) != GAS_OK)
        fail_msg("%s", problems.text);
}

static inline double mana_in(gas_world *in, gas_actor actor) {
    return gas_value(in, actor, ATTRIBUTE("Mana"));
}

#endif
