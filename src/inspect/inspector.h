/* An inspector, and the request that it is answering.
 *
 * It is *attached* from a request until a detach. Only then does it hear notices, count frames or
 * keep anything. Frame N is the state after N steps, so the live world is always at `frame`, and
 * the kept frames come before it. */
#ifndef GASI_INSPECT_INSPECTOR_H
#define GASI_INSPECT_INSPECTOR_H

#include "core/json_writer.h"
#include "core/problems.h"
#include "world/snapshot.h"
#include "world/station.h"

#include <gaskit/gaskit.h>

/* A notice that has been heard. It points to nothing but its `text`. */
typedef struct gasi_log_entry {
    gas_notice notice;
    uint64_t number; /* From 1, and never used again. */
    uint64_t frame;  /* The first that shows its outcome. */
    uint64_t call;   /* The host's call that it came of, for a restore to undo. */
    char *text;      /* A copy that it owns, or NULL. */
} gasi_log_entry;

/* The latest entries, oldest first. */
typedef struct gasi_ring {
    gasi_log_entry *entries;
    size_t capacity; /* A power of two. */
    size_t first;
    size_t count;
} gasi_ring;

typedef struct gasi_kept_frame {
    gas_snapshot *state;
    uint64_t frame;
} gasi_kept_frame;

typedef struct gasi_kept_frames {
    gasi_kept_frame
        *moments; /* A ring of desc.history_frames. NULL unless frames are being kept. */
    size_t first;
    size_t count;
    size_t bytes;
    uint64_t viewed;  /* This frame is being looked at, and so is not dropped... */
    uint32_t holding; /* ...for this many more of the game's frames. */
} gasi_kept_frames;

typedef struct gasi_breakpoint {
    char *name; /* Of an ability or a graph. */
    char *node; /* NULL for an ability. It is in the same block as the name. */
    size_t bytes;
    gas_actor actor; /* Zero is any. */
    uint64_t handle; /* What the name means now, or 0... */
    uint32_t number; /* ...and the node's number, or 0. */
    uint64_t hits;
    uint64_t chain; /* Of the last, so that an event with several wires is hit once. */
} gasi_breakpoint;

/* The first hit of a breakpoint in a frame. */
typedef struct gasi_stop {
    gasi_log_entry entry; /* Its `number` is 0 if there has been none. */
    uint32_t node;
} gasi_stop;

typedef struct gasi_keyed_name {
    uint64_t key;
    const char *name;
} gasi_keyed_name;

/* What an actor that the host does not name is called by. */
typedef struct gasi_name_source {
    gas_actor actor;
    uint64_t key;
    gas_template made_from;
} gasi_name_source;

enum { GASI_DEPARTURES = 256, GASI_RECENT_HITS = 16 };

struct gas_inspector {
    gasi_watcher watcher;
    gas_world *world; /* NULL once that has been destroyed. */
    gas_inspector_desc desc;
    char name[GAS_MAX_NAME_BYTES + 1];
    gasi_memory memory;
    gasi_buffer reply;
    bool attached;
    bool answering;
    uint64_t session;     /* Counts the times that it has been attached. */
    const gas_defs *defs; /* Those that its handles, names and frames are of. */

    uint64_t frame;
    uint64_t calls; /* The world's count of them, as the game last went on... */
    gas_time time;  /* ...and its time. */
    bool paused;
    uint32_t steps;        /* That a paused game may still take. */
    bool went_back;        /* A restore has undone some of an earlier frame. */
    uint32_t rolling_back; /* For how many more frames the game counts as doing so. */

    gasi_ring log;
    gasi_ring signals;
    uint64_t unusual; /* The kinds that need more than to be copied into the log. */
    uint64_t heard;   /* The last entry's number. */
    gasi_kept_frames history;

    gasi_array breakpoints;
    gasi_stop stop;
    /* The latest hits, so that one which a rollback plays again stops nothing twice. */
    struct {
        uint64_t happening;
        uint64_t call;
        bool undone;
    } hits[GASI_RECENT_HITS];
    size_t hit_count;

    gasi_array keyed_names; /* The actors that content names, sorted by key. */
    /* The latest actors to be destroyed, which the log may still have to name. */
    gasi_name_source departures[GASI_DEPARTURES];
    size_t departure_count;
};

enum { GASI_MOST_ARGUMENTS = 12 };

typedef struct gasi_asking {
    gas_inspector *inspector;
    gas_world *world;    /* The live one, or a copy at a past frame... */
    uint64_t frame;      /* ...and which frame that is. */
    gas_world_desc host; /* The live world's own, whose callbacks the request has replaced. */
    gasi_json_writer json;
    gas_error error; /* Why it is refused. */
    struct {
        const char *key;
        const char *value;
    } arguments[GASI_MOST_ARGUMENTS];
    size_t argument_count;
    char actor_name[GAS_MAX_NAME_BYTES + 32];
} gasi_asking;

/* ---- inspector.c ---- */

typedef enum gasi_privilege { GASI_LOOK, GASI_PAUSE, GASI_CHANGE, GASI_RELOAD } gasi_privilege;

/* False when out of memory. */
bool gasi_attach(gas_inspector *inspector);
/* Why a request may not do that to the game now, or NULL if it may. */
const char *gasi_objection_to(const gas_inspector *inspector, gasi_privilege privilege);

/* ---- requests.c. Whatever gives a bool gives false once it has refused the request. ---- */

/* Only the first refusal counts. */
bool gasi_refuse(gasi_asking *request, const char *format, ...) GASI_PRINTF(2, 3);
/* NULL if it was not given. */
const char *gasi_text_argument(const gasi_asking *request, const char *key);
/* These three leave the value alone if it was not given. */
bool gasi_whole_argument(gasi_asking *request, const char *key, uint64_t most, uint64_t *value);
bool gasi_number_argument(gasi_asking *request, const char *key, double *value);
bool gasi_bool_argument(gasi_asking *request, const char *key, bool *value);
/* The handle of the definition that it names. It must be given. */
bool gasi_def_argument(gasi_asking *request, const char *key, gas_kind kind, uint64_t *handle);
/* As text, since a JSON number does not hold 64 bits. */
void gasi_put_id(gasi_asking *request, const char *key, uint64_t id);
/* In seconds. It writes nothing for GAS_FOREVER. */
void gasi_put_time(gasi_asking *request, const char *key, gas_time time);

/* ---- names.c ---- */

/* Lists the names that the definitions give to actors. False when out of memory. */
bool gasi_list_keyed_names(gas_inspector *inspector);
void gasi_note_departure(gas_inspector *inspector, gas_actor dying);
/* A world's `name_actor`, whose `user` is a request. The name lasts until the next call. */
const char *gasi_name_for_request(gas_world *world, gas_actor actor, void *user);
/* The same for any actor, or for zero, which is the world. */
const char *gasi_shown_name(gasi_asking *request, gas_actor actor);
bool gasi_answer_names(gasi_asking *request);

/* ---- actors.c and graphs.c ---- */

bool gasi_put_actor_list(gasi_asking *request);
bool gasi_put_whole_actor(gasi_asking *request, gas_actor actor);
void gasi_put_graphs(gasi_asking *request, gas_actor owner);

/* ---- log.c ---- */

/* False when out of memory. */
bool gasi_open_log(gas_inspector *inspector);
void gasi_close_log(gas_inspector *inspector);
void gasi_hear_notice(gas_world *world, const gas_notice *notice);
/* Forgets what came of the host's calls after that one. */
void gasi_undo_log(gas_inspector *inspector, uint64_t call);
/* The lines after number `after` that are about the actor or, for a zero one, about anything. */
void gasi_put_log(gasi_asking *request, gas_actor actor, uint64_t after);
void gasi_put_signals(gasi_asking *request, gas_actor owner);
/* Adds its members to the object that is open. */
void gasi_put_entry(gasi_asking *request, const gasi_log_entry *entry);

/* ---- breakpoints.c ---- */

bool gasi_answer_break(gasi_asking *request);
void gasi_test_breakpoints(gas_inspector *inspector, const gasi_log_entry *entry);
/* Looks their names up again, in new definitions. */
void gasi_find_breakpoints(gas_inspector *inspector);
void gasi_free_breakpoints(gas_inspector *inspector);
void gasi_put_breakpoints(gasi_asking *request);

/* ---- history.c ---- */

bool gasi_answer_history(gasi_asking *request);
/* Keeps the live state as the current frame, if frames are being kept. */
void gasi_keep_frame(gas_inspector *inspector);
void gasi_forget_frames(gas_inspector *inspector);
void gasi_free_history(gas_inspector *inspector);
/* Makes the request's world a copy at the kept frame that is nearest to this one. The caller
 * destroys it. */
bool gasi_open_past(gasi_asking *request, uint64_t frame);
void gasi_put_history(gasi_asking *request);

/* ---- changes.c and reload.c ---- */

bool gasi_answer_apply(gasi_asking *request);
bool gasi_answer_remove(gasi_asking *request);
bool gasi_answer_grant(gasi_asking *request);
bool gasi_answer_revoke(gasi_asking *request);
bool gasi_answer_activate(gasi_asking *request);
bool gasi_answer_cancel(gasi_asking *request);
bool gasi_answer_tag(gasi_asking *request);
bool gasi_answer_set(gasi_asking *request);
bool gasi_answer_reload(gasi_asking *request);

#endif
