#include "world/hash_plans.h"

#include "world/actors.h"

/* An array of more items than this is a part. */
enum { MOST_LOOSE_ITEMS = 4 };

/* Rows and boxes have few layouts between them, so each of those is planned once. */
typedef struct known_plan {
    const gasi_layout *layout;
    const gasi_hash_plan *plan;
    const struct known_plan *next;
} known_plan;

typedef struct planner {
    gasi_linker *linker;
    const known_plan *known;
} planner;

typedef enum treatment { LEFT_OUT, AS_WORDS, AS_LOCAL_WORDS, AS_PART } treatment;

static size_t items_in(const gasi_field *field) {
    return field->count ? field->count : 1;
}

static bool is_handle(const gasi_field *field) {
    return field->type == GAS_FIELD_ACTOR || field->type == GAS_FIELD_INSTANCE;
}

static treatment treatment_of(const gasi_field *field) {
    if (field->flags & GASI_UNHASHED) return LEFT_OUT;
    if (field->type >= GASI_FIELD_CLOCK || field->type == GAS_FIELD_BYTES ||
        items_in(field) > MOST_LOOSE_ITEMS)
        return AS_PART;
    return is_handle(field) || field->type == GASI_FIELD_LOCAL ? AS_LOCAL_WORDS : AS_WORDS;
}

/* Each of these counts what it would write, and writes it if it has somewhere to. */
typedef struct draft {
    gasi_hashed_pair *pairs;
    gasi_hashed_part *parts;
    size_t words;
    size_t part_count;
} draft;

static void add_word(draft *d, size_t offset, size_t size) {
    if (d->pairs) {
        gasi_hashed_pair *pair = &d->pairs[d->words / 2];
        *(d->words % 2 ? &pair->second : &pair->first) =
            (gasi_hashed_word){UINT64_MAX >> (64 - 8 * size), (uint32_t)offset, (uint32_t)size};
        if (d->words % 2 == 0) pair->second = (gasi_hashed_word){.size = sizeof(uint64_t)};
    }
    d->words++;
}

static void add_words(draft *d, const gasi_layout *layout, treatment which) {
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        if (treatment_of(field) != which) continue;
        for (size_t item = 0; item < items_in(field); item++) {
            const size_t offset = field->offset + item * field->size;
            if (field->type == GAS_FIELD_INSTANCE) {
                add_word(d, offset, sizeof(uint64_t));
                add_word(d, offset + sizeof(uint64_t), sizeof(uint64_t));
            } else {
                /* The rest of a tag follows from its id. */
                add_word(d, offset, field->type == GAS_FIELD_TAG ? sizeof(uint16_t) : field->size);
            }
        }
    }
}

static const gasi_hash_plan *shared_plan(planner *p, const gasi_layout *layout);

static void add_parts(planner *p, draft *d, const gasi_layout *layout, treatment which) {
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        if (treatment_of(field) != which || field->type == GASI_FIELD_LOCAL) continue;
        d->part_count++;
        if (!d->parts) continue;
        gasi_hashed_part *part = &d->parts[d->part_count - 1];
        *part = (gasi_hashed_part){field, NULL, field->offset, field->type};
        if (field->type >= GASI_FIELD_ROWS)
            part->nested = shared_plan(p, field->nested ? field->nested
                                                        : &p->linker->defs->context_layout.all);
    }
}

/* Where the local pairs and the handles start. */
typedef struct middles {
    size_t pairs;
    size_t parts;
} middles;

static middles fill_draft(planner *p, draft *d, const gasi_layout *layout, bool is_record) {
    if (is_record) {
        add_word(d, offsetof(gasi_record, def), sizeof(uint32_t));
        add_word(d, offsetof(gasi_record, serial), sizeof(uint64_t));
    }
    add_words(d, layout, AS_WORDS);
    add_parts(p, d, layout, AS_PART);
    d->words += d->words % 2;
    const middles middle = {d->words / 2, d->part_count};
    if (is_record) add_word(d, offsetof(gasi_record, seed), sizeof(uint64_t));
    add_words(d, layout, AS_LOCAL_WORDS);
    add_parts(p, d, layout, AS_LOCAL_WORDS);
    d->words += d->words % 2;
    return middle;
}

/* NULL when out of memory, which fails the link. */
static const gasi_hash_plan *make_plan(planner *p, const gasi_layout *layout, bool is_record) {
    draft sizes = {0};
    fill_draft(p, &sizes, layout, is_record);
    gasi_hash_plan *plan = gasi_link_take(p->linker, 1, sizeof *plan);
    draft d = {gasi_link_take(p->linker, sizes.words / 2, sizeof *d.pairs),
               gasi_link_take(p->linker, sizes.part_count, sizeof *d.parts), 0, 0};
    if (!plan || !d.pairs || !d.parts) return NULL;
    const middles middle = fill_draft(p, &d, layout, is_record);
    *plan = (gasi_hash_plan){d.pairs,     d.pairs + middle.pairs, d.pairs + d.words / 2,
                             d.parts,     d.parts + middle.parts, d.parts + d.part_count,
                             layout->size};
    return plan;
}

static const gasi_hash_plan *shared_plan(planner *p, const gasi_layout *layout) {
    for (const known_plan *known = p->known; known; known = known->next)
        if (known->layout == layout) return known->plan;
    const gasi_hash_plan *plan = make_plan(p, layout, false);
    known_plan *known = gasi_link_take(p->linker, 1, sizeof *known);
    if (!known) return NULL;
    *known = (known_plan){layout, plan, p->known};
    p->known = known;
    return plan;
}

static void plan_records(planner *p, const gasi_list_kind *kind) {
    const gasi_registry *registry = &p->linker->defs->kinds[kind->kind];
    for (uint32_t id = 1; id <= registry->count; id++) {
        gasi_record_layout *layout = &registry->by_id[id]->layouts[kind->layout];
        if (layout->all.size && !layout->hash_plan)
            layout->hash_plan = make_plan(p, &layout->all, true);
    }
}

void gasi_link_hash_plans(gasi_linker *linker) {
    gas_defs *defs = linker->defs;
    planner p = {linker, NULL};
    defs->actor_plan = make_plan(&p, &GASI_ACTOR, false);
    defs->state_lists = 0;
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        const gasi_list_kind *kind = defs->lists[list];
        defs->row_plans[list] = kind->type == GASI_LIST_ROWS ? shared_plan(&p, kind->row) : NULL;
        if (kind->type == GASI_LIST_RECORDS) plan_records(&p, kind);
        if (kind->type <= GASI_LIST_RECORDS) defs->state_lists |= (uint64_t)1 << list;
    }
}
