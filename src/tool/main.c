/* The command line. */
#include "tool/tool.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    const char *name;
    const char *value; /* NULL for a flag. */
    const char *help;  /* NULL for one that is not for users. */
} OPTIONS[OPTION_COUNT] = {
    [OPTION_QUERY] = {"--query", "TEXT", "keep the tags that match, as 'State & !State.Dead'"},
    [OPTION_INTERPOLATION] = {"--interpolation", "NAME", "of a table: linear, step or cubic"},
    [OPTION_ALLOW_NATIVE] = {"--allow-native", NULL,
                             "stand in for C functions, bodies, nodes and actions, unchecked"},
    [OPTION_PLUGIN] = {"--plugin", "LIBRARY", "load the game's C from this shared library"},
    [OPTION_TOGETHER] = {"--together", NULL, "load the files as one game, not one by one"},
    [OPTION_JSON] = {"--json", NULL, "print a JSON object a line, and a summary last"},
    [OPTION_SEED] = {"--seed", "N", "seed the random numbers (0)"},
    [OPTION_STEP] = {"--step", "S", "slice each advance into steps of S seconds"},
    [OPTION_HASH] = {"--hash", NULL, "print the final state's hash as the last line"},
    [OPTION_SYNC_TEST] = {"--sync-test", NULL, "do each line, roll back, do it again, and compare"},
    [OPTION_VIA_SAVE] = {"--via-save", NULL,
                         "move to a fresh world through a save after each line"},
    [OPTION_VIA_NETWORK] = {"--via-network", NULL,
                            "play through a server and clients, over lossy links"},
    [OPTION_PLAYERS] = {"--players", "N", "share the actors among this many clients (4)"},
    [OPTION_LOAD] = {"--load", "F", "start from this save, and find the actors there by name"},
    [OPTION_DROP_UNKNOWN] = {"--drop-unknown", NULL,
                             "drop what the save has and the content lacks"},
    [OPTION_SAVE] = {"--save", "F", "write the final state"},
    [OPTION_REPORT] = {"--report", "F.html", "write the fight as a page"},
    [OPTION_EXPLAIN] = {"--explain", NULL, "log each formula with its inputs filled in"},
    [OPTION_TRACE] = {"--trace", NULL, "log each step and trigger with its values"},
    [OPTION_QUIET] = {"--quiet", NULL, "print no log"},
    [OPTION_RUNS] = {"--runs", "N", "how many seeds to play (1000)"},
    [OPTION_FIRST_SEED] = {"--seed", "N", "the first of them (0)"},
    [OPTION_PART] = {"--part", "K/N", "play only this share of them, for gaskit merge"},
    [OPTION_THREADS] = {"--threads", "N", "how many to use (one for each core)"},
    [OPTION_CSV] = {"--csv", NULL, "print a row for each statistic"},
    [OPTION_JSON_RESULTS] = {"--json", NULL, "print one JSON object, which gaskit merge reads"},
    [OPTION_PREFIX] = {"--prefix", "NAME", "start each identifier with this (game)"},
    [OPTION_CLIP] = {"--clip", "NAME", "or a glTF file's index; without it, the rest pose"},
    [OPTION_TIME] = {"--time", "T", "in seconds (0)"},
    [OPTION_SKELETON] = {"--skeleton", "NAME",
                         "of a content file, if not the clip's or the only one"},
    [OPTION_JOINTS] = {"--joints", "A,B", "print these joints or sockets, in this order"},
    [OPTION_PORT] = {"--port", "N", "listen on this port of 127.0.0.1, or with 0 on any (7457)"},
    [OPTION_NO_OPEN] = {"--no-open", NULL, "print the address, and open no browser"},
    [OPTION_WORKER] = {"--worker", NULL, NULL}};

#define TAKES(option) ((uint64_t)1 << OPTION_##option)

typedef struct command {
    const char *name;
    const char *operands;
    size_t least;
    size_t most;
    uint64_t options;
    tool_command *run;
    const char *help;
} command;

static const command COMMANDS[] = {
    {"check", "PATH...", 1, SIZE_MAX, TAKES(ALLOW_NATIVE) | TAKES(PLUGIN) | TAKES(TOGETHER),
     tool_check, "Validates content files, or the folders that hold them."},
    {"run", "FILE", 1, 1,
     TAKES(JSON) | TAKES(SEED) | TAKES(STEP) | TAKES(HASH) | TAKES(SYNC_TEST) | TAKES(VIA_SAVE) |
         TAKES(VIA_NETWORK) | TAKES(PLAYERS) | TAKES(LOAD) | TAKES(DROP_UNKNOWN) | TAKES(SAVE) |
         TAKES(REPORT) | TAKES(EXPLAIN) | TAKES(TRACE) | TAKES(QUIET) | TAKES(ALLOW_NATIVE) |
         TAKES(PLUGIN),
     tool_run, "Plays a scenario and prints its combat log."},
    {"sim", "FILE", 1, 1,
     TAKES(RUNS) | TAKES(FIRST_SEED) | TAKES(PART) | TAKES(THREADS) | TAKES(CSV) |
         TAKES(JSON_RESULTS) | TAKES(PLUGIN),
     tool_sim, "Plays a scenario's fight with many seeds, and prints statistics."},
    {"merge", "FILE...", 1, SIZE_MAX, TAKES(CSV) | TAKES(JSON_RESULTS), tool_merge,
     "Joins the JSON results of simulations of different seeds."},
    {"edit", "PATH", 1, 1, TAKES(PORT) | TAKES(NO_OPEN) | TAKES(WORKER) | TAKES(PLUGIN), tool_edit,
     "Opens a content file, or a folder of them, in the editor."},
    {"schema", "", 0, 0, TAKES(ALLOW_NATIVE) | TAKES(PLUGIN), tool_schema,
     "Prints a JSON Schema of content files, for an editor."},
    {"tags", "FILE...", 1, SIZE_MAX, TAKES(QUERY), tool_tags,
     "Lists every tag, parents included, sorted."},
    {"curve", "FILE ROW X", 3, 3, TAKES(INTERPOLATION), tool_curve, "Prints a curve's value at X."},
    {"header", "FILE...", 1, SIZE_MAX, TAKES(PREFIX), tool_header,
     "Prints a C header of the content's names."},
    {"graph", "FILE NAME", 2, 2, 0, tool_graph, "Prints a trigger graph as Graphviz dot."},
    {"pose", "FILE", 1, 1, TAKES(CLIP) | TAKES(TIME) | TAKES(SKELETON) | TAKES(JOINTS), tool_pose,
     "Prints each joint of a glTF or content file: its number, position, X axis and name."}};

int tool_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fflush(stdout);
    (void)fputs("gaskit: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    return TOOL_BAD_INPUT;
}

static void print_command(FILE *out, const command *which) {
    (void)fprintf(out, "gaskit %s%s%s\n  %s\n", which->name, *which->operands ? " " : "",
                  which->operands, which->help);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (which->options >> i & 1 && OPTIONS[i].help)
            (void)fprintf(out, "    %s %-*s %s\n", OPTIONS[i].name,
                          20 - (int)strlen(OPTIONS[i].name),
                          OPTIONS[i].value ? OPTIONS[i].value : "", OPTIONS[i].help);
}

static void print_usage(FILE *out) {
    (void)fputs("Usage:\n\n", out);
    for (size_t i = 0; i < GASI_COUNT(COMMANDS); i++)
        print_command(out, &COMMANDS[i]);
    (void)fputs("gaskit --version\n\nIt exits with 0 for success, 1 for a failed expectation, and "
                "2 for bad input.\n",
                out);
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* Moves `*words` past the option and its value. */
static int read_option(const command *which, char ***words, tool_arguments *arguments) {
    const char *word = *(*words)++;
    const size_t length = strcspn(word, "=");
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (!(which->options >> i & 1) || strlen(OPTIONS[i].name) != length ||
            strncmp(word, OPTIONS[i].name, length) != 0)
            continue;
        if (!OPTIONS[i].value && word[length])
            return tool_error("%s takes no value", OPTIONS[i].name);
        if (OPTIONS[i].value && !word[length] && !**words)
            return tool_error("%s needs a value", word);
        if (i == OPTION_PLUGIN && arguments->options[i])
            return tool_error("there can be only one --plugin; have one library call the others");
        arguments->options[i] = !OPTIONS[i].value ? ""
                                : word[length]    ? word + length + 1
                                                  : *(*words)++;
        return TOOL_OK;
    }
    return tool_error("%s has no option %s; see gaskit %s --help", which->name, word, which->name);
}

static int run_command(const command *which, char **words) {
    char **operands = words;
    tool_arguments arguments = {.operands = (const char *const *)operands};
    for (bool options = true; *words;) {
        if (options && is_help(*words)) {
            print_command(stdout, which);
            return TOOL_OK;
        }
        if (!options || strncmp(*words, "--", 2) != 0) {
            operands[arguments.count++] = *words++;
        } else if (!(*words)[2]) {
            options = false;
            words++;
        } else if (read_option(which, &words, &arguments) != TOOL_OK) {
            return TOOL_BAD_INPUT;
        }
    }
    if (arguments.count < which->least || arguments.count > which->most)
        return tool_error("usage: gaskit %s %s", which->name, which->operands);
    const char *plugin = arguments.options[OPTION_PLUGIN];
    if (plugin && tool_open_plugin(plugin) != TOOL_OK) return TOOL_BAD_INPUT;
    return which->run(&arguments);
}

static int dispatch(char **words) {
    if (!*words) {
        print_usage(stderr);
        return TOOL_BAD_INPUT;
    }
    for (size_t i = 0; i < GASI_COUNT(COMMANDS); i++)
        if (strcmp(*words, COMMANDS[i].name) == 0) return run_command(&COMMANDS[i], words + 1);
    if (is_help(*words) || strcmp(*words, "help") == 0)
        print_usage(stdout);
    else if (strcmp(*words, "--version") == 0)
        printf("gaskit %s\n", gas_version());
    else
        return tool_error("there is no command '%s'; see gaskit --help", *words);
    return TOOL_OK;
}

int tool_main(char **words) {
    const int status = dispatch(words);
    tool_print_count();
    return fflush(stdout) != 0 || ferror(stdout) ? tool_error("the output could not be written")
                                                 : status;
}
