/* A row's key is its topic and then the slot of the follower's actor. Its detail is the follower's
 * list. */
#include "world/formulas/followers.h"

#include "core/random.h"

void gasi_begin_drift(gas_world *world, gasi_record *record, const gasi_timer *timer) {
    record->seed -= GASI_GOLDEN;
    world->chain.key = gasi_hash_add(world->chain.key, (uint64_t)timer->due);
}

static uint64_t first_key_of(uint32_t topic) {
    return (uint64_t)topic << 32;
}

static gasi_actor *actor_read_by(const gas_world *world, const gasi_input_watch *watch,
                                 gasi_actor *const *actors) {
    return watch->side < GASI_SIDES ? actors[watch->side] : gasi_actor_in(world, 0);
}

void gasi_set_following(gas_world *world, const gasi_input_watch *watches,
                        gasi_actor *const *actors, unsigned list, const gasi_record *record,
                        bool present) {
    const uint32_t slot = gasi_slot_of(gasi_owner_of(world, record)->handle);
    for (const gasi_input_watch *watch = watches; watch; watch = watch->next) {
        gasi_actor *read = actor_read_by(world, watch, actors);
        if (!read) continue;
        const gasi_index_row row = {first_key_of(watch->topic) | slot, record->serial, list,
                                    record->self};
        gasi_set_indexed(world, read, GASI_DEPENDENTS, row, present);
        if (present && gasi_is_topic_of(watch->topic, GASI_CHANGES_WITH_TAGS))
            read->listening |= GASI_LISTEN_SETTLE;
        if (present && gasi_is_topic_of(watch->topic, GASI_CHANGES_WITH_PLACES))
            read->listening |= GASI_LISTEN_MOVES;
    }
}

bool gasi_is_following(const gas_world *world, const gasi_input_watch *watches,
                       gasi_actor *const *actors, const gasi_record *record) {
    const uint32_t slot = gasi_slot_of(gasi_owner_of(world, record)->handle);
    for (const gasi_input_watch *watch = watches; watch; watch = watch->next) {
        const gasi_actor *read = actor_read_by(world, watch, actors);
        if (!read) continue;
        gasi_index_row row = {.key = first_key_of(watch->topic) | slot,
                              .serial = record->serial - 1};
        while (row.record != record->self)
            if (!gasi_index_next(world, read, GASI_DEPENDENTS, &row, row.key + 1)) return false;
    }
    return true;
}

bool gasi_follows_a_function(const gasi_input_watch *watches) {
    for (const gasi_input_watch *watch = watches; watch; watch = watch->next)
        if (gasi_is_topic_of(watch->topic, GASI_CHANGES_WITH_FUNCTION)) return true;
    return false;
}

static void tell(gas_world *world, gasi_index_row row, uint32_t topic) {
    const unsigned list = gasi_list_of_follower(row);
    gasi_record *record = gasi_at(&world->heap, row.record);
    if (row.detail == list)
        world->defs->lists[list]->follow(world, record, topic);
    else
        world->defs->lists[list]->follow_trigger(world, list, record, gasi_trigger_of_follower(row),
                                                 topic);
}

void gasi_tell_followers_slowly(gas_world *world, const gasi_actor *actor, uint32_t topic) {
    for (gasi_index_row row = {.key = first_key_of(topic)};
         gasi_index_next(world, actor, GASI_DEPENDENTS, &row, first_key_of(topic + 1));)
        tell(world, row, topic);
}

bool gasi_has_tag_followers(const gas_world *world, const gasi_actor *actor) {
    const uint32_t topic = gasi_input_topic(GASI_CHANGES_WITH_TAGS, 0);
    return gasi_index_next(world, actor, GASI_DEPENDENTS,
                           &(gasi_index_row){.key = first_key_of(topic)}, first_key_of(topic + 1));
}

void gasi_tell_other_actors(gas_world *world, gasi_actor *actor) {
    for (gasi_index_row row = {0};
         gasi_index_next(world, actor, GASI_DEPENDENTS, &row, UINT64_MAX);)
        if ((uint32_t)row.key != gasi_slot_of(actor->handle)) tell(world, row, GASI_ANY_TOPIC);
}

const char *gasi_validate_followers(const gas_world *world, const gasi_actor *actor) {
    for (gasi_index_row row = {0};
         gasi_index_next(world, actor, GASI_DEPENDENTS, &row, UINT64_MAX);) {
        const uint32_t slot = (uint32_t)row.key;
        if ((slot && !gasi_is_slot_alive(world, slot)) ||
            gasi_find(world, gasi_actor_in(world, slot), gasi_list_of_follower(row), row.serial) !=
                gasi_at(&world->heap, row.record))
            return "something that has ended still follows it";
    }
    if (gasi_has_tag_followers(world, actor) && !(actor->listening & GASI_LISTEN_SETTLE))
        return "what follows its tags would not hear of them";
    return NULL;
}
