#include "motion/geometry.h"

#include <string.h>

GASI_SHAPE(GASI_POINT_SHAPE, gas_vec3, GASI_SCALAR_PART(gas_vec3, x), GASI_SCALAR_PART(gas_vec3, y),
           GASI_SCALAR_PART(gas_vec3, z));

static void *take(size_t size, void *arena) {
    return gasi_arena_take(arena, size);
}

static void leave(void *block, size_t size, void *arena) {
    (void)block, (void)size, (void)arena;
}

gas_allocator gasi_link_allocator(gasi_linker *linker) {
    return (gas_allocator){take, leave, &linker->defs->link_arena};
}

void gasi_link_checked(gasi_linker *linker, const gasi_site *parent, const gas_error *error) {
    if (error->status == GAS_ERROR_NO_MEMORY) {
        gasi_link_error(linker, NULL, error->status, "%s", error->message);
        return;
    }
    char place[128];
    const size_t length = strcspn(error->message, " ");
    gasi_writer writer = gasi_writer_on(place, sizeof place);
    gasi_write(&writer, "%.*s", (int)length, error->message);
    gasi_link_error(linker, GASI_BELOW(parent, place), error->status, "it%s",
                    error->message + length);
}
