#include "world/tally.h"

#include "world/tag_counts.h"

bool gasi_start_tally(const gas_world *world, gasi_arena *arena, gasi_tally *tally) {
    const size_t tags = world->defs->tags->count + 1U;
    *tally = (gasi_tally){gasi_arena_zeroed(arena, tags, sizeof *tally->counts),
                          gasi_arena_take(arena, tags * sizeof *tally->ids), 0};
    return tally->counts && tally->ids;
}

void gasi_add_to_tally(gasi_tally *tally, gasi_tags tags) {
    for (size_t i = 0; i < tags.count; i++)
        if (!tally->counts[tags.items[i].id]++) tally->ids[tally->count++] = tags.items[i].id;
}

static void count_all(const gas_world *world, const gasi_actor *actor, gasi_tally *tally) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (world->defs->modules[i]->count_tags)
            world->defs->modules[i]->count_tags(world, actor, tally);
}

static void clear(gasi_tally *tally) {
    while (tally->count)
        tally->counts[tally->ids[--tally->count]] = 0;
}

/* Gains come first, so that a parent's count does not pass through zero. */
void gasi_recount_tags(gas_world *world, gasi_actor *actor, gasi_tally *tally) {
    count_all(world, actor, tally);
    for (size_t i = 0; i < tally->count; i++) {
        const gas_tag tag = gasi_tag_at(world, tally->ids[i]);
        const gasi_tag_row *row = gasi_tag_row_of(world, actor, tag);
        for (uint32_t held = row ? row->granted : 0; held < tally->counts[tag.id]; held++)
            gasi_grant_tag(world, actor, &tag);
    }
    for (size_t i = gasi_count(world, actor, GASI_TAGS); i-- && !world->failed;) {
        gasi_tag_row *row = (gasi_tag_row *)gasi_rows(world, actor, GASI_TAGS) + i;
        if (row->granted <= tally->counts[row->tag]) continue;
        row->granted = tally->counts[row->tag] + 1;
        gasi_revoke_tag(world, actor, &world->defs->tags->tags[row->tag]);
    }
    clear(tally);
}

bool gasi_tags_add_up(const gas_world *world, const gasi_actor *actor, gasi_tally *tally) {
    count_all(world, actor, tally);
    const gasi_tag_row *rows = gasi_rows(world, actor, GASI_TAGS);
    size_t granted = 0;
    bool equal = true;
    for (size_t i = 0; i < gasi_count(world, actor, GASI_TAGS); i++) {
        equal = equal && rows[i].granted == tally->counts[rows[i].tag];
        granted += rows[i].granted > 0;
    }
    equal = equal && granted == tally->count;
    clear(tally);
    return equal;
}
