/* Three hits. After each swing a window opens, in which another press goes on to the next. With an
 * input buffer, a press late in the swing counts too. Each hit pays the cost. */
#include "bodies.h"

enum { HITS = 3 };
enum { SWING, WINDOW };

typedef struct combo {
    uint32_t hits;
} combo;

static void open_window(gas_activation *act, const gas_task_result *swing);

static void strike(gas_activation *act, const gas_task_result *press) {
    combo *state = act->state;
    if (press->status != GAS_TASK_COMPLETED || gas_commit_cost(act) != GAS_OK) {
        gas_end(act);
        return;
    }
    gas_apply_to_targets(act, gas_uses(act, state->hits++)->effect);
    gas_wait_delay(act, gas_number_as_time(act, SWING),
                   state->hits < HITS ? open_window : GAS_THEN_END);
}

static void open_window(gas_activation *act, const gas_task_result *swing) {
    (void)swing;
    gas_with_timeout(act, gas_wait_press(act, strike), gas_number_as_time(act, WINDOW));
}

static void begin(gas_activation *act) {
    *(combo *)act->state = (combo){0};
    strike(act, &(gas_task_result){.status = GAS_TASK_COMPLETED});
}

const gas_body_desc GASI_COMBO = {
    .name = "stock.Combo",
    .description =
        "Three hits, each with its own effect, and each paid for. After a swing a window opens, in which another press goes on to the next. Both are in seconds.",
    .needs_uses = "effect, effect, effect",
    .needs_numbers = "swing, window",
    .activate = begin,
    .end = gas_cool_down_at_end,
    .callbacks = GAS_CALLBACKS(strike, open_window),
    .state = GAS_STATE_WITH(combo, GAS_FIELD(combo, hits, UINT))};
