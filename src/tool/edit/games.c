/* The running games, and the relay between the page and one of them. The page names a game by its
 * listing, so it never has a game's token, and cannot have anything sent to another port. */
#include "serve/games.h"
#include "serve/serve.h"
#include "tool/edit/edit.h"
#include "tool/system.h"

enum { LONGEST_PAUSE_MS = 1000, PATIENCE_MS = 30000, MOST_ANSWER_BYTES = 64 << 20 };

/* NULL unless it is whole, and its game is running. The caller frees it. */
static json_t *read_listing(const char *id) {
    char text[GASI_LONGEST_LISTING];
    const size_t length = gasi_read_game_listing(id, text);
    json_t *listing = length ? json_loadb(text, length, 0, NULL) : NULL;
    const json_int_t port = json_integer_value(json_object_get(listing, "port"));
    const char *token = json_string_value(json_object_get(listing, "token"));
    if (port > 0 && port <= UINT16_MAX && token && !token[strspn(token, "0123456789abcdef")])
        return listing;
    json_decref(listing);
    return NULL;
}

static bool put_game(const char *id, void *user) {
    gasi_json_writer *reply = user;
    json_t *listing = read_listing(id);
    if (!listing) return true;
    gasi_json_open_object(reply, NULL);
    gasi_json_string(reply, "id", id);
    gasi_json_string(reply, "name", json_string_value(json_object_get(listing, "name")));
    gasi_json_close_object(reply);
    json_decref(listing);
    return true;
}

void edit_games(edit_call *call) {
    char folder[GASI_LONGEST_PATH];
    gasi_json_open_array(&call->reply, "games");
    if (gasi_find_games_folder(folder)) tool_list_folder(folder, put_game, &call->reply);
    gasi_json_close_array(&call->reply);
}

static void pass_answer_on(edit_call *call, struct mg_connection *game) {
    const struct mg_response_info *response = mg_get_response_info(game);
    const long long size = response->content_length;
    char *body =
        size > 0 && size <= MOST_ANSWER_BYTES ? gasi_arena_take(&call->arena, (size_t)size) : NULL;
    size_t got = 0;
    for (int count; body && got < (size_t)size; got += (size_t)count) {
        count = mg_read(game, body + got, (size_t)size - got);
        if (count <= 0) body = NULL;
    }
    if (!body)
        gasi_json_string(&call->reply, "silence", "The game's answer was cut short.");
    else if (response->status_code == 200)
        gasi_json_raw(&call->reply, "answer", (gasi_slice){body, got});
    else
        gasi_json_slice(&call->reply, "silence", gasi_trim((gasi_slice){body, got}));
}

static void relay(edit_call *call, const json_t *listing, const json_t *request) {
    const int port = (int)json_integer_value(json_object_get(listing, "port"));
    char trouble[256];
    struct mg_connection *game = mg_connect_client("127.0.0.1", port, 0, trouble, sizeof trouble);
    if (game) {
        mg_printf(game,
                  "POST /%s/ask HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nContent-Length: %u\r\n"
                  "Connection: close\r\n\r\n",
                  json_string_value(json_object_get(listing, "token")), port,
                  (unsigned)json_string_length(request));
        mg_write(game, json_string_value(request), json_string_length(request));
    }
    if (game && mg_get_response(game, trouble, sizeof trouble, PATIENCE_MS) >= 0)
        pass_answer_on(call, game);
    else
        gasi_json_string(&call->reply, "silence", "The game does not answer.");
    if (game) mg_close_connection(game);
}

/* Replies with the game's `answer`, or why there is none as `silence`, or that it has `gone`.
 *
 * A browser slows a hidden page's timers to one a minute, by when the game would have taken the
 * page for gone. So the page has no timer, and asks for a `pause` here before each request. */
void edit_ask(edit_call *call) {
    const char *id = json_string_value(json_object_get(call->body, "game"));
    const json_t *request = json_object_get(call->body, "request");
    const json_int_t pause = json_integer_value(json_object_get(call->body, "pause"));
    if (!id || !json_is_string(request) || json_string_length(request) > GAS_MAX_REQUEST_BYTES) {
        edit_fail(call, 400, "it needs a game, and a request of at most %d bytes",
                  GAS_MAX_REQUEST_BYTES);
        return;
    }
    if (pause > 0) tool_sleep((unsigned)(pause < LONGEST_PAUSE_MS ? pause : LONGEST_PAUSE_MS));
    json_t *listing = read_listing(id);
    if (listing)
        relay(call, listing, request);
    else
        gasi_json_bool(&call->reply, "gone", true);
    json_decref(listing);
}
