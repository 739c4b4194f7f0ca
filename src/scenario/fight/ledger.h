/* What each fighter's abilities and effects did in one fight. */
#ifndef GASI_FIGHT_LEDGER_H
#define GASI_FIGHT_LEDGER_H

#include "core/memory.h"

#include <gaskit/gaskit.h>

typedef struct gasi_figures {
    double uses;
    double damage;
    double healing;
    gas_time uptime;
} gasi_figures;

/* Of one ability or effect, as used by one fighter. Accounts stay from fight to fight. */
typedef struct gasi_account {
    size_t owner; /* A fighter, or the count of them for anyone else. */
    uint64_t id;
    bool is_effect;
    size_t next; /* Of the same owner, from 1. */
    size_t active;
    gas_time since;
    gasi_figures figures;
} gasi_account;

enum { GASI_RECENT_ACCOUNT_BITS = 7 };

typedef struct gasi_ledger {
    gasi_memory *memory;
    gasi_array accounts;
    size_t *firsts;                               /* Each owner's first account, from 1. */
    size_t recent[1 << GASI_RECENT_ACCOUNT_BITS]; /* Likewise, by a hash, to spare that search. */
    gasi_array *holding;                          /* The lasting effects on each fighter. */
    size_t fighter_count;
    bool failed;        /* Memory has run out. */
    gasi_account spare; /* Takes the entries from then on. */
} gasi_ledger;

struct gasi_fight;
struct gasi_fighter;

void gasi_open_ledger(gasi_ledger *ledger, gasi_memory *memory, size_t fighter_count);
void gasi_close_ledger(gasi_ledger *ledger);
/* Zeroes the accounts, and enters what the fighters already have. */
void gasi_start_ledger(struct gasi_fight *fight);
/* `fighter` is the notice's actor. */
void gasi_enter_notice(struct gasi_fight *fight, struct gasi_fighter *fighter,
                       const gas_notice *notice);
/* Counts the uptime of what is still active. */
void gasi_end_ledger(gasi_ledger *ledger, gas_time now);

#endif
