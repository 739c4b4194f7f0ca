/* A script line whose verb is an action. It is a step, with a few keys that say whom the step is
 * about and how it should turn out. */
#ifndef GASI_SCENARIO_ACTION_LINES_H
#define GASI_SCENARIO_ACTION_LINES_H

#include "scenario/script.h"

/* Reads and compiles `line->node`. False, with nothing said, if no key of it could be a verb.
 * `other_verbs` has commas between, and is for the hint after a misspelling. */
bool gasi_read_action_line(const gasi_script_reader *reader, gasi_line *line,
                           const char *other_verbs);
/* Writes an "anyOf": the line of each action. */
void gasi_describe_action_lines(gasi_schema *schema);

#endif
