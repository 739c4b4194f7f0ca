/* A hero takes a sword, is shut in with skeletons, saves, and finishes after a balance patch. */
#include "dungeon.h"

#include <stdio.h>
#include <string.h>

#define FRAME (GAS_SECOND / 20)

static bool is_near(double a, double b) {
    return a - b < 1e-9 && b - a < 1e-9;
}

static double hero_value(gas_world *world, const char *attribute) {
    return gas_value(world, actor_named(world, "Hero"),
                     NAMED(world, gas_attribute, ATTRIBUTE, attribute));
}

/* What the item's roll of that affix is worth in this release. */
static double worth(gas_world *world, gas_actor item, const char *affix) {
    return gas_curve_value(gas_world_defs(world), NAMED(world, gas_curve, CURVE, affix),
                           roll_of(world, item, affix), NULL);
}

static bool door_is_shut(gas_world *world) {
    return gas_has_tag(world, actor_named(world, "Door"), tag_named(world, "State.Shut"));
}

static void print_log(gas_world *world) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t index = 0; index < notices.count; index++) {
        const gas_notice *notice = gas_notice_at(notices, index);
        char line[200];
        gas_notice_text(world, notice, line, sizeof line);
        printf("  %5.2f s  %s\n", gas_to_seconds(notice->time), line);
    }
}

/* The scripted player tries both attacks on each frame; cooldowns refuse most tries. */
static void fight(gas_world *world, gas_time until) {
    const gas_actor hero = actor_named(world, "Hero");
    while (door_is_shut(world) && gas_now(world) < until) {
        const gas_activate_desc at = {.target = first_with(world, "Monster")};
        if (at.target.id) {
            gas_activate(world, hero, NAMED(world, gas_ability, ABILITY, "Scorch"), &at, NULL);
            gas_activate(world, hero, NAMED(world, gas_ability, ABILITY, "Strike"), &at, NULL);
        }
        gas_advance(world, FRAME);
        print_log(world);
    }
}

static gas_actor start(gas_world *world) {
    const gas_actor hero = gas_actor_create(world, gas_key_named("Hero"));
    gas_add_attributes(world, hero, NAMED(world, gas_attribute_set, ATTRIBUTE_SET, "Fighter"));
    gas_add_tag(world, hero, tag_named(world, "Player"));
    gas_grant(world, hero, NAMED(world, gas_ability, ABILITY, "Strike"), NULL);
    gas_actor_create(world, gas_key_named("Door"));
    gas_start_level(world, NAMED(world, gas_graph, GRAPH, "Room"));
    return hero;
}

static void try_on(gas_world *world, gas_actor hero, gas_actor sword) {
    const gas_ability scorch = NAMED(world, gas_ability, ABILITY, "Scorch");
    equip(world, hero, sword);
    printf("Equipped, it takes Physical from 10 to %.1f.\n", hero_value(world, "Physical"));
    check(is_near(hero_value(world, "Physical"), (10 + worth(world, sword, "Sharp")) *
                                                     worth(world, sword, "Heavy") *
                                                     worth(world, sword, "Brutal")),
          "Physical is (base + flat) * increased * more");
    check(gas_granted(world, hero, scorch) == 1, "the sword grants Scorch");

    unequip(world, hero, sword);
    check(is_near(hero_value(world, "Physical"), 10) && gas_granted(world, hero, scorch) == 0,
          "unequipping takes it all back");
}

static void first_blow(gas_world *world, gas_actor hero) {
    gas_outcome outcome;
    gas_apply(world, first_with(world, "Monster"), NAMED(world, gas_effect, EFFECT, "Hit"),
              &(gas_apply_desc){.source = hero}, &outcome);
    const gas_attribute health = NAMED(world, gas_attribute, ATTRIBUTE, "Health");
    const double dealt = -gas_outcome_for(&outcome, health).asked;
    const double half = hero_value(world, "Physical") / 2;
    printf("The first blow is %.1f physical and %.1f fire, and deals %.1f.\n", half, half, dealt);
    check(is_near(dealt, half * 0.5 + half * 1.2), "resistances apply after conversion");
}

/* Gives the sword, whose handle is good in any world that loads the save. */
static gas_actor play_release_1(gas_blob *save) {
    gas_world *world = open_game(EXAMPLES_FOLDER "/dungeon/release_1.yaml");
    const gas_actor hero = start(world);
    const gas_actor sword = pick_up(world);
    check(describe(world, sword, "A sword") == 5, "the sword has five affixes");
    try_on(world, hero, sword);
    equip(world, hero, sword);

    check(!door_is_shut(world), "the door starts open");
    gas_set_position(world, hero, (gas_vec3){.x = 8});
    print_log(world);
    check(door_is_shut(world), "walking in shuts the door");
    first_blow(world, hero);
    fight(world, GAS_SECONDS(4.1));

    check(gas_running(world, hero, NAMED(world, gas_ability, ABILITY, "Strike")) == 1,
          "the hero is in mid-swing");
    gas_save_world(world, save);
    printf("Saved in mid-swing, with %.0f Health.\n", hero_value(world, "Health"));
    close_game(world);
    return sword;
}

static void on_dropped(const gas_problem *problem, void *user) {
    ++*(int *)user;
    check(strcmp(problem->word, "Brutal") == 0, "nothing but Brutal is lost");
    printf("The patch says: %s\n", problem->text);
}

static void play_release_2(const gas_blob *save, gas_actor sword) {
    gas_world *world = open_game(EXAMPLES_FOLDER "/dungeon/release_2.yaml");
    int dropped = 0;
    const gas_load_desc desc = {.drop_unknown = true,
                                .reporter = {.report = on_dropped, .user = &dropped}};
    gas_load_world(world, save->data, save->size, &desc);
    check(dropped == 1, "the load reports its loss");
    check(describe(world, sword, "The sword now") == 4, "the sword keeps its other affixes");
    check(is_near(hero_value(world, "Physical"),
                  (10 + worth(world, sword, "Sharp")) * worth(world, sword, "Weighted")),
          "the old rolls have the new numbers");
    check(is_near(hero_value(world, "Luck"), 5), "the hero has the new attribute");
    const gas_actor hero = actor_named(world, "Hero");
    check(gas_running(world, hero, NAMED(world, gas_ability, ABILITY, "Strike")) == 1,
          "the swing goes on");
    check(door_is_shut(world), "the door is still shut");

    fight(world, 60 * GAS_SECOND);
    check(!door_is_shut(world) && !first_with(world, "Monster").id, "the room is cleared");
    check(hero_value(world, "Health") > 0, "the hero lives");
    printf("The hero has %.0f Health left.\n", hero_value(world, "Health"));
    check(describe(world, pick_up(world), "The reward") == 2, "the reward has two affixes");
    close_game(world);
}

int main(void) {
    gas_blob save = {0};
    const gas_actor sword = play_release_1(&save);
    play_release_2(&save, sword);
    gas_blob_free(&save);
    return 0;
}
