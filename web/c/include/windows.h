/* windows.h, for a GLUT program that includes it out of habit: the few types and calls that such programs use.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef WAVELIST_WINDOWS_H
#define WAVELIST_WINDOWS_H

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WINAPI
#define CALLBACK
#define WINGDIAPI
#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define MAX_PATH 260

typedef int BOOL, INT;
typedef char CHAR, *LPSTR;
typedef const char *LPCSTR;
typedef unsigned char BYTE, UCHAR;
typedef unsigned short WORD, USHORT;
typedef unsigned int UINT;
typedef long LONG;
typedef unsigned long DWORD, ULONG;
typedef float FLOAT;
typedef long long LONGLONG;
typedef void VOID, *LPVOID, *HANDLE, *HWND;

/* Visual Studio starts a project with these, from tchar.h. */
typedef char TCHAR, _TCHAR;
#define TEXT(text) text
#define _T(text) text
#define _tmain main

/* Programs read BMP files into these. */
#define BI_RGB 0
#pragma pack(push, 2)
typedef struct tagBITMAPFILEHEADER {
    WORD bfType;
    DWORD bfSize;
    WORD bfReserved1, bfReserved2;
    DWORD bfOffBits;
} BITMAPFILEHEADER;
#pragma pack(pop)

typedef struct tagBITMAPINFOHEADER {
    DWORD biSize;
    LONG biWidth, biHeight;
    WORD biPlanes, biBitCount;
    DWORD biCompression, biSizeImage;
    LONG biXPelsPerMeter, biYPelsPerMeter;
    DWORD biClrUsed, biClrImportant;
} BITMAPINFOHEADER;

typedef struct tagRGBQUAD {
    BYTE rgbBlue, rgbGreen, rgbRed, rgbReserved;
} RGBQUAD;

typedef struct tagRGBTRIPLE {
    BYTE rgbtBlue, rgbtGreen, rgbtRed;
} RGBTRIPLE;

typedef struct tagBITMAPINFO {
    BITMAPINFOHEADER bmiHeader;
    RGBQUAD bmiColors[1];
} BITMAPINFO;

/* unistd.h and time.h stay out: they would claim names such as link and time that programs use for themselves. */
int wavelist_usleep(unsigned) __asm__("usleep");
double wavelist_now(void) __asm__("emscripten_get_now");

static __inline void Sleep(DWORD milliseconds) { wavelist_usleep(1000 * milliseconds); }
static __inline DWORD GetTickCount(void) { return (DWORD)wavelist_now(); }
static __inline DWORD timeGetTime(void) { return GetTickCount(); }

typedef union {
    struct {
        DWORD LowPart;
        LONG HighPart;
    };
    LONGLONG QuadPart;
} LARGE_INTEGER;

static __inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *rate) { return rate->QuadPart = 1000000, TRUE; }
static __inline BOOL QueryPerformanceCounter(LARGE_INTEGER *now) { return now->QuadPart = 1000 * wavelist_now(), TRUE; }

#define ZeroMemory(block, size) memset(block, 0, size)

/* The text goes to the panel, and the answer is OK. */
#define IDOK 1
#define MessageBox(window, text, title, style) wavelist_message(sizeof *(text) == 1 ? "%s\n" : "%ls\n", text)
#define MessageBoxA MessageBox
static __inline int wavelist_message(const char *format, const void *text) {
    return fprintf(stderr, format, text), IDOK;
}

/* A program is still of use without its sounds. */
#define PlaySound(...) wavelist_play_sound()
#define PlaySoundA PlaySound
#define sndPlaySound PlaySound
static __inline BOOL wavelist_play_sound(void) {
    static int calls;
    if (calls++ == 0) fputs("wavelist: PlaySound cannot work in a page, and has failed\n", stderr);
    return FALSE;
}

#endif
