/* Actors as records: their names, what they held when first seen, and why their attributes have
 * their values. */
#include "report/report.h"

#include "world/handles.h"

/* Lengthens an array with zeroed items. NULL when out of memory. */
static void *item_at(gas_report *report, gasi_array *array, size_t index, size_t size) {
    if (!gasi_array_reserve(&report->memory, array, index + 1, size)) {
        report->records.failed = true;
        return NULL;
    }
    for (; array->count <= index; array->count++)
        memset((char *)array->items + array->count * size, 0, size);
    return (char *)array->items + index * size;
}

gasi_lane *gasi_lane_of(gas_report *report, gas_world *world, gas_actor actor) {
    gasi_lane *lane = item_at(report, &report->lanes, gas_actor_index(actor), sizeof *lane);
    if (!lane || lane->actor.id == actor.id) return lane;
    *lane = (gasi_lane){actor, report->records.bytes.count, .explained = lane->explained};
    lane->explained.count = 0;
    char name[GAS_MAX_NAME_BYTES + 1];
    gasi_writer writer = gasi_writer_on(name, sizeof name);
    gasi_write_actor(&writer, world, actor);
    gasi_open_record(report, "actor");
    gasi_log_actor(report, actor);
    gasi_log_string(report, name);
    gasi_close_record(report);
    return lane;
}

void gasi_forget_lanes(gas_report *report, size_t offset) {
    for (size_t i = 0; i < report->lanes.count; i++) {
        gasi_lane *lane = (gasi_lane *)report->lanes.items + i;
        gasi_explained *explained = lane->explained.items;
        if (lane->offset >= offset) lane->actor.id = 0;
        if (lane->look.offset >= offset) lane->look.hash = 0;
        gasi_forget_place(&lane->course, offset);
        for (size_t k = 0; k < lane->explained.count; k++)
            if (explained[k].offset >= offset) explained[k].hash = 0;
    }
    report->world = NULL;
}

/* ---- What an actor holds ---- */

typedef struct holding {
    const char *name;
    uint64_t serial;
    uint64_t count;
    gas_actor source;
    bool inhibited;
} holding;

static void put_holding(gas_report *report, const char *kind, holding held) {
    gasi_open_record(report, kind);
    gasi_log_string(report, held.name);
    gasi_log_count(report, held.serial);
    gasi_log_count(report, held.count);
    gasi_log_actor(report, held.source);
    gasi_log_count(report, held.inhibited);
    gasi_close_record(report);
}

/* A tag's count has its descendants' in it, which notices leave out. */
static uint64_t exact_count(gas_world *world, gas_actor actor, const gas_tag_container *tags,
                            size_t index) {
    const gas_tag tag = gas_tags_at(tags, index);
    uint64_t count = gas_tag_count(world, actor, tag);
    gas_tag counted = {0};
    for (gas_tag below; gas_tag_matches(below = gas_tags_at(tags, ++index), tag);) {
        if (gas_tag_matches(below, counted)) continue;
        count -= gas_tag_count(world, actor, below);
        counted = below;
    }
    return count;
}

static void record_holdings(gas_report *report, gas_world *world, gas_actor actor) {
    const gas_defs *defs = gas_world_defs(world);
    gasi_open_record(report, "holds");
    gasi_log_actor(report, actor);
    gas_run_info run;
    for (gas_run next = {{0}, 0};
         (next = gas_next_run(world, actor, (gas_ability){0}, next)).serial;)
        if (gas_read_run(world, next, &run) == GAS_OK)
            put_holding(report, "ability",
                        (holding){gas_name(defs, run.ability.id), next.serial, .count = 1});
    gas_effect_info effect;
    for (gas_active_effect next = {{0}, 0};
         (next = gas_next_effect(world, actor, NULL, next)).serial;)
        if (gas_read_effect(world, next, &effect) == GAS_OK)
            put_holding(report, "effect",
                        (holding){gas_name(defs, effect.effect.id), next.serial, effect.stacks,
                                  effect.source, effect.inhibited});
    gas_tag_container tags = {0};
    if (gas_actor_tags(world, actor, &tags) != GAS_OK) report->records.failed = true;
    for (size_t i = 0; i < gas_tags_count(&tags); i++)
        put_holding(report, "tag",
                    (holding){gas_tag_name(gas_defs_tags(defs), gas_tags_at(&tags, i)),
                              .count = exact_count(world, actor, &tags, i)});
    gas_tags_free(&tags);
    gasi_close_record(report);
}

/* ---- Explanations ---- */

typedef struct explaining {
    gas_report *report;
    const gas_defs *defs;
} explaining;

static void hash_reason(const gas_reason *reason, void *user) {
    uint64_t *hash = user;
    uint64_t bits;
    memcpy(&bits, &reason->value, sizeof bits);
    const uint64_t parts[] = {bits, (uint64_t)reason->stacks << 32 | reason->verdict,
                              reason->active_effect.serial, reason->source.id};
    for (size_t i = 0; i < GASI_COUNT(parts); i++)
        *hash = gasi_hash_add(*hash, parts[i]);
    if (*reason->formula) *hash = gasi_hash_text(*hash, reason->formula);
}

const char *gasi_reason_kind_name(gas_reason_kind kind) {
    static const char *const KINDS[] = {"base", "modifier", "channel", "max", "min", "result"};
    return KINDS[kind];
}

static void put_reason(const gas_reason *reason, void *user) {
    const explaining *e = user;
    gas_report *report = e->report;
    gasi_open_record(report, gasi_reason_kind_name(reason->kind));
    gasi_log_number(report, reason->value);
    if (reason->kind == GAS_REASON_CHANNEL) gasi_log_number(report, reason->channel);
    if (reason->kind == GAS_REASON_MAXIMUM || reason->kind == GAS_REASON_MINIMUM) {
        gasi_log_count(report, reason->verdict);
        gasi_log_string(report, gas_attribute_name(e->defs, reason->bound));
    } else if (reason->kind == GAS_REASON_MODIFIER) {
        gasi_log_count(report, reason->verdict);
        gasi_log_string(report, gas_name(e->defs, reason->effect.id));
        gasi_log_string(report, gas_op_name(reason->op));
        gasi_log_actor(report, reason->source);
        gasi_log_count(report, reason->stacks);
        gasi_log_string(report, reason->group);
    }
    if (*reason->formula) gasi_log_string(report, reason->formula);
    gasi_close_record(report);
}

static void record_values(gas_report *report, gas_world *world, gasi_lane *lane) {
    explaining e = {report, gas_world_defs(world)};
    gas_attribute attribute;
    for (size_t i = 0; (attribute = gas_attribute_at(world, lane->actor, i)).id; i++) {
        uint64_t hash = attribute.id;
        gasi_explained *last = item_at(report, &lane->explained, i, sizeof *last);
        if (gas_explain(world, lane->actor, attribute, NULL, hash_reason, &hash) != GAS_OK)
            report->records.failed = true;
        if (!last || last->hash == hash) continue;
        gasi_reach_time(report, gas_now(world));
        *last = (gasi_explained){hash, report->records.bytes.count};
        gasi_open_record(report, "value");
        gasi_log_actor(report, lane->actor);
        gasi_log_string(report, gas_attribute_name(e.defs, attribute));
        if (gas_explain(world, lane->actor, attribute, NULL, put_reason, &e) != GAS_OK)
            report->records.failed = true;
        gasi_close_record(report);
    }
}

void gasi_record_actors(gas_report *report, gas_world *world) {
    const uint32_t stamp = gas_world_stamp(world);
    /* A stamp that has not grown is of a new world at the old one's address. */
    const bool all = world != report->world || stamp <= report->stamp;
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        if (!all && !gas_actor_changed_since(world, actor, report->stamp)) continue;
        gasi_lane *lane = gasi_lane_of(report, world, actor);
        if (!lane) return;
        if (!lane->counted) {
            gasi_reach_time(report, gas_now(world));
            record_holdings(report, world, actor);
        }
        lane->counted = true;
        record_values(report, world, lane);
    }
    gasi_record_map(report, world, all);
    report->world = world;
    report->stamp = stamp;
}
