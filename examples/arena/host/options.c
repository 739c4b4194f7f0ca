#include "options.h"

#include "game/failure.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char USAGE[] =
    "Usage: arena [OPTION...]\n"
    "A side-view brawler, made with gaskit. The controls are on the screen.\n"
    "\n"
    "  --frames N         Open no window: bots play up to N frames, 60 a second\n"
    "  --screenshot FILE  Write the last frame as a PNG\n"
    "  --inspect NAME     Show the state of Hero, Mage or Warden in that frame\n"
    "  --paused           Show that frame paused, with its tooltips\n"
    "  --seed N           For the dice; 1 by default\n"
    "  --save FILE        The quick save. With --frames, the last frame is saved there\n"
    "  --load FILE        Start from a save\n"
    "  --record FILE      Write a replay as it goes\n"
    "  --replay FILE      Watch one\n"
    "  --debug            Let gaskit edit attach. With --frames, they play in real time\n"
    "  --content FILE     A copy of content/arena.yaml, to play in place of that\n"
    "  --font FILE        A TrueType font, in place of DejaVu Sans\n"
    "  --help\n";

static bool read_number(const char *option, const char *text, uint64_t *number, gas_error *error) {
    if (!text) return true;
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (text[0] >= '0' && text[0] <= '9' && !*end && !errno) return true;
    return FAIL(error, "%s needs a whole number from 0 to 2^64 - 1, not '%s'", option, text);
}

static bool agree(const struct options *options, gas_error *error) {
    if (options->replay && (options->load || options->record))
        return FAIL(error, "--replay has its own start and moves, so cannot go with %s",
                    options->load ? "--load" : "--record");
    if (options->inspect && !options->screenshot)
        return FAIL(error, "--inspect needs --screenshot; in the window, press Tab");
    if (options->paused && !options->screenshot)
        return FAIL(error, "--paused needs --screenshot; in the window, press Enter");
    return true;
}

bool read_options(int count, char **words, struct options *options, gas_error *error) {
    *options = (struct options){.seed = 1, .content = ARENA_CONTENT};
    const char *frames = NULL, *seed = NULL;
    const struct {
        const char *name;
        const char **value;
    } known[] = {{"--frames", &frames},
                 {"--screenshot", &options->screenshot},
                 {"--seed", &seed},
                 {"--inspect", &options->inspect},
                 {"--save", &options->save},
                 {"--record", &options->record},
                 {"--load", &options->load},
                 {"--replay", &options->replay},
                 {"--font", &options->font},
                 {"--content", &options->content},
                 {NULL, NULL}};
    for (int i = 1; i < count; i++) {
        const char *word = words[i];
        options->help = strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
        if (options->help) return true;
        if (strcmp(word, "--paused") == 0) {
            options->paused = true;
            continue;
        }
        if (strcmp(word, "--debug") == 0) {
            options->debug = true;
            continue;
        }
        const size_t length = strcspn(word, "=");
        size_t found = 0;
        while (known[found].name &&
               (strncmp(word, known[found].name, length) != 0 || known[found].name[length]))
            found++;
        if (!known[found].name) return FAIL(error, "there is no option '%s'; see --help", word);
        const char *value = word[length] ? word + length + 1 : words[++i];
        if (!value || !*value || strncmp(value, "--", 2) == 0)
            return FAIL(error, "%s needs a value; see --help", known[found].name);
        *known[found].value = value;
    }
    options->headless = frames;
    return read_number("--frames", frames, &options->frames, error) &&
           read_number("--seed", seed, &options->seed, error) && agree(options, error);
}
