#include "core/numbers.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

static size_t skip_digits(gasi_slice text, size_t at) {
    while (at < text.length && text.text[at] >= '0' && text.text[at] <= '9')
        at++;
    return at;
}

static size_t skip_one_of(gasi_slice text, size_t at, char a, char b) {
    return at + (at < text.length && (text.text[at] == a || text.text[at] == b));
}

/* strtod is given the digits and an exponent but no point, which is all that a locale changes. */
bool gasi_parse_number(gasi_slice text, double *number) {
    char digits[512];
    const size_t whole = skip_one_of(text, 0, '-', '+');
    const size_t point = skip_digits(text, whole);
    const size_t fraction = skip_one_of(text, point, '.', '.');
    const size_t mark = skip_digits(text, fraction);
    const size_t sign = skip_one_of(text, mark, 'e', 'E');
    const size_t power = sign > mark ? skip_one_of(text, sign, '-', '+') : sign;
    if (text.length > sizeof digits - 32 || (point == whole && mark == fraction) ||
        skip_digits(text, power) != text.length || (sign > mark && power == text.length))
        return false;
    long exponent = 0;
    for (size_t i = power; i < text.length && exponent < 100000; i++)
        exponent = exponent * 10 + (text.text[i] - '0');
    if (power > sign && text.text[sign] == '-') exponent = -exponent;
    gasi_print(digits, sizeof digits, "%.*s%.*se%ld", (int)point, text.text, (int)(mark - fraction),
               text.text + fraction, exponent - (long)(mark - fraction));
    *number = strtod(digits, NULL);
    return isfinite(*number);
}

bool gasi_parse_whole(const char *text, uint64_t *whole) {
    errno = 0;
    *whole = strtoull(text, NULL, 10);
    return *text && !text[strspn(text, "0123456789")] && !errno;
}

bool gasi_parse_bool(gasi_slice text, bool *value) {
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (!gasi_slice_is(text, WORDS[i])) continue;
        *value = i % 2;
        return true;
    }
    return false;
}
