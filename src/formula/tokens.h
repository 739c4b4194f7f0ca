/* The words and signs of a formula's text. */
#ifndef GASI_FORMULA_TOKENS_H
#define GASI_FORMULA_TOKENS_H

#include "formula/formula.h"

typedef enum gasi_token_kind {
    GASI_TOKEN_END,
    GASI_TOKEN_NUMBER,
    GASI_TOKEN_NAME,
    GASI_TOKEN_OPERATOR,
    GASI_TOKEN_OPEN,
    GASI_TOKEN_CLOSE,
    GASI_TOKEN_COMMA,
    GASI_TOKEN_PERCENT,
    GASI_TOKEN_MISTAKE /* It has been reported. */
} gasi_token_kind;

typedef struct gasi_token {
    gasi_token_kind kind;
    gasi_slice text;
    gasi_operator op;
    double number;
    gasi_slice name; /* Without its quotes. */
} gasi_token;

/* The first token at or after `at`, in text that has a terminator. */
gasi_token gasi_next_token(gasi_compiler *compiler, const char *at);

#endif
