/* Waits for the reply to a query that it never flushed. */
#include <stdio.h>
#include <sys/time.h>

int main(void) {
    int value = 0;
    struct timeval now;
    if (scanf("%d", &value) != 1) return 1;
    printf("1\n");
    gettimeofday(&now, NULL);
    fprintf(stderr, "stalled at %lld\n", now.tv_sec * 1000LL + now.tv_usec / 1000);
    return scanf("%d", &value) != 1;
}
