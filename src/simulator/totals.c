/* One walk over a fight's figures, always in the same order, both tallies them and names them.
 * Accounts come last, as later fights may add more. */
#include "simulator/totals.h"

/* A time that this fight does not have. */
#define ABSENT (-1.0)

typedef struct walk {
    const gasi_fight *fight;
    void (*visit)(struct walk *walk, gas_sim_measure measure, double value);
    gasi_array tallies;
    size_t next;
    gasi_sim_key key;
    const gasi_account *account; /* Whose name the key lacks, as finding it takes time. */
    const gas_defs *defs;
    gas_sim_results *results;
    bool failed;
} walk;

static double ratio(double amount, double whole) {
    return whole > 0 ? amount / whole : 0;
}

static void walk_outcome(walk *w) {
    const gasi_fight *fight = w->fight;
    const gas_play_result *result = &fight->play->result;
    const double seconds = gas_to_seconds(result->fight_time);
    w->key = (gasi_sim_key){GAS_SIM_FIGHT, "", .name = ""};
    w->visit(w, GAS_SIM_DURATION, seconds);
    w->visit(w, GAS_SIM_DRAW_RATE, fight->winner == GASI_NO_TEAM);
    w->visit(w, GAS_SIM_TIMEOUT_RATE, result->timed_out);
    for (size_t team = 0; team < fight->plan->team_count; team++) {
        const bool won = team == fight->winner;
        w->key = (gasi_sim_key){GAS_SIM_TEAM, fight->plan->teams[team], .name = ""};
        w->visit(w, GAS_SIM_WIN_RATE, won);
        w->visit(w, GAS_SIM_TIME_TO_KILL, won && !result->timed_out ? seconds : ABSENT);
    }
}

static void walk_fighter(walk *w, const gasi_fighter *fighter) {
    const gasi_fight *fight = w->fight;
    const double seconds = gas_to_seconds(fight->play->result.fight_time);
    w->key = (gasi_sim_key){GAS_SIM_ACTOR, fighter->plan->member->name, .name = ""};
    w->visit(w, GAS_SIM_SURVIVAL_RATE, !fighter->defeated);
    w->visit(w, GAS_SIM_TIME_TO_DEFEAT,
             fighter->defeated ? gas_to_seconds(fighter->defeated_at - fight->start) : ABSENT);
    w->visit(w, GAS_SIM_DAMAGE, fighter->figures.damage);
    w->visit(w, GAS_SIM_DAMAGE_PER_SECOND, ratio(fighter->figures.damage, seconds));
    w->visit(w, GAS_SIM_DAMAGE_TAKEN, fighter->damage_taken);
    w->visit(w, GAS_SIM_HEALING, fighter->figures.healing);
}

static void walk_account(walk *w, const gasi_account *account) {
    const gasi_fight_plan *plan = w->fight->plan;
    w->account = account;
    w->key = (gasi_sim_key){account->is_effect ? GAS_SIM_EFFECT : GAS_SIM_ABILITY,
                            .owner = account->owner < plan->fighter_count
                                         ? plan->fighters[account->owner].member->name
                                         : ""};
    w->visit(w, GAS_SIM_USES, account->figures.uses);
    w->visit(w, GAS_SIM_DAMAGE, account->figures.damage);
    w->visit(w, GAS_SIM_HEALING, account->figures.healing);
    w->visit(w, GAS_SIM_UPTIME,
             ratio((double)account->figures.uptime, (double)w->fight->play->result.fight_time));
}

static void walk_fight(walk *w) {
    const gasi_fight *fight = w->fight;
    walk_outcome(w);
    for (size_t i = 0; i < fight->plan->fighter_count; i++)
        walk_fighter(w, &fight->fighters[i]);
    for (size_t i = 0; i < fight->ledger.accounts.count; i++)
        walk_account(w, (const gasi_account *)fight->ledger.accounts.items + i);
}

static void tally(walk *w, gas_sim_measure measure, double value) {
    gasi_play *play = w->fight->play;
    if (w->failed) return;
    if (w->next == w->tallies.count) {
        gasi_tally *added = gasi_array_push(&play->reading.memory, &w->tallies, sizeof *added);
        w->failed = !added && !gasi_out_of_memory(&play->reading);
        if (!added) return;
        *added = (gasi_tally){0};
    }
    gasi_tally *kept = (gasi_tally *)w->tallies.items + w->next++;
    w->failed = !(value <= GASI_LARGEST_FIGURE);
    if (w->failed)
        gasi_complain(&play->reading, w->fight->plan->node, GAS_ERROR_LIMIT,
                      "the %s of '%s' is past the limit of 1e45", gas_sim_measure_name(measure),
                      w->key.owner);
    else if (value > 0 || (value == 0 && gasi_is_time(measure)))
        gasi_tally_add(kept, value, play->desc.seed);
}

void gasi_tally_fight(gasi_array *tallies, const gasi_fight *fight) {
    walk w = {fight, tally, .tallies = *tallies};
    walk_fight(&w);
    *tallies = w.tallies;
}

static void name(walk *w, gas_sim_measure measure, double value) {
    (void)value;
    const gasi_tally *kept = (const gasi_tally *)w->tallies.items + w->next++;
    w->key.measure = measure;
    if (w->account) w->key.name = gas_name(w->defs, w->account->id);
    /* They are effects only to the engine: a designer wrote them as part of an ability. */
    if (w->key.subject == GAS_SIM_EFFECT &&
        (gasi_ends_with(gasi_slice_of(w->key.name), " (cooldown)") ||
         gasi_ends_with(gasi_slice_of(w->key.name), " (recharge)") ||
         gasi_ends_with(gasi_slice_of(w->key.name), " (cost)")))
        return;
    w->failed = w->failed || !gasi_add_entry(w->results, w->key, kept);
}

bool gasi_name_tallies(const gasi_array *tallies, const gasi_fight *fight, const gas_defs *defs,
                       gas_sim_results *results) {
    walk w = {fight, name, *tallies, .defs = defs, .results = results};
    if (tallies->count) walk_fight(&w);
    return !w.failed;
}
