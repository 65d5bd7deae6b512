/* What a keeper and the hooks agree on. spar_seed.py and spar_image.py repeat these numbers. */
#pragma once
#include <stdint.h>

/* Above any descriptor of a protocol, and within the kernel's smallest table. */
enum { spar_endings_fd = 61, spar_image_fd = 62, spar_launch_fd = 63 };

struct spar_game {
    uint64_t seed;
    uint8_t drew_randomness;
    uint8_t read_clock;
    uint8_t sees_hash_order;
    uint8_t spoiled;        /* a resident program has done what cannot be undone */
    int64_t earlier_cpu_us; /* that its process used before this game */
    int64_t started_ns;     /* of an unwatched game, by the steady clock */
};

/* After a game the keeper lends a resident program to the harness, and sleeps. The harness then
 * sends launches itself, and the resident reports straight back, on spar_endings_fd. Whatever wakes
 * the keeper, its 20 ms timer included, ends the loan; a game that is running then becomes the
 * keeper's, as if it had started it. Each step is one atomic change of `turn`. */
enum spar_turn { spar_kept, spar_lent, spar_playing_unwatched };

/* One page of shared memory, so that it outlasts a program however that ends. */
struct spar_launch {
    struct spar_game game;
    uint32_t turn;
    uint32_t games_undone;
    int64_t ended_cpu_us; /* a resident's, when its last game had ended */
    /* A resident that has passed either of these reports to the keeper. */
    int64_t most_unwatched_cpu_us;
    int64_t most_unwatched_kib;
};

/* What an image sends when a game has ended. */
struct spar_report {
    int64_t pid;
    int64_t status; /* as wait gives it */
    int64_t cpu_us;
    int64_t memory_kib;
};
