/* Reading an image into an actor. It is trusted no more than a save. */
#include "effects/state.h"
#include "net/images.h"
#include "world/actors.h"
#include "world/station.h"
#include "world/tag_counts.h"

typedef struct loader {
    gasi_coding coding;
    gas_world *world;
    gasi_actor *actor;
    gasi_array *cues;
    gasi_memory *memory;
    gasi_view view;
} loader;

static void starve(loader *l, gasi_in *in) {
    l->coding.out_of_memory = true;
    gasi_in_require(in, false);
}

static void get_row(loader *l, unsigned list, gasi_piece *piece) {
    const gas_defs *defs = l->world->defs;
    const gasi_layout *row = defs->lists[list]->row;
    gasi_in *in = &piece->body;
    l->coding.place.record = NULL;
    if (list == GASI_CLOCKS) {
        if (gasi_in_require(in, piece->id < gasi_count(l->world, l->actor, list)))
            gasi_in_fields(in, &l->coding, row,
                           (gasi_clock *)gasi_rows(l->world, l->actor, list) + piece->id);
        return;
    }
    const bool sorted = list == GASI_TAGS || list == GASI_ATTRIBUTES;
    const uint64_t ids =
        list == GASI_TAGS ? defs->tags->count : defs->kinds[GAS_KIND_ATTRIBUTE].count;
    if (!gasi_in_require(in, !sorted || piece->id - 1 < ids)) return;
    gasi_vec *rows = gasi_open_list(l->world, l->actor, list);
    void *item = rows ? gasi_vec_insert(&l->world->heap, rows, rows->count, row->size) : NULL;
    if (!item) {
        starve(l, in);
        return;
    }
    memset(item, 0, row->size);
    if (sorted) gasi_write_bits(item, row->fields->size, piece->id);
    gasi_in_fields(in, &l->coding,
                   &(gasi_layout){row->size, row->count - sorted, row->fields + sorted}, item);
}

static void get_record(loader *l, unsigned list, gasi_piece *piece) {
    gas_world *world = l->world;
    gasi_actor *actor = l->actor;
    const gasi_list_kind *kind = world->defs->lists[list];
    gasi_in *in = &piece->body;
    const uint64_t code =
        gasi_in_at_most(in, (uint64_t)world->defs->kinds[kind->kind].count << 1 | 1);
    if (actor->proxy && actor->serial < piece->id) actor->serial = piece->id;
    if (!gasi_in_require(in, code > 1 && piece->id - 1 < actor->serial)) return;
    const gasi_record_layout *layout = gasi_layout_of(world, list, (uint32_t)(code >> 1));
    if (!gasi_in_require(in, layout->all.size && (!(code & 1) || !actor->proxy))) return;
    const gasi_entry entry = {piece->id, 0, (uint32_t)(code >> 1)};
    gasi_record *record = gasi_start_record(world, actor, list, &layout->all, entry);
    if (!record) {
        starve(l, in);
        return;
    }
    gasi_start_record_state(layout, record);
    ((gasi_entry *)gasi_rows(world, actor, list))[gasi_used_list(world, actor, list)->count++] =
        (gasi_entry){entry.serial, record->self, entry.def};
    gasi_coding coding = code & 1 ? (gasi_coding){l->coding.place, .hides_state = true} : l->coding;
    coding.place.record = record;
    gasi_in_fields(in, &coding, &layout->all, record);
    if (coding.predicts && kind->fire) record->seed = gasi_in_fixed(in, sizeof record->seed);
    if (coding.out_of_memory) starve(l, in);
}

static void get_cues(loader *l, gasi_piece *piece) {
    gasi_in *in = &piece->body;
    gasi_shown_cue cue = {.serial = piece->id,
                          .effect = gasi_in_id(in, l->world->defs, GAS_KIND_EFFECT)};
    cue.source = gasi_in_actor(in);
    cue.level = gasi_in_double(in);
    cue.magnitude = gasi_in_double(in);
    if (!gasi_in_require(in, cue.effect && l->actor->proxy)) return;
    const gasi_effect_def *def = gasi_def_at(l->world->defs, GAS_KIND_EFFECT, cue.effect);
    for (size_t i = 0; i < def->cues.count && !in->bad; i++) {
        gasi_shown_cue *added = gasi_array_push(l->memory, l->cues, sizeof cue);
        cue.tag = def->cues.items[i].id;
        if (added)
            *added = cue;
        else
            starve(l, in);
    }
}

static void get_named_clock(const loader *l, gasi_piece *piece) {
    const gas_time now = gasi_in_time(&piece->body, 0, GAS_TIME_MAX);
    if (gasi_in_require(&piece->body,
                        !l->actor->handle.id &&
                            piece->id - 1 < gasi_count(l->world, l->actor, GASI_CLOCKS)))
        gasi_schedule_at(l->world, (uint32_t)piece->id)->now = now;
}

static void get_actor(loader *l, gasi_in *in) {
    gasi_in_fields(in, &l->coding, &GASI_ACTOR, l->actor);
    if (l->view == GASI_OWNERS_VIEW) l->actor->random = gasi_in_fixed(in, sizeof l->actor->random);
}

static void get_piece(loader *l, gasi_piece *piece) {
    const gas_defs *defs = l->world->defs;
    const unsigned list = (unsigned)piece->section - GASI_FIRST_LIST_SECTION;
    if (piece->section == GASI_NAMED_CLOCKS_SECTION)
        get_named_clock(l, piece);
    else if (piece->section == GASI_ACTOR_SECTION)
        get_actor(l, &piece->body);
    else if (piece->section == GASI_CUES_SECTION)
        get_cues(l, piece);
    else if (!gasi_is_in_view(defs, list, l->view) ||
             !(l->actor->handle.id || defs->lists[list]->on_world || list == GASI_CLOCKS))
        gasi_in_require(&piece->body, false);
    else if (defs->lists[list]->type == GASI_LIST_ROWS)
        get_row(l, list, piece);
    else
        get_record(l, list, piece);
}

static bool get_pieces(loader *l, gasi_in image) {
    for (gasi_piece piece; (piece = gasi_next_piece(&image)).section != UINT64_MAX;) {
        get_piece(l, &piece);
        if (piece.body.bad || gasi_in_left(&piece.body)) return false;
    }
    const gasi_actor *actor = l->actor;
    return !image.bad && actor->serial < GASI_LOCAL_SERIALS &&
           !(actor->key && (!actor->handle.id || gas_actor_find(l->world, actor->key).id));
}

gas_status gasi_load_image(gasi_loading *loading, gasi_actor *actor, gasi_in image, gasi_view view,
                           gasi_array *cues) {
    gas_world *world = loading->world;
    loader l = {
        gasi_coding_for(world, actor, view), world, actor, cues, loading->arena.memory, view};
    cues->count = 0;
    actor->serial = actor->chains = actor->random = 0;
    actor->clock = (gasi_clock){0, 0, 1};
    bool loaded = get_pieces(&l, image);
    for (size_t i = 0; loaded && i < GASI_MODULE_COUNT; i++) {
        if (world->defs->modules[i]->mend) world->defs->modules[i]->mend(loading, actor);
        loaded = !loading->out_of_memory;
    }
    gasi_free_orphans(loading);
    for (unsigned list = 0; !loaded && list < GASI_LIST_COUNT; list++)
        if (world->defs->lists[list]->type != GASI_LIST_INBOUND && list != GASI_CLOCKS)
            gasi_free_list(world, actor, list);
    /* Another actor may ask about them while it is being indexed. */
    gasi_index_tags(world, actor);
    if (loaded) {
        gasi_file_key(world, actor);
        return GAS_OK;
    }
    actor->key = actor->serial = cues->count = 0;
    return l.coding.out_of_memory || loading->out_of_memory ? GAS_ERROR_NO_MEMORY
                                                            : GAS_ERROR_INVALID;
}
