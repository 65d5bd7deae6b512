/* Where the hooks begin, before the program's own initialisers. Under a keeper they add:
 *
 *   flush probe     SIGURG flushes stdout and exits, which proves a forgotten flush
 *   stack overflow  dies of SIGSTKFLT, so that the keeper can tell it from other faults
 *   quick launches  image.c and resident.c
 *   a seed          seed.c and clocks.c; SPAR_SEED in the environment gives one under a debugger
 *
 * Anywhere else they do nothing. */
#include "parts.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { spar_slack = 256 * 1024 };

/* libstdc++'s cout and ostream::flush; null in a program that lacks them. */
extern void* spar_cout __asm__("_ZSt4cout") __attribute__((weak));
extern void* spar_flush_stream(void*) __asm__("_ZNSo5flushEv") __attribute__((weak));
extern int spar_sigaction(int, const struct sigaction*, struct sigaction*) __asm__("__sigaction");

struct spar_launch* spar_this_launch;
static uintptr_t spar_stack_top;

static void spar_on_probe(int number) {
    (void)number;
    if (&spar_cout && spar_cout && spar_flush_stream) spar_flush_stream(&spar_cout);
    fflush_unlocked(stdout);
    spar_call(SYS_exit_group, 0);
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
    struct rlimit64 stack = {0, 0};
    const long thread = spar_call(SYS_gettid);
    const long process = spar_call(SYS_getpid);
    const int overflow =
        spar_call(SYS_prlimit64, 0, RLIMIT_STACK, 0, &stack) == 0 && thread == process &&
        address + spar_slack >= spar_stack_pointer((ucontext_t*)context) &&
        address < spar_stack_top && spar_stack_top - address + spar_slack >= stack.rlim_cur;
    spar_call(SYS_tgkill, process, thread, overflow ? SIGSTKFLT : number);
}

static void spar_catch_signals(void) {
    static char fault_stack[64 * 1024];
    stack_t alternate;
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = spar_on_probe;
    spar_sigaction(SIGURG, &action, NULL);

    spar_sigaction(SIGSEGV, NULL, &action);
    if (action.sa_handler != SIG_DFL) return; /* a sanitizer's report is better than ours */
    alternate.ss_sp = fault_stack;
    alternate.ss_size = sizeof fault_stack;
    alternate.ss_flags = 0;
    spar_call(SYS_sigaltstack, &alternate);
    action.sa_sigaction = spar_on_fault;
    action.sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
    spar_sigaction(SIGSEGV, &action, NULL);
}

static const char* spar_take_variable(const char* name) {
    const char* value = spar_variable(name);
    char** place;
    for (place = spar_variable_place(name); place && *place; ++place) place[0] = place[1];
    return value;
}

static struct spar_launch* spar_launch_from_environment(void) {
    static struct spar_launch launch;
    const char* digit = spar_take_variable("SPAR_SEED");
    if (!digit) return NULL;
    for (; *digit; ++digit) launch.game.seed = launch.game.seed * 10 + (uint64_t)(*digit - '0');
    return &launch;
}

static struct spar_launch* spar_launch_from_keeper(void) {
#ifdef SYS_mmap2
    const long map = SYS_mmap2;
#else
    const long map = SYS_mmap;
#endif
    void* page = spar_mapped(spar_call(map, 0, sizeof(struct spar_launch), PROT_READ | PROT_WRITE,
                                       MAP_SHARED, spar_launch_fd, 0));
    spar_call(SYS_close, spar_launch_fd);
    return (struct spar_launch*)page;
}

static void spar_start(int argc, char** argv, char** environment) {
    const char* mode = spar_take_variable("SPAR_LAUNCH");
    (void)environment;
    spar_this_launch = mode ? spar_launch_from_keeper() : spar_launch_from_environment();
    if (!spar_this_launch) return;
    if (mode) {
        spar_stack_top = (uintptr_t)__builtin_frame_address(0);
        spar_catch_signals();
        if (strcmp(mode, "cold") != 0) spar_serve(strcmp(mode, "stay") == 0, argc, argv);
    }
    spar_apply_seed();
    errno = 0;
}

/* Priorities up to 100 are reserved, so this sorts before any of the program's own. */
static void (*spar_entry)(int, char**, char**)
    __attribute__((used, section(".init_array.00099"))) = spar_start;
