/* Walls and `find` on a client. */
#include "match.h"

static const char CONTENT[] =
    "attribute_sets:\n"
    "  Stats: {Health: 100, Mana: 0, Rage: {base: 0, audience: server}}\n"
    "effects:\n"
    "  Gain: {modifiers: {attribute: Mana, add: 1}}\n"
    "abilities:\n"
    "  Sense: {steps: {repeat: 3, every: 0.2, steps: {find: sphere, radius: 9, in_sight: true, limit: 1,\n"
    "          except: seen, remember: seen, each: {apply: Gain, to: self}}}}\n"
    "  Poll: {steps: [{find: sphere, radius: 9, where: Health > 5, count: hale},\n"
    "         {let: {mood: Rage}}, {wait: 0.1},\n"
    "         {find: sphere, radius: 9, where: Health > mood, count: calm}, stay]}\n"
    "  Pry: {steps: {find: sphere, radius: 9, where: Rage < 5, each: {apply: Gain, to: self}}}\n";

static player *owner;

/* The hero can see two of the three others. Only the orc is calm. */
static void begin(weather sky) {
    start(CONTENT);
    grant(hero, "Sense");
    grant(hero, "Pry");
    place(hero, 0, 0);
    place(orc, -2, 0);
    for (uint64_t key = 3; key <= 4; key++) {
        const gas_actor other = spawn(world, key);
        place(other, 2 * (float)key, 0);
        assert_ok(gas_set_base(world, other, ATTRIBUTE("Rage"), 9));
    }
    assert_ok(gas_add_wall(world, OWNER, &(gas_wall){.from = {7, 0, -1}, .to = {7, 0, 1}}));
    serve(NULL);
    owner = join(sky, hero);
}

static void assert_ends_with_mana(double mana) {
    for (int i = 0; i < 120; i++) {
        frame();
        assert_true(seen(owner, hero, "Mana") <= mana);
    }
    assert_true(value(hero, "Mana") == mana && seen(owner, hero, "Mana") == mana);
    assert_int_equal(times_heard(owner, GAS_NOTICE_CANCELLED), 0);
}

IN_ALL_WEATHERS(a_client_predicts_a_find_with_the_servers_walls_and_its_runs_set) {
    begin(sky);
    ask(owner, "Sense", OWNER);
    assert_near(seen(owner, hero, "Mana"), 1);
    assert_ends_with_mana(2);
}

TEST(a_client_leaves_to_the_server_a_find_that_reads_a_secret) {
    begin(FAIR);
    ask(owner, "Pry", OWNER);
    assert_near(seen(owner, hero, "Mana"), 0);
    assert_ends_with_mana(1);
}

TEST(a_client_loses_the_walls_that_the_server_removes) {
    const gas_vec3 ends[] = {{0, 0, 0}, {9, 0, 0}};
    begin(FAIR);
    assert_false(gas_can_see(owner->world, ends[0], ends[1]));
    assert_ok(gas_remove_walls(world, OWNER));
    play_for(0.5);
    assert_true(gas_can_see(owner->world, ends[0], ends[1]));
}

static void note_count(const char *path, const char *value, void *user) {
    (void)user;
    if (strstr(path, ".steps(hale)") || strstr(path, ".steps(calm)")) note("%s", value);
}

TEST(a_count_that_a_secret_has_decided_is_not_sent) {
    begin(FAIR);
    assert_int_equal(activate(hero, "Poll", OWNER), 0);
    play_for(0.5);
    gas_actor_walk(world, hero, note_count, NULL);
    gas_actor_walk(owner->world, hero, note_count, NULL);
    assert_notes("3 3 3 0");
}
