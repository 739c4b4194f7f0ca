/* What scripts do with a GasActor: its attributes, tags, effects, abilities, hits and teams. */
#include "structs.h"

/* A script may free the actor, or its world, during any call that runs an ability. So each of these
 * reads `self->world` again for settle, which takes NULL. */

/* ---- Attributes ---- */

/** func GasActor.get_value(attribute: StringName) -> float
 * Its current value, with every modifier. The name is as [code]"Stats.Health"[/code] or, if only
 * one set has it, [code]"Health"[/code]. */
double actor_get_value(gd_actor *self, string_name attribute) {
    const gas_attribute found = {id_for(self, GAS_KIND_ATTRIBUTE, attribute)};
    return found.id ? gas_value(self->world->state, self->handle, found) : 0;
}

/** func GasActor.get_base(attribute: StringName) -> float
 * Its value before lasting modifiers. */
double actor_get_base(gd_actor *self, string_name attribute) {
    const gas_attribute found = {id_for(self, GAS_KIND_ATTRIBUTE, attribute)};
    return found.id ? gas_base(self->world->state, self->handle, found) : 0;
}

/** func GasActor.set_base(attribute: StringName, base: float) -> bool
 * Sets it, within its bounds. This is no hit, so it meets no armour and kills nobody. */
bool actor_set_base(gd_actor *self, string_name attribute, double base) {
    const gas_attribute found = {id_for(self, GAS_KIND_ATTRIBUTE, attribute)};
    return found.id &&
           settle(self->world, gas_set_base(self->world->state, self->handle, found, base));
}

/** func GasActor.has_attribute(attribute: StringName) -> bool
 * Whether it has that attribute's set. */
bool actor_has_attribute(gd_actor *self, string_name attribute) {
    const gas_attribute found = {id_for(self, GAS_KIND_ATTRIBUTE, attribute)};
    return found.id && gas_has_attribute(self->world->state, self->handle, found);
}

/** func GasActor.add_attributes(attribute_set: StringName) -> bool
 * Adds a set that it lacks. */
bool actor_add_attributes(gd_actor *self, string_name set) {
    const gas_attribute_set found = {id_for(self, GAS_KIND_ATTRIBUTE_SET, set)};
    return found.id &&
           settle(self->world, gas_add_attributes(self->world->state, self->handle, found));
}

/** func GasActor.remove_attributes(attribute_set: StringName) -> bool
 * Removes a set. */
bool actor_remove_attributes(gd_actor *self, string_name set) {
    const gas_attribute_set found = {id_for(self, GAS_KIND_ATTRIBUTE_SET, set)};
    return found.id &&
           settle(self->world, gas_remove_attributes(self->world->state, self->handle, found));
}

value values_of(gd_world *world, gas_actor actor) {
    const value values = empty(TYPE(DICTIONARY));
    gas_attribute next;
    for (size_t i = 0; (next = gas_attribute_at(world->state, actor, i)).id; i++)
        put(values, name_of_attribute(world->content, next),
            of_real(gas_value(world->state, actor, next)));
    return values;
}

/** func GasActor.get_values() -> Dictionary
 * From the name of each of its attributes to its current value. */
value actor_get_values(gd_actor *self) {
    return use_actor(self) ? values_of(self->world, self->handle) : NIL;
}

/* ---- Tags ---- */

/** func GasActor.has_tag(tag: StringName) -> bool
 * Whether it holds the tag or one below it, from any source. */
bool actor_has_tag(gd_actor *self, string_name tag) {
    const gas_tag found = tag_for(self, tag);
    return found.id && gas_has_tag(self->world->state, self->handle, found);
}

/** func GasActor.get_tag_count(tag: StringName) -> int
 * How many times it holds the tag and those below it. */
int64_t actor_get_tag_count(gd_actor *self, string_name tag) {
    const gas_tag found = tag_for(self, tag);
    return found.id ? (int64_t)gas_tag_count(self->world->state, self->handle, found) : 0;
}

/** func GasActor.add_tag(tag: StringName) -> bool
 * Adds one count of it. */
bool actor_add_tag(gd_actor *self, string_name tag) {
    const gas_tag found = tag_for(self, tag);
    return found.id && settle(self->world, gas_add_tag(self->world->state, self->handle, found));
}

/** func GasActor.remove_tag(tag: StringName) -> bool
 * Takes back one count that [method add_tag] or [member tags] has given. */
bool actor_remove_tag(gd_actor *self, string_name tag) {
    const gas_tag found = tag_for(self, tag);
    return found.id && settle(self->world, gas_remove_tag(self->world->state, self->handle, found));
}

value tags_of(gd_world *world, gas_actor actor) {
    const value names = empty(TYPE(ARRAY));
    gas_tag_container held = {0};
    gas_actor_tags(world->state, actor, &held);
    for (size_t i = 0; i < gas_tags_count(&held); i++)
        append(names, name_of_tag(world->content, gas_tags_at(&held, i)));
    gas_tags_free(&held);
    return names;
}

/** func GasActor.get_held_tags() -> Array[StringName]
 * All that it holds now. */
value actor_get_held_tags(gd_actor *self) {
    return use_actor(self) ? tags_of(self->world, self->handle) : NIL;
}

static double evaluate(gd_actor *self, value text, value source, bool is_condition) {
    gas_formula_scope actors = {0};
    if (!use_actor(self)) return 0;
    gd_world *world = self->world;
    if (!read_actor(world, source, &actors.source)) return 0;
    actors.target = self->handle;
    if (!actors.source.id) actors.source = self->handle;
    gas_error error;
    gas_formula *formula = gas_formula_create(
        world->content->defs,
        &(gas_formula_desc){.text = as_text(text), .condition = is_condition, .only_actors = true},
        &error);
    if (!formula) return fail(world, error.message);
    const double answer = gas_evaluate(world->state, formula, &actors);
    gas_formula_destroy(formula);
    return answer;
}

/** func GasActor.matches(condition: String, source: Variant = null) -> bool
 * Tests a formula, such as [code]"!State.Stunned & Health < 30% of MaxHealth"[/code]. This actor is
 * its [code]target[/code], and by default its [code]source[/code] too. The text is compiled at each
 * call. */
bool actor_matches(gd_actor *self, value condition, value source) {
    return evaluate(self, condition, source, true) != 0;
}

/** func GasActor.evaluate(formula: String, source: Variant = null) -> float
 * The same for a number, such as [code]"Health / MaxHealth"[/code]. */
double actor_evaluate(gd_actor *self, value formula, value source) {
    return evaluate(self, formula, source, false);
}

/* ---- Effects ---- */

/** func GasActor.apply_effect(effect: StringName, source: Variant = null,
 * options: Dictionary = {}) -> bool
 * Applies an effect to this actor, and says whether that has accepted it. [param source] is by
 * default this actor too. The keys of [param options] are [code]level[/code], [code]stacks[/code],
 * [code]duration[/code], and [code]callers[/code], which is from tags to numbers. */
bool actor_apply_effect(gd_actor *self, string_name effect, value source, value options) {
    const gas_effect found = {id_for(self, GAS_KIND_EFFECT, effect)};
    gd_world *world = self->world;
    gas_apply_desc desc;
    return found.id && read_application(world, options, &desc) &&
           read_actor(world, source, &desc.source) &&
           settle(world, gas_apply(world->state, self->handle, found, &desc, NULL));
}

/** func GasActor.remove_effect(effect: StringName) -> bool
 * Removes every instance of it. */
bool actor_remove_effect(gd_actor *self, string_name effect) {
    const gas_effect_filter filter = {.effect = {id_for(self, GAS_KIND_EFFECT, effect)}};
    return filter.effect.id &&
           settle(self->world, gas_remove_effects(self->world->state, self->handle, &filter));
}

/** func GasActor.get_stacks(effect: StringName) -> int
 * The stacks of all its instances, or 0 if it has none. */
int64_t actor_get_stacks(gd_actor *self, string_name effect) {
    const gas_effect found = {id_for(self, GAS_KIND_EFFECT, effect)};
    return found.id ? (int64_t)gas_stacks(self->world->state, self->handle, found) : 0;
}

/** func GasActor.get_active_effects(effect: StringName = &"") -> Array[GasEffect]
 * Its lasting effects, or those of one name, oldest first. Cooldowns are among them. */
value actor_get_active_effects(gd_actor *self, string_name effect) {
    if (!use_actor(self)) return NIL;
    gd_world *world = self->world;
    const gas_effect_filter filter = {
        .effect = {effect.interned ? find_id(world, GAS_KIND_EFFECT, effect) : 0}};
    if (effect.interned && !filter.effect.id) return NIL;
    const value list = empty(TYPE(ARRAY));
    gas_active_effect next = {{0}, 0};
    while ((next = gas_next_effect(world->state, self->handle, &filter, next)).serial)
        append(list, of_effect(world, next));
    return list;
}

gas_cue *cues_of(gd_world *world, gas_actor actor, size_t *count) {
    *count = gas_active_cues(world->state, actor, NULL, 0);
    gas_cue *cues = scratch(*count, sizeof *cues);
    gas_active_cues(world->state, actor, cues, *count);
    return cues;
}

/** func GasActor.get_active_cues() -> Array[StringName]
 * Each cue that has had its [signal cue_added] and not yet its [signal cue_removed]. */
value actor_get_active_cues(gd_actor *self) {
    if (!use_actor(self)) return NIL;
    const value names = empty(TYPE(ARRAY));
    size_t count;
    const gas_cue *cues = cues_of(self->world, self->handle, &count);
    for (size_t i = 0; i < count; i++)
        append(names, name_of_tag(self->world->content, cues[i].tag));
    return names;
}

/* ---- Hits and events ---- */

/** func GasActor.take_damage(amount: float, source: Variant = null, type: StringName = &"") -> float
 * Deals it a hit, which meets its armour and shields, and gives what it has lost. [param type] is a
 * tag for the hit. */
double actor_take_damage(gd_actor *self, double amount, value source, string_name type) {
    gas_hit_desc desc = {.amount = amount};
    gas_hit outcome;
    if (!use_actor(self)) return 0;
    gd_world *world = self->world;
    if (type.interned) desc.type = find_tag(world, type);
    if ((type.interned && !desc.type.id) || !read_actor(world, source, &desc.source)) return 0;
    return settle(world, gas_deal_hit(world->state, self->handle, &desc, &outcome)) ? outcome.dealt
                                                                                    : 0;
}

/** func GasActor.is_dead(pool: StringName = &"") -> bool
 * Whether that pool is empty. By default it is [code]Health[/code]. */
bool actor_is_dead(gd_actor *self, string_name pool) {
    const gas_attribute found = {
        id_for(self, GAS_KIND_ATTRIBUTE, pool.interned ? pool : NAME(Health))};
    return found.id && gas_is_dead(self->world->state, self->handle, found);
}

/** func GasActor.revive(value: float, pool: StringName = &"") -> bool
 * Brings a dead actor back with that much in the pool, which is by default [code]Health[/code]. */
bool actor_revive(gd_actor *self, double amount, string_name pool) {
    const gas_attribute found = {
        id_for(self, GAS_KIND_ATTRIBUTE, pool.interned ? pool : NAME(Health))};
    return found.id &&
           settle(self->world, gas_revive(self->world->state, self->handle, found, amount));
}

/** func GasActor.send_event(tag: StringName, source: Variant = null, magnitude: float = 0) -> bool
 * Sends this actor an event, which wakes its waits and its triggers. */
bool actor_send_event(gd_actor *self, string_name tag, value source, double magnitude) {
    gas_event event = {.tag = tag_for(self, tag), .magnitude = magnitude};
    gd_world *world = self->world;
    return event.tag.id && read_actor(world, source, &event.instigator) &&
           settle(world, gas_send_event(world->state, self->handle, &event));
}

/** func GasActor.submit(command: StringName, arguments: Dictionary = {}) -> bool
 * Runs a [GasCommand] for this actor. A client sends it to the server too. [param arguments] is
 * from the names of its members to their values. */
bool actor_submit(gd_actor *self, string_name command, value arguments) {
    const gas_command found = {id_for(self, GAS_KIND_COMMAND, command)};
    const void *data = found.id ? command_data(self->world, found, arguments) : NULL;
    return data && settle(self->world, gas_submit(self->world->state, self->handle, found, data));
}

/** func GasActor.get_requests() -> Array[GasRequest]
 * What its abilities are waiting for the game to do. [signal requested] is not emitted again after
 * a restore or a load, so ask this then. */
value actor_get_requests(gd_actor *self) {
    if (!use_actor(self)) return NIL;
    const value list = empty(TYPE(ARRAY));
    gas_task next = {{0}, 0};
    while (self->world && (next = gas_next_task(self->world->state, self->handle, next)).serial) {
        const value request = of_request(self->world, next);
        if (as_object(request)) append(list, request);
    }
    return list;
}

/* ---- Abilities ---- */

/** func GasActor.grant(ability: StringName, level: float = 1, input: StringName = &"") -> bool
 * Gives it an ability. [param input] replaces the one that content gives. */
bool actor_grant(gd_actor *self, string_name ability, double level, string_name input) {
    const gas_ability found = {id_for(self, GAS_KIND_ABILITY, ability)};
    if (!found.id) return false;
    gd_world *world = self->world;
    const gas_grant_desc desc = {
        .level = level,
        .zero_level = level == 0,
        .input = {input.interned ? find_id(world, GAS_KIND_INPUT, input) : 0}};
    if (input.interned && !desc.input.id) return false;
    const bool is_granted = gas_grant(world->state, self->handle, found, &desc).serial;
    return settle(world, GAS_OK) && is_granted;
}

/** func GasActor.grant_set(ability_set: StringName, level: float = 1) -> bool
 * Gives it the abilities and effects of a set, such as a weapon's. */
bool actor_grant_set(gd_actor *self, string_name set, double level) {
    const gas_ability_set found = {id_for(self, GAS_KIND_ABILITY_SET, set)};
    const gas_grant_desc desc = {.level = level, .zero_level = level == 0};
    const bool is_granted =
        found.id && gas_grant_set(self->world->state, self->handle, found, &desc).serial;
    return is_granted && settle(self->world, GAS_OK);
}

/** func GasActor.revoke_set(ability_set: StringName) -> bool
 * Takes back the oldest grant of that set. Says whether there was one. */
bool actor_revoke_set(gd_actor *self, string_name set) {
    const gas_ability_set found = {id_for(self, GAS_KIND_ABILITY_SET, set)};
    gas_granted_set granted = {{0}, 0};
    if (found.id) granted = gas_next_granted_set(self->world->state, self->handle, found, granted);
    return granted.serial && settle(self->world, gas_revoke_set(self->world->state, granted));
}

static gas_ability_spec spec_of(gd_actor *self, string_name ability) {
    const gas_ability found = {id_for(self, GAS_KIND_ABILITY, ability)};
    return found.id ? gas_find_spec(self->world->state, self->handle, found)
                    : (gas_ability_spec){{0}, 0};
}

/** func GasActor.revoke(ability: StringName) -> bool
 * Takes back the oldest grant of it, and ends its runs. Says whether there was one. */
bool actor_revoke(gd_actor *self, string_name ability) {
    const gas_ability_spec spec = spec_of(self, ability);
    return spec.serial && settle(self->world, gas_revoke(self->world->state, spec));
}

/** func GasActor.has_ability(ability: StringName) -> bool
 * Whether it has been granted that. */
bool actor_has_ability(gd_actor *self, string_name ability) {
    return spec_of(self, ability).serial;
}

/** func GasActor.get_granted_abilities() -> Array[StringName]
 * What it has now, in the order of grant. */
value actor_get_granted_abilities(gd_actor *self) {
    if (!use_actor(self)) return NIL;
    gas_world *state = self->world->state;
    const value names = empty(TYPE(ARRAY));
    gas_ability_spec next = {{0}, 0};
    gas_spec_info info;
    while ((next = gas_next_spec(state, self->handle, (gas_ability){0}, next)).serial)
        if (gas_read_spec(state, next, &info) == GAS_OK)
            append(names, name_of_id(self->world->content, info.ability.id));
    return names;
}

/** func GasActor.get_ability_level(ability: StringName) -> float
 * That of its grant, or 0 if it has none. */
double actor_get_ability_level(gd_actor *self, string_name ability) {
    const gas_ability_spec spec = spec_of(self, ability);
    gas_spec_info info = {0};
    if (spec.serial) gas_read_spec(self->world->state, spec, &info);
    return info.level;
}

/** func GasActor.set_ability_level(ability: StringName, level: float) -> bool
 * Changes it for later runs. Says whether it has the ability. */
bool actor_set_ability_level(gd_actor *self, string_name ability, double level) {
    const gas_ability_spec spec = spec_of(self, ability);
    return spec.serial && settle(self->world, gas_set_spec_level(self->world->state, spec, level));
}

/** func GasActor.activate(ability: StringName, target: Variant = null) -> bool
 * Starts a run, and says whether the rules have let it. If not, [signal ability_refused] and
 * [method explain_refusal] say why. */
bool actor_activate(gd_actor *self, string_name ability, value target) {
    const gas_ability found = {id_for(self, GAS_KIND_ABILITY, ability)};
    gd_world *world = self->world;
    gas_activate_desc aim;
    if (!found.id) return false;
    follow_body(self);
    return read_aim(world, target, &aim) &&
           settle(world, gas_activate(world->state, self->handle, found, &aim, NULL));
}

/** func GasActor.is_running(ability: StringName = &"") -> bool
 * Whether that ability, or any, is under way. */
bool actor_is_running(gd_actor *self, string_name ability) {
    const gas_ability found = {ability.interned ? id_for(self, GAS_KIND_ABILITY, ability) : 0};
    return (ability.interned ? found.id != 0 : use_actor(self)) &&
           gas_running(self->world->state, self->handle, found);
}

/** func GasActor.cancel(ability: StringName = &"") -> int
 * Cancels the runs of that ability, or all of them, and gives how many have ended. */
int64_t actor_cancel(gd_actor *self, string_name ability) {
    const gas_ability found = {ability.interned ? id_for(self, GAS_KIND_ABILITY, ability) : 0};
    if (ability.interned ? !found.id : !use_actor(self)) return 0;
    gas_world *state = self->world->state;
    const size_t ended =
        found.id ? gas_cancel(state, self->handle, found) : gas_cancel_all(state, self->handle);
    settle(self->world, GAS_OK);
    return (int64_t)ended;
}

/** func GasActor.set_cooldown(ability: StringName, seconds: float) -> bool
 * Sets the time left. 0 makes it ready. */
bool actor_set_cooldown(gd_actor *self, string_name ability, double seconds) {
    const gas_ability found = {id_for(self, GAS_KIND_ABILITY, ability)};
    return found.id && settle(self->world, gas_set_cooldown(self->world->state, self->handle, found,
                                                            gas_seconds(seconds)));
}

/* ---- Teams and time ---- */

/** func GasActor.get_relation(other: Variant) -> Gas.Relation
 * Whether that is its ally or its enemy now, with charms and owners counted. */
int64_t actor_get_relation(gd_actor *self, value other) {
    gas_actor found;
    if (!use_actor(self)) return GAS_NEUTRAL;
    gd_world *world = self->world;
    return read_actor(world, other, &found) ? gas_relation_of(world->state, self->handle, found)
                                            : GAS_NEUTRAL;
}

/** func GasActor.get_owning_actor() -> GasActor
 * Who has spawned it, or [code]null[/code]. */
value actor_get_owning_actor(gd_actor *self) {
    if (!use_actor(self)) return NIL;
    return of_actor(self->world, gas_owner_of(self->world->state, self->handle));
}

/** property GasActor.time_scale: float [settable]
 * The pace of its own clock, for its effects, cooldowns and waits. */
double actor_get_time_scale(gd_actor *self) {
    return actor_exists(self) ? gas_rate_of(self->world->state, self->handle) : 1;
}

void actor_set_time_scale(gd_actor *self, double rate) {
    if (use_actor(self)) settle(self->world, gas_set_rate(self->world->state, self->handle, rate));
}

/** func GasActor.is_in_hit_stop() -> bool
 * Whether content's [code]hit_stop[/code] is holding its clock. Freeze its animation meanwhile. */
bool actor_is_in_hit_stop(gd_actor *self) {
    return use_actor(self) && gas_hold_left(self->world->state, self->handle) > 0;
}
