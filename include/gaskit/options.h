/* Options: the settings of an action or of a kind of node, and their values. */
#ifndef GASKIT_OPTIONS_H
#define GASKIT_OPTIONS_H

#include "defs.h"
#include "vectors.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The type of an option or of a graph's variable. */
typedef enum gas_type {
    GAS_TYPE_FLOAT,
    GAS_TYPE_INT, /* Up to 2^53 either way. */
    GAS_TYPE_BOOL,
    GAS_TYPE_VECTOR,
    GAS_TYPE_STRING,
    GAS_TYPE_TAG,
    GAS_TYPE_ACTOR,
    GAS_TYPE_ACTORS,
    /* The rest are only for options. */
    GAS_TYPE_DEFINITION,
    GAS_TYPE_CONDITION, /* Tags or a formula, for gas_matches or gas_select. */
    GAS_TYPE_CHOICE,    /* One of `choices`; `number` is its place, from 0. */
    GAS_TYPE_INPUTS,    /* Names, or a count, of pins that follow the kind's own. Sets `count`. */
    GAS_TYPE_OUTPUTS,
    GAS_TYPE_EVENT, /* The name of an event node of the same graph. */
    GAS_TYPE_ANY    /* A variable of any type; other such options of the node then take its type. */
} gas_type;

/* A value. Only the members that suit its type are set. */
typedef struct gas_variant {
    gas_type type;
    bool given;    /* False for an option that was left out. */
    double number; /* A float, an int or a bool. */
    gas_vec3 vector;
    const char *text;
    gas_tag tag;
    gas_actor actor; /* May have been destroyed. */
    uint64_t id;     /* Of a definition's handle. */
    const gas_query *query;
    const gas_actor *actors;
    const struct gas_variant *items; /* Of an option that is a `list`. */
    size_t count;                    /* Of either. */
} gas_variant;

/* One setting that an action, a kind of task or a kind of node takes. */
typedef struct gas_option_desc {
    const char *name;
    gas_type type;
    gas_kind kind;        /* Of a definition. Naming a label declares it. */
    const char *fallback; /* NULL if it must be given; "" if it may be left out. */
    const char *choices;
    bool list;    /* Of literal numbers, tags or definitions. */
    bool written; /* It is a variable, for gas_node_write. */
    double least; /* The range of a literal number. Both 0 is none... */
    double most;  /* ...and this may be left 0 where `least` is above that. */
    /* For an editor's help, through gas_content_schema. Either may be NULL. */
    const char *description;
    const char *unit; /* As "seconds". */
} gas_option_desc;

#ifdef __cplusplus
}
#endif
#endif
