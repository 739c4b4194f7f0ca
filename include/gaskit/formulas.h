/* Formulas: one small language for every number and every condition.
 *
 *     -(40 + 0.6 * source.Power) * 100 / (100 + target.Armour)
 *     !State.Stunned & Health < 30% of MaxHealth
 *
 * In a definition, give one as GAS_FORMULA("...") wherever a magnitude is expected, and as plain
 * text wherever a condition is. docs/formulas.md describes the language. To add an input or a
 * function to it, see gas_function_desc.
 */
#ifndef GASKIT_FORMULAS_H
#define GASKIT_FORMULAS_H

#include "defs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of a formula's text, with the named formulas that it uses. */
#define GAS_MAX_FORMULA_BYTES 16384
/* The numbers, names and operators of one formula, with those of the named formulas that it uses.
 */
#define GAS_MAX_FORMULA_TERMS 2048

/* A number that any formula can use by its name. */
GAS_API gas_status gas_define_constant(gas_defs *defs, const char *name, double value);
/* A formula that any other can use by its name, as if its text stood there in brackets. */
GAS_API gas_status gas_define_formula(gas_defs *defs, const char *name, const char *text);

/* ---- Working one out, for a tooltip or a bot ---- */

/* Immutable, and usable from any thread, in any world of its definitions. */
typedef struct gas_formula gas_formula;

/* For gas_formula_create. */
typedef struct gas_formula_desc {
    const char *text;
    /* It is true or false, and not a number. A missing attribute then makes a comparison false,
     * where otherwise it reads 0. */
    bool condition;
    /* Names of actors that it may read beside `source` and `target`, as "hero, boss". It finds
     * each by gas_key_named when it is worked out. */
    const char *actors;
    gas_reporter reporter; /* Hears every mistake, with its `character`. */
    /* It is about actors, and no effect or run. It cannot read `level` or its own `stacks`, and an
     * attribute wins over a word of the language, such as `distance`. */
    bool only_actors;
    /* A number is given as it comes, with no error: NaN if it reads a missing attribute or has no
     * answer, and an infinity for the time left of an effect that has no end. */
    bool may_give_nan;
    gas_allocator allocator; /* Zero is the definitions'. */
} gas_formula_desc;

/* Compiles the text for definitions that have been checked or frozen. A bare attribute or tag is
 * the target's, and `self` is the source. Gives NULL on failure. Destroy it before the definitions.
 */
GAS_API gas_formula *gas_formula_create(const gas_defs *defs, const gas_formula_desc *desc,
                                        gas_error *error);
/* Does nothing for NULL. */
GAS_API void gas_formula_destroy(gas_formula *formula);

/* Whom a formula is about. Either actor may be zero, and then has no attributes, tags or effects.
 */
typedef struct gas_formula_scope {
    gas_actor source;
    gas_actor target;
    double level;    /* 0 is the default, 1... */
    bool zero_level; /* ...unless this is set. */
    uint32_t stacks; /* 0 is 1. */
} gas_formula_scope;

/* A condition gives 1 or 0. With no finite answer it gives 0, and GAS_ERROR_BAD_NUMBER in
 * gas_world_error. It changes nothing, so a rule may call it. `scope` may be NULL. */
GAS_API double gas_evaluate(gas_world *world, const gas_formula *formula,
                            const gas_formula_scope *scope);
/* Writes it with its inputs filled in: "100 / (100 + Armour 25) = 0.8". */
GAS_API size_t gas_explain_formula(gas_world *world, const gas_formula *formula,
                                   const gas_formula_scope *scope, char *buffer, size_t size);

/* The kinds of notice after which its answer may differ, as a mask of GAS_ON. */
GAS_API uint64_t gas_formula_notices(const gas_formula *formula);
/* Whether its answer can also change with no notice: it reads `remaining`, `distance`, a base or a
 * function of the game's. */
GAS_API bool gas_formula_changes_unnoticed(const gas_formula *formula);

#ifdef __cplusplus
}
#endif
#endif
