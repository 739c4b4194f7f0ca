/* Compiling an animator's formulas. A bare name in one is its actor's. A condition can also read
 * the parameters, whose names come first. */
#include "effects/secrets.h"
#include "motion/animation/state.h"

static const char *const SPEED_WORDS[] = {[GASI_GROUND_SPEED] = "speed",
                                          [GASI_SPEED_AHEAD] = "speed_ahead",
                                          [GASI_SPEED_RIGHT] = "speed_right",
                                          [GASI_SPEED_UP] = "speed_up"};

typedef struct names {
    gasi_drive *drive;
    const gasi_roster *parameters; /* NULL in a parameter's own formula. */
} names;

static bool bind(gasi_binder *binder, gasi_term *term, const gasi_input *input, size_t which) {
    term->value = (double)which;
    term->side = GASI_TARGET_SIDE;
    gasi_bind_input(binder, term, input);
    return true;
}

/* As `level` does, `speed` gives way to a parameter or an attribute that is spelled `Speed`. */
static bool resolve(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    const names *own = binder->setting->own;
    if (wanted == GASI_ACTOR_TERM) return false;
    const int parameter =
        own->parameters ? gasi_roster_find(own->parameters, term->name, NULL) : GAS_NO_INDEX;
    const bool is_spelled_so =
        gasi_slices_equal(term->name, gasi_slice_of(gasi_roster_name(own->parameters, parameter)));
    for (size_t i = 0; i < GASI_COUNT(SPEED_WORDS) && !is_spelled_so; i++) {
        if (!gasi_slices_equal(term->name, gasi_slice_of(SPEED_WORDS[i]))) continue;
        own->drive->reads_speed = true;
        return bind(binder, term, &GASI_SPEED_INPUT, i);
    }
    return parameter >= 0 && bind(binder, term, &GASI_PARAMETER_INPUT, (size_t)parameter);
}

static void offer(const gasi_setting *setting, gasi_nearest *nearest) {
    const names *own = setting->own;
    for (size_t i = 0; i < GASI_COUNT(SPEED_WORDS); i++)
        gasi_nearest_offer(nearest, SPEED_WORDS[i]);
    if (own->parameters) gasi_nearest_offer_map(nearest, &own->parameters->map);
}

static bool has_name(const void *parameters, gasi_slice word) {
    return parameters && gasi_roster_find(parameters, word, NULL) >= 0;
}

static gasi_setting setting_for(const names *own, gasi_needs *needs) {
    return (gasi_setting){"an animator's formula",
                          GASI_NEEDS_SOURCE | GASI_NEEDS_OWNER | GASI_NEEDS_LEVEL |
                              GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS | GASI_NEEDS_TIME,
                          "it reads only what its own actor has, as in speed > 1 & !State.Stunned",
                          GASI_TARGET_SIDE,
                          .lasts = true,
                          .needs = needs,
                          .resolve = resolve,
                          .offer = offer,
                          .own = own,
                          .has_name = has_name,
                          .names = own->parameters};
}

static gas_audience audience_of(const gasi_linker *linker, const gasi_term *formula) {
    return gasi_secret_of_term(linker->defs, formula, (gasi_parties){{0}, {0}}).audience;
}

static void link_values(gasi_linker *linker, const gasi_animator_def *animator, gasi_drive *drive,
                        gasi_needs *needs) {
    const names own = {drive, NULL};
    const gasi_setting setting = setting_for(&own, needs);
    for (size_t i = 0; i < animator->desc.parameters.count; i++) {
        const char *const *text = &animator->desc.parameters.items[i].value;
        drive->values[i] =
            gasi_link_formula(linker, GASI_AT(*text), &setting, *text, GASI_NUMBER_TERM);
        gasi_link_require(linker, GASI_AT(*text),
                          audience_of(linker, drive->values[i]) == GAS_FOR_EVERYONE,
                          "all who see an actor have its parameters, so this cannot read stacks, "
                          "charges or anything else that is not for everyone; use a tag, or "
                          "set_parameter");
    }
}

static void link_conditions(gasi_linker *linker, const gasi_animator_def *animator,
                            gasi_drive *drive, gasi_needs *needs) {
    const names own = {drive, GASI_LISTED(animator->built, PARAMETERS)};
    const gasi_setting setting = setting_for(&own, needs);
    for (size_t i = 0; i < animator->desc.transitions.count; i++) {
        const char *const *text = &animator->desc.transitions.items[i].condition;
        const gas_query *condition = gasi_link_condition(linker, &setting, text);
        if (!condition) continue;
        drive->conditions[animator->built->transitions[i].gate] = condition;
        gasi_follow_query(linker, needs, condition);
        gasi_link_require(linker, GASI_AT(*text),
                          audience_of(linker, condition->formula) != GAS_FOR_SERVER,
                          "an actor's owner predicts its transitions, so this cannot read what is "
                          "only for the server; use a tag, or enter_state");
    }
}

void gasi_link_drive(gasi_linker *linker, gasi_animator_def *animator) {
    const size_t parameters = animator->desc.parameters.count;
    bool has_formula = animator->built->gate_count;
    for (size_t i = 0; i < parameters; i++)
        has_formula |= animator->desc.parameters.items[i].value != NULL;
    gasi_drive *drive = has_formula ? gasi_link_take(linker, 1, sizeof *drive) : NULL;
    if (!drive) return;
    drive->values = gasi_link_take(linker, parameters + 1, sizeof(void *));
    drive->conditions = gasi_link_take(linker, animator->built->gate_count + 1, sizeof(void *));
    if (!drive->values || !drive->conditions) return;

    gasi_needs needs = {0};
    link_values(linker, animator, drive, &needs);
    link_conditions(linker, animator, drive, &needs);
    drive->watches = needs.watches;
    animator->drive = drive;
}
