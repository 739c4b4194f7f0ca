#include "core/compiler.h"

#include <gaskit/base.h>

#define AS_NAME(code, text) #code,
#define AS_TEXT(code, text) text,
static const char *const NAMES[] = {GAS_STATUS_LIST(AS_NAME)};
static const char *const TEXTS[] = {GAS_STATUS_LIST(AS_TEXT)};

const char *gas_version(void) {
#define SPELLED(number) #number
#define DOTTED(major, minor, patch) SPELLED(major) "." SPELLED(minor) "." SPELLED(patch)
    return DOTTED(GAS_VERSION_MAJOR, GAS_VERSION_MINOR, GAS_VERSION_PATCH);
}

const char *gas_status_name(gas_status status) {
    return (size_t)status < GASI_COUNT(NAMES) ? NAMES[status] : "(not a status)";
}

const char *gas_status_text(gas_status status) {
    return (size_t)status < GASI_COUNT(TEXTS) ? TEXTS[status] : "(not a status)";
}

gas_time gas_seconds(double seconds) {
    const double units = seconds * (double)GAS_SECOND;
    if (!(units >= -(double)GAS_TIME_MAX && units <= (double)GAS_TIME_MAX)) return INT64_MIN;
    return GAS_SECONDS(seconds);
}

gas_time gas_seconds_clamped(double seconds) {
    if (seconds * (double)GAS_SECOND > (double)GAS_TIME_MAX) return GAS_TIME_MAX;
    return gas_seconds(seconds);
}
