/* The keys of abilities, bodies, ability sets and kinds of task. */
#ifndef GASI_ABILITIES_KEYS_H
#define GASI_ABILITIES_KEYS_H

#include "effects/keys.h"

extern const gasi_keys GASI_ABILITY_KEYS, GASI_BODY_KEYS, GASI_ABILITY_SET_KEYS,
    GASI_TASK_KIND_KEYS;

/* The site of an ability's whole cooldown, which is several members. */
#define GASI_AT_COOLDOWN GASI_BELOW(NULL, "cooldown")
extern const gasi_keys GASI_TARGET_RULE_KEYS;

#endif
