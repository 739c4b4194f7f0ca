/* Which inputs of a formula a client has the true values of.
 *
 * Both sides go by this one rule. The server withholds what was made from any other input, and the
 * client leaves to the server whatever hangs on one, since its own world would give a wrong answer
 * again after every correction. */
#ifndef GASI_NET_KNOWLEDGE_H
#define GASI_NET_KNOWLEDGE_H

#include "actions/cells.h"
#include "effects/secrets.h"

#include <gaskit/client.h>

/* Those who will be sent an image; or a client itself. */
typedef struct gasi_readers {
    /* What an actor is to them: absent if any of them lacks it, and owned if they own it. */
    gas_standing (*standing_of)(const struct gasi_readers *readers, gas_actor actor);
} gasi_readers;

bool gasi_may_know(const gasi_readers *readers, gasi_secret secret);

/* The formulas of one effect, run or wait, and who would know about them. */
typedef struct gasi_inquiry {
    const gas_world *world;
    const gasi_readers *readers;
    gasi_parties parties;
    const gasi_spec *spec;     /* NULL outside an effect or an ability. */
    bool source_has_gone;      /* What was captured of it is then sent, as if they had it. */
    const gasi_record *holder; /* For the formulas of steps and triggers; otherwise NULL. */
    const double *captured;    /* An effect's. */
    const gasi_scope *scope;   /* On a client. It says whom `event.source.Gold` reads. */
} gasi_inquiry;

/* Whether they may know every input of the term, which may be NULL. */
bool gasi_may_know_term(const gasi_inquiry *inquiry, const gasi_term *term);
bool gasi_may_know_caller(const gasi_inquiry *inquiry, const gasi_extra *caller);
bool gasi_may_know_cell(const gasi_inquiry *inquiry, const gasi_cell *cell);
/* Whether they may know when the effect reads again what drifts. */
bool gasi_may_know_drift(const gasi_inquiry *inquiry);

/* ---- On a client ---- */

typedef struct gasi_client_reader {
    gasi_readers readers;
    const struct gasi_side *side;
} gasi_client_reader;

/* It fills `client`, which must last as long as the inquiry. */
gasi_inquiry gasi_inquire_on_client(const gasi_scope *scope, gasi_client_reader *client);
/* Whether it has the inputs that decide the term, which may be NULL. */
bool gasi_can_work_out(const gasi_inquiry *inquiry, const gasi_scope *scope, const gasi_term *term);
/* The `cannot_know` of a client's station. */
bool gasi_client_cannot_know(const gasi_scope *scope, const gasi_term *term);

#endif
