/* The whole picture, in order, and what it says of the session. */
#include "session.h"

#include <string.h>

#define MIDDLE (WIDTH / 2.0F)

static void draw_banner(struct canvas *canvas, rgba colour, const char *title, const char *advice) {
    draw_box(canvas, (struct box){0, 190, WIDTH, 124}, PANEL);
    draw_text(canvas, (pair){MIDDLE, 202}, (struct pen){LARGE, colour, CENTRE}, "%s", title);
    draw_text(canvas, (pair){MIDDLE, 274}, (struct pen){MEDIUM, WHITE, CENTRE}, "%s", advice);
}

static void draw_outcome(struct canvas *canvas, const struct session *session) {
    const char *advice = session->gamepad ? "Hold LB to rewind, or press Start to begin again"
                                          : "Hold R to rewind, or press Enter to begin again";
    if (session->replay) advice = "The replay has ended";
    if (level_variable(&session->game, "won").number != 0)
        draw_banner(canvas, GOLD, "VICTORY", advice);
    else
        draw_banner(canvas, RED, "DEFEAT", advice);
}

static void draw_rewind(struct canvas *canvas, const struct session *session) {
    draw_box(canvas, (struct box){0, 0, WIDTH, HEIGHT}, 0x3070D038);
    for (int y = 0; y < HEIGHT; y += 6)
        draw_box(canvas, (struct box){0, (float)y, WIDTH, 2}, 0x00000024);
    draw_text(canvas, (pair){MIDDLE, 160}, (struct pen){LARGE, ICE, CENTRE}, "<< %.1f s",
              (double)session->history.count / STEPS_A_SECOND);
}

static void draw_status(struct canvas *canvas, const struct session *session) {
    const struct pen pen = {SMALL, ICE, LEFT};
    if (!session->replay) {
        draw_meter(canvas, (struct box){84, 79, 218, 6},
                   (float)session->history.count / HISTORY_STEPS, ICE);
        draw_text(canvas, (pair){22, 74}, pen, "Rewind");
    }
    if (session->replay || session->autopilot)
        draw_text(canvas, (pair){22, 94}, pen, session->replay ? "Replay" : "Autopilot");
}

/* A message can be long, so it is broken into lines. */
static void draw_news(struct canvas *canvas, const gas_error *news) {
    enum { LINE_LETTERS = 130 };
    const struct pen pen = {news->status ? SMALL : MEDIUM, news->status ? 0xFFB0A8FF : GREEN,
                            CENTRE};
    const size_t length = strlen(news->message);
    float y = news->status ? 116 : 82;
    for (size_t start = 0; start < length; start += LINE_LETTERS) {
        if (news->status) draw_box(canvas, (struct box){0, y - 3, WIDTH, 22}, 0x300D14F0);
        draw_text(canvas, (pair){MIDDLE, y}, pen, "%.*s", LINE_LETTERS, news->message + start);
        y += 22;
    }
}

void draw_session(struct canvas *canvas, const struct session *session) {
    const struct game *game = &session->game;
    struct stage stage = set_stage(canvas, game, &session->viewer.camera.view);
    if (session->inspected.id) stage.shift = -150; /* Out from under the inspector. */
    canvas_begin(canvas);
    draw_scenery(&stage);
    draw_ground_marks(&stage);
    draw_fighters(&stage);
    draw_spells(&stage);
    draw_foreground(&stage);
    draw_sparks(&stage, &session->sparks);
    if (session->rewinding && !session->held) draw_rewind(canvas, session);
    draw_hud(&stage, session->gamepad, session->paused && !session->rewinding);
    if (!intro_of(game).serial) draw_status(canvas, session);
    if (game_has_ended(game))
        draw_outcome(canvas, session);
    else if (session->held || (session->paused && !session->rewinding))
        draw_text(canvas, (pair){MIDDLE, 160}, (struct pen){LARGE, WHITE, CENTRE}, "%s",
                  session->held ? "PAUSED BY THE EDITOR" : "PAUSED");
    if (session->inspected.id) draw_inspector(&stage, session->inspected);
    if (session->news_frames) draw_news(canvas, &session->news);
}
