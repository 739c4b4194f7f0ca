/* Inputs: pressing them from scripts, and from the actions of Godot's InputMap. */
#include "nodes.h"

/** func GasActor.press(input: StringName, target: Variant = null) -> bool
 * Presses an input that content names. That activates each ability that has it, or tells one that
 * is running. A refusal shows only as [signal ability_refused]. */
bool actor_press(gd_actor *self, string_name input, value target) {
    const gas_input found = {id_for(self, GAS_KIND_INPUT, input)};
    gd_world *world = self->world;
    gas_activate_desc aim;
    if (!found.id) return false;
    follow_body(self);
    return read_aim(world, target, &aim) &&
           settle(world, gas_press(world->state, self->handle, found, &aim));
}

/** func GasActor.release(input: StringName) -> bool
 * Lets it go. */
bool actor_release(gd_actor *self, string_name input) {
    const gas_input found = {id_for(self, GAS_KIND_INPUT, input)};
    return found.id && settle(self->world, gas_release(self->world->state, self->handle, found));
}

/** func GasActor.get_input_of(ability: StringName) -> StringName
 * The input of its grant of that ability, or empty. */
value actor_get_input_of(gd_actor *self, string_name ability) {
    const gas_ability found = {id_for(self, GAS_KIND_ABILITY, ability)};
    if (!found.id) return NIL;
    const gas_ability_spec spec = gas_find_spec(self->world->state, self->handle, found);
    gas_spec_info info = {0};
    if (spec.serial) gas_read_spec(self->world->state, spec, &info);
    return name_of_id(self->world->content, info.input.id);
}

/** property GasActor.aim: Variant [settable]
 * What its player points at: an actor, a point, or [code]null[/code]. It may be set to the result
 * of a ray too. An ability that is given no target uses it. */
value actor_get_aim(gd_actor *self) {
    gas_target aim;
    if (!actor_exists(self) || !gas_aim_of(self->world->state, self->handle, &aim)) return NIL;
    return aim.actor.id ? of_actor(self->world, aim.actor) : of_point(self->world, aim.point);
}

void actor_set_aim(gd_actor *self, value target) {
    gas_targets aim;
    if (!use_actor(self)) return;
    gd_world *world = self->world;
    if (read_targets(world, target, &aim))
        settle(world, gas_set_aim(world->state, self->handle, aim.count ? aim.items : NULL));
}

/* ---- Actions ---- */

/** func GasActor.get_action_of(input: StringName) -> StringName
 * The action of the [InputMap] that presses that input, or empty. See [member takes_input]. */
value actor_get_action_of(gd_actor *self, string_name input) {
    const value own = of_text(text_of(input));
    const value chosen = at(&self->settings.input_actions, own);
    const value action = type_of(chosen) != TYPE(NIL) ? chosen : own;
    if (as_bool(CALL(has_action, SINGLETON(InputMap), action))) return action;
    const value snake = CALL(to_snake_case, action);
    return as_bool(CALL(has_action, SINGLETON(InputMap), snake)) ? snake : NIL;
}

static bool hears_input(const gd_actor *actor) {
    return actor->settings.takes_input && actor->handle.id && is_played_here(actor);
}

/** override GasActor._unhandled_input(event: InputEvent) */
void actor_unhandled_input(gd_actor *self, value event) {
    if (!hears_input(self) || !as_bool(CALL(is_action_type, event))) return;
    if (type_of(&self->held) == TYPE(NIL)) keep(&self->held, empty(TYPE(DICTIONARY)));
    const value inputs = names_of_kind(self->world->content, GAS_KIND_INPUT);
    for (size_t i = 0, count = count_of(inputs); i < count && hears_input(self); i++) {
        const value input = item_of(inputs, i);
        const value action = actor_get_action_of(self, as_name(input));
        /* A stick or a trigger gives many events while it is down. */
        if (!as_bool(action) || !as_bool(CALL(is_action_pressed, event, action)) ||
            as_bool(CALL(has, &self->held, input)))
            continue;
        put(&self->held, input, action);
        actor_press(self, as_name(input), NIL);
    }
    check_held_inputs(self);
}

/* Releases are found by asking, since the interface may take their events, and there are none when
 * the window loses the focus or while the game is paused. */
void check_held_inputs(gd_actor *actor) {
    if (!as_bool(&actor->held)) return;
    const value inputs = CALL(keys, &actor->held);
    for (size_t i = 0, count = count_of(inputs); i < count; i++) {
        const value input = item_of(inputs, i);
        const value action = at(&actor->held, input);
        if (hears_input(actor) && as_bool(action) &&
            as_bool(CALL(is_action_pressed, SINGLETON(Input), action)))
            continue;
        if (as_bool(CALL(erase, &actor->held, input)) && actor->handle.id && is_played_here(actor))
            actor_release(actor, as_name(input));
    }
}

void restate_held_inputs(gd_actor *actor) {
    if (!hears_input(actor)) return;
    const value names = CALL(keys, &actor->held);
    const size_t count = count_of(names);
    gas_input *down = scratch(count, sizeof *down);
    for (size_t i = 0; i < count; i++)
        down[i].id = find_id(actor->world, GAS_KIND_INPUT, as_name(item_of(names, i)));
    gas_set_inputs_down(actor->world->state, actor->handle, down, count);
}
