/* The stage with an inspector, whose answers are parsed as JSON. It ends with the test. */
#ifndef TEST_ASKING_H
#define TEST_ASKING_H

#include "../support/stage.h"
#include "game.h"

#include <inttypes.h>

#define TICK (GAS_SECOND / 10)
/* For a request's format, with an actor's `id`. */
#define ACTOR "\nactor=%" PRIu64

extern gas_inspector *inspector;

/* Starts GAME, with the graph Gate running. With NULL for `desc`, requests may control it. */
void start_inspecting(const gas_inspector_desc *desc);
/* Makes the inspector that the calls below use. */
void inspect(gas_world *subject, const gas_inspector_desc *desc);

/* Makes a request, and gives why it is refused, or "". */
const char *refusal_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define request(...) assert_string_equal(refusal_of(__VA_ARGS__), "")
/* A part of the last answer, such as "actor.tags.0.name". A string is given as it is, any other
 * value as JSON with ' for ", and one that is not there as "none". A * gives that part of each
 * item, with ", " between. */
const char *answer(const char *path);
#define assert_answer(path, expected) assert_string_equal(answer(path), expected)

/* Runs a host's loop for that many frames, and gives how many steps it was let to take. */
size_t run_frames(size_t frames);
void pull_lever(void);

#endif
