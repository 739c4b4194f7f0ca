/* The world's own lists and hooks. */
#include "world/actors.h"
#include "world/columns.h"
#include "world/conditions.h"
#include "world/events.h"
#include "world/listeners.h"
#include "world/stores.h"
#include "world/tag_counts.h"

static const gasi_list_kind LISTS[GASI_WORLD_LISTS] = {
    [GASI_TAGS] = {.name = "tags", .type = GASI_LIST_ROWS, .row = &GASI_TAG_ROW},
    [GASI_CLOCKS] = {.name = "clocks", .type = GASI_LIST_ROWS, .row = &GASI_CLOCK_ROW},
    [GASI_LISTENERS] = {.name = "listeners", .type = GASI_LIST_ROWS, .row = &GASI_LISTENER_ROW},
    [GASI_STORES] = {.name = "stores", .type = GASI_LIST_RECORDS, .kind = GAS_KIND_STORE},
};

static void link_world(gasi_linker *linker) {
    gas_defs *defs = linker->defs;
    defs->context_layout = gasi_link_layout(linker, &GASI_CONTEXT, 0, &defs->context);
    gasi_link_each(linker, GAS_KIND_CONDITION, gasi_link_condition);
    gasi_link_each(linker, GAS_KIND_STORE, gasi_link_store);
    gasi_link_listeners(linker);
}

static void adopt(gas_world *world, gasi_actor *actor) {
    gasi_index_tags(world, actor);
    gasi_index_listeners(world, actor);
    if (world->columns) gasi_update_columns(world, actor, 0);
}

const gasi_module GASI_WORLD_MODULE = {.lists = LISTS,
                                       .list_count = GASI_COUNT(LISTS),
                                       .link = link_world,
                                       .hear = gasi_tell_listeners,
                                       .adopt = adopt};
