/* The names that a step's formulas have beside their holder's: locals, variables, `index`, `self`
 * and `event`. */
#include "actions/link.h"
#include "actions/places.h"
#include "world/formulas/vocabulary.h"

static const gasi_frame *frame_of(const gasi_scope *scope) {
    return scope->host;
}

static double as_number(const gasi_scope *scope, gas_actor actor) {
    return gasi_actor_as_number(gasi_actor_of(scope->world, actor));
}

/* ---- Cells ---- */

static double read_cell(const gasi_scope *scope, const gasi_term *term) {
    const void *kept = gasi_cell_in(frame_of(scope), term->details);
    if (term->type == GASI_SET_TERM) return 0;
    if (term->type == GASI_PLACE_TERM)
        return gasi_place_kept_in(kept) ? gasi_give_place(scope, *gasi_place_kept_in(kept)) : NAN;
    return term->type == GASI_ACTOR_TERM ? as_number(scope, *(const gas_actor *)kept)
                                         : *(const double *)kept;
}

const gasi_input GASI_CELL_INPUT = {"local", .read = read_cell};

static void bind_cell(gasi_binder *binder, gasi_term *term, const gasi_cell *cell) {
    term->details = cell;
    term->type = (uint8_t)gasi_term_type_of(cell);
    gasi_bind_input(binder, term, &GASI_CELL_INPUT);
}

static const gasi_cell *find_cell(const gasi_step_linker *in, gasi_slice name) {
    if (in->index && gasi_slice_is(name, "index")) return in->index;
    if (in->found && gasi_slice_is(name, "found")) return in->found;
    const gasi_cell *local = gasi_find_cell(in->locals, name);
    return local ? local : gasi_find_cell(in->variables, name);
}

static void offer_cells(const gasi_cells *cells, gasi_nearest *nearest) {
    for (const gasi_cell *cell = cells ? cells->newest : NULL; cell; cell = cell->next)
        if (!cell->hidden) gasi_nearest_offer(nearest, cell->name);
}

bool gasi_is_free_name(gasi_linker *linker, const gasi_site *site, const char *name) {
    const gasi_slice text = gasi_slice_of(name);
    const bool is_word = gasi_is_reserved_word(linker->defs, text) || gasi_slice_is(text, "self") ||
                         gasi_slice_is(text, "event") || gasi_slice_is(text, "index") ||
                         gasi_slice_is(text, "targets") || gasi_slice_is(text, "found");
    return gasi_link_require(linker, site,
                             text.length && text.length <= GAS_MAX_NAME_BYTES &&
                                 !strpbrk(name, " .+-*/%<>=!&|(),\"") &&
                                 !strchr("0123456789", *name),
                             "a name is one word, as time_left") &&
           gasi_link_require(linker, site, !is_word,
                             "that name is a word of formulas; give it another");
}

const gasi_cell *gasi_declare_local(gasi_step_linker *in, const gasi_site *site, const char *name,
                                    gasi_cell_type type) {
    if (!gasi_is_free_name(in->linker, site, name)) return NULL;
    const gasi_cell *cell = find_cell(in, gasi_slice_of(name));
    if (!cell) cell = gasi_add_cell(in->linker, in->locals, name, type);
    if (!cell) return NULL;
    if (!cell->assigned && !cell->variable) ((gasi_cell *)cell)->made_by = in->steps.count;
    ((gasi_cell *)cell)->assigned = true;
    return gasi_link_require(in->linker, site, cell->type == type,
                             "that name already holds another kind of thing; give this another")
               ? cell
               : NULL;
}

const gasi_cell *gasi_link_cell(gasi_step_linker *in, const gasi_site *site, const char *name) {
    const gasi_cell *cell = find_cell(in, gasi_slice_of(name));
    if (cell) return cell;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    offer_cells(in->locals, &nearest);
    offer_cells(in->variables, &nearest);
    const gasi_hint hint = gasi_nearest_hint(&nearest);
    const char *cure = *hint.text ? hint.text : "; add it to `variables`, or make it with `let`";
    if (gasi_defs_find(in->linker->defs, GAS_KIND_ATTRIBUTE, nearest.wanted, false, NULL))
        cure = "; for the attribute, write `change` in place of `set`";
    gasi_link_error(in->linker, site, GAS_ERROR_UNKNOWN_NAME,
                    "no variable or local is named '%.*s'%s", GASI_SHOW(nearest.wanted), cure);
    return NULL;
}

/* ---- The event ---- */

typedef struct event_field {
    const char *name;
    size_t offset;
    gasi_term_type type;
    unsigned part; /* 0 if every event has it. */
} event_field;

#define FIELD(member, type, part)                                                                  \
    { "event." #member, offsetof(gasi_passing, member), GASI_##type##_TERM, part }
static const event_field EVENT_FIELDS[] = {FIELD(source, ACTOR, 0),
                                           FIELD(target, ACTOR, 0),
                                           FIELD(amount, NUMBER, 0),
                                           FIELD(old_value, NUMBER, 0),
                                           FIELD(value, NUMBER, 0),
                                           FIELD(level, NUMBER, 0),
                                           FIELD(cancelled, CONDITION, GASI_EVENT_END),
                                           FIELD(duration, NUMBER, GASI_EVENT_TIMES),
                                           FIELD(period, NUMBER, GASI_EVENT_TIMES),
                                           FIELD(asked, NUMBER, GASI_EVENT_HIT),
                                           FIELD(bare, CONDITION, GASI_EVENT_HIT),
                                           FIELD(secondary, CONDITION, GASI_EVENT_HIT),
                                           FIELD(landed, NUMBER, GASI_EVENT_LANDING),
                                           FIELD(absorbed, NUMBER, GASI_EVENT_LANDING),
                                           FIELD(dealt, NUMBER, GASI_EVENT_RESULT),
                                           FIELD(excess, NUMBER, GASI_EVENT_RESULT),
                                           FIELD(killed, CONDITION, GASI_EVENT_RESULT)};

static const char *why_event_lacks(const gasi_step_linker *in, unsigned part) {
    if (part == GASI_EVENT_END)
        return "only an end has that, as in `finally` or a trigger of the kind `ended`";
    if (part == GASI_EVENT_TIMES)
        return "only an interceptor of whole effects has that; once an effect has landed, read "
               "remaining(event.target, Effect)";
    if (in->event_lacks & GASI_EVENT_HIT)
        return "only a hit has that; use a trigger such as `damaged`, or give an interceptor a "
               "`stage`";
    return part == GASI_EVENT_LANDING
               ? "the hit has yet to land; read event.amount, or use a stage from `absorb` on"
               : "the hit is not done yet; read event.amount, or use the stage `after`";
}

size_t gasi_link_event_member(gasi_step_linker *in, const gasi_site *site, const char *name) {
    const char *cure = "only an interceptor can, at a stage before `after`";
    if (in->intercepts == GASI_A_CHANGE) {
        if (strcmp(name, "event.amount") == 0) return offsetof(gasi_passing, amount);
        cure = "of a hit or a change, only event.amount can be";
    } else if (in->intercepts == GASI_AN_APPLICATION) {
        if (strcmp(name, "event.duration") == 0) return offsetof(gasi_passing, duration);
        if (strcmp(name, "event.period") == 0) return offsetof(gasi_passing, period);
        cure = "of a whole effect, only event.duration and event.period can be; for amounts, give "
               "the interceptor a `stage` or an `attribute`";
    } else if (in->intercepts == GASI_AN_ACTIVATION) {
        cure = "an activation can only be blocked or redirected";
    }
    gasi_link_error(in->linker, site, GAS_ERROR_INVALID, "'%.*s' cannot be set here; %s",
                    GASI_SHOW(gasi_slice_of(name)), cure);
    return 0;
}

static double read_event_field(const gasi_scope *scope, const gasi_term *term) {
    const event_field *field = term->details;
    const void *member = (const char *)frame_of(scope)->event + field->offset;
    if (field->type == GASI_ACTOR_TERM) return as_number(scope, *(const gas_actor *)member);
    return field->type == GASI_CONDITION_TERM ? *(const bool *)member : *(const double *)member;
}

static double read_event_tag(const gasi_scope *scope, const gasi_term *term) {
    return gasi_tags_has(frame_of(scope)->event->tags, term->tag);
}

static double read_ability_tag(const gasi_scope *scope, const gasi_term *term) {
    const gasi_def *ability =
        gasi_def_of(scope->world->defs, GAS_KIND_ABILITY, frame_of(scope)->event->ability.id);
    return ability && gasi_tags_has(ability->tags, term->tag);
}

static bool bind_event_field(const gasi_step_linker *in, gasi_binder *binder, gasi_term *term) {
    static const gasi_input EVENT_FIELD = {"event", .read = read_event_field};
    for (const event_field *field = EVENT_FIELDS; field < EVENT_FIELDS + GASI_COUNT(EVENT_FIELDS);
         field++) {
        if (!gasi_slice_is(term->name, field->name)) continue;
        if (field->part & in->event_lacks)
            gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                                "there is no %s here: %s", field->name,
                                why_event_lacks(in, field->part));
        term->details = field;
        term->type = (uint8_t)field->type;
        gasi_bind_input(binder, term, &EVENT_FIELD);
        return true;
    }
    return false;
}

static bool skip_word(gasi_slice *name, const char *word) {
    gasi_slice rest = *name;
    gasi_slice first;
    if (!gasi_take_prefix(&rest, &first) || !gasi_slice_is(first, word)) return false;
    *name = rest;
    return true;
}

static bool bind_event_tag(gasi_binder *binder, gasi_term *term, gasi_slice tag,
                           const gasi_input *input) {
    term->tag = gasi_table_find(binder->linker->defs->tags, tag, false, NULL);
    if (term->tag.id) gasi_bind_input(binder, term, input);
    return term->tag.id;
}

static bool bind_event(gasi_step_linker *in, gasi_binder *binder, gasi_term *term,
                       gasi_term_type wanted) {
    static const gasi_input TAG = {"event", .type = GASI_CONDITION_TERM, .read = read_event_tag};
    static const gasi_input ABILITY_TAG = {"event", .type = GASI_CONDITION_TERM,
                                           .read = read_ability_tag};
    gasi_slice member = term->name;
    if (!skip_word(&member, "event")) return false;
    in->steps.reads_event = true;
    if (bind_event_field(in, binder, term)) return true;
    if (wanted == GASI_ACTOR_TERM) return false;
    /* The second makes event.Critical short for event.Event.Critical. */
    if (bind_event_tag(binder, term, member, &TAG) ||
        bind_event_tag(binder, term, term->name, &TAG))
        return true;
    if (!skip_word(&member, "ability")) return false;
    if (!bind_event_tag(binder, term, member, &ABILITY_TAG))
        gasi_refuse_tag(binder, member, term->text);
    return true;
}

/* ---- The holder's time left ---- */

static double read_remaining(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    const gas_time left = gasi_holder_of(frame_of(scope))->time_left(frame_of(scope));
    return left == GAS_FOREVER ? HUGE_VAL : gas_to_seconds(left);
}

/* As `level` does, it gives way to an attribute that is spelled otherwise. */
static bool bind_remaining(gasi_binder *binder, gasi_term *term) {
    static const gasi_input REMAINING = {"remaining", .type = GASI_NUMBER_TERM,
                                         .read = read_remaining};
    if (!gasi_slices_equal(term->name, gasi_slice_of("remaining")) &&
        !gasi_slice_is(term->name, "this.remaining"))
        return false;
    if (binder->setting->lasts)
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "nothing would test this again as time passes; give the trigger a "
                            "`kind`, such as tick");
    else
        gasi_bind_input(binder, term, &REMAINING);
    return true;
}

/* It gives way to anything of the game's that has its name. */
static bool bind_aim(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    if (!gasi_slice_is(term->name, "aim") ||
        (wanted != GASI_ACTOR_TERM && gasi_is_known_name(&binder->compiler, term->name)))
        return false;
    gasi_bind_unfollowed(binder, term, &GASI_STEPS_AIM_INPUT, wanted);
    return true;
}

/* ---- The setting ---- */

bool gasi_resolve_as(const gasi_setting *outer, gasi_binder *binder, gasi_term *term,
                     gasi_term_type wanted) {
    if (!outer->resolve) return false;
    const gasi_setting *inner = binder->setting;
    gasi_setting setting = *inner;
    setting.resolve = outer->resolve;
    setting.offer = outer->offer;
    setting.own = outer->own;
    setting.bare_actor = outer->bare_actor;
    binder->setting = &setting;
    const bool resolved = outer->resolve(binder, term, wanted);
    binder->setting = inner;
    return resolved;
}

static bool resolve(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    gasi_step_linker *in = (gasi_step_linker *)binder->setting->own;
    const gasi_cell *cell = find_cell(in, term->name);
    if (cell && (wanted != GASI_ACTOR_TERM || cell->type >= GASI_ACTOR_CELL)) {
        bind_cell(binder, term, cell);
        return true;
    }
    if (gasi_slice_is(term->name, "self")) {
        term->side = (uint8_t)in->outer.bare;
        gasi_bind_input(binder, term, &GASI_SIDE_INPUT);
        return true;
    }
    if (bind_event(in, binder, term, wanted) || gasi_resolve_as(&in->outer, binder, term, wanted) ||
        bind_remaining(binder, term) || bind_aim(binder, term, wanted))
        return true;
    /* It is of the wrong type, which the compiler reports. */
    if (cell) bind_cell(binder, term, cell);
    return cell;
}

static void offer(const gasi_setting *setting, gasi_nearest *nearest) {
    const gasi_step_linker *in = setting->own;
    offer_cells(in->locals, nearest);
    offer_cells(in->variables, nearest);
    gasi_nearest_offer(nearest, "self");
    gasi_nearest_offer(nearest, "aim");
    if (in->found) gasi_nearest_offer(nearest, "found");
    for (size_t i = 0; i < GASI_COUNT(EVENT_FIELDS); i++)
        gasi_nearest_offer(nearest, EVENT_FIELDS[i].name);
    if (in->outer.offer) in->outer.offer(&in->outer, nearest);
}

gasi_setting gasi_setting_of_steps(gasi_step_linker *in) {
    gasi_setting setting = in->outer;
    setting.resolve = resolve;
    setting.offer = offer;
    setting.own = in;
    setting.has_event = true;
    return setting;
}

const gasi_term *gasi_link_step_formula(gasi_step_linker *in, const gasi_site *site,
                                        const char *text, gasi_term_type type) {
    const gasi_setting setting = gasi_setting_of_steps(in);
    return gasi_link_formula(in->linker, site, &setting, text, type);
}

size_t gasi_length_to_comma(const char *text) {
    size_t length = 0;
    int depth = 0;
    for (bool quoted = false; text[length]; length++) {
        if (text[length] == '"') quoted = !quoted;
        if (quoted) continue;
        if (text[length] == ',' && !depth) break;
        depth += (text[length] == '(') - (text[length] == ')');
    }
    return length;
}

const gasi_term *gasi_link_place(gasi_step_linker *in, const gasi_site *site, const char *text) {
    if (text[gasi_length_to_comma(text)]) text = gasi_link_text(in->linker, "point(%s)", text);
    return gasi_link_step_formula(in, site, text, GASI_PLACE_TERM);
}
