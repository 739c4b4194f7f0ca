/* The kinds of node that follow from actions. See nodes/of_actions.h. */
#include "sequence/nodes/of_actions.h"

/* Each of these could be past the limit alone, in an action that the freeze is going to refuse. */
enum { MOST_OPTIONS = 2 * GAS_MAX_ACTION_OPTIONS };

static const gasi_action_def *find_action(const gas_defs *defs, const char *name) {
    return gasi_name_map_find(&defs->kinds[GAS_KIND_ACTION].by_name, gasi_slice_of(name));
}

/* ---- Options ---- */

/* A node's own keys stand beside its options. */
static const char *name_in_node(const char *name) {
    static const char *const RENAMED[][2] = {{"kind", "kind_value"}, {"again", "again_value"}};
    for (size_t i = 0; i < GASI_COUNT(RENAMED); i++)
        if (gasi_slice_is(gasi_slice_of(name), RENAMED[i][0])) return RENAMED[i][1];
    return name;
}

static const char *fallback_in_node(const gas_option_desc *option) {
    if (option->type != GAS_TYPE_ACTORS) return option->fallback;
    const gasi_slice text = gasi_slice_of(option->fallback);
    if (gasi_slice_is(text, "target")) return "$instigator";
    return gasi_slice_is(text, "self") ? "$owner" : option->fallback;
}

/* A map's entries go under `with`. */
static bool is_offered(const gas_option_desc *option) {
    return option->name && !(option->type == GAS_TYPE_FLOAT && option->list);
}

static bool is_listed(const char *names, const char *name) {
    for (gasi_slice list = gasi_list_of(names), item; gasi_list_next(&list, &item);)
        if (gasi_slice_is(item, name)) return true;
    return false;
}

/* Gives how many there then are. */
static size_t add_options(gas_option_desc *options, size_t count, const gas_action_desc *action,
                          const char *except) {
    for (size_t i = 0; i < action->options.count && count < MOST_OPTIONS; i++) {
        const gas_option_desc *option = &action->options.items[i];
        if (!is_offered(option) || is_listed(except, option->name)) continue;
        options[count] = *option;
        options[count].name = name_in_node(option->name);
        options[count++].fallback = fallback_in_node(option);
    }
    return count;
}

uint32_t gasi_place_in_action(const gasi_node_kind *kind, size_t option) {
    const gasi_front *front = kind->built->front;
    gasi_slice name = gasi_slice_of(kind->desc.options.items[option].name);
    if (front && option < kind->built->desc.options.count) {
        gasi_slice list = gasi_list_of(front->options);
        for (size_t i = 0; i <= option; i++)
            gasi_list_next(&list, &name);
    }
    const gas_action_desc *action = &kind->action->desc;
    for (uint32_t place = 0; place < action->options.count; place++)
        if (is_offered(&action->options.items[place]) &&
            gasi_slice_is(name, name_in_node(action->options.items[place].name)))
            return place;
    return GASI_UNLISTED;
}

/* ---- Kinds ---- */

static void give_pins_and_code(gas_node_kind_desc *kind, unsigned traits) {
    const bool has_body = traits & GASI_HAS_BODY;
    if (traits & GASI_WAITS_A_WHILE) {
        kind->category = "Waits";
        kind->inputs = "start, stop";
        kind->outputs = has_body ? "done, failed, each" : "done, failed";
        kind->run = gasi_start_waiting_node;
        kind->resume = gasi_resume_waiting_node;
        return;
    }
    kind->category = "Actions";
    kind->outputs = has_body ? "each, done, failed" : "done, failed";
    kind->run = gasi_run_action_node;
}

gas_status gasi_define_node_of_action(gas_defs *defs, const gasi_def *def) {
    const gasi_action_def *action = (const gasi_action_def *)def;
    const unsigned traits = gasi_traits_of(action);
    char name[GAS_MAX_NAME_BYTES + 1];
    if (traits & (GASI_NEEDS_LIST | GASI_NEEDS_EFFECT) ||
        gasi_print(name, sizeof name, GASI_ACTION_PREFIX "%s", def->name) >= sizeof name)
        return GAS_OK;
    gas_option_desc options[MOST_OPTIONS];
    gas_node_kind_desc desc = {
        name, .options = {options, add_options(options, 0, &action->desc, NULL), 0},
        .description = action->desc.description, .only_in_graphs = true};
    give_pins_and_code(&desc, traits);
    gasi_def *kind =
        gasi_define(defs, GAS_KIND_NODE, sizeof(gasi_node_kind), &GASI_NODE_KIND_KEYS, &desc);
    if (!kind) return gasi_defs_status(defs);
    kind->implied = true;
    return GAS_OK;
}

gas_status gasi_define_front(gas_defs *defs, const gasi_built_node *built, const char *category) {
    gas_node_kind_desc desc = built->desc;
    desc.category = category;
    gas_option_desc options[MOST_OPTIONS];
    for (size_t i = 0; i < desc.options.count; i++)
        options[i] = desc.options.items[i];
    desc.options.count =
        add_options(options, desc.options.count, &find_action(defs, built->front->action)->desc,
                    built->front->options);
    desc.options.items = options;
    desc.only_in_graphs = built->role != GASI_ACTION;
    return gas_define_node_kind(defs, &desc);
}

void gasi_link_kind_to_action(const gas_defs *defs, gasi_node_kind *kind) {
    static const gasi_built_node ANY = {.desc.name = "action"};
    static const gasi_built_node COMMIT = {.desc.name = "action", .role = GASI_COMMIT};
    const gasi_front *front = kind->built ? kind->built->front : NULL;
    if (!front && !kind->def.implied) return;
    const char *name = front ? front->action : kind->def.name + strlen(GASI_ACTION_PREFIX);
    kind->action = gasi_action_of(find_action(defs, name));
    if (!front) kind->built = strcmp(name, "commit") == 0 ? &COMMIT : &ANY;
}
