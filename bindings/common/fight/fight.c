/* Plays the reference fight in C, and prints the hash that it ends in. README.md has the rules.
 *
 *     fight FOLDER                 the whole fight
 *     fight FOLDER save FILE       the same, and writes a save at the script's `save`
 *     fight FOLDER finish FILE     loads such a save, and plays the rest
 */
#include <gaskit/content.h>
#include <gaskit/gaskit.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEED = 7, FRAMES_A_SECOND = 60, MOST_BLOWS = 3, MOST_WORDS = 5, LONGEST_TEXT = 4096 };

/* ---- The ability that each binding writes in its own language ---- */

GAS_DECLARE_NEEDS(flurry_needs, (gas_effect, hit), (gas_number_id, swing), (gas_number_id, window));
GAS_DECLARE_STATE(flurry_state, (int64_t, blows), (double, luck), (gas_actor, victim));

static void swung(gas_activation *act, const gas_task_result *result);

static void swing(gas_activation *act) {
    const flurry_needs *my = act->needs;
    if (gas_commit_cost(act) == GAS_OK)
        gas_wait_delay(act, gas_number_as_time(act, my->swing), swung);
    else
        gas_end(act);
}

static void activate(gas_activation *act) {
    flurry_state *state = act->state;
    state->blows = 0;
    state->victim = act->target;
    swing(act);
}

static void pressed(gas_activation *act, const gas_task_result *result) {
    if (result->status == GAS_TASK_COMPLETED)
        swing(act);
    else
        gas_end(act);
}

static void swung(gas_activation *act, const gas_task_result *result) {
    (void)result;
    const flurry_needs *my = act->needs;
    flurry_state *state = act->state;
    state->blows++;
    state->luck += gas_random(act->world, act->actor);
    gas_apply_to(act, state->victim, my->hit, NULL, NULL);
    if (state->blows == MOST_BLOWS)
        gas_end(act);
    else
        gas_with_timeout(act, gas_wait_press(act, pressed), gas_number_as_time(act, my->window));
}

/* ---- Playing the script ---- */

static void require(bool holds, const char *cause) {
    if (holds) return;
    (void)fprintf(stderr, "fight: %s\n", cause);
    exit(1);
}

static void check(gas_world *world, gas_status status) {
    require(status == GAS_OK, gas_world_error(world)->message);
}

static gas_defs *define(const char *folder) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_body(defs, &(gas_body_desc){.name = "Flurry",
                                           .activate = activate,
                                           .callbacks = GAS_CALLBACKS(pressed, swung),
                                           .needs = GAS_NEEDS_OF(flurry_needs),
                                           .state = GAS_STATE_OF(flurry_state)});
    char path[LONGEST_TEXT];
    (void)snprintf(path, sizeof path, "%s/content.yaml", folder);
    gas_error error;
    require(gas_load_content(defs, path, NULL, &error) == GAS_OK, error.message);
    require(gas_defs_freeze(defs) == GAS_OK, gas_defs_error(defs)->message);
    return defs;
}

/* One line of the script. */
typedef struct order {
    int64_t frame;
    const char *verb;
    uint64_t key;
    const char *name;
    uint64_t target_key;
} order;

static order read_order(char *line) {
    const char *words[MOST_WORDS];
    for (size_t i = 0; i < MOST_WORDS; i++) {
        const char *word = strtok(i == 0 ? line : NULL, " \r\n");
        words[i] = word ? word : "";
    }
    return (order){strtoll(words[0], NULL, 10), words[1], strtoull(words[2], NULL, 10), words[3],
                   strtoull(words[4], NULL, 10)};
}

static void obey(gas_world *world, const order *next) {
    const gas_defs *defs = gas_world_defs(world);
    const gas_actor actor = gas_actor_find(world, next->key);
    if (strcmp(next->verb, "create") == 0) {
        check(world, gas_add_attributes(world, gas_actor_create(world, next->key),
                                        gas_find_attribute_set(defs, next->name, NULL)));
    } else if (strcmp(next->verb, "grant") == 0) {
        const gas_ability ability = gas_find_ability(defs, next->name, NULL);
        require(gas_grant(world, actor, ability, NULL).serial, gas_world_error(world)->message);
    } else if (strcmp(next->verb, "press") == 0) {
        const gas_activate_desc aim = {.target = gas_actor_find(world, next->target_key)};
        check(world, gas_press(world, actor, gas_find_input(defs, next->name, NULL), &aim));
    } else if (strcmp(next->verb, "release") == 0) {
        check(world, gas_release(world, actor, gas_find_input(defs, next->name, NULL)));
    } else {
        require(strcmp(next->verb, "end") == 0, "the script has an unknown verb");
    }
}

static void play(gas_world *world, FILE *script, const char *save_to, const char *finish_from) {
    const gas_time frame = GAS_SECOND / FRAMES_A_SECOND;
    bool skipping = finish_from != NULL;
    char line[LONGEST_TEXT];
    while (fgets(line, sizeof line, script)) {
        const order next = read_order(line);
        while (!skipping && gas_now(world) < next.frame * frame)
            check(world, gas_advance(world, frame));
        if (strcmp(next.verb, "save") == 0) {
            if (save_to) check(world, gas_save_to_path(world, save_to));
            if (finish_from) check(world, gas_load_from_path(world, finish_from, NULL));
            skipping = false;
        } else if (!skipping) {
            obey(world, &next);
        }
    }
}

int main(int argc, char **argv) {
    const bool saves = argc == 4 && strcmp(argv[2], "save") == 0;
    const bool finishes = argc == 4 && strcmp(argv[2], "finish") == 0;
    require(argc == 2 || saves || finishes, "usage: fight FOLDER [save FILE | finish FILE]");

    char path[LONGEST_TEXT];
    (void)snprintf(path, sizeof path, "%s/script.txt", argv[1]);
    FILE *script = fopen(path, "r");
    require(script != NULL, "cannot read script.txt");

    gas_defs *defs = define(argv[1]);
    gas_world *world = gas_world_create(defs, &(gas_world_desc){.seed = SEED}, NULL);
    play(world, script, saves ? argv[3] : NULL, finishes ? argv[3] : NULL);
    printf("%016" PRIx64 "\n", gas_world_hash(world));

    (void)fclose(script);
    gas_world_destroy(world);
    gas_defs_destroy(defs);
    return 0;
}
