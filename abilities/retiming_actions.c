/* The actions that change cooldowns and waits, and the formula input that reads a cooldown. */
#include "abilities/payment.h"
#include "abilities/retiming.h"
#include "effects/picking_actions.h"

enum { CHANGE = GASI_PICKING_OPTIONS };

static gas_pick_order order_in(const gasi_action_call *call) {
    return (gas_pick_order)call->values[GASI_IN_ORDER].number;
}

/* ---- change_cooldown ---- */

/* The ability of an effect is the one that applied it, and it cools down on the effect's source. */
static gasi_result change_cooldown(const gasi_action_call *call) {
    gas_world *world = call->world;
    const gasi_picker *picker = call->step->linked;
    gasi_actor *actor = call->actor;
    gasi_ability_filter filter = {(const gasi_ability_def *)picker->def, picker->tags};
    if (picker->which == GASI_THIS) {
        const gasi_scope *scope = &call->frame->scope;
        filter.ability =
            gasi_def_of(world->defs, GAS_KIND_ABILITY, scope->application->spec.ability.id);
        actor = filter.ability ? scope->actors[GASI_SOURCE_SIDE] : NULL;
    }
    if (!actor || actor->proxy || actor->dying || !gasi_begin(world, actor)) return GASI_FAILED;
    const gas_time time = gasi_time_in(call, CHANGE);
    const gasi_picks picks =
        gasi_pick_cooldowns(world, actor, filter, gasi_starts_cooldowns(picker->change, time),
                            order_in(call), gasi_limit_in(call));
    gasi_retime_cooldowns(world, actor, picks, picker->change, time);
    return gasi_done_if(gasi_end(world, GAS_OK) == GAS_OK && picks.count);
}

static void link_change(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    gasi_picker *picker = gasi_link_picker(in, site, step, GAS_KIND_ABILITY, GASI_THIS);
    gasi_link_change(in, site, step, picker, CHANGE);
}

static void link_change_cooldown(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    link_change(in, site, step);
    const gasi_picker *picker = step->linked;
    const gasi_ability_def *named = picker ? (const gasi_ability_def *)picker->def : NULL;
    gasi_link_require(in->linker, site,
                      !named || named->desc.cooldown.kind || named->desc.cooldown_tags,
                      "the ability has no cooldown; give it one, which may be 0");
}

/* ---- change_wait ---- */

static gasi_result change_wait(const gasi_action_call *call) {
    gas_world *world = call->world;
    const gasi_picker *picker = call->step->linked;
    const bool is_own = picker->which == GASI_THIS;
    gasi_actor *actor = is_own ? call->frame->self : call->actor;
    gasi_pick own = {.item = call->frame->record};
    if (actor->proxy || (is_own && gasi_wait_left(world, actor, own.item) == GAS_FOREVER) ||
        !gasi_begin(world, actor))
        return GASI_FAILED;
    const gasi_ability_filter filter = {(const gasi_ability_def *)picker->def, picker->tags};
    const gasi_picks picks =
        is_own ? (gasi_picks){.items = &own, .count = 1}
               : gasi_pick_waits(world, actor, filter, order_in(call), gasi_limit_in(call));
    for (size_t i = 0; i < picks.count; i++)
        gasi_retime_run(world, actor, picks.items[i].item, picker->change,
                        gasi_time_in(call, CHANGE));
    return gasi_done_if(gasi_end(world, GAS_OK) == GAS_OK && picks.count);
}

static void link_change_wait(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    link_change(in, site, step);
    const gasi_picker *picker = step->linked;
    gasi_link_require(in->linker, site,
                      !picker || picker->which != GASI_THIS || !(in->refuses & GASI_NEEDS_RUN),
                      "only an ability's steps have `this` run; name the ability, or write `any`");
}

#define ABILITIES                                                                                  \
    OPTION(STRING, "ability", ABOUT("An ability's name, `any` or `this`.")), WHOM("of", "self"),   \
        OPTION(STRING, "tags", OPTIONAL, ABOUT("A query on the abilities' tags.")),                \
        ORDER_AND_LIMIT

ACTION_TABLE(
    GASI_RETIMING_ACTIONS,
    {{"change_cooldown", OPTIONS(ABILITIES, CHANGES(IN_SECONDS)),
      ABOUT(
          "Changes the time left of cooldowns, and fails if it picks none. `to` and `at_least` also start one that is not running.")},
     change_cooldown,
     .link = link_change_cooldown},
    {{"change_wait", OPTIONS(ABILITIES, CHANGES(IN_SECONDS)),
      ABOUT(
          "Changes the time left of the runs that are in a `wait`, or between the rounds of a `repeat`, and fails if there is none.")},
     change_wait,
     .link = link_change_wait});

/* ---- cooldown(actor, Ability) ---- */

static double read_cooldown(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    if (!actor) return 0;
    if (!scope->application) gasi_tell_learnt(scope->world, GAS_FOR_OWNER, actor->handle);
    const gas_time left = gasi_cooldown_of(scope->world, actor, term->details).left;
    return left == GAS_FOREVER ? HUGE_VAL : gas_to_seconds(left);
}

static void watch(const gasi_binder *binder, const gasi_term *term, uint32_t topic) {
    gasi_needs *needs = binder->setting->needs;
    gasi_input_watch *added = gasi_link_take(binder->linker, 1, sizeof *added);
    if (!added) return;
    *added = (gasi_input_watch){topic, term->side, needs->watches};
    needs->watches = added;
}

static void watch_effect(const gasi_binder *binder, const gasi_term *term, const gasi_def *effect) {
    if (!effect) return;
    ((gasi_def *)effect)->followed = true;
    watch(binder, term, gasi_input_topic(GASI_CHANGES_WITH_EFFECT, effect->id));
}

static const gasi_def *cooldown_effect_of(const gas_defs *defs, const gasi_ability_def *ability) {
    const gasi_payment_name name = gasi_name_of_payment(ability, "cooldown");
    return gasi_defs_find(defs, GAS_KIND_EFFECT, gasi_slice_of(name.text), false, NULL);
}

static bool names_tag_in(const gas_defs *defs, const char *names, gas_tag range) {
    for (gasi_slice list = gasi_list_of(names), name; gasi_list_next(&list, &name);)
        if (gas_tag_matches(gasi_table_find(defs->tags, name, false, NULL), range)) return true;
    return false;
}

/* What grants the tag may not have been linked yet, so this goes by the descriptors. */
static void watch_granters(const gasi_binder *binder, const gasi_term *term, gas_tag tag) {
    const gas_defs *defs = binder->linker->defs;
    gasi_follow_tag(binder->linker, tag);
    watch(binder, term, gasi_input_topic(GASI_CHANGES_WITH_TAGS, 0));
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_EFFECT].count; id++) {
        const gasi_effect_def *effect = gasi_def_at(defs, GAS_KIND_EFFECT, id);
        if (names_tag_in(defs, effect->desc.grants_tags, tag))
            watch_effect(binder, term, &effect->def);
    }
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_ABILITY].count; id++) {
        const gasi_ability_def *other = gasi_def_at(defs, GAS_KIND_ABILITY, id);
        if (other != term->details && names_tag_in(defs, other->desc.cooldown_tags, tag))
            watch_effect(binder, term, cooldown_effect_of(defs, other));
    }
}

static void bind_cooldown(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                          gasi_term_type wanted) {
    (void)wanted;
    const gas_defs *defs = binder->linker->defs;
    const gasi_ability_def *ability = term->details = term->subject;
    const gasi_def *effect = cooldown_effect_of(defs, ability);
    if (!effect && !ability->desc.cooldown_tags) {
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "ability '%s' has no cooldown; give it one", ability->def.name);
        return;
    }
    if (effect) term->subject = effect;
    gasi_bind_input(binder, term, input);
    if (term->snapshot || (!binder->setting->lasts && term->capture == GASI_NOT_CAPTURED)) return;
    gasi_slice list = gasi_list_of(ability->desc.cooldown_tags);
    for (gasi_slice name; gasi_list_next(&list, &name);) {
        const gas_tag tag = gasi_table_find(defs->tags, name, false, NULL);
        if (tag.id) watch_granters(binder, term, tag);
    }
}

const gasi_input GASI_COOLDOWN_INPUT = {"cooldown",
                                        "actor, ability",
                                        GASI_NUMBER_TERM,
                                        read_cooldown,
                                        GASI_CHANGES_WITH_EFFECT,
                                        GASI_NEEDS_STATE | GASI_NEEDS_TIME,
                                        .notices = GAS_ON(EFFECT_APPLIED) | GAS_ON(EFFECT_REMOVED),
                                        .bind = bind_cooldown};
