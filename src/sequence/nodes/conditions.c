/* Nodes that test something. A comparison fires every output that is true. */
#include "sequence/nodes/table.h"

#include <math.h>

#define COMPARISONS "less, greater, equal, at_most, at_least"

static void fire_comparisons(gas_node *node, double a, double b) {
    const bool holds[] = {isless(a, b), isgreater(a, b), a == b, a <= b, a >= b};
    for (size_t i = 0; i < GASI_COUNT(holds); i++)
        if (holds[i]) gas_node_fire(node, i);
}

static void compare(gas_node *node) {
    fire_comparisons(node, gasi_number_at(node, 0), gasi_number_at(node, 1));
}

static void answer(gas_node *node, bool yes) {
    gas_node_fire(node, !yes);
}

static void compare_bool(gas_node *node) {
    answer(node, gasi_number_at(node, 0) == gasi_number_at(node, 1));
}

static void compare_actor(gas_node *node) {
    answer(node, gas_node_read(node, 0).actor.id == gas_node_read(node, 1).actor.id);
}

typedef struct tally {
    int64_t count;
} tally;

static void counter(gas_node *node) {
    enum { TO, ADD, VARIABLE_OPTION };
    tally *state = node->state;
    const double before = gasi_is_given(node, VARIABLE_OPTION)
                              ? gasi_number_at(node, VARIABLE_OPTION)
                              : (double)state->count;
    const double count =
        node->input
            ? 0
            : fmin(fmax(before + gasi_number_at(node, ADD), -GASI_LARGEST_INT), GASI_LARGEST_INT);
    state->count = (int64_t)count;
    gasi_write_number(node, VARIABLE_OPTION, count);
    node->signal.value = count;
    if (!node->input) fire_comparisons(node, count, gasi_number_at(node, TO));
}

static void has_tags(gas_node *node) {
    const gas_actor actor = gas_node_read(node, 1).actor;
    answer(node, gas_actor_exists(node->world, actor) &&
                     gas_matches(node->world, actor, gas_node_read(node, 0).query));
}

static void in_list(gas_node *node) {
    const gas_variant list = gas_node_read(node, 0);
    const gas_actor actor = gas_node_read(node, 1).actor;
    bool found = false;
    for (size_t i = 0; i < list.count && !found; i++)
        found = list.actors[i].id == actor.id;
    answer(node, found);
}

NODE_TABLE(
    GASI_CONDITION_NODES,
    {.desc = {"gas.compare", NULL, COMPARISONS,
              OPTIONS(OPTION(FLOAT, "a", OR("$value"), ABOUT("The number to test.")),
                      OPTION(FLOAT, "b", ABOUT("What it is compared with."))),
              .run = compare,
              ABOUT("Compares two ints or floats, and fires each output that is true of `a`.")},
     .compares = true},
    {.desc = {"gas.compare_bool", NULL, "yes, no",
              OPTIONS(OPTION(BOOL, "a", ABOUT("The bool to test.")),
                      OPTION(BOOL, "b", OR("true"), ABOUT("What it is compared with."))),
              .run = compare_bool, ABOUT("Tests whether two bools are the same.")}},
    {.desc =
         {"gas.compare_actor", NULL, "same, different",
          OPTIONS(OPTION(ACTOR, "a", OR("$instigator"), ABOUT("The actor to test.")),
                  OPTION(ACTOR, "b", ABOUT("Whom it is compared with."))),
          .run = compare_actor,
          ABOUT(
              "Tests whether two actors are one. A name finds only a living actor; to know a destroyed one, keep it in a variable.")}},
    {.desc =
         {"gas.counter", "in, reset", COMPARISONS,
          OPTIONS(OPTION(INT, "to", ABOUT("What the count is compared with.")),
                  OPTION(INT, "add", OR("1"), ABOUT("What each signal adds.")),
                  VARIABLE(INT, "variable", OPTIONAL,
                           ABOUT("An int that holds the count, in place of the node."))),
          GAS_STATE_WITH(tally, GAS_FIELD(tally, count, INT)), counter,
          ABOUT(
              "Adds to a count, and then fires each output that is true of it, with the count as the value. A reset makes it 0.")},
     .compares = true},
    {.desc = {"gas.has_tags", NULL, "yes, no",
              OPTIONS(OPTION(CONDITION, "query", ABOUT("What its tags must meet.")),
                      OPTION(ACTOR, "of", OR("$instigator"), ABOUT("The actor to test."))),
              .run = has_tags,
              ABOUT("Tests an actor's tags. One that does not exist gives `no`.")}},
    {.desc = {"gas.in_list", NULL, "yes, no",
              OPTIONS(OPTION(ACTORS, "list", ABOUT("The actors to look among.")),
                      OPTION(ACTOR, "actor", OR("$instigator"), ABOUT("Whom to look for."))),
              .run = in_list, ABOUT("Tests whether an actor is in a list.")}});
