#include "abilities/state.h"

#include "abilities/loading.h"
#include "abilities/receipts.h"
#include "actions/sets.h"
#include "effects/numbers.h"
#include "world/boxes.h"

static GASI_LAYOUT(LENT, gasi_lent, GASI_PLAIN(gasi_lent, effect, INSTANCE),
                   GASI_ID(gasi_lent, def, EFFECT, .flags = GASI_VITAL | GASI_DERIVED));

#define SPEC(member, type) GASI_PLAIN(gasi_ability_spec, member, type)
GASI_LAYOUT(GASI_ABILITY_SPEC, gasi_ability_spec, SPEC(level, FLOAT), SPEC(source, UINT),
            SPEC(granted_by, UINT), SPEC(granted_as, UINT),
            GASI_SYMBOL(gasi_ability_spec, input, &GASI_INPUT_SYMBOLS), SPEC(runs, UINT),
            GASI_ROWS(gasi_ability_spec, tags, &GASI_ONE_TAG), SPEC(pressed_at, TIME),
            SPEC(buffered_until, TIME), SPEC(buffered_target, ACTOR), SPEC(held, BOOL),
            SPEC(lapsing, BOOL), SPEC(pressed_by_host, BOOL), SPEC(level_worked_out, BOOL));

#define TAKEN(member) GASI_PLAIN(gasi_taken_number, member, FLOAT)
static GASI_LAYOUT(TAKEN_NUMBER, gasi_taken_number,
                   GASI_SYMBOL(gasi_taken_number, number, &GASI_NUMBER_SYMBOLS,
                               .flags = GASI_VITAL | GASI_DERIVED),
                   GASI_ID(gasi_taken_number, paid_in, ATTRIBUTE, .flags = GASI_DERIVED),
                   TAKEN(pre), TAKEN(scale), TAKEN(post));

static GASI_LAYOUT(
    EXTRAS, gasi_run_extras, GASI_ROWS(gasi_run_extras, targets, &GASI_TARGET),
    GASI_ROWS(gasi_run_extras, lent, &LENT), GASI_BOX(gasi_run_extras, context, NULL),
    GASI_SPECIAL(gasi_run_extras, event, TAG_ID), GASI_PLAIN(gasi_run_extras, instigator, ACTOR),
    GASI_PLAIN(gasi_run_extras, event_target, ACTOR), GASI_PLAIN(gasi_run_extras, magnitude, FLOAT),
    GASI_AUDIENCE(gasi_run_extras, audience),
    GASI_ROWS(gasi_run_extras, event_tags, &GASI_ONE_TAG, GASI_WITHIN(0, GAS_MAX_TAGS)),
    GASI_ROWS(gasi_run_extras, event_targets, &GASI_TARGET),
    GASI_ROWS(gasi_run_extras, remembered, &GASI_SET_ROW),
    GASI_ROWS(gasi_run_extras, taken, &TAKEN_NUMBER, .flags = GASI_UNHASHED, GASI_PRIVATE));

static void free_extras(gas_world *world, gasi_ref *box) {
    gasi_free_box(world, &EXTRAS, box);
}

#define RUN(member, type) GASI_PLAIN(gasi_run, member, type)
#define OF_PAYMENT(member, ...)                                                                    \
    GASI_PLAIN(gasi_run, member, __VA_ARGS__, .flags = GASI_UNHASHED, GASI_PRIVATE)
GASI_LAYOUT(GASI_RUN, gasi_run, RUN(spec, UINT), RUN(level, FLOAT), RUN(started, TIME),
            RUN(target, ACTOR), GASI_BOX(gasi_run, extras, &EXTRAS, .free_box = free_extras),
            GASI_SYMBOL(gasi_run, step, &GASI_STEP_SYMBOLS, .flags = GASI_VITAL), RUN(tasks, UINT),
            RUN(committed, BOOL), RUN(declines, BOOL), RUN(needs_avatar, BOOL),
            RUN(needs_trigger_tag, BOOL), OF_PAYMENT(paid, BOOL), OF_PAYMENT(refunded, BOOL),
            OF_PAYMENT(waiver, UINT, GASI_WITHIN(0, GASI_ECHOING)), OF_PAYMENT(echoes, UINT));

GASI_LAYOUT(GASI_GRANTED_SET, gasi_granted_set, GASI_PLAIN(gasi_granted_set, level, FLOAT),
            GASI_PLAIN(gasi_granted_set, source, UINT), GASI_ROWS(gasi_granted_set, lent, &LENT));

gasi_run_extras *gasi_edit_extras(gas_world *world, gasi_run *run) {
    if (!run->extras) run->extras = gasi_make_box(world, sizeof(gasi_run_extras));
    gasi_touch(world, gasi_owner_of(world, &run->record));
    return run->extras ? gasi_at(&world->heap, run->extras) : NULL;
}
