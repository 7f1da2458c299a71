/* windows.h, for a GLUT program that includes it out of habit: the few types and calls that such programs use.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef WAVELIST_WINDOWS_H
#define WAVELIST_WINDOWS_H

#include <ctype.h>
#include <stdarg.h>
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

#define ZeroMemory(block, size) memset(block, 0, size)

#endif
