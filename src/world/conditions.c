#include "world/conditions.h"

#include "tags/query.h"

static GASI_SHAPE(CONDITION, gasi_condition_desc, GASI_TEXT(gasi_condition_desc, name),
                  GASI_TEXT(gasi_condition_desc, text));

gas_status gas_define_condition(gas_defs *defs, const char *name, const char *query) {
    const gasi_condition_desc desc = {name, query};
    return gasi_define(defs, GAS_KIND_CONDITION, sizeof(gasi_condition_def), &CONDITION, &desc)
               ? GAS_OK
               : gasi_defs_status(defs);
}

void gasi_link_condition(gasi_linker *linker, void *def) {
    gasi_condition_def *condition = def;
    if (gasi_link_require(linker, NULL, condition->desc.text, "its query is null"))
        condition->query = gasi_link_query_at(linker, NULL, condition->desc.text);
}

const gas_query *gas_condition_query(const gas_defs *defs, gas_condition condition) {
    /* It is of no table, so every call refuses it. A filter would read NULL as "all". */
    static const gas_query NOT_FOUND = {.tabled = true, .table = GASI_NO_TABLE};
    if (condition.id == GAS_NOT_FOUND) return &NOT_FOUND;
    const gasi_condition_def *def = gasi_frozen_def(defs, GAS_KIND_CONDITION, condition.id, NULL);
    return def ? def->query : NULL;
}
