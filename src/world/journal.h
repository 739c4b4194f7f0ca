/* Commands: the host's calls as records, for whatever is keeping or replaying them. */
#ifndef GASI_WORLD_JOURNAL_H
#define GASI_WORLD_JOURNAL_H

#include "world/link.h"
#include "world/world.h"

/* Replays hold these numbers: add at the end. */
typedef enum gasi_command_kind {
    GASI_DO_ADVANCE,
    GASI_DO_PRESS,
    GASI_DO_RELEASE,
    GASI_DO_ACTIVATE,
    GASI_DO_CANCEL,
    GASI_DO_CONFIRM,
    GASI_DO_AIM,
    GASI_DO_PLACE,
    GASI_DO_SEND,
    GASI_DO_ANSWER,
    GASI_DO_SUBMIT,
    GASI_DO_LEVEL_EVENT,
    GASI_DO_REMOTE_EVENT,
    GASI_DO_SPAWN_PLAYER,
    GASI_DO_USE,
    GASI_DO_TOUCH,
    GASI_DO_LAG,
    GASI_DO_ASK_CAMERA,
    GASI_DO_INPUTS_DOWN,
    GASI_COMMAND_KINDS
} gasi_command_kind;

/* Each kind uses a few of the fields. */
typedef struct gasi_command {
    gasi_command_kind kind;
    gas_actor actor;
    uint64_t what;   /* The handle of a clock, an input, an ability, a command or a label. */
    uint64_t serial; /* Of a spec or a task; or a level event. */
    uint64_t check;
    gas_time time;
    double value;
    gas_actor target;
    gas_actor source;
    gas_tag tag;
    gas_vec3 position;
    gas_vec3 facing;
    float radius;
    bool flag; /* An answer has failed, a confirmation gives its targets, or a touch begins. */
    gas_targets targets;
    const gas_tag_container *tags;
    const gas_context *context;
    const void *data;
    const gas_input *inputs;
    size_t input_count;
    /* If a client sent it, its actor's `chains` starts from this, so that both sides give its
     * notices the same keys whatever else has happened to the actor. */
    uint64_t asked_as;
} gasi_command;

/* Any may be NULL. */
typedef struct gasi_journal {
    /* The host's call has begun, its arguments are good, and it has changed nothing yet. */
    void (*command)(gas_world *world, const gasi_command *command);
    void (*end_frame)(gas_world *world);
    /* Says whether it has given the hits, so that the host need not be asked. */
    bool (*recall_hits)(gas_world *world, gas_hits *hits);
    void (*keep_hits)(gas_world *world, const gas_hits *hits);
    void (*answer)(gas_world *world, void *bytes, size_t size);
    void (*close)(gas_world *world); /* The world is being destroyed. */
} gasi_journal;

/* Tells the client or the journal. */
void gasi_note_command(gas_world *world, gasi_command *command);

/* Straight after gasi_begin. The arguments are members of gasi_command. */
#define GASI_JOURNAL(world, ...)                                                                   \
    do {                                                                                           \
        if (GASI_UNLIKELY((world)->journal || (world)->station) && (world)->depth == 1)            \
            gasi_note_command(world, &(gasi_command){__VA_ARGS__});                                \
    } while (0)

/* `def` is a command. */
bool gasi_is_for_clients(const gasi_def *def);
void gasi_link_command(gasi_linker *linker, void *def);

#endif
