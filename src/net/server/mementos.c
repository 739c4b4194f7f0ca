/* What the host had said of actors that have gone, in case a load or a restore brings them back.
 * They go by key and identity, since a handle may by then be another actor's. */
#include "net/server/server.h"

/* uthash's macros use the `server` and `failed` of the function that they expand in. */
#define HASH_NONFATAL_OOM 1
#define HASH_FUNCTION(name, length, hash) ((hash) = hash_of((const gasi_actor_name *)(name)))
#define uthash_malloc(size) gasi_allocate(&server->side.memory, size)
#define uthash_free(block, size) gasi_release(&server->side.memory, block, size)
#define uthash_nonfatal_oom(entry) (failed = true)
#include <uthash.h>

/* It keeps this many, and two for each slot that the world has used. */
enum { LEAST_ROOM = 4096 };

struct gasi_memento {
    gasi_actor_name name;
    gas_peer owner;
    gas_replication mode;
    bool for_everyone;
    bool was_played;
    UT_hash_handle hh;
    size_t exception_count;
    gas_peer exceptions[]; /* Those for whom the opposite of `for_everyone` holds. */
};

static unsigned hash_of(const gasi_actor_name *name) {
    return (unsigned)gasi_hash_add(name->key, name->identity);
}

static size_t size_for(size_t exception_count) {
    return sizeof(gasi_memento) + exception_count * sizeof(gas_peer);
}

gasi_memento *gasi_take_memento(gas_server *server, gasi_actor_name name) {
    gasi_memento *memento = NULL;
    HASH_FIND(hh, server->mementos, &name, sizeof name, memento);
    if (memento) HASH_DELETE(hh, server->mementos, memento);
    return memento;
}

void gasi_free_memento(gas_server *server, gasi_memento *memento) {
    if (memento) gasi_release(&server->side.memory, memento, size_for(memento->exception_count));
}

static void forget_oldest(gas_server *server) {
    gasi_memento *oldest = gasi_take_memento(server, server->mementos->name);
    if (oldest && (!oldest->for_everyone || oldest->exception_count))
        server->has_forgotten_hidden = true;
    gasi_free_memento(server, oldest);
}

void gasi_free_mementos(gas_server *server) {
    while (server->mementos)
        forget_oldest(server);
}

/* Gives how many there are, and writes them unless `peers` is NULL. */
static size_t list_exceptions(const gas_server *server, const gasi_tracked *tracked,
                              gas_peer *peers) {
    size_t count = 0;
    for (size_t place = 0; place < server->desc.max_peers; place++) {
        const gasi_peer *peer = server->peers[place];
        if (!peer || gasi_has_ended(&peer->standing)) continue;
        const gasi_watch *watch = gasi_watch_of(tracked, (uint16_t)place);
        if ((watch && watch->relevant) == tracked->for_everyone) continue;
        if (peers) peers[count] = peer->handle;
        count++;
    }
    return count;
}

static bool has_default_sharing(const gas_server *server, const gasi_tracked *tracked) {
    return !tracked->owner.id && !tracked->inputs_call && tracked->mode == GAS_REPLICATE_MIXED &&
           tracked->for_everyone != server->desc.selective;
}

void gasi_remember(gas_server *server, const gasi_tracked *tracked) {
    const size_t exception_count = list_exceptions(server, tracked, NULL);
    /* One with a key is kept all the same, or it would be taken for the next to have that key. */
    if (!tracked->name.key && !exception_count && has_default_sharing(server, tracked)) return;
    gasi_free_memento(server, gasi_take_memento(server, tracked->name));
    if (HASH_COUNT(server->mementos) >= LEAST_ROOM + 2 * server->tracked.count)
        forget_oldest(server);

    gasi_memento *memento = gasi_allocate_zeroed(&server->side.memory, size_for(exception_count));
    bool failed = !memento;
    if (memento) {
        memento->name = tracked->name;
        memento->owner = tracked->owner;
        memento->mode = tracked->mode;
        memento->for_everyone = tracked->for_everyone;
        memento->was_played = tracked->inputs_call != 0;
        memento->exception_count = list_exceptions(server, tracked, memento->exceptions);
        HASH_ADD(hh, server->mementos, name, sizeof memento->name, memento);
    }
    if (!failed) return;
    gasi_free_memento(server, memento);
    server->side.out_of_memory = true;
    server->has_forgotten_hidden = true;
}

void gasi_share_as_before(gas_server *server, gasi_tracked *tracked, const gasi_memento *memento) {
    tracked->mode = memento->mode;
    gasi_share_with_all(server, tracked, memento->for_everyone);
    for (size_t i = 0; i < memento->exception_count; i++)
        gasi_share_with(server, tracked, gasi_peer_of(server, memento->exceptions[i]),
                        !memento->for_everyone);
    if (gasi_peer_of(server, memento->owner)) gasi_hand_over(server, tracked, memento->owner);
    if (memento->was_played) gasi_doubt_inputs(server, tracked);
}
