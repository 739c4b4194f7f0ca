/* Describing a struct of yours, so that a world can own it: an ability's, an effect's or a task's
 * state, a store, or the context of an effect.
 *
 * It must be plain data, with no pointers, and need no more than 16-byte alignment. Its size is
 * enough for snapshots, and for saves of the same build and content. List its fields as well to
 * have saves that outlive a patch and move between platforms, names in diffs, no padding in the
 * hash, and handles that follow an actor to another world.
 *
 * GAS_DECLARE_STATE, in declarations.h, makes a struct and its list of fields at once. The macros
 * here describe a struct that is declared elsewhere.
 */
#ifndef GASKIT_STATE_H
#define GASKIT_STATE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_STATE_BYTES ((size_t)16 * 1024 * 1024) /* Of one state struct. */

/* What a field of a state holds, so that it can be hashed, saved and sent. */
typedef enum gas_field_type {
    GAS_FIELD_BYTES,
    GAS_FIELD_BOOL,
    GAS_FIELD_INT,   /* Of 1, 2, 4 or 8 bytes. */
    GAS_FIELD_UINT,  /* Likewise. */
    GAS_FIELD_FLOAT, /* float or double. */
    GAS_FIELD_TIME,
    GAS_FIELD_TAG,
    GAS_FIELD_DEFINITION, /* gas_effect, gas_attribute and the like. */
    GAS_FIELD_ACTOR,
    GAS_FIELD_INSTANCE /* gas_active_effect, gas_task and the like. */
} gas_field_type;

/* Which machines of a network game learn a value. The others see its initial one. */
typedef enum gas_audience { GAS_FOR_EVERYONE, GAS_FOR_OWNER, GAS_FOR_SERVER } gas_audience;

/* One member of a struct of yours. GAS_FIELD and its kin fill it in. */
typedef struct gas_field {
    const char *name;
    gas_field_type type;
    gas_audience audience;
    size_t offset;
    size_t size;  /* Of one item. */
    size_t count; /* For an array; 0 otherwise. */
    /* No save or load takes a number or time outside these, so the code can trust it. Both 0 is
     * any. */
    double least;
    double most;
} gas_field;

/* A struct of yours. GAS_STATE_OF, GAS_STATE_WITH and GAS_STATE fill it in. */
typedef struct gas_state_desc {
    size_t size;
    GAS_LIST_OF(gas_field) fields; /* None, or all of them. */
    const void *initial;           /* NULL for zeroes. */
    size_t alignment; /* The struct's, by which the freeze tells padding from a field that is left
                         out. 0 is 16. */
} gas_state_desc;

#ifdef __cplusplus
#define GAS_PRIVATE_ALIGNMENT(type) alignof(type)
#else
#define GAS_PRIVATE_ALIGNMENT(type) _Alignof(type)
#endif

/* A gas_state_desc for a plain struct:
 *
 *     .state = GAS_STATE(combo)
 *     .state = GAS_STATE_WITH(combo, GAS_FIELD(combo, hits, INT), GAS_FIELD(combo, prey, ACTOR)) */
#define GAS_STATE(type)                                                                            \
    { sizeof(type), {NULL, 0, 0}, NULL, GAS_PRIVATE_ALIGNMENT(type) }
/* A gas_state_desc for a struct whose members are listed with GAS_FIELD. */
#define GAS_STATE_WITH(type, ...)                                                                  \
    { sizeof(type), GAS_LIST(gas_field, __VA_ARGS__), NULL, GAS_PRIVATE_ALIGNMENT(type) }
/* A member of a state struct. `kind` is a gas_field_type without its prefix, as INT. */
#define GAS_FIELD(type, member, kind) GAS_FIELD_FOR(type, member, kind, GAS_FOR_EVERYONE)
/* The same, which only that gas_audience learns. */
#define GAS_FIELD_FOR(type, member, kind, audience)                                                \
    {                                                                                              \
        (#member), GAS_FIELD_##kind, audience, offsetof(type, member),                             \
            sizeof(((type *)0)->member), 0, 0, 0                                                   \
    }
/* The same, with a range outside which no save or load takes a value. */
#define GAS_FIELD_WITHIN(type, member, kind, least, most)                                          \
    {                                                                                              \
        (#member), GAS_FIELD_##kind, GAS_FOR_EVERYONE, offsetof(type, member),                     \
            sizeof(((type *)0)->member), 0, (double)(least), (double)(most)                        \
    }
/* For a member that is made of floats, such as a gas_vec3 or an array of them. */
#define GAS_FLOATS_FIELD(type, member)                                                             \
    {                                                                                              \
        (#member), GAS_FIELD_FLOAT, GAS_FOR_EVERYONE, offsetof(type, member), sizeof(float),       \
            sizeof(((type *)0)->member) / (sizeof(float)), 0, 0                                    \
    }
/* The same, for a member that is an array of that kind. */
#define GAS_ARRAY_FIELD(type, member, kind)                                                        \
    {                                                                                              \
        (#member), GAS_FIELD_##kind, GAS_FOR_EVERYONE, offsetof(type, member),                     \
            sizeof(((type *)0)->member[0]),                                                        \
            sizeof(((type *)0)->member) / sizeof(((type *)0)->member[0]), 0, 0                     \
    }

#ifdef __cplusplus
}
#endif
#endif
