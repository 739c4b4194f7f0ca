/* Writing an actor's image. */
#include "net/images.h"

#include "effects/application.h"
#include "motion/animation/state.h"
#include "net/lineage.h"
#include "world/actors.h"
#include "world/random.h"

typedef struct painter {
    gasi_out *out;
    gasi_coding coding;
    const gas_world *world;
    const gasi_actor *actor;
    gasi_censor censor;
} painter;

gasi_piece gasi_next_piece(gasi_in *image) {
    gasi_piece piece = {UINT64_MAX, 0, {0}};
    if (!gasi_in_left(image)) return piece;
    piece.section = gasi_in_at_most(image, GASI_CUES_SECTION);
    piece.id = gasi_in_number(image);
    piece.body = gasi_in_counted(image);
    if (image->bad) piece.section = UINT64_MAX;
    return piece;
}

gasi_coding gasi_coding_for(const gas_world *world, const gasi_actor *actor, gasi_view view) {
    return (gasi_coding){{world, actor, NULL, NULL},
                         .audience = view == GASI_OWNERS_VIEW ? GAS_FOR_OWNER : GAS_FOR_EVERYONE,
                         .predicts = view >= GASI_PREDICTORS_VIEW};
}

bool gasi_is_in_view(const gas_defs *defs, unsigned list, gasi_view view) {
#define BIT(list) ((uint64_t)1 << (list))
    const uint64_t shown =
        BIT(GASI_TAGS) | BIT(GASI_CLOCKS) | BIT(GASI_STORES) | BIT(GASI_ATTRIBUTES) |
        BIT(GASI_COMPONENT) | BIT(GASI_PLAYBACKS) | BIT(GASI_VOLUMES) | BIT(GASI_TOUCHES) |
        BIT(GASI_LEVEL) | BIT(GASI_CAMERAS) | BIT(GASI_ANIMATIONS) | BIT(GASI_MONTAGES) |
        BIT(GASI_ORIGIN) | BIT(GASI_ALLEGIANCE) | BIT(GASI_RELATIONS) | BIT(GASI_WALLS) |
        BIT(GASI_ATTACHMENT) | BIT(GASI_MATERIALS) | BIT(GASI_LAST_VALUES);
    if (list >= GASI_LIST_COUNT || defs->lists[list]->type > GASI_LIST_RECORDS) return false;
    if (view >= GASI_PREDICTORS_VIEW) return list != GASI_HISTORIES;
    return shown >> list & 1 || (view == GASI_FULL_VIEW && list == GASI_EFFECTS);
}

bool gasi_may_tell_of_others(const gas_world *world, const gasi_actor *actor) {
    return gasi_count(world, actor, GASI_EFFECTS) || gasi_count(world, actor, GASI_TOUCHES);
}

/* Gives what to close it with. */
static size_t open_piece(gasi_out *out, uint64_t section, uint64_t id) {
    gasi_out_number(out, section);
    gasi_out_number(out, id);
    const size_t start = out->bytes.count;
    gasi_out_number(out, 0);
    return start;
}

static void put_rows(painter *p, unsigned list) {
    const gasi_layout *row = p->world->defs->lists[list]->row;
    const char *rows = gasi_rows(p->world, p->actor, list);
    const bool sorted = list == GASI_TAGS || list == GASI_ATTRIBUTES;
    p->coding.place.record = NULL;
    size_t shown = 0;
    for (size_t i = 0; i < gasi_count(p->world, p->actor, list); i++, rows += row->size) {
        if (!gasi_may_know_row(&p->censor, list, rows)) continue;
        /* The id that a sorted row starts with is the piece's. */
        const uint64_t id = sorted ? gasi_read_bits(rows, row->fields->size) : shown++;
        const size_t start = open_piece(p->out, GASI_FIRST_LIST_SECTION + list, id);
        gasi_out_fields(p->out, &p->coding,
                        &(gasi_layout){row->size, row->count - sorted, row->fields + sorted}, rows);
        gasi_out_close(p->out, start);
    }
}

static void put_record(painter *p, unsigned list, const gasi_record *record) {
    const gasi_list_kind *kind = p->world->defs->lists[list];
    const gasi_def *def = gasi_def_at(p->world->defs, kind->kind, record->def);
    gasi_coding coding = p->coding;
    if (def->audience > coding.audience) return;
    /* The owner sees a server-only run, and its timelines and montages, as anyone would. */
    const bool reduced =
        coding.predicts && gasi_root_under(p->world, p->actor, list, record, GAS_SERVER_ONLY);
    if (reduced && list != GASI_SPECS && list != GASI_RUNS && list != GASI_PLAYBACKS &&
        list != GASI_MONTAGES)
        return;
    if (reduced) coding = (gasi_coding){coding.place, .hides_state = true};
    record = gasi_censor_record(&p->censor, list, record, reduced);
    if (!record) {
        p->out->failed = true;
        return;
    }
    coding.place.record = record;
    coding.censor = &p->censor;
    const size_t start = open_piece(p->out, GASI_FIRST_LIST_SECTION + list, record->serial);
    gasi_out_number(p->out, (uint64_t)record->def << 1 | reduced);
    gasi_out_fields(p->out, &coding, &def->layouts[kind->layout].all, record);
    /* Only a timer uses it. */
    if (coding.predicts && kind->fire) gasi_out_fixed(p->out, record->seed, sizeof record->seed);
    gasi_out_close(p->out, start);
}

static void put_cues(const painter *p) {
    GASI_EACH(gasi_effect, effect, p->world, p->actor, GASI_EFFECTS) {
        const gasi_effect_def *def = gasi_effect_def_of(p->world, &effect->instance);
        if (!def->cues.count || !gasi_is_active(effect)) continue;
        const size_t start = open_piece(p->out, GASI_CUES_SECTION, effect->instance.record.serial);
        gasi_out_number(p->out, def->def.id);
        gasi_out_actor(p->out, effect->instance.source);
        gasi_out_double(p->out, effect->instance.level);
        gasi_out_double(p->out, gasi_censor_cue(&p->censor, effect));
        gasi_out_close(p->out, start);
    }
}

static void put_named_clocks(const painter *p) {
    for (uint32_t id = 1; id <= p->world->defs->kinds[GAS_KIND_CLOCK].count; id++) {
        const size_t start = open_piece(p->out, GASI_NAMED_CLOCKS_SECTION, id);
        gasi_out_time(p->out, gasi_schedule_at(p->world, id)->now);
        gasi_out_close(p->out, start);
    }
}

void gasi_out_image(gasi_out *out, const gas_world *world, const gasi_actor *actor, gasi_view view,
                    const gasi_readers *readers, gasi_arena *scratch) {
    painter p = {out, gasi_coding_for(world, actor, view), world, actor,
                 .censor = {world, actor, readers, .arena = scratch}};
    if (p.coding.predicts && !gasi_gather_ages(&p.censor)) out->failed = true;
    if (!actor->handle.id) put_named_clocks(&p);
    const size_t start = open_piece(out, GASI_ACTOR_SECTION, 0);
    gasi_out_fields(out, &p.coding, &GASI_ACTOR, actor);
    if (view == GASI_OWNERS_VIEW)
        gasi_out_fixed(out, gasi_foreseen_seed(world, actor), sizeof actor->random);
    gasi_out_close(out, start);
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        if (!gasi_count(world, actor, list) || !gasi_is_in_view(world->defs, list, view)) continue;
        if (world->defs->lists[list]->type == GASI_LIST_ROWS) {
            put_rows(&p, list);
            continue;
        }
        GASI_EACH(gasi_record, record, world, actor, list)
            put_record(&p, list, record);
    }
    if (!p.coding.predicts) put_cues(&p);
}
