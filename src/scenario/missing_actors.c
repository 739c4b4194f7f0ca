/* Warnings of the actors that content names, and a scenario lacks. */
#include "scenario/play.h"

#include <gaskit/graphs.h>

/* Each hint costs a pass over the cast. */
static gasi_nearest nearest_in_cast(const gasi_script *script, const char *name, bool *is_there) {
    const uint64_t key = gas_key_named(name);
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    *is_there = false;
    for (size_t i = 0; i < script->cast_count && !*is_there; i++)
        *is_there = script->cast[i].key == key;
    for (size_t i = 0; i < script->cast_count && !*is_there; i++)
        gasi_nearest_offer(&nearest, script->cast[i].name);
    return nearest;
}

void gasi_check_cast(gasi_loader *loader, const gasi_script *script) {
    enum { MOST_COMPARED = 1000000 };
    const size_t count = script->cast_count ? gas_expected_actors(loader->defs, NULL, 0) : 0;
    gas_expected_actor *expected =
        count ? gasi_take(&loader->reading, count, sizeof *expected) : NULL;
    if (!expected) return;
    gas_expected_actors(loader->defs, expected, count);
    for (size_t i = 0; i < count && i < MOST_COMPARED / script->cast_count; i++) {
        bool is_there;
        const gasi_nearest nearest = nearest_in_cast(script, expected[i].name, &is_there);
        if (!nearest.best) continue;
        char message[400];
        gasi_print(message, sizeof message, "the scenario has no actor named '%.100s'%s",
                   expected[i].name, gasi_nearest_hint(&nearest).text);
        gasi_relay_problem(&(gas_problem){GAS_ERROR_UNKNOWN_NAME, true,
                                          .kind = gas_kind_name(expected[i].kind),
                                          .name = expected[i].definition, .key = expected[i].key,
                                          .word = expected[i].name, .message = message},
                           loader);
    }
}

void gasi_warn_of_missing_actor(gasi_play *play, const gas_notice *notice) {
    const uint64_t key = gas_key_named(notice->text);
    for (size_t i = 0; i < play->missing_count; i++)
        if (play->missing[i] == key) return;
    bool is_there;
    const gasi_nearest nearest = nearest_in_cast(&play->script, notice->text, &is_there);
    if (is_there || play->missing_count == GASI_COUNT(play->missing)) return;
    play->missing[play->missing_count++] = key;
    gasi_warn(&play->reading, play->at, "%s finds no actor named '%s', and the scenario has none%s",
              gas_name(gas_world_defs(play->world), notice->graph.id), notice->text,
              gasi_nearest_hint(&nearest).text);
}
