/* The keyboard and gamepads, from SDL's events. */
#ifndef ARENA_INPUT_H
#define ARENA_INPUT_H

#include "session.h"

/* Zeroed, it is ready. */
struct input {
    uint64_t down; /* A bit for each binding. */
    float stick;
    bool gamepad;
};

/* Starts SDL's events and gamepads. SDL_Quit stops them. */
bool input_start(gas_error *error);
/* Takes the events that have come. A press that is already over still counts, for this frame. */
struct wishes input_read(struct input *input);

#endif
