#include "world/conditions.h"

#include "tags/query.h"

gas_status gas_define_condition(gas_defs *defs, const char *name, const char *query) {
    const gasi_condition_desc desc = {name, query};
    return gasi_add_definition(defs, GAS_KIND_CONDITION, sizeof(gasi_condition_def),
                               &GASI_CONDITION_KEYS, &desc);
}

void gasi_link_condition(gasi_linker *linker, void *def) {
    gasi_condition_def *condition = def;
    condition->query = gasi_link_query(linker, &condition->desc.query);
}

const gas_query *gas_condition_query(const gas_defs *defs, gas_condition condition) {
    /* It is of no table, so every call refuses it. A filter would read NULL as "all". */
    static const gas_query NOT_FOUND = {.tabled = true, .table = GASI_NO_TABLE};
    if (condition.id == GAS_NOT_FOUND) return &NOT_FOUND;
    const gasi_condition_def *def = gasi_frozen_def(defs, GAS_KIND_CONDITION, condition.id, NULL);
    return def ? def->query : NULL;
}
