/* The keys of curves, attributes, functions and effects. */
#ifndef GASI_EFFECTS_KEYS_H
#define GASI_EFFECTS_KEYS_H

#include "schema/keys.h"

extern const gasi_keys GASI_MAGNITUDE_KEYS, GASI_CURVE_KEYS, GASI_FUNCTION_KEYS;
/* A bound is a magnitude in C, which files give as a number or an attribute's name. */
extern const gasi_keys GASI_BOUND_KEYS, GASI_ATTRIBUTE_KEYS, GASI_ATTRIBUTE_SET_KEYS;
extern const gasi_keys GASI_MODIFIER_KEYS, GASI_GRANTED_KEYS, GASI_STACKING_KEYS, GASI_EFFECT_KEYS;

/* The type of a row. */
#define GASI_MAGNITUDE STRUCT(GASI_MAGNITUDE_KEYS)

#endif
