/* Notices as records. */
#include "report/report.h"

#include "abilities/runs.h"

#include <math.h>

enum { LONGEST_TEXT = 5 * GAS_MAX_NAME_BYTES };

#define OF_EFFECTS                                                                                 \
    (GAS_ON(EFFECT_APPLIED) | GAS_ON(EFFECT_REFUSED) | GAS_ON(EFFECT_REMOVED) |                    \
     GAS_ON(EFFECT_STACKS) | GAS_ON(EFFECT_INHIBITED) | GAS_ON(EFFECT_RESUMED))
#define OF_ABILITIES                                                                               \
    (GAS_ON(ABILITY_GRANTED) | GAS_ON(ABILITY_REVOKED) | GAS_ON(ABILITY_ACTIVATED) |               \
     GAS_ON(ABILITY_REFUSED) | GAS_ON(ABILITY_COMMITTED) | GAS_ON(ABILITY_ENDED))
#define OF_ATTRIBUTES (GAS_ON(ATTRIBUTE_CHANGED) | GAS_ON(EXECUTED))

static bool is_among(const gas_notice *notice, uint64_t kinds) {
    return (unsigned)notice->kind < GAS_NOTICE_KIND_COUNT && kinds >> notice->kind & 1;
}

static const char *subject_of(const gas_defs *defs, const gas_notice *notice) {
    if (is_among(notice, OF_EFFECTS)) return gas_name(defs, notice->effect.id);
    if (is_among(notice, OF_ABILITIES)) return gas_name(defs, notice->ability.id);
    if (is_among(notice, OF_ATTRIBUTES)) return gas_attribute_name(defs, notice->attribute);
    return gas_tag_name(gas_defs_tags(defs), notice->tag);
}

/* The notice has the cooldown. The world can give other particulars only if nothing has happened
 * since, and it no longer knows the source and the target. */
static void explain_ability(gasi_writer *writer, gas_world *world, const gas_notice *notice,
                            bool is_latest) {
    const uint32_t of_others = GAS_REFUSED_SOURCE_TAGS | GAS_REFUSED_TARGET_TAGS;
    const gasi_ability_def *def = gasi_def_of(world->defs, GAS_KIND_ABILITY, notice->ability.id);
    gas_check check;
    const bool unchanged = is_latest && notice->time == gas_now(world) &&
                           gas_spec_exists(world, notice->spec) &&
                           gas_check_activation(world, notice->spec, NULL, &check) == GAS_OK &&
                           check.refusals == (notice->reason & ~of_others);
    if (!unchanged) check = (gas_check){.refusals = notice->reason & GAS_REFUSED_COOLDOWN};
    check.cooldown_left = notice->amount < 0 ? GAS_FOREVER : gas_seconds(notice->amount);
    if (def) gasi_explain_refusals(writer, world->defs, def, &check);
}

static void explain_effect(gasi_writer *writer, const gas_defs *defs, const gas_notice *notice) {
    const gasi_effect_def *def = gasi_def_of(defs, GAS_KIND_EFFECT, notice->effect.id);
    if (def && notice->reason == GAS_EFFECT_APPLY_IF)
        gasi_write(writer, "apply_if: the target does not meet %s", def->desc.apply_if);
    else if (def && notice->reason == GAS_EFFECT_REMOVE_IF)
        gasi_write(writer, "remove_if: the target already meets %s", def->desc.remove_if);
    else if (def && notice->reason == GAS_EFFECT_REQUIREMENT)
        gasi_write(writer, "requirement: %s says no", def->desc.requirement);
}

static void put_reasons(gas_report *report, gas_world *world, const gas_notice *notice,
                        bool is_latest) {
    char refusals[160];
    char details[LONGEST_TEXT];
    const char *reason = "";
    gasi_writer writer = gasi_writer_on(details, sizeof details);
    if (notice->kind == GAS_NOTICE_ABILITY_REFUSED) {
        gas_refusals_text(notice->reason, refusals, sizeof refusals);
        reason = refusals;
        explain_ability(&writer, world, notice, is_latest);
    } else if (notice->kind == GAS_NOTICE_EFFECT_REFUSED) {
        reason = gas_effect_refusal_name((gas_effect_refusal)notice->reason);
        explain_effect(&writer, gas_world_defs(world), notice);
    } else if (notice->kind == GAS_NOTICE_ABILITY_ENDED) {
        reason = gas_end_reason_name((gas_end_reason)notice->reason);
    } else if (notice->kind == GAS_NOTICE_EFFECT_REMOVED) {
        reason = notice->reason == GAS_EXPIRED ? "expired" : "removed";
    }
    gasi_log_string(report, reason);
    gasi_log_string(report, details);
}

/* The log is for reading. The record has the whole number too. */
static double shorten(double number) {
    return fabs(number) >= 1 && fabs(number) < 1e9 ? round(number * 1000) / 1000 : number;
}

void gasi_record_notice(gas_report *report, gas_world *world, const gas_notice *notice,
                        bool is_latest) {
    const gas_defs *defs = gas_world_defs(world);
    char text[LONGEST_TEXT];
    gas_notice told = *notice;
    told.old_value = shorten(notice->old_value);
    told.value = shorten(notice->value);
    told.amount = shorten(notice->amount);
    gas_notice_text(world, &told, text, sizeof text);
    gasi_reach_time(report, notice->time);
    if (notice->actor.id) gasi_lane_of(report, world, notice->actor);
    gasi_open_record(report, "event");
    gasi_log_string(report, gas_notice_kind_name(notice->kind));
    gasi_log_actor(report, notice->actor);
    gasi_log_actor(report, notice->source);
    gasi_log_string(report, text);
    gasi_log_string(report, subject_of(defs, notice));
    gasi_log_count(report, is_among(notice, OF_EFFECTS)     ? notice->active_effect.serial
                           : is_among(notice, OF_ABILITIES) ? notice->run.serial
                                                            : 0);
    gasi_log_number(report, notice->old_value);
    gasi_log_number(report, notice->value);
    gasi_log_string(report,
                    is_among(notice, OF_ATTRIBUTES) ? gas_name(defs, notice->effect.id) : "");
    put_reasons(report, world, notice, is_latest);
    gasi_close_record(report);
}
