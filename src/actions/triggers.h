/* Triggers: steps that an effect or a run takes when something happens.
 *
 * One that waits for a notice is a gasi_filter in the followers of the actor that it is `on`. One
 * that waits for a condition or a move follows that, as any live formula does. The rest are about
 * the holder itself, whose module raises them. Each fires as a reaction, where its `if`, `max`,
 * `gap` and `chance` are tested in that order. It never hears what its own steps do. */
#ifndef GASI_ACTIONS_TRIGGERS_H
#define GASI_ACTIONS_TRIGGERS_H

#include "actions/link.h"
#include "world/notices.h"

typedef enum gasi_trigger_cause {
    GASI_BY_NOTICE,
    GASI_BY_CONDITION,
    GASI_BY_MOVING,
    /* Of the holder itself. Those from GASI_BY_EXPIRY on come when it has ended. */
    GASI_BY_LANDING,
    GASI_BY_STACKS,
    GASI_BY_TICK,
    GASI_BY_PRESS,
    GASI_BY_RELEASE,
    GASI_BY_EXPIRY,
    GASI_BY_REMOVAL,
    GASI_BY_ANY_END
} gasi_trigger_cause;

typedef struct gasi_trigger gasi_trigger;

typedef struct gasi_trigger_kind {
    const char *name;
    const char *about;
    gasi_trigger_cause cause;
    unsigned traits; /* What its holder must be: GASI_NEEDS_EFFECT or GASI_NEEDS_RUN. */
    gas_notice_kind notice;
    bool as_source;
    bool outlives_holder; /* Once heard, it fires even if the holder has ended since. */
    bool credits_owners;  /* It also fires on each of the source's chain of owners. */
    /* Says whether a notice that has passed the filter counts, and may add to the event. May be
     * NULL.
     */
    bool (*judge)(const gasi_trigger *trigger, const gas_notice *notice, gasi_passing *event);
    /* Says whether such a notice is meant for this holder. May be NULL. */
    bool (*takes)(gas_world *world, gasi_record *holder, const gas_notice *notice);
} gasi_trigger_kind;

typedef struct gasi_trigger_kinds {
    const gasi_trigger_kind *items;
    size_t count;
} gasi_trigger_kinds;

extern const gasi_trigger_kinds GASI_BASIC_TRIGGER_KINDS;

struct gasi_trigger {
    const gas_trigger *desc; /* NULL for `finally`. */
    const gasi_trigger_kind *kind;
    gasi_scope_side on;
    gasi_filter filter;
    const gas_query *tags;
    const gasi_input_watch *watches;
    const gasi_term *condition;
    const gasi_term *chance;
    const gasi_term *gap;
    uint32_t clock; /* Of the gap. */
    /* Each may be NULL. */
    const gasi_cell *fired;
    const gasi_cell *ready_at;
    const gasi_cell *last; /* What its condition gave, or where its actor was. */
    bool ends_holder;
    gasi_steps steps;
};

/* What the freeze makes of a gas_script_desc. */
typedef struct gasi_script {
    gasi_cells cells;            /* In the holder's record. */
    const gasi_cells *variables; /* Those of these that are marked so. May be NULL. */
    const gasi_trigger *triggers;
    uint32_t trigger_count;
    uint32_t clock;  /* That its gaps are timed by. */
    unsigned causes; /* A bit for each that a trigger has. */
} gasi_script;

/* `in` describes the holder, as for gasi_link_pass. It adds to the script's cells. */
void gasi_link_triggers(const gasi_step_linker *in, const gas_script_desc *desc,
                        gasi_script *script);

/* Puts a holder's triggers in the indexes of the actors that they are on, or takes them out. */
void gasi_index_triggers(gas_world *world, unsigned list, const gasi_record *record, bool present);
/* Where the actors are whose moves it starts to wait for. `whose` has a bit for each such side. */
void gasi_note_places(gas_world *world, unsigned list, gasi_record *record, unsigned whose);
enum { GASI_BOTH_SIDES = GASI_NEEDS_SOURCE | GASI_NEEDS_TARGET };
/* Something of the holder's own that conditions can read has changed. */
void gasi_test_trigger_conditions(gas_world *world, unsigned list, gasi_record *record);
/* The same for those of others that read an actor which is being destroyed. By their turn it is
 * gone. */
void gasi_test_conditions_on(gas_world *world, gasi_actor *actor);
void gasi_raise_triggers(gas_world *world, unsigned list, gasi_record *record,
                         gasi_trigger_cause cause, const gasi_passing *event);

static inline bool gasi_has_trigger(const gasi_script *script, gasi_trigger_cause cause) {
    return script->causes >> cause & 1;
}

/* The `follow_trigger` of a holder's list. */
void gasi_follow_trigger(gas_world *world, unsigned list, gasi_record *record, uint32_t trigger,
                         uint32_t topic);
/* The module's `hear` and `index`. */
void gasi_tell_triggers(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                        const gasi_def *subject, bool as_source);
/* For a notice that has been announced: tells the kinds that credit its source's owners. */
void gasi_credit_owners(gas_world *world, const gas_notice *notice, const gasi_def *subject);
void gasi_listen_for_triggers(gas_world *world, gasi_actor *actor);

/* A notice as an event, whose tags are in scratch memory. `subject` may be NULL. */
gasi_passing gasi_passing_of(gas_world *world, const gas_notice *notice, const gasi_def *subject);

/* The module's scratch. */
typedef struct gasi_firing {
    /* The trigger whose steps are running. */
    const gasi_record *record;
    const gasi_trigger *trigger;
    /* While an effect is being announced: all of its tags, if it has more than its definition's. */
    gasi_tags announced;
} gasi_firing;

static inline gasi_firing *gasi_firing_in(const gas_world *world) {
    return world->module_scratch[GASI_MODULE_ACTIONS];
}

#endif
