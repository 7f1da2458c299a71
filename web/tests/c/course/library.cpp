#include <dirent.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void use_the_library() {
    struct stat found;
    const char *installed = "/usr/share/course/data";
    printf("library %d %d\n", time(0) > 0, (int)strlen("ab"));
    printf("folder %d %d %d\n", stat(installed, &found), opendir(installed) != 0, stat("/usr/share/absent", &found));
    printf("entered %d %d\n", chdir(installed), chdir(".."));
    char settings[99];
    sprintf(settings, "%s/.course", getenv("HOME"));
    fopen(settings, "r");
}
