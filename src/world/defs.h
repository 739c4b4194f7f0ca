/* The registry of definitions. */
#ifndef GASI_WORLD_DEFS_H
#define GASI_WORLD_DEFS_H

#include "tags/query.h"
#include "world/keys.h"
#include "world/module.h"

typedef struct gasi_tags {
    const gas_tag *items;
    size_t count;
} gasi_tags;

/* True if one of them is `range` or a descendant. */
static inline bool gasi_tags_has(gasi_tags tags, gas_tag range) {
    for (size_t i = 0; i < tags.count; i++)
        if (gas_tag_matches(tags.items[i], range)) return true;
    return false;
}

static inline bool gasi_tags_has_any(gasi_tags tags, gasi_tags ranges) {
    for (size_t i = 0; i < ranges.count; i++)
        if (gasi_tags_has(tags, ranges.items[i])) return true;
    return false;
}

/* A record's fields for one definition: the module's, then numbers, then the user's state. */
typedef struct gasi_record_layout {
    gasi_layout all;
    gasi_layout special; /* Its timers, and then its rows and boxes... */
    gasi_layout owning;  /* ...and those last alone. */
    uint32_t state_offset;
    uint32_t state_size;
    const void *initial;
    const struct gasi_hash_plan *hash_plan;
} gasi_record_layout;

/* Every definition is this, then a copy of its descriptor, then what the link works out. */
struct gasi_def {
    const char *name;
    const gasi_keys *keys; /* Of its descriptor. */
    gas_kind kind;
    uint32_t linked_offset;
    uint32_t size;
    /* The definition that it is linked for, as a template's life is. That one's keys are spelled as
     * its own, and its mistakes are reported as that one's. */
    const gasi_def *part_of;
    bool generated;     /* By another definition, which links it unless it is `part_of` that. */
    bool implied;       /* It follows from other definitions, so the fingerprint leaves it out. */
    bool breaks_rows;   /* The check of its keys has reported a problem. */
    bool warned;        /* By an earlier check, so not again. */
    bool reviewed;      /* Likewise. */
    bool is_stock;      /* The fingerprint has `counts_as` in place of its own. */
    uint8_t generation; /* How many bases it has been merged with, one above another. */
    const void *as_defined; /* If it extends another: its descriptor before that. */
    uint64_t counts_as;

    uint32_t id;
    uint64_t handle;
    uint64_t name_hash;
    uint64_t fingerprint;
    gas_audience audience; /* Of a store or an attribute. */
    bool has_if_spec;      /* Of an attribute: some effect modifies it with that. */
    bool followed;         /* A live formula may read it. Of a function: it `varies`. */
    gasi_tags tags;        /* What a filter by tag looks at. */
    gasi_record_layout layouts[2];
};

static inline bool gasi_is_linked_by_another(const gasi_def *def) {
    return def->generated && !def->part_of;
}

typedef struct gasi_def_list {
    const gasi_def *const *items;
    size_t count;
} gasi_def_list;

typedef struct gasi_uses {
    const gas_used *items;
    size_t count;
} gasi_uses;

typedef struct gasi_registry {
    gasi_def **by_id;     /* From 1. */
    uint64_t zero_handle; /* What id 0 would have. */
    uint64_t numbered;    /* How many have ids. */
    uint32_t count;
    gasi_name_map by_name;
} gasi_registry;

enum {
    GASI_TAG_SETTLES = 1,    /* A lasting condition of tags looks at it. */
    GASI_TAG_IS_FOLLOWED = 2 /* A live formula does. */
};

struct gas_defs {
    gasi_registry kinds[GAS_KIND_COUNT];
    gas_tag_table *tags;
    const gasi_module *modules[GASI_MODULE_COUNT];
    const gasi_list_kind *lists[GASI_LIST_COUNT];
    void (*review)(gasi_linker *linker); /* The last step of a check that has found no error. */
    gasi_def_list global_listeners;
    /* The only attribute that damages a pool, and that heals one. NULL unless there is just one. */
    const gasi_def *sole_damage;
    const gasi_def *sole_healing;
    uint64_t global_listening;
    const struct gasi_relation_row *relations; /* That teams start with; see relations.c. */
    size_t relation_count;
    uint8_t *settling_tags; /* By id: the bits below. */
    gas_state_desc context;
    gasi_record_layout context_layout;
    const struct gasi_hash_plan *actor_plan;
    const struct gasi_hash_plan *row_plans[GASI_LIST_COUNT]; /* NULL unless it is a list of rows. */
    uint64_t state_lists; /* A bit for each list that is no index. */
    uint64_t fingerprint;
    uint32_t stamp;
    bool frozen;
    uint8_t last_generation;
    bool allows_native;
    bool has_z_up;
    bool has_deaths; /* Some pool has an `on_empty`. */
    /* The modules' `moved` hooks, up to a NULL. */
    void (*on_moved[GASI_MODULE_COUNT + 1])(gas_world *world, gasi_actor *actor,
                                            const gas_vec3 *from);
    gasi_array all;                           /* Pointers, in order of definition. */
    size_t first_built_in[GASI_MODULE_COUNT]; /* Where each module's own start in it. */
    size_t built_in;                          /* How many of them are ours. */
    gasi_name_map short_names;                /* Attributes without their set. */
    gasi_arena link_arena; /* The tag table lends its memory, its arena and its problems. */
};

/* `given` starts with the name. `size` is that of the whole definition. It also makes the
 * definitions that its keys declare. Returns NULL, having reported why, on failure. */
void *gasi_define(gas_defs *defs, gas_kind kind, size_t size, const gasi_keys *keys,
                  const void *given);
/* The same, where nothing is left to do but give the status. */
gas_status gasi_add_definition(gas_defs *defs, gas_kind kind, size_t size, const gasi_keys *keys,
                               const void *given);
/* For names that need no declaring. Does nothing for NULL, or a name that is known. */
bool gasi_define_name(gas_defs *defs, gas_kind kind, const char *name);
gas_status gasi_define_names(gas_defs *defs, gas_kind kind, const char *names);
/* The status of a call that has just failed. */
gas_status gasi_defs_status(const gas_defs *defs);
/* For a definition that makes others: takes them all back, and gives the status. */
gas_status gasi_defs_undo(gas_defs *defs, gas_defs_mark mark);

void gasi_take_fingerprint(gas_defs *defs);
/* What the definition would add to it, with this descriptor. */
uint64_t gasi_fingerprint_of(const gasi_def *def, const void *desc);

/* These need numbered definitions. */
const gasi_def *gasi_defs_find(const gas_defs *defs, gas_kind kind, gasi_slice name, bool hint,
                               gas_error *error);
/* By its short name. NULL if the set has none such. */
const gasi_def *gasi_find_attribute_in(const gas_defs *defs, const gasi_def *set, gasi_slice name);
gas_status gasi_defs_bad_handle(const gas_defs *defs, gas_kind kind, uint64_t handle,
                                gas_error *error);

/* By a handle of any kind. NULL for a bad one. */
const gasi_def *gasi_any_def(const gas_defs *defs, uint64_t handle);

bool gasi_defs_frozen(const gas_defs *defs, gas_error *error);
/* For calls that have no world. NULL, with the error, if either argument will not do. */
const void *gasi_frozen_def(const gas_defs *defs, gas_kind kind, uint64_t handle, gas_error *error);

enum { GASI_ID_BITS = 24 };

static inline uint32_t gasi_id_of(uint64_t handle) {
    return (uint32_t)handle & ((1U << GASI_ID_BITS) - 1);
}

static inline const void *gasi_def_at(const gas_defs *defs, gas_kind kind, uint32_t id) {
    return defs->kinds[kind].by_id[id];
}

/* 0 gives 0. */
static inline uint64_t gasi_handle_at(const gas_defs *defs, gas_kind kind, uint32_t id) {
    return id ? (uint64_t)defs->stamp << 32 | (uint64_t)kind << GASI_ID_BITS | id : 0;
}

/* NULL for a bad handle. */
static inline const void *gasi_def_of(const gas_defs *defs, gas_kind kind, uint64_t handle) {
    const uint64_t id = handle - defs->kinds[kind].zero_handle;
    if (GASI_UNLIKELY(id - 1 >= defs->kinds[kind].numbered)) return NULL;
    const gasi_def *def = defs->kinds[kind].by_id[id];
    GASI_ASSUME(def);
    return def;
}

static inline const char *gasi_name_at(const gas_defs *defs, gas_kind kind, uint32_t id) {
    return id ? defs->kinds[kind].by_id[id]->name : "";
}

/* Stands in `short_names` for a name that several sets have. */
extern const gasi_def GASI_AMBIGUOUS;

#endif
