/* What the abilities module keeps on an actor. */
#ifndef GASI_ABILITIES_STATE_H
#define GASI_ABILITIES_STATE_H

#include "abilities/defs.h"
#include "effects/state.h"

#include "space/placements.h"
#include <gaskit/targeting.h>

extern const gasi_module GASI_ABILITIES_MODULE;

/* Chooses which specs or tasks hear a notice. NULL is all of them. */
typedef bool gasi_hearer_test(const gas_world *world, unsigned list, const gasi_record *record);

/* In `listening`: one of its specs has a trigger or a buffered press. */
#define GASI_LISTEN_SPECS GASI_LISTEN(3)
/* Likewise: one of its runs may block others. */
#define GASI_LISTEN_BLOCKERS GASI_LISTEN(4)

typedef struct gasi_ability_spec {
    gasi_record record;
    double level;
    uint64_t source;
    uint64_t granted_by; /* The serial of an effect or a granted set, or 0... */
    uint32_t granted_as; /* ...and its place in that one's list. */
    uint32_t input;
    uint32_t runs;
    gasi_vec tags;
    gas_time pressed_at;
    gas_time buffered_until; /* 0 if no press is waiting. */
    gas_actor buffered_target;
    bool held;
    bool pressed_by_host; /* While it is held: no client made the press. */
    bool lapsing;
    bool level_worked_out; /* From its granter's formula, and play has not changed it since. */
    bool told;             /* A task has taken the press under way. */
    bool retrying;         /* A retry is in the queue. */
    bool withdrawn;        /* The server lacks it, and its local-only runs are about to end. */
} gasi_ability_spec;

/* An effect that lasts no longer than a run or a granted set. */
typedef struct gasi_lent {
    gas_active_effect effect;
    uint32_t def;
} gasi_lent;

/* What few runs have. */
typedef struct gasi_run_extras {
    gasi_vec targets;
    gasi_vec lent;
    gasi_ref context;
    uint16_t event;   /* 0 if none triggered it. */
    bool has_hits;    /* An index: whether any of its targets is a hit. */
    uint8_t audience; /* Of the event's magnitude: a gas_audience. */
    gas_actor instigator;
    gas_actor event_target;
    double magnitude;
    gasi_vec event_tags;
    gasi_vec event_targets;
    gasi_vec remembered; /* Of gas_actor. */
    gasi_vec taken;      /* Of gasi_taken_number. */
} gasi_run_extras;

typedef enum gasi_waiver { GASI_PAYS, GASI_NEXT_COST_WAIVED, GASI_ECHOING } gasi_waiver;

typedef struct gasi_run {
    gasi_record record;
    uint64_t spec;
    double level;
    gas_time started;
    gas_actor target;
    gasi_ref spec_record; /* An index. */
    gasi_ref extras;
    uint32_t step;
    uint32_t tasks;
    bool committed;
    bool declines;
    bool needs_avatar;
    bool needs_trigger_tag;
    uint8_t reason;    /* Once it has ended. */
    uint8_t wait_fate; /* During a load. */
    bool paid;         /* It has committed its cost... */
    bool refunded;     /* ...and has had that last one back. */
    uint8_t waiver;    /* A gasi_waiver. */
    uint8_t echoes;    /* Those still to come. */
    bool echo_is_queued;
} gasi_run;

typedef struct gasi_granted_set {
    gasi_record record;
    double level;
    uint64_t source;
    gasi_vec lent;
} gasi_granted_set;

extern const gasi_layout GASI_ABILITY_SPEC;
extern const gasi_layout GASI_RUN;
extern const gasi_layout GASI_GRANTED_SET;

static inline const gasi_ability_def *gasi_ability_of(const gas_world *world,
                                                      const gasi_record *record) {
    return gasi_def_at(world->defs, GAS_KIND_ABILITY, record->def);
}

/* The first granted that is not lapsing; or else one that is; or else NULL. */
GASI_ALWAYS_INLINE gasi_ability_spec *gasi_spec_for(const gas_world *world, const gasi_actor *actor,
                                                    uint32_t ability) {
    const gasi_entry *entries = gasi_rows(world, actor, GASI_SPECS);
    gasi_ability_spec *lapsing = NULL;
    for (size_t i = 0; i < gasi_count(world, actor, GASI_SPECS); i++) {
        if (entries[i].def != ability) continue;
        gasi_ability_spec *spec = gasi_at(&world->heap, entries[i].record);
        if (!GASI_UNLIKELY(spec->lapsing)) return spec;
        if (!lapsing) lapsing = spec;
    }
    return lapsing;
}

/* That of the same spec, or else 1. */
static inline double gasi_level_of_ability(const gas_world *world, const gasi_actor *actor,
                                           const gasi_ability_def *def) {
    const gasi_ability_spec *spec = gasi_spec_for(world, actor, def->def.id);
    return spec ? spec->level : 1;
}

static inline gasi_ability_spec *gasi_spec_of_run(const gas_world *world, const gasi_run *run) {
    return gasi_at(&world->heap, run->spec_record);
}

static inline gasi_tags gasi_extra_tags(const gas_world *world, const gasi_ability_spec *spec) {
    return (gasi_tags){gasi_vec_items(&world->heap, &spec->tags), spec->tags.count};
}

/* Whether gas_set_inputs_down with none would release anything. */
bool gasi_holds_any_input(const gas_world *world, const gasi_actor *actor);

/* NULL when out of memory. */
gasi_run_extras *gasi_edit_extras(gas_world *world, gasi_run *run);

#endif
