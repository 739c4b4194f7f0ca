#include "stage.h"

gas_defs *defs;
gas_world *world;
gas_actor hero;
gas_actor orc;
problem_log problems;
size_t errors;
gas_error last_error;

static char notes[8192];

static void end_defs(void *subject) {
    gas_defs_destroy(subject);
    defs = NULL;
}

static void end_world(void *subject) {
    gas_world_destroy(subject);
}

static void end_query(void *subject) {
    gas_query_destroy(subject);
}

void open_defs(const gas_defs_desc *desc) {
    gas_defs_desc settings = desc ? *desc : (gas_defs_desc){0};
    settings.reporter = logging(&problems);
    problems = (problem_log){0};
    notes[0] = '\0';
    errors = 0;
    defs = gas_defs_create(&settings, NULL);
    assert_non_null(defs);
    after_test(end_defs, defs);
}

static void count_error(gas_world *in, const gas_error *error, void *user) {
    (void)in, (void)user;
    errors++;
    last_error = *error;
}

static const char *name_actor(gas_world *in, gas_actor actor, void *user) {
    (void)in, (void)user;
    return actor.id == hero.id ? "hero" : actor.id == orc.id ? "orc" : NULL;
}

gas_world *another_world(const gas_world_desc *desc) {
    gas_world_desc settings = desc ? *desc : (gas_world_desc){.notices = GAS_NOTICES_ALL};
    settings.on_error = count_error;
    settings.name_actor = name_actor;
    gas_world *made = gas_world_create(defs, &settings, NULL);
    assert_non_null(made);
    after_test(end_world, made);
    return made;
}

gas_actor spawn(gas_world *in, uint64_t key) {
    const gas_actor actor = gas_actor_create(in, key);
    const gas_attribute_set stats = gas_find_attribute_set(defs, "Stats", NULL);
    if (stats.id) gas_add_attributes(in, actor, stats);
    return actor;
}

void start(const char *content) {
    if (!defs) open_defs(NULL);
    if (gas_read_content(defs, content, strlen(content), "test.yaml", NULL, NULL) != GAS_OK ||
        gas_defs_freeze(defs) != GAS_OK)
        fail_msg("%s", problems.text);
    world = another_world(NULL);
    hero = spawn(world, HERO);
    orc = spawn(world, ORC);
    gas_take_notices(world);
}

uint64_t handle_of(gas_kind kind, const char *name) {
    gas_error error;
    const uint64_t id = gas_defs_find(defs, kind, name, &error);
    if (!id) fail_msg("%s", error.message);
    return id;
}

gas_tag TAG(const char *name) {
    gas_error error;
    const gas_tag tag = gas_find_tag(defs, name, &error);
    if (!tag.id) fail_msg("%s", error.message);
    return tag;
}

const gas_query *QUERY(const char *text) {
    gas_query *query = gas_query_parse(gas_defs_tags(defs), text, NULL);
    assert_non_null(query);
    after_test(end_query, query);
    return query;
}

static void succeed(gas_status status) {
    if (status != GAS_OK && status != GAS_REFUSED) fail_msg("%s", gas_world_error(world)->message);
}

void advance(double seconds) {
    succeed(gas_advance(world, gas_seconds(seconds)));
}

double value(gas_actor actor, const char *attribute) {
    assert_true(gas_has_attribute(world, actor, ATTRIBUTE(attribute)));
    return gas_value(world, actor, ATTRIBUTE(attribute));
}

double base(gas_actor actor, const char *attribute) {
    assert_true(gas_has_attribute(world, actor, ATTRIBUTE(attribute)));
    return gas_base(world, actor, ATTRIBUTE(attribute));
}

bool has(gas_actor actor, const char *tag) {
    return gas_has_tag(world, actor, TAG(tag));
}

uint64_t stacks(gas_actor actor, const char *effect) {
    return gas_stacks(world, actor, EFFECT(effect));
}

size_t running(gas_actor actor, const char *ability) {
    return gas_running(world, actor, ABILITY(ability));
}

gas_outcome apply_from(gas_actor source, gas_actor target, const char *effect) {
    gas_outcome outcome = {0};
    succeed(
        gas_apply(world, target, EFFECT(effect), &(gas_apply_desc){.source = source}, &outcome));
    return outcome;
}

gas_outcome apply(gas_actor target, const char *effect) {
    return apply_from(target, target, effect);
}

gas_ability_spec grant(gas_actor actor, const char *ability) {
    const gas_ability_spec spec = gas_grant(world, actor, ABILITY(ability), NULL);
    assert_true(spec.serial);
    return spec;
}

uint32_t activate(gas_actor actor, const char *ability, gas_actor target) {
    if (!gas_granted(world, actor, ABILITY(ability))) grant(actor, ability);
    gas_attempt attempt;
    succeed(gas_activate(world, actor, ABILITY(ability), &(gas_activate_desc){.target = target},
                         &attempt));
    return attempt.refusals;
}

void press(gas_actor actor, const char *input) {
    succeed(gas_press(world, actor, INPUT(input), NULL));
}

void release(gas_actor actor, const char *input) {
    succeed(gas_release(world, actor, INPUT(input)));
}

void send(gas_actor actor, const char *tag, gas_actor instigator) {
    succeed(gas_send_event(world, actor, &(gas_event){TAG(tag), instigator}));
}

void place(gas_actor actor, float x, float y) {
    succeed(gas_set_placement(world, actor, (gas_placement){{x, y, 0}, {1, 0, 0}, 0.5F}));
}

void note(const char *format, ...) {
    size_t length = strlen(notes);
    if (length && length + 1 < sizeof notes) notes[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(notes + length, sizeof notes - length, format, arguments);
    va_end(arguments);
}

const char *take_notes(void) {
    static char taken[sizeof notes];
    memcpy(taken, notes, sizeof taken);
    notes[0] = '\0';
    return taken;
}

const char *take_log(uint64_t kinds) {
    static char log[8192];
    const gas_notices notices = gas_take_notices(world);
    size_t length = 0;
    log[0] = '\0';
    for (size_t i = 0; i < notices.count && length < sizeof log - 256; i++) {
        if (!(kinds >> gas_notice_at(notices, i)->kind & 1)) continue;
        if (length) length += (size_t)snprintf(log + length, sizeof log - length, "; ");
        length +=
            gas_notice_text(world, gas_notice_at(notices, i), log + length, sizeof log - length);
    }
    return log;
}
