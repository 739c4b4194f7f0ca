/* Making the world what the server last said. Only actors that it has changed, or that have changed
 * here, are loaded again. None is indexed until all are in place. */
#include "effects/attributes.h"
#include "net/client/client.h"
#include "world/timers.h"

static bool stays(const gasi_known *known, const gasi_actor *actor) {
    return !known->slot || (known->present && actor->handle.id == known->handle.id);
}

static bool needs_loading(const gas_client *client, const gasi_known *known,
                          const gasi_actor *actor) {
    return known->changed || !known->present || !actor || !actor->proxy ||
           actor->stamp > client->stamp;
}

static void clear_out(gas_client *client, gasi_known *known) {
    gas_world *world = client->side.world;
    gasi_actor *actor = gasi_seated(world, known);
    known->changed = needs_loading(client, known, actor);
    known->reviewed = known->changed || known->cues.count != known->sent_cues;
    known->cues.count = known->sent_cues = known->changed ? 0 : known->sent_cues;
    if (!actor || !known->changed) return;
    if (!actor->proxy && known->standing == GAS_OWNED && stays(known, actor))
        gasi_set_local_aside(client, actor);
    gasi_empty_actor(world, actor);
    gasi_unfile_key(world, actor);
    actor->listening = 0;
    if (!stays(known, actor))
        gasi_retire_actor(world, actor);
    else if (!gasi_start_named_clocks(world, actor))
        gasi_no_memory(world);
}

static void seat(gas_world *world, const gasi_known *known) {
    if (!known->present || gasi_seated(world, known)) return;
    gasi_actor *actor = gasi_make_room_for_actor(world) ? gasi_allocate_actor(world) : NULL;
    if (!actor || !gasi_seat_actor(world, actor, known->handle)) gasi_no_memory(world);
}

static gasi_view fullest_view_of(const gasi_known *known) {
    if (known->standing == GAS_OWNED) return GASI_OWNERS_VIEW;
    return known->standing == GAS_PREDICTED ? GASI_PREDICTORS_VIEW : GASI_FULL_VIEW;
}

static void load(gas_client *client, gasi_loading *loading, gasi_known *known) {
    gasi_actor *actor = known->changed ? gasi_seated(loading->world, known) : NULL;
    if (!actor) return;
    const gasi_view view = fullest_view_of(known);
    actor->proxy = view == GASI_FULL_VIEW;
    const gasi_in image = known->present ? gasi_in_from(&known->image) : gasi_in_of(NULL, 0);
    const gas_status status = gasi_load_image(loading, actor, image, view, &known->cues);
    known->sent_cues = known->cues.count;
    if (status == GAS_ERROR_NO_MEMORY)
        client->side.out_of_memory = true;
    else if (status != GAS_OK)
        gasi_end_connection(&client->standing, GAS_BROKEN, "an actor could not be read");
}

/* An attribute that was not for this audience has its initial base here, and its modifiers. One
 * that was may have a secret modifier or bound, and then the client's sums do not give its value.
 */
static void work_out(const gas_world *world, const gasi_actor *actor, const gasi_attribute_def *def,
                     gasi_attribute_row *row, gas_audience audience) {
    if (def->def.audience <= audience) {
        row->unpredictable =
            gasi_aggregate(world, actor, def, row, NULL) != row->current ||
            (!def->desc.meta && gasi_clamp(world, actor, def, row->base) != row->base);
        return;
    }
    if (!def->desc.meta) row->base = gasi_clamp(world, actor, def, row->base);
    row->current = gasi_aggregate(world, actor, def, row, NULL);
}

/* Bounds first. */
static void work_out_secrets(const gas_world *world, const gasi_actor *actor,
                             gas_audience audience) {
    gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    for (size_t depth = 1, left = gasi_count(world, actor, GASI_ATTRIBUTES); left; depth++) {
        for (size_t i = 0; i < gasi_count(world, actor, GASI_ATTRIBUTES); i++) {
            const gasi_attribute_def *def =
                gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, rows[i].attribute);
            left -= def->bound_depth == depth;
            if (def->bound_depth == depth) work_out(world, actor, def, &rows[i], audience);
        }
    }
}

static void index_actor(gas_client *client, gasi_known *known) {
    gas_world *world = client->side.world;
    gasi_actor *actor = known->changed ? gasi_seated(world, known) : NULL;
    known->changed = false;
    if (!actor) return;
    /* Nothing listens yet. The counts are right unless the server lies, and are then made so. */
    const uint64_t listening = actor->listening;
    actor->listening = 0;
    if (!actor->proxy) gasi_recount_tags(world, actor, &client->recount);
    actor->listening = listening;
    gasi_index_actor(world, actor);
    if (actor->proxy || world->failed) return;
    work_out_secrets(world, actor, known->standing == GAS_OWNED ? GAS_FOR_OWNER : GAS_FOR_EVERYONE);
}

static void set_time(gas_client *client) {
    gas_world *world = client->side.world;
    gasi_schedule_at(world, 0)->now = client->frame_time;
    client->side.station.shown = client->frame_time;
    world->root.order = GASI_FIRST_PREDICTED_AGE;
    /* A keyed spawn's identity must be the same in every replay. */
    world->root.destroyed = 0;
    gasi_refresh_caches(world);
}

static void replace_actors(gas_client *client, gasi_loading *loading) {
    gas_world *world = client->side.world;
    gasi_known *own = gasi_know(client, 0);
    if (!own) return;
    for (size_t i = 0; i < client->known.count; i++)
        clear_out(client, gasi_known_at(client, i));
    if (world->failed) return;
    set_time(client);
    for (size_t i = 0; i < client->known.count && !world->failed; i++)
        seat(world, gasi_known_at(client, i));
    /* The world's own has the named clocks, which the others' timers are on. */
    load(client, loading, own);
    for (size_t i = 0; i < client->known.count; i++)
        if (gasi_known_at(client, i) != own) load(client, loading, gasi_known_at(client, i));
    for (size_t i = 0; i < client->known.count; i++)
        index_actor(client, gasi_known_at(client, i));
}

void gasi_rewind(gas_client *client) {
    gas_world *world = client->side.world;
    if (!client->recount.ids &&
        !gasi_start_recount(world, &client->tally_arena, &client->recount)) {
        client->recount.ids = NULL;
        client->side.out_of_memory = true;
    }
    if (client->side.out_of_memory || !gasi_begin(world, NULL)) {
        client->side.out_of_memory = true;
        return;
    }
    const gasi_client_mode mode = client->mode;
    const gas_time shown = client->side.station.shown;
    gasi_loading loading = {.world = world, .arena = client->arena};
    gasi_arena_reset(&loading.arena);
    client->mode = GASI_LOADING;
    world->chain.origin = NULL;
    world->root.heard_elsewhere = 0;
    for (size_t i = 0; i < client->spawns.count; i++)
        ((gasi_spawn *)client->spawns.items)[i].made = false;
    replace_actors(client, &loading);
    world->root.heard_elsewhere |= world->defs->global_listening;
    client->arena = loading.arena;
    loading.arena = (gasi_arena){.memory = &client->side.memory};
    gasi_end_loading(&loading);
    if (shown > client->frame_time) client->side.station.shown = shown;
    client->mode = mode;
    client->stamp = gas_world_stamp(world);
    gasi_end(world, GAS_OK);
}
