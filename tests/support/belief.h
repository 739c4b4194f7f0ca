/* A host that knows a client's world only by its notices, and so finds any that is missing or
 * doubled. It needs only standard C. */
#ifndef TEST_BELIEF_H
#define TEST_BELIEF_H

#include <gaskit/gaskit.h>

typedef struct believed {
    gas_notice_kind kind; /* That starts it. CONFIRMED is a prediction that waits. */
    uint64_t actor;
    uint64_t what;
    uint64_t serial;
    double value;
} believed;

typedef struct belief {
    believed *items;
    size_t count;
    size_t capacity;
    char fault[300]; /* The first, or "". */
} belief;

/* For a world that reports every kind. */
void believe(belief *mind, gas_world *world, gas_notices notices);
/* Says whether the world is as the notices have had it. */
bool is_borne_out(belief *mind, gas_world *world);
size_t predictions_waiting(const belief *mind);
void forget_belief(belief *mind);

#endif
