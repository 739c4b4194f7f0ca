/* Looking up the names that a formula may use. Nothing here binds a term. */
#ifndef GASI_WORLD_FORMULAS_VOCABULARY_H
#define GASI_WORLD_FORMULAS_VOCABULARY_H

#include "world/formulas/link.h"

extern const char *const GASI_SIDE_NAMES[GASI_SIDES];

/* GASI_NO_SIDE if it is none of those. */
gasi_scope_side gasi_side_named(gasi_slice name);
/* The modules' row for a word such as `level`, or for a function such as `has`. NULL if none has.
 */
const gasi_input *gasi_word_named(const gas_defs *defs, gasi_slice name);
const gasi_input *gasi_function_named(const gas_defs *defs, gasi_slice name);
/* Offers the names of all of those rows. */
void gasi_offer_inputs(const gas_defs *defs, gasi_nearest *nearest);

/* These look among the definitions that the binder links. */
const gasi_def *gasi_definition_named(const gasi_binder *binder, gas_kind kind, gasi_slice name);
bool gasi_names_tag(const gasi_binder *binder, gasi_slice name);
/* Also true for a short name that several sets have. */
bool gasi_names_attribute(const gasi_binder *binder, gasi_slice name);

/* Takes the part before the first dot off `name`. False if it has no dot. */
bool gasi_take_prefix(gasi_slice *name, gasi_slice *prefix);

/* ---- unknown.c: each of these reports a name that means nothing where it stands ---- */

void gasi_refuse_name(gasi_binder *binder, const gasi_term *term, gasi_term_type wanted);
void gasi_refuse_call(gasi_binder *binder, const gasi_term *call);
/* `name` is written at `at`, where the name of a tag, or of a definition of that kind, belongs. */
void gasi_refuse_tag(gasi_binder *binder, gasi_slice name, gasi_slice at);
void gasi_refuse_definition(gasi_binder *binder, gas_kind kind, gasi_slice name, gasi_slice at);

#endif
