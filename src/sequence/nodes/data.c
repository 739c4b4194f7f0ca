/* Nodes that work things out. One that makes a number also sends it as the signal's value. */
#include "effects/inputs.h"
#include "sequence/link/scope.h"
#include "sequence/nodes/table.h"

#include <float.h>
#include <math.h>

enum { OUT, FAILED };

static void set(gas_node *node) {
    const gas_variant value = gas_node_read(node, 1);
    gas_node_write(node, 0, &value);
    gas_node_fire(node, OUT);
}

static void link_set(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    const gas_variant *to = &node->options[1].literal;
    gasi_link_require(scope->linker, GASI_BELOW(site, "to"),
                      to->type != GAS_TYPE_STRING ||
                          gasi_slice_of(to->text).length <= GAS_MAX_STRING_BYTES,
                      "it is past the limit of 127 bytes that a variable holds");
}

static void give_number(gas_node *node, size_t into, double number) {
    if (!isfinite(number)) {
        gas_node_fire(node, FAILED);
        return;
    }
    gasi_write_number(node, into, number + 0.0);
    gasi_fire_with(node, OUT,
                   gasi_is_given(node, into) ? gasi_number_at(node, into) : number + 0.0);
}

enum { MATH_A, MATH_OP, MATH_B, MATH_INTO };

static void math(gas_node *node) {
    static const gasi_operator BY_CHOICE[] = {GASI_OP_ADD,    GASI_OP_SUBTRACT, GASI_OP_MULTIPLY,
                                              GASI_OP_DIVIDE, GASI_OP_MOD,      GASI_OP_MIN,
                                              GASI_OP_MAX};
    const gasi_operator op = BY_CHOICE[(size_t)gasi_number_at(node, MATH_OP)];
    give_number(node, MATH_INTO,
                gasi_operate(op, gasi_number_at(node, MATH_A), gasi_number_at(node, MATH_B), 0));
}

/* With no `b` it adds 0, and so sends `a` on. */
static void link_math(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    const bool adds = node->options[MATH_OP].literal.number == 0;
    gasi_link_require(scope->linker, site, adds || node->options[MATH_B].literal.given,
                      "math needs the option `b` for its `op`");
}

static void give_vector(gas_node *node, size_t into, gas_vec3 vector) {
    const bool fine = gas_vec3_is_finite(vector) && isfinite(gas_vec3_length(vector));
    if (fine) gas_node_write(node, into, &(gas_variant){.vector = vector});
    gasi_fire_with(node, fine ? OUT : FAILED, fine ? gas_vec3_length(vector) : node->signal.value);
}

static void vector_math(gas_node *node) {
    const double scale = gasi_number_at(node, 2);
    give_vector(node, 3,
                gas_vec3_add_scaled(gas_node_read(node, 0).vector, gas_node_read(node, 1).vector,
                                    fabs(scale) <= FLT_MAX ? (float)scale : NAN));
}

static void random_number(gas_node *node) {
    enum { FROM, TO, WHOLE, INTO };
    const gasi_variable *into = gasi_inside(node)->node->options[INTO].variable;
    const bool whole = gasi_number_at(node, WHOLE) != 0 || (into && into->type == GAS_TYPE_INT);
    const double from = whole ? ceil(gasi_number_at(node, FROM)) : gasi_number_at(node, FROM);
    const double span = (whole ? floor(gasi_number_at(node, TO)) : gasi_number_at(node, TO)) - from;
    const double part = gas_node_random(node) * (span + whole);
    give_number(node, INTO, span < 0 ? NAN : from + (whole ? floor(part) : part));
}

static void link_random(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    const gasi_operand *from = &node->options[0];
    const gasi_operand *to = &node->options[1];
    gasi_link_require(scope->linker, site,
                      from->source != GASI_LITERAL || to->source != GASI_LITERAL ||
                          from->literal.number <= to->literal.number,
                      "its `from` is above its `to`");
}

static void read_attribute(gas_node *node) {
    enum { ATTRIBUTE, OF, BASE, INTO };
    const gasi_input *input =
        gasi_number_at(node, BASE) != 0 ? &GASI_BASE_INPUT : &GASI_CURRENT_INPUT;
    give_number(node, INTO,
                gasi_read_attribute_input(node->world, input, gas_node_read(node, OF).actor,
                                          (gas_attribute){gas_node_read(node, ATTRIBUTE).id}));
}

static void read_position(gas_node *node) {
    const gasi_actor *actor = gasi_actor_of(node->world, gas_node_read(node, 0).actor);
    const gasi_component *component = actor ? gasi_component_of(node->world, actor) : NULL;
    const bool placed = component && component->placed;
    if (placed) gas_node_write(node, 1, &(gas_variant){.vector = component->placement.position});
    gas_node_fire(node, placed ? OUT : FAILED);
}

static void change_list(gas_node *node) {
    enum { ADD, REMOVE, CLEAR };
    const gas_variant list = gas_node_read(node, 0);
    const gas_variant given = gas_node_read(node, 1);
    gas_actor *actors =
        gasi_brief_scratch(node->world, (list.count + given.count + 1) * sizeof *actors);
    if (!actors) return;
    size_t count = 0;
    for (size_t i = 0; i < given.count; i++)
        gasi_actor_of(node->world, given.actors[i])->marked = node->input == REMOVE;
    for (size_t i = 0; i < list.count && node->input != CLEAR; i++)
        if (!gasi_actor_of(node->world, list.actors[i])->marked) actors[count++] = list.actors[i];
    for (size_t i = 0; i < given.count; i++) {
        gasi_actor_of(node->world, given.actors[i])->marked = false;
        if (node->input == ADD) actors[count++] = given.actors[i];
    }
    gas_node_write(node, 0, &(gas_variant){.actors = actors, .count = count});
    gasi_fire_with(node, OUT, (double)gas_node_read(node, 0).count);
}

static void link_change_list(gasi_graph_scope *scope, const gasi_site *site,
                             gasi_graph_node *node) {
    const gasi_variable *list = node->options->variable;
    gasi_link_require(scope->linker, GASI_BELOW(site, "list"),
                      !list || list->type == GAS_TYPE_ACTORS,
                      "that variable holds one actor, where a list of actors is needed");
}

static void read_list(gas_node *node) {
    enum { LIST, PICK, INDEX, INTO, COUNT };
    enum { FIRST, LAST, AT_RANDOM };
    const gas_variant list = gas_node_read(node, LIST);
    const double count = (double)list.count;
    const double pick = gasi_number_at(node, PICK);
    const double place = gasi_is_given(node, INDEX) ? gasi_number_at(node, INDEX)
                         : pick == FIRST            ? 0
                         : pick == LAST             ? count - 1
                                                    : floor(gas_node_random(node) * count);
    const bool found = place >= 0 && place < count;
    if (found) node->signal.instigator = list.actors[(size_t)place];
    gas_node_write(node, INTO,
                   &(gas_variant){.actor = found ? node->signal.instigator : (gas_actor){0}});
    gasi_write_number(node, COUNT, count);
    gasi_fire_with(node, !found, count);
}

/* The log's words, if the definitions hold them in one piece. Otherwise NULL. */
static const char *constant_text(const gasi_graph_node *node) {
    if (!node->more_count) return "";
    const gasi_operand *first = node->more;
    if (node->more_count > 1 || first->source != GASI_LITERAL) return NULL;
    return first->literal.type == GAS_TYPE_STRING ? first->literal.text : NULL;
}

static void log_text(gas_node *node) {
    gasi_node_call *call = gasi_inside(node);
    const char *constant = constant_text(call->node);
    char text[1024];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    for (size_t i = 0; !constant && i < call->node->more_count; i++) {
        const gas_variant part = gasi_read_operand(call, &call->node->more[i]);
        gasi_write_variant(&writer, node->world, &part);
    }
    gasi_publish(
        node->world, call->actor,
        &(gas_notice){
            GAS_NOTICE_LOGGED, .reason = !constant, .source = node->signal.instigator,
            .graph = {call->instance
                          ? gasi_graph_def_of(node->world, &call->instance->record)->def.handle
                          : 0},
            .text = constant ? constant : text, .value = node->signal.value});
    gas_node_fire(node, OUT);
}

/* "{name}" stands for a variable, and "{{" for a brace. */
static void link_log(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    gasi_linker *linker = scope->linker;
    const char *text = node->options->source == GASI_LITERAL ? node->options->literal.text : "";
    size_t most = 1;
    for (const char *brace = text; (brace = strchr(brace, '{')); brace++)
        most += 2;
    site = GASI_BELOW(site, "text");
    node->more =
        gasi_link_require(linker, site, strlen(text) <= 1000, "it is past the limit of 1,000 bytes")
            ? gasi_link_take(linker, most, sizeof *node->more)
            : NULL;
    if (node->more && node->options->source != GASI_LITERAL)
        node->more[node->more_count++] = *node->options;
    while (node->more && *text) {
        const size_t plain = strcspn(text, "{");
        const bool doubled = text[plain] && text[plain + 1] == '{';
        node->more[node->more_count++].literal = (gas_variant){
            GAS_TYPE_STRING, .text = gasi_link_text(linker, "%.*s", (int)(plain + doubled), text)};
        text += plain + (doubled ? 2 : 0);
        if (doubled || !*text) continue;
        const size_t length = strcspn(text, "}");
        if (!gasi_link_require(linker, site, text[length], "a { has no }; write {{ for a brace"))
            return;
        node->more[node->more_count++] = gasi_link_reference(
            scope, site, gasi_trim((gasi_slice){text + 1, length - 1}), "; write {{ for a brace");
        text += length + 1;
    }
}

#define INTO(type) VARIABLE(type, "into", OPTIONAL, ABOUT("Gets the result."))
#define OF OPTION(ACTOR, "of", OR("$instigator"), ABOUT("The actor to read."))

NODE_TABLE(
    GASI_DATA_NODES,
    {{"gas.set",
      OPTIONS(VARIABLE(ANY, "variable", ABOUT("The one to set.")),
              OPTION(ANY, "to", ABOUT("Its new value, of its own type."))),
      .run = set, ABOUT("Sets a variable.")},
     .link = link_set},
    {.desc = {"gas.math", NULL, "out, failed",
              OPTIONS(OPTION(FLOAT, "a", OR("$value"),
                             ABOUT("The first number, or a whole formula.")),
                      OPTION(CHOICE, "op", OR("add"),
                             .choices = "add, subtract, multiply, divide, remainder, min, max",
                             ABOUT("The operation. A remainder has the sign of `a`.")),
                      OPTION(FLOAT, "b", OPTIONAL,
                             ABOUT("The second number. Without it, the result is `a`.")),
                      INTO(FLOAT)),
              .run = math, ABOUT("Works out `a`, or does an operation on `a` and `b`.")},
     .link = link_math},
    {.desc = {"gas.vector_math", NULL, "out, failed",
              OPTIONS(OPTION(VECTOR, "a", OPTIONAL,
                             ABOUT("The vector to add to. By default it is zero.")),
                      OPTION(VECTOR, "b", ABOUT("The vector to scale and add.")),
                      OPTION(FLOAT, "scale", OR("1"), ABOUT("Multiplies `b`.")), INTO(VECTOR)),
              .run = vector_math,
              ABOUT("Works out `a` + `b` * `scale`. The value is the length of that.")}},
    {.desc =
         {"gas.random", NULL, "out, failed",
          OPTIONS(
              OPTION(FLOAT, "from", OR("0"), ABOUT("The low end.")),
              OPTION(FLOAT, "to", OR("1"), ABOUT("The high end.")),
              OPTION(
                  BOOL, "whole", OR("false"),
                  ABOUT(
                      "It draws a whole number, and includes both ends. So it does if `into` is an int.")),
              INTO(FLOAT)),
          .run = random_number, ABOUT("Draws a number, evenly from a range.")},
     .link = link_random},
    {.desc = {"gas.read_attribute", NULL, "out, failed",
              OPTIONS(DEFINITION(ATTRIBUTE, "attribute", ABOUT("What to read.")), OF,
                      OPTION(BOOL, "base", OR("false"),
                             ABOUT("It reads the base, without the modifiers of lasting effects.")),
                      INTO(FLOAT)),
              .run = read_attribute, ABOUT("Reads an attribute. It fails if the actor lacks it.")}},
    {.desc = {"gas.read_position", NULL, "out, failed",
              OPTIONS(OF, VARIABLE(VECTOR, "into", ABOUT("A vector that gets the position."))),
              .run = read_position,
              ABOUT("Reads where an actor is. It fails if the actor has no place.")}},
    {.desc = {"gas.change_list", "add, remove, clear",
              OPTIONS(VARIABLE(ACTORS, "list", ABOUT("The one to change.")),
                      OPTION(ACTORS, "actors", OR("$instigator"), ABOUT("Whom to add or remove."))),
              .run = change_list, ABOUT("Changes a list of actors. The value is its new length.")},
     .link = link_change_list},
    {.desc =
         {"gas.read_list", NULL, "out, failed",
          OPTIONS(OPTION(ACTORS, "list", ABOUT("The actors to pick from.")),
                  OPTION(CHOICE, "pick", OR("first"), .choices = "first, last, random",
                         ABOUT("Which one, unless `index` is given.")),
                  OPTION(INT, "index", OPTIONAL, A_COUNT,
                         ABOUT("The place of the one to pick. The first is 0.")),
                  INTO(ACTOR),
                  VARIABLE(INT, "count", OPTIONAL, ABOUT("An int that gets the list's length."))),
          .run = read_list,
          ABOUT(
              "Picks an actor from a list, who becomes the instigator. The value is the list's length. It fails if there is no such actor.")}},
    {{"gas.log",
      OPTIONS(OPTION(STRING, "text",
                     ABOUT("What it says. `{name}` is a variable, and `{{` a brace."))),
      .run = log_text, ABOUT("Gives the host a `LOGGED` notice.")},
     .link = link_log});
