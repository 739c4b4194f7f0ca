/* Notices as records. */
#include "report/report.h"

#include "abilities/target_rules.h"
#include "core/rounding.h"
#include "report/notice_text.h"

#include <math.h>

static const char *name_of_track(const gas_defs *defs, const gas_notice *notice, uint32_t track) {
    if (track == GASI_HOLDS_EFFECT) return gas_name(defs, notice->effect.id);
    if (track == GASI_HOLDS_ABILITY) return gas_name(defs, notice->ability.id);
    if (track == GASI_HOLDS_ATTRIBUTE) return gas_attribute_name(defs, notice->attribute);
    return gas_tag_name(gas_defs_tags(defs), notice->tag);
}

/* The notice has the cooldown. The world can give other particulars only if nothing has happened
 * since, and it no longer knows the source and the target. */
static void explain_ability(gasi_writer *writer, gas_world *world, const gas_notice *notice,
                            bool is_latest) {
    const uint32_t of_others =
        GAS_REFUSED_SOURCE_TAGS | GAS_REFUSED_TARGET_TAGS | GASI_TARGET_REFUSALS;
    gas_check check;
    gasi_attempt attempt = {0};
    const bool unchanged = is_latest && notice->time == gas_now(world) &&
                           gas_spec_exists(world, notice->spec) &&
                           gasi_check_spec(world, notice->spec, NULL, &check, &attempt) &&
                           (check.refusals & ~of_others) == (notice->reason & ~of_others);
    if (!unchanged) check = (gas_check){.refusals = notice->reason & GAS_REFUSED_COOLDOWN};
    check.refusals &= ~of_others;
    if (check.requires_target) check.refusals &= ~(uint32_t)GAS_REFUSED_MISSING_TAGS;
    check.cooldown_left = notice->amount < 0 ? GAS_FOREVER : gas_seconds(notice->amount);
    gasi_explain_refusals(writer, world, &attempt, &check);
}

static void explain_effect(gasi_writer *writer, const gas_defs *defs, const gas_notice *notice) {
    const gasi_effect_def *def = gasi_def_of(defs, GAS_KIND_EFFECT, notice->effect.id);
    const char *filled = notice->text;
    if (!def) return;
    if (notice->reason == GAS_EFFECT_APPLY_IF)
        gasi_write(writer, "apply_if: the target does not meet %s",
                   filled ? filled : def->desc.apply_if);
    else if (notice->reason == GAS_EFFECT_REMOVE_IF)
        gasi_write(writer, "remove_if: the target already meets %s",
                   filled ? filled : def->desc.remove_if);
    else if (notice->reason == GAS_EFFECT_REQUIREMENT)
        gasi_write(writer, "requirement: %s says no", def->desc.requirement);
    else if (filled)
        gasi_write(writer, "%s: %s has no finite answer", gasi_reason_of(notice).text, filled);
}

static void put_reasons(gas_report *report, gas_world *world, const gas_notice *notice,
                        bool is_latest) {
    const gasi_reason_type type = gasi_checked_row_of(notice->kind)->reason;
    char details[GASI_LONGEST_LINE];
    gasi_writer writer = gasi_writer_on(details, sizeof details);
    if (type == GASI_REASON_REFUSAL_BITS) explain_ability(&writer, world, notice, is_latest);
    if (type == GASI_REASON_EFFECT_REFUSAL) explain_effect(&writer, world->defs, notice);
    if (notice->kind == GAS_NOTICE_EXECUTED && notice->text)
        gasi_write(&writer, "%s", notice->text);
    gasi_log_string(report, gasi_reason_of(notice).text);
    gasi_log_string(report, details);
}

/* The log is for reading. The record has the whole number too. */
static double shorten(double number) {
    return fabs(number) >= 1 && fabs(number) < 1e9 ? gasi_nearest_whole(number * 1000) / 1000
                                                   : number;
}

static void record_wire(gas_report *report, const gas_defs *defs, const gas_notice *signal) {
    const gas_wire wire = gas_read_wire(defs, signal);
    const char *names[] = {gas_name(defs, signal->graph.id), wire.from, wire.output, wire.to,
                           wire.input};
    gasi_open_record(report, "wire");
    for (size_t i = 0; i < GASI_COUNT(names); i++)
        gasi_log_string(report, names[i]);
    gasi_close_record(report);
}

/* A line of the log has what was asked for, of which a bound or a hook may have let less land. */
static void record_excess(gas_report *report, const gas_defs *defs, const gas_notice *executed) {
    const double excess = executed->amount - (executed->value - executed->old_value);
    const double rounding = 1e-12 * fmax(fabs(executed->value), fabs(executed->old_value));
    if (!(fabs(excess) > rounding)) return;
    const gasi_attribute_def *def = gasi_def_of(defs, GAS_KIND_ATTRIBUTE, executed->attribute.id);
    gasi_open_record(report, "excess");
    gasi_log_number(report, excess);
    gasi_log_count(report, def && def->is_pool);
    gasi_close_record(report);
}

void gasi_record_notice(gas_report *report, gas_world *world, const gas_notice *notice,
                        bool is_latest) {
    const gas_defs *defs = gas_world_defs(world);
    const uint32_t track = gasi_checked_row_of(notice->kind)->track;
    char text[GASI_LONGEST_LINE];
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
    gasi_log_string(report, name_of_track(defs, notice, track));
    gasi_log_count(report,
                   track & (GASI_HOLDS_EFFECT | GASI_HOLDS_ABILITY) ? notice->run.serial : 0);
    gasi_log_number(report, notice->old_value);
    gasi_log_number(report, notice->value);
    const uint64_t cause = notice->effect.id ? notice->effect.id : notice->ability.id;
    gasi_log_string(report, track == GASI_HOLDS_ATTRIBUTE ? gas_name(defs, cause) : "");
    put_reasons(report, world, notice, is_latest);
    gasi_close_record(report);
    if (notice->kind == GAS_NOTICE_SIGNAL) record_wire(report, defs, notice);
    if (notice->kind == GAS_NOTICE_EXECUTED) record_excess(report, defs, notice);
}
