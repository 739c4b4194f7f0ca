/* The named numbers of views. A view carries the hashes of its names, so views of different rigs,
 * or from before a patch, blend name by name. A name that one lacks is 0 there. */
#include "camera/camera.h"

#include "core/random.h"

uint64_t gasi_key_of_number(const char *name) {
    return gasi_hash_text(0, name) | 1;
}

/* If it is not there, the first free place, or else the limit. */
static size_t place_of(const gas_view_numbers *numbers, uint64_t key) {
    size_t place = 0;
    while (place < GAS_MAX_CAMERA_NUMBERS && numbers->keys[place] && numbers->keys[place] != key)
        place++;
    return place;
}

size_t gasi_open_number(gas_view_numbers *numbers, uint64_t key) {
    const size_t place = place_of(numbers, key);
    if (place < GAS_MAX_CAMERA_NUMBERS && !numbers->keys[place]) {
        numbers->keys[place] = key;
        numbers->values[place] = 0;
    }
    return place;
}

void gasi_set_numbers(gas_view_numbers *to, const gas_view_numbers *from) {
    for (size_t i = 0; i < GAS_MAX_CAMERA_NUMBERS && from->keys[i]; i++) {
        const size_t place = gasi_open_number(to, from->keys[i]);
        if (place < GAS_MAX_CAMERA_NUMBERS) to->values[place] = from->values[i];
    }
}

void gasi_add_numbers(gas_view_numbers *to, const gas_view_numbers *from, double times) {
    for (size_t i = 0; i < GAS_MAX_CAMERA_NUMBERS && from->keys[i]; i++) {
        const size_t place = gasi_open_number(to, from->keys[i]);
        if (place == GAS_MAX_CAMERA_NUMBERS) continue;
        to->values[place] = (float)gasi_within(to->values[place] + times * from->values[i],
                                               -GAS_MAX_COORDINATE, GAS_MAX_COORDINATE);
    }
}

bool gasi_same_numbers(const gas_view_numbers *a, const gas_view_numbers *b) {
    for (size_t i = 0; i < GAS_MAX_CAMERA_NUMBERS && (a->keys[i] || b->keys[i]); i++)
        if (a->keys[i] != b->keys[i] || a->values[i] != b->values[i]) return false;
    return true;
}

float gas_view_number(const gas_view *view, const char *name) {
    if (!view || !name) return 0;
    const gas_view_numbers *numbers = &view->numbers;
    const size_t place = place_of(numbers, gasi_key_of_number(name));
    return place < GAS_MAX_CAMERA_NUMBERS && numbers->keys[place] ? numbers->values[place] : 0;
}

gas_status gas_view_set_number(gas_view *view, const char *name, float value, gas_error *error) {
    if (!view) return gasi_set_error(error, GAS_ERROR_NULL, "the view is null");
    if (!name) return gasi_set_error(error, GAS_ERROR_NULL, "the name is null");
    if (!gasi_accept_number("the value", value, -GAS_MAX_COORDINATE, GAS_MAX_COORDINATE, error))
        return GAS_ERROR_BAD_NUMBER;
    const size_t place = gasi_open_number(&view->numbers, gasi_key_of_number(name));
    if (place == GAS_MAX_CAMERA_NUMBERS)
        return gasi_set_error(error, GAS_ERROR_LIMIT,
                              "'%.100s' is past the limit of %d numbers in one view", name,
                              GAS_MAX_CAMERA_NUMBERS);
    view->numbers.values[place] = value;
    return GAS_OK;
}
