/* An effect's variables. Each is a capture, so that its modifiers can read it as its steps can. */
#include "effects/copying.h"
#include "effects/scripts.h"

static uint32_t offset_of_capture(int32_t capture) {
    return (uint32_t)(offsetof(gasi_effect, numbers) + (size_t)capture * sizeof(double));
}

int32_t gasi_capture_of_variable(const gasi_cell *cell) {
    return (int32_t)((cell->offset - offset_of_capture(0)) / sizeof(double));
}

static double read_first_value(const gasi_scope *scope, const gasi_term *term) {
    const gasi_copy *copy = scope->application->copy;
    if (copy && !(copy->fresh & GAS_FRESH_VARIABLES)) return copy->original->numbers[term->capture];
    const double value = gasi_evaluate_in(scope, term->details);
    if (isfinite(value)) return value;
    gasi_report_no_answer(scope, term->details, "effect", scope->application->spec.def->def.name);
    return 0;
}

const gasi_input GASI_OWN_VARIABLE_INPUT = {"variable", .type = GASI_NUMBER_TERM,
                                            .read = read_first_value};

/* A first value may be made from what the variable held before, so a stack's secrecy is kept. */
static double read_first_secrecy(const gasi_scope *scope, const gasi_term *term) {
    const gasi_application *app = scope->application;
    const gasi_station *station = scope->world->station;
    if (!station || !app->target) return GAS_FOR_EVERYONE;
    const gasi_copy *copy = app->copy;
    if (copy && !(copy->fresh & GAS_FRESH_VARIABLES))
        return copy->original->numbers[term->capture] != 0 ? GAS_FOR_SERVER : GAS_FOR_EVERYONE;
    const gasi_effect *stack = app->spec.def->desc.stacking.by ? gasi_find_stack(app) : NULL;
    return fmax(station->steps->secrecy_of(scope, term->details, app->target->handle),
                stack ? stack->numbers[term->capture] : 0);
}

const gasi_input GASI_SECRECY_INPUT = {"secrecy", .type = GASI_NUMBER_TERM,
                                       .read = read_first_secrecy};

/* In its own first value, a variable's name is what the instance that is being joined has. */
static double read_before_restack(const gasi_scope *scope, const gasi_term *term) {
    const gasi_application *app = scope->application;
    const gasi_effect_def *def = app->spec.def;
    const gasi_effect *stack = app->target && def->desc.stacking.by ? gasi_find_stack(app) : NULL;
    const gas_named_number *variable = term->details;
    const double value = stack ? stack->numbers[gasi_capture_of_variable(gasi_find_cell(
                                     &def->variables, gasi_slice_of(variable->name)))]
                               : 0;
    return isfinite(value) ? value : 0;
}

static const gasi_input BEFORE_RESTACK = {"variable", .type = GASI_NUMBER_TERM,
                                          .read = read_before_restack};

/* ---- Names ---- */

static bool bind_variable(gasi_binder *binder, gasi_term *term, const gasi_effect_names *names) {
    if (names->starting && gasi_slice_is(term->name, names->starting->name)) {
        term->details = names->starting;
        gasi_bind_input(binder, term, &BEFORE_RESTACK);
        return true;
    }
    const gasi_cell *cell = gasi_find_cell(names->variables, term->name);
    if (!cell) return false;
    if (binder->setting->lacks & GASI_NEEDS_TARGET) {
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "%s cannot read variable '%s'; %s", binder->setting->what, cell->name,
                            binder->setting->cure);
        return true;
    }
    gasi_bind_input(binder, term, &GASI_OWN_VARIABLE_INPUT);
    term->side = GASI_TARGET_SIDE;
    term->read = NULL;
    term->capture = gasi_capture_of_variable(cell);
    return true;
}

static bool resolve(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    const gasi_effect_names *names = binder->setting->own;
    const gasi_setting numbers = gasi_with_numbers((gasi_setting){0}, &names->numbers);
    return (wanted != GASI_ACTOR_TERM && bind_variable(binder, term, names)) ||
           gasi_resolve_as(&numbers, binder, term, wanted);
}

static void offer(const gasi_setting *setting, gasi_nearest *nearest) {
    const gasi_effect_names *names = setting->own;
    for (const gasi_cell *cell = names->variables->newest; cell; cell = cell->next)
        if (!cell->hidden) gasi_nearest_offer(nearest, cell->name);
    for (size_t i = 0; i < names->numbers.count; i++)
        gasi_nearest_offer(nearest, names->numbers.items[i].name);
}

gasi_setting gasi_with_names(gasi_setting setting, const gasi_effect_names *names) {
    if (!names->variables) return gasi_with_numbers(setting, &names->numbers);
    setting.resolve = resolve;
    setting.offer = offer;
    setting.own = names;
    return setting;
}

/* ---- Linking them ---- */

bool gasi_check_variable(gasi_linker *linker, const gas_script_desc *script, size_t place,
                         const gasi_numbers *numbers) {
    const gas_named_number *variable = &script->variables.items[place];
    const gasi_site *site = GASI_AT(*variable);
    const gasi_slice name = gasi_slice_of(variable->name);
    bool is_repeat = false;
    for (size_t i = 0; i < place; i++)
        is_repeat = is_repeat || gasi_slice_is(name, script->variables.items[i].name);
    for (size_t i = 0; i < numbers->count; i++)
        is_repeat = is_repeat || gasi_slice_is(name, numbers->items[i].name);
    return gasi_is_free_name(linker, site, variable->name) &&
           gasi_link_require(linker, site, !is_repeat, "another variable or number has this name");
}

/* NULL when out of memory. */
static gasi_cell *add_captured_cell(gasi_linker *linker, gasi_effect_def *effect, const char *name,
                                    const gasi_input *input, const gasi_term *first_value) {
    const bool is_secrecy = input == &GASI_SECRECY_INPUT;
    gasi_term *term = gasi_make_term(linker, GASI_OP_INPUT, NULL, NULL);
    gasi_cell *cell = term ? gasi_add_cell(linker, &effect->variables, name,
                                           is_secrecy ? GASI_SECRECY_CELL : GASI_NUMBER_CELL)
                           : NULL;
    if (!cell) return NULL;
    term->input = input;
    term->details = first_value ? first_value : gasi_make_number(linker, 0);
    term->operands = is_secrecy ? NULL : (gasi_term *)first_value;
    term->side = GASI_TARGET_SIDE;
    term->snapshot = true;
    gasi_add_capture(linker, &effect->needs, term,
                     gasi_link_text(linker, "%s(%s)", input->name, name));
    cell->in_record = true;
    cell->variable = !is_secrecy;
    cell->hidden = is_secrecy;
    cell->offset = offset_of_capture(term->capture);
    return cell;
}

static void add_variable(gasi_linker *linker, gasi_effect_def *effect, const char *name,
                         const gasi_term *first_value) {
    gasi_cell *cell =
        add_captured_cell(linker, effect, name, &GASI_OWN_VARIABLE_INPUT, first_value);
    if (cell)
        cell->secrecy = add_captured_cell(linker, effect, name, &GASI_SECRECY_INPUT, first_value);
}

void gasi_link_variables(gasi_linker *linker, gasi_effect_def *effect, gasi_setting setting,
                         gasi_effect_names *names) {
    const gas_script_desc *script = &effect->desc.script;
    if (!script->variables.count) return;
    names->variables = &effect->variables;
    setting = gasi_with_names(setting, names);
    for (size_t i = 0; i < script->variables.count; i++) {
        if (!gasi_check_variable(linker, script, i, &names->numbers)) continue;
        const gas_named_number *variable = names->starting = &script->variables.items[i];
        const gasi_expansion once = {"variable", variable->name, .depth = 1, .in_snapshot = true};
        linker->expansion = &once;
        const gasi_term *first_value = gasi_link_term(linker, &setting, &variable->value);
        linker->expansion = NULL;
        add_variable(linker, effect, variable->name, first_value);
    }
    names->starting = NULL;
}
