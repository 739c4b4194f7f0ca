/* What a patrol keeps on its actor. */
#ifndef GASI_MOTION_PATROLS_STATE_H
#define GASI_MOTION_PATROLS_STATE_H

#include "motion/patrols/defs.h"
#include "placeholders/placeholders.h"

extern const gasi_module GASI_PATROLS_MODULE;

/* The task or the node that waits for a patrol. Zeroed, it is neither. */
typedef struct gasi_patrol_driver {
    uint64_t task; /* A serial. */
    gas_ticket node;
    bool fires; /* It hears of arrivals. */
} gasi_patrol_driver;

/* A move that the host has been asked for. */
typedef struct gasi_open_move {
    uint64_t check; /* Of its ticket; 0 if there is none. */
    gas_vec3 goal;
    uint16_t tag;
} gasi_open_move;

/* The one record of GASI_PATROLS. */
typedef struct gasi_patrolling {
    gasi_record record;
    gasi_timer event;
    gasi_timer step; /* Runs while it is moving its actor. */
    gas_patrol walk;
    gas_time since; /* The actor's time that `walk` has reached. */
    uint64_t order;
    gasi_patrol_driver driver;
    gasi_open_move move;
    float speed; /* Its definition's, when the leg was timed. */
    bool paused; /* By a call. `walk` is also paused by the condition. */
    bool queued; /* False between calls. */
} gasi_patrolling;

extern const gasi_layout GASI_PATROLLING;

/* NULL if it has none, or `actor` is NULL. */
static inline gasi_patrolling *gasi_patrol_of(const gas_world *world, const gasi_actor *actor) {
    return actor ? gasi_record_after(world, actor, GASI_PATROLS, 0) : NULL;
}

static inline const gasi_patrol_def *gasi_patrol_def_of(const gas_world *world,
                                                        const gasi_patrolling *patrol) {
    return gasi_def_at(world->defs, GAS_KIND_PATROL, patrol->record.def);
}

/* ---- walk.c ---- */

/* Brings it up to its actor's time, tags and place, and sets its timers. False if it has ended. */
bool gasi_update_patrol(gas_world *world, gasi_patrolling *patrol);
/* The same, for a caller that is in mid-change. */
void gasi_queue_patrol(gas_world *world, gasi_patrolling *patrol);
void gasi_fire_patrol(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset);
/* `why` is GAS_PATROL_FINISHED or GAS_PATROL_STOPPED. */
void gasi_end_patrol(gas_world *world, gasi_patrolling *patrol, gas_patrol_event_kind why);
bool gasi_patrol_should_pause(const gas_world *world, const gasi_patrolling *patrol);
/* Starts or stops its hearing of whatever `paused_if` reads. */
void gasi_follow_pause(gas_world *world, const gasi_patrolling *patrol, bool present);
/* One of those things has changed. It only queues. */
void gasi_retest_pause(gas_world *world, gasi_patrolling *patrol);
/* When its timers should be running: GAS_FOREVER, and false, for not at all. */
gas_time gasi_patrol_due(const gas_world *world, const gasi_patrolling *patrol);
bool gasi_patrol_moves_actor(const gas_world *world, const gasi_patrolling *patrol);
gas_vec3 gasi_position_for_patrol(const gas_world *world, const gasi_actor *actor);

/* ---- reports.c. These only announce and queue. ---- */

void gasi_report_patrol(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol,
                        const gas_patrol_event *event);
/* The same, about where it is now. */
void gasi_report_patrol_change(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol,
                               gas_patrol_event_kind change);
void gasi_tell_driver(gas_world *world, gasi_actor *actor, gasi_patrolling *patrol,
                      const gas_task_result *result);

/* ---- commands.c ---- */

/* Within a call. With a NULL driver, a patrol that resumes keeps the one that it has. */
void gasi_start_patrol(gas_world *world, gasi_actor *actor, const gasi_patrol_def *def,
                       const gasi_patrol_driver *driver);
/* Its driver has gone. */
void gasi_abandon_patrol(gas_world *world, gasi_patrolling *patrol);
bool gasi_answer_patrol(gas_world *world, const gas_ticket *ticket, const gas_answer *answer,
                        gas_status *status);

/* ---- loading.c ---- */

void gasi_outline_patrol(gasi_writer *writer, const gas_defs *defs, const gasi_def *def);
void gasi_mend_patrol(gasi_loading *loading, gasi_actor *actor);
void gasi_refresh_patrol(gasi_loading *loading, gasi_actor *actor);
void gasi_orphan_patrol(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record);

/* ---- task.c and node.c. The finders give NULL if there is none. ---- */

void gasi_join_patrol_task(gas_defs *defs);
struct gasi_task *gasi_task_of_patrol(const gas_world *world, const gasi_actor *actor,
                                      const gasi_patrolling *patrol);
void gasi_join_patrol_node(gas_defs *defs);
gasi_wait *gasi_wait_of_patrol(const gas_world *world, const gasi_patrolling *patrol);
/* Pauses each patrol whose node has gone, and interrupts each node whose patrol has. */
void gasi_reconcile_patrols(gas_world *world);

#endif
