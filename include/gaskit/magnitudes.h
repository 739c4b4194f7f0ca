/* Magnitudes: the numbers in definitions. Each is a number, a formula, or
 * scale * (x + pre) + post. */
#ifndef GASKIT_MAGNITUDES_H
#define GASKIT_MAGNITUDES_H

#include "curves.h"
#include "formulas.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where a magnitude's number comes from. */
typedef enum gas_magnitude_kind {
    GAS_MAGNITUDE_NONE,
    GAS_MAGNITUDE_VALUE,
    GAS_MAGNITUDE_CURVE,     /* At the level. */
    GAS_MAGNITUDE_ATTRIBUTE, /* One that the actor lacks reads 0. */
    GAS_MAGNITUDE_CALLER,    /* Given by tag when the effect is applied. */
    GAS_MAGNITUDE_FUNCTION,  /* A gas_function_desc with `compute`. */
    GAS_MAGNITUDE_INFINITE,  /* For a duration. */
    GAS_MAGNITUDE_FORMULA    /* Its text is `name`. */
} gas_magnitude_kind;

/* Whose attribute a magnitude reads. */
typedef enum gas_side { GAS_OF_SOURCE, GAS_OF_TARGET } gas_side;
/* Which of an attribute's values a magnitude reads. The bonus is the current value less the base.
 */
typedef enum gas_reading { GAS_READ_CURRENT, GAS_READ_BASE, GAS_READ_BONUS } gas_reading;

/* A number in a definition. GAS_VALUE and GAS_FORMULA write most. */
typedef struct gas_magnitude {
    gas_magnitude_kind kind;
    gas_side of;
    gas_reading read;
    /* Reads the source once, when the spec is made, or the target once, when it is applied.
     * Otherwise it follows the attribute, and keeps the last value if that actor is destroyed. */
    bool snapshot;
    double value;
    const char *name;                  /* Of the curve, attribute, tag or function; or a formula. */
    const struct gas_magnitude *scale; /* NULL is 1. */
    const struct gas_magnitude *pre;   /* NULL is 0. */
    const struct gas_magnitude *post;  /* NULL is 0. */
} gas_magnitude;

/* A gas_magnitude that is a constant. This and the next two work in C++ as well. */
#define GAS_VALUE(number)                                                                          \
    {                                                                                              \
        GAS_MAGNITUDE_VALUE, GAS_OF_SOURCE, GAS_READ_CURRENT, false, (number), NULL, NULL, NULL,   \
            NULL                                                                                   \
    }
/* A gas_magnitude that is a formula: GAS_FORMULA("10 + 0.6 * source.Power"). */
#define GAS_FORMULA(text)                                                                          \
    { GAS_MAGNITUDE_FORMULA, GAS_OF_SOURCE, GAS_READ_CURRENT, false, 0, (text), NULL, NULL, NULL }
/* The gas_magnitude of a duration with no end. */
#define GAS_INFINITE                                                                               \
    { GAS_MAGNITUDE_INFINITE, GAS_OF_SOURCE, GAS_READ_CURRENT, false, 0, NULL, NULL, NULL, NULL }

/* A gas_magnitude that reads a curve. This and the next three take a name, then any other members:
 * GAS_ATTRIBUTE("Power", .scale = GAS_TERM(GAS_VALUE(0.75)), .post = GAS_TERM(GAS_CURVE("Rank")))
 */
#define GAS_CURVE(...)                                                                             \
    { .kind = GAS_MAGNITUDE_CURVE, .name = __VA_ARGS__ }
/* A gas_magnitude that reads the attribute of that name. */
#define GAS_ATTRIBUTE(...)                                                                         \
    { .kind = GAS_MAGNITUDE_ATTRIBUTE, .name = __VA_ARGS__ }
/* A gas_magnitude that whoever applies the effect sets, by that tag. */
#define GAS_CALLER(...)                                                                            \
    { .kind = GAS_MAGNITUDE_CALLER, .name = __VA_ARGS__ }
/* A gas_magnitude that the function of that name works out. */
#define GAS_FUNCTION(...)                                                                          \
    { .kind = GAS_MAGNITUDE_FUNCTION, .name = __VA_ARGS__ }
/* A pointer to a gas_magnitude, for a member of another: GAS_TERM(GAS_VALUE(2)). */
#define GAS_TERM(...) (&(const gas_magnitude)__VA_ARGS__)

#define GAS_MAX_NAMED_NUMBERS 256 /* Of one effect or ability. */

/* A number that the formulas of one effect or ability can use by its name. */
typedef struct gas_named_number {
    const char *name;
    gas_magnitude value;
} gas_named_number;

/* .named_numbers = GAS_NAMED_NUMBERS({"reach", GAS_VALUE(6)}, {"jumps", GAS_FORMULA("2 + level")})
 */
#define GAS_NAMED_NUMBERS(...) GAS_LIST(gas_named_number, __VA_ARGS__)

#ifdef __cplusplus
}
#endif
#endif
