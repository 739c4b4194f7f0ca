/* Making a script a body or a command, and calling it when the library does. */
#include "structs.h"

#include <stdlib.h>

/* The last continuation of every body. A wait that has been given no method goes on here, so that
 * the run can end if that was its last. No script's own has this name; see can_continue. */
#define NO_METHOD "_nothing"

/* ---- Calling ---- */

/* A coroutine's stack is in no world, so it could not roll back. */
static bool has_awaited(const script_code *code, gd_world *world, string_name method,
                        value result) {
    if (!IS_A(GDScriptFunctionState, result)) return false;
    fail(world, format("%s.%s uses await, which cannot roll back or be saved. Give a method to one "
                       "of GasAbility's waits instead, as wait(0.5, strike).",
                       as_text(&code->title), text_of(method)));
    return true;
}

/* Gives what the method does, or NULL if it has failed. `given` is its argument, or NULL. */
static value call_script(script_code *code, script_call *call, string_name method, value given) {
    script_call *outer = code->call;
    const uint32_t errors = script_errors;
    call->world->callbacks++;
    if (outer) store_members(code, outer);
    code->call = call;
    load_members(code, call);
    const int64_t *marks = mark_members(code, call);

    variant *result = new_value();
    GDExtensionCallError error = {0};
    godot.object_call_script_method(code->object, &method, (const void *[]){given}, given != NULL,
                                    result, &error);
    if (error.error != GDEXTENSION_CALL_OK)
        fail(call->world, format("%s.%s is missing, or has the wrong parameters",
                                 as_text(&code->title), text_of(method)));
    bool is_good = error.error == GDEXTENSION_CALL_OK && script_errors == errors &&
                   !has_awaited(code, call->world, method, result);

    check_members(code, call, marks);
    is_good &= store_members(code, call);
    code->call = outer;
    if (outer) load_members(code, outer);
    call->world->callbacks--;
    script_errors = errors;
    return is_good ? result : NULL;
}

static script_call call_for(gas_activation *act, bool is_rule) {
    return (script_call){gas_world_user(act->world), act, act->state, is_rule};
}

static bool is_waiting(const gas_activation *act) {
    gas_task_info info;
    for (gas_task task = {{0}, 0}; (task = gas_next_task(act->world, act->actor, task)).serial;)
        if (gas_read_task(act->world, task, &info) == GAS_OK && info.run.serial == act->run.serial)
            return true;
    return false;
}

static void end_if_idle(gas_activation *act) {
    if (!gas_has_ended(act) && !is_waiting(act)) gas_end(act);
}

static void react(gas_activation *act, string_name method, value given) {
    script_call call = call_for(act, false);
    if (call_script(act->user, &call, method, given))
        end_if_idle(act);
    else
        gas_end_cancelled(act);
}

static void on_activate(gas_activation *act) {
    const scope opened = open_scope();
    react(act, NAME(_activate), NULL);
    close_scope(opened);
}

static void on_continue(gas_activation *act, const gas_task_result *result) {
    const script_code *code = act->user;
    if (result->continuation == code->continuation_count) {
        end_if_idle(act);
        return;
    }
    const scope opened = open_scope();
    const continuation *next = &code->continuations[result->continuation];
    react(act, as_name(&next->name),
          next->takes_result ? of_result(gas_world_user(act->world), result) : NULL);
    close_scope(opened);
}

static void on_end(gas_activation *act, gas_end_reason reason) {
    const scope opened = open_scope();
    script_call call = call_for(act, false);
    call_script(act->user, &call, NAME(_end), of_int(reason));
    close_scope(opened);
}

static bool on_can_activate(gas_activation *act) {
    const scope opened = open_scope();
    script_call call = call_for(act, true);
    const value verdict = call_script(act->user, &call, NAME(_can_activate), NULL);
    const bool may = verdict && as_bool(verdict);
    close_scope(opened);
    return may;
}

static void on_command(gas_world *state, gas_actor actor, const void *data, void *user) {
    script_code *code = user;
    if (!gas_actor_exists(state, actor)) return;
    const scope opened = open_scope();
    script_call call = {gas_world_user(state), NULL, scratch(code->members.state_size, 1), false};
    if (code->members.state_size) memcpy(call.state, data, code->members.state_size);
    call_script(code, &call, NAME(_run), of_actor(call.world, actor));
    close_scope(opened);
}

script_call *use_call(gd_ability *ability) {
    if (ability->code && ability->code->call) return ability->code->call;
    fail(NULL, "a GasAbility works only while its world is calling it, and not from a timer, a "
               "signal or after an await. Use its waits instead.");
    return NULL;
}

bool find_continuation(const gd_ability *ability, value then, size_t *index) {
    const script_code *code = ability->code;
    *index = code->continuation_count;
    if (as_bool(CALL(is_null, then))) return true;
    const string_name method = as_name(CALL(get_method, then));
    const bool is_own =
        as_bool(CALL(is_standard, then)) && as_object(CALL(get_object, then)) == code->object;
    for (*index = 0; is_own && *index < code->continuation_count; ++*index)
        if (same(as_name(&code->continuations[*index].name), method)) return true;
    return fail(code->call->world,
                format("%s cannot go on at %s. A save holds the name of where a wait goes on, so "
                       "that must be a method of the script, and no lambda or bound one. It takes "
                       "nothing or a GasResult, and starts with no underscore but that of _on_.",
                       as_text(&code->title), as_text(then)));
}

/* ---- Defining ---- */

static bool can_continue(value method) {
    const char *called = as_text(AT(name, method));
    const value parameters = AT(args, method);
    const bool is_private =
        called[0] == '@' || (called[0] == '_' && strncmp(called, "_on_", 4) != 0);
    if (is_private || as_int(AT(flags, method)) & GODOT_METHOD_FLAG_STATIC) return false;
    if (count_of(parameters) != 1) return count_of(parameters) == 0;
    const value parameter = item_of(parameters, 0);
    return as_int(AT(type, parameter)) == TYPE(NIL) ||
           strcmp(as_text(AT(class_name, parameter)), "GasResult") == 0;
}

/* They go by name, so that moving a method changes no hash. */
static gas_callbacks read_continuations(script_code *code) {
    const value methods = CALL(get_script_method_list, &code->script);
    const value takes_result = empty(TYPE(DICTIONARY));
    /* A script's own come before those that it overrides. */
    for (size_t i = count_of(methods); i-- > 0;) {
        const value method = item_of(methods, i);
        if (can_continue(method))
            put(takes_result, of_text(as_text(AT(name, method))),
                of_bool(count_of(AT(args, method))));
    }
    const value names = CALL(keys, takes_result);
    CALL(sort, names);
    const size_t count = count_of(names);
    code->continuations = allocate(count, sizeof *code->continuations);
    code->continuation_count = count;
    gas_callback *functions = scratch(count + 1, sizeof *functions);
    functions[count] = on_continue;
    for (size_t i = 0; i < count; i++) {
        functions[i] = on_continue;
        keep(&code->continuations[i].name, of_name(as_name(item_of(names, i))));
        code->continuations[i].takes_result = as_bool(at(takes_result, item_of(names, i)));
    }
    append(names, of_text(NO_METHOD));
    return (gas_callbacks){as_text(CALL(join, of_text(", "), names)), {functions, count + 1, 0}};
}

static bool has_method(const script_code *code, string_name method) {
    return godot.object_has_script_method(code->object, &method);
}

static const char *define_body(gas_defs *defs, script_code *code) {
    gas_body_desc body = {.name = as_text(&code->title), .activate = on_activate, .user = code};
    if (!has_method(code, NAME(_activate))) return "it has no _activate";
    if (has_method(code, NAME(_end))) body.end = on_end;
    if (has_method(code, NAME(_can_activate))) body.can_activate = on_can_activate;
    body.callbacks = read_continuations(code);
    const char *fault = read_members(code, &body.state, &body.needs);
    if (fault) return fault;
    return gas_define_body(defs, &body) == GAS_OK ? NULL : gas_defs_error(defs)->message;
}

static const char *define_command(gas_defs *defs, script_code *code) {
    gas_command_desc command = {.name = as_text(&code->title), .run = on_command, .user = code};
    if (!has_method(code, NAME(_run))) return "it has no _run";
    command.from_clients =
        has_method(code, NAME(_clients_may_send)) && as_bool(CALL(_clients_may_send, &code->self));
    const char *fault = read_members(code, &command.data, NULL);
    if (fault) return fault;
    return gas_define_command(defs, &command) == GAS_OK ? NULL : gas_defs_error(defs)->message;
}

/* The editor runs no script, but with its needs it can check the content that uses it. */
static const char *define_for_editor(gas_defs *defs, script_code *code) {
    gas_body_desc body = {.name = as_text(&code->title), .activate = on_activate};
    const char *fault = read_members(code, &body.state, &body.needs);
    if (fault) return fault;
    return gas_define_body(defs, &body) == GAS_OK ? NULL : gas_defs_error(defs)->message;
}

static value title_of(value script) {
    const value global = CALL(get_global_name, script);
    if (as_bool(global)) return of_text(as_text(global));
    if (as_bool(GET(resource_name, script))) return GET(resource_name, script);
    return CALL(to_pascal_case, CALL(get_basename, CALL(get_file, GET(resource_path, script))));
}

static const char *define(content *loaded, value script) {
    if (!godot.is_editor && !as_bool(CALL(can_instantiate, script)))
        return "it has an error, or is abstract";
    const char *base = as_text(CALL(get_instance_base_type, script));
    const bool is_ability = strcmp(base, "GasAbility") == 0;
    if (!is_ability && strcmp(base, "GasCommand") != 0)
        return "it must extend GasAbility or GasCommand";

    script_code *code = allocate(1, sizeof *code);
    loaded->scripts = grow(loaded->scripts, loaded->script_count, sizeof *loaded->scripts);
    loaded->scripts[loaded->script_count++] = code;
    keep(&code->script, script);
    keep(&code->title, title_of(script));
    if (godot.is_editor) return is_ability ? define_for_editor(loaded->defs, code) : NULL;
    keep(&code->self, CALL(new, script));
    code->object = as_object(&code->self);
    if (!code->object) return "its _init must need no arguments";
    gd_ability *ability = instance_in(&code->self, &ABILITY_CLASS);
    if (ability) ability->code = code;
    return is_ability ? define_body(loaded->defs, code) : define_command(loaded->defs, code);
}

bool define_script(content *loaded, value script, gas_reporter reporter) {
    const bool is_script = IS_A(Script, script);
    const char *fault = is_script ? define(loaded, script) : "it is no script";
    if (!fault) return true;
    const char *path = is_script ? as_text(GET(resource_path, script)) : type_name_of(script);
    if (!*path) path = as_text(title_of(script));
    const char *text = format("%s cannot be one of a GasWorld's scripts: %s", path, fault);
    reporter.report(&(gas_problem){GAS_ERROR_INVALID, .message = text, .text = text},
                    reporter.user);
    return false;
}

void free_script(script_code *code) {
    gd_ability *ability = instance_in(&code->self, &ABILITY_CLASS);
    if (ability) ability->code = NULL;
    for (size_t i = 0; i < code->continuation_count; i++)
        keep(&code->continuations[i].name, NIL);
    free(code->continuations);
    free_members(&code->members);
    keep(&code->self, NIL);
    keep(&code->script, NIL);
    keep(&code->title, NIL);
    free(code);
}

/* ---- Commands ---- */

/** class GasCommand extends RefCounted [abstract]
 * Something of the game's own that a player asks for, such as walking or buying.
 *
 * Extend it, list the script in [member GasWorld.scripts], and send it with
 * [method GasActor.submit]. Its typed members are its arguments, and may have the types that the
 * state of a [GasAbility] may. A client runs it at once, and again whenever it replays that tick. A
 * server drops one whose number is not finite or is outside its [code]@export_range[/code]; check
 * the rest in [method _run].
 * [codeblock]
 * extends GasCommand
 *
 * @export_range(-1, 1) var x := 0.0
 *
 * func _clients_may_send():
 *     return true
 *
 * func _run(actor):
 *     actor.set_base("Steering", x)
 * [/codeblock] */

/** virtual GasCommand._run(actor: GasActor)
 * Does it. */

/** virtual GasCommand._clients_may_send() -> bool
 * Whether a client may send it for an actor that it plays. By default it may not. */

static const member *argument_named(const script_code *code, string_name wanted) {
    for (size_t i = 0; i < code->members.count; i++) {
        const member *which = &code->members.items[i];
        if (which->role == STATE_MEMBER && same(as_name(&which->name), wanted)) return which;
    }
    return NULL;
}

void *command_data(gd_world *world, gas_command command, value arguments) {
    const gas_defs *defs = world->content->defs;
    const gas_command_desc *desc;
    size_t cursor = 0;
    do
        desc = gas_next_descriptor(defs, GAS_KIND_COMMAND, &cursor);
    while (desc && strcmp(desc->name, gas_name(defs, command.id)) != 0);
    if (!desc || desc->run != on_command) {
        fail(world, format("the command '%s' is no script's", gas_name(defs, command.id)));
        return NULL;
    }
    void *data = scratch(desc->data.size, 1);
    if (desc->data.initial) memcpy(data, desc->data.initial, desc->data.size);
    const value names = CALL(keys, arguments);
    for (size_t i = 0, count = count_of(names); i < count; i++) {
        const value key = item_of(names, i);
        const member *which = argument_named(desc->user, as_name(key));
        if (!which)
            fail(world,
                 format("the command '%s' has no typed member '%s'", desc->name, as_text(key)));
        if (!which || !store_member(world, desc->user, which, at(arguments, key), data))
            return NULL;
    }
    return data;
}
