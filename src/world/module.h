/* How a module above the world describes itself to it. */
#ifndef GASI_WORLD_MODULE_H
#define GASI_WORLD_MODULE_H

#include "core/fields.h"
#include "core/text.h"

#include <gaskit/notices.h>

typedef struct gasi_actor gasi_actor;
typedef struct gasi_record gasi_record;
typedef struct gasi_linker gasi_linker;
typedef struct gasi_def gasi_def;
typedef struct gasi_arrival gasi_arrival;
typedef struct gasi_inventory gasi_inventory;
typedef struct gasi_loading gasi_loading;
typedef struct gasi_recount gasi_recount;
struct gas_ticket;
struct gas_answer;
struct gasi_action_call;
struct gasi_command;
struct gasi_review;
struct gasi_node_review;

/* Hooks run in this order, whatever the order in which things were defined. A new module takes a
 * place here, and a row in src/assembly.c. */
typedef enum gasi_module_place {
    GASI_MODULE_WORLD,
    GASI_MODULE_SPACE,
    GASI_MODULE_ACTIONS,
    GASI_MODULE_EFFECTS,
    GASI_MODULE_ABILITIES,
    GASI_MODULE_SEQUENCE,
    GASI_MODULE_SPAWNING,
    GASI_MODULE_PATROLS,
    GASI_MODULE_CAMERAS,
    GASI_MODULE_ANIMATION,
    GASI_MODULE_COUNT
} gasi_module_place;

/* The lists that every actor has. Hashes go through them in this order, and packets name them by
 * these numbers. Any module may add one at the end. */
enum {
    /* The world's. */
    GASI_TAGS,
    GASI_CLOCKS,
    GASI_LISTENERS,
    GASI_STORES,
    /* Of effects. */
    GASI_ATTRIBUTES,
    GASI_EFFECTS,
    GASI_EFFECT_SPECS,
    GASI_MODIFIERS,
    GASI_ROLES,
    GASI_DEPENDENTS, /* The world's. */
    /* Of abilities. */
    GASI_SPECS,
    GASI_RUNS,
    GASI_TASKS,
    GASI_GRANTED_SETS,
    GASI_COMPONENT, /* The world's. */
    GASI_WATCHERS,
    /* Of sequences. */
    GASI_GRAPHS,
    GASI_WAITS,
    GASI_PLAYBACKS,
    GASI_VOLUMES,
    GASI_TOUCHES,
    GASI_LEVEL,
    GASI_WATCHES,
    /* Of space. */
    GASI_ACTOR_GRID,
    /* Of the optional modules. */
    GASI_PATROLS,
    GASI_CAMERAS,
    GASI_ANIMATIONS,
    GASI_MONTAGES,
    GASI_HISTORIES,
    /* The world's again. */
    GASI_DICE_STREAMS,
    GASI_FIXED_ROLLS,
    GASI_ALLEGIANCE,
    GASI_RELATIONS,
    GASI_OWNED,
    GASI_WALLS, /* Of space. */
    /* Of spawning. */
    GASI_ORIGIN,
    GASI_MOVER,
    GASI_VOLLEYS,
    GASI_SHOT_BOUNDS, /* Of animation. */
    /* Of space. */
    GASI_VOLUME_GRID,
    GASI_WALL_GRID,
    /* Of sequences again. */
    GASI_HOME,
    GASI_ATTACHMENT,
    GASI_MATERIALS,
    GASI_LAST_VALUES,
    GASI_LIST_COUNT
};

enum { GASI_MAX_LISTS = 64 };
_Static_assert((int)GASI_LIST_COUNT <= (int)GASI_MAX_LISTS, "sets of lists are 64-bit masks");

typedef enum gasi_list_type {
    GASI_LIST_ROWS,    /* State, as values. */
    GASI_LIST_RECORDS, /* State, as records that never move, oldest first. */
    GASI_LIST_INDEX,   /* Follows from the actor's state; `index` rebuilds it. */
    GASI_LIST_INBOUND  /* An index of other actors' records, so it outlives a replacement. */
} gasi_list_type;

/* One of the lists that every actor has. */
typedef struct gasi_list_kind {
    size_t number;
    const char *name;
    const gasi_layout *row; /* An index needs only the size. Of records: what all of them have. */
    gasi_list_type type;
    gas_kind kind;   /* Of a record's definition... */
    unsigned layout; /* ...and which of that one's layouts it has. */
    bool on_world;   /* The world's hidden actor may have some. */
    /* One actor may have a record for each of a crowd, so ending one may leave a gap in the list.
     * Read it only through GASI_EACH, gasi_find and gasi_count_records. */
    bool crowded;
    bool rare;              /* A dump leaves it out while it is empty. */
    bool brittle;           /* A load drops a record that cannot be had whole. */
    bool bars_items;        /* An actor that has any is nobody's item. */
    bool tells_items_apart; /* An item keeps these, wherever it is put. */
    /* One of a record's timers is due. `offset` says which. */
    void (*fire)(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset);
    /* An input of one of its records' formulas has changed; see formulas/followers.h. This is in
     * mid-change. */
    void (*follow)(gas_world *world, gasi_record *record, uint32_t topic);
    /* The same for one of a record's triggers, and what those need to know of such a record. */
    void (*follow_trigger)(gas_world *world, unsigned list, gasi_record *record, uint32_t trigger,
                           uint32_t topic);
    const struct gasi_holder *holder;
    /* Whether a load would lose anything with this row. NULL is always. */
    bool (*matters)(const void *row);
} gasi_list_kind;

/* Every hook may be NULL. */
typedef struct gasi_module {
    gasi_module_place place;
    const gasi_list_kind *lists;
    size_t list_count;
    const struct gasi_inputs *inputs; /* That formulas can read; see formulas/inputs.h. */
    const struct gasi_trigger_kinds *trigger_kinds; /* See actions/triggers.h. */
    const struct gasi_leader *leader;               /* Of animation alone; see spawning/movers.h. */
    size_t scratch_bytes; /* Zeroed, one for each world; holds nothing between calls. */
    gas_status (*define)(gas_defs *defs); /* Its built-in definitions. */
    /* Of an optional module: gives code to the definitions that its placeholder has made. */
    void (*join)(gas_defs *defs);
    /* An action has just been defined, by the game or by a later module. */
    gas_status (*action_defined)(gas_defs *defs, const gasi_def *action);
    /* Before each check: defines the names that its definitions declare by using them. */
    bool (*declare)(gas_defs *defs);
    void (*link)(gasi_linker *linker);
    /* Once every module has linked, and none has found a mistake: compiles its definitions' plans.
     */
    void (*plan)(gasi_linker *linker);
    /* An optional module's rules, for any definition and any node; see review/review.h. */
    void (*review)(const struct gasi_review *review, const gasi_def *def);
    void (*review_node)(const struct gasi_node_review *at);
    /* Makes the call that one of an optional module's commands stands for. */
    void (*perform)(gas_world *world, const struct gasi_command *command);
    /* Does one of the actions that its placeholder has defined, and says whether it succeeded. */
    bool (*act)(const struct gasi_action_call *call, unsigned action);

    /* Something that the actor listens for has happened. This is in mid-change: queue, do not act.
     */
    void (*hear)(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                 const gasi_def *subject, bool as_source);
    /* The actor's tags have changed; `again` if that was by this same settling. Returns whether the
     * actor has anything that depends on them. */
    bool (*settle)(gas_world *world, gasi_actor *actor, bool again);
    /* A call or a timer is ending, and world->unfinished was set. */
    void (*finish)(gas_world *world);
    /* The queue has run dry, and world->holding was set. It may queue more. Says whether it still
     * holds anything, which it may do past this chain only while gasi_instant_goes_on. */
    bool (*idle)(gas_world *world);
    /* Takes an answer whose ticket is no task's, and says whether it was for one of its own. */
    bool (*answer)(gas_world *world, const struct gas_ticket *ticket,
                   const struct gas_answer *answer, gas_status *status);
    /* The placement of an actor that listens for moves or pushes has changed. It has come straight
     * `from` there or, for NULL, has jumped. */
    void (*moved)(gas_world *world, gasi_actor *actor, const gas_vec3 *from);
    /* These two are for space/velocities.h. The first says whether it is moving the actor. */
    bool (*velocity)(const gas_world *world, const gasi_actor *actor, gas_vec3 *velocity);
    void (*velocity_changed)(gas_world *world, gasi_actor *actor, const gas_vec3 *hosts_move);
    /* For a line of the log: the name of the part of a definition that a notice's `value` is the
     * number of, such as a montage's section. NULL if the definition is not its own. */
    const char *(*name_part)(const gas_defs *defs, const gas_notice *notice);
    /* An actor that has a key has been made, and is still empty. */
    void (*named)(gas_world *world, gasi_actor *actor);
    /* The actor is being destroyed. Higher modules go first. */
    void (*destroy)(gas_world *world, gasi_actor *actor);
    /* Gives gasi_offer_item each actor that the actor may have as an item. */
    void (*name_items)(gasi_inventory *inventory, const gas_world *world, const gasi_actor *actor);
    /* Whether an actor that a store names is a creature like the holder, and so no item. */
    bool (*is_creature)(const gas_world *world, const gasi_actor *actor, const gasi_actor *holder);
    /* Of the effects module alone, for searches. */
    bool (*has_died)(const gas_world *world, const gasi_actor *actor);
    /* The actor is about to be replaced by one that is arriving. */
    void (*leave)(gasi_arrival *arrival, gasi_actor *replaced);
    /* No more actors are arriving for now: undo what waits for one that has not come. In a world
     * whose actors agree with one another, it must change nothing. */
    void (*reconcile)(gas_world *world);
    /* The actor is being replaced: take its records out of other actors' indexes. */
    void (*forget)(gas_world *world, gasi_actor *actor);
    /* The actor's state has been copied or loaded: build its indexes. */
    void (*index)(gas_world *world, gasi_actor *actor);
    /* Then, if it came alone: catch up with the actors around it. */
    void (*adopt)(gas_world *world, gasi_actor *actor);

    /* Writes what a save must remember of any definition; see outlines.h. */
    void (*outline)(gasi_writer *writer, const gas_defs *defs, const gasi_def *def);
    /* These four are steps of a load; see loading.h. */
    void (*mend)(gasi_loading *loading, gasi_actor *actor);
    void (*divide)(gasi_loading *loading, gasi_actor *actor);
    void (*refresh)(gasi_loading *loading, gasi_actor *actor);
    void (*conclude)(gasi_loading *loading, gasi_actor *actor);
    /* A load has left this record out, and all else is in place: undo what it had done. Only the
     * fields of its list's `row` are there, and it may have no definition. */
    void (*orphaned)(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record);
    /* The actor has arrived: undo what depends on actors that have stayed behind. */
    void (*arrive)(const gasi_arrival *arrival, gasi_actor *actor);
    /* Adds up the tags that its records are granting. */
    void (*count_tags)(const gas_world *world, const gasi_actor *actor, gasi_recount *recount);
    /* Gives what is wrong with its state or its indexes, or NULL. */
    const char *(*validate)(gas_world *world, gasi_actor *actor);
} gasi_module;

extern const gasi_module GASI_WORLD_MODULE;

/* Puts an optional module in its placeholder's place, unless it is there already. Call it once
 * something of the module's has been defined. A world may be reloaded from the one to the other, so
 * neither has `scratch_bytes`. */
void gasi_join(gas_defs *defs, const gasi_module *module);

/* `modules` has one for each place. */
gas_defs *gasi_defs_create(const gasi_module *const *modules, const gas_defs_desc *desc,
                           gas_error *error);

#endif
