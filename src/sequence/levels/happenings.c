/* What a host tells graphs of its actors: a player's spawning, a use, and a remote event. */
#include "sequence/events.h"

gas_status gas_player_spawned(gas_world *world, gas_actor player, gas_actor spawn_point) {
    gasi_actor *actor = gasi_use_actor(world, player);
    const gasi_actor *point = actor ? gasi_use_actor_or_world(world, spawn_point) : NULL;
    if (!point || !gasi_begin(world, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SPAWN_PLAYER, player, .target = spawn_point);
    const gasi_component *from = gasi_component_of(world, point);
    gas_placement place = gas_placement_of(world, player);
    const bool moves = from && from->placed;
    if (moves)
        place = (gas_placement){from->placement.position, from->placement.facing, place.radius};
    gasi_raise(world, actor, gasi_actor_in(world, 0), gasi_topic_key(GASI_TOPIC_PLAYER, 0),
               &(gas_notice){GAS_NOTICE_SPAWNED, 1, .actor = player, .source = spawn_point,
                             .position = place.position});
    if (moves) gasi_jump_actor(world, actor, place);
    return gasi_end(world, GAS_OK);
}

gas_status gas_actor_used(gas_world *world, gas_actor used, gas_actor user) {
    gasi_actor *actor = gasi_use_actor(world, used);
    gasi_actor *origin = actor ? gasi_use_actor(world, user) : NULL;
    if (!origin || !gasi_begin(world, origin)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_USE, user, .target = used);
    gasi_raise(world, actor, actor, gasi_topic_key(GASI_TOPIC_USE, 0),
               &(gas_notice){GAS_NOTICE_USED, .actor = used, .source = user});
    return gasi_end(world, GAS_OK);
}

gas_status gas_fire_remote_event(gas_world *world, gas_label name, gas_actor instigator,
                                 double value) {
    if (!gasi_use_world(world) || !gasi_use_def(world, GAS_KIND_LABEL, name.id) ||
        !gasi_use_number(world, value, "the value") || !gasi_begin(world, NULL))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REMOTE_EVENT, instigator, name.id, .value = value);
    gasi_actor *hidden = gasi_actor_in(world, 0);
    gasi_raise(world, hidden, hidden, gasi_topic_key(GASI_TOPIC_REMOTE, gasi_id_of(name.id)),
               &(gas_notice){GAS_NOTICE_REMOTE_EVENT, .source = instigator, .label = name,
                             .amount = value});
    return gasi_end(world, GAS_OK);
}
