/* Names of C code, and stand-ins for code that is not linked. */
#include "content/values.h"

static double compute_nothing(gas_rule *rule) {
    (void)rule;
    return 0;
}

static bool pass(gas_rule *rule) {
    (void)rule;
    return true;
}

static void run_nothing(gas_rule *rule) {
    (void)rule;
}

static void end_at_once(gas_activation *act) {
    gas_end(act);
}

static bool is_stock(const char *name) {
    return strlen(name) > 6 && gasi_slice_is((gasi_slice){name, 6}, "stock.");
}

static void pass_on(gas_node *node) {
    gas_node_fire(node, 0);
}

bool gasi_is_code(gas_kind kind) {
    return kind == GAS_KIND_FUNCTION || kind == GAS_KIND_BODY || kind == GAS_KIND_NODE;
}

static bool is_built_in_node(const gas_defs *defs, const char *name) {
    char whole[GAS_MAX_NAME_BYTES + sizeof "gas."];
    gasi_print(whole, sizeof whole, "gas.%s", name);
    return gas_defs_has(defs, GAS_KIND_NODE, whole) || gas_defs_has(defs, GAS_KIND_ACTION, name);
}

static void stand_in(gas_defs *defs, gas_kind kind, const char *name) {
    if (kind == GAS_KIND_FUNCTION && !is_stock(name))
        gas_define_function(defs,
                            &(gas_function_desc){name, compute_nothing, pass, .run = run_nothing});
    if (kind == GAS_KIND_BODY && !is_stock(name))
        gas_define_body(defs, &(gas_body_desc){name, .activate = end_at_once});
    if (kind == GAS_KIND_NODE && !is_built_in_node(defs, name))
        gas_define_node_kind(defs, &(gas_node_kind_desc){name, .run = pass_on, .stand_in = true});
}

const char *gasi_read_code_name(gasi_reading *reading, gas_kind kind, const gasi_yaml *node) {
    gasi_loader *loader = gasi_loader_of(reading);
    /* With stand-ins, any name is taken, as if it were declared here. */
    const char *name = loader->desc.allow_native ? gasi_read_new_name(reading, node)
                                                 : gasi_read_name(reading, node);
    if (!name || gas_defs_has(loader->defs, kind, name)) return name;

    loader->current = node;
    if (kind == GAS_KIND_BODY && is_stock(name) &&
        !gas_defs_has(loader->defs, GAS_KIND_BODY, "stock.Jump"))
        gas_define_stock_abilities(loader->defs);
    if (loader->desc.allow_native) stand_in(loader->defs, kind, name);
    return name;
}
