/* YAML, and JSON if it starts so. Whatever it defines is then used once. */
#include "fuzz.h"

enum { MOST_USED = 12 };

static void play(const gas_defs *defs) {
    gas_world *world = gas_world_create(
        defs, &(gas_world_desc){.max_bytes = 1 << 20, .max_chain_depth = 8, .max_chain_count = 100},
        NULL);
    const gas_actor actor = gas_actor_create(world, 1);
    for (size_t i = 0; i < MOST_USED; i++) {
        gas_add_attributes(world, actor,
                           (gas_attribute_set){gas_defs_at(defs, GAS_KIND_ATTRIBUTE_SET, i)});
        gas_apply(world, actor, (gas_effect){gas_defs_at(defs, GAS_KIND_EFFECT, i)}, NULL, NULL);
        gas_activate_once(world, actor, (gas_ability){gas_defs_at(defs, GAS_KIND_ABILITY, i)}, 1,
                          &(gas_activate_desc){.target = actor}, NULL);
    }
    gas_advance(world, 20 * GAS_MILLISECOND);
    gas_blob save;
    if (gas_save_world(world, &save) == GAS_OK) {
        require(gas_world_validate(world) == GAS_OK, gas_world_error(world)->message);
        const uint64_t hash = gas_world_hash(world);
        const gas_status status = gas_load_world(world, save.data, save.size, NULL);
        require(status == GAS_OK || status == GAS_ERROR_NO_MEMORY, gas_world_error(world)->message);
        require(gas_world_hash(world) == hash, "a save loads as it was");
    }
    gas_blob_free(&save);
    gas_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    gas_defs *defs =
        read_as(size && (*bytes == '{' || *bytes == '[') ? "fuzz.json" : "fuzz.yaml", bytes, size);
    if (defs) play(defs);
    gas_defs_destroy(defs);
    return 0;
}
