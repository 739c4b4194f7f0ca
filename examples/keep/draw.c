/* Plays the level's scenario, and draws what the hero sees: keep [PICTURE.svg]
 *
 * The level needs none of this. It stands in for an engine, and asks the library for every pose,
 * wall and view. A line of the scenario that ends in "# Picture: ..." gets a panel. */
#include "stage.h"

#include <gaskit/scenario.h>

#include <string.h>

#define LEVEL EXAMPLES_FOLDER "/keep/keep.yaml"

/* False if that line of the level has none. */
static bool read_caption(uint32_t line, char *caption, size_t size) {
    static const char MARK[] = "# Picture: ";
    char text[512] = "";
    FILE *file = fopen(LEVEL, "r");
    if (!file) return false;
    while (line && fgets(text, sizeof text, file))
        line--;
    (void)fclose(file);
    const char *mark = strstr(text, MARK);
    if (!mark) return false;
    mark += strlen(MARK);
    (void)snprintf(caption, size, "%.*s", (int)strcspn(mark, "\r\n"), mark);
    return true;
}

static void draw_view(gas_world *world, const gas_view *view, uint32_t line, void *user) {
    char caption[128];
    if (!read_caption(line, caption, sizeof caption)) return;
    begin_panel(user, view, caption);
    draw_stage(user, world);
    end_panel(user, gas_view_number(view, "gloom"), gas_view_number(view, "bars"));
}

static void print_problem(const gas_problem *problem, void *user) {
    (void)user;
    (void)fprintf(stderr, "%s\n", problem->text);
}

int main(int argc, char **argv) {
    static canvas picture;
    const gas_reporter printing = {print_problem, NULL};
    gas_defs *defs = gas_defs_create(&(gas_defs_desc){.reporter = printing}, NULL);
    gas_scenario *scenario = gas_load_scenario(defs, LEVEL, NULL, NULL);
    const gas_play_desc play = {.reporter = printing, .user = &picture, .on_view = draw_view};
    const bool played = scenario && gas_defs_freeze(defs) == GAS_OK &&
                        open_canvas(&picture, argc > 1 ? argv[1] : "keep.svg") &&
                        gas_play_scenario(scenario, &play, NULL, NULL) == GAS_OK;
    const bool drawn = close_canvas(&picture);
    gas_scenario_destroy(scenario);
    gas_defs_destroy(defs);
    return played && drawn ? 0 : 1;
}
