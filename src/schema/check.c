/* What each row allows: the check of a descriptor, and the words for what was expected. */
#include "core/fields.h"
#include "schema/keys.h"

#include <gaskit/scalars.h>

#include <float.h>
#include <math.h>

static bool has_range(const gasi_key *key) {
    return key->least != 0 || key->most != 0;
}

static bool is_in_seconds(const gasi_key *key) {
    return key->unit && strcmp(key->unit, "seconds") == 0;
}

bool gasi_is_in_range(const gasi_key *key, double number) {
    if (!has_range(key)) return isfinite(number);
    /* A program that writes files may leave a time a hair below 0, which rounds to it. */
    if (number < 0 && is_in_seconds(key) && gas_seconds(number) == 0) number = 0;
    if (key->or_zero && number == 0) return true;
    if (key->above_least && number == key->least) return false;
    return number >= key->least && number <= key->most;
}

bool gasi_find_choice(const gasi_key *key, const char *word, unsigned *place) {
    unsigned index = 0;
    for (gasi_slice list = gasi_list_of(key->choices), choice; gasi_list_next(&list, &choice);
         index++) {
        if (!choice.length || !gasi_slice_is(choice, word)) continue;
        *place = index;
        return true;
    }
    return false;
}

/* ---- Words ---- */

static bool ends_with_time(const gasi_key *key) {
    return is_in_seconds(key) && key->most == gas_to_seconds(GAS_TIME_MAX);
}

static void write_range(gasi_writer *writer, const gasi_key *key) {
    if (!has_range(key)) return;
    const bool is_open = key->most == DBL_MAX;
    gasi_write(writer, " %s %s", key->above_least ? "above" : "from", GASI_NUMBER(key->least));
    if (!is_open)
        gasi_write(writer, " %s %s", key->above_least ? "and up to" : "to",
                   ends_with_time(key) ? "51 years" : GASI_NUMBER(key->most));
    if (is_open && !key->above_least) gasi_write(writer, " up");
}

static void write_choices(gasi_writer *writer, const char *choices) {
    const char *before = "one of ";
    for (gasi_slice list = gasi_list_of(choices), choice; gasi_list_next(&list, &choice);) {
        if (!choice.length) continue;
        gasi_write(writer, "%s%.*s", before, GASI_SHOW(choice));
        before = ", ";
    }
}

static const char *noun_for(const gasi_key *key) {
    if (key->noun) return key->noun;
    switch (key->type) {
    case GASI_KEY_BOOL:
        return "true or false";
    case GASI_KEY_INTEGER:
        return "a whole number";
    case GASI_KEY_NUMBER:
    case GASI_KEY_TIME:
        if (is_in_seconds(key)) return "seconds";
        return has_range(key) ? "a number" : "a finite number, such as 1.5";
    case GASI_KEY_ANGLE:
        return "degrees";
    case GASI_KEY_VECTOR:
        return "three numbers, as [x, y, z]";
    case GASI_KEY_ROTATION:
        return "a rotation, as [x, y, z, w] or {axis: [x, y, z], degrees: 90}";
    case GASI_KEY_TEXT:
        return "text";
    case GASI_KEY_LITERAL:
        return "a value";
    case GASI_KEY_TAG:
        return key->several ? "tags" : "a tag";
    case GASI_KEY_FORMULA:
        return "a formula";
    case GASI_KEY_CONDITION:
        return "a condition";
    default:
        if (key->keys && !gasi_key_is_string(key)) return key->keys->what;
        return key->several ? "names" : "a name";
    }
}

void gasi_write_expected(gasi_writer *writer, const gasi_key *key) {
    if (key->keys && is_in_seconds(key))
        gasi_write(writer, "seconds%s", key->words ? ", " : " or ");
    if (key->type == GASI_KEY_CHOICE)
        write_choices(writer, key->choices);
    else
        gasi_write(writer, "%s", noun_for(key));
    if (key->type >= GASI_KEY_INTEGER && key->type <= GASI_KEY_ANGLE) write_range(writer, key);
    for (const gasi_word *word = key->words; word && word->name; word++)
        gasi_write(writer, "%s`%s`", word[1].name ? ", " : " or ", word->name);
}

/* ---- Checks ---- */

typedef struct checker {
    bool (*report)(const gasi_key_fault *fault, void *user);
    void *user;
} checker;

static gasi_step_on refuse(const checker *check, const gasi_visit *at, gasi_key_fault fault,
                           const char *format, ...) GASI_PRINTF(4, 5);
static gasi_step_on refuse(const checker *check, const gasi_visit *at, gasi_key_fault fault,
                           const char *format, ...) {
    char key[1024];
    gasi_writer path = gasi_writer_on(key, sizeof key);
    gasi_write_path(&path, at);
    fault.key = key;

    char message[256];
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(message, sizeof message, format, arguments);
    va_end(arguments);
    fault.message = message;
    return check->report(&fault, check->user) ? GASI_PASS_OVER : GASI_STOP_WALKING;
}

/* A time just past the last one would otherwise be rounded to the same seconds. */
static double seconds_of(gas_time time) {
    const double seconds = gas_to_seconds(time);
    return time > GAS_TIME_MAX ? nextafter(seconds, INFINITY) : seconds;
}

/* As a file would give it. */
static double number_at(const gasi_key *key, const void *member) {
    if (key->type == GASI_KEY_TIME) return seconds_of(*(const gas_time *)member);
    if (key->type == GASI_KEY_INTEGER && key->least < 0) return *(const int32_t *)member;
    if (key->type == GASI_KEY_INTEGER) return (double)gasi_read_bits(member, key->size);
    if (key->type == GASI_KEY_NUMBER && key->size == sizeof(double)) return *(const double *)member;
    return *(const float *)member;
}

/* A float or an angle that was written as one end of the range may have been rounded past it. */
static bool is_rounded_end(const gasi_key *key, double held) {
    if (key->type == GASI_KEY_ANGLE)
        return held == GAS_DEGREES(key->least) || held == GAS_DEGREES(key->most);
    if (key->type == GASI_KEY_INTEGER || key->size == sizeof(double)) return false;
    return held == (float)key->least || (key->most <= FLT_MAX && held == (float)key->most);
}

static gasi_step_on check_number(const checker *check, const gasi_visit *visit,
                                 const void *member) {
    const gasi_key *key = visit->key;
    const double held = number_at(key, member);
    const double number = key->type == GASI_KEY_ANGLE ? held / GAS_DEGREES(1) : held;
    if (number == 0 || gasi_is_in_range(key, number) || is_rounded_end(key, held))
        return GASI_GO_IN;

    gasi_key_fault fault = {.status = GAS_ERROR_BAD_NUMBER};
    if (key->most_is_limit && number > key->most) fault.status = GAS_ERROR_LIMIT;
    if (!isfinite(number)) return refuse(check, visit, fault, "it is not finite");
    char range[100];
    gasi_writer writer = gasi_writer_on(range, sizeof range);
    write_range(&writer, key);
    const bool has_unit =
        (key->type == GASI_KEY_TIME && !ends_with_time(key)) || key->type == GASI_KEY_ANGLE;
    return refuse(check, visit, fault, "it %s %s; it must be%s%s%s",
                  key->type == GASI_KEY_VECTOR ? "has the coordinate" : "is",
                  gasi_format_number(number, 6).text, range, has_unit ? " " : "",
                  has_unit ? key->unit : "");
}

static gasi_step_on check_floats(const checker *check, const gasi_visit *visit) {
    gasi_step_on next = GASI_GO_IN;
    for (size_t i = 0; i < visit->size / sizeof(float) && next == GASI_GO_IN; i++)
        next = check_number(check, visit, (const float *)visit->member + i);
    return next;
}

static gasi_key_fault unreadable(gas_status status) {
    return (gasi_key_fault){.status = status, .is_unreadable = true};
}

static gasi_step_on check_choice(const checker *check, const gasi_visit *visit) {
    int choice;
    memcpy(&choice, visit->member, sizeof choice);
    if (!choice) return GASI_GO_IN;
    const gasi_key *key = visit->key;
    const size_t count = key->choices ? gasi_list_count(key->choices) : (size_t)key->most + 1;
    if ((size_t)choice < count) return GASI_GO_IN;
    return refuse(check, visit, unreadable(GAS_ERROR_INVALID),
                  "it is %d, which is not one of its enum's values", choice);
}

static gasi_step_on check_list(const checker *check, const gasi_visit *visit) {
    gasi_items list;
    memcpy(&list, visit->member, sizeof list);
    const double most = visit->key->most;
    if (most != 0 && (double)list.count > most)
        return refuse(check, visit, unreadable(GAS_ERROR_LIMIT),
                      "it has %zu items, past the limit of %s", list.count, GASI_NUMBER(most));
    if (list.count && !list.items)
        return refuse(check, visit, unreadable(GAS_ERROR_NULL), "it has a count but no items");
    return visit->key->checked_apart ? GASI_PASS_OVER : GASI_GO_IN;
}

static bool is_missing(const gasi_visit *visit) {
    const gasi_key *key = visit->key;
    const bool can_be_absent = key->type == GASI_KEY_OPAQUE || key->type >= GASI_KEY_TEXT;
    return key->required && can_be_absent &&
           !gasi_has_key(key, (const char *)visit->member - key->offset);
}

static gasi_step_on check_visit(const gasi_visit *visit, void *user) {
    const checker *check = user;
    const gasi_key *key = visit->key;
    if (visit->is_item) return GASI_GO_IN;
    if (is_missing(visit))
        return refuse(check, visit->parent, (gasi_key_fault){.status = GAS_ERROR_INVALID},
                      "it needs `%s`", key->name);
    switch (key->type) {
    case GASI_KEY_CHOICE:
        return check_choice(check, visit);
    case GASI_KEY_INTEGER:
    case GASI_KEY_NUMBER:
    case GASI_KEY_TIME:
    case GASI_KEY_ANGLE:
        return check_number(check, visit, visit->member);
    case GASI_KEY_VECTOR:
    case GASI_KEY_ROTATION:
        return check_floats(check, visit);
    case GASI_KEY_LIST:
        return check_list(check, visit);
    default:
        return GASI_GO_IN;
    }
}

void gasi_find_key_faults(const gasi_keys *keys, const void *desc,
                          bool (*report)(const gasi_key_fault *fault, void *user), void *user) {
    gasi_walk_desc(keys, desc, check_visit, &(checker){report, user});
}

static bool keep_first_fault(const gasi_key_fault *fault, void *error) {
    gasi_set_error(error, fault->status, "%s%s%s", fault->key, *fault->key ? ": " : "",
                   fault->message);
    return false;
}

gas_status gasi_check_keys(const gasi_keys *keys, const void *desc, gas_error *error) {
    gas_error first;
    first.status = GAS_OK;
    gasi_find_key_faults(keys, desc, keep_first_fault, &first);
    if (error && first.status != GAS_OK) *error = first;
    return first.status;
}
