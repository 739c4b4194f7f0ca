/* Animators, and the clip sets that fill their roles. */
#include "content/animation/parts.h"

GASI_LIST_READER(read_parameters, gas_parameter_desc, "a parameter",
                 GASI_KEY_OF(gas_parameter_desc, name, gasi_read_new_name),
                 GASI_KEY_OF(gas_parameter_desc, initial, gasi_read_float))

GASI_LIST_READER(read_states, gas_machine_state_desc, "a state",
                 GASI_KEY_OF(gas_machine_state_desc, name, gasi_read_new_name),
                 GASI_KEY_OF(gas_machine_state_desc, layer, gasi_read_name))

/* The tests are in the order of gas_comparison. */
#define TEST(name) GASI_KEY_AS(name, gas_parameter_condition, value, gasi_read_float)
static GASI_CONTENT_MAP(CONDITION, "a parameter's condition",
                        GASI_KEY_OF(gas_parameter_condition, parameter, gasi_read_name),
                        TEST("above"), TEST("at_least"), TEST("below"), TEST("at_most"),
                        TEST("equals"), TEST("differs_from"));

static void read_condition(gasi_reading *reading, const gasi_yaml *node, void *field) {
    size_t tests = 0;
    gasi_read_named_map(reading, node, &CONDITION, field);
    for (size_t i = 1; i < CONDITION.count; i++) {
        if (!gasi_member(node, CONDITION.keys[i].name)) continue;
        ((gas_parameter_condition *)field)->test = (gas_comparison)(i - 1);
        tests++;
    }
    if (tests > 1)
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "a condition has one test; list two conditions for two");
}

static void read_conditions(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_list(reading, node, sizeof(gas_parameter_condition), read_condition, field);
}

#define TRANSITION(member, reader) GASI_KEY_OF(gas_transition_desc, member, reader)
GASI_LIST_READER(read_transitions, gas_transition_desc, "a transition",
                 TRANSITION(to, gasi_read_name), TRANSITION(from, gasi_read_names),
                 TRANSITION(when, read_conditions), TRANSITION(fade, gasi_read_span),
                 TRANSITION(after, gasi_read_span), TRANSITION(at_end, gasi_read_bool),
                 TRANSITION(keep_phase, gasi_read_bool))

static GASI_CONTENT_MAP(BRANCH, "a mask, such as {Chest: 1}",
                        GASI_KEY_OF(gas_mask_branch, joint, gasi_read_rig_name),
                        GASI_KEY_OF(gas_mask_branch, weight, gasi_read_float));

static void read_mask(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_pairs(reading, node, &BRANCH, sizeof(gas_mask_branch), field);
}

#define OVERLAY(member, reader) GASI_KEY_OF(gas_overlay_desc, member, reader)
GASI_LIST_READER(read_overlays, gas_overlay_desc, "an overlay", OVERLAY(layer, gasi_read_name),
                 OVERLAY(slot, gasi_read_new_name), OVERLAY(mask, read_mask),
                 OVERLAY(weight, gasi_read_name), OVERLAY(in_step, gasi_read_bool))

#define SAMPLE(member, reader) GASI_KEY_OF(gas_layer_sample, member, reader)
GASI_LIST_READER(read_samples, gas_layer_sample, "a sample", SAMPLE(role, gasi_read_new_name),
                 SAMPLE(x, gasi_read_float), SAMPLE(y, gasi_read_float),
                 SAMPLE(rate, gasi_read_float))

#define LAYER(member, reader) GASI_KEY_OF(gas_layer_desc, member, reader)
GASI_LIST_READER(read_layers, gas_layer_desc, "a layer", LAYER(name, gasi_read_new_name),
                 LAYER(samples, read_samples), LAYER(x, gasi_read_name), LAYER(y, gasi_read_name),
                 LAYER(x_period, gasi_read_float), LAYER(y_period, gasi_read_float),
                 LAYER(once, gasi_read_bool))

#define KEY(member, reader) GASI_KEY_OF(gas_animator_desc, member, reader)
static GASI_CONTENT_MAP(ANIMATOR, "an animator", KEY(skeleton, gasi_read_name),
                        KEY(parameters, read_parameters), KEY(states, read_states),
                        KEY(transitions, read_transitions), KEY(overlays, read_overlays),
                        KEY(layers, read_layers), KEY(clip_set, gasi_read_name));

void gasi_read_animator(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gas_animator_desc animator = {.name = name};
    if (!gasi_read_rig_map(loader, value, &ANIMATOR, &animator)) return;
    gasi_note_place(loader, GAS_KIND_ANIMATOR, name, key, value, false);
    gas_define_animator(loader->defs, &animator);
}

static GASI_CONTENT_MAP(BINDING, "bindings, such as {Jog: PistolJog}",
                        GASI_KEY_OF(gas_clip_binding, role, gasi_read_new_key),
                        GASI_KEY_OF(gas_clip_binding, clip, gasi_read_name));

static void read_bindings(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_pairs(reading, node, &BINDING, sizeof(gas_clip_binding), field);
}

static GASI_CONTENT_MAP(CLIP_SET, "a clip set",
                        GASI_KEY_OF(gas_clip_set_desc, animators, gasi_read_names),
                        GASI_KEY_OF(gas_clip_set_desc, bindings, read_bindings),
                        GASI_KEY_OF(gas_clip_set_desc, inherits, gasi_read_name));

void gasi_read_clip_set(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gas_clip_set_desc set = {.name = name};
    if (!gasi_read_rig_map(loader, value, &CLIP_SET, &set)) return;
    gasi_note_place(loader, GAS_KIND_CLIP_SET, name, key, value, false);
    gas_define_clip_set(loader->defs, &set);
}
