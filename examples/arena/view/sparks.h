/* What is over in a moment: bursts, damage numbers and captions. They come from notices. Each is
 * drawn from its age alone, so they run backward with the world. */
#ifndef ARENA_SPARKS_H
#define ARENA_SPARKS_H

#include "stage.h"

enum { MOST_SPARKS = 256 };

enum spark_kind { NO_SPARK, BURST, QUAKE, METEOR, LABEL, CAPTION };

struct spark {
    enum spark_kind kind;
    gas_time born;
    uint64_t seed;
    gas_vec3 place;
    rgba colour;
    float size;
    enum type_size lettering;
    char text[64];
};

struct sparks {
    const struct game *game;
    gas_cue_router *router;
    bool critical; /* Event.Critical has come, and its Event.Hit is next. */
    size_t next;   /* The newest replaces the oldest. */
    struct spark items[MOST_SPARKS];
};

/* `sparks` must not move afterwards. Close it whatever the result. */
bool sparks_open(struct sparks *sparks, const struct game *game, gas_error *error);
void sparks_close(struct sparks *sparks);
void sparks_hear(struct sparks *sparks, gas_notices notices);
void sparks_forget_after(struct sparks *sparks, gas_time time);
void draw_sparks(const struct stage *stage, const struct sparks *sparks);

/* What a LOGGED notice says. It points into `buffer`. */
const char *logged_text(const struct game *game, const gas_notice *notice, char *buffer,
                        size_t size);

#endif
