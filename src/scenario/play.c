/* Loading a scenario, and playing it line by line. */
#include "scenario/play.h"

#include "scenario/fight/fight.h"
#include "scenario/network/network.h"
#include "scenario/views.h"

void gas_scenario_destroy(gas_scenario *scenario) {
    gasi_loader_destroy((gasi_loader *)gasi_scenario_loader(scenario));
}

static void warn_of_error(gas_world *world, const gas_error *error, void *user) {
    (void)world;
    gasi_play *play = user;
    if (play->rehearsing) return;
    /* The last may turn out to be the line's own, which stops the play. */
    if (play->pending.status) gasi_warn(&play->reading, play->at, "%s", play->pending.message);
    play->pending = *error;
}

/* A report has the world explain its formulas, but leaves the log as it would be without one. */
static void log_notice(gasi_play *play, gas_notice notice) {
    const bool may_have_formula =
        notice.kind == GAS_NOTICE_EXECUTED || notice.kind == GAS_NOTICE_EFFECT_REFUSED;
    if (may_have_formula && !play->desc.explain_formulas) notice.text = NULL;
    notice.time = notice.time > play->start ? notice.time - play->start : 0;
    play->desc.on_notice(play->world, &notice, gasi_name_actor(play->world, notice.actor, play),
                         gasi_name_actor(play->world, notice.source, play), play->at->line,
                         play->desc.user);
}

static void pass_on(gasi_play *play, gas_notices notices) {
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        /* An actor is announced just before its spawn. */
        if (i + 1 < notices.count) gasi_note_spawn(play, gas_notice_at(notices, i + 1));
        if (play->desc.on_notice) log_notice(play, *notice);
    }
    if (play->desc.report && !gas_world_has_failed(play->world))
        gas_report_add(play->desc.report, play->world, notices);
}

gas_notices gasi_conclude(gasi_play *play, gas_status status) {
    const bool failed = status != GAS_OK && status != GAS_REFUSED && status != GAS_ERROR_RUNAWAY;
    if (play->pending.status && !failed)
        gasi_warn(&play->reading, play->at, "%s", play->pending.message);
    play->pending.status = GAS_OK;
    const gas_notices notices = gas_take_notices(play->world);
    gasi_find_absent(play, notices);
    for (size_t i = 0; i < notices.count; i++)
        if (gas_notice_at(notices, i)->kind == GAS_NOTICE_MISSING_ACTOR)
            gasi_warn_of_missing_actor(play, gas_notice_at(notices, i));
    for (size_t i = 0; play->script.listens && i < notices.count; i++)
        gasi_tally_heard(play, gas_notice_at(notices, i));
    if (play->views) gasi_keep_for_views(play, notices);
    if (play->desc.on_notice || play->desc.report) pass_on(play, notices);
    if (failed && !play->reading.stopped) {
        gasi_complain(&play->reading, play->at, status, "%s", play->error.message);
        play->reading.stopped = true;
    }
    return notices;
}

static void perform(gas_world *world, void *user) {
    gasi_play *play = user;
    play->refusals = 0;
    play->status = play->reading.stopped ? GAS_OK : gasi_perform(play, play->line);
    if (play->status != GAS_OK) play->error = *gas_world_error(world);
    play->rehearsing = false;
}

static bool are_alive(gasi_play *play, const gasi_line *line) {
    const bool may_be_absent = line->verb == GASI_SPAWN || line->verb == GASI_EXPECT_VIEW ||
                               gasi_member(line->node, "exists");
    const gasi_cast_member *needed[] = {may_be_absent ? NULL : line->actor, line->target,
                                        line->needs_no_source ? NULL : line->source};
    for (size_t i = 0; i < GASI_COUNT(needed); i++) {
        if (!needed[i] || gas_actor_exists(play->world, gasi_actor_for(play, needed[i]))) continue;
        play->reading.stopped = true;
        return gasi_complain(&play->reading, line->node, GAS_ERROR_STALE_HANDLE,
                             gasi_actor_for(play, needed[i]).id ? "actor '%s' has been destroyed"
                             : needed[i]->absent                ? "actor '%s' has not been spawned"
                                                                : "the save has no actor '%s'",
                             needed[i]->name);
    }
    return true;
}

static void do_line(gasi_play *play, const gasi_line *line) {
    play->rehearsing = play->desc.sync_test;
    if (!play->desc.sync_test) perform(play->world, play);
    const gas_status sync =
        play->desc.sync_test ? gas_sync_test(play->world, perform, play) : GAS_OK;
    if (sync == GAS_ERROR_MISMATCH) {
        play->pending.status = GAS_OK;
        play->result.failures++;
        gasi_complain(&play->reading, line->node, sync, "the sync test failed: %s",
                      gas_world_error(play->world)->message);
    } else if (sync != GAS_OK) {
        play->status = sync;
        play->error = *gas_world_error(play->world);
    }
    gasi_conclude(play, play->status);
    if (play->reading.stopped || play->unchecked || !line->has_verdict) return;
    gasi_check_verdict(play, line);
    /* Explaining a refusal raises its errors a second time. */
    play->pending.status = GAS_OK;
}

/* Viewers look once a frame, so for them an `advance` is done a frame at a time. */
static void do_line_in_frames(gasi_play *play, const gasi_line *line) {
    gas_time left = line->time;
    do {
        play->passing = play->views && !line->clock.id ? gasi_next_frame(left) : left;
        left -= play->passing;
        do_line(play, line);
        if (play->views && !play->reading.stopped) gasi_advance_views(play);
    } while (left && !play->reading.stopped);
}

static void (*const CHECKS[GASI_VERB_COUNT + 1])(gasi_play *play, const gasi_line *line) = {
    [GASI_EXPECT] = gasi_check_expectations,
    [GASI_EXPECT_LEVEL] = gasi_check_level,
    [GASI_EXPECT_POSE] = gasi_check_pose,
    [GASI_EXPECT_VIEW] = gasi_check_view};

static void play_line(gasi_play *play, const gasi_line *line) {
    play->line = line;
    play->at = line->node;
    if ((CHECKS[line->verb] && play->unchecked) || !are_alive(play, line)) return;
    if (CHECKS[line->verb])
        CHECKS[line->verb](play, line);
    else
        do_line_in_frames(play, line);
}

static void play_script(gasi_play *play) {
    if (play->desc.prepare) play->desc.prepare(play->world, play->desc.user);
    play->at = play->script.node;
    if (play->desc.load) gasi_start_from_save(play);
    if (play->desc.load) gasi_conclude(play, GAS_OK);
    for (size_t i = 0; !play->desc.load && i < play->script.cast_count && !play->reading.stopped;
         i++) {
        if (play->script.cast[i].absent) continue;
        play->at = play->script.cast[i].node;
        const gas_status status = gasi_make_cast_member(play, &play->script.cast[i]);
        play->error = *gas_world_error(play->world);
        gasi_conclude(play, status);
    }
    if (play->desc.via_network && !play->reading.stopped) gasi_open_network(play);
    if (play->script.watches && !play->unchecked && !play->reading.stopped) gasi_open_views(play);
    for (size_t i = 0; i < play->script.lines.count && !play->reading.stopped; i++) {
        play_line(play, &play->script.lines.items[i]);
        if (play->desc.via_save && !play->reading.stopped) gasi_move_via_save(play);
    }
    gasi_close_views(play);
    gasi_close_network(play);
    if (play->fight && !play->reading.stopped) gasi_play_fight(play->fight);
    if (play->desc.save && !play->reading.stopped) gasi_write_final_save(play);
    if (!play->unchecked && !gas_world_has_failed(play->world))
        play->result.hash = gas_world_hash(play->world);
}

static void relay_problem(const gas_problem *problem, void *user) {
    const gasi_play *play = user;
    const gasi_cast_member *about =
        play->line && play->at == play->line->node ? play->line->actor : NULL;
    if (play->desc.report)
        gas_report_note_actor(play->desc.report, gasi_actor_for(play, about), problem->text);
    if (play->desc.reporter.report) play->desc.reporter.report(problem, play->desc.reporter.user);
}

void gasi_open_play(gasi_play *play, const gasi_loader *loader) {
    play->reading.memory.allocator = loader->reading.memory.allocator;
    play->reading.arena.memory = &play->reading.memory;
    play->wait_for_targets = gas_find_task_kind(loader->defs, "gas.targets", NULL);
}

gas_status gasi_play_once(gasi_play *play, const gasi_loader *loader) {
    gasi_reading *reading = &play->reading;
    const bool logged =
        play->desc.on_notice || play->desc.report || play->desc.sync_test || play->desc.via_network;
    play->world_desc = (gas_world_desc){
        .seed = play->desc.seed,
        .notices = gas_notice_bit(GAS_NOTICE_MISSING_ACTOR) | (logged ? GAS_NOTICES_REPORT : 0) |
                   (play->script.listens ? GASI_HEARD_NOTICES | GAS_ON(SPAWNED) : 0) |
                   (play->script.watches ? GAS_NOTICES_VIEWER : 0) |
                   (play->fight ? play->fight->kinds : 0),
        .on_error = warn_of_error,
        .name_actor = gasi_name_actor,
        .callback_user = play,
        .user = play->desc.user,
        .allocator = loader->desc.allocator,
        .max_bytes = play->desc.max_bytes,
        .explain_formulas = play->desc.explain_formulas || play->desc.report,
        .trace_steps = play->desc.trace_steps};
    reading->problems.reporter = (gas_reporter){relay_problem, play};
    play->world = gas_world_create(loader->defs, &play->world_desc, &play->error);
    if (!play->world) gasi_complain(reading, NULL, play->error.status, "%s", play->error.message);
    play->actors = gasi_take(reading, play->script.cast_count, sizeof *play->actors);
    if (!reading->problems.count) play_script(play);
    gas_world_destroy(play->world);
    gasi_free_names(play);
    gasi_array_free(&reading->memory, &play->heard, sizeof(gasi_heard));
    return gasi_problems_end(&reading->problems);
}

gas_status gas_play_scenario(const gas_scenario *scenario, const gas_play_desc *desc,
                             gas_play_result *result, gas_error *error) {
    const gasi_loader *loader = gasi_scenario_loader(scenario);
    gasi_play play = {.desc = *GASI_OR_ZEROED(gas_play_desc, desc)};
    if (result) *result = play.result;
    if (!loader) return gasi_set_error(error, GAS_ERROR_NULL, "the scenario is null");
    if (play.desc.step < 0)
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "the step is negative, or not a time");
    if (play.desc.via_network &&
        (play.desc.step || play.desc.sync_test || play.desc.via_save || play.desc.load))
        return gasi_set_error(error, GAS_ERROR_INVALID,
                              "via_network cannot go with step, sync_test, via_save or load");
    if (play.desc.players > GAS_MAX_SCENARIO_PLAYERS)
        return gasi_set_error(error, GAS_ERROR_LIMIT, "players is past the limit of 16");
    gasi_open_play(&play, loader);
    /* Its warnings were given when it was loaded. */
    play.script = gasi_read_script(&play.reading, loader, loader->scenario);
    if (play.script.fight && !play.reading.problems.count) gasi_open_fight(&play);
    const gas_status status = gasi_play_once(&play, loader);
    gasi_close_fight(&play);
    gasi_arena_free(&play.reading.arena);
    if (status != GAS_OK && error) *error = play.reading.problems.error;
    if (result) *result = play.result;
    return status;
}
