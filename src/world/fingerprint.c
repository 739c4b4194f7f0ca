/* A hash of what the definitions say, the same on every platform. C code is not in it. */
#include "core/random.h"
#include "world/defs.h"

uint64_t gasi_fingerprint_of(const gasi_def *def, const void *desc) {
    return gasi_hash_add(def->name_hash, def->keys ? gasi_hash_keys(def->keys, desc)
                                                   : gasi_hash_desc(def->shape, desc));
}

/* A sum, so that the order of definition changes nothing. Built-in definitions are left out, so
 * that a new version of the library does not count as new content. */
void gasi_take_fingerprint(gas_defs *defs) {
    const gas_tag_table *tags = defs->tags;
    uint64_t sum = gasi_hash_state(&defs->context);
    for (uint32_t id = 1; id <= tags->count; id++)
        sum += gasi_hash_text(1, gasi_table_name(tags, id));
    for (size_t i = 0; i < tags->redirects.count; i++) {
        const gasi_redirect *redirect = ((gasi_redirect **)tags->redirects.items)[i];
        sum += gasi_hash_text(gasi_hash_text(2, redirect->old_name), redirect->new_name);
    }
    for (size_t i = 0; i < defs->all.count; i++) {
        gasi_def *def = ((gasi_def **)defs->all.items)[i];
        def->fingerprint = gasi_fingerprint_of(def, def + 1);
        if (i >= defs->built_in) sum += def->fingerprint;
    }
    defs->fingerprint = sum;
}

uint64_t gas_defs_fingerprint(const gas_defs *defs) {
    return defs && defs->frozen ? defs->fingerprint : 0;
}
