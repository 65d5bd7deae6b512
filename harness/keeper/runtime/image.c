/* The program's end of a warm image; keeper/images.hpp describes the packets.
 *
 * Between games its only descriptors are high ones, so the kernel numbers those of a launch
 * from 0, as the program expects them. */
#include "parts.h"

#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>

enum { spar_most_descriptors = 32 };

/* libstdc++'s ios_base::Init; null in a program that lacks it. */
extern void spar_init_streams(void*) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void spar_end_streams(void*) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
extern int spar_at_exit(void (*)(void*), void*, void*) __asm__("__cxa_atexit");
extern pid_t spar_fork(void) __asm__("__fork");

struct spar_packet {
    struct iovec part;
    struct msghdr message;
    union {
        size_t aligned;
        char bytes[CMSG_SPACE(spar_most_descriptors * sizeof(int))];
    } control;
};

static struct cmsghdr* spar_prepare_packet(struct spar_packet* packet, char* text, size_t size) {
    memset(packet, 0, sizeof *packet);
    packet->part.iov_base = text;
    packet->part.iov_len = size;
    packet->message.msg_iov = &packet->part;
    packet->message.msg_iovlen = 1;
    packet->message.msg_control = &packet->control;
    packet->message.msg_controllen = sizeof packet->control;
    return CMSG_FIRSTHDR(&packet->message);
}

static void spar_close_first(int count) {
    while (count > 0) spar_own_call(SYS_close, --count);
}

void spar_say_ready(int listener) {
    char mark = '!';
    struct spar_packet packet;
    struct cmsghdr* header = spar_prepare_packet(&packet, &mark, 1);
    header->cmsg_len = CMSG_LEN(sizeof listener);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), &listener, sizeof listener);
    packet.message.msg_controllen = listener < 0 ? 0 : CMSG_SPACE(sizeof listener);
    if (spar_own_call(SYS_sendmsg, spar_image_fd, &packet.message) != 1)
        spar_call(SYS_exit_group, 1);
    spar_own_call(SYS_close, listener);
}

struct spar_report spar_report_of(long pid, int status, const struct rusage* usage) {
    struct spar_report report;
    report.pid = pid;
    report.status = status;
    report.cpu_us = (int64_t)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 +
                    usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
    report.memory_kib = usage->ru_maxrss;
    return report;
}

/* Gives the number of descriptors that came. The keeper starts another image when the number of
 * arguments changes. */
static int spar_receive_launch(int argc, char** argv) {
    static char words[64 * 1024];
    char* word = words + 1;
    int i;
    struct spar_packet packet;
    const struct cmsghdr* header = spar_prepare_packet(&packet, words, sizeof words);
    if (spar_own_call(SYS_recvmsg, spar_image_fd, &packet.message) <= 0 ||
        !packet.message.msg_controllen) {
        spar_call(SYS_exit_group, 0);
    }
    for (i = 1; i < argc; ++i) {
        argv[i] = word;
        word += strlen(word) + 1;
    }
    return (int)((header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
}

static void spar_report_end(pid_t child) {
    struct rusage usage;
    struct spar_report report;
    int status = 0;
    if (spar_call(SYS_wait4, child, &status, 0, &usage) != child) spar_call(SYS_exit_group, 1);
    report = spar_report_of(child, status, &usage);
    spar_call(SYS_write, spar_image_fd, &report, sizeof report);
}

static void spar_serve_forks(int argc, char** argv) {
    spar_call(SYS_close, spar_endings_fd);
    spar_say_ready(-1);
    for (;;) {
        const int descriptors = spar_receive_launch(argc, argv);
        const pid_t child = spar_fork();
        if (child < 0) spar_call(SYS_exit_group, 1);
        if (child == 0) break;
        spar_close_first(descriptors);
        spar_report_end(child);
    }
    spar_call(SYS_setpgid, 0, 0);
    spar_call(SYS_close, spar_image_fd);
}

/* Setting up the locale and the standard streams is the same work in every game. */
static void spar_prepare_library(void) {
    static char streams;
    if (!spar_init_streams || !spar_end_streams) return;
    spar_init_streams(&streams);
    spar_at_exit(spar_end_streams, &streams, NULL);
}

void spar_serve(int resident, int argc, char** argv) {
    spar_prepare_library();
    spar_close_first(STDERR_FILENO + 1);
    spar_call(SYS_fcntl, spar_endings_fd, F_SETFD, FD_CLOEXEC);
    spar_call(SYS_fcntl, spar_image_fd, F_SETFD, FD_CLOEXEC);
    if (resident && spar_reside()) {
        spar_receive_launch(argc, argv);
    } else {
        spar_serve_forks(argc, argv);
    }
}
