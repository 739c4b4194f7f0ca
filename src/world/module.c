/* The world's own lists and hooks. */
#include "world/actors.h"
#include "world/component.h"
#include "world/contexts.h"
#include "world/formulas/link.h"
#include "world/items.h"
#include "world/journal.h"
#include "world/listeners.h"
#include "world/loading.h"
#include "world/random.h"
#include "world/selection.h"
#include "world/stores.h"
#include "world/tag_counts.h"
#include "world/teams.h"

/* Granted tags are counted again. */
static bool is_loose(const void *row) {
    return ((const gasi_tag_row *)row)->loose;
}

static const gasi_list_kind LISTS[] = {
    {GASI_TAGS, "tags", .type = GASI_LIST_ROWS, .row = &GASI_TAG_ROW, .matters = is_loose},
    {GASI_CLOCKS, "clocks", .type = GASI_LIST_ROWS, .row = &GASI_CLOCK_ROW},
    {GASI_LISTENERS, "listeners", .type = GASI_LIST_ROWS, .row = &GASI_LISTENER_ROW},
    {GASI_STORES, "stores", .type = GASI_LIST_RECORDS, .row = &GASI_STORE, .kind = GAS_KIND_STORE,
     .on_world = true},
    {GASI_COMPONENT, "component", .type = GASI_LIST_ROWS, .row = &GASI_COMPONENT_ROW},
    {GASI_DEPENDENTS, "dependents", .type = GASI_LIST_INBOUND, .row = &GASI_INDEX_PAGE},
    {GASI_DICE_STREAMS, "dice", .type = GASI_LIST_ROWS, .row = &GASI_STREAM_ROW, .on_world = true},
    {GASI_FIXED_ROLLS, "fixed_rolls", .type = GASI_LIST_ROWS, .row = &GASI_FIXED_ROLL_ROW,
     .on_world = true, .rare = true},
    {GASI_ALLEGIANCE, "allegiance", .type = GASI_LIST_ROWS, .row = &GASI_ALLEGIANCE_ROW,
     .rare = true},
    {GASI_RELATIONS, "relations", .type = GASI_LIST_ROWS, .row = &GASI_RELATION_ROW,
     .on_world = true, .rare = true},
    {GASI_OWNED, "owned", .type = GASI_LIST_INBOUND, .row = &GASI_INDEX_PAGE},
};

static void link_world(gasi_linker *linker) {
    gas_defs *defs = linker->defs;
    defs->context_layout = gasi_link_layout(linker, &GASI_CONTEXT, NULL, &defs->context);
    gasi_link_each(linker, GAS_KIND_STORE, gasi_link_store);
    gasi_link_each(linker, GAS_KIND_COMMAND, gasi_link_command);
    gasi_link_listeners(linker);
    gasi_link_teams(linker);
}

static void mend(gasi_loading *loading, gasi_actor *actor) {
    gasi_mend_tags(loading->world, actor);
    gasi_mend_listeners(loading->world, actor);
    gasi_mend_stores(loading, actor);
    gasi_mend_allegiance(loading->world, actor);
    gasi_mend_relations(loading->world, actor);
}

static void adopt(gas_world *world, gasi_actor *actor) {
    gasi_break_circle_of_owners(world, actor);
    gasi_follow_owner(world, actor);
}

static void conclude(gasi_loading *loading, gasi_actor *actor) {
    gasi_break_circle_of_owners(loading->world, actor);
}

static void forget(gas_world *world, gasi_actor *actor) {
    gasi_index_owner(world, actor, false);
}

static void index_actor(gas_world *world, gasi_actor *actor) {
    gasi_index_tags(world, actor);
    gasi_index_listeners(world, actor);
    gasi_index_owner(world, actor, true);
    if (gasi_has_tag_followers(world, actor)) actor->listening |= GASI_LISTEN_SETTLE;
    if (world->columns && actor->handle.id) gasi_update_columns(world, actor, 0);
}

static const char *validate(gas_world *world, gasi_actor *actor) {
    const char *fault = gasi_validate_tags(world, actor);
    if (!fault) fault = gasi_validate_allegiance(world, actor);
    return fault ? fault : gasi_validate_followers(world, actor);
}

const gasi_module GASI_WORLD_MODULE = {.place = GASI_MODULE_WORLD,
                                       .lists = LISTS,
                                       .list_count = GASI_COUNT(LISTS),
                                       .inputs = &GASI_WORLD_INPUTS,
                                       .link = link_world,
                                       .hear = gasi_tell_listeners,
                                       .name_items = gasi_name_stored_items,
                                       .index = index_actor,
                                       .destroy = gasi_leave_owned,
                                       .forget = forget,
                                       .adopt = adopt,
                                       .mend = mend,
                                       .conclude = conclude,
                                       .validate = validate};
