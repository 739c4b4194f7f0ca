/* gaskit-simulate [FIRST [COUNT]]    plays seeds, and prints one hash of all that happened
 * gaskit-simulate --online ...       the same, with only the network's part of each
 * gaskit-simulate --save F           writes a game in full swing, and prints the hash of its future
 * gaskit-simulate --load F           prints the same from that file
 *
 * Seeds from 1000001 on have formulas in their content, and from 5000001 on modifiers of numbers.
 * Those from 3000001 to 4000000, and from 9000001 on, have templates and moves too.
 * Those from 20000001 on have teams, owners and rules for targets too.
 * From 30000001 on, any action may be a node, and any wait a step.
 * Those from 40000001 on have searches, and the stock aura, beam and blast too.
 */
#include "game.h"

#include <inttypes.h>

static int exchange(bool saving, const char *path) {
    enum { SEED = 7, STEPS = 60 };
    referee user = {0};
    gas_defs *defs = make_content(SEED, 0, NULL);
    gas_world *world = open_world(defs, &user, (gas_world_desc){.seed = SEED});
    for (uint64_t step = 1; saving && step <= STEPS; step++) {
        if (step <= KEYS) spawn_actor(world, step, step);
        play_step(world, mix(step));
    }
    const gas_status status =
        saving ? gas_save_to_path(world, path) : gas_load_from_path(world, path, NULL);
    for (uint64_t step = 1; status == GAS_OK && step <= STEPS; step++)
        play_step(world, mix(STEPS + step));
    if (status == GAS_OK)
        printf("%016" PRIx64 "\n", gas_world_hash(world));
    else
        (void)fprintf(stderr, "%s\n", gas_world_error(world)->message);
    gas_world_destroy(world);
    gas_defs_destroy(defs);
    return status != GAS_OK;
}

int main(int count, char **words) {
    if (count == 3 && (strcmp(words[1], "--save") == 0 || strcmp(words[1], "--load") == 0))
        return exchange(strcmp(words[1], "--save") == 0, words[2]);
    const bool online_only = count > 1 && strcmp(words[1], "--online") == 0;
    count -= online_only;
    words += online_only;
    const uint64_t first = count > 1 ? strtoull(words[1], NULL, 10) : 1;
    const uint64_t seeds = count > 2 ? strtoull(words[2], NULL, 10) : count > 1 ? 1 : 20;
    outcome result = {0};
    size_t failures = 0;
    for (uint64_t seed = first; seed - first < seeds; seed++) {
        if ((online_only || play_seed(seed, NULL, &result)) && play_online(seed, &result) &&
            play_served(seed, &result) && play_reviewed(seed, &result) && play_rules(seed, &result))
            continue;
        (void)fprintf(stderr, "%s\n", result.failure);
        *result.failure = '\0';
        failures++;
    }
    (void)fprintf(stderr, "%" PRIu64 " seeds, %" PRIu64 " operations, %zu failed\n", seeds,
                  result.operations, failures);
    printf("%016" PRIx64 "\n", result.hash);
    return failures || !seeds;
}
