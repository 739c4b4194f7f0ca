/* Tables of patches. Each row is tried through a world's save, an actor's save and a hot reload,
 * with no reporter, and is held against a game that was played under one content throughout. */
#ifndef TEST_PATCHING_H
#define TEST_PATCHING_H

#include "saving.h"

typedef enum patch_result {
    AS_NEW,  /* It goes on as if it had been played under the new content from the start. */
    AS_OLD,  /* It goes on as if there had been no patch. */
    SHOWS,   /* After the script's last line, what the player sees has these words. */
    REFUSED, /* The error has these words. */
} patch_result;

typedef struct patch_row {
    const char *content; /* Each "<a|b>" is a before the patch, and b after it. */
    const char *script;  /* Lines with commas between. The patch comes at "patch". */
    patch_result result;
    const char *words;
} patch_row;

typedef enum patch_way { BY_WORLD, BY_ACTOR, BY_RELOAD, UNPATCHED } patch_way;

typedef struct sight {
    char text[1 << 14];
} sight;

static inline void add_to(sight *seen, const char *format, ...) {
    const size_t length = strlen(seen->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(seen->text + length, sizeof seen->text - length, format, arguments);
    va_end(arguments);
}

/* Every row has these, and the set Stats unless it has its own. */
static inline void start_version(const char *form, bool patched) {
    sight content = {"clocks: Turn\n"};
    add_to(&content, "tags: [Lit, Prize, Go, Stop%s]\n", patched ? ", Added" : "");
    if (!strstr(form, "attribute_sets"))
        add_to(&content, "attribute_sets: {Stats: {Health: 100, Mana: 100, Gold: 0}}\n");
    for (const char *at = form; *at; at++) {
        const char *from = *at != '<' ? at : patched ? strchr(at, '|') + 1 : at + 1;
        add_to(&content, "%.*s", *at == '<' ? (int)strcspn(from, "|>") : 1, from);
        if (*at == '<') at = strchr(at, '>');
    }
    defs = NULL;
    start(content.text);
    place(hero, 0, 0);
}

static inline void look_at_abilities(sight *seen) {
    for (size_t i = 0; i < gas_defs_count(defs, GAS_KIND_ABILITY); i++) {
        const gas_ability ability = {gas_defs_at(defs, GAS_KIND_ABILITY, i)};
        gas_spec_info spec;
        if (!gas_granted(world, hero, ability)) continue;
        assert_ok(gas_read_spec(world, gas_find_spec(world, hero, ability), &spec));
        add_to(seen, "%s granted %zu, running %zu, level %g, input '%s'; ",
               gas_name(defs, ability.id), gas_granted(world, hero, ability),
               gas_running(world, hero, ability), spec.level,
               spec.input.id ? gas_name(defs, spec.input.id) : "");
    }
}

static inline void look_at_hero(sight *seen) {
    gas_attribute attribute;
    for (size_t i = 0; (attribute = gas_attribute_at(world, hero, i)).id; i++)
        add_to(seen, "%s %g; ", gas_attribute_name(defs, attribute),
               gas_value(world, hero, attribute));
    add_to(seen, "Lit %d; Prize %d; ", (int)gas_tag_count(world, hero, TAG("Lit")),
           (int)gas_tag_count(world, hero, TAG("Prize")));
    for (size_t i = 0; i < gas_defs_count(defs, GAS_KIND_EFFECT); i++) {
        const gas_effect effect = {gas_defs_at(defs, GAS_KIND_EFFECT, i)};
        const gas_time left = gas_time_left(world, hero, effect);
        if (!gas_stacks(world, hero, effect)) continue;
        add_to(seen, "%s x%d ", gas_name(defs, effect.id), (int)gas_stacks(world, hero, effect));
        add_to(seen, left == GAS_FOREVER ? "for ever; " : "for %g; ", gas_to_seconds(left));
    }
    look_at_abilities(seen);
    add_to(seen, "\n");
}

static inline gas_active_effect oldest(const char *effect) {
    return gas_next_effect(world, hero, &(gas_effect_filter){EFFECT(effect)},
                           (gas_active_effect){{0}, 0});
}

static inline gas_ability_set kit(const char *name) {
    return (gas_ability_set){handle_of(GAS_KIND_ABILITY_SET, name)};
}

static inline void play_line(const char *line) {
    char verb[32];
    char name[32] = "";
    int used = 0;
    assert_true(sscanf(line, " %31[a-z_] %n%31[A-Za-z] %n", verb, &used, name, &used) >= 1);
    const double number = strtod(line + used, NULL);
#define ON(word) if (strcmp(verb, word) == 0)
    ON("wait") advance(number);
    else ON("turn") assert_ok(gas_advance_clock(world, CLOCK("Turn"), gas_seconds(number)));
    else ON("apply") gas_apply(world, hero, EFFECT(name),
                               &(gas_apply_desc){.duration = gas_seconds(number)}, NULL);
    else ON("from_orc") apply_from(orc, hero, name);
    else ON("remove") assert_ok(gas_remove_effect(world, oldest(name)));
    else ON("shift") assert_ok(gas_shift_time_left(world, oldest(name), gas_seconds(number)));
    else ON("set") assert_ok(gas_set_base(world, hero, ATTRIBUTE(name), number));
    else ON("tag") assert_ok(gas_add_tag(world, hero, TAG(name)));
    else ON("send") send(hero, name, hero);
    else ON("grant") grant(hero, name);
    else ON("use") activate(hero, name, hero);
    else ON("press") press(hero, name);
    else ON("release") release(hero, name);
    else ON("cool") assert_ok(gas_set_cooldown(world, hero, ABILITY(name), gas_seconds(number)));
    else ON("revoke") assert_ok(gas_revoke(world, gas_find_spec(world, hero, ABILITY(name))));
    else ON("level") gas_set_spec_level(world, gas_find_spec(world, hero, ABILITY(name)), number);
    else ON("equip") assert_true(gas_grant_set(world, hero, kit(name), NULL).serial);
    else ON("unequip") assert_ok(gas_revoke_set(
        world, gas_next_granted_set(world, hero, kit(name), (gas_granted_set){{0}, 0})));
    else ON("start")
        gas_start_graph(world, hero, (gas_graph){handle_of(GAS_KIND_GRAPH, name)}, NULL);
    else fail_msg("no verb '%s'", verb);
#undef ON
}

/* Moves the game to the new content. */
static inline gas_status carry_over(const patch_row *row, patch_way way) {
    gas_world *old = world;
    gas_blob *save = new_blob();
    assert_ok(way == BY_ACTOR ? gas_save_actor(old, hero, save) : gas_save_world(old, save));
    start_version(row->content, true);
    if (way == BY_WORLD) return load(world, save);
    if (way == BY_ACTOR)
        return gas_load_actor(world, save->data, save->size, NULL).id
                   ? GAS_OK
                   : gas_world_error(world)->status;
    /* The stage ends its worlds before their definitions, so the newer world takes the old state.
     */
    const gas_defs *newer = defs;
    assert_ok(gas_reload(world, gas_world_defs(old), NULL));
    assert_ok(load(world, save));
    return gas_reload(world, newer, NULL);
}

/* What is seen after the patch, after each later line, and then for 12 s; or the refusal. */
static inline void play_row(const patch_row *row, patch_way way, sight *seen) {
    start_version(row->content, way == UNPATCHED && row->result == AS_NEW);
    bool past_patch = false;
    *seen = (sight){""};
    for (const char *line = row->script; line; line = strchr(line, ',')) {
        line += strspn(line, ", ");
        const bool patches = strncmp(line, "patch", 5) == 0;
        if (!patches) play_line(line);
        if (patches && way != UNPATCHED && carry_over(row, way) != GAS_OK) {
            add_to(seen, "refused: %s", gas_world_error(world)->message);
            return;
        }
        assert_ok(gas_world_validate(world));
        past_patch = past_patch || patches;
        if (row->result == SHOWS) *seen = (sight){""};
        if (past_patch) look_at_hero(seen);
    }
    for (int i = 0; i < 48 && row->result != SHOWS; i++) {
        advance(0.25);
        look_at_hero(seen);
    }
    if (errors) fail_msg("%s: %s", row->content, last_error.message);
}

static inline void check_patches(const patch_row *rows, size_t count) {
    static const char *const WAYS[] = {"a world's save", "an actor's save", "a reload"};
    static sight expected;
    static sight seen;
    size_t wrong = 0;
    for (const patch_row *row = rows; row < rows + count; row++) {
        if (!row->words) play_row(row, UNPATCHED, &expected);
        for (patch_way way = BY_WORLD; way < UNPATCHED; way++) {
            clean_up_now();
            play_row(row, way, &seen);
            const bool refused = strncmp(seen.text, "refused", 7) == 0;
            if (refused == (row->result == REFUSED) &&
                (row->words ? strstr(seen.text, row->words) != NULL
                            : strcmp(seen.text, expected.text) == 0))
                continue;
            print_error("%s\n%s, by %s:\n%.400s\nand not:\n%.400s\n\n", row->content, row->script,
                        WAYS[way], seen.text, row->words ? row->words : expected.text);
            wrong++;
            break;
        }
        clean_up_now();
    }
    assert_int_equal(wrong, 0);
}

#define CHECK_PATCHES(...)                                                                         \
    do {                                                                                           \
        static const patch_row ROWS[] = {__VA_ARGS__};                                             \
        check_patches(ROWS, COUNT(ROWS));                                                          \
    } while (0)

#endif
