/* What Visual C++ adds to the standard headers. The build gives a program each name that it lacks, without the prefix.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef WAVELIST_VISUAL_C_H
#define WAVELIST_VISUAL_C_H

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef unsigned char visual_c_byte, visual_c_boolean;
typedef int visual_c_errno_t;

#define visual_c_stricmp strcasecmp
#define visual_c__stricmp strcasecmp
#define visual_c_strcmpi strcasecmp
#define visual_c_strnicmp strncasecmp
#define visual_c__strnicmp strncasecmp
#define visual_c__strdup strdup
#define visual_c__snprintf snprintf
#define visual_c__vsnprintf vsnprintf
#define visual_c_printf_s printf
#define visual_c_fprintf_s fprintf
#define visual_c_strtok_s strtok_r
#define visual_c__itoa visual_c_itoa
#define visual_c__countof(array) (sizeof(array) / sizeof *(array))

#define visual_c_scanf_s(...) wavelist_scan(stdin, NULL, __VA_ARGS__)
#define visual_c_fscanf_s(file, ...) wavelist_scan(file, NULL, __VA_ARGS__)
#define visual_c_sscanf_s(text, ...) wavelist_scan(NULL, text, __VA_ARGS__)

/* Leaves out the size that follows each string. In WebAssembly a va_list is the address of the arguments. */
static __inline int wavelist_scan(FILE *file, const char *text, const char *format, ...) {
    void *targets[64];
    int count = 0;
    va_list given;
    va_start(given, format);
    for (const char *at = format; count < 64 && (at = strchr(at, '%')) && *++at; at++) {
        int is_stored = *at != '*' && *at != '%';
        at += strspn(at, "*0123456789hlLjzt");
        if (is_stored) targets[count++] = va_arg(given, void *);
        if (!*at) break;
        if (is_stored && strchr("cs[", *at)) (void)va_arg(given, unsigned);
    }
    va_end(given);
    return text ? vsscanf(text, format, (va_list)targets) : vfscanf(file, format, (va_list)targets);
}

static __inline int visual_c_fopen_s(FILE **file, const char *path, const char *mode) {
    return !(*file = fopen(path, mode));
}

static __inline char *visual_c_itoa(int number, char *text, int base) {
    int is_negative = base == 10 && number < 0;
    unsigned rest = is_negative ? -(unsigned)number : number;
    char digits[34] = "", *first = digits + 33;
    do *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (is_negative) *--first = '-';
    return strcpy(text, first);
}

#define visual_c_sprintf_s wavelist_format
static __inline int wavelist_format(char *text, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(text, size, format, values);
    va_end(values);
    return length;
}

static __inline int visual_c_strcpy_s(char *to, size_t size, const char *from) {
    return strlcpy(to, from, size) >= size;
}
static __inline int visual_c_strcat_s(char *to, size_t size, const char *from) {
    return strlcat(to, from, size) >= size;
}

#ifdef __cplusplus
/* An array tells its own size. */
template <size_t size, class... Values> int wavelist_format(char (&text)[size], const char *format, Values... values) {
    return wavelist_format(text, size, format, values...);
}
template <size_t size> int visual_c_strcpy_s(char (&to)[size], const char *from) {
    return visual_c_strcpy_s(to, size, from);
}
template <size_t size> int visual_c_strcat_s(char (&to)[size], const char *from) {
    return visual_c_strcat_s(to, size, from);
}

namespace visual_c {
template <class A, class B> __typeof__(A() + B()) min(A a, B b) { return a < b ? a : b; }
template <class A, class B> __typeof__(A() + B()) max(A a, B b) { return a > b ? a : b; }
}
#else
#define visual_c_min(a, b) ((a) < (b) ? (a) : (b))
#define visual_c_max(a, b) ((a) > (b) ? (a) : (b))
#endif

#endif
