/* Runs a target over the files in a folder, with no libFuzzer. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _XOPEN_SOURCE 700
#include "fuzz.h"

#include <dirent.h>

int main(int count, char **words) {
    DIR *folder = count == 2 ? opendir(words[1]) : NULL;
    if (!folder) return 2;
    size_t inputs = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.') continue;
        char path[1024];
        gas_blob input;
        (void)snprintf(path, sizeof path, "%s/%s", words[1], entry->d_name);
        (void)fprintf(stderr, "%s\n", path);
        require(gas_read_file(path, NULL, &input, NULL) == GAS_OK, "the input can be read");
        LLVMFuzzerTestOneInput(input.data, input.size);
        gas_blob_free(&input);
        inputs++;
    }
    return closedir(folder) != 0 || !inputs;
}
