/* Abilities and ability sets. */
#include "content/sequence/options.h"

static void read_cost(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_ability_desc *ability = field;
    gas_cost_desc *costs = gasi_expect_map(reading, node, "a cost, such as {Mana: 30}")
                               ? gasi_take(reading, node->count, sizeof *costs)
                               : NULL;
    for (size_t i = 0; costs && i < node->count; i++) {
        gas_cost_desc *cost = &costs[ability->cost.count];
        gasi_read_name(reading, gasi_key_at(node, i), (void *)&cost->attribute);
        gasi_read_magnitude(reading, gasi_value_at(node, i), &cost->amount);
        ability->cost.count += cost->attribute != NULL;
    }
    ability->cost.items = costs;
}

static GASI_CONTENT_MAP(COOLDOWN, "a cooldown",
                        GASI_KEY_AS("duration", gas_ability_desc, cooldown, gasi_read_magnitude),
                        GASI_KEY_AS("tags", gas_ability_desc, cooldown_tags, gasi_read_names),
                        GASI_KEY_AS("clock", gas_ability_desc, cooldown_clock, gasi_read_name));

static void read_cooldown(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (node->type == GASI_MAP && (gasi_member(node, "duration") || !gasi_is_magnitude(node)))
        gasi_read_map(reading, node, &COOLDOWN, field);
    else
        gasi_read_magnitude(reading, node, &((gas_ability_desc *)field)->cooldown);
}

/* The place, from 1, of the one key among the map's first `count` that the node has; or 0. */
static size_t read_one_of(gasi_reading *reading, const gasi_yaml *node, const gasi_content_map *map,
                          size_t count, void *into, const char *complaint) {
    const size_t before = reading->problems.count;
    size_t found = 0;
    size_t given = 0;
    if (node->type == GASI_MAP) gasi_read_map(reading, node, map, into);
    for (size_t i = 0; i < count; i++) {
        if (!gasi_member(node, map->keys[i].name)) continue;
        found = i + 1;
        given++;
    }
    if (given > 1 || (!given && reading->problems.count == before))
        gasi_complain(reading, node, GAS_ERROR_INVALID, "expected %s, not %s%s", complaint,
                      gasi_describe(node).text, given ? " with several" : "");
    return reading->problems.count == before ? found : 0;
}

#define TRIGGER_KEY(name) GASI_KEY_AS(name, gas_trigger_desc, tag, gasi_read_name)
static GASI_CONTENT_MAP(TRIGGER, "a trigger", TRIGGER_KEY("event"), TRIGGER_KEY("tag_added"),
                        TRIGGER_KEY("tag_present"));

static void read_trigger(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_trigger_desc *trigger = field;
    trigger->kind = GAS_TRIGGER_GRANTED;
    if (gasi_slice_is(gasi_slice_of(node->text), "granted")) return;
    trigger->kind = (gas_trigger_kind)read_one_of(
        reading, node, &TRIGGER, TRIGGER.count, trigger,
        "`granted`, or one of {event: T}, {tag_added: T} and {tag_present: T}");
    if (!trigger->kind || !trigger->tag) *trigger = (gas_trigger_desc){GAS_NO_TRIGGER, NULL};
}

static void read_recipient(gasi_reading *reading, const gasi_yaml *node, void *field) {
    *(gas_recipient *)field =
        gasi_choose(reading, node, "target, self") ? GAS_TO_SELF : GAS_TO_TARGET;
}

#define STEP_KEY(key) GASI_KEY_AS(key, gas_step_desc, name, gasi_read_name)
static GASI_CONTENT_MAP(STEP, "a step",
                        GASI_KEY_AS("wait", gas_step_desc, seconds, gasi_read_magnitude),
                        STEP_KEY("wait_event"), STEP_KEY("apply"), STEP_KEY("send"),
                        STEP_KEY("cue"), GASI_KEY_OF(gas_step_desc, to, read_recipient));

static void read_step(gasi_reading *reading, const gasi_yaml *node, void *field) {
    static const gas_step_kind KINDS[] = {GAS_STEP_COMMIT, GAS_STEP_WAIT, GAS_STEP_WAIT_EVENT,
                                          GAS_STEP_APPLY,  GAS_STEP_SEND, GAS_STEP_CUE};
    gas_step_desc *step = field;
    if (node->type == GASI_SCALAR) {
        step->kind = gasi_choose(reading, node, "commit, wait_release") ? GAS_STEP_WAIT_RELEASE
                                                                        : GAS_STEP_COMMIT;
        return;
    }
    if (gasi_member(node, "do")) {
        gasi_read_node_kind(reading, gasi_member(node, "do"), (void *)&step->name);
        if (step->name) gasi_read_options(reading, node, "do", &step->options);
        step->kind = step->name ? GAS_STEP_DO : GAS_STEP_COMMIT;
        return;
    }
    step->kind = KINDS[read_one_of(reading, node, &STEP, STEP.count - 1, step,
                                   "a step with one of wait, wait_event, apply, send, cue and do")];
    if (step->to && step->kind && step->kind < GAS_STEP_APPLY)
        gasi_complain(reading, node, GAS_ERROR_INVALID, "a wait has no `to`");
    if (!step->kind || (step->kind != GAS_STEP_WAIT && !step->name))
        *step = (gas_step_desc){.kind = GAS_STEP_COMMIT};
}

static void read_steps(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_list(reading, node, sizeof(gas_step_desc), read_step, field);
}

static void read_numbers(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_list(reading, node, sizeof(gas_magnitude), gasi_read_magnitude, field);
}

#define KEY(member, reader) GASI_KEY_OF(gas_ability_desc, member, reader)
#define CONDITION(name, member) GASI_KEY_AS(name, gas_ability_desc, member, gasi_read_condition)
static GASI_CONTENT_MAP(
    ABILITY, "an ability",
    GASI_CHOICE(gas_ability_desc, instancing, "per_actor, per_execution, none"),
    KEY(retrigger, gasi_read_bool), KEY(tags, gasi_read_names), KEY(owns_tags, gasi_read_names),
    CONDITION("requires", required), CONDITION("source_requires", source_required),
    CONDITION("target_requires", target_required), KEY(blocked_by, gasi_read_names),
    KEY(cancelled_by, gasi_read_names), KEY(blocks, gasi_read_names), KEY(cancels, gasi_read_names),
    {"cost", 0, read_cost, NULL}, {"cooldown", 0, read_cooldown, NULL}, KEY(trigger, read_trigger),
    KEY(input, gasi_read_new_name), KEY(input_buffer, gasi_read_number), KEY(uses, gasi_read_names),
    KEY(numbers, read_numbers), KEY(steps, read_steps), KEY(graph, gasi_read_name),
    KEY(native, gasi_read_body),
    GASI_CHOICE(gas_ability_desc, execution,
                "local_predicted, local_only, server_initiated, server_only"),
    GASI_CHOICE(gas_ability_desc, client_may, "default, start, end, neither, both"));

void gasi_read_ability(gasi_loader *loader, const char *name, const gasi_yaml *key,
                       const gasi_yaml *value) {
    gas_ability_desc ability = {.name = name};
    gasi_read_map(&loader->reading, value, &ABILITY, &ability);
    gasi_note_place(loader, GAS_KIND_ABILITY, name, key, value);
    gas_define_ability(loader->defs, &ability);
}

static GASI_CONTENT_MAP(SET, "an ability set",
                        GASI_KEY_OF(gas_ability_set_desc, abilities, gasi_read_granted_list),
                        GASI_KEY_OF(gas_ability_set_desc, effects, gasi_read_names));

void gasi_read_ability_set(gasi_loader *loader, const char *name, const gasi_yaml *key,
                           const gasi_yaml *value) {
    gas_ability_set_desc set = {.name = name};
    gasi_read_map(&loader->reading, value, &SET, &set);
    gasi_note_place(loader, GAS_KIND_ABILITY_SET, name, key, value);
    gas_define_ability_set(loader->defs, &set);
}
