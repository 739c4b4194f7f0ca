/* What the effects module keeps on an actor. */
#ifndef GASI_EFFECTS_STATE_H
#define GASI_EFFECTS_STATE_H

#include "effects/defs.h"
#include "world/index.h"
#include "world/timers.h"

extern const gasi_module GASI_EFFECTS_MODULE;

typedef enum gasi_extra_kind {
    GASI_EXTRA_CALLER,
    GASI_EXTRA_TAG,
    GASI_EXTRA_SOURCE_TAG,   /* Of a kept spec, for immunity. */
    GASI_EXTRA_PINNED,       /* An interceptor has set this modifier's magnitude. */
    GASI_EXTRA_ABILITY_TAG,  /* One that the ability was granted with. */
    GASI_EXTRA_PERIOD_SCALE, /* Interceptors have multiplied its live period by this. */
    GASI_EXTRA_SPENT,        /* Of what this modifier adds to a pool. */
    GASI_EXTRA_SECONDARY     /* A reaction to a hit has applied it. */
} gasi_extra_kind;

typedef struct gasi_extra {
    uint8_t kind;
    uint16_t tag;
    uint16_t modifier;
    uint8_t audience; /* Of a pinned magnitude or a caller value: a gas_audience. */
    double value;
} gasi_extra;

/* What few instances have. */
typedef struct gasi_extras {
    gasi_vec items;
    gasi_ref context;
} gasi_extras;

/* A kept spec, and the start of an active effect. Its numbers follow the whole record. */
typedef struct gasi_instance {
    gasi_record record;
    gas_actor source;
    double level;
    gas_time duration;
    uint32_t stacks;
    uint32_t ability;
    gasi_ref extras;
    bool inhibited;
    bool duration_given;    /* By its caller or an interceptor, so no patch changes it. */
    uint8_t refreshing : 6; /* How many times over its captures are being passed on... */
    bool cut : 1;           /* ...and whether that has turned out to be a cycle. */
    bool unsettled : 1;     /* Its conditions wait to be tested. */
    uint8_t flips : 7;      /* In the settling under way. */
    bool guesses : 1;       /* On a client: a capture was withheld, and holds a stand-in. */
} gasi_instance;

struct gasi_effect {
    gasi_instance instance;
    uint32_t surplus;  /* Applications at its stack limit. A lender takes back these first. */
    uint32_t loans;    /* Applications that a run or a granted set will take back. */
    gasi_timer expiry; /* Even while it is stopped, its `order` is the effect's age in the world. */
    gasi_timer tick;
    gas_time period;
    double numbers[];
};

extern const gasi_layout GASI_INSTANCE;
extern const gasi_layout GASI_EFFECT;

enum { GASI_OFF_INHIBITED = 1, GASI_OFF_SOURCE = 2, GASI_OFF_TARGET = 4, GASI_IF_SPEC = 8 };

/* Sorted by key, and then oldest first. An inhibited effect keeps its rows, and so its age. */
typedef struct gasi_modifier_row {
    uint64_t key;
    double value; /* With its stacks. */
    gasi_ref effect;
    uint16_t index;
    uint8_t op;
    uint8_t flags;
} gasi_modifier_row;

static inline uint64_t gasi_role_key(gasi_role_kind kind, int32_t priority) {
    return (uint64_t)kind << 32 | (uint32_t)(INT32_MAX - (int64_t)priority);
}

static inline const gasi_effect_def *gasi_effect_def_of(const gas_world *world,
                                                        const gasi_instance *instance) {
    return gasi_def_at(world->defs, GAS_KIND_EFFECT, instance->record.def);
}

static inline double *gasi_numbers_of(const gasi_effect *effect) {
    return (double *)effect->numbers;
}

static inline bool gasi_is_active(const gasi_effect *effect) {
    return gasi_is_live(&effect->instance.record) && !effect->instance.inhibited;
}

static inline gas_active_effect gasi_handle_of_effect(const gasi_actor *actor,
                                                      const gasi_effect *effect) {
    return (gas_active_effect){actor->handle, effect->instance.record.serial};
}

/* The tags that it is granting now, which its own conditions leave out. */
static inline gasi_tags gasi_own_tags(const gasi_effect_def *def, const gasi_effect *effect) {
    return effect->instance.inhibited ? (gasi_tags){0} : def->grants;
}

#endif
