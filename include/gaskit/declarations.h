/* Declaring two kinds of struct once, so that the library knows their members too: what C code
 * needs from content, and the state that it keeps. Both go at file scope, in C11 or C++17, and have
 * up to 32 members.
 *
 *     GAS_DECLARE_NEEDS(chain_needs, (gas_effect, shock), (gas_number_id, reach, "6"));
 *     GAS_DECLARE_STATE(chain_state, (gas_actor, struck, [8]), (uint32_t, count));
 *     ...
 *     .needs = GAS_NEEDS_OF(chain_needs), .state = GAS_STATE_OF(chain_state)
 */
#ifndef GASKIT_DECLARATIONS_H
#define GASKIT_DECLARATIONS_H

#include "private_macros.h"
#include "state.h"
#include "teams.h"
#include "transforms.h"

#ifdef __cplusplus
#include <type_traits>
extern "C" {
#endif

/* ---- Needs ---- */

#define GAS_MAX_NEEDS 256 /* Of one body, ability or function. */

/* Which number is meant, for gas_number, gas_number_as_time or gas_rule_input. */
typedef size_t gas_number_id;

/* One member of a struct of needs. */
typedef struct gas_need {
    const char *name; /* Its key in an ability's `uses` or `numbers`. */
    /* As C spells it: "gas_number_id", or the type of a member of gas_used, such as "gas_effect".
     */
    const char *type;
    size_t offset;
    /* A name, or for a number a formula, that holds where content gives none. NULL if it must.
     * With "" for a name, the handle is then zero. */
    const char *fallback;
} gas_need;

/* The freeze fills one such struct for each ability or function, so play looks nothing up. */
typedef struct gas_needs_desc {
    size_t size;
    GAS_LIST_OF(gas_need) members;
} gas_needs_desc;

/* Each member is (type, name), or (type, name, "fallback"). */
#define GAS_DECLARE_NEEDS(name, ...)                                                               \
    GAS_PRIVATE_STRUCT(name, GAS_PRIVATE_NEED_MEMBER, gas_need, GAS_PRIVATE_NEED, __VA_ARGS__)
/* The gas_needs_desc of a struct that GAS_DECLARE_NEEDS has declared. */
#define GAS_NEEDS_OF(name)                                                                         \
    { sizeof(name), GAS_ARRAY(gas_members_of_##name) }

/* ---- State ---- */

/* Each member is (type, name), an array such as (type, name, [4]), or one of the two forms below.
 * The type is a bool, an integer, an enum, a float, a double, gas_time, gas_vec3, gas_quat,
 * gas_tag, gas_team or a handle. Any other does not compile. */
#define GAS_DECLARE_STATE(name, ...)                                                               \
    GAS_PRIVATE_STRUCT(name, GAS_PRIVATE_STATE_MEMBER, gas_field, GAS_PRIVATE_FIELD, __VA_ARGS__)
/* Only that gas_audience learns it. */
#define GAS_MEMBER_FOR(type, name, audience) (type, name, , audience, 0, 0)
/* No save or load takes a value outside the range, so the code can trust it as an index. */
#define GAS_MEMBER_WITHIN(type, name, least, most) (type, name, , GAS_FOR_EVERYONE, least, most)

/* The gas_state_desc of a declared state, which starts as zeroes. */
#define GAS_STATE_OF(name) GAS_STATE_FROM(name, NULL)
/* The same, starting as a copy of the struct at `initial`. */
#define GAS_STATE_FROM(name, initial)                                                              \
    { sizeof(name), GAS_ARRAY(gas_members_of_##name), (initial), GAS_PRIVATE_ALIGNMENT(name) }

/* ---- The rest is how those are made ---- */

/* NOLINTBEGIN(bugprone-macro-parentheses): types and declarations cannot have them. */
#define GAS_PRIVATE_STRUCT(name, member, row_type, row, ...)                                       \
    typedef struct name {                                                                          \
        GAS_PRIVATE_EACH(member, name, __VA_ARGS__)                                                \
    } name;                                                                                        \
    GAS_PRIVATE_UNUSED static const row_type gas_members_of_##name[] = {                           \
        GAS_PRIVATE_EACH(row, name, __VA_ARGS__)}

#define GAS_PRIVATE_NEED_MEMBER(of, item)                                                          \
    GAS_PRIVATE_CALL(GAS_PRIVATE_NEED_MEMBER_AS, GAS_PRIVATE_OPEN item, ~)
#define GAS_PRIVATE_NEED_MEMBER_AS(type, name, ...) type name;
#define GAS_PRIVATE_NEED(of, item)                                                                 \
    GAS_PRIVATE_CALL(GAS_PRIVATE_NEED_AS, of, GAS_PRIVATE_OPEN item, NULL, ~)
#define GAS_PRIVATE_NEED_AS(of, type, name, fallback, ...)                                         \
    {#name, #type, offsetof(of, name), fallback},

#define GAS_PRIVATE_STATE_MEMBER(of, item)                                                         \
    GAS_PRIVATE_CALL(GAS_PRIVATE_STATE_MEMBER_AS, GAS_PRIVATE_OPEN item, , ~)
#define GAS_PRIVATE_STATE_MEMBER_AS(type, name, bounds, ...) type name bounds;

/* An item has 2, 3 or 6 parts. */
#define GAS_PRIVATE_FIELD(of, item)                                                                \
    GAS_PRIVATE_CALL(GAS_PRIVATE_JOIN(GAS_PRIVATE_FIELD_, GAS_PRIVATE_COUNT item), of,             \
                     GAS_PRIVATE_OPEN item)
#define GAS_PRIVATE_FIELD_2(of, type, name) GAS_PRIVATE_FIELD_3(of, type, name, )
#define GAS_PRIVATE_FIELD_3(of, type, name, bounds)                                                \
    GAS_PRIVATE_FIELD_6(of, type, name, bounds, GAS_FOR_EVERYONE, 0, 0)
#define GAS_PRIVATE_FIELD_6(of, type, name, bounds, audience, least, most)                         \
    {#name,                                                                                        \
     GAS_PRIVATE_SECOND_OF(GAS_PRIVATE_TIME_##type, GAS_PRIVATE_FIELD_TYPE(type), ~),              \
     audience,                                                                                     \
     offsetof(of, name),                                                                           \
     GAS_PRIVATE_ITEM_SIZE(type),                                                                  \
     GAS_PRIVATE_ITEM_COUNT(sizeof(type bounds) / GAS_PRIVATE_ITEM_SIZE(type)),                    \
     (double)(least),                                                                              \
     (double)(most)},
#define GAS_PRIVATE_ITEM_COUNT(count) ((count) == 1 ? 0 : (count))
/* A vector or a rotation is an array of floats. */
#define GAS_PRIVATE_ITEM_SIZE(type)                                                                \
    (sizeof(type) / (GAS_PRIVATE_IS_VECTOR(type) ? sizeof(type) / sizeof(float) : 1))
#define GAS_PRIVATE_IS_VECTOR(type)                                                                \
    (GAS_PRIVATE_FIELD_TYPE(type) == GAS_FIELD_FLOAT && sizeof(type) > sizeof(double))

/* To the compiler a gas_time is any 64-bit integer, so it is told by its name. */
#define GAS_PRIVATE_TIME_gas_time ~, GAS_FIELD_TIME
#define GAS_PRIVATE_SECOND_OF(...) GAS_PRIVATE_OPEN(GAS_PRIVATE_SECOND(__VA_ARGS__))
#define GAS_PRIVATE_SECOND(first, second, ...) second

/* clang-format off */
#define GAS_PRIVATE_FIELD_TYPES(X)                                                                 \
    X(bool, BOOL) X(float, FLOAT) X(double, FLOAT) X(gas_vec3, FLOAT) X(gas_quat, FLOAT)           \
    X(char, BYTES) X(signed char, INT) X(short, INT) X(int, INT) X(long, INT) X(long long, INT)    \
    X(unsigned char, UINT) X(unsigned short, UINT) X(unsigned, UINT) X(unsigned long, UINT)        \
    X(unsigned long long, UINT) X(gas_team, UINT) X(gas_tag, TAG) X(gas_actor, ACTOR)              \
    GAS_INSTANCE_HANDLES(X, INSTANCE) GAS_DEFINITION_HANDLES(X, DEFINITION)
/* clang-format on */

#ifndef __cplusplus
#define GAS_PRIVATE_ASSOCIATION(type, kind) , type * : GAS_FIELD_##kind
#define GAS_PRIVATE_FIELD_TYPE(type)                                                               \
    _Generic((type *)0 GAS_PRIVATE_FIELD_TYPES(GAS_PRIVATE_ASSOCIATION))
#else
#define GAS_PRIVATE_FIELD_TYPE(type) gas_private::field_type(static_cast<type *>(nullptr))

extern "C++" {
namespace gas_private {

#define GAS_PRIVATE_OVERLOAD(type, kind)                                                           \
    constexpr gas_field_type field_type(type *) {                                                  \
        return GAS_FIELD_##kind;                                                                   \
    }
GAS_PRIVATE_FIELD_TYPES(GAS_PRIVATE_OVERLOAD)
#undef GAS_PRIVATE_OVERLOAD

template <class Enum> constexpr gas_field_type field_type(Enum *) {
    static_assert(std::is_enum<Enum>::value, "state cannot hold this type; see GAS_DECLARE_STATE");
    return std::is_signed<std::underlying_type_t<Enum>>::value ? GAS_FIELD_INT : GAS_FIELD_UINT;
}

} // namespace gas_private
}
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#ifdef __cplusplus
}
#endif
#endif
