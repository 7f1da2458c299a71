/* conio.h, which programs include to wait for a key before they end. Here that is a line.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#include <stdio.h>

#define getch getchar
#define _getch getchar
