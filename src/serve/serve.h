/* An HTTP server that only its own user's browser can reach: civetweb, behind guards.
 *
 * It listens on 127.0.0.1. Any web page and any other user of the machine can send it a request, so
 * before any handler runs, a WebSocket's included, it refuses one unless:
 * - the first segment of the path is the server's random token;
 * - the Host is this machine and port, which a page that has rebound its own name cannot say;
 * - the Origin, if there is one, is the server's own.
 *
 * Its threads may have as little as 100 KB of stack. */
#ifndef GASI_SERVE_H
#define GASI_SERVE_H

#include <gaskit/base.h>

#include <civetweb.h>

typedef struct gasi_server gasi_server;

typedef struct gasi_server_desc {
    uint16_t port;    /* 0 is any that is free. */
    bool or_any_port; /* If that one is taken. */
    unsigned threads; /* How many connections it serves at once: 8. */
    /* Answers each request that has passed the guards, on one of the server's threads. `path` is
     * what follows the token and its slash. It returns the status that it has sent, or 0 to leave
     * the request to a handler of civetweb's. May be NULL. */
    int (*on_request)(struct mg_connection *connection, const char *path, void *user);
    void *user;
} gasi_server_desc;

/* NULL on failure. */
gasi_server *gasi_server_start(const gasi_server_desc *desc, gas_error *error);
/* Waits for the requests that are under way. The server may be NULL. */
void gasi_server_stop(gasi_server *server);

/* "http://127.0.0.1:PORT/TOKEN/" */
const char *gasi_server_address(const gasi_server *server);
/* "/TOKEN/" */
const char *gasi_server_prefix(const gasi_server *server);
/* An address that leads to the real one, once. It is for a browser's command line, which other
 * users of the machine can read. Until this is called, it leads nowhere. */
const char *gasi_server_invite(gasi_server *server);
unsigned gasi_server_port(const gasi_server *server);

/* Sends the status and the headers of an answer that is not cached, framed or sniffed. With a
 * `size` of GASI_CHUNKED, the body follows through mg_send_chunk. */
#define GASI_CHUNKED SIZE_MAX
void gasi_send_head(struct mg_connection *connection, int status, const char *type, size_t size);
/* Sends a whole answer of plain text, and returns the status. */
int gasi_send_text(struct mg_connection *connection, int status, const char *text);

#endif
