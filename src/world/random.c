#include "world/random.h"

#include "core/siphash.h"
#include "world/journal.h"
#include "world/queue.h"
#include "world/station.h"

#include <gaskit/replays.h>

/* The uses of a served world's seed. */
enum { FOR_SECRET_ROLLS = 1, FOR_FORESEEN_ROLLS };

/* A foreseen stream. The world's own actor has one row, with no name, once it is served. */
typedef struct stream_row {
    uint64_t name;
    uint64_t rolls;
} stream_row;

GASI_LAYOUT(GASI_STREAM_ROW, stream_row, GASI_PLAIN(stream_row, name, UINT),
            GASI_PLAIN(stream_row, rolls, UINT));

static bool is_served(const gas_world *world) {
    return gasi_count(world, gasi_actor_in(world, 0), GASI_DICE_STREAMS);
}

/* Adds it if the actor lacks it. NULL when out of memory, which it has reported. */
static stream_row *open_stream(gas_world *world, gasi_actor *actor, uint64_t name) {
    const size_t count = gasi_count(world, actor, GASI_DICE_STREAMS);
    stream_row *rows = gasi_rows(world, actor, GASI_DICE_STREAMS);
    gasi_touch(world, actor);
    for (size_t i = 0; i < count; i++)
        if (rows[i].name == name) return &rows[i];
    stream_row *added =
        gasi_insert(world, gasi_open_list(world, actor, GASI_DICE_STREAMS), count, sizeof *added);
    if (added) *added = (stream_row){.name = name};
    return added;
}

bool gasi_serve_dice(gas_world *world) {
    if (is_served(world)) return true;
    if (!gasi_prepare(world, 0) || !open_stream(world, gasi_actor_in(world, 0), 0)) return false;
    gasi_count_call(world);
    return true;
}

/* A seed of zero is no secret, so a server uses its own instead. */
static uint64_t key_of(const gas_world *world) {
    if (world->root.seed || !world->station) return world->root.seed;
    return world->station->spare_seed;
}

static uint64_t foreseen_seed(const gas_world *world, const gasi_actor *actor, uint64_t key) {
    if (gasi_is_client(world)) return actor->random;
    return gasi_siphash(key, FOR_FORESEEN_ROLLS, actor->identity);
}

uint64_t gasi_foreseen_seed(const gas_world *world, const gasi_actor *actor) {
    return foreseen_seed(world, actor, key_of(world));
}

/* Keeps the number if the world is being recorded, and gives the kept one in a replay. */
static uint64_t recall_number(gas_world *world, uint64_t number) {
    unsigned char bytes[sizeof number];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(number >> 8 * i);
    gas_host_answer(world, bytes, sizeof bytes);
    uint64_t kept = 0;
    for (size_t i = 0; i < sizeof bytes; i++)
        kept |= (uint64_t)bytes[i] << 8 * i;
    return kept;
}

/* Who owns what is the server's and not the world's, so a recording keeps this as an answer. */
static gasi_foresight recall_foresight(gas_world *world, gasi_foresight sight) {
    unsigned char answer[] = {(unsigned char)sight.cause, sight.on_proxy, sight.lender != NULL};
    gas_actor lender = sight.lender ? sight.lender->handle : (gas_actor){0};
    gas_host_answer(world, answer, sizeof answer);
    if (answer[2]) lender.id = recall_number(world, lender.id);
    return (gasi_foresight){answer[0], answer[1], gasi_actor_of(world, lender), NULL};
}

const gasi_def *gasi_subject_of_roll(const gas_world *world, const gasi_roll *roll) {
    if (roll->subject) return roll->subject;
    const gasi_reaction *queue = world->queue.items;
    return world->chain.current ? queue[world->chain.current - 1].def : NULL;
}

static uint64_t roll_foreseen(gas_world *world, const gasi_roll *roll, gasi_foresight sight,
                              uint64_t key) {
    gasi_actor *roller = sight.lender ? sight.lender : roll->roller;
    const gasi_def *def = gasi_subject_of_roll(world, roll);
    const uint64_t subject = def ? def->name_hash : 0;
    const uint64_t name = gasi_hash_add(gasi_hash_add(subject, sight.cause), sight.on_proxy);
    stream_row *stream = open_stream(world, roller, name);
    if (!stream) return 0;
    return gasi_hash_add(gasi_hash_add(foreseen_seed(world, roller, key), name), stream->rolls++);
}

GASI_NOINLINE static uint64_t roll_online(gas_world *world, const gasi_roll *roll) {
    gasi_foresight sight = {.cause = GASI_UNFORESEEN};
    uint64_t key = key_of(world);
    if (world->station) sight = world->station->foresee(world, roll);
    if (world->journal) sight = recall_foresight(world, sight);
    if (world->journal && !world->root.seed) key = recall_number(world, key);

    if (sight.cause != GASI_UNFORESEEN) return roll_foreseen(world, roll, sight, key);
    if (sight.aside) return gasi_random_next(sight.aside);
    gasi_touch(world, roll->roller);
    return gasi_siphash(key, FOR_SECRET_ROLLS, gasi_random_next(&roll->roller->random));
}

static bool is_online(const gas_world *world) {
    return GASI_UNLIKELY(world->station || is_served(world));
}

static uint64_t roll_offline(const gas_world *world, gasi_actor *roller) {
    gasi_touch(world, roller);
    return gasi_random_next(&roller->random);
}

static uint64_t roll_freely(gas_world *world, const gasi_roll *roll) {
    return is_online(world) ? roll_online(world, roll) : roll_offline(world, roll->roller);
}

static bool may_be_fixed(const gas_world *world, const gasi_actor *roller) {
    return GASI_UNLIKELY(gasi_count(world, roller, GASI_FIXED_ROLLS) ||
                         gasi_count(world, gasi_actor_in(world, 0), GASI_FIXED_ROLLS));
}

uint64_t gasi_roll_bits(gas_world *world, const gasi_roll *roll) {
    double fixed;
    if (may_be_fixed(world, roll->roller) && gasi_take_fixed_roll(world, roll, &fixed))
        return (uint64_t)(fixed * 0x1p64);
    return roll_freely(world, roll);
}

/* From 0 up to 1 or, with a `limit`, a whole number below that. 64 bits leave a bias of less than
 * one in 2^32. */
static double number_of(uint64_t bits, uint32_t limit) {
    return limit ? (double)(bits % limit) : (double)(bits >> 11) * 0x1p-53;
}

static double roll_number(gas_world *world, const gasi_roll *roll, uint32_t limit) {
    double fixed;
    if (may_be_fixed(world, roll->roller) && gasi_take_fixed_roll(world, roll, &fixed))
        return limit ? fmin(floor(fixed * limit), limit - 1) : fixed;
    return number_of(roll_freely(world, roll), limit);
}

double gasi_roll_unit(gas_world *world, const gasi_roll *roll) {
    return roll_number(world, roll, 0);
}

/* ---- The game's calls ---- */

/* 0 on failure. */
static double roll_for_game(gas_world *world, gas_actor actor, uint32_t limit) {
    gasi_actor *roller = gasi_use_actor(world, actor);
    if (!roller) return 0;
    if (world->rules) {
        gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
                  "a rule may only read the world; in an execution or an interceptor, roll with "
                  "gas_rule_random");
        return 0;
    }
    const gasi_roll roll = {roller, NULL, roller, false};
    if (!is_online(world) && !world->journal) {
        gasi_count_call(world);
        return roll_number(world, &roll, limit);
    }
    /* It may need memory for a stream, and a recording keeps answers only inside a call. */
    if (!gasi_begin(world, NULL)) return 0;
    GASI_RECORD(world, GASI_DO_ROLL, .actor = actor);
    /* A roll makes no notice, so it needs no key, and is not counted among the world's chains. */
    if (world->depth == 1) world->chain.origin = NULL;
    const double number = roll_number(world, &roll, limit);
    gasi_end(world, GAS_OK);
    return number;
}

double gas_random(gas_world *world, gas_actor actor) {
    return roll_for_game(world, actor, 0);
}

uint32_t gas_random_below(gas_world *world, gas_actor actor, uint32_t limit) {
    if (limit) return (uint32_t)roll_for_game(world, actor, limit);
    if (world) gasi_fail(world, GAS_ERROR_BAD_NUMBER, "no number is below the limit 0");
    return 0;
}
