/* One side of a two-player game with rollback. Only inputs cross the network. A side guesses those
 * that have yet to come, and goes back and plays again when a guess was wrong. */
#ifndef GGPO_SESSION_H
#define GGPO_SESSION_H

#include <gaskit/gaskit.h>

enum {
    MOST_GUESSED = 8, /* Frames. Past that it waits. */
    /* Each side may be that far ahead of what it knows, so the other never lacks more than this. */
    INPUTS_A_MESSAGE = 2 * MOST_GUESSED,
    RING = 2 * INPUTS_A_MESSAGE, /* Frames of history. */
    MOST_TOLD = 256              /* Notices in that many frames. */
};

typedef uint8_t buttons;

/* Each repeats the inputs before it, so a lost one needs no asking for. */
typedef struct message {
    int frame;                        /* The sender has played those before this one... */
    buttons inputs[INPUTS_A_MESSAGE]; /* ...and these are its last, at frame % INPUTS_A_MESSAGE. */
    int confirmed;                    /* It guessed nothing before this frame... */
    uint64_t hash;                    /* ...which started in this state. */
} message;

typedef struct session {
    /* The host sets these, and zeroes the rest. */
    gas_world *world;
    int side;                                                /* 0 or 1. */
    void (*step)(gas_world *world, const buttons inputs[2]); /* One frame, with its gas_advance. */
    void (*tell)(const gas_notice *notice, int frame, void *user); /* Once for each happening. */
    void *user;

    int frame; /* The next to play. */
    int known; /* The other side's inputs have come for the frames before this one. */
    struct moment {
        buttons inputs[2];
        gas_snapshot *start;
        uint64_t hash; /* Of that. */
    } ring[RING];
    struct told {
        uint64_t key;
        int forget_at;
    } told[MOST_TOLD];

    int rollbacks, frames_replayed, repeats_skipped;
    int agreed; /* The newest frame whose hashes have been compared. */
} session;

/* False if it must wait for the other side, and has not used the input. */
bool session_advance(session *s, buttons input);
message session_message(const session *s);
/* Messages may be lost, repeated or reordered. False if the two games have parted. */
bool session_receive(session *s, const message *news);
/* Leaves the world. */
void session_close(session *s);

#endif
