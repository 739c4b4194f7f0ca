/* Effects. */
#include "content/values.h"

#define OPERATION(name) GASI_KEY_AS(name, gas_modifier_desc, magnitude, gasi_read_magnitude)
#define MODIFIER_KEY(member, reader) GASI_KEY_OF(gas_modifier_desc, member, reader)
static GASI_CONTENT_MAP(MODIFIER, "a modifier", MODIFIER_KEY(attribute, gasi_read_name),
                        OPERATION("add"), OPERATION("multiply"), OPERATION("divide"),
                        OPERATION("compound"), OPERATION("add_final"), OPERATION("override"),
                        MODIFIER_KEY(channel, gasi_read_integer),
                        MODIFIER_KEY(priority, gasi_read_integer),
                        MODIFIER_KEY(group, gasi_read_new_name),
                        MODIFIER_KEY(if_source, gasi_read_condition),
                        MODIFIER_KEY(if_target, gasi_read_condition),
                        MODIFIER_KEY(if_spec, gasi_read_condition));

static void read_modifier(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_modifier_desc *modifier = field;
    const size_t before = reading->problems.count;
    gasi_read_map(reading, node, &MODIFIER, modifier);
    size_t operations = 0;
    for (gas_op op = GAS_ADD; op <= GAS_OVERRIDE; op++) {
        if (!gasi_member(node, gas_op_name(op))) continue;
        modifier->op = op;
        operations++;
    }
    if (operations > 1 || (!operations && reading->problems.count == before))
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "a modifier needs exactly one of add, multiply, divide, compound, add_final "
                      "and override");
    if (!operations) modifier->magnitude = (gas_magnitude)GAS_VALUE(1);
}

static void read_modifiers(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_list(reading, node, sizeof(gas_modifier_desc), read_modifier, field);
}

static GASI_CONTENT_MAP(GRANTED, "a granted ability",
                        GASI_KEY_OF(gas_granted_desc, ability, gasi_read_name),
                        GASI_KEY_OF(gas_granted_desc, level, gasi_read_magnitude),
                        GASI_KEY_OF(gas_granted_desc, input, gasi_read_new_name),
                        GASI_CHOICE(gas_granted_desc, on_removal, "cancel, finish, keep"));

static void read_granted(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (node->type == GASI_MAP)
        gasi_read_map(reading, node, &GRANTED, field);
    else
        gasi_read_name(reading, node, (void *)&((gas_granted_desc *)field)->ability);
}

void gasi_read_granted_list(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_list(reading, node, sizeof(gas_granted_desc), read_granted, field);
}

static GASI_CONTENT_MAP(INTERCEPTOR, "an interceptor",
                        GASI_KEY_OF(gas_interceptor_desc, function, gasi_read_function),
                        GASI_KEY_AS("if", gas_interceptor_desc, condition, gasi_read_condition),
                        GASI_KEY_OF(gas_interceptor_desc, priority, gasi_read_integer));

static void read_interceptor(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (node->type == GASI_MAP)
        gasi_read_map(reading, node, &INTERCEPTOR, field);
    else
        gasi_read_function(reading, node, (void *)&((gas_interceptor_desc *)field)->function);
}

static void read_interceptors(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_list(reading, node, sizeof(gas_interceptor_desc), read_interceptor, field);
}

static void read_limit(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (!gasi_slice_is(gasi_slice_of(node->text), "none")) gasi_read_positive(reading, node, field);
}

static GASI_CONTENT_MAP(STACKING, "stacking", GASI_CHOICE(gas_stacking_desc, by, "target, source"),
                        GASI_KEY_OF(gas_stacking_desc, limit, read_limit),
                        GASI_CHOICE(gas_stacking_desc, duration, "refresh, keep, extend, replace"),
                        GASI_CHOICE(gas_stacking_desc, period, "keep, reset"),
                        GASI_CHOICE(gas_stacking_desc, expiry, "clear, drop_one, refresh"),
                        GASI_CHOICE(gas_stacking_desc, overflow, "allow, deny, clear"),
                        GASI_KEY_OF(gas_stacking_desc, on_overflow, gasi_read_names));

static void read_stacking(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_stacking_desc *stacking = field;
    gasi_read_map(reading, node, &STACKING, stacking);
    stacking->by = stacking->by ? GAS_STACK_BY_SOURCE : GAS_STACK_BY_TARGET;
}

static void read_duration(gasi_reading *reading, const gasi_yaml *node, void *field) {
    *(gas_magnitude *)field = (gas_magnitude)GAS_INFINITE;
    if (gasi_slice_is(gasi_slice_of(node->text), "infinite")) return;
    if (node->type == GASI_MAP || gasi_is_number(node))
        gasi_read_magnitude(reading, node, field);
    else
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "expected seconds, a magnitude or `infinite`, not %s; an instant effect has "
                      "no duration",
                      gasi_describe(node).text);
}

static void read_opposite(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_bool(reading, node, field);
    *(bool *)field = !*(bool *)field;
}

#define KEY(member, reader) GASI_KEY_OF(gas_effect_desc, member, reader)
static GASI_CONTENT_MAP(
    EFFECT, "an effect", KEY(duration, read_duration), KEY(period, gasi_read_magnitude),
    GASI_KEY_AS("tick_on_apply", gas_effect_desc, skip_first_tick, read_opposite),
    GASI_CHOICE(gas_effect_desc, resume, "keep, reset, tick"), KEY(modifiers, read_modifiers),
    KEY(clock, gasi_read_name), KEY(tags, gasi_read_names), KEY(grants_tags, gasi_read_names),
    KEY(blocks_abilities, gasi_read_names), KEY(cues, gasi_read_names),
    KEY(apply_if, gasi_read_condition), KEY(active_if, gasi_read_condition),
    KEY(remove_if, gasi_read_condition), KEY(immune_to, gasi_read_condition),
    KEY(removes, gasi_read_condition), KEY(immune_to_source, gasi_read_condition),
    KEY(spends_stacks, gasi_read_count), KEY(chance, gasi_read_magnitude),
    KEY(requirement, gasi_read_function), KEY(on_apply, gasi_read_names),
    KEY(on_expire, gasi_read_names), KEY(on_early_removal, gasi_read_names),
    KEY(grants_abilities, gasi_read_granted_list), KEY(stacking, read_stacking),
    KEY(executions, gasi_read_functions), KEY(on_incoming, read_interceptors),
    KEY(on_outgoing, read_interceptors));

void gasi_read_effect(gasi_loader *loader, const char *name, const gasi_yaml *key,
                      const gasi_yaml *value) {
    gas_effect_desc effect = {.name = name};
    gasi_read_map(&loader->reading, value, &EFFECT, &effect);
    gasi_note_place(loader, GAS_KIND_EFFECT, name, key, value);
    gas_define_effect(loader->defs, &effect);
}
