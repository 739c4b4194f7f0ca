/* The keys of descriptors.
 *
 * Each descriptor has a table with one row for each of its members. The rows are all that is known
 * of a descriptor's form, and they drive:
 * - its deep copy. A member that has no row is not copied, and so reads as zero;
 * - its fingerprint;
 * - the check of choices, ranges and required keys, and the names of keys in messages;
 * - the reader of content files, the JSON Schema and the manual's tables.
 *
 * Rules that span keys are C, in each module's linker and in src/review. Tables are plain data with
 * no functions, so libgaskit-content holds a copy of them. rows.h has the macros that write them.
 */
#ifndef GASI_SCHEMA_KEYS_H
#define GASI_SCHEMA_KEYS_H

#include "core/arena.h"
#include "core/problems.h"

#include <gaskit/handles.h>
#include <gaskit/state.h>

typedef enum gasi_key_type {
    GASI_KEY_OPAQUE, /* Bytes that are only copied: a function, a user's pointer, a mask. */
    GASI_KEY_BOOL,
    GASI_KEY_CHOICE,   /* An enum. */
    GASI_KEY_INTEGER,  /* Of the member's size, and signed if `least` is below 0. */
    GASI_KEY_NUMBER,   /* A float or a double. */
    GASI_KEY_TIME,     /* A gas_time. Files and the range give seconds. */
    GASI_KEY_ANGLE,    /* A float, in radians. Files and the range give degrees. */
    GASI_KEY_VECTOR,   /* A gas_vec3. The range is that of each coordinate. */
    GASI_KEY_ROTATION, /* A gas_quat. */

    /* These members are strings. */
    GASI_KEY_TEXT,    /* Any text, such as a path, or a name from a modelling program. */
    GASI_KEY_LITERAL, /* The value of an option or a variable. A file's list gets commas. */
    GASI_KEY_NAME,    /* Of a part of a definition, such as a node or a state. */
    GASI_KEY_TAG,
    GASI_KEY_DEFINITION, /* The name of one, of the row's `kind`. */
    GASI_KEY_FORMULA,
    GASI_KEY_CONDITION,

    /* These have `keys`. */
    GASI_KEY_STRUCT,
    GASI_KEY_STATE,   /* A gas_state_desc. */
    GASI_KEY_POINTER, /* To one struct, or NULL. */
    GASI_KEY_LIST     /* A GAS_LIST_OF. Files give a map if its items have a `map_key`. */
} gasi_key_type;

/* A word that a file may give in place of a whole value, as `infinite` for a duration. */
typedef struct gasi_word {
    const char *name;
    const void *means; /* The value of the member, or of a list's item. NULL is zero. */
    const char *about;
} gasi_word;

typedef struct gasi_key {
    const char *name; /* As files and messages spell it. */
    /* Its place in the fingerprint, from 1; 0 leaves it out. Saves hold fingerprints, so a number
     * never changes, and a new key takes the next one. */
    unsigned number;
    gasi_key_type type;
    size_t offset;
    size_t size;
    /* A name or a condition has these only if a form reads it, into a member that is no string.
     * Such a table serves the reader and the schema alone. */
    const struct gasi_keys *keys;

    const char *about;    /* Sentences, for an editor's help and the manual. */
    const char *unit;     /* In the plural, as "seconds". */
    const char *noun;     /* What it takes, as "an actor", where its type would say too little. */
    const char *fallback; /* What leaving it out means, if that is not simply zero or nothing. */

    const char *choices;    /* With commas, from 0. Files cannot give one that is blank. */
    const gasi_word *words; /* Ends with a zeroed one. */
    /* The range of a number, where both 0 is any that is finite. In C, 0 always passes, since it
     * asks for the default. Of a list, `most` is the limit of its length, and of an enum that has
     * no `choices`, its last value. */
    double least;
    double most;
    const char *only_with;   /* A file may give it only beside one of these keys. */
    gas_kind kind;           /* Of the definition that it names. */
    unsigned selects;        /* For `one_of`. */
    unsigned hashed_as_zero; /* A choice that was 0 when the fingerprints in saves were taken. */

    bool required;      /* C is held to this only for what can be NULL or empty. */
    bool above_least;   /* `least` itself is out of range. */
    bool or_zero;       /* A file too may give 0, for the default. */
    bool most_is_limit; /* A number above `most` is GAS_ERROR_LIMIT. */
    bool several;       /* Names, with commas between. */
    /* The name comes into being here, so it is checked for stray punctuation, and a definition that
     * needs nothing but a name is made. */
    bool declares;

    /* How files give it. */
    bool only_in_c;     /* Not by its name. It may still be a `shorthand` or a `map_key`. */
    bool only_in_files; /* It has no member. Whoever reads the map reads this key. */
    bool shorthand;     /* Its value may stand for the whole map. */
    bool may_be_blank;  /* A file may give nothing for it, or for the map that it is short for. */
    bool map_key;       /* The key of the item's entry, in a list that is written as a map. */
    bool inlined;       /* Its own keys stand among those of its parent. */
    bool or_map;        /* A map in its place goes to the next row, which has the same name. */
    bool opposite;      /* The bool means the opposite of its member. */
    /* Of a rotation: its axis needs a length, and is normalised once more. Fingerprints hold the
     * last bits that this changes. */
    bool unit_axis;
    /* A map has only one such key, which sets the `selector` member to `selects`. Neighbours may
     * share a member, and then share a number. */
    bool one_of;
    bool selector; /* With `required`, a map must have one. */

    /* Its parts are hashed as if they were its parent's keys, with their numbers counted from its
     * own. */
    bool spread;
    bool checked_apart; /* Its items are also definitions of their own. */
    /* Giving it leaves the definition's fast path open. So a new key closes that path until its row
     * says otherwise. */
    bool plain;
    bool lasting; /* It means something only in an effect, or a modifier, that lasts. */
} gasi_key;

typedef struct gasi_keys {
    const char *what; /* As "an effect". No two tables that files use have the same. */
    size_t size;
    const gasi_key *rows;
    size_t count;
    const char *example; /* Of how a file writes it, or a list of it that is a map. */
    const void *initial; /* What a file's map starts from. NULL is zero. */
    /* Keys that it lacks but that designers try, each with its cure. A NULL follows the last. */
    const char *const *cures;
} gasi_keys;

extern const gasi_keys GASI_STATE_KEYS;

static inline bool gasi_key_is_string(const gasi_key *key) {
    return key->type >= GASI_KEY_TEXT && key->type <= GASI_KEY_CONDITION;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `key` is being declared. */
#define GASI_EACH_KEY(key, table)                                                                  \
    for (const gasi_key *key = (table)->rows; (key) && (key) < (table)->rows + (table)->count;     \
         (key)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Reading a descriptor ---- */

/* These give NULL if the table has no such row. */
const gasi_key *gasi_selector_of(const gasi_keys *keys);
const gasi_key *gasi_map_key_of(const gasi_keys *keys);
const gasi_key *gasi_shorthand_of(const gasi_keys *keys);

/* Of the rows that share a member, this is true for one alone: the selected, or else the first. */
bool gasi_speaks_for_member(const gasi_keys *keys, const gasi_key *key, const void *desc);

/* Whether all its bytes are zero. Most members are, and need no copy, check or hash. */
static inline bool gasi_is_zeroed(const char *member, size_t size) {
    size_t at = 0;
    for (uint32_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, member + at, sizeof word);
        if (word) return false;
    }
    for (; at < size; at++)
        if (member[at]) return false;
    return true;
}

/* Whether the key's member holds anything but its default. */
bool gasi_has_key(const gasi_key *key, const void *desc);
bool gasi_has_any_key(const gasi_keys *keys, const void *desc);
/* Whether every key that it has is `plain`. */
bool gasi_has_only_plain_keys(const gasi_keys *keys, const void *desc);

/* How much of the member lies in an item of that size, which a list's stride may cut short. It is
 * all or nothing, but for structs and floats: an array of x and y serves as points. */
size_t gasi_size_within(const gasi_key *key, size_t size);

/* A member or an item that a walk has come to. */
typedef struct gasi_visit {
    const struct gasi_visit *parent;
    const gasi_key *key; /* For an item, or for what a pointer points to, that of its parent. */
    const void *member;
    size_t size;
    bool is_item;
    bool is_named; /* Its key is a step of its path. */
    size_t index;
} gasi_visit;

typedef enum gasi_step_on { GASI_GO_IN, GASI_PASS_OVER, GASI_STOP_WALKING } gasi_step_on;
typedef gasi_step_on gasi_visitor(const gasi_visit *visit, void *user);

/* Visits what a descriptor has or needs, each before its parts. False if the visitor stopped it. */
bool gasi_walk_desc(const gasi_keys *keys, const void *desc, gasi_visitor *visitor, void *user);
/* As a file would have it: "modifiers[0].add". `visit` may be NULL. */
void gasi_write_path(gasi_writer *writer, const gasi_visit *visit);

/* A struct starts where its first member does, so the size says which of them is meant. A size of 0
 * means the innermost. */
typedef struct gasi_member_search {
    const void *member;
    size_t size;
    size_t
        *searched; /* NULL, or counts the steps of many searches, so that a flood is cut short. */
} gasi_member_search;

/* Writes the path of a member or an item. False if it is not in the descriptor. */
bool gasi_write_path_to(gasi_writer *writer, const gasi_keys *keys, const void *desc,
                        gasi_member_search wanted);

/* ---- Copies and fingerprints ---- */

/* Fills `copy`, which is zeroed, with everything that `given` points to. Its lists are packed. */
gas_status gasi_copy_keys(gasi_arena *arena, const gasi_keys *keys, void *copy, const void *given,
                          gas_error *error);
/* Of a copy. They are the same on every platform, and a zeroed member adds nothing. */
uint64_t gasi_hash_keys(const gasi_keys *keys, const void *desc);
uint64_t gasi_hash_state(const gas_state_desc *state);

/* ---- Checks ---- */

typedef struct gasi_key_fault {
    const char *key; /* Its path. Empty for the whole descriptor. */
    gas_status status;
    const char *message;
    bool is_unreadable; /* A wrong choice or list, which code that reads it could not bear. */
} gasi_key_fault;

/* Gives `report` each value that its row does not allow, until that returns false. */
void gasi_find_key_faults(const gasi_keys *keys, const void *desc,
                          bool (*report)(const gasi_key_fault *fault, void *user), void *user);
/* The first of those, for a call that takes a descriptor and has one error. */
gas_status gasi_check_keys(const gasi_keys *keys, const void *desc, gas_error *error);

/* `number` is as a file gives it. */
bool gasi_is_in_range(const gasi_key *key, double number);
/* The place of the word among the key's choices, in any case. False if it is none of them. */
bool gasi_find_choice(const gasi_key *key, const char *word, unsigned *place);
/* What a file may give for it, as "a whole number from 0 to 10". For a list, what an item may be.
 */
void gasi_write_expected(gasi_writer *writer, const gasi_key *key);

#endif
