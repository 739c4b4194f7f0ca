/* Carrying requests from the server's threads to the game's, and answers back.
 *
 * A server thread puts its request in a queue, and sleeps. The game's thread takes the whole queue
 * at its next frame, and so never waits for the network. A request that is not taken in time is
 * withdrawn, so a game that was stopped in a debugger of C does nothing stale when it goes on. */
#include "core/json_writer.h"
#include "core/problems.h"
#include "debugger/monitor.h"
#include "serve/games.h"
#include "serve/serve.h"

#include <gaskit/debugger.h>

#include <stdlib.h>

enum {
    THREADS = 4,
    PATIENCE_MS = 2000, /* How long a request waits for the game's frame. */
    LEASE_MS = 3000     /* How long the game stays attached after the last one. */
};

typedef enum errand_state { QUEUED, TAKEN, ANSWERED } errand_state;

/* It lives on the stack of its server thread. */
typedef struct errand {
    struct errand *next;
    errand_state state;
    char *answer; /* NULL if there was no memory for it. */
    size_t length;
    char request[GAS_MAX_REQUEST_BYTES];
} errand;

struct gas_debugger {
    gas_inspector *inspector;
    gasi_server *server;
    gasi_game_listing *listing;
    gasi_monitor *monitor; /* Guards the rest, and each errand's `next` and `state`. */
    errand *queue;
    uint64_t heard_at; /* 0 while no page is attached. */
    bool closing;
};

/* ---- On the server's threads ---- */

/* The link that points to it. For NULL, that is the end of the queue. */
static errand **link_to(gas_debugger *debugger, const errand *sought) {
    errand **link = &debugger->queue;
    while (*link != sought)
        link = &(*link)->next;
    return link;
}

/* Says whether the game has answered. */
static bool wait_for_game(gas_debugger *debugger, errand *mine) {
    gasi_monitor_enter(debugger->monitor);
    const uint64_t start = gasi_milliseconds();
    if (debugger->heard_at) debugger->heard_at = start;
    *link_to(debugger, NULL) = mine;
    while (mine->state == TAKEN || (mine->state == QUEUED && !debugger->closing &&
                                    gasi_milliseconds() - start < PATIENCE_MS))
        gasi_monitor_wait(debugger->monitor, PATIENCE_MS / 4);
    const bool is_answered = mine->state == ANSWERED;
    if (!is_answered) *link_to(debugger, mine) = mine->next;
    gasi_monitor_leave(debugger->monitor);
    return is_answered;
}

static bool read_request(struct mg_connection *connection, errand *mine) {
    for (size_t got = 0; got < mine->length;) {
        const int count = mg_read(connection, mine->request + got, mine->length - got);
        if (count <= 0) return false;
        got += (size_t)count;
    }
    return true;
}

static int serve_request(struct mg_connection *connection, const char *path, void *debugger) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    if (strcmp(path, "ask") != 0 || strcmp(info->request_method, "POST") != 0)
        return gasi_send_text(connection, 404, "This is a game. Run `gaskit edit` to see it.\n");
    if (info->content_length < 0 || info->content_length > GAS_MAX_REQUEST_BYTES)
        return gasi_send_text(connection, 413, "A request needs a length, of at most 8 KiB.\n");
    errand mine = {.state = QUEUED, .length = (size_t)info->content_length};
    if (!read_request(connection, &mine))
        return gasi_send_text(connection, 400, "The request was cut short.\n");
    if (!wait_for_game(debugger, &mine))
        return gasi_send_text(connection, 503, "The game has not run a frame for two seconds.\n");
    if (!mine.answer) return gasi_send_text(connection, 500, "The game is out of memory.\n");
    gasi_send_head(connection, 200, "application/json", strlen(mine.answer));
    mg_write(connection, mine.answer, strlen(mine.answer));
    free(mine.answer);
    return 200;
}

/* ---- On the game's thread ---- */

static void answer_all(gas_debugger *debugger, errand *first) {
    for (errand *one = first; one; one = one->next) {
        const char *answer = gas_inspector_ask(debugger->inspector, one->request, one->length);
        const size_t size = strlen(answer) + 1;
        one->answer = malloc(size);
        if (one->answer) memcpy(one->answer, answer, size);
    }
    gasi_monitor_enter(debugger->monitor);
    for (errand *one = first; one; one = one->next)
        one->state = ANSWERED;
    debugger->heard_at = gasi_milliseconds();
    gasi_monitor_wake_all(debugger->monitor);
    gasi_monitor_leave(debugger->monitor);
}

bool gas_debugger_frame(gas_debugger *debugger) {
    if (!debugger) return true;
    gasi_monitor_enter(debugger->monitor);
    errand *taken = debugger->queue;
    debugger->queue = NULL;
    for (errand *one = taken; one; one = one->next)
        one->state = TAKEN;
    const bool is_left = debugger->heard_at && gasi_milliseconds() - debugger->heard_at > LEASE_MS;
    if (is_left) debugger->heard_at = 0;
    gasi_monitor_leave(debugger->monitor);
    if (is_left) gas_inspector_detach(debugger->inspector);
    if (taken) answer_all(debugger, taken);
    return gas_inspector_frame(debugger->inspector);
}

static gasi_game_listing *list_game(const gasi_server *server, const char *name, gas_error *error) {
    const char *prefix = gasi_server_prefix(server);
    char text[GASI_LONGEST_LISTING];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_json_writer json = {.writer = &writer};
    gasi_json_open_object(&json, NULL);
    gasi_json_count(&json, "port", gasi_server_port(server));
    gasi_json_slice(&json, "token", (gasi_slice){prefix + 1, strlen(prefix) - 2});
    gasi_json_string(&json, "name", name ? name : "A game");
    gasi_json_close_object(&json);
    return gasi_list_game(gasi_server_port(server), gasi_slice_of(text), error);
}

static bool start(gas_debugger *debugger, gas_world *world, const gas_inspector_desc *desc,
                  gas_error *error) {
    debugger->inspector = gas_inspector_create(world, desc, error);
    if (!debugger->inspector) return false;
    debugger->server = gasi_server_start(
        &(gasi_server_desc){.threads = THREADS, .on_request = serve_request, .user = debugger},
        error);
    if (!debugger->server) return false;
    debugger->listing = list_game(debugger->server, desc ? desc->name : NULL, error);
    return debugger->listing;
}

gas_debugger *gas_debugger_open(gas_world *world, const gas_inspector_desc *desc,
                                gas_error *error) {
    gas_debugger *debugger = calloc(1, sizeof *debugger);
    if (debugger) debugger->monitor = gasi_monitor_create();
    if (!debugger || !debugger->monitor) {
        free(debugger);
        gasi_set_no_memory(error);
        return NULL;
    }
    if (start(debugger, world, desc, error)) return debugger;
    gas_debugger_close(debugger);
    return NULL;
}

void gas_debugger_close(gas_debugger *debugger) {
    if (!debugger) return;
    gasi_unlist_game(debugger->listing);
    gasi_monitor_enter(debugger->monitor);
    debugger->closing = true;
    gasi_monitor_wake_all(debugger->monitor);
    gasi_monitor_leave(debugger->monitor);
    gasi_server_stop(debugger->server);
    gas_inspector_destroy(debugger->inspector);
    gasi_monitor_destroy(debugger->monitor);
    free(debugger);
}
