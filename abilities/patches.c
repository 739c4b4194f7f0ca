/* Bringing specs and runs up to date with a patch. */
#include "abilities/loading.h"
#include "abilities/runs.h"
#include "abilities/specs.h"
#include "world/outlines.h"
#include "world/redirects.h"
#include "world/tag_counts.h"

/* NULL unless the ability uses an effect at that place. */
static const gasi_def *used_effect(const gas_defs *defs, const gasi_ability_def *def,
                                   uint64_t index) {
    if (index >= def->uses.count) return NULL;
    return gasi_def_of(defs, GAS_KIND_EFFECT, def->uses.items[index].effect.id);
}

static void outline_ability(gasi_writer *writer, const gas_defs *defs,
                            const gasi_ability_def *def) {
    gasi_write_fact(writer, "trigger", def->desc.trigger.kind, 0,
                    gasi_table_name(defs->tags, def->trigger.tag.id));
    if (def->desc.native) gasi_write_fact(writer, "body", 0, 0, def->desc.native);
    for (size_t i = 0; i < def->uses.count; i++) {
        const gasi_def *effect = used_effect(defs, def, i);
        if (effect) gasi_write_fact(writer, "uses", i, 0, effect->name);
    }
    gasi_outline_steps(writer, defs, def);
}

void gasi_outline_abilities(gasi_writer *writer, const gas_defs *defs, const gasi_def *def) {
    if (def->kind == GAS_KIND_ABILITY) outline_ability(writer, defs, (const gasi_ability_def *)def);
    if (def->kind == GAS_KIND_EFFECT || def->kind == GAS_KIND_ABILITY_SET)
        gasi_outline_grants(writer, defs, def);
}

/* ---- Bodies ---- */

static bool has_other_body(const gasi_loading *loading, const gasi_ability_def *def) {
    const gas_defs *defs = loading->world->defs;
    const gasi_outline *was = gasi_saved_outline(loading, &def->def);
    const gasi_fact *body = was && def->desc.native ? gasi_next_fact(was, "body", NULL) : NULL;
    return body && gasi_find_saved_def(defs, GAS_KIND_BODY, body->name) !=
                       gasi_find_saved_def(defs, GAS_KIND_BODY, gasi_slice_of(def->desc.native));
}

void gasi_drop_runs_of_other_bodies(gasi_loading *loading, gasi_actor *actor) {
    GASI_EACH(gasi_run, run, loading->world, actor, GASI_RUNS)
        if (has_other_body(loading, gasi_ability_of(loading->world, &run->record)))
            gasi_drop_record(loading, actor, GASI_RUNS, &run->record,
                             "is running, and has another body now");
}

/* ---- Triggers ---- */

/* It keeps the ability running, and is no moment that has passed. */
static bool is_standing(uint64_t trigger) {
    return trigger == GAS_TRIGGER_GRANTED || trigger == GAS_TRIGGER_TAG_PRESENT;
}

/* With no outline, a passive that is not running may have finished. Starting it again could reward
 * twice, so it must be proved new. */
static bool seems_newly_passive(const gasi_loading *loading, const gasi_ability_def *def) {
    gas_ability_desc guess = def->desc;
    guess.trigger = (gas_trigger_desc){GAS_NO_TRIGGER, NULL};
    return gasi_was_described_as(loading, &def->def, &guess);
}

static bool has_nothing_to_repeat(const gasi_ability_def *def) {
    if (!gasi_has_steps(def) || def->desc.native || def->desc.cost.count) return false;
    for (size_t i = 0; i < def->body.count; i++)
        if (def->body.items[i].desc && gasi_is_deed_step(def->body.items[i].kind)) return false;
    return true;
}

/* Under its old trigger. A tag that came before the grant set nothing off, but nothing says when
 * it came. */
static bool has_had_its_start(const gas_world *world, const gasi_actor *actor,
                              const gasi_ability_def *def, uint64_t old_kind, gas_tag old_tag) {
    if (old_kind == GAS_TRIGGER_GRANTED) return true;
    if (!old_tag.id || !gasi_has(world, actor, old_tag)) return false;
    return old_kind == GAS_TRIGGER_TAG_PRESENT ||
           (old_kind == GAS_TRIGGER_TAG_ADDED && !has_nothing_to_repeat(def));
}

static void refresh_trigger(const gasi_loading *loading, gasi_actor *actor,
                            gasi_ability_spec *spec) {
    gas_world *world = loading->world;
    const gasi_ability_def *def = gasi_ability_of(world, &spec->record);
    const gas_trigger_kind kind = def->desc.trigger.kind;
    const gasi_outline *was = gasi_saved_outline(loading, &def->def);
    if (!was && !spec->runs && is_standing(kind) && seems_newly_passive(loading, def))
        gasi_trigger_on_grant(world, actor, spec);
    if (!was || was->same) return;
    const gasi_fact old = gasi_fact_of(was, "trigger");
    const gas_tag old_tag = gasi_table_find(world->defs->tags, old.name, false, NULL);
    if (old.first == kind && old_tag.id == def->trigger.tag.id) return;
    if (!spec->runs && !has_had_its_start(world, actor, def, old.first, old_tag))
        gasi_trigger_on_grant(world, actor, spec);
    if (!is_standing(old.first) || kind == GAS_TRIGGER_GRANTED) return;
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS) {
        if (run->spec != spec->record.serial) continue;
        if (kind == GAS_TRIGGER_TAG_PRESENT)
            run->needs_trigger_tag = true;
        else if (old.first == GAS_TRIGGER_GRANTED || run->needs_trigger_tag)
            gasi_cancel_run(world, actor, run);
    }
}

void gasi_refresh_triggers(gasi_loading *loading, gasi_actor *actor) {
    GASI_EACH(gasi_ability_spec, spec, loading->world, actor, GASI_SPECS)
        refresh_trigger(loading, actor, spec);
}

/* ---- What runs have lent ---- */

void gasi_show_loaded_run(gasi_activation *act, gas_world *world, gasi_actor *actor,
                          gasi_run *run) {
    const gasi_reaction reaction = {.def = &gasi_ability_of(world, &run->record)->def,
                                    .actor = actor};
    gasi_show_run(act, world, &reaction, run);
}

static bool uses_effect(const gas_defs *defs, const gasi_ability_def *def, const gasi_def *effect) {
    for (size_t i = 0; i < def->uses.count; i++)
        if (used_effect(defs, def, i) == effect) return true;
    return false;
}

/* `replacement` may be NULL. */
static void replace_loans(gasi_activation *act, uint32_t effect, const gasi_def *replacement) {
    gas_world *world = act->shown.world;
    gasi_vec *lent = &((gasi_run_extras *)gasi_at(&world->heap, act->run->extras))->lent;
    gasi_lent *rows = gasi_vec_items(&world->heap, lent);
    gasi_lent *replaced = gasi_scratch(world, lent->count * sizeof *replaced);
    if (!replaced) return;
    size_t count = 0;
    for (uint32_t i = 0; i < lent->count; i++) {
        if (rows[i].def == effect)
            replaced[count++] = rows[i];
        else
            rows[i - count] = rows[i];
    }
    lent->count -= (uint32_t)count;
    for (const gasi_lent *row = replaced; row < replaced + count; row++) {
        if (replacement && gas_effect_exists(world, row->effect) && gasi_is_going(act))
            gas_apply_for_run(&act->shown, row->effect.actor, (gas_effect){replacement->handle});
        gasi_take_back(world, *row);
    }
}

/* Its code will never ask about the old effect again, so an aura would give both for ever. */
void gasi_refresh_loans(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    const gas_defs *defs = world->defs;
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS) {
        const gasi_ability_def *def = gasi_ability_of(world, &run->record);
        const gasi_outline *was = run->extras ? gasi_saved_outline(loading, &def->def) : NULL;
        for (const gasi_fact *fact = NULL; was && (fact = gasi_next_fact(was, "uses", fact));) {
            const gasi_def *old = gasi_find_saved_def(defs, GAS_KIND_EFFECT, fact->name);
            if (!old || uses_effect(defs, def, old) || !gasi_is_live(&run->record)) continue;
            const gasi_effect_def *now = (const void *)used_effect(defs, def, fact->first);
            gasi_activation act;
            gasi_show_loaded_run(&act, world, actor, run);
            replace_loans(&act, old->id, now && now->lasting ? &now->def : NULL);
        }
    }
}
