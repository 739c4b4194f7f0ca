/* Three hits. After each swing a window opens, in which another press goes on to the next. With an
 * input buffer, a press late in the swing counts too. Each hit pays the cost. */
#include "bodies.h"

GAS_DECLARE_NEEDS(combo_needs, (gas_effect, first), (gas_effect, second), (gas_effect, third),
                  (gas_number_id, swing), (gas_number_id, window));
GAS_DECLARE_STATE(combo_state, (uint32_t, hits));

enum { HITS = 3 };

static void combo(gas_activation *act) {
    const combo_needs *my = act->needs;
    const gas_effect blows[HITS] = {my->first, my->second, my->third};
    combo_state *state = act->state;
    GAS_BEGIN(act);
    state->hits = 0;
    while (state->hits < HITS && gas_commit_cost(act) == GAS_OK) {
        gas_apply_to_targets(act, blows[state->hits++]);
        GAS_AWAIT(open_window, gas_wait_delay(act, gas_number_as_time(act, my->swing), NULL));
        if (state->hits == HITS) break;
        GAS_AWAIT(strike, gas_with_timeout(act, gas_wait_press(act, NULL),
                                           gas_number_as_time(act, my->window)));
        if (act->result->status != GAS_TASK_COMPLETED) break;
    }
    GAS_END_OF(combo, open_window, strike);
}

const gas_body_desc GASI_COMBO = {
    .name = "stock.Combo",
    .description =
        "Three hits, each with its own effect, and each paid for. After a swing a window opens, in which another press goes on to the next. Both are in seconds.",
    .needs = GAS_NEEDS_OF(combo_needs),
    .state = GAS_STATE_OF(combo_state),
    .routine = GAS_ROUTINE(combo),
    .end = gas_cool_down_at_end};
