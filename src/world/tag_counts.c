#include "world/tag_counts.h"

#include "world/formulas/followers.h"
#include "world/journal.h"
#include "world/loading.h"
#include "world/notices.h"
#include "world/selection.h"

GASI_LAYOUT(GASI_TAG_ROW, gasi_tag_row,
            GASI_SPECIAL(gasi_tag_row, tag, TAG_ID, .flags = GASI_VITAL),
            GASI_PLAIN(gasi_tag_row, loose, UINT, GASI_WITHIN(0, INT32_MAX)),
            GASI_PLAIN(gasi_tag_row, granted, UINT, GASI_WITHIN(0, INT32_MAX)));

/* The first row that is not below `id`. */
GASI_ALWAYS_INLINE gasi_tag_row *seek(gasi_tag_row *rows, size_t count, uint16_t id) {
    for (; GASI_UNLIKELY(count > GASI_HELD_LANES); count -= count / 2)
        if (rows[count / 2 - 1].tag < id) rows += count / 2;
    gasi_tag_row *row = rows + count;
    while (row != rows && row[-1].tag >= id)
        row--;
    return row;
}

/* NULL if it does not hold exactly that tag. */
static const gasi_tag_row *tag_row_of(const gas_world *world, const gasi_actor *actor,
                                      gas_tag tag) {
    gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    const gasi_tag_row *row = seek(rows, gasi_count(world, actor, GASI_TAGS), tag.id);
    return row < rows + gasi_count(world, actor, GASI_TAGS) && row->tag == tag.id ? row : NULL;
}

uint64_t gasi_tag_count(const gas_world *world, const gasi_actor *actor, gas_tag tag) {
    gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    const size_t count = gasi_count(world, actor, GASI_TAGS);
    uint64_t sum = 0;
    for (const gasi_tag_row *row = seek(rows, count, tag.id);
         row < rows + count && row->tag - tag.id < tag.span; row++)
        sum += (uint64_t)row->loose + row->granted;
    return sum;
}

bool gasi_has_without(const gas_world *world, const gasi_actor *actor, gas_tag tag, gasi_tags own) {
    size_t discounted = 0;
    for (size_t i = 0; i < own.count; i++)
        discounted += gas_tag_matches(own.items[i], tag);
    return discounted ? gasi_tag_count(world, actor, tag) > discounted
                      : gasi_has(world, actor, tag);
}

typedef struct holder {
    const gas_world *world;
    const gasi_actor *actor;
    gasi_tags own;
} holder;

static bool holder_has(const void *subject, gas_tag range) {
    const holder *h = subject;
    return gasi_has_without(h->world, h->actor, range, h->own);
}

GASI_NOINLINE static bool matches_slowly(const gas_world *world, const gasi_actor *actor,
                                         const gas_query *query, gasi_tags own) {
    if (!query->formula) return gasi_query_test(query, holder_has, &(holder){world, actor, own});
    gasi_scope scope = gasi_scope_of_actor(world, actor);
    scope.own = own;
    return gasi_evaluate_in(&scope, query->formula) != 0;
}

bool gasi_matches_without(const gas_world *world, const gasi_actor *actor, const gas_query *query,
                          gasi_tags own) {
    if (!own.count) return gasi_matches(world, actor, query);
    return matches_slowly(world, actor, query, own);
}

bool gasi_matches(const gas_world *world, const gasi_actor *actor, const gas_query *query) {
    const size_t count = gasi_count(world, actor, GASI_TAGS);
    if (GASI_UNLIKELY(!query->tabled || count > GASI_HELD_LANES))
        return matches_slowly(world, actor, query, (gasi_tags){0});
    unsigned lanes = gas_private_match_lanes(actor->held, query->firsts, query->spans);
    if (count > GAS_TAG_LANES)
        lanes |= gas_private_match_lanes(actor->held + GAS_TAG_LANES, query->firsts, query->spans);
    return gasi_query_answer(query, lanes);
}

void gasi_index_tags(const gas_world *world, gasi_actor *actor) {
    const gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    for (size_t i = 0; i < GASI_HELD_LANES; i++)
        actor->held[i] = i < gasi_count(world, actor, GASI_TAGS) ? rows[i].tag : 0;
}

static uint32_t add_counts(uint32_t a, uint32_t b) {
    return a + b < INT32_MAX ? a + b : INT32_MAX;
}

void gasi_mend_tags(const gas_world *world, gasi_actor *actor) {
    gasi_sort_rows(world, actor, GASI_TAGS, sizeof(uint16_t));
    gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    uint32_t kept = 0;
    for (size_t i = 0; i < gasi_count(world, actor, GASI_TAGS); i++) {
        const gasi_tag_row row = rows[i];
        if (kept && rows[kept - 1].tag == row.tag)
            rows[kept - 1] = (gasi_tag_row){row.tag, add_counts(rows[kept - 1].loose, row.loose),
                                            add_counts(rows[kept - 1].granted, row.granted)};
        else if (row.tag && (row.loose || row.granted))
            rows[kept++] = row;
    }
    actor->lists[GASI_TAGS].count = kept;
}

const char *gasi_validate_tags(gas_world *world, gasi_actor *actor) {
    const gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    const size_t count = gasi_count(world, actor, GASI_TAGS);
    size_t lanes = 0;
    for (size_t i = 0; i < GASI_HELD_LANES; i++)
        lanes += actor->held[i] != 0;
    for (size_t i = 0; i < count; i++) {
        if (!(rows[i].loose || rows[i].granted) || (i && rows[i - 1].tag >= rows[i].tag))
            return "its tags are out of order, or one has no count";
        if (!gasi_has(world, actor, (gas_tag){rows[i].tag, 1, world->tag_stamp})) lanes = SIZE_MAX;
    }
    return lanes == count || count > GASI_HELD_LANES ? NULL : "its index of tags is out of date";
}

/* Gives the lane after the last to the row that has been added. */
GASI_ALWAYS_INLINE void hold(gasi_actor *actor, size_t count, uint16_t id) {
    actor->lists[GASI_TAGS].count = (uint32_t)count + 1;
    if (count < GASI_HELD_LANES) actor->held[count] = id;
}

/* For one that has been taken out of `count` rows, which all had lanes. */
GASI_ALWAYS_INLINE void let_go(gasi_actor *actor, size_t count, uint16_t id) {
    const size_t last = count - 1;
    actor->lists[GASI_TAGS].count = (uint32_t)last;
    for (size_t lane = last; GASI_UNLIKELY(actor->held[last] != id);) {
        if (actor->held[--lane] != id) continue;
        actor->held[lane] = actor->held[last];
        break;
    }
    actor->held[last] = 0;
}

GASI_ALWAYS_INLINE void announce(gas_world *world, gasi_actor *actor, gas_tag tag, int64_t before,
                                 int64_t after) {
    if (GASI_UNLIKELY(actor->listening & GASI_LISTEN_SETTLE)) {
        const uint8_t uses = world->defs->settling_tags[tag.id];
        if (uses || actor->listening & GASI_LISTEN_EVERY_TAG) actor->unsettled = true;
        if (uses & GASI_TAG_IS_FOLLOWED) actor->tags_moved = true;
    }
    gas_notice *notice = gasi_notice(world, actor, gasi_tag_notice_kind(before, after));
    if (!notice) return;
    notice->tag = tag;
    notice->old_value = (double)before;
    notice->value = (double)after;
    gasi_announce(world, actor, notice, NULL);
}

GASI_NOINLINE static void change_tag(gas_world *world, gasi_actor *actor, gas_tag tag, int loose,
                                     int granted) {
    if (GASI_UNLIKELY(world->failed)) return;
    const int by = loose + granted;
    if (by > 0 && !gasi_make_room(world, &actor->lists[GASI_TAGS], sizeof(gasi_tag_row))) return;
    gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    gasi_tag_row *end = rows + gasi_count(world, actor, GASI_TAGS);
    gasi_tag_row *row = seek(rows, gasi_count(world, actor, GASI_TAGS), tag.id);
    const int64_t before =
        row != end && row->tag == tag.id ? (int64_t)row->loose + row->granted : 0;
    const size_t count = gasi_count(world, actor, GASI_TAGS);
    if (!before) {
        gasi_open_gap(row, end, sizeof *row);
        *row = (gasi_tag_row){tag.id, (uint32_t)loose, (uint32_t)granted};
        hold(actor, count, tag.id);
    } else if (before + by == 0) {
        gasi_close_gap(row, end, sizeof *row);
        if (count <= GASI_HELD_LANES)
            let_go(actor, count, tag.id);
        else if (--actor->lists[GASI_TAGS].count == GASI_HELD_LANES)
            gasi_index_tags(world, actor);
    } else {
        row->loose += (uint32_t)loose;
        row->granted += (uint32_t)granted;
    }
    gasi_touch(world, actor);
    if (world->columns && !(before && before + by)) gasi_update_columns(world, actor, tag.id);
    announce(world, actor, tag, before, before + by);
}

/* Most grants give a tag to an actor that has few and lacks it, and most revocations undo one. If
 * nothing has to grow and no selection has to follow, those two call nothing but gasi_announce. */
GASI_ALWAYS_INLINE bool needs_a_call(const gas_world *world) {
    return GASI_UNLIKELY(world->failed) || GASI_UNLIKELY(world->columns) ||
           GASI_UNLIKELY(world->outbox.notices.count == world->outbox.notices.capacity);
}

/* Takes back the moves that made a gap at `row`, and goes the general way. */
GASI_NOINLINE static void grant_again(gas_world *world, gasi_actor *actor, gas_tag tag,
                                      gasi_tag_row *row) {
    gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    gasi_close_gap(row, rows + gasi_count(world, actor, GASI_TAGS) + 1, sizeof *row);
    change_tag(world, actor, tag, 0, 1);
}

void gasi_grant_tag(gas_world *world, gasi_actor *actor, gas_tag tag) {
    const size_t count = gasi_count(world, actor, GASI_TAGS);
    if (GASI_UNLIKELY(count >= GASI_HELD_LANES) ||
        GASI_UNLIKELY(count == actor->lists[GASI_TAGS].capacity) || needs_a_call(world)) {
        change_tag(world, actor, tag, 0, 1);
        return;
    }
    gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    gasi_tag_row *row = rows + count;
    for (; row != rows && row[-1].tag > tag.id; row--)
        memcpy(row, row - 1, sizeof *row);
    if (GASI_UNLIKELY(row != rows && row[-1].tag == tag.id)) {
        grant_again(world, actor, tag, row);
        return;
    }
    *row = (gasi_tag_row){tag.id, 0, 1};
    hold(actor, count, tag.id);
    GASI_ASSUME(world->outbox.notices.count != world->outbox.notices.capacity);
    announce(world, actor, tag, 0, 1);
}

void gasi_revoke_tag(gas_world *world, gasi_actor *actor, gas_tag tag) {
    const size_t count = gasi_count(world, actor, GASI_TAGS);
    if (GASI_UNLIKELY(count > GASI_HELD_LANES) || needs_a_call(world)) {
        change_tag(world, actor, tag, 0, -1);
        return;
    }
    gasi_tag_row *last = (gasi_tag_row *)gasi_rows(world, actor, GASI_TAGS) + count - 1;
    gasi_tag_row *row = last;
    while (row->tag != tag.id)
        row--;
    if (GASI_UNLIKELY(row->loose + row->granted != 1)) {
        change_tag(world, actor, tag, 0, -1);
        return;
    }
    for (; row != last; row++)
        memcpy(row, row + 1, sizeof *row);
    let_go(actor, count, tag.id);
    GASI_ASSUME(world->outbox.notices.count != world->outbox.notices.capacity);
    announce(world, actor, tag, 1, 0);
}

void gasi_grant_each_tag(gas_world *world, gasi_actor *actor, gasi_tags tags, int by) {
    for (size_t i = 0; i < tags.count; i++)
        (by > 0 ? gasi_grant_tag : gasi_revoke_tag)(world, actor, tags.items[i]);
}

void gasi_settle_slowly(gas_world *world, gasi_actor *actor) {
    if (actor->settling || actor->dying) return;
    actor->settling = true;
    actor->listening &= ~GASI_LISTEN_EVERY_TAG;
    for (bool again = false; (actor->unsettled || actor->tags_moved) && !world->failed;
         again = true) {
        actor->unsettled = false;
        if (actor->tags_moved) {
            actor->tags_moved = false;
            gasi_tell_followers(world, actor, gasi_input_topic(GASI_CHANGES_WITH_TAGS, 0));
        }
        bool depends = false;
        for (size_t i = 0; i < GASI_MODULE_COUNT; i++) {
            const gasi_module *module = world->defs->modules[i];
            if (module->settle && module->settle(world, actor, again)) depends = true;
        }
        if (!depends && !actor->unsettled && !gasi_has_tag_followers(world, actor))
            actor->listening &= ~GASI_LISTEN_SETTLE;
    }
    actor->settling = false;
}

/* NULL, with the error set, if either will not do. */
static gasi_actor *use_actor_and_tag(gas_world *world, gas_actor actor, gas_tag tag) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    return owner && gasi_use_tag(world, tag) ? owner : NULL;
}

static gas_status change_loose(gas_world *world, gas_actor actor, gas_tag tag, int by) {
    gasi_actor *owner = use_actor_and_tag(world, actor, tag);
    if (!owner) return gasi_status(world);
    const gasi_tag_row *row = tag_row_of(world, owner, tag);
    const uint32_t held = row ? row->loose : 0;
    if (by > 0 && held == INT32_MAX)
        return gasi_fail(world, GAS_ERROR_LIMIT, "the tag's count is at its limit of 2^31 - 1");
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, by > 0 ? GASI_DO_ADD_TAG : GASI_DO_REMOVE_TAG, actor, .tag = tag);
    if (by > 0 || held) change_tag(world, owner, gasi_tag_at(world, tag.id), by, 0);
    gasi_settle(world, owner);
    return gasi_end(world, GAS_OK);
}

gas_status gas_add_tag(gas_world *world, gas_actor actor, gas_tag tag) {
    return change_loose(world, actor, tag, 1);
}

gas_status gas_remove_tag(gas_world *world, gas_actor actor, gas_tag tag) {
    return change_loose(world, actor, tag, -1);
}

GASI_NOINLINE static bool has_tag_slowly(gas_world *world, gas_actor actor, gas_tag tag) {
    const gasi_actor *owner = use_actor_and_tag(world, actor, tag);
    return owner && gasi_has(world, owner, tag);
}

bool gas_has_tag(gas_world *world, gas_actor actor, gas_tag tag) {
    const gasi_actor *owner = world ? gasi_actor_of(world, actor) : NULL;
    if (GASI_UNLIKELY(!owner || tag.table != world->tag_stamp ||
                      gasi_count(world, owner, GASI_TAGS) > GAS_TAG_LANES))
        return has_tag_slowly(world, actor, tag);
    return gas_private_match_ids(owner->held, tag);
}

bool gas_has_tag_exact(gas_world *world, gas_actor actor, gas_tag tag) {
    tag.span = 1;
    return gas_has_tag(world, actor, tag);
}

uint64_t gas_tag_count(gas_world *world, gas_actor actor, gas_tag tag) {
    const gasi_actor *owner = use_actor_and_tag(world, actor, tag);
    return owner ? gasi_tag_count(world, owner, tag) : 0;
}

uint64_t gas_loose_tag_count(gas_world *world, gas_actor actor, gas_tag tag) {
    const gasi_actor *owner = use_actor_and_tag(world, actor, tag);
    const gasi_tag_row *row = owner ? tag_row_of(world, owner, tag) : NULL;
    return row ? row->loose : 0;
}

bool gas_matches(gas_world *world, gas_actor actor, const gas_query *query) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner && gasi_use_condition(world, query) && gasi_matches(world, owner, query);
}

gas_status gas_actor_tags(gas_world *world, gas_actor actor, gas_tag_container *tags) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_pointer(world, tags, "the container")) return gasi_status(world);
    const size_t count = gasi_count(world, owner, GASI_TAGS);
    if (!gasi_tags_reset(world->defs->tags, tags, count))
        return gasi_fail(world, GAS_ERROR_NO_MEMORY, "out of memory; nothing changed");
    const gasi_tag_row *rows = gasi_rows(world, owner, GASI_TAGS);
    for (size_t i = 0; i < count; i++)
        gas_tags_add(world->defs->tags, tags, gasi_tag_at(world, rows[i].tag));
    return GAS_OK;
}

/* ---- Counting again the tags that an actor's records grant ---- */

bool gasi_start_recount(const gas_world *world, gasi_arena *arena, gasi_recount *recount) {
    const size_t tags = world->defs->tags->count + 1U;
    *recount = (gasi_recount){gasi_arena_zeroed(arena, tags, sizeof *recount->counts),
                              gasi_arena_take(arena, tags * sizeof *recount->ids), 0};
    return recount->counts && recount->ids;
}

void gasi_add_to_recount(gasi_recount *recount, gasi_tags tags) {
    for (size_t i = 0; i < tags.count; i++)
        if (!recount->counts[tags.items[i].id]++) recount->ids[recount->count++] = tags.items[i].id;
}

static void count_all(const gas_world *world, const gasi_actor *actor, gasi_recount *recount) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (world->defs->modules[i]->count_tags)
            world->defs->modules[i]->count_tags(world, actor, recount);
}

static void clear(gasi_recount *recount) {
    while (recount->count)
        recount->counts[recount->ids[--recount->count]] = 0;
}

/* Gains come first, so that a parent's count does not pass through zero. */
void gasi_recount_tags(gas_world *world, gasi_actor *actor, gasi_recount *recount) {
    count_all(world, actor, recount);
    for (size_t i = 0; i < recount->count; i++) {
        const gas_tag tag = gasi_tag_at(world, recount->ids[i]);
        const gasi_tag_row *row = tag_row_of(world, actor, tag);
        for (uint32_t held = row ? row->granted : 0; held < recount->counts[tag.id]; held++)
            change_tag(world, actor, tag, 0, 1);
    }
    for (size_t i = gasi_count(world, actor, GASI_TAGS); i-- && !world->failed;) {
        gasi_tag_row *row = (gasi_tag_row *)gasi_rows(world, actor, GASI_TAGS) + i;
        if (row->granted <= recount->counts[row->tag]) continue;
        row->granted = recount->counts[row->tag] + 1;
        change_tag(world, actor, gasi_tag_at(world, row->tag), 0, -1);
    }
    clear(recount);
}

bool gasi_tags_add_up(const gas_world *world, const gasi_actor *actor, gasi_recount *recount) {
    count_all(world, actor, recount);
    const gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    size_t granted = 0;
    bool equal = true;
    for (size_t i = 0; i < gasi_count(world, actor, GASI_TAGS); i++) {
        equal = equal && rows[i].granted == recount->counts[rows[i].tag];
        granted += rows[i].granted > 0;
    }
    equal = equal && granted == recount->count;
    clear(recount);
    return equal;
}
