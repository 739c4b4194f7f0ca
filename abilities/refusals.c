/* Refusals of abilities, as data and as text. */
#include "abilities/payment.h"
#include "abilities/runs.h"

static void write_reasons(gasi_writer *writer, uint32_t refusals) {
#define AS_TEXT(code, text, bit) text,
    static const char *const NAMES[] = {GAS_REFUSAL_LIST(AS_TEXT)};
    const char *separator = "";
    for (size_t bit = 0; bit < GASI_COUNT(NAMES); bit++) {
        if (!(refusals >> bit & 1)) continue;
        gasi_write(writer, "%s%s", separator, NAMES[bit]);
        separator = ", ";
    }
}

size_t gas_refusals_text(uint32_t refusals, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    write_reasons(&writer, refusals);
    return writer.length;
}

void gasi_write_ability_refusal(gasi_writer *writer, const gas_defs *defs,
                                const gasi_refusal *refusal) {
    (void)defs;
    gasi_write(writer, "ability '%s' was refused: ", refusal->def->name);
    write_reasons(writer, refusal->reason);
}

void gasi_announce_cooling(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                           uint64_t spec, double level, uint32_t refusals) {
    gas_notice *notice =
        gasi_ability_notice(world, actor, GAS_NOTICE_ABILITY_REFUSED, def, spec, level, refusals);
    if (!notice) return;
    const gas_time left = gasi_cooldown_of(world, actor, def).left;
    notice->amount = left == GAS_FOREVER ? -1 : gas_to_seconds(left);
    gasi_announce(world, actor, notice, &def->def);
}

/* A zero spec leaves `*def` NULL. */
static bool check(gas_world *world, gas_ability_spec handle, const gas_activate_desc *desc,
                  gas_check *details, const gasi_ability_def **def) {
    *details = (gas_check){.refusals = GAS_REFUSED_NOT_GRANTED};
    *def = NULL;
    if (!handle.serial) return gasi_use_world(world);
    gasi_ability_spec *spec =
        gasi_use_record(world, GASI_SPECS, handle.actor, handle.serial, "ability spec");
    desc = spec && gasi_may_run_rules(world) ? gasi_use_activate_desc(world, desc) : NULL;
    if (!desc) return false;
    *def = gasi_ability_of(world, &spec->record);
    details->refusals = gasi_check(
        world, &(gasi_attempt){*def, gasi_owner_of(world, &spec->record), spec, desc, NULL},
        details);
    gasi_done_reading(world);
    return true;
}

gas_status gas_check_activation(gas_world *world, gas_ability_spec spec,
                                const gas_activate_desc *desc, gas_check *details) {
    gas_check ours;
    const gasi_ability_def *def;
    const bool checked = check(world, spec, desc, &ours, &def);
    if (!gasi_use_output(world, checked ? &ours : NULL, details, sizeof *details))
        return gasi_status(world);
    *details = ours;
    return GAS_OK;
}

static void explain_query(gasi_writer *writer, const gas_defs *defs, const char *who,
                          const gas_query *query) {
    gasi_write(writer, "the %s does not meet ", who);
    gasi_query_write(writer, defs->tags, query);
}

static void explain_cost(gasi_writer *writer, const gas_defs *defs, const gas_check *details) {
    if (details->short_of.id)
        gasi_write(writer, "it needs %s %s, and the owner can spend %s",
                   GASI_NUMBER(details->needed), gas_attribute_name(defs, details->short_of),
                   GASI_NUMBER(details->available));
    else
        gasi_write(writer, "its can_pay says no");
}

static void explain(gasi_writer *writer, const gas_defs *defs, const gasi_ability_def *def,
                    const gas_check *details, uint32_t reason) {
    const bool by_effect = details->blocking_effect.id;
    if (reason == GAS_REFUSED_NOT_GRANTED)
        gasi_write(writer, "its spec is kept only until its runs finish");
    else if (reason == GAS_REFUSED_MISSING_TAGS)
        explain_query(writer, defs, "owner", def->requirement ? def->requirement : def->required);
    else if (reason == GAS_REFUSED_SOURCE_TAGS)
        explain_query(writer, defs, "source", def->source_required);
    else if (reason == GAS_REFUSED_TARGET_TAGS)
        explain_query(writer, defs, "target", def->target_required);
    else if (reason == GAS_REFUSED_BLOCKED_BY_TAGS)
        gasi_write(writer, "the owner has %s", gas_tag_name(defs->tags, details->blocking_tag));
    else if (reason == GAS_REFUSED_BLOCKED_BY_ABILITY)
        gasi_write(
            writer, "%s '%s' blocks it", by_effect ? "effect" : "running ability",
            gas_name(defs, by_effect ? details->blocking_effect.id : details->blocking_ability.id));
    else if (reason == GAS_REFUSED_COOLDOWN && details->cooldown_left == GAS_FOREVER)
        gasi_write(writer, "the owner holds one of its cooldown tags, with no end");
    else if (reason == GAS_REFUSED_COOLDOWN)
        gasi_write(writer, "%s left", GASI_NUMBER(gas_to_seconds(details->cooldown_left)));
    else if (reason == GAS_REFUSED_COST)
        explain_cost(writer, defs, details);
    else if (reason == GAS_REFUSED_ALREADY_RUNNING)
        gasi_write(writer, "it runs one at a time");
    else
        gasi_write(writer, "its can_activate says no");
}

void gasi_explain_refusals(gasi_writer *writer, const gas_defs *defs, const gasi_ability_def *def,
                           const gas_check *details) {
    for (uint32_t left = details->refusals; left; left &= left - 1) {
        const uint32_t reason = 1U << gasi_lowest_bit(left);
        write_reasons(writer, reason);
        gasi_write(writer, ": ");
        explain(writer, defs, def, details, reason);
        gasi_write(writer, "\n");
    }
}

size_t gas_explain_activation(gas_world *world, gas_ability_spec spec,
                              const gas_activate_desc *desc, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    gas_check details;
    const gasi_ability_def *def;
    if (!check(world, spec, desc, &details, &def)) return 0;
    if (def)
        gasi_explain_refusals(&writer, world->defs, def, &details);
    else
        gasi_write(&writer, "not_granted: the actor has no spec of it\n");
    return writer.length;
}
