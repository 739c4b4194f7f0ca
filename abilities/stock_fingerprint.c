/* Stock combat is a part of the library, so a new version of it must not count as new content. Its
 * definitions add to the fingerprint what they first did, however they are written now. */
#include "world/defs.h"

#include <gaskit/stock.h>

/* In stock/combat.c, which sees only the public headers. It leaves what it has made if it fails. */
gas_status gasi_define_combat(gas_defs *defs);

static const uint64_t FINGERPRINT = 0xA47A4026BAE89C07U;

gas_status gas_define_stock_combat(gas_defs *defs) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const size_t first = defs ? defs->all.count : 0;
    const gas_status status = gasi_define_combat(defs);
    if (status != GAS_OK || !defs) {
        gas_defs_revert(defs, mark);
        return status;
    }
    gasi_def **all = defs->all.items;
    for (size_t i = first; i < defs->all.count; i++)
        all[i]->is_stock = true;
    all[first]->counts_as = FINGERPRINT;
    return GAS_OK;
}
