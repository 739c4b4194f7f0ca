/* Short ways to write a table of keys, for the files that hold nothing else.
 *
 *     #define DESC gas_stacking_desc
 *     static const gasi_key STACKING_ROWS[] = {
 *         {KEY(2, limit), COUNT, .unit = "stacks", .about = "The most that it can have."}};
 *     static const gasi_keys STACKING = {TABLE("stacking", STACKING_ROWS)};
 *     #undef DESC
 */
#ifndef GASI_SCHEMA_ROWS_H
#define GASI_SCHEMA_ROWS_H

#include "schema/keys.h"

#include <float.h>

#define TABLE(words, list)                                                                         \
    .what = (words), .size = sizeof(DESC), .rows = (list), .count = GASI_COUNT(list)

/* A row starts with one of these. `place` is its number in the fingerprint. */
#define KEY(place, member) KEY_AS(place, #member, member)
#define KEY_AS(place, spelling, member)                                                            \
    .name = (spelling), .number = (place), .offset = offsetof(DESC, member),                       \
    .size = sizeof(((DESC *)0)->member) /* NOLINT(bugprone-sizeof-expression) */
/* A member that only C can give. */
#define C_KEY(place, member) KEY(place, member), .only_in_c = true
/* A function or a user's pointer. */
#define CODE(member) C_KEY(0, member), .type = GASI_KEY_OPAQUE
/* The name of a definition or of an item, which files give as the key of its entry. */
#define ENTRY_NAME(place) C_KEY(place, name), NAME, .map_key = true, .declares = true, .plain = true
/* A key that has no member. */
#define FILE_KEY(spelling) .name = (spelling), .only_in_files = true
/* A map in files, of keys that are members of DESC itself, and have their numbers there. */
#define GROUP(spelling, table)                                                                     \
    .name = (spelling), .number = 1, .spread = true, .size = sizeof(DESC), STRUCT(table)

/* Straight after a definition's name, these let it extend another; see inherit.h. What they come to
 * is in the fingerprint, so they are not. */
#define GASI_EXTENDING_ROWS(of)                                                                    \
    {KEY(0, extends), DEFINITION(of), PLAIN,                                                       \
     .about = "It has every key of this other that it does not give or drop itself."},             \
        {KEY(0, drops),                                                                            \
         NAME,                                                                                     \
         .several = true,                                                                          \
         PLAIN,                                                                                    \
         .only_with = "extends",                                                                   \
         .about = "Keys of that other to leave out, as [clock, cost.Mana]."},                      \
    {                                                                                              \
        C_KEY(0, gives), NAME, .several = true, PLAIN                                              \
    }

/* Then comes one of these. */
#define BOOL .type = GASI_KEY_BOOL
#define CHOICE(names) .type = GASI_KEY_CHOICE, .choices = (names)
#define ENUM(last) .type = GASI_KEY_CHOICE, .most = (last) /* One that only C gives. */
#define INTEGER(low, high) .type = GASI_KEY_INTEGER, RANGE(low, high)
#define ANY_INTEGER INTEGER(INT32_MIN, INT32_MAX)
#define COUNT INTEGER(0, UINT32_MAX)
#define NUMBER .type = GASI_KEY_NUMBER
#define SECONDS NUMBER, .unit = "seconds"
#define TIME(longest) .type = GASI_KEY_TIME, .unit = "seconds", RANGE(0, longest)
#define ANGLE(low, high) .type = GASI_KEY_ANGLE, .unit = "degrees", RANGE(low, high)
#define VECTOR .type = GASI_KEY_VECTOR
#define ROTATION .type = GASI_KEY_ROTATION
#define TEXT .type = GASI_KEY_TEXT
#define LITERAL .type = GASI_KEY_LITERAL
#define NAME .type = GASI_KEY_NAME
#define TAG .type = GASI_KEY_TAG
#define TAGS TAG, .several = true
#define DEFINITION(of) .type = GASI_KEY_DEFINITION, .kind = GAS_KIND_##of
#define DEFINITIONS(of) .type = GASI_KEY_DEFINITION, .kind = GAS_KIND_##of, .several = true
#define FORMULA .type = GASI_KEY_FORMULA
#define CONDITION .type = GASI_KEY_CONDITION
#define STRUCT(table) .type = GASI_KEY_STRUCT, .keys = &(table)
#define STATE .type = GASI_KEY_STATE, .keys = &GASI_STATE_KEYS
#define POINTER(table) .type = GASI_KEY_POINTER, .keys = &(table)
#define LIST(table) .type = GASI_KEY_LIST, .keys = &(table)

/* And then any of these, and any other members of gasi_key. */
#define RANGE(low, high) .least = (low), .most = (high)
#define AT_LEAST(low) RANGE(low, DBL_MAX)
#define REQUIRED .required = true
#define DECLARES .declares = true
#define SHORTHAND .shorthand = true
#define PLAIN .plain = true
#define ONE_OF(value) .one_of = true, .selects = (value)
#define CURES(...) .cures = ((const char *const[]){__VA_ARGS__, NULL})
#define WORDS(...) .words = ((const gasi_word[]){__VA_ARGS__, {0}})

#define INTERPOLATION CHOICE("linear, step, cubic")
#define AUDIENCE CHOICE("everyone, owner, server")
#define WORLD_UNITS .unit = "world units"

#endif
