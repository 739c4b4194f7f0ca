#include "world/notice_kinds.h"

#include "core/descriptors.h"

/* The types of the reasons that pick a row's text. */
#include <gaskit/animations.h>
#include <gaskit/levels.h>
#include <gaskit/moves.h>
#include <gaskit/patrols.h>
#include <gaskit/timelines.h>
#include <gaskit/world_cameras.h>

#include <string.h>

/* ---- The words that the table is written in ---- */

/* clang-format off */
#define HOLDS(name) name = GASI_HOLDS_##name
enum {
    HOLDS(SOURCE), HOLDS(TAG), HOLDS(EFFECT), HOLDS(ABILITY), HOLDS(LEVEL), HOLDS(INSTANCE),
    HOLDS(REASON), HOLDS(DEFINITION), HOLDS(OLD_VALUE), HOLDS(VALUE), HOLDS(CONTEXT), HOLDS(AMOUNT),
    HOLDS(ATTRIBUTE), HOLDS(TICKET), HOLDS(EVENT), HOLDS(HOST_KEY), HOLDS(POSITION), HOLDS(TEXT),
    HOLDS(ABOUT), HOLDS(HIT),
    CHANGE = OLD_VALUE | VALUE,
    CAUSE = SOURCE | EFFECT | ABILITY | LEVEL | CONTEXT,
    /* These tell a reader which member of a union it is. */
    INPUT = DEFINITION, LABEL = DEFINITION, VOLUME = DEFINITION, TIMELINE = DEFINITION,
    GRAPH = DEFINITION, PATROL = DEFINITION, CAMERA = DEFINITION, ANIMATOR = DEFINITION,
    CLIP_SET = DEFINITION, MONTAGE = DEFINITION,
    ACTIVE_EFFECT = INSTANCE, SPEC = INSTANCE, RUN = INSTANCE, TASK = INSTANCE, PLAYBACK = INSTANCE,
    ACTIVE_MONTAGE = INSTANCE
};

#define TRAIT(name) name = GASI_TRAIT_##name
enum {
    TRAIT(STATE), TRAIT(ALSO_TO_SOURCE), TRAIT(NEEDS_SOURCE), TRAIT(APPLICATION), TRAIT(FIRST_HAND),
    TRAIT(MINOR), TRAIT(CHANGES_NOTHING)
};
/* clang-format on */

#define WITH_EFFECTS GASI_SENT_WITH_EFFECTS
#define TO_ALL GASI_SENT_TO_ALL
#define NEVER GASI_SENT_NEVER
#define EFFECT_REFUSAL GASI_REASON_EFFECT_REFUSAL
#define REFUSAL_BITS GASI_REASON_REFUSAL_BITS
#define END_REASON GASI_REASON_END_REASON
#define WORDS(...) GAS_LIST(char *const, __VA_ARGS__)

#define AS_ROW(X, kind, kind_name, members, ...) {.name = kind_name, .holds = members, __VA_ARGS__},
const gasi_notice_row GASI_NOTICE_ROWS[] = {
    GAS_NOTICE_TABLE(AS_ROW, UNUSED){.name = "(not a notice)", .text = "{actor}"}};

/* ---- Reading the rows ---- */

const char *gas_notice_kind_name(gas_notice_kind kind) {
    return gasi_checked_row_of(kind)->name;
}

uint32_t gasi_members_set_in(const gas_notice *notice) {
    uint32_t members = 0;
    if (notice->source.id) members |= SOURCE;
    if (notice->tag.id) members |= TAG;
    if (notice->effect.id) members |= EFFECT;
    if (notice->ability.id) members |= ABILITY;
    if (notice->level != 0) members |= LEVEL;
    if (gasi_holds(notice, INSTANCE) && notice->run.serial) members |= INSTANCE;
    if (notice->reason) members |= REASON;
    if (notice->attribute.id) members |= DEFINITION;
    if (notice->old_value != 0) members |= OLD_VALUE;
    if (notice->value != 0) members |= VALUE;
    if (notice->context) members |= CONTEXT;
    if (notice->amount != 0) members |= AMOUNT;
    return members;
}

bool gasi_fits_row(const gas_notice *notice) {
    uint32_t holds = gasi_row_of(notice->kind)->holds;
    if (holds & ABOUT) holds = gasi_row_of(notice->about)->holds;
    if (holds & (ATTRIBUTE | TICKET)) holds |= DEFINITION;
    const bool has_second_union = holds & (INSTANCE | EVENT | HIT | HOST_KEY | POSITION | TEXT);
    if (!has_second_union && (notice->run.actor.id || notice->run.serial)) return false;
    return !(gasi_members_set_in(notice) & ~holds);
}

uint64_t gasi_mask_holding(uint32_t members) {
    uint64_t mask = 0;
    for (gas_notice_kind kind = 0; kind < GAS_NOTICE_KIND_COUNT; kind++)
        if (gasi_row_of(kind)->holds & members) mask |= gas_notice_bit(kind);
    return mask;
}

const char *gasi_add_list_to_set(gasi_notice_set *set, const gas_notice_kinds *list) {
    if (list->count && !list->items) return "the list of kinds has a count but no items";
    for (size_t i = 0; i < list->count; i++) {
        gas_notice_kind kind;
        GASI_COPY_ITEM(&kind, *list, i);
        if ((unsigned)kind >= GAS_NOTICE_KIND_COUNT)
            return "the list of kinds has a number that is no gas_notice_kind";
        gasi_add_to_set(set, kind);
    }
    return NULL;
}
