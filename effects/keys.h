/* The keys of curves, attributes, functions and effects. */
#ifndef GASI_EFFECTS_KEYS_H
#define GASI_EFFECTS_KEYS_H

#include "actions/keys.h"

extern const gasi_keys GASI_MAGNITUDE_KEYS, GASI_CURVE_KEYS, GASI_FUNCTION_KEYS;
/* A bound is a magnitude in C, which files give as a number or as text. */
extern const gasi_keys GASI_BOUND_KEYS, GASI_ATTRIBUTE_KEYS, GASI_ATTRIBUTE_SET_KEYS;
extern const gasi_keys GASI_MODIFIER_KEYS, GASI_GRANTED_KEYS, GASI_STACKING_KEYS, GASI_EFFECT_KEYS;
extern const gasi_keys GASI_HIT_RULE_KEYS;
/* Files give the numbers of an ability as a list, or as a map of named numbers. */
extern const gasi_keys GASI_NUMBERS_KEYS, GASI_NAMED_NUMBER_KEYS;
extern const gasi_keys GASI_STEP_KEYS, GASI_SCRIPT_KEYS, GASI_DISPLAY_KEYS;

/* Types of row. */
#define GASI_STEPS LIST(GASI_STEP_KEYS)
#define GASI_SCRIPT STRUCT(GASI_SCRIPT_KEYS), .inlined = true
#define GASI_DISPLAY STRUCT(GASI_DISPLAY_KEYS), .inlined = true, PLAIN
#define GASI_NAMED_NUMBERS LIST(GASI_NAMED_NUMBER_KEYS), .most = GAS_MAX_NAMED_NUMBERS
#define GASI_MAGNITUDE STRUCT(GASI_MAGNITUDE_KEYS)

#endif
