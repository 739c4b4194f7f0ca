/* The loop of a fight: judge, let a bot act, or else go to the next instant at which anything is
 * due. */
#include "scenario/fight/fight.h"

#include "core/random.h"

#include <gaskit/searches.h>
#include <gaskit/walls.h>

void gasi_open_fight(gasi_play *play) {
    const gasi_fight_plan *plan = play->script.fight;
    gasi_memory *memory = &play->reading.memory;
    gasi_fight *fight = play->fight = gasi_allocate_zeroed(memory, sizeof *fight);
    if (fight) {
        *fight = (gasi_fight){play, plan, .arena.memory = memory};
        fight->fighters =
            gasi_arena_zeroed(&fight->arena, plan->fighter_count, sizeof *fight->fighters);
        fight->left = gasi_arena_zeroed(&fight->arena, plan->team_count, sizeof *fight->left);
        fight->memos = gasi_arena_zeroed(&fight->arena, plan->priority_count, sizeof *fight->memos);
        fight->defeat_kinds = GAS_ON(ACTOR_DESTROYED) | gas_formula_notices(plan->defeated_if);
        fight->polls_defeat = gas_formula_changes_unnoticed(plan->defeated_if);
        fight->kinds = GASI_FIGHT_NOTICES | plan->notices;
        fight->grants = gasi_arena_zeroed(&fight->arena, plan->priority_count, 1);
        gasi_open_ledger(&fight->ledger, memory, plan->fighter_count);
    }
    if (!fight || !fight->fighters || !fight->left || !fight->memos || !fight->grants ||
        fight->ledger.failed)
        gasi_out_of_memory(&play->reading);
}

void gasi_close_fight(gasi_play *play) {
    gasi_fight *fight = play->fight;
    if (!fight) return;
    gasi_close_ledger(&fight->ledger);
    gasi_array_free(&play->reading.memory, &fight->by_index, sizeof(void *));
    gasi_array_free(&play->reading.memory, &fight->walls, sizeof(gas_wall));
    gasi_arena_free(&fight->arena);
    gasi_release(&play->reading.memory, fight, sizeof *fight);
    play->fight = NULL;
}

/* Most changes of value are spared the test, since the default defeat needs health to run out. */
static bool may_defeat(const gasi_fight *fight, const gas_notice *notice, uint64_t kind) {
    if (!(fight->defeat_kinds & kind)) return false;
    const uint64_t fatal = fight->plan->fatal_attribute;
    if (!fatal || kind != GAS_ON(ATTRIBUTE_CHANGED)) return true;
    return notice->attribute.id == fatal && notice->value <= 0;
}

/* The world may have more kinds on, for a log. Hearing those would make it a different fight. */
void gasi_follow_call(gasi_fight *fight, gas_status status) {
    if (status != GAS_OK) fight->play->error = *gas_world_error(fight->play->world);
    const gas_notices notices = gasi_conclude(fight->play, status);
    uint64_t kinds = 0;
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        const uint64_t kind = gas_notice_bit(notice->kind);
        if (!(fight->kinds & kind)) continue;
        if (notice->kind == GAS_NOTICE_ACTOR_CREATED) gasi_muster(fight);
        gasi_fighter *fighter = gasi_fighter_of(fight, notice->actor);
        if (!fighter) continue;
        kinds |= kind;
        fighter->heard.own |= kind;
        if (may_defeat(fight, notice, kind)) fighter->changed = fight->changed = true;
        gasi_enter_notice(fight, fighter, notice);
    }
    for (size_t i = 0; kinds && i < fight->plan->fighter_count; i++)
        fight->fighters[i].heard.anyones |= kinds;
}

static void begin(gasi_fight *fight) {
    const gasi_fight_plan *plan = fight->plan;
    fight->play->at = plan->node;
    fight->start = fight->walked_at = fight->now = gas_now(fight->play->world);
    fight->random = gasi_hash_add(fight->play->desc.seed, gasi_hash_text(0, "bots"));
    fight->teams_left = plan->team_count;
    fight->by_index.count = 0;
    fight->has_places = plan->has_reach;
    memset(fight->left, 0, plan->team_count * sizeof *fight->left);
    memset(fight->memos, 0, plan->priority_count * sizeof *fight->memos);
    for (size_t i = 0; i < plan->fighter_count; i++) {
        fight->fighters[i] = (gasi_fighter){&plan->fighters[i], i, .acts_at = GASI_NEVER,
                                            .looks_at = GASI_NEVER, .acted_at = GASI_NEVER};
        fight->left[plan->fighters[i].team]++;
    }
    gasi_muster(fight);
    gasi_start_ledger(fight);
}

static gas_time sooner(gas_time a, gas_time b) {
    return a < b ? a : b;
}

/* Frames are made only while something ticks, and always at the same times. */
static void advance(gasi_fight *fight, gas_time limit) {
    const gasi_fight_plan *plan = fight->plan;
    gas_world *world = fight->play->world;
    const gas_time timer = gas_next_timer(world);
    const gas_time frame =
        gas_is_ticking(world) ? gasi_next_multiple(fight, plan->step) : GASI_NEVER;
    gas_time until = sooner(sooner(limit, frame), timer == GAS_FOREVER ? GASI_NEVER : timer);
    for (size_t i = 0; i < plan->clocks.count; i++)
        until = sooner(until, gasi_next_multiple(fight, plan->clocks.items[i].length));
    const gas_time step = until - fight->now;
    fight->now = until;
    gasi_follow_call(fight, (until == frame ? gas_advance : gas_advance_timers)(world, step));
    for (size_t i = 0; step && i < plan->clocks.count && !fight->play->reading.stopped; i++) {
        const gas_clock clock = {plan->clocks.items[i].clock.id};
        if ((until - fight->start) % plan->clocks.items[i].length == 0)
            gasi_follow_call(fight, gas_advance_clock(world, clock, GAS_SECOND));
    }
}

static void announce(const gasi_fight *fight) {
    const gasi_play *play = fight->play;
    char text[GAS_MAX_NAME_BYTES + 60];
    gasi_print(text, sizeof text, "the fight is %s%s%s", play->result.winner ? "won by " : "a draw",
               play->result.winner ? play->result.winner : "",
               play->result.timed_out ? " at the time limit" : "");
    gas_report_note(play->desc.report, text);
}

static void end(gasi_fight *fight) {
    gasi_play *play = fight->play;
    gasi_end_ledger(&fight->ledger, fight->now);
    fight->winner = gasi_find_winner(fight);
    play->result.fought = true;
    play->result.timed_out = fight->teams_left > 1;
    play->result.winner = fight->winner == GASI_NO_TEAM ? NULL : fight->plan->teams[fight->winner];
    play->result.fight_time = fight->now - fight->start;
    if (play->desc.report) announce(fight);
    if (!play->unchecked)
        gasi_warn_of_grants(&play->reading, gas_world_defs(play->world), fight->plan,
                            fight->grants);
}

void gasi_play_fight(gasi_fight *fight) {
    gasi_reading *reading = &fight->play->reading;
    begin(fight);
    const gas_time limit = fight->start + fight->plan->time_limit;
    for (gasi_judge_defeats(fight);
         !reading->stopped && fight->teams_left > 1 && fight->now < limit;
         gasi_judge_defeats(fight)) {
        const gas_time next = gasi_run_bots(fight);
        const gas_time poll =
            fight->polls_defeat ? gasi_next_multiple(fight, fight->plan->step) : GASI_NEVER;
        if (next > fight->now) advance(fight, sooner(sooner(next, poll), limit));
        if (fight->plan->has_reach && !reading->stopped) gasi_walk_bots(fight);
        if (fight->polls_defeat) gasi_doubt_everyone(fight);
    }
    if (fight->ledger.failed) gasi_out_of_memory(reading);
    if (!reading->stopped) end(fight);
}
