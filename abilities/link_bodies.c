/* An ability's C code: its own, or that of the body which it names. body_steps.c links the steps of
 * a body that has those instead. */
#include "abilities/runs.h"
#include "world/needs.h"
#include "world/redirects.h"

gas_status gas_define_body(gas_defs *defs, const gas_body_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_BODY, sizeof(gasi_body_def), &GASI_BODY_KEYS, desc);
}

const gasi_body_def *gasi_body_named_by(const gas_defs *defs, const gas_ability_desc *desc) {
    gasi_name name;
    if (!desc->native || gasi_name_read(&name, gasi_slice_of(desc->native), "", NULL) != GAS_OK)
        return NULL;
    return gasi_name_map_find(&defs->kinds[GAS_KIND_BODY].by_name, gasi_name_slice(&name));
}

static bool is_among(gasi_slice name, gasi_slice list) {
    for (gasi_slice other; gasi_list_next(&list, &other);)
        if (gasi_slices_equal(name, other)) return true;
    return false;
}

/* A save names a continuation, so two that differ must not share a name. */
static void check_continuations(gasi_linker *linker, const gas_routine *routine,
                                const gas_callbacks *callbacks) {
    gasi_link_require(linker, GASI_AT(callbacks->names),
                      gasi_list_count(callbacks->names) == callbacks->functions.count,
                      "it needs one name for each function; use GAS_CALLBACKS");
    gasi_link_require(linker, GASI_AT(routine->waits), routine->function || !routine->waits,
                      "it names waits, but has no function; use GAS_ROUTINE");
    for (gasi_slice list = gasi_list_of(callbacks->names), name; gasi_list_next(&list, &name);)
        gasi_link_member(linker, name);
    for (gasi_slice list = gasi_list_of(routine->waits), name; gasi_list_next(&list, &name);) {
        gasi_link_member(linker, name);
        if (is_among(name, list) || is_among(name, gasi_list_of(callbacks->names)))
            gasi_link_error(linker, GASI_AT(routine->waits), GAS_ERROR_DUPLICATE,
                            "another wait, or a callback, is named '%.*s' too; rename one",
                            GASI_SHOW(name));
    }
}

void gasi_link_body(gasi_linker *linker, void *def) {
    gasi_body_def *body = def;
    const gas_body_desc *desc = &body->desc;
    const int ways =
        (desc->activate != NULL) + (desc->routine.function != NULL) + (desc->steps.count > 0);
    gasi_link_require(linker, NULL, ways == 1,
                      "a body has exactly one of `routine`, `activate` and `steps`");
    gasi_link_require(linker, GASI_AT(desc->needs),
                      !desc->needs.members.count || !(desc->needs_uses || desc->needs_numbers),
                      "it says all that `needs_uses` and `needs_numbers` would; leave those out");
    gasi_check_needs(linker, &desc->needs);
    check_continuations(linker, &desc->routine, &desc->callbacks);
    body->uses = gasi_link_uses(linker, &desc->uses);
}

static void name_continuations(gasi_linker *linker, gasi_ability_def *ability) {
    const char *const lists[] = {ability->code.routine.waits, ability->code.callbacks.names};
    const size_t waits = gasi_list_count(lists[0]);
    const char **names = gasi_link_take(linker, waits + gasi_list_count(lists[1]), sizeof(void *));
    if (!names) return;
    for (size_t i = 0; i < GASI_COUNT(lists); i++)
        for (gasi_slice list = gasi_list_of(lists[i]), name; gasi_list_next(&list, &name);)
            names[ability->continuation_count++] =
                gasi_link_text(linker, "%.*s", (int)name.length, name.text);
    ability->continuations = names;
    ability->wait_count = (uint32_t)waits;
}

static gas_body_desc own_code(const gas_ability_desc *desc) {
    return (gas_body_desc){.activate = desc->activate,
                           .end = desc->end,
                           .can_activate = desc->can_activate,
                           .can_pay = desc->can_pay,
                           .pay = desc->pay,
                           .callbacks = desc->callbacks,
                           .state = desc->state,
                           .user = desc->user,
                           .routine = desc->routine,
                           .needs = desc->needs};
}

static void check_own_code(gasi_linker *linker, const gas_ability_desc *desc) {
    const bool has_function = desc->activate || desc->routine.function;
    gasi_check_needs(linker, &desc->needs);
    check_continuations(linker, &desc->routine, &desc->callbacks);
    gasi_link_require(linker, GASI_AT(desc->routine), !desc->activate || !desc->routine.function,
                      "an ability has a `routine` or `activate`, not both");
    gasi_link_require(linker, GASI_AT(desc->steps),
                      !desc->steps.count || !(desc->native || has_function),
                      "an ability has steps or C code, not both");
    gasi_link_require(linker, GASI_AT(desc->graph),
                      !desc->graph || !(desc->steps.count || desc->native || has_function),
                      "an ability that has a graph has no steps and no C body");
    gasi_link_require(linker, GASI_AT(desc->native),
                      !desc->native || !(has_function || desc->end || desc->can_activate ||
                                         desc->can_pay || desc->pay || desc->callbacks.names ||
                                         desc->state.size || desc->user || desc->needs.size),
                      "the body gives all the C code and the state, so the ability can give none");
}

void gasi_link_code(gasi_linker *linker, gasi_ability_def *ability) {
    const gas_ability_desc *desc = &ability->desc;
    check_own_code(linker, desc);
    const gasi_body_def *body = gasi_link_def(linker, GAS_KIND_BODY, &desc->native);
    ability->code = body ? body->desc : own_code(desc);
    if (ability->code.routine.function) ability->code.activate = gasi_start_routine;
    if (!ability->code.activate) ability->code.activate = gasi_run_steps;
    name_continuations(linker, ability);
}
