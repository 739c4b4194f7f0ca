/* Which team an actor is on, and who owns it. */
#include "world/teams.h"

#include "world/formulas/followers.h"
#include "world/journal.h"
#include "world/notices.h"

GASI_LAYOUT(GASI_ALLEGIANCE_ROW, gasi_allegiance, GASI_PLAIN(gasi_allegiance, owner, ACTOR),
            GASI_PLAIN(gasi_allegiance, team, UINT), GASI_PLAIN(gasi_allegiance, own, UINT),
            GASI_PLAIN(gasi_allegiance, inherited, UINT),
            GASI_PLAIN(gasi_allegiance, is_imposed, BOOL));

gas_team gas_team_named(const char *name) {
    const uint64_t key = gas_key_named(name);
    const size_t length = gasi_slice_of(name).length;
    const bool is_number = !length || (length <= 9 && strspn(name, "0123456789") == length);
    return (gas_team){is_number ? (uint32_t)key : (uint32_t)(gasi_mix(key) >> 32) | 1U << 31};
}

/* NULL when out of memory. */
static gasi_allegiance *edit(gas_world *world, gasi_actor *actor) {
    gasi_touch(world, actor);
    if (gasi_count(world, actor, GASI_ALLEGIANCE)) return gasi_rows(world, actor, GASI_ALLEGIANCE);
    gasi_allegiance *row =
        gasi_insert(world, gasi_open_list(world, actor, GASI_ALLEGIANCE), 0, sizeof *row);
    return row ? memset(row, 0, sizeof *row) : NULL;
}

/* ---- Chains of owners ----
 * A load under way, or a server that lies, can make a circle, so no walk is longer than there are
 * actors. */

const gasi_actor *gasi_credit_for(const gas_world *world, const gasi_actor *actor) {
    for (uint32_t left = world->root.actor_count; left && gasi_master_of(world, actor); left--)
        actor = gasi_master_of(world, actor);
    return actor;
}

bool gasi_is_owned_by(const gas_world *world, const gasi_actor *actor, const gasi_actor *owner) {
    for (uint32_t left = world->root.actor_count; left && actor; left--) {
        actor = gasi_master_of(world, actor);
        if (actor == owner) return true;
    }
    return false;
}

/* An owner may come and go while this stays, so it has only slots. */
static gasi_index_row place_in_index(const gas_world *world, const gasi_actor *actor) {
    return (gasi_index_row){gasi_slot_of(gasi_allegiance_of(world, actor)->owner),
                            gasi_slot_of(actor->handle), 0, actor->self};
}

void gasi_index_owner(gas_world *world, gasi_actor *actor, bool present) {
    if (gasi_allegiance_of(world, actor)->owner.id)
        gasi_set_indexed(world, gasi_actor_in(world, 0), GASI_OWNED, place_in_index(world, actor),
                         present);
}

gasi_actor *gasi_next_owned(const gas_world *world, const gasi_actor *owner, uint32_t after_slot) {
    gasi_index_row row = {gasi_slot_of(owner->handle), after_slot, 0, 0};
    while (gasi_index_next(world, gasi_actor_in(world, 0), GASI_OWNED, &row, row.key + 1)) {
        gasi_actor *owned = gasi_at(&world->heap, row.record);
        if (gasi_actor_of(world, gasi_allegiance_of(world, owned)->owner) == owner) return owned;
    }
    return NULL;
}

/* The next of all that `root` owns at any depth, each before what it owns. NULL after the last. */
static gasi_actor *next_below(const gas_world *world, const gasi_actor *root,
                              const gasi_actor *actor) {
    uint32_t after = 0;
    while (actor) {
        gasi_actor *next = gasi_next_owned(world, actor, after);
        if (next == root) next = gasi_next_owned(world, actor, gasi_slot_of(root->handle));
        if (next || actor == root) return next;
        after = gasi_slot_of(actor->handle);
        actor = gasi_actor_of(world, gasi_allegiance_of(world, actor)->owner);
    }
    return NULL;
}

/* ---- Changes ---- */

static void put_on_team(gas_world *world, gasi_actor *actor, uint32_t team) {
    const uint32_t old = gasi_team_of(world, actor).id;
    gasi_allegiance *row = team == old ? NULL : edit(world, actor);
    if (!row) return;
    row->team = team;
    gasi_publish(world, actor,
                 &(gas_notice){GAS_NOTICE_TEAM_CHANGED, .old_value = old, .value = team});
    gasi_tell_followers(world, actor, gasi_input_topic(GASI_CHANGES_WITH_TEAM, 0));
}

static void work_out_team(gas_world *world, gasi_actor *actor) {
    if (actor->proxy || actor->dying || !gasi_count(world, actor, GASI_ALLEGIANCE)) return;
    gasi_allegiance *row = gasi_rows(world, actor, GASI_ALLEGIANCE);
    const gasi_actor *owner = gasi_master_of(world, actor);
    if (owner && row->inherited != gasi_team_of(world, owner).id) {
        gasi_touch(world, actor);
        row->inherited = gasi_team_of(world, owner).id;
    }
    if (!row->is_imposed) put_on_team(world, actor, row->own ? row->own : row->inherited);
}

void gasi_follow_owner(gas_world *world, gasi_actor *actor) {
    for (gasi_actor *each = actor; each && !world->failed; each = next_below(world, actor, each)) {
        work_out_team(world, each);
        if (!each->dying)
            gasi_tell_followers(world, each, gasi_input_topic(GASI_CHANGES_WITH_RELATIONS, 0));
    }
}

bool gasi_give_owner(gas_world *world, gasi_actor *actor, gasi_actor *owner) {
    if (owner && (owner == actor || gasi_is_owned_by(world, owner, actor))) return false;
    if (!owner && !gasi_allegiance_of(world, actor)->owner.id) return true;
    gasi_allegiance *row = edit(world, actor);
    if (!row) return true;
    gasi_index_owner(world, actor, false);
    row->owner = owner ? owner->handle : (gas_actor){0};
    if (owner) row->inherited = gasi_team_of(world, owner).id;
    gasi_index_owner(world, actor, true);
    gasi_follow_owner(world, actor);
    return true;
}

/* A dying actor sheds its effects, but what it owns is to keep the team that it had. */
void gasi_impose_team(gas_world *world, gasi_actor *actor, const gas_team *team) {
    const gasi_allegiance *now = gasi_allegiance_of(world, actor);
    const bool is_so = team ? now->is_imposed && now->team == team->id : !now->is_imposed;
    gasi_allegiance *row = is_so || actor->dying || actor->proxy ? NULL : edit(world, actor);
    if (!row) return;
    row->is_imposed = team;
    if (team) put_on_team(world, actor, team->id);
    gasi_follow_owner(world, actor);
}

void gasi_leave_owned(gas_world *world, gasi_actor *dying) {
    if (!gasi_count(world, gasi_actor_in(world, 0), GASI_OWNED)) return;
    gasi_follow_owner(world, dying);
    gasi_index_owner(world, dying, false);
}

/* ---- Loads ---- */

void gasi_mend_allegiance(gas_world *world, gasi_actor *actor) {
    if (!gasi_count(world, actor, GASI_ALLEGIANCE)) return;
    gasi_used_list(world, actor, GASI_ALLEGIANCE)->count = 1;
    gasi_allegiance *row = gasi_rows(world, actor, GASI_ALLEGIANCE);
    if (!row->is_imposed) row->team = row->own ? row->own : row->inherited;
}

void gasi_break_circle_of_owners(gas_world *world, gasi_actor *actor) {
    if (gasi_is_owned_by(world, actor, actor)) gasi_give_owner(world, actor, NULL);
}

const char *gasi_validate_allegiance(const gas_world *world, const gasi_actor *actor) {
    const gasi_allegiance *row = gasi_allegiance_of(world, actor);
    if (!row->is_imposed && row->team != (row->own ? row->own : row->inherited))
        return "its team is out of date";
    const gasi_actor *owner = gasi_master_of(world, actor);
    if (owner && gasi_next_owned(world, owner, gasi_slot_of(actor->handle) - 1) != actor)
        return "it would not hear of its owner's team";
    return NULL;
}

/* ---- The game's calls ---- */

gas_status gas_set_team(gas_world *world, gas_actor actor, gas_team team) {
    gasi_actor *member = gasi_use_actor(world, actor);
    if (!member || !gasi_begin(world, member)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_TEAM, actor, .count = team.id);
    gasi_allegiance *row = edit(world, member);
    if (row) row->own = team.id;
    gasi_follow_owner(world, member);
    return gasi_end(world, GAS_OK);
}

gas_team gas_team_of(gas_world *world, gas_actor actor) {
    const gasi_actor *member = gasi_use_actor(world, actor);
    return member ? gasi_team_of(world, member) : (gas_team){0};
}

gas_status gas_set_owner(gas_world *world, gas_actor actor, gas_actor owner) {
    gasi_actor *owned = gasi_use_actor(world, actor);
    gasi_actor *master = owned && owner.id ? gasi_use_actor(world, owner) : NULL;
    if (!owned || (owner.id && !master)) return gasi_status(world);
    if (master && (master == owned || gasi_is_owned_by(world, master, owned)))
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "an actor cannot be owned by itself, or by anything that it owns");
    if (!gasi_begin(world, owned)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_OWNER, actor, .target = owner);
    gasi_give_owner(world, owned, master);
    return gasi_end(world, GAS_OK);
}

gas_actor gas_owner_of(gas_world *world, gas_actor actor) {
    const gasi_actor *owned = gasi_use_actor(world, actor);
    const gasi_actor *owner = owned ? gasi_master_of(world, owned) : NULL;
    return owner ? owner->handle : (gas_actor){0};
}

gas_actor gas_next_owned(gas_world *world, gas_actor owner, gas_actor after) {
    const gasi_actor *master = gasi_use_actor(world, owner);
    const gasi_actor *next = master ? gasi_next_owned(world, master, gasi_slot_of(after)) : NULL;
    return next ? next->handle : (gas_actor){0};
}

gas_actor gas_credit_for(const gas_world *world, gas_actor actor) {
    const gasi_actor *doer = world ? gasi_actor_of(world, actor) : NULL;
    return doer ? gasi_credit_for(world, doer)->handle : actor;
}
