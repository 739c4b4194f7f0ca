/* Following a formula's inputs, with no polling.
 *
 * A record whose formulas are live is in the GASI_DEPENDENTS index of each actor that they read,
 * under a topic: one attribute, its tags, one effect, its place, or one function of the game's.
 * Whatever changes a topic tells its followers, through the `follow` of each one's list. */
#ifndef GASI_WORLD_FORMULAS_FOLLOWERS_H
#define GASI_WORLD_FORMULAS_FOLLOWERS_H

#include "world/formulas/inputs.h"
#include "world/index.h"
#include "world/timers.h"

/* An attribute's topic is its id. */
static inline uint32_t gasi_input_topic(gasi_changes_with changes, uint32_t id) {
    return (uint32_t)(changes - GASI_CHANGES_WITH_ATTRIBUTE) << GASI_ID_BITS | id;
}

static inline bool gasi_is_topic_of(uint32_t topic, gasi_changes_with changes) {
    return topic >> GASI_ID_BITS == (uint32_t)(changes - GASI_CHANGES_WITH_ATTRIBUTE);
}

/* In place of a topic: anything may have changed, as after an actor has arrived. */
#define GASI_ANY_TOPIC 0U
/* Likewise: time has passed. */
#define GASI_TIME_TOPIC UINT32_MAX

/* Triggers that wait for notices are in the index too. */
#define GASI_NOTICE_TOPIC (100U << GASI_ID_BITS)

/* A row's detail is its follower's list. For a trigger of that record, give this as the list. */
static inline unsigned gasi_trigger_in_list(unsigned list, uint32_t trigger) {
    return list | (trigger + 1) << 8;
}

static inline unsigned gasi_list_of_follower(gasi_index_row row) {
    return row.detail & 0xFF;
}

static inline uint32_t gasi_trigger_of_follower(gasi_index_row row) {
    return (row.detail >> 8) - 1;
}

/* How often what lasts reads an input that drifts, in between the changes that it is told of. */
#define GASI_DRIFT_PERIOD (100 * GAS_MILLISECOND)

/* Comes first when a timer fires for that. It leaves the record's seed as it was, which would
 * otherwise count those times for a client that may not know of them. */
void gasi_begin_drift(gas_world *world, gasi_record *record, const gasi_timer *timer);

typedef struct gasi_input_watch {
    uint32_t topic;
    uint8_t side; /* GASI_NO_SIDE is the world's own actor. */
    const struct gasi_input_watch *next;
} gasi_input_watch;

/* Puts a record in the indexes of the actors that it reads, or takes it out. `actors` has one for
 * each side, and any may be NULL. */
void gasi_set_following(gas_world *world, const gasi_input_watch *watches,
                        gasi_actor *const *actors, unsigned list, const gasi_record *record,
                        bool present);

/* Whether it is in all of those indexes. */
bool gasi_is_following(const gas_world *world, const gasi_input_watch *watches,
                       gasi_actor *const *actors, const gasi_record *record);
/* Whether one of them is of a function that `varies`. */
bool gasi_follows_a_function(const gasi_input_watch *watches);

void gasi_tell_followers_slowly(gas_world *world, const gasi_actor *actor, uint32_t topic);

/* Call it where the actor's indexes agree with its state. */
static inline void gasi_tell_followers(gas_world *world, const gasi_actor *actor, uint32_t topic) {
    if (GASI_UNLIKELY(gasi_count(world, actor, GASI_DEPENDENTS)))
        gasi_tell_followers_slowly(world, actor, topic);
}

bool gasi_has_tag_followers(const gas_world *world, const gasi_actor *actor);
/* For an actor that has arrived: tells the records of other actors that follow it. */
void gasi_tell_other_actors(gas_world *world, gasi_actor *actor);
const char *gasi_validate_followers(const gas_world *world, const gasi_actor *actor);

#endif
