/* What a keeper and the hooks agree on. spar_seed.py and spar_image.py repeat these numbers. */
#pragma once
#include <stdint.h>

/* Above any descriptor of a protocol, and within the kernel's smallest table. */
enum { spar_image_fd = 62, spar_launch_fd = 63 };

/* One page of shared memory, so that it outlasts a program however that ends. */
struct spar_launch {
    uint64_t seed;
    uint8_t drew_randomness;
    uint8_t read_clock;
    uint8_t sees_hash_order;
    uint8_t spoiled;        /* a resident program has done what cannot be undone */
    int64_t earlier_cpu_us; /* that its process used before this game */
};

/* What an image sends when a game has ended. */
struct spar_report {
    int64_t pid;
    int64_t status; /* as wait gives it */
    int64_t cpu_us;
    int64_t memory_kib;
};
