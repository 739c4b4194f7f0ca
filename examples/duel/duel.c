/* A mage casts fireballs at an orc, who stuns her out of one. The fight is then rewound to the
 * middle of a cast and replayed.
 *
 * Usage: duel [TAGS.ini...]    Each file adds its tags to the duel's own. */
#include <gaskit/gaskit.h>

#include <inttypes.h>
#include <stdio.h>

enum { MAGE = 1, ORC };
enum { HERTZ = 60, MID_CAST = 15, LAST_FRAME = 9 * HERTZ };

/* ---- The abilities ---- */

GAS_DECLARE_NEEDS(fireball_needs, (gas_effect, blast, "Blast"), (gas_effect, burn, "Burn"));

static void fireball(gas_activation *act) {
    const fireball_needs *my = act->needs;
    GAS_BEGIN(act);
    GAS_AWAIT(wound_up, gas_wait_delay(act, GAS_SECONDS(0.5), NULL));
    if (!gas_commit_or_cancel(act)) return;
    gas_apply_to_targets(act, my->blast);
    gas_apply_to_targets(act, my->burn);
    GAS_END_OF(fireball, wound_up);
}

static void define_duel(gas_defs *defs) {
    gas_define_attribute_set(defs, &(gas_attribute_set_desc){
                                       "Stats", GAS_ATTRIBUTES({"Health", 100, .min = GAS_VALUE(0)},
                                                               {"Mana", 70, .min = GAS_VALUE(0)},
                                                               {"Power", .base = 10})});
    gas_define_effect(
        defs, &(gas_effect_desc){.name = "Blast",
                                 .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                     "Health", GAS_ADD, GAS_FORMULA("-2 * source.Power")))});
    gas_define_effect(defs, &(gas_effect_desc){.name = "Burn",
                                               .duration = GAS_VALUE(3),
                                               .period = GAS_VALUE(1),
                                               .skip_first_tick = true,
                                               .grants_tags = "State.Burning",
                                               .cues = "Cue.Flames",
                                               .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "Health", GAS_ADD, GAS_VALUE(-4)))});
    gas_define_effect(defs, &(gas_effect_desc){.name = "Stun",
                                               .duration = GAS_VALUE(1),
                                               .grants_tags = "State.Stunned"});
    gas_define_ability(defs, &(gas_ability_desc){.name = "Fireball",
                                                 .tags = "Ability.Spell.Fire",
                                                 .owns_tags = "State.Casting",
                                                 .cancelled_by = "State.Stunned",
                                                 .cost = GAS_COSTS({"Mana", GAS_VALUE(30)}),
                                                 .cooldown = GAS_VALUE(3),
                                                 .cooldown_tags = "Cooldown.Fireball",
                                                 .needs = GAS_NEEDS_OF(fireball_needs),
                                                 .routine = GAS_ROUTINE(fireball)});
    gas_define_ability(defs,
                       &(gas_ability_desc){.name = "Bash",
                                           .tags = "Ability.Melee.Bash",
                                           .steps = GAS_STEPS({GAS_STEP_APPLY, .name = "Stun"})});
}

/* ---- The host ---- */

static const struct {
    int frame;
    uint64_t caster;
    const char *ability;
} MOVES[] = {{0, MAGE, "Fireball"},  {90, MAGE, "Fireball"},  {240, MAGE, "Fireball"},
             {255, ORC, "Bash"},     {270, MAGE, "Fireball"}, {330, MAGE, "Fireball"},
             {480, MAGE, "Fireball"}};

static const char *name_actor(gas_world *world, gas_actor actor, void *user) {
    (void)user;
    return gas_actor_key(world, actor) == MAGE ? "Mage" : "Orc";
}

static void print_notices(gas_world *world, bool shown) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; shown && i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        char line[200];
        gas_notice_text(world, notice, line, sizeof line);
        printf("%6.2f  %s", gas_to_seconds(notice->time), line);
        if (notice->kind == GAS_NOTICE_EXECUTED) printf(", leaving %g", notice->value);
        putchar('\n');
    }
}

static void play(gas_world *world, int from, int to, bool shown) {
    for (int frame = from; frame < to; frame++) {
        for (size_t i = 0; i < sizeof MOVES / sizeof MOVES[0]; i++) {
            if (MOVES[i].frame != frame) continue;
            const gas_activate_desc at = {.target =
                                              gas_actor_find(world, MAGE + ORC - MOVES[i].caster)};
            gas_activate(world, gas_actor_find(world, MOVES[i].caster),
                         gas_find_ability(gas_world_defs(world), MOVES[i].ability, NULL), &at,
                         NULL);
        }
        gas_advance(world, GAS_SECOND / HERTZ);
        print_notices(world, shown);
    }
}

static bool fight(gas_world *world) {
    const gas_defs *defs = gas_world_defs(world);
    for (uint64_t key = MAGE; key <= ORC; key++) {
        const gas_actor actor = gas_actor_create(world, key);
        gas_add_attributes(world, actor, gas_find_attribute_set(defs, "Stats", NULL));
        gas_grant(world, actor, gas_find_ability(defs, key == MAGE ? "Fireball" : "Bash", NULL),
                  NULL);
    }
    play(world, 0, MID_CAST, true);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    play(world, MID_CAST, LAST_FRAME, true);
    const uint64_t first = gas_world_hash(world);

    gas_restore(world, snapshot);
    gas_task_info wind_up;
    gas_read_task(world, gas_next_task(world, gas_actor_find(world, MAGE), (gas_task){{0}, 0}),
                  &wind_up);
    printf(
        "\nRewound to %.2f s, with %.2f s left of the first wind-up (a snapshot of %zu bytes).\n",
        gas_to_seconds(gas_now(world)), gas_to_seconds(wind_up.wakes_in),
        gas_snapshot_bytes(snapshot));
    play(world, MID_CAST, LAST_FRAME, false);
    const uint64_t second = gas_world_hash(world);
    printf("The fight ended in hash  %016" PRIx64 "\nThe replay ended in hash %016" PRIx64 ": %s\n",
           first, second, first == second ? "the same" : "DIFFERENT");
    gas_snapshot_destroy(snapshot);
    return first == second;
}

static void print_problem(const gas_problem *problem, void *user) {
    (void)user;
    (void)fprintf(stderr, "%s\n", problem->text);
}

int main(int count, char **paths) {
    gas_defs *defs = gas_defs_create(&(gas_defs_desc){.reporter = {print_problem, NULL}}, NULL);
    gas_status status = gas_tag_table_load_ini(gas_defs_tags(defs),
                                               EXAMPLES_FOLDER "/duel/DefaultGameplayTags.ini");
    for (int i = 1; i < count && status == GAS_OK; i++)
        status = gas_tag_table_load_ini(gas_defs_tags(defs), paths[i]);
    define_duel(defs);
    if (status != GAS_OK || gas_defs_freeze(defs) != GAS_OK) {
        gas_defs_destroy(defs);
        return 2;
    }
    printf("Loaded %zu tags.\n\n", gas_tag_table_count(gas_defs_tags(defs)));
    const uint64_t unshown = GAS_ON(ATTRIBUTE_CHANGED) | GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED);
    gas_world *world = gas_world_create(
        defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL & ~unshown, .name_actor = name_actor},
        NULL);
    const bool same = fight(world);
    gas_world_destroy(world);
    gas_defs_destroy(defs);
    return same ? 0 : 1;
}
