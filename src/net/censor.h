/* What a record's field table cannot say of who may know it. The numbers of an effect are as secret
 * as what they were made from; a server-only run shows no more than that it is there; and an age,
 * which counts up through the whole world, would tell how much is happening out of sight. So an
 * image is written from a copy of each record, with stand-ins for those. */
#ifndef GASI_NET_CENSOR_H
#define GASI_NET_CENSOR_H

#include "net/fields.h"
#include "net/knowledge.h"

/* The ages in an image are far below this, and what a client makes is newer than all of them. */
#define GASI_FIRST_PREDICTED_AGE ((uint64_t)1 << 61)

typedef struct gasi_censor {
    const gas_world *world;
    const gasi_actor *actor;
    const gasi_readers *readers;
    gasi_arena *arena; /* For the copies. */
    uint64_t *ages;    /* Sorted: those of the records that its predictor is sent in full. */
    size_t age_count;

    /* The record that is being written. */
    unsigned list;
    const gasi_record *record;
    bool reduced;
} gasi_censor;

/* For the view of an actor's predictor. False when out of memory. */
bool gasi_gather_ages(gasi_censor *censor);
/* False for a secret attribute, and for a touch of an actor that the readers lack. */
bool gasi_may_know_row(const gasi_censor *censor, unsigned list, const void *row);
/* Gives the record or a copy, or NULL when out of memory. A `reduced` one is of a server-only
 * ability. */
const gasi_record *gasi_censor_record(gasi_censor *censor, unsigned list, const gasi_record *record,
                                      bool reduced);
/* The same for a row or a box of that record, which the member at `holder` refers to. */
const void *gasi_censor_part(const gasi_censor *censor, const void *holder, const void *part);
/* Whether such a part is not written at all. */
bool gasi_is_left_out(const gasi_censor *censor, const void *holder, const void *part);
/* What the readers are told that the effect's cues carry. */
double gasi_censor_cue(const gasi_censor *censor, const gasi_effect *effect);

#endif
