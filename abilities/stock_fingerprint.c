/* Stock combat and the stock abilities are a part of the library, so a new version of them must not
 * count as new content. Their definitions add to the fingerprint what they first did, however they
 * are written now. */
#include "world/defs.h"

#include <gaskit/stock.h>

/* In stock/, which sees only the public headers. Each leaves what it has made if it fails. */
gas_status gasi_define_combat(gas_defs *defs);
gas_status gasi_define_bodies(gas_defs *defs);

static gas_status define_stock(gas_defs *defs, gas_status (*define)(gas_defs *),
                               uint64_t fingerprint) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const size_t first = defs ? defs->all.count : 0;
    const gas_status status = define(defs);
    if (status != GAS_OK || !defs) {
        gas_defs_revert(defs, mark);
        return status;
    }
    gasi_def **all = defs->all.items;
    for (size_t i = first; i < defs->all.count; i++)
        all[i]->is_stock = true;
    all[first]->counts_as = fingerprint;
    return GAS_OK;
}

gas_status gas_define_stock_combat(gas_defs *defs) {
    return define_stock(defs, gasi_define_combat, 0xA47A4026BAE89C07U);
}

gas_status gas_define_stock_abilities(gas_defs *defs) {
    return define_stock(defs, gasi_define_bodies, 0x1204F523693044D4U);
}
