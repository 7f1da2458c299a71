/* glaux.h, for a GLUT program that reads its textures with it.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef WAVELIST_GLAUX_H
#define WAVELIST_GLAUX_H

#include <GL/gl.h>
#include <GL/glu.h>
#include <windows.h>

typedef struct _AUX_RGBImageRec {
    GLint sizeX, sizeY;
    unsigned char *data;
} AUX_RGBImageRec;

#define auxDIBImageLoadA auxDIBImageLoad

/* Reads an uncompressed BMP of 1, 4, 8, 24 or 32 bits as RGB, from the bottom row up, or gives null. */
static __inline AUX_RGBImageRec *auxDIBImageLoad(const char *path) {
    enum { MAX_SIDE = 16384 };
    BITMAPFILEHEADER start;
    BITMAPINFOHEADER info;
    RGBQUAD palette[256] = {{0}};
    AUX_RGBImageRec *image = NULL;
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    if (fread(&start, sizeof start, 1, file) && fread(&info, sizeof info, 1, file) && start.bfType == 0x4d42 &&
        info.biCompression == BI_RGB && memchr("\1\4\10\30\40", info.biBitCount, 5) &&
        info.biBitCount <= 32 && info.biWidth > 0 && info.biWidth <= MAX_SIDE && info.biHeight >= -MAX_SIDE &&
        info.biHeight <= MAX_SIDE) {
        int bits = info.biBitCount, width = info.biWidth, height = labs(info.biHeight);
        int row_size = (width * bits + 31) / 32 * 4;
        BYTE *row = (BYTE *)calloc(row_size, 1);
        image = (AUX_RGBImageRec *)malloc(sizeof *image);
        image->sizeX = width;
        image->sizeY = height;
        /* A program that leaves the alignment of rows at 4 reads a little more. */
        image->data = (BYTE *)calloc(3 * width + 3, height);
        fseek(file, sizeof start + info.biSize, SEEK_SET);
        fread(palette, sizeof *palette, 256, file);
        fseek(file, start.bfOffBits, SEEK_SET);
        for (int y = 0; y < height && fread(row, 1, row_size, file); y++) {
            BYTE *to = image->data + 3 * width * (info.biHeight < 0 ? height - 1 - y : y);
            for (int bit = 0; bit < width * bits; bit += bits) {
                BYTE *from = row + bit / 8;
                if (bits <= 8) from = (BYTE *)&palette[*from >> (8 - bits - bit % 8) & ((1 << bits) - 1)];
                for (int channel = 2; channel >= 0; channel--) *to++ = from[channel];
            }
        }
        free(row);
    } else {
        fprintf(stderr, "wavelist: auxDIBImageLoad cannot read %s, which is not an uncompressed BMP\n", path);
    }
    fclose(file);
    return image;
}

#endif
