/* What formulas read. Each module lists its inputs as rows: a name, a type, a reader, and what
 * changes it. That one list serves live modifiers, lasting conditions, waits and bots. */
#ifndef GASI_WORLD_FORMULAS_INPUTS_H
#define GASI_WORLD_FORMULAS_INPUTS_H

#include "formula/formula.h"
#include "world/attribute_rows.h"

typedef struct gasi_binder gasi_binder;

/* Whose an input is. The first two are those of gas_side. */
typedef enum gasi_scope_side {
    GASI_SOURCE_SIDE,
    GASI_TARGET_SIDE,
    GASI_OWNER_SIDE,
    GASI_SIDES,
    GASI_OTHER_SIDE = GASI_SIDES, /* The input's first operand gives the actor. */
    GASI_NO_SIDE
} gasi_scope_side;

/* What a formula is about, while it is worked out. */
struct gasi_scope {
    gas_world *world;
    gasi_actor *actors[GASI_SIDES]; /* Any may be NULL. */
    double level;
    uint32_t stacks;
    const double *captured;
    gasi_tags own; /* The target counts as holding each of these once less. */
    /* What a bare tag is looked for in, where that is no actor. */
    gasi_has_fn *has;
    const void *holder;
    struct gasi_application *application; /* NULL outside an effect or an ability. */
    const void *host;                     /* For inputs that its setting has added. */
    struct gas_placement
        *place; /* Gets a place that is worked out; see space/places.h. May be NULL. */
};

/* For a condition that is asked of one actor, with nothing more to go by. */
static inline gasi_scope gasi_scope_of_actor(const gas_world *world, const gasi_actor *actor) {
    gasi_actor *tested = (gasi_actor *)actor;
    return (gasi_scope){(gas_world *)world, {tested, tested, tested}, .level = 1, .stacks = 1};
}

double gasi_run_code(const gasi_instruction *code, const gasi_scope *scope);

/* NaN, or for a magnitude's map also an infinity, if it has no finite answer. */
static inline double gasi_evaluate_in(const gasi_scope *scope, const gasi_term *term) {
    return term->constant ? term->value : gasi_run_code(term->code, scope);
}

/* Whether `tested`, which is an actor of the scope, meets a condition of tags or a formula. */
bool gasi_holds_in(const gasi_scope *scope, const gasi_actor *tested, const gas_query *condition);

/* Whether it reads an input that is changing with time just now. */
bool gasi_is_drifting(const gasi_scope *scope, const gasi_term *term);

/* Writes it with its inputs filled in, and then its answer. */
void gasi_explain_term(gasi_writer *writer, const gasi_scope *scope, const gasi_term *term);

/* Sets the world's error. The formula is in the definition that `kind` and `name` say. */
GASI_COLD void gasi_report_no_answer(const gasi_scope *scope, const gasi_term *term,
                                     const char *kind, const char *name);

/* ---- Rows ---- */

/* What changes an input. Those before GASI_CHANGES_WITH_SCOPE are told to followers.h. */
typedef enum gasi_changes_with {
    GASI_CHANGES_WITH_ATTRIBUTE = 1, /* Its subject. */
    GASI_CHANGES_WITH_TAGS,
    GASI_CHANGES_WITH_EFFECT, /* The instances of its subject. */
    GASI_CHANGES_WITH_TEAM,
    GASI_CHANGES_WITH_PLACES,    /* Of both the source and the target. */
    GASI_CHANGES_WITH_RELATIONS, /* Their teams and owners, and what teams are to one another. */
    GASI_CHANGES_WITH_FUNCTION,  /* When the game says so, if its subject `varies`. */
    GASI_CHANGES_WITH_SCOPE      /* Whatever holds the formula knows when. */
} gasi_changes_with;

/* What not every place has for its formulas. The first three are bits of gasi_scope_side. */
enum {
    GASI_NEEDS_SOURCE = 1 << GASI_SOURCE_SIDE,
    GASI_NEEDS_TARGET = 1 << GASI_TARGET_SIDE,
    GASI_NEEDS_OWNER = 1 << GASI_OWNER_SIDE,
    GASI_NEEDS_LEVEL = 1 << 3,
    GASI_NEEDS_STACKS = 1 << 4,
    GASI_NEEDS_CALLERS = 1 << 5,
    GASI_NEEDS_STATE = 1 << 6, /* Anything of an actor but an attribute's current value. */
    GASI_NEEDS_TIME = 1 << 7   /* It drifts: it changes as time passes, with nothing to say so. */
};

typedef enum gasi_spelling {
    GASI_BY_ITS_NAME,
    GASI_AS_ATTRIBUTE, /* Health, or source.Health */
    GASI_AS_CALLER,    /* caller.Tag */
    GASI_AS_FUNCTION   /* The name of a function of the game's. */
} gasi_spelling;

struct gasi_input {
    const char *name;
    /* Each is `actor`, `attribute`, `tag`, a kind of definition, `set`, or else a number. One that
     * ends in `place` is a place. A leading actor may be left out where there is one that is being
     * tested. One that ends in `_actor` stays an operand. NULL is a word with no brackets. */
    const char *parameters;
    gasi_term_type type;
    gasi_input_reader *read;
    gasi_changes_with changes; /* 0 if nothing does but its operands. */
    unsigned needs;
    uint64_t notices; /* The kinds that tell a host of each change. 0 if none does. */
    gasi_spelling spelling;
    /* Goes on from its `parameters`, if it has any, and then calls gasi_bind_input. */
    void (*bind)(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                 gasi_term_type wanted);
    unsigned optional; /* How many of its last parameters may be left out. */
};

typedef struct gasi_inputs {
    const gasi_input *const *items;
    size_t count;
} gasi_inputs;

extern const gasi_inputs GASI_WORLD_INPUTS;
extern const gasi_input GASI_SIDE_INPUT, GASI_HAS_INPUT, GASI_HOLDER_HAS_INPUT, GASI_LEVEL_INPUT,
    GASI_STACKS_INPUT;

/* ---- For readers ---- */

/* An actor as a formula's value. */
static inline double gasi_actor_as_number(const gasi_actor *actor) {
    return actor ? (double)gasi_slot_of(actor->handle) : NAN;
}

/* `operand` gives an actor. NULL if there is none. */
gasi_actor *gasi_evaluate_actor(const gasi_scope *scope, const gasi_term *operand);

/* The actor that an input reads, or NULL. */
static inline gasi_actor *gasi_actor_read_by(const gasi_scope *scope, const gasi_term *term) {
    if (GASI_UNLIKELY(term->side >= GASI_SIDES)) return gasi_evaluate_actor(scope, term->operands);
    return scope->actors[term->side];
}

static inline bool gasi_input_reads_source(const gasi_term *term) {
    const gasi_changes_with changes = term->input->changes;
    return changes == GASI_CHANGES_WITH_PLACES || changes == GASI_CHANGES_WITH_RELATIONS ||
           (changes && changes < GASI_CHANGES_WITH_PLACES && term->side == GASI_SOURCE_SIDE);
}

/* What an input gives for an attribute or a place that is not there. */
static inline double gasi_missing(const gasi_term *term) {
    return term->in_condition ? NAN : 0;
}

/* Fast path for an input that `is_plain`: the current value of an attribute of one of the scope's
 * actors. NULL if its reader must be asked. */
GASI_ALWAYS_INLINE const gasi_attribute_row *
gasi_plain_row_in(const gas_world *world, const gasi_actor *actor, const gasi_term *term) {
    const gasi_def *attribute = term->subject;
    if (GASI_UNLIKELY(!term->is_plain || !actor || attribute->has_if_spec)) return NULL;
    return gasi_guess_attribute(world, actor, attribute->id);
}

GASI_ALWAYS_INLINE const gasi_attribute_row *gasi_plain_row_of(const gasi_scope *scope,
                                                               const gasi_term *term) {
    return term->is_plain ? gasi_plain_row_in(scope->world, scope->actors[term->side], term) : NULL;
}

/* ---- Captures: inputs whose values an effect keeps in its state ---- */

/* What the input would be captured as now, which is always finite. */
double gasi_capture_oddly(const gasi_scope *scope, const gasi_term *term);

static inline double gasi_read_for_capture(const gasi_scope *scope, const gasi_term *term) {
    const gasi_attribute_row *row = gasi_plain_row_of(scope, term);
    if (row) return row->current;
    return GASI_UNLIKELY(term->read) ? gasi_capture_oddly(scope, term)
                                     : term->input->read(scope, term);
}

/* The `read` of a captured input that may be missing or infinite. */
gasi_input_reader gasi_read_odd_capture;

#endif
