/* Nodes that test something. A comparison fires every output that is true. */
#include "sequence/nodes/table.h"

#define COMPARISONS "less, greater, equal, at_most, at_least"

static void fire_comparisons(gas_node *node, double a, double b) {
    static const gas_comparison BY_OUTPUT[] = {GAS_BELOW, GAS_ABOVE, GAS_EQUAL, GAS_AT_MOST,
                                               GAS_AT_LEAST};
    for (size_t i = 0; i < GASI_COUNT(BY_OUTPUT); i++)
        if (gasi_compare(a, BY_OUTPUT[i], b)) gas_node_fire(node, i);
}

static void compare(gas_node *node) {
    fire_comparisons(node, gasi_number_at(node, 0), gasi_number_at(node, 1));
}

static void answer(gas_node *node, bool yes) {
    gas_node_fire(node, !yes);
}

static void compare_bool(gas_node *node) {
    answer(node, gasi_compare(gasi_number_at(node, 0), GAS_EQUAL, gasi_number_at(node, 1)));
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
    const double sum =
        node->input ? 0 : gasi_operate(GASI_OP_ADD, before, gasi_number_at(node, ADD), 0);
    const double count = gasi_operate(GASI_OP_CLAMP, sum, -GASI_LARGEST_INT, GASI_LARGEST_INT);
    state->count = (int64_t)count;
    gasi_write_number(node, VARIABLE_OPTION, count);
    node->signal.value = count;
    if (!node->input) fire_comparisons(node, count, gasi_number_at(node, TO));
}

static void has_tags(gas_node *node) {
    enum { QUERY, OF };
    gasi_actor *tested = gasi_actor_of(node->world, gas_node_read(node, OF).actor);
    answer(node, gasi_meets_option(gasi_inside(node), QUERY, tested));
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
              OPTIONS(OPTION(BOOL, "a", ABOUT("The bool or the condition to test.")),
                      OPTION(BOOL, "b", OR("true"), ABOUT("What it is compared with."))),
              .run = compare_bool,
              ABOUT("Tests whether two bools are the same. With `a` alone, it branches on that.")}},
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
    {.desc =
         {"gas.has_tags", NULL, "yes, no",
          OPTIONS(OPTION(CONDITION, "query", ABOUT("What the actor must meet.")),
                  OPTION(ACTOR, "of", OR("$instigator"), ABOUT("The actor to test."))),
          .run = has_tags,
          ABOUT(
              "Tests an actor on a condition. If that has a bare tag or attribute, one that does not exist gives `no`.")}},
    {.desc = {"gas.in_list", NULL, "yes, no",
              OPTIONS(OPTION(ACTORS, "list", ABOUT("The actors to look among.")),
                      OPTION(ACTOR, "actor", OR("$instigator"), ABOUT("Whom to look for."))),
              .run = in_list, ABOUT("Tests whether an actor is in a list.")}});
