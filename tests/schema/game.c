/* A game with a node, a body and a function of its own. With no argument it prints its schema, and
 * with one it loads that file. */
#include <gaskit/content.h>
#include <gaskit/gaskit.h>

#include <stdio.h>

static void pass_on(gas_node *node) {
    gas_node_fire(node, 0);
}

static void end_at_once(gas_activation *act) {
    gas_end(act);
}

static double seven(gas_rule *rule) {
    (void)rule;
    return 7;
}

static void define_code(gas_defs *defs) {
    gas_define_node_kind(
        defs, &(gas_node_kind_desc){
                  "rumble", .run = pass_on, .description = "Shakes the \"pad\" </script>.",
                  .options =
                      GAS_NODE_OPTIONS({"strength", GAS_TYPE_FLOAT, .least = 0.5, .most = 2,
                                        .description = "How hard.", .unit = "newtons"},
                                       {"motor", GAS_TYPE_CHOICE, .fallback = "both",
                                        .choices = "both, left, right", .description = "Which."})});
    gas_define_body(defs,
                    &(gas_body_desc){"Grapple", .needs_numbers = "reach", .activate = end_at_once,
                                     .description = "Pulls the owner along a rope."});
    gas_define_function(defs, &(gas_function_desc){"Luck", .compute = seven});
}

int main(int count, char **words) {
    gas_error error = {0};
    gas_defs *defs = gas_defs_create(NULL, &error);
    define_code(defs);
    gas_blob schema = {0};
    const gas_status status = count > 1 ? gas_load_content(defs, words[1], NULL, &error)
                                        : gas_content_schema(defs, NULL, &schema, &error);
    if (schema.size) (void)fwrite(schema.data, 1, schema.size, stdout);
    (void)fputs(error.message, stderr);
    gas_blob_free(&schema);
    gas_defs_destroy(defs);
    return status == GAS_OK ? 0 : 2;
}
