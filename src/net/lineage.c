#include "net/lineage.h"

#include "abilities/tasks/tasks.h"
#include "motion/animation/state.h"
#include "sequence/timelines/timeline.h"
#include "world/station.h"

/* Gives the serial of what made it, or 0, and sets `*list` to that one's. */
static uint64_t parent_of(unsigned *list, const gasi_record *record) {
    const unsigned own = *list;
    const gasi_playback *playback = own == GASI_PLAYBACKS ? (const gasi_playback *)record : NULL;
    const bool of_graph = own == GASI_WAITS || (playback && playback->instance);
    *list = own == GASI_TASKS ? GASI_RUNS : of_graph ? GASI_GRAPHS : GASI_TASKS;
    if (playback) return of_graph ? playback->instance : playback->task;
    if (own == GASI_TASKS) return ((const gasi_task *)record)->run;
    if (own == GASI_GRAPHS) return ((const gasi_graph *)record)->task;
    if (own == GASI_WAITS) return ((const gasi_wait *)record)->instance;
    return own == GASI_MONTAGES ? ((const gasi_playing *)record)->task : 0;
}

const gasi_record *gasi_root_under(const gas_world *world, const gasi_actor *actor, unsigned list,
                                   const gasi_record *record, gas_execution execution) {
    while (record && list != GASI_RUNS && list != GASI_SPECS) {
        const uint64_t parent = parent_of(&list, record);
        record = parent ? gasi_find(world, actor, list, parent) : NULL;
    }
    return record && gasi_ability_of(world, record)->desc.execution == execution ? record : NULL;
}

bool gasi_is_local_ability(const gas_world *world, uint32_t id) {
    const gasi_ability_def *def = id ? gasi_def_at(world->defs, GAS_KIND_ABILITY, id) : NULL;
    return def && def->desc.execution == GAS_LOCAL_ONLY;
}

bool gasi_is_local(const gas_world *world, const gasi_actor *actor, unsigned list,
                   const gasi_record *record) {
    if (list != GASI_SPECS && record->serial <= GASI_LOCAL_SERIALS) return false;
    if (list == GASI_EFFECTS)
        return gasi_is_local_ability(world, ((gasi_instance *)record)->ability);
    /* A run that the server started, before the actor had an owner, stays the server's. */
    const gasi_record *root = gasi_root_under(world, actor, list, record, GAS_LOCAL_ONLY);
    return root && (list == GASI_SPECS || root->serial > GASI_LOCAL_SERIALS);
}
