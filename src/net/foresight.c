#include "net/foresight.h"

#include "abilities/runs.h"
#include "net/lineage.h"
#include "sequence/state.h"

static const gasi_side *side_of(const gas_world *world) {
    return (const gasi_side *)world->station;
}

/* Whether only one of the two sides has the record, or the code that it waits to run. */
static bool is_one_sided(const gas_world *world, unsigned list, const gasi_record *record) {
    const gasi_actor *actor = gasi_owner_of(world, record);
    return gasi_is_local(world, actor, list, record) ||
           gasi_root_under(world, actor, list, record, GAS_SERVER_ONLY);
}

void gasi_begin_timer(gas_world *world, unsigned list, const gasi_record *record) {
    gasi_side *side = (gasi_side *)world->station;
    const gas_actor actor = gasi_owner_of(world, record)->handle;
    const bool shared = side->predictor_of(side, actor).id && !is_one_sided(world, list, record);
    side->causer = shared ? actor : (gas_actor){0};
}

static gasi_cause cause_of(const gasi_side *side) {
    const gas_world *world = side->world;
    if (world->asked_chain == world->chain.number) return GASI_BY_COMMAND;
    return side->phase;
}

static const gasi_reaction *reaction_at(const gas_world *world, size_t place) {
    return (const gasi_reaction *)world->queue.items + place - 1;
}

/* Zero for a command of the game's own, which belongs to whoever gave it. */
static gas_actor actor_of(const gas_world *world, const gasi_reaction *reaction) {
    if (reaction->actor) return reaction->actor->handle;
    return reaction->subject ? gasi_owner_of(world, reaction->subject)->handle : (gas_actor){0};
}

static bool is_for_one_side(const gas_world *world, const gasi_reaction *reaction) {
    const gasi_record *subject = reaction->subject;
    if (reaction->def->kind == GAS_KIND_ABILITY) {
        const gas_execution execution = ((const gasi_ability_def *)reaction->def)->desc.execution;
        if (execution == GAS_SERVER_INITIATED) return gasi_is_start_of_run(reaction);
        return execution != GAS_LOCAL_PREDICTED;
    }
    return subject &&
           gasi_find(world, gasi_owner_of(world, subject), GASI_GRAPHS, subject->serial) &&
           is_one_sided(world, GASI_GRAPHS, subject);
}

/* The client must also have run every reaction that has led to the one under way. */
static bool foresees(const gasi_side *side, gas_peer peer) {
    const gas_world *world = side->world;
    const gasi_cause cause = cause_of(side);
    if (!peer.id || cause == GASI_UNFORESEEN) return false;
    if (cause != GASI_BY_STEP && side->predictor_of(side, side->causer).id != peer.id) return false;
    for (size_t place = world->chain.current; place; place = reaction_at(world, place)->parent) {
        const gasi_reaction *reaction = reaction_at(world, place);
        if (!reaction->actor && !reaction->subject) continue;
        if (side->predictor_of(side, actor_of(world, reaction)).id != peer.id ||
            is_for_one_side(world, reaction))
            return false;
    }
    return true;
}

gas_peer gasi_foreseer(const gasi_side *side) {
    const gas_world *world = side->world;
    gas_actor actor = side->causer;
    if (cause_of(side) == GASI_BY_STEP) {
        if (!world->chain.current) return (gas_peer){0};
        actor = actor_of(world, reaction_at(world, world->chain.current));
    }
    const gas_peer peer = side->predictor_of(side, actor);
    return foresees(side, peer) ? peer : (gas_peer){0};
}

bool gasi_is_steps_own_call(const gasi_side *side) {
    return cause_of(side) == GASI_BY_STEP && !side->world->chain.current;
}

bool gasi_is_running_server_only_code(const gas_world *world) {
    if (!world->chain.current) return false;
    const gasi_reaction *reaction = reaction_at(world, world->chain.current);
    if (reaction->def->kind == GAS_KIND_ABILITY)
        return ((const gasi_ability_def *)reaction->def)->desc.execution == GAS_SERVER_ONLY;
    return is_for_one_side(world, reaction);
}

gasi_foresight gasi_foresee_roll(gas_world *world, const gasi_roll *roll) {
    const gasi_side *side = side_of(world);
    const gasi_foresight unforeseen = {.cause = GASI_UNFORESEEN};
    const gas_peer peer = side->predictor_of(side, roll->roller->handle);
    if (!foresees(side, peer)) return unforeseen;

    const gas_standing place = side->standing_for(side, roll->place->handle, peer);
    if (place == GAS_ABSENT || (place == GAS_PROXY && !roll->on_proxies)) return unforeseen;
    gasi_foresight sight = {cause_of(side), .on_proxy = place == GAS_PROXY};
    if (side->standing_for(side, roll->roller->handle, peer) == GAS_OWNED) return sight;

    if (sight.cause != GASI_BY_STEP && side->standing_for(side, side->causer, peer) == GAS_OWNED)
        sight.lender = gasi_actor_of(world, side->causer);
    return sight.lender ? sight : unforeseen;
}
