/* The abilities module, as the world sees it. */
#include "abilities/charges.h"
#include "abilities/held_triggers.h"
#include "abilities/input_triggers.h"
#include "abilities/loading.h"
#include "abilities/receipts.h"
#include "abilities/retiming.h"
#include "abilities/scripts.h"
#include "abilities/specs.h"
#include "abilities/target_rules.h"
#include "abilities/tasks/tasks.h"
#include "effects/attributes.h"
#include "world/tag_counts.h"

static const gasi_list_kind LISTS[] = {
    {GASI_SPECS, "specs", .type = GASI_LIST_RECORDS, .row = &GASI_ABILITY_SPEC,
     .kind = GAS_KIND_ABILITY, .layout = GASI_ABILITY_SPEC_LAYOUT, .bars_items = true},
    {GASI_RUNS, "runs", .type = GASI_LIST_RECORDS, .row = &GASI_RUN, .kind = GAS_KIND_ABILITY,
     .layout = GASI_RUN_LAYOUT, .follow_trigger = gasi_follow_trigger, .holder = &GASI_RUN_HOLDER},
    {GASI_TASKS, "tasks", .type = GASI_LIST_RECORDS, .row = &GASI_TASK, .kind = GAS_KIND_TASK,
     .crowded = true, .fire = gasi_fire_task, .follow = gasi_wake_for_input, .brittle = true,
     .on_world = true},
    {GASI_GRANTED_SETS, "granted_sets", .type = GASI_LIST_RECORDS, .row = &GASI_GRANTED_SET,
     .kind = GAS_KIND_ABILITY_SET},
    {GASI_WATCHERS, "watchers", .type = GASI_LIST_INBOUND, .row = &GASI_INDEX_PAGE},
};

static const gasi_input *const INPUTS[] = {&GASI_CHARGES_INPUT, &GASI_COOLDOWN_INPUT,
                                           &GASI_SPENT_INPUT};

/* In the order of gasi_built_in. */
static gas_status define(gas_defs *defs) {
    static const gas_task_kind_desc *const TASKS[] = {
        &GASI_DELAY_TASK,  &GASI_REPEAT_TASK,  &GASI_TICKS_TASK,     &GASI_INPUT_TASK,
        &GASI_NOTICE_TASK, &GASI_TAG_TASK,     &GASI_CONDITION_TASK, &GASI_THRESHOLD_TASK,
        &GASI_GROUP_TASK,  &GASI_REQUEST_TASK, &GASI_TARGETS_TASK};
    gas_status status = gas_define_inputs(defs, "Confirm, Cancel");
    for (size_t i = 0; i < GASI_COUNT(TASKS) && status == GAS_OK; i++)
        status = gas_define_task_kind(defs, TASKS[i]);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_ABILITY_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_RETIMING_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_PAYMENT_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_WATCHING_ACTIONS);
    return status == GAS_OK ? gasi_define_actions(defs, &GASI_WAIT_ACTIONS) : status;
}

static bool declare(gas_defs *defs) {
    return gasi_declare_inherited_payments(defs) && gasi_declare_recharges(defs);
}

static void plug_into_effect(gasi_linker *linker, void *def) {
    (void)linker;
    gasi_effect_def *effect = def;
    if (effect->desc.grants_abilities.count) effect->grant_abilities = gasi_grant_for_effect;
}

static void link_abilities(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_EFFECT, plug_into_effect);
    gasi_link_each(linker, GAS_KIND_TASK, gasi_link_task);
    gasi_link_each(linker, GAS_KIND_BODY, gasi_link_body);
    gasi_link_each(linker, GAS_KIND_TARGET_RULE, gasi_link_target_rule);
    gasi_link_each(linker, GAS_KIND_ABILITY, gasi_link_ability);
    gasi_link_each(linker, GAS_KIND_ABILITY_SET, gasi_link_ability_set);
}

static void hear(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                 const gasi_def *subject, bool as_source) {
    gasi_tell_tasks(world, actor, notice, subject, as_source, NULL);
    if (!as_source && actor->listening & GASI_LISTEN_SPECS)
        gasi_tell_specs(world, actor, notice, NULL);
}

static void destroy(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        gasi_end_run(world, actor, run, GAS_END_ACTOR_DESTROYED);
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        gasi_revoke(world, actor, spec, GAS_END_ACTOR_DESTROYED);
}

static void forget(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS)
        gasi_index_task(world, actor, task, false);
    GASI_EACH(gasi_record, run, world, actor, GASI_RUNS)
        gasi_index_triggers(world, GASI_RUNS, run, false);
}

static void count_tags(const gas_world *world, const gasi_actor *actor, gasi_recount *recount) {
    GASI_EACH(gasi_record, run, world, actor, GASI_RUNS)
        gasi_add_to_recount(recount, gasi_ability_of(world, run)->owns);
}

static void index_actor(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        gasi_index_spec(world, actor, spec);
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS) {
        run->spec_record = ((gasi_record *)gasi_find(world, actor, GASI_SPECS, run->spec))->self;
        actor->listening |= GASI_LISTEN_SETTLE | GASI_LISTEN_BLOCKERS;
        if (run->extras) gasi_index_targets(world, gasi_at(&world->heap, run->extras));
        gasi_mend_script(world, actor, run);
        if (!actor->proxy) gasi_index_triggers(world, GASI_RUNS, &run->record, true);
    }
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        gasi_index_task(world, actor, task, true);
        if (gasi_has_lost_watched(world, &task->record, task->watched))
            gasi_report_status(world, actor, task, GAS_TASK_FAILED);
    }
}

/* It stands in the world, shares an attribute with the holder, and has nothing to give a wearer. */
static bool is_creature(const gas_world *world, const gasi_actor *actor, const gasi_actor *holder) {
    const gasi_component *component = gasi_component_of(world, actor);
    if (!component || !component->placed || gasi_count_records(world, actor, GASI_EFFECT_SPECS))
        return false;
    const gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_ATTRIBUTES); i++) {
        const gasi_attribute_def *def =
            gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, rows[i].attribute);
        if (gasi_attribute_of(world, holder, def)) return true;
    }
    return false;
}

static void plan_abilities(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_ABILITY, gasi_plan_ability);
}

const gasi_module GASI_ABILITIES_MODULE = {.place = GASI_MODULE_ABILITIES,
                                           .lists = LISTS,
                                           .list_count = GASI_COUNT(LISTS),
                                           .scratch_bytes = sizeof(gasi_held_triggers),
                                           .inputs =
                                               &(const gasi_inputs){INPUTS, GASI_COUNT(INPUTS)},
                                           .trigger_kinds = &GASI_INPUT_TRIGGER_KINDS,
                                           .define = define,
                                           .declare = declare,
                                           .link = link_abilities,
                                           .plan = plan_abilities,
                                           .hear = hear,
                                           .settle = gasi_settle_runs,
                                           .idle = gasi_release_triggers,
                                           .destroy = destroy,
                                           .is_creature = is_creature,
                                           .forget = forget,
                                           .index = index_actor,
                                           .adopt = gasi_adopt_waits,
                                           .mend = gasi_mend_abilities,
                                           .outline = gasi_outline_abilities,
                                           .refresh = gasi_refresh_abilities,
                                           .conclude = gasi_conclude_abilities,
                                           .orphaned = gasi_orphan_ability,
                                           .leave = gasi_leave_with_abilities,
                                           .arrive = gasi_arrive_with_abilities,
                                           .reconcile = gasi_reconcile_loans,
                                           .count_tags = count_tags,
                                           .validate = gasi_validate_abilities};
