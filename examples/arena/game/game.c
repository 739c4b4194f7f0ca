/* Loading the content, and one step of the game. */
#include "game.h"

#include "figure.h"

#include <gaskit/content.h>

/* A step is two commands, so that a recording needs nothing but the orders. The abilities that the
 * first one starts have made their requests by the time of the second. */

static void decide(gas_world *world, gas_actor nobody, const void *data, void *user) {
    (void)nobody;
    struct game *game = user;
    const struct orders *given = data;
    const gas_playback intro = intro_of(game);
    if (intro.serial && given->skip) gas_control_timeline(world, intro, GAS_TIMELINE_SKIP, 0);
    EACH_ACTOR(actor, world) {
        if (!has(game, actor, KIND)) continue;
        struct controls now = {0};
        if (!intro.serial && !has(game, actor, STATE_DEAD)) {
            const bool played = !given->autopilot && has(game, actor, KIND_HERO);
            now = played ? given->hero : bot_controls(game, actor);
        }
        obey_controls(game, actor, now);
    }
}

static void move(gas_world *world, gas_actor nobody, const void *data, void *user) {
    (void)nobody;
    (void)data;
    struct game *game = user;
    EACH_ACTOR(actor, world) {
        const gas_vec3 at = position_of(game, actor);
        /* The library flies the shots, and stops them at its walls. The ground is the game's. */
        if (has(game, actor, SHOT) && at.y < ground_at(at.x)) {
            gas_halt(world, actor);
        } else if (has(game, actor, KIND) && !has(game, actor, KIND_WISP)) {
            move_fighter(game, actor);
            record_hand(game, actor);
        }
    }
}

void game_step(struct game *game, const struct orders *orders) {
    gas_submit(game->world, (gas_actor){0}, game->decide, orders);
    gas_submit(game->world, (gas_actor){0}, game->move, NULL);
    gas_advance(game->world, STEP);
}

/* A load refuses a number outside its field's range, so the code can trust these. */
static const gas_store_desc MOTION = {
    "Motion", .state = GAS_STATE_WITH(struct motion,
                                      GAS_FIELD_WITHIN(struct motion, across, FLOAT, -1000, 1000),
                                      GAS_FIELD_WITHIN(struct motion, up, FLOAT, -1000, 1000),
                                      GAS_FIELD_WITHIN(struct motion, last.move, FLOAT, -1, 1),
                                      GAS_FIELD(struct motion, last.buttons, UINT))};

static bool define_code(struct game *game) {
    const gas_command_desc first = {
        "Decide",
        .data = GAS_STATE_WITH(
            struct orders, GAS_FIELD_WITHIN(struct orders, hero.move, FLOAT, -1, 1),
            GAS_FIELD(struct orders, hero.buttons, UINT), GAS_FIELD(struct orders, autopilot, BOOL),
            GAS_FIELD(struct orders, skip, BOOL)),
        .run = decide, .user = game};
    const gas_command_desc second = {.name = "Move", .run = move, .user = game};
    return gas_define_store(game->defs, &MOTION) == GAS_OK &&
           gas_define_command(game->defs, &first) == GAS_OK &&
           gas_define_command(game->defs, &second) == GAS_OK && define_clips(game->defs) == GAS_OK;
}

static bool load_definitions(struct game *game, gas_reporter reporter, gas_error *error) {
    game->defs = gas_defs_create(&(gas_defs_desc){.reporter = reporter}, error);
    if (!game->defs) return false;
    if (define_code(game)) {
        if (gas_load_content(game->defs, game->content, NULL, error) != GAS_OK) return false;
        if (gas_defs_freeze(game->defs) == GAS_OK) return true;
    }
    *error = *gas_defs_error(game->defs);
    return false;
}

/* This is why the rest of the game need not check each call. */
static void keep_mistake(gas_world *world, const gas_error *error, void *user) {
    (void)world;
    struct game *game = user;
    if (game->mistake.status == GAS_OK) game->mistake = *error;
}

static bool find_handles(struct game *game, gas_error *error) {
#define TAG_NAME(code, name) name,
    static const char *const NAMES[] = {TAG_LIST(TAG_NAME)};
    for (size_t i = 0; i < TAG_COUNT; i++) {
        game->tags[i] = gas_find_tag(game->defs, NAMES[i], error);
        if (!game->tags[i].id) return false;
    }
    game->motion = gas_find_store(game->defs, "Motion", NULL);
    game->decide = gas_find_command(game->defs, "Decide", NULL);
    game->move = gas_find_command(game->defs, "Move", NULL);
    return true;
}

bool game_load(struct game *game, gas_reporter reporter, gas_error *error) {
    game->pose = NULL;
    game->world = NULL;
    game->mistake.status = GAS_OK;
    if (!load_definitions(game, reporter, error) || !find_handles(game, error)) return false;
    game->pose = create_figure_pose(game->defs, error);
    if (!game->pose) return false;

    const gas_world_desc desc = {.seed = game->seed,
                                 .notices = GAS_NOTICES_ALL,
                                 .on_error = keep_mistake,
                                 .callback_user = game};
    game->world = gas_world_create(game->defs, &desc, error);
    if (!game->world) return false;
    gas_start_level(game->world, gas_find_graph(game->defs, "Keep", NULL));
    *error = game->mistake;
    return error->status == GAS_OK;
}

bool game_open(struct game *game, const char *content, uint64_t seed, gas_error *error) {
    *game = (struct game){.content = content, .seed = seed};
    return game_load(game, (gas_reporter){0}, error);
}

void game_close(struct game *game) {
    if (game->world) gas_world_destroy(game->world);
    gas_pose_destroy(game->pose);
    gas_defs_destroy(game->defs);
}

bool game_has_ended(const struct game *game) {
    return gas_level_event_has_happened(game->world, GAS_GAME_ENDED);
}

/* By its key each time, since a load can change its handle. */
gas_actor hero_of(const struct game *game) {
    return gas_actor_find(game->world, gas_key_named("Hero"));
}

gas_variant level_variable(const struct game *game, const char *name) {
    const gas_graph_instance level =
        gas_next_graph(game->world, (gas_actor){0}, gas_find_graph(game->defs, "Keep", NULL),
                       (gas_graph_instance){{0}, 0});
    return gas_variable(game->world, level, name);
}

gas_playback intro_of(const struct game *game) {
    const gas_timeline intro = gas_find_timeline(game->defs, "Intro", NULL);
    gas_playback playback = {{0}, 0};
    while ((playback = gas_next_playback(game->world, (gas_actor){0}, playback)).serial) {
        gas_playback_info info;
        gas_read_playback(game->world, playback, &info);
        if (info.playing && info.timeline.id == intro.id) break;
    }
    return playback;
}
