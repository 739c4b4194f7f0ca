/* Writes and reads the file that it is told of, whose path `main` gets in the user's code page. */
#include <gaskit/gaskit.h>

#include <stdio.h>

int main(int count, char **words) {
    gas_error error;
    gas_blob read;
    if (count != 2) return 2;
    if (gas_write_file(words[1], "kept", 4, &error) != GAS_OK ||
        gas_read_file(words[1], NULL, &read, &error) != GAS_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%.*s, by a path of %u bytes\n", (int)read.size, (const char *)read.data,
           (unsigned)snprintf(NULL, 0, "%s", words[1]));
    gas_blob_free(&read);
    return 0;
}
