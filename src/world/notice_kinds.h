/* The rows of GAS_NOTICE_TABLE, and sets of kinds.
 *
 * A row is all that packets, JSON, the report and text know of a kind. The table writes each
 * constant below without its prefix.
 *
 * What someone has asked to hear is a gasi_notice_set, which is exact for any number of kinds. An
 * index of what may be heard, such as an actor's `listening`, is a mask. Later kinds share a bit
 * there, which costs only time, since the sets are asked afterwards. */
#ifndef GASI_WORLD_NOTICE_KINDS_H
#define GASI_WORLD_NOTICE_KINDS_H

#include <gaskit/notices.h>

/* Members of gas_notice. */
enum {
    GASI_HOLDS_SOURCE = 1 << 0,
    GASI_HOLDS_TAG = 1 << 1,
    GASI_HOLDS_EFFECT = 1 << 2,
    GASI_HOLDS_ABILITY = 1 << 3,
    GASI_HOLDS_LEVEL = 1 << 4,
    GASI_HOLDS_INSTANCE = 1 << 5, /* In the second union: a handle of something of its actor's. */
    GASI_HOLDS_REASON = 1 << 6,
    GASI_HOLDS_DEFINITION = 1 << 7, /* In the first union: any handle. */
    GASI_HOLDS_OLD_VALUE = 1 << 8,
    GASI_HOLDS_VALUE = 1 << 9,
    GASI_HOLDS_CONTEXT = 1 << 10,
    /* A packet has a mask of those above, so their order is part of the protocol. */
    GASI_HOLDS_AMOUNT = 1 << 11,
    GASI_HOLDS_ATTRIBUTE = 1 << 12, /* The notice is as secret as that is. */
    GASI_HOLDS_TICKET = 1 << 13,    /* `ticket_check`. */
    GASI_HOLDS_EVENT = 1 << 14,
    GASI_HOLDS_HOST_KEY = 1 << 15,
    GASI_HOLDS_POSITION = 1 << 16,
    GASI_HOLDS_TEXT = 1 << 17,
    GASI_HOLDS_ABOUT = 1 << 18, /* And whatever that kind holds. */
    GASI_HOLDS_HIT = 1 << 19
};

/* Which of the clients that have its actor a server tells. */
typedef enum gasi_notice_reach {
    GASI_SENT_TO_OWNER,
    GASI_SENT_WITH_EFFECTS, /* And any other that is sent the actor's effects. */
    GASI_SENT_TO_ALL,
    GASI_SENT_NEVER
} gasi_notice_reach;

enum {
    /* A client works it out from the state, so it is sent only to confirm a prediction. */
    GASI_TRAIT_STATE = 1 << 0,
    /* The owner of the source learns what it has done. */
    GASI_TRAIT_ALSO_TO_SOURCE = 1 << 1,
    /* A client that lacks the source is not told. */
    GASI_TRAIT_NEEDS_SOURCE = 1 << 2,
    /* It is as secret as its effect, except from the client that has applied that. */
    GASI_TRAIT_APPLICATION = 1 << 3,
    /* A client's local-only abilities have heard it without the server. */
    GASI_TRAIT_FIRST_HAND = 1 << 4,
    /* It repeats another notice, or is bookkeeping. A report's main log leaves it out. */
    GASI_TRAIT_MINOR = 1 << 5,
    /* It tells of no change to an attribute, a tag or an effect. */
    GASI_TRAIT_CHANGES_NOTHING = 1 << 6
};

/* The types of `reason` that a public call has the words for. */
typedef enum gasi_reason_type {
    GASI_REASON_OTHER,
    GASI_REASON_EFFECT_REFUSAL,
    GASI_REASON_REFUSAL_BITS,
    GASI_REASON_END_REASON
} gasi_reason_type;

typedef GAS_LIST_OF(char *const) gasi_texts;

typedef struct gasi_notice_row {
    const char *name;
    uint32_t holds;
    uint32_t json; /* Which of OLD_VALUE, VALUE and AMOUNT mean something to a reader of JSON. */
    uint32_t traits;
    gasi_notice_reach sent;

    /* Its line of the log, in the patterns of src/report/notice_text.c. It is `text` unless `texts`
     * has one at the place of its reason. */
    const char *text;
    gasi_texts texts;

    /* One of these three puts the reason into words: a word for each value, the key under which
     * JSON has it as a bool, or its type. */
    gasi_texts reason_words;
    const char *reason_flag;
    gasi_reason_type reason;

    uint32_t track;   /* In a report, it belongs with its ATTRIBUTE, ABILITY, EFFECT or TAG... */
    const char *mark; /* ...and does this there. See MARKS in src/report/page/model.js. */
} gasi_notice_row;

/* One more than the kinds: the last row stands for a number that is none of them. */
extern const gasi_notice_row GASI_NOTICE_ROWS[GAS_NOTICE_KIND_COUNT + 1];

/* For a notice that the library has made. */
static inline const gasi_notice_row *gasi_row_of(gas_notice_kind kind) {
    return &GASI_NOTICE_ROWS[kind];
}

/* For one of the game's, whose kind may be any number. */
static inline const gasi_notice_row *gasi_checked_row_of(gas_notice_kind kind) {
    return gasi_row_of((unsigned)kind < GAS_NOTICE_KIND_COUNT ? kind : GAS_NOTICE_KIND_COUNT);
}

static inline bool gasi_holds(const gas_notice *notice, uint32_t any_of) {
    return gasi_row_of(notice->kind)->holds & any_of;
}

static inline bool gasi_has_trait(gas_notice_kind kind, uint32_t trait) {
    return gasi_row_of(kind)->traits & trait;
}

/* The members that are not zero, from SOURCE to AMOUNT. Whatever is in the first union counts as
 * DEFINITION, and in the second only the instance of a kind that holds one counts. */
uint32_t gasi_members_set_in(const gas_notice *notice);
/* Whether its row has all that it sets. */
bool gasi_fits_row(const gas_notice *notice);

/* ---- Masks ---- */

enum {
    GASI_HAS_LATER_KINDS = GAS_NOTICE_KIND_COUNT > GAS_NOTICES_WITH_A_BIT,
    GASI_MASK_BITS = GASI_HAS_LATER_KINDS ? GAS_NOTICES_WITH_A_BIT + 1 : GAS_NOTICE_KIND_COUNT
};
#define GASI_NOTICE_BITS (((uint64_t)1 << GASI_MASK_BITS) - 1)

/* Where gas_notice_bit has its bit. It costs nothing while there is no later kind. */
static inline unsigned gasi_place_in_mask(gas_notice_kind kind) {
    if (GASI_HAS_LATER_KINDS && (unsigned)kind > GAS_NOTICES_WITH_A_BIT)
        return GAS_NOTICES_WITH_A_BIT;
    return kind;
}

static inline bool gasi_mask_has(uint64_t mask, gas_notice_kind kind) {
    return mask >> gasi_place_in_mask(kind) & 1;
}

/* The kinds that hold any of these members. */
uint64_t gasi_mask_holding(uint32_t members);

/* ---- Sets ---- */

enum { GASI_NOTICE_WORDS = (GAS_NOTICE_KIND_COUNT + 63) / 64 };

typedef struct gasi_notice_set {
    uint64_t words[GASI_NOTICE_WORDS];
} gasi_notice_set;

static inline bool gasi_set_has(const gasi_notice_set *set, gas_notice_kind kind) {
    const unsigned word = GASI_NOTICE_WORDS > 1 ? (unsigned)kind / 64 : 0;
    return set->words[word] >> (unsigned)kind % 64 & 1;
}

static inline void gasi_add_to_set(gasi_notice_set *set, gas_notice_kind kind) {
    set->words[(unsigned)kind / 64] |= (uint64_t)1 << (unsigned)kind % 64;
}

static inline void gasi_join_sets(gasi_notice_set *set, gasi_notice_set other) {
    for (size_t i = 0; i < GASI_NOTICE_WORDS; i++)
        set->words[i] |= other.words[i];
}

static inline gasi_notice_set gasi_set_of_mask(uint64_t mask) {
    gasi_notice_set set = {{mask}};
    if (!GASI_HAS_LATER_KINDS || !(mask & GAS_NOTICES_LATER)) return set;
    set.words[0] |= ~(GAS_NOTICES_LATER - 1);
    for (size_t i = 1; i < GASI_NOTICE_WORDS; i++)
        set.words[i] = UINT64_MAX;
    return set;
}

/* The least mask that has all of the set. */
static inline uint64_t gasi_mask_of_set(const gasi_notice_set *set) {
    uint64_t later = set->words[0] >> GAS_NOTICES_WITH_A_BIT;
    for (size_t i = 1; i < GASI_NOTICE_WORDS; i++)
        later |= set->words[i];
    return (set->words[0] | (later ? GAS_NOTICES_LATER : 0)) & GASI_NOTICE_BITS;
}

/* Adds a descriptor's list to the set. Gives what is wrong with the list, or NULL. */
const char *gasi_add_list_to_set(gasi_notice_set *set, const gas_notice_kinds *list);

#endif
