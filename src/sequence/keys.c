#include "sequence/keys.h"

#include "schema/rows.h"

#include <gaskit/graphs.h>

#define DESC gas_wire_desc
static const gasi_key WIRE_ROWS[] = {
    {KEY(1, to), NAME, REQUIRED, SHORTHAND,
     .about = "A node, for its first input, or `node.input`."},
    {C_KEY(2, from), NAME},
    {KEY(3, delay), SECONDS, AT_LEAST(0),
     .about = "How long the signal takes. One above 0 is at least 1 ms."}};
const gasi_keys GASI_WIRE_KEYS = {TABLE("a wire", WIRE_ROWS)};
#undef DESC

#define DESC gas_node_desc
static const gasi_key NODE_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, kind), DEFINITION(NODE), SHORTHAND,
     .about = "What it does. The node's other keys are the options of this kind."},
    {C_KEY(3, options), LIST(GASI_OPTION_KEYS)},
    {KEY(4, then), LIST(GASI_WIRE_KEYS),
     .about = "The wires from its first output, or a map from each output to its wires."}};
const gasi_keys GASI_NODE_KEYS = {TABLE("a node", NODE_ROWS),
                                  .example = "{begin: {kind: start, then: door}}"};
#undef DESC

#define DESC gas_variable_desc
static const gasi_key VARIABLE_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(3, type), CHOICE("float, int, bool, vector, string, tag, actor, actors"), REQUIRED,
     SHORTHAND, .about = "What it holds."},
    {KEY(2, value), LITERAL, .fallback = "zero",
     .about = "What it starts as. An actor's name is looked up once, when the graph starts."},
    {KEY(4, external), BOOL, .about = "A graph that uses this one may bind it, under `with`."}};
static const gasi_keys VARIABLE = {TABLE("a variable", VARIABLE_ROWS), .example = "{kills: int}"};
#undef DESC

#define DESC gas_graph_desc
static const gasi_key GRAPH_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, nodes), LIST(GASI_NODE_KEYS),
     .about = "Its events, conditions and actions, by name. Saves go by these names."},
    {KEY(3, variables), LIST(VARIABLE),
     .about = "What each instance keeps. An option reads one as `$name`."}};
const gasi_keys GASI_GRAPH_KEYS = {TABLE("a graph", GRAPH_ROWS)};
#undef DESC

/* The linker checks an option's members together. */
#define DESC gas_option_desc
static const gasi_key OPTION_ROWS[] = {
    {C_KEY(1, name), TEXT},        {C_KEY(4, type)},          {C_KEY(5, kind)},
    {C_KEY(2, fallback), TEXT},    {C_KEY(3, choices), TEXT}, {C_KEY(6, list), BOOL},
    {C_KEY(7, written), BOOL},     {C_KEY(8, least)},         {C_KEY(9, most)},
    {C_KEY(0, description), TEXT}, {C_KEY(0, unit), TEXT}};
static const gasi_keys OPTION = {TABLE("an option's descriptor", OPTION_ROWS)};
#undef DESC

#define DESC gas_node_kind_desc
static const gasi_key NODE_KIND_ROWS[] = {{ENTRY_NAME(1)},
                                          {C_KEY(2, inputs), TEXT},
                                          {C_KEY(3, outputs), TEXT},
                                          {C_KEY(4, options), LIST(OPTION)},
                                          {C_KEY(5, state), STATE},
                                          {CODE(run)},
                                          {CODE(resume)},
                                          {CODE(user)},
                                          {C_KEY(0, stand_in), BOOL},
                                          {C_KEY(0, description), TEXT}};
const gasi_keys GASI_NODE_KIND_KEYS = {TABLE("a kind of node", NODE_KIND_ROWS)};
#undef DESC

const gas_option_desc GASI_AGAIN_OPTION = {
    "again", GAS_TYPE_CHOICE, .fallback = "beside", .choices = "beside, restart, ignore",
    .description = "What a signal on its first input does while it waits."};
