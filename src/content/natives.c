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

/* With stand-ins, any name of C code is taken, as if it were declared here. */
static void read_code_name(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (gasi_loader_of(reading)->desc.allow_native)
        gasi_read_new_name(reading, node, field);
    else
        gasi_read_name(reading, node, field);
}

void gasi_read_function(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_loader *loader = gasi_loader_of(reading);
    read_code_name(reading, node, field);
    const char *name = *(const char **)field;
    if (!name || !loader->desc.allow_native || is_stock(name) ||
        gas_defs_has(loader->defs, GAS_KIND_FUNCTION, name))
        return;
    loader->current = node;
    gas_define_function(loader->defs,
                        &(gas_function_desc){name, compute_nothing, pass, .run = run_nothing});
}

void gasi_read_functions(gasi_reading *reading, const gasi_yaml *node, void *field) {
    const size_t before = reading->problems.count;
    gasi_read_names(reading, node, field);
    const char *name;
    for (size_t i = 0; i < gasi_item_count(node) && reading->problems.count == before; i++)
        gasi_read_function(reading, gasi_item_at(node, i), (void *)&name);
}

static void pass_on(gas_node *node) {
    gas_node_fire(node, 0);
}

void gasi_read_node_kind(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_loader *loader = gasi_loader_of(reading);
    read_code_name(reading, node, field);
    const char *name = *(const char **)field;
    char built_in[GAS_MAX_NAME_BYTES + sizeof "gas."];
    gasi_writer writer = gasi_writer_on(built_in, sizeof built_in);
    if (!name || !loader->desc.allow_native) return;
    gasi_write(&writer, "gas.%s", name);
    loader->current = node;
    if (!gas_defs_has(loader->defs, GAS_KIND_NODE, name) &&
        !gas_defs_has(loader->defs, GAS_KIND_NODE, built_in))
        gas_define_node_kind(loader->defs,
                             &(gas_node_kind_desc){name, .run = pass_on, .stand_in = true});
}

void gasi_read_body(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_loader *loader = gasi_loader_of(reading);
    read_code_name(reading, node, field);
    const char *name = *(const char **)field;
    if (!name || gas_defs_has(loader->defs, GAS_KIND_BODY, name)) return;
    loader->current = node;
    if (is_stock(name) && !gas_defs_has(loader->defs, GAS_KIND_BODY, "stock.Jump"))
        gas_define_stock_abilities(loader->defs);
    if (!is_stock(name) && loader->desc.allow_native)
        gas_define_body(loader->defs, &(gas_body_desc){name, .activate = end_at_once});
}
