/* What must hold of every row of GAS_NOTICE_TABLE. Play has no way to make a notice of any kind at
 * will, so this links the library's objects. scripts/many-notices runs it with 100 more kinds. */
#include "../support/check.h"

#include "world/notices.h"

#define EACH_KIND(kind) for (gas_notice_kind kind = 0; (kind) < GAS_NOTICE_KIND_COUNT; (kind)++)
#define ONLY(kind) GAS_LIST(gas_notice_kind, kind)

static gas_defs *defs;
static size_t heard[GAS_NOTICE_KIND_COUNT];

static void end_defs(void *ended) {
    gas_defs_destroy(ended);
}

static void end_world(void *ended) {
    gas_world_destroy(ended);
}

static void open_defs(void) {
    static const gas_attribute_desc HEALTH[] = {{.name = "Health"}};
    defs = gas_defs_create(NULL, NULL);
    after_test(end_defs, defs);
    assert_ok(
        gas_define_attribute_set(defs, &(gas_attribute_set_desc){"Stats", GAS_ARRAY(HEALTH)}));
    assert_ok(gas_define_effect(defs, &(gas_effect_desc){"Any"}));
    memset(heard, 0, sizeof heard);
}

static gas_world *make_world(gas_world_desc desc) {
    gas_world *world = gas_world_create(defs, &desc, NULL);
    assert_non_null(world);
    after_test(end_world, world);
    return world;
}

/* The same happening twice for each kind, in one call. */
static void announce_every_kind(gas_world *world, gas_actor actor) {
    const gas_event event = {.target = actor};
    const gas_hit hit = {.pool = gas_find_attribute(defs, "Health", NULL),
                         .tags = &(gas_tag_container){0}};
    assert_true(gasi_begin(world, NULL));
    for (int round = 0; round < 2; round++) {
        EACH_KIND(kind) {
            /* That would end each task that watches the actor. */
            if (kind == GAS_NOTICE_ACTOR_DESTROYED) continue;
            gas_notice notice = {kind};
            if (gasi_holds(&notice, GASI_HOLDS_EVENT)) notice.event = &event;
            if (gasi_holds(&notice, GASI_HOLDS_HIT)) notice.hit = &hit;
            if (gasi_holds(&notice, GASI_HOLDS_ATTRIBUTE))
                notice.attribute = gas_find_attribute(defs, "Health", NULL);
            if (gasi_has_trait(kind, GASI_TRAIT_APPLICATION))
                notice.effect = gas_find_effect(defs, "Any", NULL);
            gasi_publish(world, gasi_actor_of(world, actor), &notice);
        }
    }
    assert_ok(gasi_end(world, GAS_OK));
}

static void count_taken(gas_world *world) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++)
        heard[gas_notice_at(notices, i)->kind]++;
}

/* Those of state have rules of their own for who hears them. */
static bool is_plain(gas_notice_kind kind) {
    return !gasi_has_trait(kind, GASI_TRAIT_STATE);
}

static void assert_heard_only(gas_notice_kind wanted, size_t times) {
    for (gas_notice_kind kind = 0; kind < GAS_NOTICE_KIND_COUNT; kind++)
        if (heard[kind] != (kind == wanted ? times : 0))
            fail_msg("asked for %s, and heard %s %zu times", gas_notice_kind_name(wanted),
                     gas_notice_kind_name(kind), heard[kind]);
}

TEST(there_are_as_many_kinds_as_the_build_was_meant_to_have) {
    assert_true(GAS_NOTICE_KIND_COUNT >= setting("GASKIT_NOTICE_KINDS", 47));
}

TEST(a_host_takes_just_the_kinds_on_its_list_with_the_keys_that_any_host_gets) {
    open_defs();
    assert_ok(gas_defs_freeze(defs));
    gas_world *all = make_world((gas_world_desc){.notices = GAS_NOTICES_ALL | GAS_ON(SIGNAL)});
    const gas_actor actor = gas_actor_create(all, 1);
    gas_take_notices(all);
    announce_every_kind(all, actor);
    const gas_notices every = gas_take_notices(all);
    assert_int_equal(every.count, 2 * (GAS_NOTICE_KIND_COUNT - 1));

    for (size_t i = 0; i < every.count / 2; i++) {
        const gas_notice *first = gas_notice_at(every, i);
        const gas_notice *second = gas_notice_at(every, i + every.count / 2);
        gas_world *world = make_world((gas_world_desc){.more_notices = ONLY(first->kind)});
        gas_actor_create(world, 1);
        gas_take_notices(world);
        announce_every_kind(world, actor);
        const gas_notices taken = gas_take_notices(world);
        assert_int_equal(taken.count, 2);
        assert_int_equal(taken.first->kind, first->kind);
        assert_true(taken.first->key == first->key && first->key != second->key);
        assert_true(gas_notice_at(taken, 1)->key == second->key);
    }
}

TEST(a_mask_takes_the_kinds_that_have_its_bits) {
    open_defs();
    assert_ok(gas_defs_freeze(defs));
    const uint64_t mask = GAS_ON(USED) | GAS_NOTICES_LATER;
    gas_world *world = make_world((gas_world_desc){.notices = mask});
    announce_every_kind(world, gas_actor_create(world, 1));
    count_taken(world);
    EACH_KIND(kind) {
        const bool is_in = kind == GAS_NOTICE_USED || (int)kind >= GAS_NOTICES_WITH_A_BIT;
        assert_int_equal(heard[kind], is_in ? 2 : 0);
        assert_int_equal((mask & gas_notice_bit(kind)) != 0, is_in);
    }
}

static void count_heard(gas_world *world, const gas_notice *notice, void *user) {
    (void)world, (void)user;
    heard[notice->kind]++;
}

TEST(a_listener_hears_just_the_kinds_on_its_list) {
    EACH_KIND(kind) {
        if (!is_plain(kind)) continue;
        open_defs();
        gas_listener_desc desc = {"Own", .hear = count_heard, .more_kinds = ONLY(kind)};
        assert_ok(gas_define_listener(defs, &desc));
        desc.name = "Everyones";
        desc.every_actor = true;
        assert_ok(gas_define_listener(defs, &desc));
        assert_ok(gas_defs_freeze(defs));
        gas_world *world = make_world((gas_world_desc){0});
        const gas_actor actor = gas_actor_create(world, 1);
        assert_ok(gas_listen(world, actor, gas_find_listener(defs, "Own", NULL)));
        announce_every_kind(world, actor);
        assert_heard_only(kind, 4);
        clean_up_now();
    }
}

static gas_watch watch;

static gas_status start_watching(gas_task_call *task, const void *arguments) {
    (void)arguments;
    return gas_task_watch(task, &watch);
}

static void count_watched(gas_task_call *task, const gas_notice *notice) {
    (void)task;
    heard[notice->kind]++;
}

static void activate_watcher(gas_activation *act) {
    gas_start_task(act, gas_find_task_kind(defs, "Watch", NULL), NULL, NULL);
}

static gas_world *start_watcher(void) {
    open_defs();
    gas_define_task_kind(
        defs, &(gas_task_kind_desc){"Watch", .start = start_watching, .hear = count_watched});
    gas_define_ability(defs, &(gas_ability_desc){"Watcher", .activate = activate_watcher});
    assert_ok(gas_defs_freeze(defs));
    gas_world *world = make_world((gas_world_desc){0});
    gas_activate_once(world, gas_actor_create(world, 1), gas_find_ability(defs, "Watcher", NULL), 1,
                      NULL, NULL);
    return world;
}

TEST(a_task_hears_just_the_kinds_on_its_list_even_after_a_save) {
    EACH_KIND(kind) {
        if (!is_plain(kind)) continue;
        watch = (gas_watch){.more_kinds = ONLY(kind)};
        gas_world *saved = start_watcher();
        gas_world *world = make_world((gas_world_desc){0});
        gas_blob save;
        assert_ok(gas_save_world(saved, &save));
        assert_ok(gas_load_world(world, save.data, save.size, NULL));
        gas_blob_free(&save);
        announce_every_kind(world, gas_actor_find(world, 1));
        assert_heard_only(kind, 2);
        clean_up_now();
    }
}

static void exchange(gas_server *server, gas_peer peer, gas_client *client) {
    gas_packet packet;
    for (int frame = 0; frame < 10; frame++) {
        while (gas_client_next_packet(client, &packet))
            gas_server_receive(server, peer, packet.bytes, packet.size);
        assert_ok(gas_server_advance(server, GAS_SECOND / 60));
        while (gas_server_next_packet(server, &packet))
            gas_client_receive(client, packet.bytes, packet.size);
        assert_ok(gas_client_advance(client, GAS_SECOND / 60));
    }
}

TEST(a_client_is_sent_just_the_kinds_on_its_list) {
    EACH_KIND(kind) {
        /* The notices here have no source. */
        if (!is_plain(kind) || gasi_has_trait(kind, GASI_TRAIT_NEEDS_SOURCE)) continue;
        open_defs();
        assert_ok(gas_defs_freeze(defs));
        gas_world *world = make_world((gas_world_desc){0});
        gas_world *remote = make_world((gas_world_desc){.more_notices = ONLY(kind)});
        gas_server *server = gas_server_create(world, NULL);
        gas_client *client = gas_client_create(remote, NULL);
        const gas_peer peer = gas_server_add_peer(server, 1);
        const gas_actor actor = gas_actor_create(world, 1);
        assert_ok(gas_server_set_owner(server, actor, peer));
        exchange(server, peer, client);
        assert_int_equal(gas_client_connection(client), GAS_JOINED);
        announce_every_kind(world, actor);
        exchange(server, peer, client);
        count_taken(remote);
        assert_heard_only(kind, gasi_row_of(kind)->sent == GASI_SENT_NEVER ? 0 : 2);
        clean_up_now();
    }
}

TEST(a_number_that_is_no_kind_is_refused_wherever_a_list_is_taken) {
    const gas_notice_kinds wrong = ONLY(GAS_NOTICE_KIND_COUNT);
    watch = (gas_watch){GAS_ON(EVENT), .more_kinds = wrong};
    assert_contains(gas_world_error(start_watcher())->message, "no gas_notice_kind");

    gas_error error;
    assert_null(gas_world_create(defs, &(gas_world_desc){.more_notices = wrong}, &error));
    assert_contains(error.message, "more_notices: the list of kinds has a number that is no");
    assert_null(gas_world_create(defs, &(gas_world_desc){.more_notices = {NULL, 1}}, &error));
    assert_contains(error.message, "a count but no items");

    open_defs();
    gas_define_listener(defs,
                        &(gas_listener_desc){"Odd", .hear = count_heard, .more_kinds = wrong});
    assert_status(gas_defs_freeze(defs), GAS_ERROR_INVALID);
    assert_contains(gas_defs_error(defs)->message, "more_kinds");
}

TEST(every_pattern_is_well_formed_and_fits_any_buffer) {
    open_defs();
    assert_ok(gas_defs_freeze(defs));
    gas_world *world = make_world((gas_world_desc){0});
    EACH_KIND(kind) {
        for (uint32_t reason = 0; reason <= gasi_row_of(kind)->texts.count + 1; reason++) {
            const gas_notice notice = {kind, reason};
            char whole[256];
            char part[256];
            const size_t length = gas_notice_text(world, &notice, whole, sizeof whole);
            assert_in_range(length, 1, sizeof whole - 1);
            assert_int_equal(strlen(whole), length);
            if (strpbrk(whole, "{}[|]")) fail_msg("%s gives %s", gas_notice_kind_name(kind), whole);
            for (size_t size = 1; size <= length; size++) {
                assert_int_equal(gas_notice_text(world, &notice, part, size), length);
                assert_int_equal(strlen(part), size - 1);
                assert_memory_equal(part, whole, size - 1);
            }
        }
    }
}

static const char *name_oddly(gas_world *world, gas_actor actor, void *user) {
    (void)world, (void)actor, (void)user;
    return "[{tag}|\"]";
}

TEST(json_has_what_the_row_lists_and_a_name_stays_text) {
    open_defs();
    assert_ok(gas_defs_freeze(defs));
    gas_world *world = make_world((gas_world_desc){.name_actor = name_oddly});
    gas_notice notice = {GAS_NOTICE_ATTRIBUTE_CHANGED,
                         .key = 255,
                         .time = GAS_SECOND / 2,
                         .actor = gas_actor_create(world, 1),
                         .attribute = gas_find_attribute(defs, "Health", NULL),
                         .value = 2.5};
    char json[512];
    const size_t length = gas_notice_json(world, &notice, json, sizeof json);
    assert_string_equal(json, "{\"time\":0.5,\"kind\":\"attribute_changed\","
                              "\"actor\":\"[{tag}|\\\"]\",\"attribute\":\"Health\","
                              "\"old_value\":0.0,\"value\":2.5,\"key\":\"00000000000000ff\","
                              "\"text\":\"[{tag}|\\\"]'s Health goes from 0 to 2.5\"}");
    assert_int_equal(gas_notice_json(world, &notice, NULL, 0), length);

    notice.predicted = true;
    gas_notice_json(world, &notice, json, sizeof json);
    assert_contains(json, "\"kind\":\"attribute_changed\",\"predicted\":true,");
    notice = (gas_notice){GAS_NOTICE_CANCELLED, GAS_END_REVOKED, .about = GAS_NOTICE_ABILITY_ENDED};
    gas_notice_json(world, &notice, json, sizeof json);
    assert_contains(json, "\"cancelled\",\"about\":\"ability_ended\",\"reason\":\"revoked\",");

    assert_int_equal(gas_notice_json(world, NULL, json, sizeof json), 0);
    assert_status(gas_world_error(world)->status, GAS_ERROR_NULL);
}

TEST(validation_finds_a_member_that_a_row_does_not_list) {
    open_defs();
    assert_ok(gas_defs_freeze(defs));
    gas_world *world = make_world((gas_world_desc){.notices = GAS_NOTICES_ALL});
    gasi_actor *actor = gasi_actor_of(world, gas_actor_create(world, 1));
    assert_ok(gas_world_validate(world));
    gasi_publish(world, actor, &(gas_notice){GAS_NOTICE_USED, .amount = 1});
    assert_status(gas_world_validate(world), GAS_ERROR_MISMATCH);
    assert_contains(gas_world_error(world)->message, "'used'");
}
