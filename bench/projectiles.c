/* 200 arrows in flight among 5,000 actors that walk, in a walled field, a sixtieth of a second at a
 * time. The same frames are then played with no arrows, and the difference is what those cost.
 * They find a way between the walkers, straight or homing, or else they pierce all in theirs. */
#include "bench.h"

#include <math.h>

enum { WALKERS = 5000, ARROWS = 200, FRAMES = 60, SIDE = 200, SPEED = 20 };
static const float BODY = 0.4F;
static const float TIP = 0.1F;

typedef enum flight_kind { STRAIGHT, HOMING, PIERCING } flight_kind;

typedef struct field {
    flight_kind kind;
    gas_defs *defs;
    gas_world *world;
    gas_snapshot *empty;
    gas_snapshot *with_arrows;
    gas_actor walkers[WALKERS];
    gas_vec3 starts[WALKERS];
    gas_vec3 paces[WALKERS]; /* A frame. */
    gas_actor arrows[ARROWS];
    gas_vec3 bows[ARROWS];
    gas_vec3 headings[ARROWS];
} field;

static gas_vec3 pick_point(size_t margin) {
    const float x = (float)pick(100 * (SIDE - 2 * margin)) / 100;
    const float z = (float)pick(100 * (SIDE - 2 * margin)) / 100;
    return (gas_vec3){x + (float)margin, 0, z + (float)margin};
}

static gas_vec3 pick_heading(void) {
    const float angle = GAS_DEGREES((double)pick(3600) / 10);
    return (gas_vec3){gas_cosf(angle), 0, gas_sinf(angle)};
}

static gas_vec3 walker_at(const field *f, size_t walker, size_t frame) {
    return gas_vec3_add_scaled(f->starts[walker], f->paces[walker], (float)frame);
}

static gas_vec3 arrow_at(const field *f, size_t arrow, size_t frame) {
    return gas_vec3_add_scaled(f->bows[arrow], f->headings[arrow], (float)frame * SPEED / HERTZ);
}

/* ---- The model ---- */

/* How far the walker is from being touched by the arrow, at its nearest. */
static float model_clearance(const field *f, size_t arrow, size_t walker, size_t frames) {
    float least = INFINITY;
    for (size_t frame = 0; frame < frames; frame++) {
        const gas_vec3 to = gas_vec3_sub(walker_at(f, walker, frame), arrow_at(f, arrow, frame));
        const float along =
            gas_clampf(gas_vec3_dot(to, f->headings[arrow]), 0, (float)SPEED / HERTZ);
        least = fminf(least, gas_vec3_distance(to, gas_vec3_scale(f->headings[arrow], along)));
    }
    return least - BODY - TIP;
}

/* Gives how many it will touch. It has no near thing, which the model could get wrong. */
static uint64_t aim_arrow(field *f, size_t arrow) {
    for (;;) {
        f->bows[arrow] = pick_point(SPEED + 5);
        f->headings[arrow] = pick_heading();
        uint64_t touched = 0;
        bool is_sure = true;
        for (size_t i = 0; i < WALKERS && is_sure; i++) {
            if (gas_vec3_distance(f->starts[i], f->bows[arrow]) > SPEED + 5) continue;
            const float clearance = model_clearance(f, arrow, i, FRAMES);
            touched += clearance < 0;
            is_sure = fabsf(clearance) > 0.1F && (f->kind == PIERCING || !touched) &&
                      (clearance < 0 || model_clearance(f, arrow, i, FRAMES + 1) > 0.1F);
        }
        if (is_sure) return touched;
    }
}

/* ---- The world ---- */

static void populate(field *f) {
    f->world = gas_world_create(f->defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL);
    require(f->world, "making a world");
    const gas_vec3 corners[] = {{0, 0, 0}, {SIDE, 0, 0}, {SIDE, 0, SIDE}, {0, 0, SIDE}};
    for (size_t i = 0; i < COUNT(corners); i++)
        gas_add_wall(f->world, (gas_actor){0},
                     &(gas_wall){corners[i], corners[(i + 1) % COUNT(corners)], .thickness = 1});
    for (size_t i = 0; i < WALKERS; i++) {
        f->starts[i] = pick_point(0);
        f->paces[i] = gas_vec3_scale(pick_heading(), 3.0F / HERTZ);
        f->walkers[i] = gas_actor_create(f->world, i + 1);
        gas_set_team(f->world, f->walkers[i], (gas_team){2});
        gas_set_placement(f->world, f->walkers[i], (gas_placement){f->starts[i], .radius = BODY});
    }
}

/* An ally of the archer's, which stands past the end of the arrow's way. */
static gas_actor put_up_mark(const field *f, size_t arrow) {
    const gas_actor mark = gas_actor_create(f->world, 0);
    gas_set_team(f->world, mark, (gas_team){1});
    gas_set_position(f->world, mark, arrow_at(f, arrow, (size_t)2 * FRAMES));
    return mark;
}

/* Gives how many touches there are to come. */
static uint64_t shoot(field *f) {
    const gas_actor archer = gas_actor_create(f->world, 0);
    gas_set_team(f->world, archer, (gas_team){1});
    uint64_t touches = 0;
    for (size_t i = 0; i < ARROWS; i++) {
        touches += aim_arrow(f, i);
        gas_move_desc flight = {.direction = f->headings[i], .speed = SPEED};
        if (f->kind == HOMING) {
            flight.path = GAS_MOVE_HOMING;
            flight.target = put_up_mark(f, i);
            flight.turn_rate = GAS_PIF;
        }
        f->arrows[i] = gas_spawn(
            f->world, gas_find_template(f->defs, "Arrow", NULL),
            &(gas_spawn_desc){.life.source = archer, .position = f->bows[i], .move = &flight});
    }
    return touches;
}

static uint64_t play(field *f, const gas_snapshot *from) {
    uint64_t touches = 0;
    gas_restore(f->world, from);
    for (size_t frame = 1; frame <= FRAMES; frame++) {
        for (size_t i = 0; i < WALKERS; i++)
            gas_set_position(f->world, f->walkers[i], walker_at(f, i, frame));
        gas_advance(f->world, FRAME);
        const gas_notices notices = gas_take_notices(f->world);
        for (size_t i = 0; i < notices.count; i++) {
            const gas_notice *notice = gas_notice_at(notices, i);
            touches += notice->kind == GAS_NOTICE_CONTACT && notice->reason == GAS_CONTACT_BEGAN;
        }
    }
    return touches;
}

/* For a cost that is a small part of a frame, and so is taken as a difference. */
static double time_arrows(field *f, uint64_t touches) {
    const double start = nanoseconds();
    require(!play(f, f->empty), "a field with no arrows");
    const double between = nanoseconds();
    require(play(f, f->with_arrows) == touches, "the count of touches");
    return (nanoseconds() - between - (between - start)) / (ARROWS * FRAMES);
}

static void run(const char *name, flight_kind kind) {
    if (!wanted(name)) return;
    field *f = allocate(1, sizeof *f);
    f->kind = kind;
    f->defs = gas_defs_create(NULL, NULL);
    const gas_touch_desc tip = {.radius = GAS_VALUE(TIP), .once = GAS_ONCE_EVER};
    gas_define_template(f->defs, &(gas_template_desc){"Arrow", .touch = &tip});
    require(gas_defs_freeze(f->defs) == GAS_OK, "defining the arrow");
    populate(f);
    /* So that the grid has been fitted to such searches, as it is in a game that is under way. */
    for (size_t i = 0; i < (size_t)4 * WALKERS; i++)
        gas_sweep(f->world, f->starts[i % WALKERS], walker_at(f, i % WALKERS, 6), TIP, NULL, 0);
    f->empty = gas_snapshot_create(f->world);
    const uint64_t touches = shoot(f);
    f->with_arrows = gas_snapshot_create(f->world);
    require(f->empty && f->with_arrows && (touches || kind != PIERCING), "a snapshot");

    double samples[BATCHES];
    for (size_t batch = 0; batch < BATCHES; batch++)
        samples[batch] = time_arrows(f, touches);
    for (size_t i = 0; i < ARROWS; i++)
        require(gas_vec3_distance(gas_placement_of(f->world, f->arrows[i]).position,
                                  arrow_at(f, i, FRAMES)) < 0.001F,
                "an arrow's position");
    report(name, NULL, median_of(samples), "ns");
    gas_snapshot_destroy(f->empty);
    gas_snapshot_destroy(f->with_arrows);
    gas_world_destroy(f->world);
    gas_defs_destroy(f->defs);
    free(f);
}

void bench_projectiles(void) {
    run("projectile", STRAIGHT);
    run("projectile_homing", HOMING);
    run("projectile_hits", PIERCING);
}
