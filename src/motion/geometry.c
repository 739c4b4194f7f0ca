#include "motion/geometry.h"

static void *take(size_t size, void *arena) {
    return gasi_arena_take(arena, size);
}

static void leave(void *block, size_t size, void *arena) {
    (void)block, (void)size, (void)arena;
}

gas_allocator gasi_link_allocator(gasi_linker *linker) {
    return (gas_allocator){take, leave, &linker->defs->link_arena};
}

bool gasi_passes_rows(const gasi_linker *linker) {
    return gasi_check_keys(linker->def->keys, linker->def + 1, NULL) == GAS_OK;
}

void gasi_link_verdict(gasi_linker *linker, const gasi_verdict *verdict) {
    gasi_link_error(linker, GASI_BELOW(NULL, verdict->key), verdict->error.status, "%s",
                    verdict->error.message);
}
