/* GasEffect: a handle to a lasting effect, which may outlive it and its world. */
#include "structs.h"

/** class GasEffect extends RefCounted [abstract]
 * A lasting effect on an actor, such as a buff.
 *
 * It reads the effect as that is now. It is stale once the effect has ended, and after any restore,
 * load, reload or correction from a server; ask [method GasActor.get_buffs] again. Reading a stale
 * one is an error, but for [member name] and [method exists]. */

value of_effect(gd_world *world, gas_active_effect effect) {
    gas_effect_info info;
    gas_read_effect(world->state, effect, &info);
    gd_effect *made = new_instance(&EFFECT_CLASS);
    keep(&made->world, of_instance(world));
    made->epoch = world->epoch;
    made->handle = effect;
    keep(&made->name, name_of_id(world->content, info.effect.id));
    return of_instance(made);
}

void effect_dispose(gd_effect *self) {
    keep(&self->world, NIL);
    keep(&self->name, NIL);
}

/** func GasEffect.exists() -> bool
 * Whether it is not stale. */
bool effect_exists(gd_effect *self) {
    const gd_world *world = instance_in(&self->world, &WORLD_CLASS);
    return world && world->epoch == self->epoch && gas_effect_exists(world->state, self->handle);
}

/* NULL, with an error and a zeroed `info`, if it is stale. */
static gd_world *use_effect(gd_effect *self, gas_effect_info *info) {
    gd_world *world = instance_in(&self->world, &WORLD_CLASS);
    *info = (gas_effect_info){0};
    if (effect_exists(self) && gas_read_effect(world->state, self->handle, info) == GAS_OK)
        return world;
    fail(world, format("the GasEffect '%s' is stale; ask exists() first", as_text(&self->name)));
    return NULL;
}

static gas_effect_info info_of(gd_effect *self) {
    gas_effect_info info;
    use_effect(self, &info);
    return info;
}

/** property GasEffect.name: StringName
 * That of its definition. */
value effect_get_name(gd_effect *self) {
    return &self->name;
}

/** func GasEffect.get_title() -> String
 * As [method GasWorld.get_title]. */
value effect_get_title(gd_effect *self) {
    gas_effect_info info;
    gd_world *world = use_effect(self, &info);
    return world ? title_of_id(world, info.effect.id) : NIL;
}

/** func GasEffect.get_icon() -> Texture2D
 * As [method GasWorld.get_icon]. */
value effect_get_icon(gd_effect *self) {
    gas_effect_info info;
    gd_world *world = use_effect(self, &info);
    return world ? icon_of_id(world, info.effect.id) : NIL;
}

/** func GasEffect.describe() -> String
 * Its description, with the numbers that it has captured. */
value effect_describe(gd_effect *self) {
    gas_effect_info info;
    gd_world *world = use_effect(self, &info);
    if (!world) return NIL;
    return description_of(world, &(gas_subject){.running = self->handle}, info.effect.id);
}

/** func GasEffect.get_source() -> GasActor
 * Who has applied it, or [code]null[/code] if that has been destroyed. */
value effect_get_source(gd_effect *self) {
    gas_effect_info info;
    gd_world *world = use_effect(self, &info);
    return world ? of_actor(world, info.source) : NIL;
}

/** func GasEffect.get_stacks() -> int
 * How many it has. */
int64_t effect_get_stacks(gd_effect *self) {
    return info_of(self).stacks;
}

/** func GasEffect.get_level() -> float
 * The level that it was applied at. */
double effect_get_level(gd_effect *self) {
    return info_of(self).level;
}

/** func GasEffect.get_duration() -> float
 * In seconds, or [constant @GDScript.INF]. */
double effect_get_duration(gd_effect *self) {
    return seconds_of(info_of(self).duration);
}

/** func GasEffect.get_time_left() -> float
 * In seconds, or [constant @GDScript.INF]. */
double effect_get_time_left(gd_effect *self) {
    return seconds_of(info_of(self).time_left);
}

/** func GasEffect.set_time_left(seconds: float) -> bool
 * With 0 it expires at once. */
bool effect_set_time_left(gd_effect *self, double seconds) {
    gd_world *world = use_effect(self, &(gas_effect_info){0});
    const gas_time left =
        seconds > gas_to_seconds(GAS_TIME_MAX) ? GAS_FOREVER : gas_seconds(seconds);
    return world && settle(world, gas_set_time_left(world->state, self->handle, left));
}

/** func GasEffect.remove() -> bool
 * Ends it early. */
bool effect_remove(gd_effect *self) {
    gd_world *world = use_effect(self, &(gas_effect_info){0});
    return world && settle(world, gas_remove_effect(world->state, self->handle));
}
