/* Local-only abilities. The server's image has none of what they make, so that is lifted off an
 * actor before a correction and put back after the replay, at the time that it was lifted. */
#include "abilities/runs.h"
#include "abilities/specs.h"
#include "abilities/tasks/tasks.h"
#include "effects/loading.h"
#include "net/client/client.h"
#include "net/lineage.h"
#include "world/tag_counts.h"

bool gasi_defines_local_only(const gas_world *world) {
    for (uint32_t id = 1; id <= world->defs->kinds[GAS_KIND_ABILITY].count; id++)
        if (gasi_is_local_ability(world, id)) return true;
    return false;
}

/* Takes all of its records out of the indexes and off the schedules. */
static void unindex(gas_world *world, gasi_actor *actor) {
    gasi_forget_actor(world, actor);
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++)
        if (world->defs->lists[list]->type == GASI_LIST_INDEX) gasi_free_list(world, actor, list);
}

void gasi_set_local_aside(gas_client *client, gasi_actor *actor) {
    gas_world *world = client->side.world;
    const size_t first = client->kept.count;
    for (unsigned list = 0; client->has_local_only && list < GASI_LIST_COUNT; list++) {
        if (world->defs->lists[list]->type != GASI_LIST_RECORDS) continue;
        GASI_EACH(gasi_record, record, world, actor, list) {
            gasi_kept_record *kept =
                gasi_is_local(world, actor, list, record)
                    ? gasi_side_push(&client->side, &client->kept, sizeof *kept)
                    : NULL;
            if (kept)
                *kept = (gasi_kept_record){
                    actor->handle, {record->serial, record->self, record->def}, list};
        }
    }
    if (client->kept.count == first) return;
    unindex(world, actor);
    for (size_t i = first; i < client->kept.count; i++) {
        const gasi_kept_record *kept = (gasi_kept_record *)client->kept.items + i;
        gasi_unlist_record(world, actor, kept->list, gasi_at(&world->heap, kept->entry.record));
    }
    /* What is left may lean on what has gone, so nothing must look at it again. */
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++)
        if (world->defs->lists[list]->type == GASI_LIST_RECORDS) gasi_free_list(world, actor, list);
}

static void discard(gas_world *world, const gasi_kept_record *kept) {
    const gasi_layout *layout = &gasi_layout_of(world, kept->list, kept->entry.def)->all;
    gasi_free_fields(world, layout, gasi_at(&world->heap, kept->entry.record));
    gasi_heap_give(&world->heap, kept->entry.record, layout->size);
}

/* The spec is the server's, but its state and its buffered press are this side's. */
static bool take_spec(gas_world *world, const gasi_actor *actor, const gasi_kept_record *kept) {
    const gasi_ability_spec *old = gasi_at(&world->heap, kept->entry.record);
    const gasi_record_layout *layout = gasi_layout_of(world, GASI_SPECS, kept->entry.def);
    gasi_ability_spec *spec = gasi_find(world, actor, GASI_SPECS, kept->entry.serial);
    if (!spec || spec->record.def != kept->entry.def) return false;
    spec->buffered_until = old->buffered_until;
    spec->buffered_target = old->buffered_target;
    spec->told = true; /* Marks it as one that is not new. */
    if (layout->state_size)
        memcpy(gasi_state_of(layout, &spec->record), gasi_state_of(layout, &old->record),
               layout->state_size);
    return true;
}

static void make_timely(const gas_world *world, const gasi_actor *actor, unsigned list,
                        gasi_record *record) {
    const gasi_layout *special = &gasi_layout_of(world, list, record->def)->special;
    for (size_t i = 0; i < special->count; i++) {
        gasi_timer *timer = (void *)((char *)record + special->fields[i].offset);
        if (special->fields[i].type != GASI_FIELD_TIMER || timer->clock == GASI_STEP_CLOCK)
            continue;
        const gas_time now = gasi_clock_now(world, actor, timer->clock);
        if (timer->due < now) timer->due = now;
    }
}

static bool relist(gas_world *world, gasi_actor *actor, const gasi_kept_record *kept) {
    gasi_record *record = gasi_at(&world->heap, kept->entry.record);
    if (actor->serial < record->serial) actor->serial = record->serial;
    gasi_entry *entry = gasi_insert(world, gasi_open_list(world, actor, kept->list),
                                    gasi_count(world, actor, kept->list), sizeof *entry);
    if (entry) *entry = kept->entry;
    make_timely(world, actor, kept->list, record);
    return entry;
}

/* One that the server lacks stays if a local-only effect grants it, or until its runs have been
 * ended by the ordinary means. A mispredicted grant may have lost its serial to another. */
static bool relist_spec(gas_world *world, gasi_actor *actor, const gasi_kept_record *kept) {
    gasi_ability_spec *spec = gasi_at(&world->heap, kept->entry.record);
    spec->told = true;
    spec->withdrawn = spec->granted_by <= GASI_LOCAL_SERIALS ||
                      !gasi_find(world, actor, GASI_EFFECTS, spec->granted_by);
    if (spec->withdrawn && !spec->runs) return false;
    if (gasi_find(world, actor, GASI_SPECS, spec->record.serial)) {
        spec->record.serial = ++actor->serial;
        GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
            if (run->spec_record == spec->record.self) run->spec = spec->record.serial;
    }
    if (actor->serial < spec->record.serial) actor->serial = spec->record.serial;
    const gasi_entry *entries = gasi_rows(world, actor, GASI_SPECS);
    size_t place = gasi_count(world, actor, GASI_SPECS);
    while (place && entries[place - 1].serial > spec->record.serial)
        place--;
    gasi_entry *entry =
        gasi_insert(world, gasi_open_list(world, actor, GASI_SPECS), place, sizeof *entry);
    if (entry) *entry = (gasi_entry){spec->record.serial, spec->record.self, spec->record.def};
    return entry;
}

/* With nothing listening, since the host and the world have heard of all this before. */
static void fit_in(gas_client *client, gasi_actor *actor) {
    gas_world *world = client->side.world;
    gasi_loading loading = {.world = world, .arena.memory = &client->side.memory};
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (world->defs->modules[i]->mend) world->defs->modules[i]->mend(&loading, actor);
    client->side.out_of_memory |= loading.out_of_memory;
    gasi_free_orphans(&loading);
    gasi_end_loading(&loading);
    gasi_index_actor(world, actor);
    const uint64_t listening = actor->listening;
    const uint64_t heard_elsewhere = world->root.heard_elsewhere;
    actor->listening = world->root.heard_elsewhere = 0;
    gasi_recount_tags(world, actor, &client->recount);
    gasi_recompute_attributes(world, actor);
    actor->listening = listening;
    world->root.heard_elsewhere = heard_elsewhere;
}

/* Gives the end of this actor's records. */
static size_t bring_back(gas_client *client, size_t first) {
    gas_world *world = client->side.world;
    const gasi_kept_record *kept = client->kept.items;
    gasi_actor *actor = gasi_actor_of(world, kept[first].actor);
    bool any = false;
    size_t end = first;
    for (; end < client->kept.count && kept[end].actor.id == kept[first].actor.id; end++) {
        if (kept[end].list == GASI_SPECS) continue;
        if (actor && !any) unindex(world, actor);
        any = actor != NULL;
        if (!actor || !relist(world, actor, &kept[end])) discard(world, &kept[end]);
    }
    for (const gasi_kept_record *spec = kept + first; spec < kept + end; spec++) {
        if (spec->list != GASI_SPECS) continue;
        if (!actor || take_spec(world, actor, spec) || !any || !relist_spec(world, actor, spec))
            discard(world, spec);
    }
    if (any && !world->failed) fit_in(client, actor);
    return end;
}

void gasi_bring_local_back(gas_client *client) {
    gas_world *world = client->side.world;
    if (!client->kept.count || !gasi_begin(world, NULL)) {
        client->kept.count = 0;
        return;
    }
    world->chain.origin = NULL;
    client->mode = GASI_LOADING;
    for (size_t i = 0; i < client->kept.count && !world->failed;)
        i = bring_back(client, i);
    client->kept.count = 0;
    gasi_end(world, GAS_OK);
    client->mode = GASI_GOING_ON;
}

/* ---- What only the server has done ---- */

void gasi_keep_for_local(gas_client *client, const gas_notice *notice) {
    if (client->has_local_only && !gasi_has_trait(notice->kind, GASI_TRAIT_FIRST_HAND) &&
        gas_client_standing_of(client, notice->actor) == GAS_OWNED)
        gasi_side_keep(&client->side, &client->for_local, notice);
}

static bool is_local_record(const gas_world *world, unsigned list, const gasi_record *record) {
    return gasi_is_local(world, gasi_owner_of(world, record), list, record);
}

/* A passive that the server has granted starts here, and a stun that it has sent cancels here. The
 * server itself tells the host of what it has revoked. */
static void catch_up(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS) {
        if (!gasi_is_local_ability(world, spec->record.def)) continue;
        if (spec->withdrawn) {
            gasi_record_end(world, actor, GASI_SPECS, &spec->record);
            gasi_end_runs_of(world, actor, spec, GAS_END_REVOKED);
            continue;
        }
        if (!spec->told) gasi_trigger_on_grant(world, actor, spec);
        spec->told = false;
        gasi_index_spec(world, actor, spec);
    }
    /* The tags of its local records were put back with no word to what follows them. */
    actor->unsettled = actor->tags_moved = actor->serial > GASI_LOCAL_SERIALS;
    gasi_settle(world, actor);
}

void gasi_wake_local(gas_client *client) {
    gas_world *world = client->side.world;
    if (!client->has_local_only || !gasi_begin(world, NULL)) return;
    world->chain.origin = NULL;
    world->chain.key = gasi_new_key(client);
    for (size_t i = 0; i < client->known.count; i++) {
        gasi_actor *actor = gasi_seated(world, gasi_known_at(client, i));
        if (actor && gas_client_standing_of(client, actor->handle) == GAS_OWNED)
            catch_up(world, actor);
    }
    for (size_t i = 0; i < client->for_local.notices.count; i++) {
        const gas_notice *notice = (gas_notice *)client->for_local.notices.items + i;
        const uint64_t subject = notice->effect.id ? notice->effect.id : notice->ability.id;
        gasi_actor *actor = gasi_actor_of(world, notice->actor);
        if (!actor) continue;
        gasi_tell_tasks(world, actor, notice, gasi_any_def(world->defs, subject), false,
                        is_local_record);
        gasi_tell_specs(world, actor, notice, is_local_record);
    }
    gasi_end(world, GAS_OK);
    gasi_clear_outbox(&client->for_local);
}
