/* Waits for the reply to a query that it never flushed. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

int main(void) {
    int value = 0;
    struct stat file;
    if (scanf("%d", &value) != 1) return 1;
    printf("1\n");
    if (fstat(creat("now", 0600), &file) != 0) return 1;
    const struct timespec now = file.st_mtim;
    fprintf(stderr, "stalled at %lld\n", now.tv_sec * 1000LL + now.tv_nsec / 1000000);
    return scanf("%d", &value) != 1;
}
