/* The debugger's socket, called from another thread as `gaskit edit` calls it. */
#include "../support/check.h"

#include <gaskit/debugger.h>

#include <civetweb.h>
#include <glob.h>
#include <jansson.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static gas_defs *defs;
static gas_world *world;
static gas_debugger *debugger;
static char folder[64];
static char listing[256];
static char token[64];
static int port;

static void end_game(void *unused) {
    (void)unused;
    gas_world_destroy(world);
    gas_defs_destroy(defs);
}

static void start_game(void) {
    defs = gas_defs_create(NULL, NULL);
    assert_ok(gas_defs_freeze(defs));
    world = gas_world_create(defs, NULL, NULL);
    after_test(end_game, NULL);
}

static void end_debugger(void *unused) {
    (void)unused;
    gas_debugger_close(debugger);
    debugger = NULL;
    assert_int_equal(rmdir(folder), 0);
}

static void find_listing(void) {
    char pattern[96];
    glob_t found;
    (void)snprintf(pattern, sizeof pattern, "%s/*", folder);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    (void)snprintf(listing, sizeof listing, "%s", found.gl_pathv[0]);
    globfree(&found);
    json_t *parsed = json_load_file(listing, 0, NULL);
    assert_string_equal(json_string_value(json_object_get(parsed, "name")), "A \"test\"");
    port = (int)json_integer_value(json_object_get(parsed, "port"));
    (void)snprintf(token, sizeof token, "%s", json_string_value(json_object_get(parsed, "token")));
    json_decref(parsed);
}

static void start_debugging(void) {
    start_game();
    (void)snprintf(folder, sizeof folder, "/tmp/gaskit-games-XXXXXX");
    assert_non_null(mkdtemp(folder));
    setenv("GASKIT_GAMES", folder, 1);
    debugger = gas_debugger_open(world, &(gas_inspector_desc){"A \"test\"", true}, NULL);
    assert_non_null(debugger);
    after_test(end_debugger, NULL);
    find_listing();
}

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

/* A member that is left zero is as the editor sends it. */
typedef struct exchange {
    const char *body;
    const char *token;
    const char *host;
    const char *header;
    size_t length;
    bool game_is_stuck;
    int status;
    char answer[1024];
    atomic_bool is_over;
} exchange;

static void *call_game(void *subject) {
    exchange *call = subject;
    char trouble[128];
    struct mg_connection *game = mg_connect_client("127.0.0.1", port, 0, trouble, sizeof trouble);
    mg_printf(game, "POST /%s/ask HTTP/1.1\r\nHost: %s:%d\r\n%sContent-Length: %zu\r\n\r\n%s",
              call->token ? call->token : token, call->host ? call->host : "127.0.0.1", port,
              call->header ? call->header : "", call->length ? call->length : strlen(call->body),
              call->body);
    if (mg_get_response(game, trouble, sizeof trouble, 60000) >= 0) {
        call->status = mg_get_response_info(game)->status_code;
        mg_read(game, call->answer, sizeof call->answer - 1);
    }
    mg_close_connection(game);
    call->is_over = true;
    return NULL;
}

static int status_of(exchange *call) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, call_game, call), 0);
    for (; !call->is_over; nap())
        if (!call->game_is_stuck) gas_debugger_frame(debugger);
    pthread_join(thread, NULL);
    return call->status;
}

TEST(a_game_is_listed_for_its_user_alone_until_it_closes) {
    start_debugging();
    struct stat facts;
    assert_int_equal(stat(listing, &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0600);
    assert_int_equal(strlen(token), 32);
    gas_debugger_close(debugger);
    debugger = NULL;
    assert_int_not_equal(stat(listing, &facts), 0);
    assert_true(gas_debugger_frame(NULL));
}

TEST(a_game_that_a_page_has_paused_goes_on_once_that_is_silent) {
    start_debugging();
    exchange pause = {"pause"};
    assert_int_equal(status_of(&pause), 200);
    assert_contains(pause.answer, "\"paused\":true");
    size_t naps = 0;
    for (; !gas_debugger_frame(debugger) && naps < 2000; nap())
        naps++;
    assert_in_range(naps, 1, 1999);
    exchange view = {"view"};
    assert_int_equal(status_of(&view), 200);
    assert_contains(view.answer, "\"session\":2");
}

TEST(a_request_needs_the_token_this_host_and_no_other_origin) {
    start_debugging();
    assert_int_equal(status_of(&(exchange){"pause", "0123456789abcdef0123456789abcdef"}), 403);
    assert_int_equal(status_of(&(exchange){"pause", .host = "game.example"}), 403);
    assert_int_equal(status_of(&(exchange){"pause", .header = "Origin: http://a.example\r\n"}),
                     403);
    assert_int_equal(status_of(&(exchange){"pause", .header = "Origin: http://127.0.0.1\r\n"}),
                     403);
    assert_int_equal(status_of(&(exchange){"pause", .length = GAS_MAX_REQUEST_BYTES + 1}), 413);
    assert_true(gas_debugger_frame(debugger));
}

TEST(a_request_that_the_game_has_not_taken_in_time_is_never_done) {
    start_debugging();
    assert_int_equal(status_of(&(exchange){"pause", .game_is_stuck = true}), 503);
    assert_true(gas_debugger_frame(debugger));
}

TEST(a_folder_that_cannot_be_written_is_named_and_leaves_the_world_free) {
    start_game();
    gas_error error;
    setenv("GASKIT_GAMES", SOURCE_ROOT "/README.md", 1);
    assert_null(gas_debugger_open(world, NULL, &error));
    assert_status(error.status, GAS_ERROR_FILE);
    assert_contains(error.message, "README.md");
    gas_inspector *inspector = gas_inspector_create(world, NULL, NULL);
    assert_non_null(inspector);
    gas_inspector_destroy(inspector);
}
