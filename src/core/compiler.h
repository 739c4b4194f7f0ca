/* Hints that only some compilers take. */
#ifndef GASI_COMPILER_H
#define GASI_COMPILER_H

#if defined(__GNUC__)
#define GASI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define GASI_COLD __attribute__((cold, noinline))
#define GASI_NOINLINE __attribute__((noinline))
#define GASI_ALWAYS_INLINE static inline __attribute__((always_inline))
#define GASI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define GASI_PREFETCH(address) __builtin_prefetch(address)
#else
#define GASI_PRINTF(text, first)
#define GASI_COLD
#define GASI_NOINLINE
#define GASI_ALWAYS_INLINE static inline
#define GASI_UNLIKELY(condition) (condition)
#define GASI_PREFETCH(address) ((void)(address))
#endif

#define GASI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
