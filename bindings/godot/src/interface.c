/* What a game's controls show: tooltips, cooldowns, cast bars and buffs. */
#include "structs.h"

/* ---- Words ---- */

static value translated(const char *text) {
    return CALL(translate, SINGLETON(TranslationServer), of_name(name_of(text)));
}

value title_of_id(gd_world *world, uint64_t id) {
    return translated(gas_title_of(world->content->defs, id));
}

value icon_of_id(gd_world *world, uint64_t id) {
    const char *icon = gas_display_of(world->content->defs, id)->icon;
    return icon ? CALL(load, SINGLETON(ResourceLoader), of_text(icon), of_text("Texture2D")) : NIL;
}

value description_of(gd_world *world, const gas_subject *subject, uint64_t id) {
    const char *own = gas_display_of(world->content->defs, id)->description;
    if (!own) return of_text("");
    const char *translation = as_text(translated(own));
    const gas_wording wording = {.text = strcmp(translation, own) != 0 ? translation : NULL};
    value text;
    WRITTEN(text, gas_describe(world->state, subject, &wording, buffer, size));
    return text;
}

/* The first kind that has the name. Zero, with an error, if none has. */
static uint64_t find_shown(gd_world *world, string_name wanted, gas_subject *subject) {
    const struct {
        gas_kind kind;
        uint64_t *id;
    } kinds[] = {{GAS_KIND_ABILITY, &subject->ability.id},
                 {GAS_KIND_EFFECT, &subject->effect.id},
                 {GAS_KIND_TEMPLATE, &subject->actor_template.id},
                 {GAS_KIND_ATTRIBUTE, &subject->attribute.id}};
    gas_error errors[COUNT(kinds)];
    for (size_t i = 0; i < COUNT(kinds); i++) {
        *kinds[i].id = id_named(world->content, kinds[i].kind, wanted, &errors[i]);
        if (*kinds[i].id) return *kinds[i].id;
    }
    fail(world, format("%s. Nor is it an effect, a template or an attribute.", errors[0].message));
    return 0;
}

static uint64_t shown_in(gd_world *world, string_name wanted) {
    return use_world(world) ? find_shown(world, wanted, &(gas_subject){0}) : 0;
}

/** func GasWorld.get_title(definition: StringName) -> String
 * What a player knows an ability, an effect, a template or an attribute as, through Godot's
 * translations. If several have the name, it is the first in that order. */
value world_get_title(gd_world *self, string_name definition) {
    const uint64_t id = shown_in(self, definition);
    return id ? title_of_id(self, id) : NIL;
}

/** func GasWorld.get_icon(definition: StringName) -> Texture2D
 * The picture whose path is its [code]icon[/code], or [code]null[/code] if it has none. */
value world_get_icon(gd_world *self, string_name definition) {
    const uint64_t id = shown_in(self, definition);
    return id ? icon_of_id(self, id) : NIL;
}

/** func GasWorld.get_data(definition: StringName) -> Dictionary
 * Its [code]data[/code], from names to text. */
value world_get_data(gd_world *self, string_name definition) {
    const uint64_t id = shown_in(self, definition);
    if (!id) return NIL;
    const gas_display_desc *display = gas_display_of(self->content->defs, id);
    const size_t stride = display->data.stride ? display->data.stride : sizeof *display->data.items;
    const value data = empty(TYPE(DICTIONARY));
    for (size_t i = 0; i < display->data.count; i++) {
        const gas_display_datum *datum =
            (const void *)((const char *)display->data.items + i * stride);
        put(data, of_text(datum->name), of_text(datum->value));
    }
    return data;
}

/** func GasActor.describe(definition: StringName, target: Variant = null) -> String
 * The description of an ability, an effect, a template or an attribute, with this actor's numbers
 * filled in. It goes through Godot's translations first, so a translation may have formulas too.
 * The text is compiled at each call, so ask when a tooltip opens. */
value actor_describe(gd_actor *self, string_name definition, value target) {
    gas_subject subject = {0};
    if (!use_actor(self)) return NIL;
    gd_world *world = self->world;
    const uint64_t id = find_shown(world, definition, &subject);
    if (!id || !read_actor(world, target, &subject.target)) return NIL;
    subject.owner = self->handle;
    return description_of(world, &subject, id);
}

/** func GasActor.explain_value(attribute: StringName) -> String
 * How it comes to have that value, with a line for each modifier. */
value actor_explain_value(gd_actor *self, string_name attribute) {
    const gas_attribute found = {id_for(self, GAS_KIND_ATTRIBUTE, attribute)};
    value text = NIL;
    if (found.id)
        WRITTEN(text,
                gas_explain_text(self->world->state, self->handle, found, NULL, buffer, size));
    return text;
}

/* ---- Buttons ---- */

typedef struct attempt {
    gas_world *state; /* NULL after an error. */
    gas_ability_spec spec;
    gas_activate_desc aim;
} attempt;

static attempt attempt_of(gd_actor *self, string_name ability, value target) {
    const gas_ability found = {id_for(self, GAS_KIND_ABILITY, ability)};
    gd_world *world = self->world;
    attempt tried = {0};
    if (!found.id) return tried;
    follow_body(self);
    if (!read_aim(world, target, &tried.aim)) return tried;
    tried.state = world->state;
    tried.spec = gas_find_spec(world->state, self->handle, found);
    return tried;
}

/** func GasActor.get_refusals(ability: StringName, target: Variant = null) -> int
 * The bits of [enum Gas.Refusal] that [method activate] would meet now, or 0. */
int64_t actor_get_refusals(gd_actor *self, string_name ability, value target) {
    const attempt tried = attempt_of(self, ability, target);
    gas_check check;
    const bool is_known =
        tried.state && gas_check_activation(tried.state, tried.spec, &tried.aim, &check) == GAS_OK;
    return is_known ? check.refusals : GAS_REFUSED_NOT_GRANTED;
}

/** func GasActor.can_activate(ability: StringName, target: Variant = null) -> bool
 * Whether [method activate] would succeed now. It changes nothing. */
bool actor_can_activate(gd_actor *self, string_name ability, value target) {
    return actor_get_refusals(self, ability, target) == 0;
}

/** func GasActor.explain_refusal(ability: StringName, target: Variant = null) -> String
 * Why it would not, in English, with a line for each reason. */
value actor_explain_refusal(gd_actor *self, string_name ability, value target) {
    const attempt tried = attempt_of(self, ability, target);
    value text = NIL;
    if (tried.state)
        WRITTEN(text, gas_explain_activation(tried.state, tried.spec, &tried.aim, buffer, size));
    return text;
}

static gas_charges charges_of(gd_world *world, gas_actor actor, gas_ability ability) {
    const gas_defs *defs = world->content->defs;
    /* Asking of an ability that has none is an error, and one that has any has this effect. */
    const char *recharge = format("%s (recharge)", gas_name(defs, ability.id));
    if (!gas_defs_has(defs, GAS_KIND_EFFECT, recharge)) return (gas_charges){0};
    return gas_charges_of(world->state, actor, ability);
}

/* An ability that is out of charges is cooling down until it has one. */
static gas_cooldown cooldown_of(gd_actor *self, string_name ability) {
    const gas_ability found = {id_for(self, GAS_KIND_ABILITY, ability)};
    if (!found.id) return (gas_cooldown){0};
    const gas_cooldown own = gas_cooldown_of(self->world->state, self->handle, found);
    const gas_charges charges = charges_of(self->world, self->handle, found);
    if (charges.left || seconds_of(charges.next) <= seconds_of(own.left)) return own;
    return (gas_cooldown){charges.next, charges.recharge};
}

/** func GasActor.get_cooldown(ability: StringName) -> float
 * The seconds until it is off cooldown and has a charge. It is [constant @GDScript.INF] if that
 * time will not come by itself. */
double actor_get_cooldown(gd_actor *self, string_name ability) {
    return seconds_of(cooldown_of(self, ability).left);
}

/** func GasActor.get_cooldown_ratio(ability: StringName) -> float
 * The share of that wait that is left, from 1 down to 0, for a button's sweep. */
double actor_get_cooldown_ratio(gd_actor *self, string_name ability) {
    const gas_cooldown cooldown = cooldown_of(self, ability);
    if (!cooldown.left) return 0;
    if (cooldown.left == GAS_FOREVER || cooldown.left >= cooldown.duration) return 1;
    return (double)cooldown.left / (double)cooldown.duration;
}

/** func GasActor.get_charges(ability: StringName) -> int
 * How many it has left, or 0 if the ability has none. */
int64_t actor_get_charges(gd_actor *self, string_name ability) {
    const gas_ability found = {id_for(self, GAS_KIND_ABILITY, ability)};
    return found.id ? charges_of(self->world, self->handle, found).left : 0;
}

/** func GasActor.get_max_charges(ability: StringName) -> int
 * The most that it holds, or 0 if the ability has none. */
int64_t actor_get_max_charges(gd_actor *self, string_name ability) {
    const gas_ability found = {id_for(self, GAS_KIND_ABILITY, ability)};
    return found.id ? charges_of(self->world, self->handle, found).most : 0;
}

/* ---- Cast bars ---- */

/** func GasActor.get_cast_ability() -> StringName
 * The newest ability that is waiting for time to pass, or empty. Passives are passed over. */
value actor_get_cast_ability(gd_actor *self) {
    if (!use_actor(self)) return NIL;
    const gas_cast cast = gas_cast_of(self->world->state, self->handle, NULL);
    return name_of_id(self->world->content, cast.ability.id);
}

/** func GasActor.get_cast_progress() -> float
 * How full its bar is, from 0 to 1. That of a channel drains. */
double actor_get_cast_progress(gd_actor *self) {
    if (!use_actor(self)) return 0;
    const gas_cast cast = gas_cast_of(self->world->state, self->handle, NULL);
    return cast.channel ? 1 - cast.progress : cast.progress;
}

/** func GasActor.get_buffs() -> Array[GasEffect]
 * Its lasting effects that have a title or an icon, oldest first. */
value actor_get_buffs(gd_actor *self) {
    if (!use_actor(self)) return NIL;
    gas_world *state = self->world->state;
    const size_t count = gas_list_buffs(state, self->handle, NULL, NULL, 0);
    gas_active_effect *buffs = scratch(count, sizeof *buffs);
    gas_list_buffs(state, self->handle, NULL, buffs, count);
    const value list = empty(TYPE(ARRAY));
    for (size_t i = 0; i < count; i++)
        append(list, of_effect(self->world, buffs[i]));
    return list;
}
