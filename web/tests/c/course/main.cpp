// A course project, as Visual C++ took it.
#include <SDKDDKVer.h>
#include <tchar.h>
#include <windows.h>
#include <MMSystem.h>
#include <gl\glaux.h>
#include <gl\glut.h>
#include <math.h>
#include <iostream>
using namespace std;

// The library has each of these names too.
int count = 3, y1 = 4;
float time = 5;
inline int round(const float real) { return real + 100; }

extern "C" void old_names();
void use_the_library();

main() {
    cout << "names " << count << y1 << time << " " << round(1.f) << endl;
    old_names();
    use_the_library();

    char first[8], second[8], text[32];
    int number;
    sscanf_s("a 9% skip 12 b", "%s 9%% %*s %d %7[a-z]", first, sizeof first, &number, second, sizeof second);
    sprintf_s(text, "%s %s ", first, second);
    strcat_s(text, itoa(-number, first, 10));
    cout << "secure " << text << " " << max(1, 2.5) << " " << stricmp("A", "a") << endl;

    AUX_RGBImageRec *image = auxDIBImageLoad(_T("Data\\Wall.bmp"));
    cout << "image " << image->sizeX << "x" << image->sizeY;
    for (byte at = 0; at < 6; at++) cout << " " << +image->data[at];
    cout << endl;

    FILE *file;
    if (fopen_s(&file, "D:\\Course\\log.txt", "w") == 0) fputs("kept", file);
    PlaySound(TEXT("a.wav"), NULL, SND_ASYNC);
    MessageBox(NULL, L"Done", L"Title", MB_OK);
}
