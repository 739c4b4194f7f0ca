/* The effects module, as the world sees it. */
#include "effects/active.h"
#include "effects/apply.h"
#include "effects/attributes.h"
#include "effects/hit_actions.h"
#include "effects/hits.h"
#include "effects/interceptions.h"
#include "effects/loading.h"
#include "effects/numbers.h"
#include "effects/picking_actions.h"
#include "effects/pools.h"
#include "effects/scripts.h"
#include "effects/work.h"
#include "world/items.h"
#include "world/tag_counts.h"

static GASI_LAYOUT(ATTRIBUTE_ROW, gasi_attribute_row,
                   GASI_ID(gasi_attribute_row, attribute, ATTRIBUTE, .flags = GASI_VITAL),
                   GASI_PLAIN(gasi_attribute_row, base, FLOAT),
                   GASI_PLAIN(gasi_attribute_row, current, FLOAT),
                   GASI_PLAIN(gasi_attribute_row, as_defined, BOOL, GASI_PRIVATE));
static const gasi_layout MODIFIER_ROW = {sizeof(gasi_modifier_row), 0, NULL};

static const gasi_list_kind LISTS[] = {
    {GASI_ATTRIBUTES, "attributes", .tells_items_apart = true, .type = GASI_LIST_ROWS,
     .row = &ATTRIBUTE_ROW},
    {GASI_EFFECTS, "effects", .type = GASI_LIST_RECORDS, .row = &GASI_EFFECT,
     .kind = GAS_KIND_EFFECT, .layout = GASI_EFFECT_LAYOUT, .fire = gasi_fire_effect,
     .follow = gasi_refresh_effect, .follow_trigger = gasi_follow_trigger,
     .holder = &GASI_EFFECT_HOLDER},
    {GASI_EFFECT_SPECS, "effect_specs", .tells_items_apart = true, .type = GASI_LIST_RECORDS,
     .row = &GASI_INSTANCE, .kind = GAS_KIND_EFFECT, .layout = GASI_SPEC_LAYOUT, .crowded = true,
     .on_world = true, .follow = gasi_refresh_spec},
    {GASI_MODIFIERS, "modifiers", .type = GASI_LIST_INDEX, .row = &MODIFIER_ROW},
    {GASI_ROLES, "roles", .type = GASI_LIST_INDEX, .row = &GASI_INDEX_PAGE},
};

static gas_status define(gas_defs *defs) {
    gas_status status = gasi_define_actions(defs, &GASI_EFFECT_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_EFFECT_PICKING_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_HIT_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_INTERCEPTING_ACTIONS);
    return status;
}

static void note_whether_varies(gasi_linker *linker, void *def) {
    (void)linker;
    gasi_function_def *function = def;
    function->def.followed = function->desc.varies;
}

static void note_audience(gasi_linker *linker, void *def) {
    (void)linker;
    gasi_attribute_def *attribute = def;
    attribute->def.audience = attribute->desc.audience;
}

/* A formula asks about the functions and attributes that it names, so those facts come first. */
static void link_effects(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_CURVE, gasi_link_curve);
    gasi_link_each(linker, GAS_KIND_FUNCTION, note_whether_varies);
    gasi_link_each(linker, GAS_KIND_ATTRIBUTE, note_audience);
    gasi_link_named_formulas(linker);
    gasi_link_each(linker, GAS_KIND_FUNCTION, gasi_link_function);
    gasi_link_attributes(linker);
    gasi_gather_modified_numbers(linker);
    gasi_link_each(linker, GAS_KIND_EFFECT, gasi_link_effect);
    gasi_link_hit_rules(linker);
    gasi_find_audiences_of_numbers(linker);
}

static void finish(gas_world *world) {
    gasi_finish_work(world);
}

static void destroy(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS)
        gasi_remove_effect(world, actor, effect, GAS_REMOVED_WITH_ACTOR);
    GASI_EACH(gasi_instance, kept, world, actor, GASI_EFFECT_SPECS)
        gasi_release_spec(world, actor, kept);
}

static void forget(gas_world *world, gasi_actor *actor) {
    for (unsigned list = GASI_EFFECTS; list <= GASI_EFFECT_SPECS; list++) {
        GASI_EACH(gasi_instance, instance, world, actor, list)
            gasi_index_captures(world, actor, list, instance, false);
    }
}

static bool lacks_a_number(const gasi_effect_def *def, const gasi_effect *effect) {
    for (uint32_t i = 0; i < def->number_count; i++)
        if (!isfinite(effect->numbers[i])) return true;
    return false;
}

/* Growing the index one effect at a time would move it again and again. */
static void reserve_modifiers(gas_world *world, gasi_actor *actor) {
    const gasi_entry *entries = gasi_rows(world, actor, GASI_EFFECTS);
    size_t count = 0;
    for (size_t i = 0; i < gasi_count(world, actor, GASI_EFFECTS); i++) {
        if (!entries[i].record) continue;
        const gasi_effect_def *def = gasi_def_at(world->defs, GAS_KIND_EFFECT, entries[i].def);
        if (def->lasting_modifiers) count += def->modifier_count;
    }
    if (!gasi_vec_reserve(&world->heap, &actor->lists[GASI_MODIFIERS], count,
                          sizeof(gasi_modifier_row)))
        gasi_no_memory(world);
}

static void index_actor(gas_world *world, gasi_actor *actor) {
    reserve_modifiers(world, actor);
    /* An effect of its may have been held inhibited for flipping. */
    actor->listening |= GASI_LISTEN_EVERY_TAG;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
        if (lacks_a_number(def, effect))
            gasi_fill_numbers(world, actor, GASI_EFFECTS, &effect->instance);
        if (def->script.cells.count) gasi_mend_cells(&def->script.cells, &effect->instance.record);
        if (!actor->proxy && def->indexed) gasi_index_effect(world, actor, effect, true);
        if (def->lasting_modifiers) gasi_index_modifiers(world, actor, def, effect);
    }
    GASI_EACH(gasi_instance, kept, world, actor, GASI_EFFECT_SPECS) {
        gasi_fill_numbers(world, actor, GASI_EFFECT_SPECS, kept);
        gasi_index_captures(world, actor, GASI_EFFECT_SPECS, kept, true);
    }
}

static void count_tags(const gas_world *world, const gasi_actor *actor, gasi_recount *recount) {
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS)
        gasi_add_to_recount(recount,
                            gasi_own_tags(gasi_effect_def_of(world, &effect->instance), effect));
}

/* Its sources and the game's functions may be different here, and it may differ from the actor that
 * it replaces. */
/* Even one that is now its own source may have had another, whose key it has taken. */
static void adopt(gas_world *world, gasi_actor *actor) {
    for (unsigned list = GASI_EFFECTS; list <= GASI_EFFECT_SPECS; list++) {
        GASI_EACH(gasi_instance, instance, world, actor, list)
            world->defs->lists[list]->follow(world, &instance->record, GASI_ANY_TOPIC);
    }
    gasi_tell_other_actors(world, actor);
}

/* What has only hit it, or lent it something, is no item of its. */
static void name_items(gasi_inventory *inventory, const gas_world *world, const gasi_actor *actor) {
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS)
        if (effect->expiry.phase == GASI_STOPPED && !effect->loans)
            gasi_offer_item(inventory, world, effect->instance.source);
    GASI_EACH(gasi_instance, kept, world, actor, GASI_EFFECT_SPECS)
        gasi_offer_item(inventory, world, kept->source);
}

const gasi_module GASI_EFFECTS_MODULE = {.place = GASI_MODULE_EFFECTS,
                                         .lists = LISTS,
                                         .list_count = GASI_COUNT(LISTS),
                                         .inputs = &GASI_EFFECTS_INPUTS,
                                         .trigger_kinds = &GASI_HIT_TRIGGER_KINDS,
                                         .scratch_bytes = sizeof(gasi_work),
                                         .define = define,
                                         .link = link_effects,
                                         .plan = gasi_plan_effects,
                                         .settle = gasi_settle_effects,
                                         .finish = finish,
                                         .destroy = destroy,
                                         .name_items = name_items,
                                         .forget = forget,
                                         .index = index_actor,
                                         .adopt = adopt,
                                         .mend = gasi_mend_effects,
                                         .outline = gasi_outline_effect,
                                         .divide = gasi_split_stacks,
                                         .refresh = gasi_refresh_effects,
                                         .conclude = gasi_conclude_effects,
                                         .orphaned = gasi_orphan_effect,
                                         .count_tags = count_tags,
                                         .has_died = gasi_has_died,
                                         .validate = gasi_validate_effects};
