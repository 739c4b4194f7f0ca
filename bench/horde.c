/* A frame of a horde, and of one ten times as large at the same density. Each of 5,000 walkers is
 * moved by the host, and poisoned. 20 heroes have an aura, and keep 200 shots in the air, which the
 * host flies and lands. Also the moves alone, and the frame while a page watches one walker. */
#include "bench.h"

#include <gaskit/stock.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { WALKERS = 5000, HEROES = 20, SHOTS = 200, AREA_EACH = 8 };
enum { FLIGHT_FRAMES = 40, POISON_FRAMES = 30, SCAN_FRAMES = 6, FRAMES = 120 };
enum { WATCH_FRAMES = 6, LIST_FRAMES = 30 };
enum { SHOT_DAMAGE = 7, POISON_DAMAGE = 2, HEALTH = 1000000 };
static const float BODY = 0.4F;
static const float AURA = 6;
static const float TRAP = 3;
static const char LAST_LINE[] = "\"last\":";

typedef struct walker {
    gas_actor actor;
    gas_vec3 position;
    gas_vec3 pace; /* A frame. */
} walker;

typedef struct shot {
    gas_actor actor;
    gas_ticket ticket;
    gas_vec3 position;
} shot;

typedef struct horde {
    gas_world *world;
    size_t scale;
    float side;
    walker *walkers; /* The heroes come last. */
    size_t count;
    shot *shots; /* A ring, oldest first. */
    size_t launched;
    size_t landed;
    size_t frame;
    gas_ability shoot;
    gas_attribute health;
    gas_tag slowed;
    gas_inspector *inspector;
    uint64_t last_line; /* That the page has of the log. */
} horde;

static double seconds_of(int frames) {
    return gas_to_seconds(frames * FRAME);
}

static gas_defs *define_horde(bool has_volumes) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    if (has_volumes) gas_define_volume(defs, &(gas_volume_desc){"Trap", .radius = TRAP});
    gas_define_stock_abilities(defs);
    gas_define_tags(defs, "Team.Horde, State.Slowed, State.Poisoned, Request.Fly");
    gas_define_condition(defs, "Foe", "Team.Horde");
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){
                  "Stats", GAS_ATTRIBUTES({"Health", HEALTH, .min = GAS_VALUE(0)},
                                          {"Speed", .base = 100}, {"Armour", .base = 10})});
    gas_define_effect(
        defs, &(gas_effect_desc){"Poison", GAS_INFINITE, GAS_VALUE(seconds_of(POISON_FRAMES)), true,
                                 .grants_tags = "State.Poisoned",
                                 .modifiers = GAS_MODIFIERS(
                                     GAS_MODIFIER("Health", GAS_ADD, GAS_VALUE(-POISON_DAMAGE)))});
    gas_define_effect(
        defs, &(gas_effect_desc){"Wound", .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                              "Health", GAS_ADD, GAS_VALUE(-SHOT_DAMAGE)))});
    gas_define_effect(defs, &(gas_effect_desc){"Slow", GAS_INFINITE, .grants_tags = "State.Slowed",
                                               .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "Speed", GAS_MULTIPLY, GAS_VALUE(0.8)))});
    gas_define_ability(
        defs, &(gas_ability_desc){
                  "Chill", .native = "stock.Aura", .uses = "Slow, Foe",
                  .numbers = GAS_NUMBERS(GAS_VALUE(AURA), GAS_VALUE(seconds_of(SCAN_FRAMES)))});
    gas_define_ability(defs,
                       &(gas_ability_desc){"Fly", .native = "stock.Flight", .uses = "Request.Fly",
                                           .numbers = GAS_NUMBERS(GAS_VALUE(20), GAS_VALUE(5))});
    gas_define_ability(
        defs, &(gas_ability_desc){"Shoot", .native = "stock.Projectile", .uses = "Wound, Fly"});
    require(gas_defs_freeze(defs) == GAS_OK, gas_defs_error(defs)->message);
    return defs;
}

static float up_to(float most) {
    return most * (float)pick(1 << 20) / (1 << 20);
}

static void add_walker(horde *h, walker *added, gas_attribute_set stats) {
    const float x = up_to(h->side);
    const float angle = up_to(2 * GAS_PIF);
    *added = (walker){gas_actor_create(h->world, 0),
                      {x, 0, up_to(h->side)},
                      gas_vec3_scale((gas_vec3){cosf(angle), 0, sinf(angle)}, 3.0F / HERTZ)};
    gas_add_attributes(h->world, added->actor, stats);
    gas_set_placement(h->world, added->actor, (gas_placement){added->position, .radius = BODY});
}

/* Poisons and auras start in different frames. */
static void populate(horde *h, const gas_defs *defs, size_t scale) {
    const size_t foes = WALKERS * scale;
    *h = (horde){gas_world_create(defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL),
                 scale,
                 sqrtf((float)(foes * AREA_EACH)),
                 allocate(foes + HEROES * scale, sizeof(walker)),
                 foes + HEROES * scale,
                 allocate(2 * scale * SHOTS, sizeof(shot)),
                 .shoot = gas_find_ability(defs, "Shoot", NULL),
                 .health = gas_find_attribute(defs, "Health", NULL),
                 .slowed = gas_find_tag(defs, "State.Slowed", NULL)};
    for (size_t i = 0; i < h->count; i++) {
        add_walker(h, &h->walkers[i], gas_find_attribute_set(defs, "Stats", NULL));
        if (i < foes)
            gas_add_tag(h->world, h->walkers[i].actor, gas_find_tag(defs, "Team.Horde", NULL));
        else
            gas_grant(h->world, h->walkers[i].actor, h->shoot, NULL);
        gas_take_notices(h->world);
    }
    for (size_t phase = 0; phase < POISON_FRAMES; phase++) {
        gas_advance(h->world, FRAME);
        for (size_t i = phase; i < h->count; i += POISON_FRAMES) {
            if (i < foes)
                gas_apply(h->world, h->walkers[i].actor, gas_find_effect(defs, "Poison", NULL),
                          NULL, NULL);
            else
                gas_activate_once(h->world, h->walkers[i].actor,
                                  gas_find_ability(defs, "Chill", NULL), 1, NULL, NULL);
        }
        gas_take_notices(h->world);
    }
}

static void free_horde(horde *h) {
    gas_world_destroy(h->world);
    free(h->walkers);
    free(h->shots);
}

/* ---- A frame ---- */

static void move_walkers(const horde *h) {
    gas_world *world = h->world;
    for (walker *one = h->walkers, *end = one + h->count; one < end; one++) {
        one->position = gas_vec3_add(one->position, one->pace);
        gas_set_position(world, one->actor, one->position);
    }
}

/* They pace to and fro, so that the density stays. */
static void turn_walkers(const horde *h) {
    for (size_t i = 0; i < h->count; i++)
        h->walkers[i].pace = gas_vec3_scale(h->walkers[i].pace, -1);
}

static shot *shot_numbered(const horde *h, size_t number) {
    return &h->shots[number % (2 * h->scale * SHOTS)];
}

static void fly_shots(horde *h) {
    const size_t foes = WALKERS * h->scale;
    for (; h->launched - h->landed > SHOTS * h->scale; h->landed++) {
        const gas_target hit = {h->walkers[pick(foes)].actor, .kind = GAS_TARGET_HIT};
        gas_answer_request(h->world, shot_numbered(h, h->landed)->ticket,
                           &(gas_answer){.targets = {&hit, 1}});
    }
    for (size_t number = h->landed; number < h->launched; number++) {
        shot *flying = shot_numbered(h, number);
        flying->position.x += 20.0F / HERTZ;
        gas_set_position(h->world, flying->actor, flying->position);
    }
    for (size_t i = 0; i < SHOTS * h->scale / FLIGHT_FRAMES; i++)
        gas_activate(h->world, h->walkers[foes + pick(HEROES * h->scale)].actor, h->shoot, NULL,
                     NULL);
}

static void take_requests(horde *h) {
    const gas_notices notices = gas_take_notices(h->world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (notice->kind == GAS_NOTICE_REQUEST)
            *shot_numbered(h, h->launched++) =
                (shot){notice->actor, gas_ticket_of(notice),
                       gas_placement_of(h->world, notice->actor).position};
    }
}

/* Asks what the editor's page does, as often: for a walker and its log, and 30 rows of the list. */
static void watch_walker(horde *h, bool with_list) {
    char request[128];
    const int length =
        snprintf(request, sizeof request, "view\nactor=%" PRIu64 "\nafter=%" PRIu64 "%s",
                 h->walkers[0].actor.id, h->last_line, with_list ? "\ncount=30" : "");
    const char *last = strstr(gas_inspector_ask(h->inspector, request, (size_t)length), LAST_LINE);
    require(last, "the inspector's answer");
    h->last_line = strtoull(last + strlen(LAST_LINE), NULL, 10);
}

/* Gives how many shots were launched, for each time that the horde is as large as usual. */
static uint64_t play(horde *h, bool watched) {
    const size_t before = h->launched;
    for (size_t frame = 0; frame < FRAMES; frame++, h->frame++) {
        if (watched && frame % WATCH_FRAMES == 0) watch_walker(h, frame % LIST_FRAMES == 0);
        gas_inspector_frame(h->inspector);
        move_walkers(h);
        fly_shots(h);
        gas_advance(h->world, FRAME);
        take_requests(h);
    }
    turn_walkers(h);
    return (h->launched - before) / h->scale;
}

/* ---- The model ---- */

static float gap_to_nearest_aura(const horde *h, gas_vec3 point) {
    float least = INFINITY;
    for (size_t i = WALKERS * h->scale; i < h->count; i++)
        least = fminf(least, gas_vec3_distance(point, h->walkers[i].position));
    return least - AURA - BODY;
}

static void check(const horde *h) {
    const size_t foes = WALKERS * h->scale;
    double lost = 0;
    for (size_t i = 0; i < foes; i++)
        lost += HEALTH - gas_value(h->world, h->walkers[i].actor, h->health);
    const size_t ticks = foes * (h->frame / POISON_FRAMES);
    require(lost == (double)(ticks * POISON_DAMAGE + h->landed * SHOT_DAMAGE), "the damage done");
    gas_advance(h->world, SCAN_FRAMES * FRAME);
    for (size_t i = 0; i < WALKERS; i++) {
        const float gap = gap_to_nearest_aura(h, h->walkers[i].position);
        require(fabsf(gap) < 0.001F ||
                    gas_has_tag(h->world, h->walkers[i].actor, h->slowed) == (gap < 0),
                "who is slowed");
    }
}

/* ---- The workloads ---- */

static uint64_t play_usual(void *hordes) {
    return play(hordes, false);
}

static uint64_t play_ten_times(void *hordes) {
    return play((horde *)hordes + 1, false);
}

static uint64_t play_unwatched(void *subject) {
    horde *h = subject;
    gas_inspector_detach(h->inspector);
    return play(h, false);
}

static uint64_t play_watched(void *subject) {
    return play(subject, true);
}

static uint64_t only_move(void *subject) {
    const horde *h = subject;
    for (size_t frame = 0; frame < FRAMES; frame++)
        move_walkers(h);
    turn_walkers(h);
    const walker *last = &h->walkers[h->count - 1];
    return gas_vec3_distance(gas_placement_of(h->world, last->actor).position, last->position) == 0;
}

/* Each hero has laid a trap. */
static void bench_volumes(void) {
    gas_defs *defs = define_horde(true);
    const gas_volume volume = {gas_defs_find(defs, GAS_KIND_VOLUME, "Trap", NULL)};
    horde h;
    gas_actor traps[HEROES];
    populate(&h, defs, 1);
    for (size_t i = 0; i < HEROES; i++) {
        traps[i] = gas_actor_create(h.world, 0);
        gas_set_position(h.world, traps[i], h.walkers[WALKERS + i].position);
        gas_add_volume(h.world, traps[i], volume);
    }
    run_race(&(race){"move_near_volumes", "ns", FRAMES * h.count, 1, &h, {{NULL, only_move}}});
    for (const walker *one = h.walkers; one < h.walkers + h.count; one++) {
        size_t near = 0;
        for (size_t i = 0; i < HEROES; i++)
            near += gas_vec3_distance(one->position,
                                      gas_placement_of(h.world, traps[i]).position) <= TRAP + BODY;
        require(gas_touches_of(h.world, one->actor, NULL, 0) == near, "who is in a trap");
    }
    free_horde(&h);
    gas_defs_destroy(defs);
}

void bench_horde(void) {
    if (wanted("move_near_volumes")) bench_volumes();
    const bool grows = wanted("grow_horde");
    const bool plays = wanted("horde");
    const bool inspects = wanted("inspect_horde");
    if (!wanted("move") && !plays && !grows && !inspects) return;
    const uint64_t launches = (uint64_t)FRAMES * SHOTS / FLIGHT_FRAMES;
    gas_defs *defs = define_horde(false);
    horde hordes[2];
    populate(&hordes[0], defs, 1);
    run_race(&(race){"horde", "us", FRAMES, launches, hordes, {{NULL, play_usual}}});
    if (inspects) {
        hordes->inspector = gas_inspector_create(hordes->world, NULL, NULL);
        run_race(&(race){"inspect_horde",
                         "us",
                         FRAMES,
                         launches,
                         hordes,
                         {{NULL, play_unwatched}, {"watched", play_watched}}});
        gas_inspector_destroy(hordes->inspector);
        hordes->inspector = NULL;
    }
    if (grows) {
        populate(&hordes[1], defs, 10);
        run_race(&(race){"grow_horde",
                         "us",
                         FRAMES,
                         launches,
                         hordes,
                         {{NULL, play_usual}, {"x10", play_ten_times}}});
        check(&hordes[1]);
        free_horde(&hordes[1]);
    }
    check(&hordes[0]);
    run_race(&(race){"move", "ns", FRAMES * hordes->count, 1, hordes, {{NULL, only_move}}});
    free_horde(&hordes[0]);
    gas_defs_destroy(defs);
}
