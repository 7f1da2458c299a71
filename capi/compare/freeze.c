/* wavelist-compare preloads this into a program, so that two runs draw the same frame.
 *
 * The program's clock then moves only when it swaps buffers. After FREEZE_FRAME swaps it makes the file FREEZE_MARKER
 * and stops for good. Shared libraries and further threads keep the real clock.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))real_dlsym()(RTLD_NEXT, #name))
#define IS_FROM_PROGRAM is_program(__builtin_return_address(0))

enum { EPOCH = 1000000000, FRAME_MS = 20, GLUT_ELAPSED_TIME = 700 };
/* A program that reads its clock this often in one frame, or sleeps this long between readings, is waiting for it. */
enum { MAX_READINGS = 1000, MAX_SLEEP_MS = 100, MAX_SLEEP_AT_START_MS = 1000 };

static uintptr_t program_start = UINTPTR_MAX, program_end;
static struct timespec started;
static long frames, waited_ms, readings;
static double slept_ms;

typedef void *Dlsym(void *, const char *);

static Dlsym *real_dlsym(void) {
    /* That of glibc's present home for it, and the first on x86-64, ARM64 and i386. */
    static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.0"};
    static Dlsym *found;
    for (size_t i = 0; !found && i < sizeof versions / sizeof *versions; i++)
        found = (Dlsym *)dlvsym(RTLD_NEXT, "dlsym", versions[i]);
    return found;
}

/* The first object is the program. */
static int note_program(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size, (void)data;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
        uintptr_t start = object->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD && start < program_start) program_start = start;
        if (part->p_type == PT_LOAD && start + part->p_memsz > program_end) program_end = start + part->p_memsz;
    }
    return 1;
}

__attribute__((constructor)) static void start(void) {
    REAL(clock_gettime)(CLOCK_MONOTONIC, &started);
    dl_iterate_phdr(note_program, NULL);
}

static int is_program(void *caller) {
    return (uintptr_t)caller >= program_start && (uintptr_t)caller < program_end &&
           syscall(SYS_gettid) == syscall(SYS_getpid);
}

static double real_ms(clockid_t clock) {
    struct timespec now;
    REAL(clock_gettime)(clock, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/* The time since the last reading if this thread has done little but sleep, as an event loop does for a timer. */
static double sleep_since_last_reading(void) {
    static double last_wall, last_work;
    static long last_sleeps;
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    double wall = real_ms(CLOCK_MONOTONIC), work = real_ms(CLOCK_THREAD_CPUTIME_ID);
    double sleep = last_wall > 0 && usage.ru_nvcsw > last_sleeps && work - last_work < 0.5 ? wall - last_wall : 0;
    last_wall = wall, last_work = work, last_sleeps = usage.ru_nvcsw;
    return sleep;
}

static long elapsed_ms(void) {
    double sleep = sleep_since_last_reading();
    if (slept_ms > (frames ? MAX_SLEEP_MS : MAX_SLEEP_AT_START_MS) && sleep > 0) waited_ms += (long)sleep + 1;
    slept_ms += sleep;
    if (++readings > MAX_READINGS) waited_ms++;
    return frames * FRAME_MS + waited_ms;
}

static void count_frame(void) {
    const char *last = getenv("FREEZE_FRAME"), *marker = getenv("FREEZE_MARKER");
    frames++, readings = 0, slept_ms = 0;
    if (!last || !marker || frames < atol(last)) return;
    close(creat(marker, 0600));
    for (;;) pause();
}

time_t time(time_t *out) {
    time_t now = IS_FROM_PROGRAM ? EPOCH + elapsed_ms() / 1000 : REAL(time)(NULL);
    if (out) *out = now;
    return now;
}

int gettimeofday(struct timeval *out, void *zone) {
    if (!IS_FROM_PROGRAM) return REAL(gettimeofday)(out, zone);
    long ms = elapsed_ms();
    *out = (struct timeval){EPOCH + ms / 1000, ms % 1000 * 1000};
    return 0;
}

/* Rust's Instant and SystemTime read this. */
int clock_gettime(clockid_t clock, struct timespec *out) {
    if (!IS_FROM_PROGRAM) return REAL(clock_gettime)(clock, out);
    long ms = elapsed_ms();
    /* Timeouts are given to the kernel as times of this clock, so it stays near the real one. */
    *out = (struct timespec){(clock == CLOCK_MONOTONIC ? started.tv_sec : EPOCH) + ms / 1000, ms % 1000 * 1000000};
    return 0;
}

clock_t clock(void) { return IS_FROM_PROGRAM ? elapsed_ms() * (CLOCKS_PER_SEC / 1000) : REAL(clock)(); }

/* Programs seed their random numbers with it. */
pid_t getpid(void) { return IS_FROM_PROGRAM ? 4242 : REAL(getpid)(); }

int glutGet(unsigned what) { return what == GLUT_ELAPSED_TIME && IS_FROM_PROGRAM ? elapsed_ms() : REAL(glutGet)(what); }

uint32_t SDL_GetTicks(void) { return IS_FROM_PROGRAM ? (uint32_t)elapsed_ms() : REAL(SDL_GetTicks)(); }

/* One swap may call another, and the outer one counts. Its caller says nothing: a compiler turns the last call of a
 * display function into a jump, which then returns to GLUT. */
static __thread int swap_depth;

#define SWAP(name, parameters, arguments)     \
    void name parameters {                    \
        swap_depth++;                         \
        REAL(name) arguments;                 \
        if (--swap_depth == 0) count_frame(); \
    }

SWAP(glutSwapBuffers, (void), ())
SWAP(glXSwapBuffers, (void *display, unsigned long drawable), (display, drawable))
SWAP(SDL_GL_SwapBuffers, (void), ())
SWAP(SDL_GL_SwapWindow, (void *window), (window))

/* A program in Rust, or one with our static library, looks up its swap at run time. */
static void (*glx_swap)(void *, unsigned long);
static unsigned (*egl_swap)(void *, void *);

static void counted_glx_swap(void *display, unsigned long drawable) {
    glx_swap(display, drawable);
    count_frame();
}

static unsigned counted_egl_swap(void *display, void *surface) {
    unsigned is_done = egl_swap(display, surface);
    count_frame();
    return is_done;
}

void *dlsym(void *library, const char *name) {
    if (IS_FROM_PROGRAM && library != RTLD_DEFAULT && library != RTLD_NEXT) {
        if (!strcmp(name, "glXSwapBuffers") && (glx_swap = real_dlsym()(library, name))) return counted_glx_swap;
        if (!strcmp(name, "eglSwapBuffers") && (egl_swap = real_dlsym()(library, name))) return counted_egl_swap;
    }
    /* What dlsym finds depends on its caller, so this must be a tail call: compile with -O2. */
    return real_dlsym()(library, name);
}
