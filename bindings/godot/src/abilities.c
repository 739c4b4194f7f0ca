/* GasAbility: what a run knows, and what it can do. waits.c has what it can wait for. */
#include "scripts.h"

/** class GasAbility extends RefCounted [abstract]
 * The code of an ability, in a script whose state rolls back, is saved and is predicted.
 *
 * Extend it, list the script in [member GasWorld.scripts], and give its name as an ability's
 * [code]native[/code] in content. Any number of abilities can share one script.
 * [codeblock]
 * extends GasAbility
 *
 * @export var hit: StringName # From the ability's `uses`.
 * @export var gap := 0.2 # From its `numbers`.
 * var shots := 0 # State.
 *
 * func _activate():
 *     shots = 0
 *     if commit():
 *         shoot()
 *
 * func shoot():
 *     apply_to_targets(hit)
 *     shots += 1
 *     if shots < 3:
 *         wait(gap, shoot)
 * [/codeblock]
 * [b]Waits.[/b] Each takes the method at which to go on. That is one of the script's own, with no
 * underscore at its start but that of [code]_on_[/code], and takes nothing or a [GasResult]. It is
 * called when the wait fails or times out, too. A run ends when a method returns and it is waiting
 * for nothing. A script error cancels it. [code]await[/code] cannot be saved, and is an error.
 *
 * [b]Exported members[/b] come from content before each call, and their own values are fallbacks.
 * A number is one of the ability's [code]numbers[/code]. A name is one of its [code]uses[/code]: an
 * effect, unless it is declared as
 * [code]@export_custom(PROPERTY_HINT_NONE, "tag") var mark: StringName[/code]. In place of
 * [code]tag[/code] that may say [code]attribute[/code], [code]ability[/code],
 * [code]template[/code], [code]condition[/code] or [code]input[/code].
 *
 * [b]State[/b] is every other member that is declared as a [bool], an [int], a [float], a
 * [Vector2], [Vector3], [Vector2i], [Vector3i] or [Quaternion], a [GasActor], or a
 * [PackedInt64Array] or [PackedFloat64Array] that keeps its first size. Each actor has its own, or
 * each run if the ability is [code]per_execution[/code]. A debug build logs an error when any other
 * member changes. For state in other objects, use [method GasWorld.sync_test]. */

/** virtual GasAbility._activate()
 * Starts a run. Nothing is paid until [method commit]. */

/** virtual GasAbility._end(reason: Gas.EndReason)
 * Is called once for each run, however it ends. */

/** virtual GasAbility._can_activate() -> bool
 * A last check, beside those of content. It may only read. */

/* NULL, with an error, outside a call. The library refuses that with no error of its own. */
static gas_activation *act_of(gd_ability *self) {
    const script_call *call = use_call(self);
    return call ? call->act : NULL;
}

/* The same, and the effect. */
static const script_call *use_effect(gd_ability *self, string_name wanted, gas_effect *effect) {
    const script_call *call = use_call(self);
    effect->id = call ? find_id(call->world, GAS_KIND_EFFECT, wanted) : 0;
    return effect->id ? call : NULL;
}

/* ---- What it knows ---- */

/** property GasAbility.actor: GasActor
 * Its owner. */
value ability_get_actor(gd_ability *self) {
    const script_call *call = self->code ? self->code->call : NULL;
    return call ? of_instance(node_of(call->world, call->act->actor)) : NIL;
}

/** property GasAbility.world: GasWorld
 * Its owner's world. */
value ability_get_world(gd_ability *self) {
    const script_call *call = self->code ? self->code->call : NULL;
    return call ? of_instance(call->world) : NIL;
}

/** property GasAbility.target: GasActor
 * The first of its targets. It is [code]null[/code] if that is a point, or has been destroyed. */
value ability_get_target(gd_ability *self) {
    const script_call *call = self->code ? self->code->call : NULL;
    return call ? of_actor(call->world, call->act->target) : NIL;
}

/** property GasAbility.level: float
 * That of its grant, when the run started. */
double ability_get_level(gd_ability *self) {
    return self->code && self->code->call ? self->code->call->act->level : 0;
}

/** func GasAbility.get_targets() -> Array[GasActor]
 * Those of its targets that are actors, and still exist. */
value ability_get_targets(gd_ability *self) {
    const script_call *call = use_call(self);
    return call ? of_targets(call->world, gas_targets_of(call->act)) : NIL;
}

/** func GasAbility.get_target_point() -> Variant
 * Where its first target is or, with none, where its owner aims. It is [code]null[/code] with
 * neither. */
value ability_get_target_point(gd_ability *self) {
    const script_call *call = use_call(self);
    if (!call) return NIL;
    gas_target aim;
    gas_targets targets = gas_targets_of(call->act);
    if (!targets.count && gas_aim_of(call->act->world, call->act->actor, &aim))
        targets = (gas_targets){&aim, 1};
    return point_of_first(call->world, targets);
}

/** func GasAbility.set_targets(targets: Variant) -> bool
 * Replaces the run's targets. */
bool ability_set_targets(gd_ability *self, value targets) {
    const script_call *call = use_call(self);
    gas_targets read;
    return call && read_targets(call->world, targets, &read) &&
           gas_set_targets(call->act, read) == GAS_OK;
}

/** func GasAbility.retarget(search: Dictionary) -> int
 * Makes those that [method GasWorld.find_actors] would give the run's targets, and gives how many
 * there are. By default the shape stands at its owner. It passes over those that it has been told
 * to [method remember]. */
int64_t ability_retarget(gd_ability *self, value search) {
    const script_call *call = use_call(self);
    gas_search read;
    if (!call || !read_search(call->world, search, call->act->actor, &read)) return 0;
    return (int64_t)gas_retarget(call->act, &read);
}

/** func GasAbility.remember(actor: Variant) -> bool
 * Adds it to a set that the run keeps, so as to strike each once. Says whether it is new. */
bool ability_remember(gd_ability *self, value actor) {
    const script_call *call = use_call(self);
    gas_actor read;
    return call && read_actor(call->world, actor, &read) && gas_remember(call->act, read);
}

/** func GasAbility.get_number(member: StringName) -> float
 * Works out an exported number again, as after a change of target. */
double ability_get_number(gd_ability *self, string_name wanted) {
    const script_call *call = use_call(self);
    if (!call) return 0;
    const members *all = &self->code->members;
    for (const member *which = all->items; which != all->items + all->count; which++) {
        const bool is_number = which->type == TYPE(INT) || which->type == TYPE(FLOAT);
        if (which->role != NEEDED_MEMBER || !is_number || !same(as_name(&which->name), wanted))
            continue;
        const void *place = (const char *)call->act->needs + which->offset;
        return gas_number(call->act, *(const gas_number_id *)place);
    }
    fail(call->world,
         format("%s exports no number '%s'", as_text(&self->code->title), text_of(wanted)));
    return 0;
}

/** func GasAbility.get_event_magnitude() -> float
 * That of the event that has triggered the run, or 0. */
double ability_get_event_magnitude(gd_ability *self) {
    gas_activation *act = act_of(self);
    const gas_event *event = act ? gas_trigger_event(act) : NULL;
    return event ? event->magnitude : 0;
}

/** func GasAbility.is_held() -> bool
 * Whether its input is down. */
bool ability_is_held(gd_ability *self) {
    const gas_activation *act = act_of(self);
    return act && gas_is_held(act);
}

/** func GasAbility.random() -> float
 * From 0 up to 1, by its owner's dice. Unlike [method @GlobalScope.randf], those roll back. */
double ability_random(gd_ability *self) {
    gas_activation *act = act_of(self);
    return act ? gas_random(act->world, act->actor) : 0;
}

/* ---- Paying and ending ---- */

/** func GasAbility.commit() -> bool
 * Checks the cost and the cooldown again, and pays both or neither. */
bool ability_commit(gd_ability *self) {
    gas_activation *act = act_of(self);
    return act && gas_commit(act) == GAS_OK;
}

/** func GasAbility.commit_cost() -> bool
 * Pays only the cost, as for each pulse of a beam. */
bool ability_commit_cost(gd_ability *self) {
    gas_activation *act = act_of(self);
    return act && gas_commit_cost(act) == GAS_OK;
}

/** func GasAbility.commit_cooldown() -> bool
 * Only starts the cooldown, and spends a charge. It works in [method _end] too. */
bool ability_commit_cooldown(gd_ability *self) {
    gas_activation *act = act_of(self);
    return act && gas_commit_cooldown(act) == GAS_OK;
}

/** func GasAbility.refund(share: float = 1) -> bool
 * Gives back a share of what the last commit took. */
bool ability_refund(gd_ability *self, double share) {
    gas_activation *act = act_of(self);
    return act && gas_refund(act, share) == GAS_OK;
}

/** func GasAbility.end()
 * Finishes the run now, whatever it is waiting for. */
void ability_end(gd_ability *self) {
    gas_activation *act = act_of(self);
    if (act) gas_end(act);
}

/** func GasAbility.cancel()
 * Ends the run as cancelled. */
void ability_cancel(gd_ability *self) {
    gas_activation *act = act_of(self);
    if (act) gas_end_cancelled(act);
}

/** func GasAbility.set_cancellable(cancellable: bool)
 * While it is not, only revoking it or destroying its owner can end it from outside. */
void ability_set_cancellable(gd_ability *self, bool cancellable) {
    gas_activation *act = act_of(self);
    if (act) gas_set_cancellable(act, cancellable);
}

/* ---- Deeds. Each acts as the owner, and does nothing to null. ---- */

/** func GasAbility.apply_to_targets(effect: StringName) -> int
 * Applies it to each target that is an actor, and gives how many have accepted it. */
int64_t ability_apply_to_targets(gd_ability *self, string_name effect) {
    gas_effect found;
    const script_call *call = use_effect(self, effect, &found);
    return call ? (int64_t)gas_apply_to_targets(call->act, found) : 0;
}

/** func GasAbility.apply_to_self(effect: StringName) -> bool
 * Applies it to its owner. */
bool ability_apply_to_self(gd_ability *self, string_name effect) {
    gas_effect found;
    const script_call *call = use_effect(self, effect, &found);
    return call && gas_apply_to_self(call->act, found) == GAS_OK;
}

/** func GasAbility.apply_to(actor: Variant, effect: StringName, options: Dictionary = {}) -> bool
 * Applies it to that actor. [param options] are those of [method GasActor.apply_effect]. */
bool ability_apply_to(gd_ability *self, value actor, string_name effect, value options) {
    gas_effect found;
    gas_actor target;
    gas_apply_desc desc;
    const script_call *call = use_effect(self, effect, &found);
    return call && read_actor(call->world, actor, &target) &&
           read_application(call->world, options, &desc) &&
           gas_apply_to(call->act, target, found, &desc, NULL) == GAS_OK;
}

/** func GasAbility.apply_for_run(actor: Variant, effect: StringName) -> bool
 * Applies it to that actor until the run ends. */
bool ability_apply_for_run(gd_ability *self, value actor, string_name effect) {
    gas_effect found;
    gas_actor target;
    const script_call *call = use_effect(self, effect, &found);
    return call && read_actor(call->world, actor, &target) &&
           gas_apply_for_run(call->act, target, found) == GAS_OK;
}

static double hit(gd_ability *self, value actor, double amount, string_name type,
                  double (*deal)(gas_activation *, gas_actor, double, gas_tag)) {
    const script_call *call = use_call(self);
    gas_actor target;
    if (!call || !read_actor(call->world, actor, &target)) return 0;
    const gas_tag tag = type.interned ? find_tag(call->world, type) : (gas_tag){0};
    return tag.id || !type.interned ? deal(call->act, target, amount, tag) : 0;
}

/** func GasAbility.deal_damage(actor: Variant, amount: float, type: StringName = &"") -> float
 * Deals a hit, which meets armour and shields, and gives what the actor has lost. [param type] is
 * a tag for the hit. */
double ability_deal_damage(gd_ability *self, value actor, double amount, string_name type) {
    return hit(self, actor, amount, type, gas_damage);
}

/** func GasAbility.deal_healing(actor: Variant, amount: float, type: StringName = &"") -> float
 * Heals, and gives what the actor has gained. */
double ability_deal_healing(gd_ability *self, value actor, double amount, string_name type) {
    return hit(self, actor, amount, type, gas_heal);
}

static bool tell(gd_ability *self, value actor, string_name tag, double magnitude,
                 gas_status (*send)(gas_activation *, gas_actor, gas_tag, double)) {
    const script_call *call = use_call(self);
    const gas_tag found = call ? find_tag(call->world, tag) : (gas_tag){0};
    gas_actor target;
    return found.id && read_actor(call->world, actor, &target) &&
           send(call->act, target, found, magnitude) == GAS_OK;
}

/** func GasAbility.send_event(actor: Variant, tag: StringName, magnitude: float = 0) -> bool
 * Sends that actor an event from the owner. */
bool ability_send_event(gd_ability *self, value actor, string_name tag, double magnitude) {
    return tell(self, actor, tag, magnitude, gas_send_to);
}

/** func GasAbility.execute_cue(actor: Variant, cue: StringName, magnitude: float = 0) -> bool
 * Has that actor emit [signal GasActor.cue_executed]. Start sounds and particles from that signal,
 * and not from an ability, which a client runs again for each correction. */
bool ability_execute_cue(gd_ability *self, value actor, string_name cue, double magnitude) {
    return tell(self, actor, cue, magnitude, gas_execute_cue_on);
}

/** func GasAbility.launch(template: StringName, move: Dictionary = {}) -> GasActor
 * Spawns an actor where the owner is. [param move] is its flight, as for
 * [method GasActor.propel]. */
value ability_launch(gd_ability *self, string_name from, value move) {
    const script_call *call = use_call(self);
    const gas_template found = {call ? find_id(call->world, GAS_KIND_TEMPLATE, from) : 0};
    gas_move_desc flight;
    if (!found.id || !read_move(call->world, move, &flight)) return NIL;
    return of_actor(call->world, gas_launch(call->act, found, as_bool(move) ? &flight : NULL));
}
