/* Formulas: parsing, checking, running and explaining them.
 *
 * A formula is a tree of terms. parse.c makes one from text, and other front ends build theirs
 * directly. check.c gives each term its type, and asks the compiler's owner what each name means:
 * this folder knows nothing of actors or definitions. code.c turns the tree into flat code, which
 * machine.h runs. The tree stays, for whatever has to look at a formula and not run it.
 */
#ifndef GASI_FORMULA_FORMULA_H
#define GASI_FORMULA_FORMULA_H

#include "core/names.h"
#include "formula/operators.h"

typedef struct gasi_term gasi_term;
typedef struct gasi_instruction gasi_instruction;
/* These two are defined by whoever gives names their meaning; see world/formulas/inputs.h. */
typedef struct gasi_scope gasi_scope;
typedef struct gasi_input gasi_input;

typedef double gasi_input_reader(const gasi_scope *scope, const gasi_term *term);

typedef enum gasi_term_type {
    GASI_ANY_TERM, /* Where any will do; or a term whose mistake has been reported. */
    GASI_NUMBER_TERM,
    GASI_CONDITION_TERM,
    GASI_ACTOR_TERM,
    GASI_NAME_TERM,
    GASI_PLACE_TERM, /* An actor will do for one, and its name is looked up as an actor's is. */
    GASI_SET_TERM    /* Of actors. It is only ever the name of one. */
} gasi_term_type;

enum { GASI_NOT_CAPTURED = -1 };

struct gasi_term {
    uint8_t op;    /* A gasi_operator. */
    uint8_t type;  /* A gasi_term_type. */
    bool constant; /* It is always `value`, which is finite. */
    bool exact;    /* A name that has = in front. */
    double value;
    const gasi_instruction *code; /* Of a whole formula, and of each operand of an input. */
    gasi_term *operands;
    gasi_term *next; /* Among its parent's operands. */
    gasi_slice text; /* As it is written. */
    gasi_slice name; /* Of a name or a call. Of an input: what an explanation calls it. */

    /* Of an input. */
    gasi_input_reader *read; /* NULL if it is simply its captured number. */
    int32_t capture;         /* Its place among the captured numbers, or GASI_NOT_CAPTURED. */
    uint8_t side;            /* These and the rest mean nothing here. */
    bool snapshot;
    bool in_condition;
    bool is_plain;
    const gasi_input *input;
    const void *subject;
    const void *details;
    gas_tag tag;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `operand` is being declared. */
#define GASI_EACH_OPERAND(operand, term)                                                           \
    for (gasi_term *operand = (term)->operands; operand; (operand) = (operand)->next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Compiling ---- */

typedef struct gasi_compiler gasi_compiler;
struct gasi_compiler {
    gasi_arena *arena;
    /* Whether a word that has a sign such as - in it is one name. */
    bool (*is_name)(gasi_compiler *compiler, gasi_slice word);
    /* Makes an input, or GASI_OP_SAME, of a name or of a call of no built-in function, and gives it
     * a type. `wanted` tells apart things that share a name. It reports what it cannot resolve. */
    void (*resolve)(gasi_compiler *compiler, gasi_term *term, gasi_term_type wanted);
    /* `at` lies in the text that was parsed. */
    void (*report)(gasi_compiler *compiler, gasi_slice at, gas_status status, const char *message);

    bool in_snapshot;
    bool unreached; /* A constant condition rules out the term that is being checked. */
    bool failed;
    bool stopped; /* It is past a limit, or out of memory. */
    size_t bytes;
    uint32_t terms;
    uint32_t depth;
};

/* Reports a mistake. */
void gasi_refuse_formula(gasi_compiler *compiler, gasi_slice at, gas_status status,
                         const char *format, ...) GASI_PRINTF(4, 5);

/* The terms point into `text`. NULL, having reported why, on failure. */
gasi_term *gasi_parse_formula(gasi_compiler *compiler, const char *text);
/* Resolves the names in a parsed term, checks its types, and folds what is constant. */
void gasi_check_term(gasi_compiler *compiler, gasi_term *term, gasi_term_type wanted);
/* Whether it has no sign or space in it. It lies in text that has a terminator. */
bool gasi_is_one_word(gasi_slice text);
bool gasi_is_built_in_function(gasi_slice name);
void gasi_offer_built_in_functions(gasi_nearest *nearest);
/* "min", or NULL if it is not written as a call. */
const char *gasi_function_name_of(gasi_operator op);

/* Gives a checked term its `code`. If `only_finite`, an infinite answer becomes NaN. */
gas_status gasi_generate_code(gasi_arena *arena, gasi_term *term, bool only_finite);

/* ---- Looking at one ---- */

/* Gives the first term for which `is_it` is true, among `term` and all below it, or NULL. */
const gasi_term *gasi_find_term(const gasi_term *term,
                                bool (*is_it)(const gasi_term *term, void *user), void *user);

/* Writes it with each input's value after its name. With no scope it writes only the formula. */
void gasi_write_term(gasi_writer *writer, const gasi_term *term, const gasi_scope *scope,
                     const double *captured);
/* The same, with "unknown" for the value of each input that `is_unknown`. */
typedef bool gasi_term_test(const gasi_scope *scope, const gasi_term *term);
void gasi_write_known_term(gasi_writer *writer, const gasi_term *term, const gasi_scope *scope,
                           const double *captured, gasi_term_test *is_unknown);
/* As "12.5", "true" or "none". */
void gasi_write_answer(gasi_writer *writer, const gasi_term *term, double answer);

#endif
