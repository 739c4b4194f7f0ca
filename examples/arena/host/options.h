/* The command line. */
#ifndef ARENA_OPTIONS_H
#define ARENA_OPTIONS_H

#include <gaskit/base.h>

/* A text that was not given is NULL. */
struct options {
    bool help, paused, debug;
    bool headless; /* --frames was given. */
    uint64_t frames;
    uint64_t seed;
    const char *content, *screenshot, *inspect, *save, *load, *record, *replay, *font;
};

extern const char USAGE[];

bool read_options(int count, char **words, struct options *options, gas_error *error);

#endif
