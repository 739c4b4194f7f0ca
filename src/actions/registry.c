/* Defining actions: the library's rows, and the game's own. */
#include "actions/actions.h"
#include "actions/keys.h"
#include "actions/places.h"

static gas_status define(gas_defs *defs, const gas_action_desc *desc, bool has_row) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    gasi_def *def =
        gasi_define(defs, GAS_KIND_ACTION, sizeof(gasi_action_def), &GASI_ACTION_KEYS, desc);
    if (!def) return gasi_defs_status(defs);
    def->implied = has_row;
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++) {
        const gasi_module *module = defs->modules[i];
        if (module && module->action_defined && module->action_defined(defs, def) != GAS_OK)
            return gasi_defs_undo(defs, mark);
    }
    return GAS_OK;
}

gas_status gas_define_action(gas_defs *defs, const gas_action_desc *desc) {
    return define(defs, desc, false);
}

/* A row is its definition's `user`, since a check forgets all that comes after the descriptor. */
gas_status gasi_define_action_like(gas_defs *defs, gas_action_desc desc, const gasi_action *row) {
    desc.user = (void *)row;
    return define(defs, &desc, true);
}

gas_status gasi_define_actions(gas_defs *defs, const gasi_actions *actions) {
    gas_status status = GAS_OK;
    for (size_t i = 0; i < actions->count && status == GAS_OK; i++)
        status = gasi_define_action_like(defs, actions->items[i].desc, &actions->items[i]);
    return status;
}

/* ---- The game's ---- */

static gas_actor handle_of(const gasi_actor *actor) {
    return actor ? actor->handle : (gas_actor){0};
}

gasi_games_call gasi_show_action(const gasi_action_call *call, void *user) {
    const gasi_frame *frame = call->frame;
    const gasi_scope *scope = &frame->scope;
    gas_action shown = {call->world,
                        handle_of(frame->self),
                        handle_of(scope->actors[GASI_SOURCE_SIDE]),
                        handle_of(scope->actors[GASI_TARGET_SIDE]),
                        handle_of(call->actor),
                        scope->level,
                        .user = user};
    if (frame->record && frame->list == GASI_EFFECTS)
        shown.effect = (gas_active_effect){shown.self, frame->record->serial};
    if (frame->record && frame->list == GASI_RUNS)
        shown.run = (gas_run){shown.self, frame->record->serial};
    return (gasi_games_call){shown, call};
}

static gasi_result run_games(const gasi_action_call *call) {
    const gas_action_desc *desc = &call->step->action->desc;
    gasi_games_call ours = gasi_show_action(call, desc->user);
    return desc->run(&ours.shown) ? GASI_DONE : GASI_FAILED;
}

gas_variant gas_action_read(gas_action *action, size_t option) {
    if (!action) return (gas_variant){.text = ""};
    const gasi_action_call *call = ((gasi_games_call *)action)->call;
    if (option >= call->count) {
        gasi_fail(action->world, GAS_ERROR_INVALID, "action '%s' has no option %zu",
                  call->step->action->desc.name, option);
        return (gas_variant){.text = ""};
    }
    const gasi_argument *argument = &call->arguments[option];
    gas_variant value = {argument->type, argument->given,
                         .text = argument->text ? argument->text : "", .tag = argument->tag,
                         .id = argument->def ? argument->def->handle : 0};
    gas_placement place;
    if (argument->type == GAS_TYPE_VECTOR) {
        value.given = gasi_place_of_option(call, option, &place);
        if (value.given) value.vector = place.position;
        return value;
    }
    if (argument->type == GAS_TYPE_ACTORS)
        value.actor = action->actor;
    else if (argument->type == GAS_TYPE_ACTOR)
        value.actor = handle_of(call->values[option].actor);
    else
        value.number = call->values[option].number;
    return value;
}

static void check_option(gasi_linker *linker, const gas_option_desc *option,
                         size_t *lists_of_actors) {
    const gasi_site *site = GASI_AT(*option);
    const gas_type type = option->type;
    const bool has_type = type <= GAS_TYPE_DEFINITION || type == GAS_TYPE_CHOICE;
    gasi_link_require(
        linker, site, has_type && !option->list && !option->written,
        "an action's option is one float, int, bool, string, tag, definition, choice, vector "
        "or actor, or else actors");
    gasi_link_require(linker, site, type != GAS_TYPE_CHOICE || option->choices,
                      "a choice needs `choices`");
    gasi_link_require(linker, site, type != GAS_TYPE_ACTORS || !(*lists_of_actors)++,
                      "only one option can be of GAS_TYPE_ACTORS");
    gasi_link_require(linker, site,
                      type != GAS_TYPE_ACTORS || !option->fallback || *option->fallback,
                      "the actors cannot be left out; give a fallback such as \"target\"");
    static const char *const TAKEN[] = {"if", "then", "else", "steps", "each", "remember"};
    for (size_t i = 0; i < GASI_COUNT(TAKEN); i++)
        gasi_link_require(linker, site, !gasi_slice_is(gasi_slice_of(option->name), TAKEN[i]),
                          "every step has a key of that name; give the option another");
}

void gasi_link_actions(gasi_linker *linker) {
    gasi_def **all = linker->defs->all.items;
    for (size_t i = 0; i < linker->defs->all.count; i++) {
        if (all[i]->kind != GAS_KIND_ACTION) continue;
        gasi_action_def *def = (gasi_action_def *)all[i];
        if (i < linker->defs->built_in) {
            def->built_in = def->desc.user;
            continue;
        }
        linker->def = all[i];
        def->games = def->def.implied ? *(const gasi_action *)def->desc.user
                                      : (gasi_action){.run = run_games};
        def->games.desc = def->desc;
        gasi_link_require(linker, NULL, def->desc.run || def->def.implied, "it needs `run`");
        size_t lists_of_actors = 0;
        for (size_t k = 0; k < def->desc.options.count; k++)
            check_option(linker, &def->desc.options.items[k], &lists_of_actors);
    }
    linker->def = NULL;
}
