/* Rolling back a fight with projectiles and triggers: two lines of 50 archers face each other, and
 * each shoots once a second. An arrow wounds and burns, and every third hit is answered. */
#include "bench.h"

#include <gaskit/content.h>

enum { ARCHERS = 100, REPLAYED = 8, ROLLBACKS = 20, HEALTH = 1000000, WOUND = 20 };

static const char CONTENT[] =
    "stock: combat\n"
    "tags: Burning\n"
    "effects:\n"
    "  Burn: {duration: 0.6, period: 0.2, grants_tags: Burning, tick_on_apply: false,\n"
    "         modifiers: {attribute: Shield, add: -1}}\n"
    "  Sap: {duration: 0.5, modifiers: {attribute: Power, multiply: 0.9}}\n"
    "  Grudge:\n"
    "    duration: infinite\n"
    "    variables: {blows: 0}\n"
    "    triggers:\n"
    "      kind: event\n"
    "      tags: Event.Hit\n"
    "      steps:\n"
    "        - {set: blows, to: blows + 1}\n"
    "        - {if: blows == 3, then: [{apply: Sap, to: event.source}, {set: blows, to: 0}]}\n"
    "templates:\n"
    "  Arrow:\n"
    "    touch: {radius: 0.1, whom: enemies, max: 1}\n"
    "    triggers:\n"
    "      kind: touch\n"
    "      steps: [{damage: 20, to: event.target}, {apply: Burn, to: event.target}]\n"
    "abilities:\n"
    "  Shoot: {cooldown: 0.9, steps: {spawn: Arrow, speed: 20, distance: 15}}\n";

typedef struct skirmish {
    gas_world *world;
    gas_actor archers[ARCHERS];
    gas_ability shoot;
    gas_attribute health;
    gas_snapshot *snapshot;
    size_t frame; /* Of the snapshot. */
    uint64_t hash;
} skirmish;

/* Gives how many shots were paid for. */
static uint64_t play(const skirmish *s, size_t from, size_t frames) {
    uint64_t shots = 0;
    for (size_t frame = from; frame < from + frames; frame++) {
        for (size_t i = frame % HERTZ; i < ARCHERS; i += HERTZ)
            gas_activate(s->world, s->archers[i], s->shoot, NULL, NULL);
        gas_advance(s->world, FRAME);
        shots += drain(s->world, GAS_NOTICE_ABILITY_COMMITTED);
    }
    return shots;
}

/* As a game does it: each frame that is played again gets a snapshot and a hash. */
static uint64_t roll_back(void *subject) {
    const skirmish *s = subject;
    gas_snapshot *latest = gas_snapshot_create(s->world);
    uint64_t shots = 0;
    for (size_t i = 0; i < ROLLBACKS; i++) {
        gas_restore(s->world, s->snapshot);
        uint64_t hash = 0;
        for (size_t frame = s->frame; frame < s->frame + REPLAYED; frame++) {
            shots += play(s, frame, 1);
            gas_snapshot_take(s->world, latest);
            hash = gas_world_hash(s->world);
        }
        require(hash == s->hash, "rollback_fight");
    }
    gas_snapshot_destroy(latest);
    return shots;
}

static uint64_t only_replay(void *subject) {
    const skirmish *s = subject;
    uint64_t shots = 0;
    for (size_t i = 0; i < ROLLBACKS; i++) {
        gas_restore(s->world, s->snapshot);
        shots += play(s, s->frame, REPLAYED);
    }
    return shots;
}

static void line_up(skirmish *s, const gas_defs *defs) {
    for (size_t i = 0; i < ARCHERS; i++) {
        const bool is_red = i % 2;
        const size_t lane = i / 2;
        const gas_actor archer = s->archers[i] = gas_actor_create(s->world, i + 1);
        gas_add_attributes(s->world, archer, gas_find_attribute_set(defs, "Combat", NULL));
        gas_set_base(s->world, archer, gas_find_attribute(defs, "MaxHealth", NULL), HEALTH);
        gas_set_base(s->world, archer, s->health, HEALTH);
        gas_set_team(s->world, archer, gas_team_named(is_red ? "red" : "blue"));
        gas_set_placement(
            s->world, archer,
            (gas_placement){{is_red ? 10 : 0, 0, 2 * (float)lane}, {is_red ? -1 : 1, 0, 0}, 0.5F});
        gas_grant(s->world, archer, s->shoot, NULL);
        gas_apply(s->world, archer, gas_find_effect(defs, "Grudge", NULL), NULL, NULL);
    }
    gas_take_notices(s->world);
}

void bench_skirmish(void) {
    if (!wanted("rollback_fight")) return;
    gas_defs *defs = gas_defs_create(NULL, NULL);
    require(gas_read_content(defs, CONTENT, sizeof CONTENT - 1, "skirmish.yaml", NULL, NULL) ==
                    GAS_OK &&
                gas_defs_freeze(defs) == GAS_OK,
            "reading the skirmish");
    /* In these frames two archers shoot, and two arrows land, each frame. */
    skirmish s = {gas_world_create(defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL),
                  .shoot = gas_find_ability(defs, "Shoot", NULL),
                  .health = gas_find_attribute(defs, "Health", NULL), .frame = 2 * HERTZ + 30};
    line_up(&s, defs);
    play(&s, 0, s.frame);
    s.snapshot = gas_snapshot_create(s.world);
    play(&s, s.frame, REPLAYED);
    s.hash = gas_world_hash(s.world);
    require(gas_value(s.world, s.archers[0], s.health) == HEALTH - 3 * WOUND, "an archer's wounds");
    run_race(&(race){"rollback_fight",
                     "us",
                     ROLLBACKS,
                     (uint64_t)ROLLBACKS * REPLAYED * 2,
                     &s,
                     {{NULL, roll_back}, {"bare", only_replay}}});
    gas_snapshot_destroy(s.snapshot);
    gas_world_destroy(s.world);
    gas_defs_destroy(defs);
}
