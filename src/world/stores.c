#include "world/stores.h"

#include "world/journal.h"
#include "world/loading.h"
#include "world/station.h"

const gasi_layout GASI_STORE = {sizeof(gasi_record), 0, NULL};

typedef struct store_def {
    gasi_def def;
    gas_store_desc desc;
    const void *unedited;
} store_def;

gas_status gas_define_store(gas_defs *defs, const gas_store_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_STORE, sizeof(store_def), &GASI_STORE_KEYS, desc);
}

void gasi_link_store(gasi_linker *linker, void *def) {
    store_def *store = def;
    const gas_state_desc *state = &store->desc.state;
    gasi_link_require(linker, GASI_AT(*state), state->size, "it has no size; use GAS_STATE");
    store->def.audience = store->desc.audience;
    store->def.layouts[0] = gasi_link_layout(linker, &GASI_STORE, NULL, state);
    store->unedited = state->initial ? state->initial : gasi_link_take(linker, 1, state->size);
}

void gasi_mend_stores(gasi_loading *loading, gasi_actor *actor) {
    const gas_world *world = loading->world;
    GASI_EACH(gasi_record, record, world, actor, GASI_STORES) {
        const store_def *store = gasi_def_at(world->defs, GAS_KIND_STORE, record->def);
        if (store->desc.per_world != !actor->handle.id)
            gasi_drop_record(loading, actor, GASI_STORES, record,
                             "has moved between the world and its actors");
        else if (gasi_find_of(world, actor, GASI_STORES, record->def) != record)
            gasi_drop_record(loading, actor, GASI_STORES, record, "now stands for two saved ones");
    }
}

static gasi_actor *use_owner(gas_world *world, gas_actor actor, const store_def *store) {
    gasi_tell_read(world, &store->def, actor);
    if (!store->desc.per_world) return gasi_use_actor(world, actor);
    if (!actor.id) return gasi_actor_in(world, 0);
    gasi_fail(world, GAS_ERROR_INVALID, "store '%s' is the world's; pass a zero actor",
              store->def.name);
    return NULL;
}

static const store_def *use_store(gas_world *world, gas_store store) {
    return gasi_use_world(world) ? gasi_use_def(world, GAS_KIND_STORE, store.id) : NULL;
}

const void *gas_store_read(gas_world *world, gas_actor actor, gas_store store) {
    const store_def *def = use_store(world, store);
    const gasi_actor *owner = def ? use_owner(world, actor, def) : NULL;
    if (!owner) return NULL;
    const gasi_record *record = gasi_find_of(world, owner, GASI_STORES, def->def.id);
    return record ? gasi_state_of(def->def.layouts, record) : def->unedited;
}

void *gas_store_edit(gas_world *world, gas_actor actor, gas_store store) {
    const store_def *def = use_store(world, store);
    gasi_actor *owner = def ? use_owner(world, actor, def) : NULL;
    if (!owner || (world->rules && !gasi_prepare(world, 0))) return NULL;
    const gasi_record_layout *layout = def->def.layouts;
    gasi_record *record = gasi_find_of(world, owner, GASI_STORES, def->def.id);
    if (!record) {
        if (!gasi_prepare_record(world, owner, GASI_STORES, layout) ||
            !gasi_begin_even_on_proxy(world, owner))
            return NULL;
        GASI_RECORD(world, GASI_DO_MAKE_STORE, actor, .what = store.id);
        record = gasi_record_create(world, owner, GASI_STORES, &def->def, layout);
        if (gasi_end(world, GAS_OK) != GAS_OK || !record) return NULL;
    }
    gasi_touch(world, owner);
    gasi_hand_out(world, GASI_STORES, record);
    return gasi_state_of(layout, record);
}
