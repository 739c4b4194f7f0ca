/* An effect's captures and magnitudes, as a save knows them. */
#include "effects/loading.h"

#include "effects/scripts.h"

#include <math.h>

static const char *name_of(const gasi_attribute_def *attribute) {
    return attribute ? attribute->def.name : "";
}

static const char *magnitude_name(gasi_linker *linker, const gasi_modifier *modifiers,
                                  size_t index) {
    const gasi_modifier *modifier = &modifiers[index];
    unsigned occurrence = 1;
    for (size_t i = 0; i < index; i++)
        occurrence +=
            modifiers[i].attribute == modifier->attribute && modifiers[i].op == modifier->op;
    const char *op = gas_op_name(modifier->op);
    return occurrence == 1
               ? gasi_link_text(linker, "%s(%s)", op, name_of(modifier->attribute))
               : gasi_link_text(linker, "%s_%u(%s)", op, occurrence, name_of(modifier->attribute));
}

gasi_layout gasi_link_numbers(gasi_linker *linker, gasi_effect_def *effect) {
    const uint32_t count = effect->number_count;
    gasi_field *fields = gasi_link_take(linker, count, sizeof *fields);
    if (!fields) return (gasi_layout){0};
    for (uint32_t i = 0; i < count; i++)
        fields[i] = (gasi_field){.offset = i * (uint32_t)sizeof(double),
                                 .size = sizeof(double),
                                 .type = GAS_FIELD_FLOAT,
                                 .flags = GASI_DERIVED};
    for (const gasi_term_list *each = effect->needs.captures; each; each = each->next) {
        fields[each->term->capture].name = each->name;
        if (each->term->input == &GASI_SECRECY_INPUT)
            fields[each->term->capture].flags |= GASI_SECRECY;
    }
    gasi_field *magnitudes = fields + effect->needs.capture_count;
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        magnitudes[i].name = magnitude_name(linker, effect->modifiers, i);
    effect->magnitude_fields = magnitudes;
    return (gasi_layout){count * (uint32_t)sizeof(double), count, fields};
}

static bool is_of_modifier(const gasi_extra *extra) {
    return extra->kind == GASI_EXTRA_PINNED || extra->kind == GASI_EXTRA_SPENT;
}

static gasi_slice name_modifier(const gasi_place *place, uint32_t value) {
    const gasi_effect_def *def = gasi_effect_def_of(place->world, (const void *)place->record);
    const bool has_name = is_of_modifier(place->data) && value < def->modifier_count;
    return gasi_slice_of(has_name ? def->magnitude_fields[value].name : "");
}

static bool find_modifier(const gasi_place *place, gasi_slice name, uint32_t *value) {
    const gasi_effect_def *def = gasi_effect_def_of(place->world, (const void *)place->record);
    for (*value = 0; name.length && *value < def->modifier_count; ++*value)
        if (gasi_slice_is(name, def->magnitude_fields[*value].name)) return true;
    return !name.length && !is_of_modifier(place->data);
}

const gasi_symbols GASI_MODIFIER_SYMBOLS = {"modifier", name_modifier, find_modifier, NULL};

static void fill_capture(gasi_application *app, const gasi_term_list *capture) {
    const gasi_term *term = capture->term;
    double *number = &app->numbers[term->capture];
    /* One that the patch has added may have a twin that was taken at the right time. */
    for (const gasi_term_list *twin = app->spec.def->needs.captures; twin && isnan(*number);
         twin = twin->next)
        if (strcmp(twin->name, capture->name) == 0) *number = app->numbers[twin->term->capture];
    if (!isnan(*number)) return;
    const gasi_scope scope = gasi_scope_of(app);
    *number = gasi_read_for_capture(&scope, term);
}

void gasi_fill_numbers(gas_world *world, gasi_actor *actor, unsigned list,
                       gasi_instance *instance) {
    gasi_application app;
    if (list == GASI_EFFECTS)
        gasi_view_effect(&app, world, actor, (gasi_effect *)instance);
    else
        gasi_view_kept(&app, world, instance);
    const gasi_effect_def *def = app.spec.def;
    const bool is_client = gasi_is_client(world);
    for (const gasi_term_list *each = def->needs.captures; each; each = each->next) {
        if (is_client && isnan(app.numbers[each->term->capture])) instance->guesses = true;
        fill_capture(&app, each);
    }
    bool lacking = false;
    for (uint32_t i = 0; list == GASI_EFFECTS && i < def->modifier_count; i++) {
        if (isfinite(gasi_magnitudes(&app)[i])) continue;
        gasi_magnitudes(&app)[i] = 0;
        /* Those that a server has sent are truer than any that its client could work out. */
        if (is_client)
            gasi_evaluate_modifier(&app, i);
        else
            lacking = true;
    }
    if (lacking) gasi_evaluate_modifiers(&app);
}
