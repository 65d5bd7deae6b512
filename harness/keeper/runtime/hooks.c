/* Linked into every C and C++ program that spar builds. Under a keeper it adds three things,
 * all before the program's own initialisers; anywhere else it does nothing.
 *
 *   flush probe     SIGURG flushes stdout and exits, which proves a forgotten flush
 *   stack overflow  dies of SIGSTKFLT, so that the keeper can tell it from other faults
 *   warm image      forks a fresh copy of the program for each launch; see keeper/images.hpp
 *
 * It is both C and C++, and includes no C++ header, so that it compiles in a blink.
 * Contestants give their own globals names like `write` and `close`, which then replace libc's,
 * so it makes system calls by number. */
#include "hooks.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

enum { spar_image_fd = 3, spar_most_descriptors = 32, spar_slack = 256 * 1024 };

/* libstdc++'s cout, ostream::flush and ios_base::Init; null in a program that lacks them. */
extern void* spar_cout __asm__("_ZSt4cout") __attribute__((weak));
extern void* spar_flush_stream(void*) __asm__("_ZNSo5flushEv") __attribute__((weak));
extern void spar_init_streams(void*) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void spar_end_streams(void*) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

#ifdef __GLIBC__
extern pid_t spar_fork(void) __asm__("__fork");
#else
#define spar_fork fork
#endif

static uintptr_t spar_stack_top;

static void spar_on_probe(int number) {
    (void)number;
    if (&spar_cout && spar_cout && spar_flush_stream) spar_flush_stream(&spar_cout);
    fflush_unlocked(stdout);
    _exit(0);
}

static uintptr_t spar_stack_pointer(const ucontext_t* context) {
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
    return (uintptr_t)context->uc_mcontext.sp;
#else
    return (void)context, spar_stack_top;
#endif
}

static void spar_on_fault(int number, siginfo_t* info, void* context) {
    const uintptr_t address = (uintptr_t)info->si_addr;
    struct rlimit stack;
    const long thread = syscall(SYS_gettid);
    const long process = syscall(SYS_getpid);
    const int overflow = getrlimit(RLIMIT_STACK, &stack) == 0 && thread == process &&
                         address + spar_slack >= spar_stack_pointer((ucontext_t*)context) &&
                         address < spar_stack_top &&
                         spar_stack_top - address + spar_slack >= stack.rlim_cur;
    syscall(SYS_tgkill, process, thread, overflow ? SIGSTKFLT : number);
}

static void spar_catch_signals(void) {
    static char fault_stack[64 * 1024];
    stack_t alternate;
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = spar_on_probe;
    sigaction(SIGURG, &action, NULL);

    sigaction(SIGSEGV, NULL, &action);
    if (action.sa_handler != SIG_DFL) return; /* a sanitizer's report is better than ours */
    alternate.ss_sp = fault_stack;
    alternate.ss_size = sizeof fault_stack;
    alternate.ss_flags = 0;
    sigaltstack(&alternate, NULL);
    action.sa_sigaction = spar_on_fault;
    action.sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
    sigaction(SIGSEGV, &action, NULL);
}

/* Gives the number of descriptors that came. The kernel numbers them upward from 4. */
static int spar_receive_launch(char* text, size_t room) {
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(spar_most_descriptors * sizeof(int))];
    } control;
    struct iovec part;
    struct msghdr message;
    part.iov_base = text;
    part.iov_len = room;
    memset(&message, 0, sizeof message);
    message.msg_iov = &part;
    message.msg_iovlen = 1;
    message.msg_control = &control;
    message.msg_controllen = sizeof control;
    if (syscall(SYS_recvmsg, spar_image_fd, &message, 0) <= 0 || !message.msg_controllen) _exit(0);
    return (int)((control.header.cmsg_len - CMSG_LEN(0)) / sizeof(int));
}

static void spar_close_from(int first, int last) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, last, 0) == 0) return;
#endif
    while (first <= last) syscall(SYS_close, first++);
}

/* The keeper starts another image when the number of arguments changes. */
static void spar_become_launch(char* text, int descriptors, int argc, char** argv) {
    int i;
    syscall(SYS_setpgid, 0, 0);
    for (i = 0; i < descriptors; ++i) syscall(SYS_dup3, spar_image_fd + 1 + i, i, 0);
    spar_close_from(descriptors, spar_image_fd + descriptors);
    if (syscall(SYS_chdir, text) != 0) _exit(127);
    for (i = 1; i < argc; ++i) {
        text += strlen(text) + 1;
        argv[i] = text;
    }
}

static void spar_report_end(pid_t child) {
    struct rusage usage;
    int status = 0;
    int64_t report[4];
    if (syscall(SYS_wait4, child, &status, 0, &usage) != child) _exit(1);
    report[0] = child;
    report[1] = status;
    report[2] = (int64_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    report[3] = usage.ru_maxrss;
    if (syscall(SYS_write, spar_image_fd, report, sizeof report) < 0) _exit(1);
}

void* spar_channel_memory(int fd) {
    const long size = spar_call(SYS_lseek, fd, 0, SEEK_END);
    const long start = spar_call(SYS_mmap, 0, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    return start < 0 && start > -4096 ? NULL : (void*)start; /* NOLINT(performance-no-int-to-ptr) */
}

static char spar_streams;
static void spar_end_streams_at_exit(void) { spar_end_streams(&spar_streams); }

/* Setting up the locale and the standard streams is the same work in every game. */
static void spar_prepare_library(void) {
    if (!spar_init_streams || !spar_end_streams) return;
    spar_init_streams(&spar_streams);
    atexit(spar_end_streams_at_exit);
}

/* Returns only in a fork. */
static void spar_serve(int argc, char** argv) {
    static char text[64 * 1024];
    spar_prepare_library();
    if (syscall(SYS_write, spar_image_fd, "", 1) != 1) _exit(1);
    for (;;) {
        const int descriptors = spar_receive_launch(text, sizeof text);
        const pid_t child = spar_fork();
        if (child < 0) _exit(1);
        if (child == 0) {
            spar_become_launch(text, descriptors, argc, argv);
            return;
        }
        spar_close_from(spar_image_fd + 1, spar_image_fd + descriptors);
        spar_report_end(child);
    }
}

static void spar_start(int argc, char** argv, char** environment) {
    const char* mode = getenv("SPAR_LAUNCH");
    int warm;
    (void)environment;
    if (!mode) return;
    warm = strcmp(mode, "warm") == 0;
    unsetenv("SPAR_LAUNCH");
    spar_stack_top = (uintptr_t)__builtin_frame_address(0);
    spar_catch_signals();
    if (warm) spar_serve(argc, argv);
    errno = 0;
}

/* Priorities up to 100 are reserved, so this sorts before any of the program's own. */
static void (*spar_entry)(int, char**, char**)
    __attribute__((used, section(".init_array.00099"))) = spar_start;
