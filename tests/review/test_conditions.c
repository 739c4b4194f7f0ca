/* The review's verdict on random conditions, against trying every set of tags. */
#include "audit.h"

static const char *const NAMES[] = {"A", "A.X", "A.X.Y", "A.Z", "B", "C"};

static void write_condition(uint64_t *seed, char *text, size_t size, unsigned depth) {
    const size_t used = strlen(text);
    const char *negation = pick(seed, 3) ? "" : "!";
    if (!depth || !pick(seed, 4)) {
        (void)snprintf(text + used, size - used, "%s%s", negation, NAMES[pick(seed, COUNT(NAMES))]);
        return;
    }
    (void)snprintf(text + used, size - used, "%s(", negation);
    write_condition(seed, text, size, depth - 1);
    (void)snprintf(text + strlen(text), size - strlen(text), pick(seed, 4) ? " & " : " | ");
    write_condition(seed, text, size, depth - 1);
    (void)snprintf(text + strlen(text), size - strlen(text), ")");
}

static bool holds_for_some_tags(const char *text) {
    gas_query *query = gas_query_parse(gas_defs_tags(defs), text, NULL);
    bool holds = false;
    for (unsigned set = 0; set < 1U << COUNT(NAMES); set++) {
        gas_tag_container tags = {0};
        for (size_t i = 0; i < COUNT(NAMES); i++)
            if (set >> i & 1) assert_ok(gas_tags_add(gas_defs_tags(defs), &tags, TAG(NAMES[i])));
        holds = holds || gas_query_matches(query, &tags);
    }
    gas_query_destroy(query);
    return holds;
}

TEST(a_condition_is_futile_exactly_when_no_set_of_tags_meets_it) {
    uint64_t seed = 1;
    size_t futile = 0;
    enum { ROUNDS = 400 };
    for (int round = 0; round < ROUNDS; round++) {
        char text[1024] = "";
        write_condition(&seed, text, sizeof text, 4);
        clean_up_now();
        open_defs(NULL);
        assert_ok(gas_define_tags(defs, "A.X.Y, A.Z, B, C"));
        assert_ok(gas_define_condition(defs, "Random", text));
        assert_ok(gas_defs_freeze(defs));
        if (holds_for_some_tags(text) == (problems.warnings == 1)) fail_msg("%s", text);
        futile += problems.warnings;
    }
    assert_in_range(futile, ROUNDS / 20, ROUNDS / 2);
}

TEST(a_condition_that_is_too_hard_to_settle_passes) {
    /* An odd number of tags cannot alternate round a ring, but only trying them all shows it. */
    enum { RING = 301 };
    static char tags[RING * 8];
    static char text[RING * 48];
    for (int i = 0, next = 1; i < RING; i++, next = (i + 1) % RING) {
        (void)snprintf(tags + strlen(tags), sizeof tags - strlen(tags), "%sT%d", i ? "," : "", i);
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "%s(T%d | T%d) & !(T%d & T%d)", i ? " & " : "", i, next, i, next);
    }
    open_defs(&(gas_defs_desc){.strict = true});
    assert_ok(gas_define_tags(defs, tags));
    assert_ok(gas_define_condition(defs, "Ring", text));
    assert_ok(gas_defs_freeze(defs));
}
