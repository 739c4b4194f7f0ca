/* The keys of a gas_state_desc, which many descriptors hold. */
#include "schema/rows.h"

/* The linker checks a field's members together. Sizes and offsets differ between platforms, so they
 * are not hashed. */
#define DESC gas_field
static const gasi_key FIELD_ROWS[] = {
    {C_KEY(1, name), TEXT}, {C_KEY(2, type)}, {C_KEY(5, audience), AUDIENCE},
    {C_KEY(0, offset)},     {C_KEY(0, size)}, {C_KEY(0, count)},
    {C_KEY(3, least)},      {C_KEY(4, most)}};
static const gasi_keys FIELD = {TABLE("a field", FIELD_ROWS)};
#undef DESC

#define DESC gas_state_desc
static const gasi_key STATE_ROWS[] = {
    {C_KEY(0, fields), LIST(FIELD)}, {C_KEY(0, size)}, {C_KEY(0, initial)}, {C_KEY(0, alignment)}};
const gasi_keys GASI_STATE_KEYS = {TABLE("a state", STATE_ROWS)};
#undef DESC
