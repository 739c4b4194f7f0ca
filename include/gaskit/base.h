/* What every module shares: status codes, errors, the allocator, time, and lists.
 *
 * Conventions:
 * - A zeroed descriptor, or a zeroed field of one, means the default. Descriptors are copied, with
 *   everything that they point to.
 * - An object that a call may change (a table, definitions, a world) keeps its last error. A call
 *   that has no such object takes a gas_error, which may be NULL and is written only on failure; so
 *   do those of libgaskit-content. A call that returns a value returns zero, or NULL, on failure.
 * - What a call acts on comes first, then what it needs, then its descriptor, then its results.
 * - The caller ends what a function named create, open or parse gives, and frees a gas_blob. Any
 *   other pointer that the library gives is the library's, and its comment says how long it lasts.
 * - Later versions add members to structs and values to enums. So name the members that you set,
 *   and pass over a kind of notice that you do not know.
 * - A function that writes text works like snprintf: it returns the length that the whole text
 *   needs, and always terminates what it writes.
 */
#ifndef GASKIT_BASE_H
#define GASKIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GAS_BUILDING_SHARED)
#define GAS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GAS_API __attribute__((visibility("default")))
#else
/* Marks the calls that the libraries export. */
#define GAS_API
#endif

/* The library also exports every inline function, for other languages. */
#ifndef GAS_INLINE
#define GAS_INLINE static inline
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of these headers; gas_version gives the library's. */
#define GAS_VERSION_MAJOR 2
/* Its second number. */
#define GAS_VERSION_MINOR 0
/* Its third number. */
#define GAS_VERSION_PATCH 0

/* "major.minor.patch" of the library that is linked. */
GAS_API const char *gas_version(void);

/* Each gas_status, with its name in text. */
#define GAS_STATUS_LIST(X)                                                                         \
    X(GAS_OK, "success")                                                                           \
    X(GAS_REFUSED, "the game's rules refused it")                                                  \
    X(GAS_ERROR_NULL, "a required pointer is null")                                                \
    X(GAS_ERROR_ZERO_HANDLE, "a handle is zero")                                                   \
    X(GAS_ERROR_STALE_HANDLE, "a handle names something that no longer exists")                    \
    X(GAS_ERROR_FOREIGN_HANDLE, "a handle comes from another set of definitions")                  \
    X(GAS_ERROR_BAD_NUMBER, "a number is not finite, or out of range")                             \
    X(GAS_ERROR_BAD_NAME, "a name is not well formed")                                             \
    X(GAS_ERROR_UNKNOWN_NAME, "a name is not defined")                                             \
    X(GAS_ERROR_DUPLICATE, "a name or key is already in use")                                      \
    X(GAS_ERROR_INVALID, "a definition or argument breaks a rule")                                 \
    X(GAS_ERROR_MISSING, "the actor does not have it")                                             \
    X(GAS_ERROR_SYNTAX, "text is not well formed")                                                 \
    X(GAS_ERROR_FILE, "a file cannot be read or written")                                          \
    X(GAS_ERROR_LIMIT, "input is past a stated limit")                                             \
    X(GAS_ERROR_UNLISTED_CALLBACK, "a callback is not in its ability's list")                      \
    X(GAS_ERROR_NOT_ALLOWED, "the call is not allowed inside this callback")                       \
    X(GAS_ERROR_FROZEN, "the definitions are frozen")                                              \
    X(GAS_ERROR_NOT_FROZEN, "the definitions are not frozen yet")                                  \
    X(GAS_ERROR_NO_MEMORY, "out of memory; nothing changed")                                       \
    X(GAS_ERROR_WORLD_FAILED, "the world was stopped in mid-change and needs a restore")           \
    X(GAS_ERROR_RUNAWAY, "a chain that would not stop was cut; the world is still valid")          \
    X(GAS_ERROR_MISMATCH, "two things that should be equal differ")                                \
    X(GAS_ERROR_BAD_SAVE, "a save or a replay is damaged, or of another kind or version")

#define GAS_STATUS_ENUMERATOR(code, text) code,
/* What came of a call. GAS_OK is 0, and gas_status_text says what the others mean. */
typedef enum gas_status { GAS_STATUS_LIST(GAS_STATUS_ENUMERATOR) } gas_status;
#undef GAS_STATUS_ENUMERATOR

/* As "GAS_ERROR_NULL". The text is static. */
GAS_API const char *gas_status_name(gas_status status);
/* As "a required pointer is null". The text is static. */
GAS_API const char *gas_status_text(gas_status status);

/* A status, and a terminated message in UTF-8 that names the cause. */
typedef struct gas_error {
    gas_status status;
    char message[508];
} gas_error;

/* One finding of a call that can make many, such as reading a file or freezing definitions. */
typedef struct gas_problem {
    gas_status status;
    bool warning;        /* The call can still succeed. */
    const char *file;    /* NULL when it is not in a file. */
    uint32_t line;       /* From 1; 0 when unknown. */
    uint32_t column;     /* In characters, from 1; 0 when unknown. */
    const char *kind;    /* The definition that it is in, as "effect", or NULL... */
    const char *name;    /* ...its name... */
    const char *key;     /* ...and the place in it, as "modifiers[0].attribute", or "". */
    const char *word;    /* The name that could not be used, or NULL. */
    const char *message; /* The cause and the cure. */
    const char *text;    /* All of the above as one line. */
    bool futile;         /* It can never work, or is ignored: see gas_defs_desc.strict. */
    uint32_t character;  /* Where it is in a formula's text, from 1; 0 when it is in none. */
} gas_problem;

/* Hears each problem as it is found. The strings last until it returns. */
typedef struct gas_reporter {
    void (*report)(const gas_problem *problem, void *user);
    void *user;
} gas_reporter;

/* Give both functions, or neither for malloc and free. Blocks must be aligned as malloc's are. */
typedef struct gas_allocator {
    void *(*allocate)(size_t size, void *user);
    void (*release)(void *block, size_t size, void *user);
    void *user;
} gas_allocator;

/* Bytes that the library has allocated. Zeroed, it is empty. */
typedef struct gas_blob {
    void *data;
    size_t size;
    gas_allocator allocator;
} gas_blob;

/* Leaves it empty. */
GAS_API void gas_blob_free(gas_blob *blob);

/* 1/705,600,000 of a second: milliseconds, and frames at 24, 30, 60, 120 and 144 Hz, are exact. */
typedef int64_t gas_time;

/* One second, as a gas_time. */
#define GAS_SECOND ((gas_time)705600000)
/* One millisecond, as a gas_time. */
#define GAS_MILLISECOND ((gas_time)705600)
/* The longest duration, and the latest time of a world: about 51 years. */
#define GAS_TIME_MAX ((gas_time)1 << 60)
/* The time left of something that never ends. */
#define GAS_FOREVER ((gas_time)-1)
/* For constants. Use gas_seconds for a number that is computed. */
#define GAS_SECONDS(seconds) ((gas_time)((seconds)*705600000.0 + ((seconds) < 0 ? -0.5 : 0.5)))

/* Rounds to the nearest unit. NaN, or a number past GAS_TIME_MAX, gives a time that every call
 * refuses. */
GAS_API gas_time gas_seconds(double seconds);
/* The same for a length of time that a designer gives: one past GAS_TIME_MAX means "for ever", and
 * gives GAS_TIME_MAX. */
GAS_API gas_time gas_seconds_clamped(double seconds);

/* For showing a time. GAS_FOREVER is no length, so test for that first. */
GAS_INLINE double gas_to_seconds(gas_time time) {
    return (double)time / 705600000.0;
}

/* From one key to the next, in a curve, a timeline or a clip. */
typedef enum gas_interpolation { GAS_LINEAR, GAS_STEP, GAS_CUBIC } gas_interpolation;

/* How a number is compared with a limit. */
typedef enum gas_comparison {
    GAS_ABOVE,
    GAS_AT_LEAST,
    GAS_BELOW,
    GAS_AT_MOST,
    GAS_EQUAL,
    GAS_NOT_EQUAL
} gas_comparison;

/* Declares a list in a descriptor. The stride is the bytes from one item to the next, and 0 means
 * sizeof. So items may lie inside larger structs, or give only their first members. */
#define GAS_LIST_OF(type)                                                                          \
    struct {                                                                                       \
        const type *items;                                                                         \
        size_t count;                                                                              \
        size_t stride;                                                                             \
    }

/* Initialises a list from an array, in C or C++. */
#define GAS_ARRAY(array)                                                                           \
    { (array), sizeof(array) / sizeof((array)[0]), sizeof((array)[0]) }

/* Initialises a list from its items. In C they last as long as the block. In C++ a compound
 * literal would last only as long as the expression, so there the items are static, and must be
 * constants; for any others, fill an array and use GAS_ARRAY. */
#ifndef __cplusplus
#define GAS_LIST(type, ...)                                                                        \
    {                                                                                              \
        (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type),           \
            sizeof(type)                                                                           \
    }
#else
#define GAS_LIST(type, ...)                                                                        \
    ([] {                                                                                          \
        struct constants {                                                                         \
            static constexpr auto items_must_be_constant_or_use_GAS_ARRAY() {                      \
                return gas_private::copy<type>({__VA_ARGS__});                                     \
            }                                                                                      \
        };                                                                                         \
        return gas_private::static_list<constants>{};                                              \
    }())

extern "C++" {
namespace gas_private {

template <class Item, size_t Count> struct array { Item items[Count]; };

template <class Item, size_t Count> constexpr array<Item, Count> copy(const Item (&items)[Count]) {
    array<Item, Count> copied{};
    for (size_t i = 0; i < Count; i++)
        copied.items[i] = items[i];
    return copied;
}

/* Each use of GAS_LIST has its own `Source`, and so its own storage. */
template <class Source> struct static_list {
    static constexpr auto kept = Source::items_must_be_constant_or_use_GAS_ARRAY();

    template <class List, class = decltype(List::stride)> constexpr operator List() const {
        return {kept.items, sizeof kept.items / sizeof *kept.items, sizeof *kept.items};
    }
};

} // namespace gas_private
}
#endif

#ifdef __cplusplus
}
#endif
#endif
