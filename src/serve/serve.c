/* Starting civetweb, and the guards that each request passes. */
#include "serve/serve.h"

#include "core/paths.h"
#include "core/problems.h"
#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

#include <bcrypt.h>
#endif

enum { SECRET_BYTES = 16, PREFIX_SIZE = 2 * SECRET_BYTES + 3, ADDRESS_SIZE = PREFIX_SIZE + 32 };
enum { MOST_KNOCKS = 1000, KNOCKING_PATIENCE_MS = 500 };

struct gasi_server {
    gasi_server_desc desc;
    struct mg_context *context;
    char prefix[PREFIX_SIZE];
    char address[ADDRESS_SIZE];
    char invitation_prefix[PREFIX_SIZE];
    char invitation[ADDRESS_SIZE];
    int port;
    bool invited; /* These two are under the context's lock. */
    bool stopping;
};

static bool fill_with_random(unsigned char *bytes, size_t size) {
#ifdef _WIN32
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
#else
    FILE *source = gasi_open_file("/dev/urandom", "rb");
    if (!source) return false;
    const bool filled = fread(bytes, 1, size, source) == size;
    (void)fclose(source);
    return filled;
#endif
}

static bool make_secret_prefix(char prefix[PREFIX_SIZE]) {
    unsigned char bytes[SECRET_BYTES];
    if (!fill_with_random(bytes, sizeof bytes)) return false;
    gasi_writer writer = gasi_writer_on(prefix, PREFIX_SIZE);
    gasi_write(&writer, "/");
    for (size_t i = 0; i < sizeof bytes; i++)
        gasi_write(&writer, "%02x", bytes[i]);
    gasi_write(&writer, "/");
    return true;
}

/* Takes as long wherever the first difference is. */
static bool starts_with_secret(const char *path, const char prefix[PREFIX_SIZE]) {
    if (!path || strlen(path) < PREFIX_SIZE - 1) return false;
    volatile unsigned difference = 0;
    for (size_t i = 0; i < PREFIX_SIZE - 1; i++)
        difference |= (unsigned)(path[i] ^ prefix[i]);
    return difference == 0;
}

/* The port in "127.0.0.1:PORT" or "localhost:PORT", or 0 for any other text. */
static long loopback_port(const char *host) {
    const size_t length = strcspn(host, ":");
    const gasi_slice name = {host, length};
    if (!gasi_slice_is(name, "127.0.0.1") && !gasi_slice_is(name, "localhost")) return 0;
    if (!host[length]) return 80;
    const char *digits = host + length + 1;
    const size_t count = strspn(digits, "0123456789");
    return count <= 5 && !digits[count] ? strtol(digits, NULL, 10) : 0;
}

static bool is_own_origin(const char *origin, int own_port) {
    static const char SCHEME[] = "http://";
    return strncmp(origin, SCHEME, sizeof SCHEME - 1) == 0 &&
           loopback_port(origin + sizeof SCHEME - 1) == own_port;
}

static bool take_invitation(gasi_server *server, struct mg_context *context, const char *path) {
    if (!starts_with_secret(path, server->invitation_prefix)) return false;
    mg_lock_context(context);
    const bool invited = server->invited;
    server->invited = false;
    mg_unlock_context(context);
    return invited;
}

/* ---- Stopping at once. Before 1.16, civetweb sees that it must stop only when a connection comes,
 * or after two seconds, for which a game would hang. So one of its own threads, which mg_stop waits
 * for, connects until it no longer listens. ---- */

#define KNOCKING_PATH "stopping"

static struct mg_connection *connect_to_self(const gasi_server *server) {
    char trouble[128];
    return mg_connect_client("127.0.0.1", server->port, 0, trouble, sizeof trouble);
}

static bool is_asked_to_knock(const gasi_server *server, struct mg_context *context,
                              const char *path) {
    if (strcmp(path, KNOCKING_PATH) != 0) return false;
    mg_lock_context(context);
    const bool stopping = server->stopping;
    mg_unlock_context(context);
    return stopping;
}

static int knock_until_closed(const gasi_server *server, struct mg_connection *asker) {
    gasi_send_text(asker, 200, "");
    for (int i = 0; i < MOST_KNOCKS; i++) {
        struct mg_connection *knock = connect_to_self(server);
        if (!knock) break;
        mg_close_connection(knock);
    }
    return 200;
}

static void start_knocking(gasi_server *server) {
    char trouble[128];
    mg_lock_context(server->context);
    server->stopping = true;
    mg_unlock_context(server->context);
    struct mg_connection *asking = server->port ? connect_to_self(server) : NULL;
    if (!asking) return;
    mg_printf(asking, "GET %s" KNOCKING_PATH " HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n\r\n",
              server->prefix, server->port);
    (void)mg_get_response(asking, trouble, sizeof trouble, KNOCKING_PATIENCE_MS);
    mg_close_connection(asking);
}

/* ---- Serving ---- */

static int begin_request(struct mg_connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    gasi_server *server = request->user_data;
    const char *host = mg_get_header(connection, "Host");
    const char *origin = mg_get_header(connection, "Origin");
    if (!host || loopback_port(host) != request->server_port)
        return gasi_send_text(connection, 403, "This server answers only to 127.0.0.1.\n");
    if (origin && !is_own_origin(origin, request->server_port))
        return gasi_send_text(connection, 403, "This server does not answer other sites.\n");
    if (take_invitation(server, mg_get_context(connection), request->local_uri)) {
        mg_send_http_redirect(connection, server->prefix, 303);
        return 303;
    }
    if (!starts_with_secret(request->local_uri, server->prefix))
        return gasi_send_text(connection, 403,
                              "Open the whole address that gaskit has printed. It is new at each "
                              "start.\n");
    const char *path = request->local_uri + PREFIX_SIZE - 1;
    if (is_asked_to_knock(server, mg_get_context(connection), path))
        return knock_until_closed(server, connection);
    return server->desc.on_request ? server->desc.on_request(connection, path, server->desc.user)
                                   : 0;
}

/* A browser that hangs up is no news, and a failure to start is reported by its caller. */
static int drop_message(const struct mg_connection *connection, const char *message) {
    (void)connection, (void)message;
    return 1;
}

static struct mg_context *listen_on(gasi_server *server, unsigned port) {
    char place[32];
    char threads[16];
    gasi_print(place, sizeof place, "127.0.0.1:%u", port);
    gasi_print(threads, sizeof threads, "%u", server->desc.threads ? server->desc.threads : 8);
    /* With no document_root, civetweb serves no file and runs no script of its own accord. */
    const char *options[] = {"listening_ports",
                             place,
                             "num_threads",
                             threads,
                             "tcp_nodelay",
                             "1",
                             "access_control_allow_origin",
                             "",
                             NULL};
    const struct mg_callbacks callbacks = {.begin_request = begin_request,
                                           .log_message = drop_message};
    return mg_start(&callbacks, server, options);
}

static bool start(gasi_server *server, gas_error *error) {
    const gasi_server_desc *desc = &server->desc;
    if (!make_secret_prefix(server->prefix) || !make_secret_prefix(server->invitation_prefix)) {
        gasi_set_error(error, GAS_ERROR_FILE, "the system gives no random numbers for a token");
        return false;
    }
    server->context = listen_on(server, desc->port);
    if (!server->context && desc->or_any_port) server->context = listen_on(server, 0);
    struct mg_server_port bound;
    if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1) {
        gasi_set_error(error, GAS_ERROR_FILE,
                       "cannot listen on port %u of 127.0.0.1; is another program using it?",
                       (unsigned)desc->port);
        return false;
    }
    server->port = bound.port;
    gasi_print(server->address, ADDRESS_SIZE, "http://127.0.0.1:%d%s", bound.port, server->prefix);
    gasi_print(server->invitation, ADDRESS_SIZE, "http://127.0.0.1:%d%s", bound.port,
               server->invitation_prefix);
    return true;
}

gasi_server *gasi_server_start(const gasi_server_desc *desc, gas_error *error) {
    gasi_server *server = calloc(1, sizeof *server);
    if (!server) {
        gasi_set_no_memory(error);
        return NULL;
    }
    server->desc = *desc;
    mg_init_library(0);
    if (start(server, error)) return server;
    gasi_server_stop(server);
    return NULL;
}

void gasi_server_stop(gasi_server *server) {
    if (!server) return;
    if (server->context) {
        start_knocking(server);
        mg_stop(server->context);
    }
    mg_exit_library();
    free(server);
}

const char *gasi_server_address(const gasi_server *server) {
    return server->address;
}

const char *gasi_server_prefix(const gasi_server *server) {
    return server->prefix;
}

const char *gasi_server_invite(gasi_server *server) {
    mg_lock_context(server->context);
    server->invited = true;
    mg_unlock_context(server->context);
    return server->invitation;
}

unsigned gasi_server_port(const gasi_server *server) {
    return (unsigned)server->port;
}

void gasi_send_head(struct mg_connection *connection, int status, const char *type, size_t size) {
    char length[48] = "Transfer-Encoding: chunked";
    if (size != GASI_CHUNKED)
        gasi_print(length, sizeof length, "Content-Length: %s", gasi_format_count(size).text);
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\n"
              "Content-Type: %s\r\n"
              "%s\r\n"
              "Connection: close\r\n"
              "Cache-Control: no-store\r\n"
              "X-Content-Type-Options: nosniff\r\n"
              "Referrer-Policy: no-referrer\r\n"
              "Cross-Origin-Resource-Policy: same-origin\r\n"
              "Cross-Origin-Opener-Policy: same-origin\r\n"
              "Content-Security-Policy: default-src 'self'; style-src 'self' 'unsafe-inline'; "
              "img-src 'self' data: blob:; "
              "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
              "\r\n",
              status, mg_get_response_code_text(connection, status), type, length);
}

int gasi_send_text(struct mg_connection *connection, int status, const char *text) {
    gasi_send_head(connection, status, "text/plain; charset=utf-8", strlen(text));
    mg_write(connection, text, strlen(text));
    return status;
}
