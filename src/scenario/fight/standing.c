/* Who is in a fight, who is out of it, and who has won. */
#include "scenario/fight/fight.h"

#include <gaskit/teams.h>

static void note_defeat(const gasi_fight *fight, const gasi_fighter *fighter) {
    char text[GAS_MAX_NAME_BYTES + 40];
    if (!fight->play->desc.report) return;
    gasi_print(text, sizeof text, "%s is defeated", fighter->plan->member->name);
    gas_report_note_actor(fight->play->desc.report, fighter->actor, text);
}

/* What it lacks, or has less than none of, counts as none. */
static double health_of(const gasi_fight *fight, const gasi_fighter *fighter) {
    const gas_attribute first = {fight->plan->health.items[0].id};
    if (!gas_has_attribute(fight->play->world, fighter->actor, first)) return 0;
    const double health = gas_value(fight->play->world, fighter->actor, first);
    return health > 0 ? health : 0;
}

static bool file_by_index(gasi_fight *fight, gasi_fighter *fighter) {
    gasi_array *table = &fight->by_index;
    const size_t index = gas_actor_index(fighter->actor);
    if (!gasi_array_reserve(&fight->play->reading.memory, table, index + 1, sizeof(void *)))
        return gasi_out_of_memory(&fight->play->reading);
    gasi_fighter **fighters = table->items;
    while (table->count <= index)
        fighters[table->count++] = NULL;
    fighters[index] = fighter;
    return true;
}

void gasi_muster(gasi_fight *fight) {
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        gasi_fighter *fighter = &fight->fighters[i];
        if (fighter->actor.id) continue;
        fighter->actor = gasi_actor_for(fight->play, fighter->plan->member);
        /* One that is due to be there and is not, as in a save, is judged to be defeated. */
        fighter->changed = fighter->awake = fighter->actor.id || !fighter->plan->member->absent;
        fight->changed = true;
        if (!fighter->actor.id || !file_by_index(fight, fighter) ||
            !gas_actor_exists(fight->play->world, fighter->actor))
            continue;
        /* A graph may have spawned it, or a save have had it, with no team. */
        if (!gas_team_of(fight->play->world, fighter->actor).id)
            gasi_enlist(fight->play, fighter->plan->member);
        fighter->standing = fight->left[fighter->plan->team];
        fight->has_places = fight->has_places || gasi_is_placed(fight, fighter);
        fighter->first_health = health_of(fight, fighter);
    }
}

static void defeat(gasi_fight *fight, gasi_fighter *fighter) {
    size_t *left = &fight->left[fighter->plan->team];
    fighter->defeated = true;
    fighter->defeated_at = fight->now;
    note_defeat(fight, fighter);
    if (!*left) return;
    *left = fighter->plan->vital ? 0 : *left - 1;
    fight->teams_left -= !*left;
}

/* Says whether there were any. */
static bool find_defeats(gasi_fight *fight) {
    gas_world *world = fight->play->world;
    bool any = false;
    fight->changed = false;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        gasi_fighter *fighter = &fight->fighters[i];
        if (!fighter->changed || fighter->defeated) continue;
        fighter->changed = false;
        if (gas_actor_exists(world, fighter->actor) &&
            gasi_evaluate_on(world, fight->plan->defeated_if, fighter->actor, fighter->actor) == 0)
            continue;
        defeat(fight, fighter);
        any = true;
    }
    return any;
}

/* Their casts end with them, unless the fight does too. What they have put on others goes on. */
static void withdraw_losers(gasi_fight *fight) {
    gas_world *world = fight->play->world;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        gasi_fighter *fighter = &fight->fighters[i];
        if (!fighter->standing || (!fighter->defeated && fight->left[fighter->plan->team]))
            continue;
        fighter->standing = false;
        if (fight->teams_left < 2 || !gas_actor_exists(world, fighter->actor)) continue;
        gas_cancel_all(world, fighter->actor);
        gasi_follow_call(fight, gas_world_has_failed(world) ? GAS_ERROR_WORLD_FAILED : GAS_OK);
    }
}

void gasi_doubt_everyone(gasi_fight *fight) {
    for (size_t i = 0; i < fight->plan->fighter_count; i++)
        if (fight->fighters[i].actor.id) fight->fighters[i].changed = fight->changed = true;
}

void gasi_judge_defeats(gasi_fight *fight) {
    while (fight->changed && !fight->play->reading.stopped)
        if (find_defeats(fight)) withdraw_losers(fight);
}

/* What is left of the health that the team began with. */
static double share_of_health(const gasi_fight *fight, size_t team) {
    double first = 0;
    double left = 0;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        const gasi_fighter *fighter = &fight->fighters[i];
        if (fighter->plan->team != team) continue;
        first += fighter->first_health;
        if (fighter->standing) left += health_of(fight, fighter);
    }
    return first > 0 ? left / first : 0;
}

size_t gasi_find_winner(const gasi_fight *fight) {
    const gasi_fight_plan *plan = fight->plan;
    if (fight->teams_left > 1 && !plan->at_limit.by_health)
        return plan->limit_winner != GASI_NO_TEAM && fight->left[plan->limit_winner]
                   ? plan->limit_winner
                   : GASI_NO_TEAM;
    size_t winner = GASI_NO_TEAM;
    double best = -1;
    for (size_t team = 0; team < plan->team_count; team++) {
        if (!fight->left[team]) continue;
        const double share = share_of_health(fight, team);
        if (share >= best) winner = share > best ? team : GASI_NO_TEAM;
        if (share > best) best = share;
    }
    return winner;
}
