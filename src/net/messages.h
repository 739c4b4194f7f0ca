/* What the two sides say once they have joined: a client's commands, and a server's frames.
 *
 * A frame is the ticks since the last one, how far the world's time is from what those would make
 * it, the change in the count of commands done, entries that end with a
 * zero, and then notices. An entry is a slot and a gasi_entry_kind. */
#ifndef GASI_NET_MESSAGES_H
#define GASI_NET_MESSAGES_H

#include "net/fields.h"
#include "world/journal.h"
#include "world/notices.h"

#include <gaskit/abilities.h>
#include <gaskit/server.h>

enum {
    GASI_MAX_COMMAND_BYTES = 16 * 1024,
    GASI_MAX_FRAME_BYTES = 256 * 1024 * 1024,
    GASI_MAX_SHARED_SLOTS = 1 << 22
};
#define GASI_MAX_TICKS ((uint64_t)1 << 40)

typedef enum gasi_entry_kind {
    GASI_CHANGED, /* A delta follows. */
    GASI_ENTERED, /* Its generation, its gas_standing, and a delta from nothing. */
    GASI_DESTROYED,
    GASI_HIDDEN,
    GASI_ENTRY_BITS = 2
} gasi_entry_kind;

static inline void gasi_out_entry(gasi_out *out, uint32_t slot, gasi_entry_kind kind) {
    gasi_out_number(out, ((uint64_t)slot + 1) << GASI_ENTRY_BITS | kind);
}

/* ---- Commands ---- */

typedef struct gasi_sent_command {
    gasi_command command;
    uint64_t tick;
    gas_time behind; /* How long before that tick the state was that the player saw. */
} gasi_sent_command;

/* The rest of a GASI_CLIENT_COMMAND row. It is zeroes for a kind that no client may send. */
typedef struct gasi_client_command {
    gas_asked_kind asked; /* What a server's `validate` is told that it is. */
    unsigned parts;       /* That its packet holds. commands.c lists them. */
    gas_kind what;        /* Of the definition that it names. */
    gas_security policy;  /* What an ability that it names must let a client do. */
    bool lets_go;         /* It is taken even when late, or an input would stay held for ever. */
} gasi_client_command;

extern const gasi_client_command GASI_CLIENT_COMMANDS[GASI_COMMAND_KINDS];

void gasi_out_command(gasi_out *out, const gas_world *world, const gasi_sent_command *sent);
/* Says whether it is whole and well formed. What it points to is in the arena. */
bool gasi_in_command(gasi_in in, const gas_world *world, gasi_arena *arena,
                     gasi_sent_command *sent);
/* Points it at the spec or the run that it meant, whose serial was a prediction. False if what it
 * needs has gone. */
bool gasi_fit_command(const gas_world *world, gasi_command *command);

/* For the command that has this number, from 1. Never 0. */
static inline uint64_t gasi_asked_as(uint64_t first_command, uint64_t number) {
    return (first_command + number) << 24 | 1;
}

/* ---- Notices ---- */

static inline bool gasi_is_ever_sent(gas_notice_kind kind) {
    return gasi_row_of(kind)->sent != GASI_SENT_NEVER;
}

/* Each starts with its kind and these bits. Then come its key, its time since the last frame, its
 * amount, which may differ from client to client, and its body, which is the rest. */
enum { GASI_HAS_KEY = 1, GASI_ONLY_CONFIRMS = 2, GASI_HAS_AMOUNT = 4, GASI_NOTICE_FLAG_BITS = 3 };

void gasi_out_notice_body(gasi_out *out, const gas_world *world, const gas_notice *notice);
/* Fills in a notice that has its kind and its amount. What it points to is in the arena. */
void gasi_in_notice_body(gasi_in *in, const gas_world *world, gasi_arena *arena,
                         gas_notice *notice);

#endif
