/* Commands: the host's calls as records, for whatever is keeping or replaying them. */
#ifndef GASI_WORLD_JOURNAL_H
#define GASI_WORLD_JOURNAL_H

#include "core/descriptors.h"
#include "world/calls.h"
#include "world/link.h"

typedef enum gasi_command_kind {
#define GASI_COMMAND(kind, ...) GASI_DO_##kind,
#define GASI_CLIENT_COMMAND GASI_COMMAND
#include "world/command_list.h"
    GASI_COMMAND_KINDS
} gasi_command_kind;

/* It folds to a constant wherever the kind is one. */
GASI_ALWAYS_INLINE bool gasi_clients_may_send(gasi_command_kind kind) {
#define GASI_COMMAND(...)
#define GASI_CLIENT_COMMAND(name, ...) kind == GASI_DO_##name ||
    return
#include "world/command_list.h"
        false;
}

/* Each kind uses a few of the members, as its row shows. src/replay/commands.c writes them all. */
typedef struct gasi_command {
    gasi_command_kind kind;
    gas_actor actor;
    uint64_t what;   /* The handle of a definition. */
    uint64_t serial; /* Of one of the actor's instances; or a level event. */
    uint64_t check;
    gas_time time;
    double value;
    gas_actor target;
    gas_actor source;
    gas_tag tag;
    gas_vec3 position;
    gas_vec3 facing;
    float radius;
    bool flag;
    bool loop;
    bool skippable;
    uint32_t count; /* Or the value of an enum. */
    uint64_t other; /* The handle of a second definition. */
    uint64_t key;
    double level;
    const char *name;
    const char *other_name;
    const gas_query *query;
    gasi_slice save;
    const gas_world *from; /* In place of a save: `source` is being copied from this world. */
    gas_targets targets;
    const gas_tag_container *tags;
    const gas_context *context;
    const void *data;
    gasi_items inputs;
    gasi_items callers;
    gasi_items bases;
    gasi_items actors;
    gasi_items joints;
    gasi_items moves;
    gasi_items variables; /* Of the graph that `what` is. */
    /* If a client sent it, its actor's `chains` starts from this, so that both sides give its
     * notices the same keys whatever else has happened to the actor. */
    uint64_t asked_as;
} gasi_command;

/* Any but the first may be NULL. */
typedef struct gasi_journal {
    /* The host's call has begun, its arguments are good, and it has changed nothing yet. */
    void (*command)(gas_world *world, const gasi_command *command);
    void (*end_frame)(gas_world *world);
    /* A store's or an effect's state is being handed out, to be written to. */
    void (*hand_out)(gas_world *world, unsigned list, const gasi_record *record);
    void (*reacted)(gas_world *world);                          /* The queue has drained. */
    void (*replace)(gas_world *world, const gasi_actor *actor); /* It is being emptied. */
    /* Says whether it has given the hits, so that the host need not be asked. */
    bool (*recall_hits)(gas_world *world, gas_hits *hits);
    void (*keep_hits)(gas_world *world, const gas_hits *hits);
    void (*answer)(gas_world *world, void *bytes, size_t size);
    void (*close)(gas_world *world); /* The world is being destroyed. */
} gasi_journal;

/* Tells the client or the journal. */
void gasi_note_command(gas_world *world, gasi_command *command);

/* Whether a call that has just begun is one for the journal, or one for a station too. */
GASI_ALWAYS_INLINE bool gasi_is_noted(const gas_world *world, gasi_command_kind kind) {
    return GASI_UNLIKELY(world->journal || (gasi_clients_may_send(kind) && world->station)) &&
           world->depth == 1;
}

/* Straight after gasi_begin. The arguments after the world are members of gasi_command. */
#define GASI_RECORD(world, kind, ...)                                                              \
    do {                                                                                           \
        if (gasi_is_noted(world, kind))                                                            \
            gasi_note_command(world, &(gasi_command){kind, __VA_ARGS__});                          \
    } while (0)

static inline void gasi_hand_out(gas_world *world, unsigned list, const gasi_record *record) {
    if (GASI_UNLIKELY(world->journal) && world->journal->hand_out)
        world->journal->hand_out(world, list, record);
}

/* `def` is a command. */
bool gasi_is_for_clients(const gasi_def *def);
void gasi_link_command(gasi_linker *linker, void *def);

#endif
