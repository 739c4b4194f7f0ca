/* The library's notices, as signals. */
#include "structs.h"

/* Handlers that answer each signal with another change are cut off after this many rounds. */
enum { MOST_ROUNDS = 1000 };

/** signal GasActor.attribute_changed(attribute: StringName, value: float, old_value: float)
 * An attribute's current value has changed. This and the signals of tags and of lasting cues are
 * also emitted for what a restore or a load has changed. */
/** signal GasActor.tag_added(tag: StringName)
 * It holds exactly this tag, and did not. */
/** signal GasActor.tag_removed(tag: StringName)
 * It no longer holds exactly this tag. */
/** signal GasActor.effect_applied(effect: StringName, source: GasActor)
 * It has accepted an effect. */
/** signal GasActor.effect_stacks_changed(effect: StringName, stacks: int)
 * A lasting effect has gained or lost stacks. */
/** signal GasActor.effect_removed(effect: StringName)
 * A lasting effect has expired, or been removed. */
/** signal GasActor.cue_executed(cue: StringName, source: GasActor, magnitude: float)
 * Show something once, such as an impact. */
/** signal GasActor.cue_added(cue: StringName, source: GasActor, magnitude: float)
 * Start showing something, such as flames. One [signal cue_removed] follows each. */
/** signal GasActor.cue_removed(cue: StringName)
 * Stop showing it. */
/** signal GasActor.ability_granted(ability: StringName)
 * It has gained an ability. */
/** signal GasActor.ability_revoked(ability: StringName)
 * It has lost one. */
/** signal GasActor.ability_activated(ability: StringName)
 * A run has started. */
/** signal GasActor.ability_committed(ability: StringName)
 * A run has paid. */
/** signal GasActor.ability_ended(ability: StringName, reason: Gas.EndReason)
 * A run has ended. */
/** signal GasActor.ability_refused(ability: StringName, reasons: int)
 * An ability could not start. [param reasons] has bits of [enum Gas.Refusal]. */
/** signal GasActor.event_received(tag: StringName, source: GasActor, magnitude: float)
 * It has been sent an event. */
/** signal GasActor.damaged(amount: float, source: GasActor)
 * A hit has landed, and [param amount] is what it has really lost. */
/** signal GasActor.healed(amount: float, source: GasActor)
 * It has been healed, and [param amount] is what it has really gained. */
/** signal GasActor.died(source: GasActor)
 * A hit has killed it. This follows that hit's [signal damaged]. */
/** signal GasActor.requested(request: GasRequest)
 * One of its abilities is waiting for the game. See [method get_requests]. */

/** signal GasWorld.noticed(notice: GasNotice)
 * Anything has happened. It comes before the actor's own signal. Each notice is an object with its
 * text, so this costs far more than those signals do. */
/** signal GasWorld.cue_executed(actor: GasActor, cue: StringName, source: GasActor,
 * magnitude: float)
 * The same as [signal GasActor.cue_executed], for every actor. */
/** signal GasWorld.actor_spawned(actor: GasActor)
 * An actor that had no node has come, such as a projectile. See [member spawn_scenes]. */

static void emit_for_ability(const gd_world *world, const gd_actor *actor,
                             const gas_notice *notice) {
    content *names = world->content;
    object node = actor->base.object;
    const uint64_t ability = notice->ability.id;
    if (notice->kind == GAS_NOTICE_ABILITY_GRANTED)
        EMIT(ability_granted, node, name_of_id(names, ability));
    else if (notice->kind == GAS_NOTICE_ABILITY_REVOKED)
        EMIT(ability_revoked, node, name_of_id(names, ability));
    else if (notice->kind == GAS_NOTICE_ABILITY_ACTIVATED)
        EMIT(ability_activated, node, name_of_id(names, ability));
    else if (notice->kind == GAS_NOTICE_ABILITY_COMMITTED)
        EMIT(ability_committed, node, name_of_id(names, ability));
    else if (notice->kind == GAS_NOTICE_ABILITY_ENDED)
        EMIT(ability_ended, node, name_of_id(names, ability), of_int(notice->reason));
    else
        EMIT(ability_refused, node, name_of_id(names, ability), of_int(notice->reason));
}

static value source_of(gd_world *world, const gas_notice *notice) {
    return of_instance(node_of(world, notice->source));
}

static void emit_for_hit(gd_world *world, const gd_actor *actor, const gas_notice *notice) {
    if (notice->reason == GAS_HIT_HEALED)
        EMIT(healed, actor->base.object, of_real(notice->amount), source_of(world, notice));
    else
        EMIT(damaged, actor->base.object, of_real(notice->amount), source_of(world, notice));
    if (notice->reason == GAS_HIT_KILLED) EMIT(died, actor->base.object, source_of(world, notice));
}

static void emit_for_cue(gd_world *world, const gd_actor *actor, const gas_notice *notice) {
    content *names = world->content;
    object node = actor->base.object;
    if (notice->kind == GAS_NOTICE_CUE_REMOVED)
        EMIT(cue_removed, node, name_of_tag(names, notice->tag));
    else if (notice->kind == GAS_NOTICE_CUE_ADDED)
        EMIT(cue_added, node, name_of_tag(names, notice->tag), source_of(world, notice),
             of_real(notice->amount));
    else
        EMIT(cue_executed, node, name_of_tag(names, notice->tag), source_of(world, notice),
             of_real(notice->amount));
}

static void emit_request(gd_world *world, const gd_actor *actor, const gas_notice *notice) {
    const value request =
        IS_HEARD(requested, actor->base.object) ? of_request(world, notice->task) : NIL;
    if (as_object(request)) EMIT(requested, actor->base.object, request);
}

/* These have no signal, and only move the parent. */
static void move_for(const gd_world *world, gd_actor *actor, const gas_notice *notice) {
    if (notice->kind == GAS_NOTICE_TELEPORTED) {
        lead_body(actor);
        if (actor->body) CALL(reset_physics_interpolation, of_object(actor->body));
    }
    /* A shot that has ended is shown where it struck. */
    if ((notice->kind == GAS_NOTICE_MOTION || notice->kind == GAS_NOTICE_CONTACT) &&
        !gas_actor_exists(world->state, notice->actor))
        put_body_at(actor, notice->position);
}

static void emit_for_actor(gd_world *world, gd_actor *actor, const gas_notice *notice) {
    content *names = world->content;
    object node = actor->base.object;
    switch (notice->kind) {
    case GAS_NOTICE_ACTOR_CREATED:
        lead_body(actor);
        /* With a source it has taken over from a predicted one, and has appeared already. */
        if (!notice->source.id) EMIT(appeared, actor->base.object, NULL);
        break;
    case GAS_NOTICE_ACTOR_DESTROYED:
        retire(actor, false);
        break;
    case GAS_NOTICE_ATTRIBUTE_CHANGED:
        EMIT(attribute_changed, node, name_of_attribute(names, notice->attribute),
             of_real(notice->value), of_real(notice->old_value));
        break;
    case GAS_NOTICE_TAG_ADDED:
        EMIT(tag_added, node, name_of_tag(names, notice->tag));
        break;
    case GAS_NOTICE_TAG_REMOVED:
        EMIT(tag_removed, node, name_of_tag(names, notice->tag));
        break;
    case GAS_NOTICE_EFFECT_APPLIED:
        EMIT(effect_applied, node, name_of_id(names, notice->effect.id), source_of(world, notice));
        break;
    case GAS_NOTICE_EFFECT_STACKS:
        EMIT(effect_stacks_changed, node, name_of_id(names, notice->effect.id),
             of_int((int64_t)notice->value));
        break;
    case GAS_NOTICE_EFFECT_REMOVED:
        EMIT(effect_removed, node, name_of_id(names, notice->effect.id));
        break;
    case GAS_NOTICE_EVENT:
        EMIT(event_received, node, name_of_tag(names, notice->tag), source_of(world, notice),
             of_real(notice->amount));
        break;
    case GAS_NOTICE_CUE_EXECUTED:
    case GAS_NOTICE_CUE_ADDED:
    case GAS_NOTICE_CUE_REMOVED:
        emit_for_cue(world, actor, notice);
        break;
    case GAS_NOTICE_HIT:
        emit_for_hit(world, actor, notice);
        break;
    case GAS_NOTICE_REQUEST:
        emit_request(world, actor, notice);
        break;
    case GAS_NOTICE_ABILITY_GRANTED:
    case GAS_NOTICE_ABILITY_REVOKED:
    case GAS_NOTICE_ABILITY_ACTIVATED:
    case GAS_NOTICE_ABILITY_COMMITTED:
    case GAS_NOTICE_ABILITY_ENDED:
    case GAS_NOTICE_ABILITY_REFUSED:
        emit_for_ability(world, actor, notice);
        break;
    default:
        move_for(world, actor, notice);
    }
}

/* A batch of notices that is being emitted. The world's own signals are for whoever was connected
 * when it began, since asking is much of what a notice costs. */
typedef struct batch {
    gd_world *world;
    uint64_t epoch;
    bool is_all_heard;
    bool has_asked_of_cues, are_cues_heard;
    gd_actor *last; /* Most notices are about the same actor as the one before. */
} batch;

/* A handler's restore or reload outdates the rest. */
static bool holds(const batch *all) {
    return all->epoch == all->world->epoch && all->world->base.object;
}

static void emit_cue_for_world(batch *all, const gd_actor *actor, const gas_notice *notice) {
    gd_world *world = all->world;
    if (!all->has_asked_of_cues) all->are_cues_heard = IS_HEARD(cue_executed, world->base.object);
    all->has_asked_of_cues = true;
    if (all->are_cues_heard && actor->base.object && holds(all))
        EMIT(cue_executed, world->base.object, of_instance(actor),
             name_of_tag(world->content, notice->tag), source_of(world, notice),
             of_real(notice->amount));
}

static void emit_notice(batch *all, const gas_notice *notice) {
    gd_world *world = all->world;
    gd_actor *actor = all->last;
    if (!actor || actor->handle.id != notice->actor.id || !notice->actor.id ||
        actor->world != world)
        actor = all->last = node_of(world, notice->actor);
    if (actor && actor->is_unshown) show(actor);
    if (all->is_all_heard && holds(all))
        EMIT(noticed, world->base.object, of_notice(world, notice));
    if (!actor || actor->world != world || !holds(all)) return;
    emit_for_actor(world, actor, notice);
    if (notice->kind == GAS_NOTICE_CUE_EXECUTED) emit_cue_for_world(all, actor, notice);
}

static bool emit_batch(gd_world *world) {
    if (world->departed_count) destroy_departed(world);
    const gas_notices taken = gas_take_notices(world->state);
    if (!taken.count) return false;
    /* Verdicts name the server's actor before the notice that it takes a predicted one's place. */
    for (size_t i = 0; world->client && i < taken.count; i++) {
        const gas_notice *notice = gas_notice_at(taken, i);
        if (notice->kind == GAS_NOTICE_ACTOR_CREATED)
            hand_over(world, notice->source, notice->actor);
    }
    batch all = {world, world->epoch, IS_HEARD(noticed, world->base.object)};
    for (size_t i = 0; i < taken.count && holds(&all); i++) {
        /* A handler that restores, or goes online, frees the batch in the middle of a notice. */
        const gas_notice notice = *gas_notice_at(taken, i);
        emit_notice(&all, &notice);
    }
    return true;
}

void emit_notices(gd_world *world) {
    if (world->callbacks || world->is_signalling || !world->state) return;
    world->is_signalling = true;
    int rounds = 0;
    while (rounds < MOST_ROUNDS && world->base.object && emit_batch(world))
        rounds++;
    if (rounds == MOST_ROUNDS) {
        gas_take_notices(world->state);
        fail(world, format("handlers of signals have set one another off %d times in a row, so the "
                           "last signals are dropped",
                           MOST_ROUNDS));
    }
    world->is_signalling = false;
}
