#include "world/keys.h"

#include "schema/rows.h"

#include <gaskit/declarations.h>
#include <gaskit/notices.h>
#include <gaskit/replays.h>
#include <gaskit/teams.h>

#define DESC gas_defs_desc
static const gasi_key DEFS_ROWS[] = {
    {CODE(allocator)}, {CODE(reporter)}, {C_KEY(0, context), STATE}, {C_KEY(0, strict), BOOL}};
const gasi_keys GASI_DEFS_KEYS = {TABLE("definitions", DEFS_ROWS)};
#undef DESC

#define DESC gasi_name_desc
static const gasi_key NAME_ROWS[] = {{ENTRY_NAME(1)}};
const gasi_keys GASI_NAME_KEYS = {TABLE("a name", NAME_ROWS)};
#undef DESC

#define DESC gasi_condition_desc
static const gasi_key CONDITION_ROWS[] = {{ENTRY_NAME(1)},
                                          {C_KEY(2, query), CONDITION, SHORTHAND, REQUIRED}};
const gasi_keys GASI_CONDITION_KEYS = {TABLE("a named condition", CONDITION_ROWS),
                                       .example = "{Alive: \"!State.Dead\"}"};
#undef DESC

#define DESC gasi_named_formula_desc
static const gasi_key NAMED_FORMULA_ROWS[] = {
    {ENTRY_NAME(1)}, {C_KEY(2, text), FORMULA, SHORTHAND}, {C_KEY(3, value), NUMBER}};
const gasi_keys GASI_NAMED_FORMULA_KEYS = {TABLE("a named formula", NAMED_FORMULA_ROWS),
                                           .example = "{Mitigation: 100 / (100 + target.Armour)}"};
#undef DESC

#define DESC gas_notice_kind
static const gasi_key NOTICE_KIND_ROWS[] = {
    {.name = "kind", .number = 1, .size = sizeof(DESC), .only_in_c = true}};
static const gasi_keys NOTICE_KIND = {TABLE("a kind of notice", NOTICE_KIND_ROWS)};
#undef DESC

#define DESC gas_listener_desc
static const gasi_key LISTENER_ROWS[] = {{ENTRY_NAME(1)},
                                         {C_KEY(6, kinds)},
                                         {CODE(hear), REQUIRED},
                                         {CODE(user)},
                                         {C_KEY(2, tag), TAG},
                                         {C_KEY(3, attribute), DEFINITION(ATTRIBUTE)},
                                         {C_KEY(4, effect), DEFINITION(EFFECT)},
                                         {C_KEY(5, ability), DEFINITION(ABILITY)},
                                         {C_KEY(7, as_source), BOOL},
                                         {C_KEY(8, every_actor), BOOL},
                                         {C_KEY(9, more_kinds), LIST(NOTICE_KIND)}};
const gasi_keys GASI_LISTENER_KEYS = {TABLE("a listener", LISTENER_ROWS)};
#undef DESC

#define DESC gas_store_desc
static const gasi_key STORE_ROWS[] = {{ENTRY_NAME(1)},
                                      {C_KEY(2, state), STATE},
                                      {C_KEY(3, per_world), BOOL},
                                      {C_KEY(4, audience), AUDIENCE}};
const gasi_keys GASI_STORE_KEYS = {TABLE("a store", STORE_ROWS)};
#undef DESC

#define DESC gas_command_desc
static const gasi_key COMMAND_ROWS[] = {{ENTRY_NAME(1)},
                                        {C_KEY(2, data), STATE},
                                        {CODE(run), REQUIRED},
                                        {CODE(user)},
                                        {C_KEY(3, from_clients), BOOL}};
const gasi_keys GASI_COMMAND_KEYS = {TABLE("a command", COMMAND_ROWS)};
#undef DESC

#define DESC gas_team_desc
static const gasi_key TEAM_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, allies), DEFINITIONS(TEAM), .about = "Teams that are its allies."},
    {KEY(3, neutrals), DEFINITIONS(TEAM), .about = "Teams that are neutral to it."},
    {KEY(4, enemies), DEFINITIONS(TEAM),
     .about = "Teams that are its enemies. Its own name makes it a free-for-all."},
    {KEY(5, peaceful), BOOL, .about = "Any other team is neutral to it, and not an enemy."}};
const gasi_keys GASI_TEAM_KEYS = {TABLE("a team", TEAM_ROWS),
                                  .example = "{Heroes: {allies: Guards}, Guards: {}}"};
#undef DESC

#define DESC gas_need
static const gasi_key NEED_ROWS[] = {{C_KEY(1, name), TEXT, REQUIRED},
                                     {C_KEY(2, type), TEXT, REQUIRED},
                                     {C_KEY(0, offset)},
                                     {C_KEY(3, fallback), TEXT}};
static const gasi_keys NEED = {TABLE("a need", NEED_ROWS)};
#undef DESC

#define DESC gas_needs_desc
static const gasi_key NEEDS_ROWS[] = {{C_KEY(1, members), LIST(NEED), .most = GAS_MAX_NEEDS},
                                      {C_KEY(0, size)}};
const gasi_keys GASI_NEEDS_KEYS = {TABLE("a struct of needs", NEEDS_ROWS)};
#undef DESC
