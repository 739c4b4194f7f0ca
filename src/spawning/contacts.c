/* Whom a mover is touching, and whom it is not to touch again. */
#include "spawning/movers.h"

#include "effects/pools.h"
#include "space/placements.h"
#include "world/actors.h"
#include "world/component.h"
#include "world/teams.h"

static gasi_contact *contacts_of(const gas_world *world, const gasi_mover *mover) {
    return gasi_vec_items(&world->heap, &mover->sense.contacts);
}

static gasi_contact *find_contact(const gas_world *world, const gasi_mover *mover,
                                  gas_actor other) {
    gasi_contact *contacts = contacts_of(world, mover);
    for (size_t i = 0; i < mover->sense.contacts.count; i++)
        if (contacts[i].actor.id == other.id) return &contacts[i];
    return NULL;
}

static void add_contact(gas_world *world, gasi_mover *mover, gas_actor other,
                        gasi_contact_state state) {
    gasi_vec *contacts = &mover->sense.contacts;
    gasi_contact *added = gasi_insert(world, contacts, contacts->count, sizeof *added);
    if (added) *added = (gasi_contact){other, (uint8_t)state};
}

static void announce(gas_world *world, gasi_actor *actor, gas_actor other,
                     gas_contact_change change) {
    gasi_publish(world, actor,
                 &(gas_notice){GAS_NOTICE_CONTACT, change, .source = other,
                               .position = gasi_component_of(world, actor)->placement.position});
}

/* ---- Whom it can touch ---- */

static bool is_related(gas_touchable whom, gas_relation relation) {
    if (whom == GAS_TOUCH_NON_ALLIES) return relation != GAS_ALLY;
    if (whom == GAS_TOUCH_ENEMIES) return relation == GAS_ENEMY;
    return whom == GAS_TOUCH_ANYONE || (whom == GAS_TOUCH_ALLIES && relation == GAS_ALLY);
}

/* That actor, or NULL if it is none that the mover touches. */
static gasi_actor *touchable(gas_world *world, const gasi_actor *actor, const gasi_sense *sense,
                             gas_actor handle) {
    gasi_actor *other = gasi_actor_of(world, handle);
    if (!other || other == actor ||
        !is_related((gas_touchable)sense->whom, gasi_relation_of(world, actor, other)) ||
        gasi_has_died(world, other))
        return NULL;
    const gasi_template_def *from = sense->is_of_move ? NULL : gasi_template_of(world, actor);
    if (!from || !from->touch.where) return other;
    const gasi_scope scope = {
        world, {gasi_master_of(world, actor), other}, .level = 1, .stacks = 1};
    return gasi_holds_in(&scope, other, from->touch.where) ? other : NULL;
}

const gasi_ranked_hit *gasi_first_contact(gas_world *world, const gasi_actor *actor,
                                          const gasi_mover *mover, const gas_hits *hits) {
    for (const gasi_ranked_hit *hit = hits->items; hit && hit < hits->items + hits->count; hit++)
        if (touchable(world, actor, &mover->sense, hit->target.actor) &&
            !find_contact(world, mover, hit->target.actor))
            return hit;
    return NULL;
}

typedef struct glance {
    const gas_world *world;
    const gasi_actor *actor;
    const gasi_mover *mover;
    bool is_clear;
} glance;

static void glance_at(const gasi_grid_entry *entry, void *user) {
    glance *at = user;
    const gasi_actor *other = gasi_at(&at->world->heap, entry->thing);
    if (!at->is_clear || other == at->actor) return;
    const gas_relation relation = gasi_relation_of(at->world, at->actor, other);
    at->is_clear = !is_related((gas_touchable)at->mover->sense.whom, relation) ||
                   find_contact(at->world, at->mover, other->handle);
}

bool gasi_is_way_clear(gas_world *world, const gasi_actor *actor, const gasi_mover *mover,
                       const gasi_ball *ball, gasi_wide travel) {
    glance at = {world, actor, mover, true};
    gasi_search_grid(gasi_actor_grid(world), ball, travel, glance_at, &at);
    return at.is_clear;
}

/* ---- Coming and going ---- */

/* Others move in jumps, at each beat or each frame of the host's. So one that goes the mover's way
 * may jump out of it and be met again. To be left, it must be as far off as the mover goes in this
 * many seconds. */
static const float LINGERS = 1.0F / 15;

/* The mover is a sphere. */
static bool is_still_inside(gas_world *world, const gasi_actor *actor, const gasi_mover *mover,
                            gas_vec3 at, const gasi_contact *contact) {
    const gasi_actor *other = gasi_actor_of(world, contact->actor);
    gasi_ball body;
    const float reach = mover->sense.shape.radius + mover->move.speed * LINGERS;
    return contact->state == GASI_INSIDE && other && gasi_body_of_actor(world, other, &body) &&
           gasi_distance(at, gasi_narrow(body.centre)) <= reach + (float)body.radius &&
           touchable(world, actor, &mover->sense, contact->actor);
}

static void find_lingerers(gas_world *world, const gasi_actor *actor, const gasi_mover *mover) {
    if (!mover->move.course || mover->sense.shape.kind != GAS_SHAPE_SPHERE) return;
    const gas_vec3 at = gasi_component_of(world, actor)->placement.position;
    gasi_contact *contacts = contacts_of(world, mover);
    for (size_t i = 0; i < mover->sense.contacts.count; i++)
        if (is_still_inside(world, actor, mover, at, &contacts[i]))
            contacts[i].state = GASI_LINGERING;
}

/* Keeps the contacts that linger, and those with the actors that are marked, and takes their marks
 * off. */
static void keep_marked(gas_world *world, gasi_actor *actor, gasi_mover *mover) {
    gasi_contact *contacts = contacts_of(world, mover);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mover->sense.contacts.count; i++) {
        gasi_contact contact = contacts[i];
        gasi_actor *other = gasi_actor_of(world, contact.actor);
        const bool is_inside = other && (other->marked || contact.state == GASI_LINGERING);
        if (contact.state == GASI_LINGERING) contact.state = GASI_INSIDE;
        if (other) other->marked = false;
        if (!is_inside && contact.state == GASI_INSIDE) {
            announce(world, actor, contact.actor, GAS_CONTACT_ENDED);
            if (mover->sense.once == GAS_ONCE_AN_ENTRY) continue;
            contact.state = GASI_SPENT;
        }
        if (other && contact.state != GASI_UNTOLD) contacts[kept++] = contact;
    }
    mover->sense.contacts.count = kept;
}

bool gasi_update_contacts(gas_world *world, gasi_actor *actor, gasi_mover *mover,
                          const gas_hits *hits, float skin) {
    /* A condition may search, which uses the marks too. So all are tested first. */
    find_lingerers(world, actor, mover);
    size_t near = 0;
    for (; near < hits->count && hits->items[near].distance <= skin; near++)
        if (!touchable(world, actor, &mover->sense, hits->items[near].target.actor))
            hits->items[near].target.actor = GASI_GONE_ACTOR;
    for (size_t i = 0; i < near; i++) {
        gasi_actor *other = gasi_actor_of(world, hits->items[i].target.actor);
        if (other) other->marked = true;
    }
    keep_marked(world, actor, mover);
    const uint32_t known = mover->sense.contacts.count;
    for (size_t i = 0; i < near; i++) {
        gasi_actor *other = gasi_actor_of(world, hits->items[i].target.actor);
        if (!other || !other->marked) continue;
        other->marked = false;
        add_contact(world, mover, other->handle, GASI_UNTOLD);
    }
    return mover->sense.contacts.count > known;
}

void gasi_end_contacts(gas_world *world, gasi_actor *actor, gasi_mover *mover) {
    keep_marked(world, actor, mover);
}

/* A condition may call the game's code, or report that it has no answer. */
bool gasi_do_contacts_hold(gas_world *world, const gasi_actor *actor, const gasi_mover *mover,
                           gas_vec3 at) {
    const gasi_template_def *from = gasi_template_of(world, actor);
    const bool has_condition = from && from->touch.where;
    const gasi_contact *contacts = contacts_of(world, mover);
    for (size_t i = 0; i < mover->sense.contacts.count; i++) {
        if (contacts[i].state == GASI_SPENT && gasi_actor_of(world, contacts[i].actor)) continue;
        if (has_condition || !is_still_inside(world, actor, mover, at, &contacts[i])) return false;
    }
    return true;
}

/* ---- Volleys. The world's own actor has the index of who is in which. ---- */

void gasi_index_volley(gas_world *world, const gasi_actor *actor, bool present) {
    const gasi_origin *origin = gasi_origin_of(world, actor);
    if (origin && origin->volley)
        gasi_set_indexed(
            world, gasi_actor_in(world, 0), GASI_VOLLEYS,
            (gasi_index_row){origin->volley, gasi_slot_of(actor->handle), .record = actor->self},
            present);
}

/* Start from a zeroed row. NULL after the last of the others. */
static gasi_mover *next_in_volley(const gas_world *world, const gasi_actor *actor,
                                  gasi_index_row *row) {
    const gasi_origin *origin = gasi_origin_of(world, actor);
    if (!origin || !origin->volley) return NULL;
    row->key = origin->volley;
    while (gasi_index_next(world, gasi_actor_in(world, 0), GASI_VOLLEYS, row, origin->volley + 1)) {
        const gasi_actor *other = gasi_at(&world->heap, row->record);
        gasi_mover *mover = other == actor ? NULL : gasi_mover_of(world, other);
        if (mover) return mover;
    }
    return NULL;
}

void gasi_join_volley(gas_world *world, gasi_actor *actor, gasi_mover *mover) {
    gasi_index_volley(world, actor, true);
    const gasi_mover *other = next_in_volley(world, actor, &(gasi_index_row){0});
    for (size_t i = 0; other && i < other->sense.contacts.count; i++)
        if (contacts_of(world, other)[i].state != GASI_UNTOLD)
            add_contact(world, mover, contacts_of(world, other)[i].actor, GASI_SPENT);
}

static void spend_for_volley(gas_world *world, const gasi_actor *actor, gas_actor touched) {
    gasi_index_row row = {0};
    for (gasi_mover *other; (other = next_in_volley(world, actor, &row));) {
        if (find_contact(world, other, touched)) continue;
        add_contact(world, other, touched, GASI_SPENT);
        gasi_touch(world, gasi_owner_of(world, &other->record));
    }
}

/* ---- Telling ---- */

/* From `*place` on, and then from the start, since reactions may have shortened the list. */
static gasi_contact *next_untold(const gas_world *world, const gasi_mover *mover, size_t *place) {
    const size_t count = mover->sense.contacts.count;
    for (size_t i = 0; i < count; i++) {
        gasi_contact *contact = &contacts_of(world, mover)[(*place + i) % count];
        if (contact->state != GASI_UNTOLD) continue;
        *place = (*place + i) % count;
        return contact;
    }
    return NULL;
}

/* Applies the specs that a spawned actor keeps. */
static void deliver(gas_world *world, const gasi_actor *actor, const gasi_actor *other) {
    gasi_ball theirs;
    gasi_ball_of_actor(world, other, &theirs);
    const gas_vec3 point = gasi_component_of(world, actor)->placement.position;
    const gas_target hit = {other->handle, GAS_TARGET_HIT, .point = point,
                            .normal = gas_vec3_direction(gasi_narrow(theirs.centre), point)};
    gas_effect_spec spec = {{0}, 0};
    while (!actor->dying && !other->dying &&
           (spec = gas_next_effect_spec(world, actor->handle, spec)).serial)
        gas_apply_effect_spec(world, other->handle, spec, &hit, NULL);
}

/* Runs the reactions. Gives the mover again, or NULL if they have ended it. */
static gasi_mover *react(gas_world *world, const gasi_mover *mover) {
    const gas_actor actor = gasi_owner_of(world, &mover->record)->handle;
    const uint64_t serial = mover->record.serial;
    gasi_flush(world);
    return world->failed ? NULL : gasi_record_of(world, GASI_MOVER, actor, serial);
}

gasi_mover *gasi_tell_contacts(gas_world *world, gasi_mover *mover) {
    size_t place = 0;
    for (gasi_contact *contact; mover && (contact = next_untold(world, mover, &place));) {
        gasi_actor *actor = gasi_owner_of(world, &mover->record);
        const gasi_actor *other = gasi_actor_of(world, contact->actor);
        if (!other || gasi_has_died(world, other)) {
            gasi_vec_remove(&world->heap, &mover->sense.contacts, place, sizeof *contact);
            continue;
        }
        contact->state = GASI_INSIDE;
        const bool is_last = mover->sense.left && !--mover->sense.left;
        spend_for_volley(world, actor, other->handle);
        announce(world, actor, other->handle, GAS_CONTACT_BEGAN);
        if (!mover->sense.is_of_move) deliver(world, actor, other);
        mover = react(world, mover);
        if (!mover || !is_last) continue;
        gasi_end_life(world, actor, GAS_REMOVED_EARLY);
        return gasi_is_live(&mover->record) ? mover : NULL;
    }
    return mover;
}
