/* A session of the arena, and ways to play it. */
#ifndef TEST_PLAYING_H
#define TEST_PLAYING_H

#include "../support/check.h"

#include "host/session.h"

/* It is closed after the test, and its quick save removed. */
struct session *start(uint64_t seed);
/* Bots have played it as far as the first frame of the boss's intro. */
struct session *start_at_the_intro(void);

void play(struct session *session, struct wishes wishes, int frames);
void wait_frames(struct session *session, int frames);
void ask(struct session *session, enum request request);

uint64_t hash_of(const struct session *session);
gas_actor named(const struct session *session, const char *name);
/* The oldest actor that has the tag, or zero. */
gas_actor first_with(const struct session *session, enum tag tag);
/* Puts the hero on the ground there. */
void put_hero(struct session *session, float x);
void remove_the_mage(struct session *session);

#endif
