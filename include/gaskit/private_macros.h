/* Preprocessor plumbing for declarations.h and routines.h. Nothing here is for a program to use. */
#ifndef GASKIT_PRIVATE_MACROS_H
#define GASKIT_PRIVATE_MACROS_H

#define GAS_PRIVATE_JOIN(a, b) GAS_PRIVATE_JOIN_NOW(a, b)
#define GAS_PRIVATE_JOIN_NOW(a, b) a##b
#define GAS_PRIVATE_OPEN(...) __VA_ARGS__
/* Calls a macro once its arguments have been expanded, and so counted afresh. */
#define GAS_PRIVATE_CALL(macro, ...) GAS_PRIVATE_OPEN(macro(__VA_ARGS__))

#if defined(__GNUC__)
#define GAS_PRIVATE_UNUSED __attribute__((unused))
#else
#define GAS_PRIVATE_UNUSED
#endif

/* Gives each(with, item) for each of up to 32 items. */
#define GAS_PRIVATE_EACH(each, with, ...)                                                          \
    GAS_PRIVATE_OPEN(GAS_PRIVATE_JOIN(GAS_PRIVATE_EACH_,                                           \
                                      GAS_PRIVATE_COUNT(__VA_ARGS__))(each, with, __VA_ARGS__))
#define GAS_PRIVATE_COUNT(...)                                                                     \
    GAS_PRIVATE_OPEN(GAS_PRIVATE_33RD(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, \
                                      20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5,   \
                                      4, 3, 2, 1, 0))
#define GAS_PRIVATE_33RD(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16,    \
                         _17, _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30,     \
                         _31, _32, count, ...)                                                     \
    count

#define GAS_PRIVATE_EACH_1(f, w, x) f(w, x)
#define GAS_PRIVATE_EACH_2(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_1(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_3(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_2(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_4(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_3(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_5(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_4(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_6(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_5(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_7(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_6(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_8(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_7(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_9(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_8(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_10(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_9(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_11(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_10(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_12(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_11(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_13(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_12(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_14(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_13(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_15(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_14(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_16(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_15(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_17(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_16(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_18(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_17(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_19(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_18(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_20(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_19(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_21(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_20(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_22(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_21(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_23(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_22(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_24(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_23(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_25(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_24(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_26(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_25(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_27(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_26(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_28(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_27(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_29(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_28(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_30(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_29(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_31(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_30(f, w, __VA_ARGS__)
#define GAS_PRIVATE_EACH_32(f, w, x, ...) f(w, x) GAS_PRIVATE_EACH_31(f, w, __VA_ARGS__)

#endif
