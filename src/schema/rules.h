/* Rules that span the keys of a descriptor that needs no world, such as a spline's.
 *
 * Such a rule serves both a call that has one gas_error and the freeze, which wants the key apart
 * from the message. It blames a member, and the member's row gives the name. */
#ifndef GASI_SCHEMA_RULES_H
#define GASI_SCHEMA_RULES_H

#include "schema/keys.h"

typedef struct gasi_verdict {
    const gasi_keys *keys;
    const void *desc; /* The one that is being judged. */
    char key[128];    /* As "waits[0].point". Empty for the whole descriptor. */
    gas_error error;
} gasi_verdict;

/* Records that a member of the verdict's descriptor breaks a rule. Returns false. */
GASI_COLD bool gasi_blame(gasi_verdict *verdict, const void *member, gas_status status,
                          const char *format, ...) GASI_PRINTF(4, 5);
/* Gives the key and the message as one error, which may be NULL. */
GASI_COLD void gasi_give_verdict(const gasi_verdict *verdict, gas_error *error);

#endif
