#include "actions/keys.h"

#include "schema/rows.h"

#include <gaskit/actions.h>

#define DESC gas_option
static const gasi_key GIVEN_ROWS[] = {{C_KEY(1, name), TEXT}, {C_KEY(2, value), LITERAL}};
const gasi_keys GASI_OPTION_KEYS = {TABLE("an option", GIVEN_ROWS)};
#undef DESC

/* The linker checks an option's members together. */
#define DESC gas_option_desc
static const gasi_key OPTION_ROWS[] = {{C_KEY(1, name), TEXT},
                                       {C_KEY(4, type), ENUM(GAS_TYPE_ANY)},
                                       {C_KEY(5, kind), ENUM(GAS_KIND_COUNT - 1)},
                                       {C_KEY(2, fallback), TEXT},
                                       {C_KEY(3, choices), TEXT},
                                       {C_KEY(6, list), BOOL},
                                       {C_KEY(7, written), BOOL},
                                       {C_KEY(8, least)},
                                       {C_KEY(9, most)},
                                       {C_KEY(0, description), TEXT},
                                       {C_KEY(0, unit), TEXT}};
const gasi_keys GASI_OPTION_DESC_KEYS = {TABLE("an option's descriptor", OPTION_ROWS)};
#undef DESC

#define DESC gas_action_desc
static const gasi_key ACTION_ROWS[] = {
    {ENTRY_NAME(1)},
    {C_KEY(2, options), LIST(GASI_OPTION_DESC_KEYS), .most = GAS_MAX_ACTION_OPTIONS},
    {CODE(run)},
    {CODE(user)},
    {C_KEY(0, description), TEXT}};
const gasi_keys GASI_ACTION_KEYS = {TABLE("an action", ACTION_ROWS)};
#undef DESC
