// One packet on a Unix socket, with any descriptors that go with it.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "keeper/wire.hpp"
#include "os/fd.hpp"

namespace harness::wire {

struct alignas(cmsghdr) DescriptorSpace {
    std::array<char, CMSG_SPACE(most_descriptors * sizeof(int))> bytes{};
};

inline std::pair<Fd, Fd> make_packet_sockets() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw_errno("make a socket pair");
    }
    return {Fd(ends[0]), Fd(ends[1])};
}

inline bool send_packet(int socket, std::string_view bytes, std::span<const int> descriptors = {}) {
    iovec part{const_cast<char*>(bytes.data()), bytes.size()};
    msghdr message{.msg_iov = &part, .msg_iovlen = 1};
    DescriptorSpace space;
    if (!descriptors.empty()) {
        message.msg_control = &space;
        message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
        cmsghdr* header = CMSG_FIRSTHDR(&message);
        header->cmsg_len = CMSG_LEN(descriptors.size_bytes());
        header->cmsg_level = SOL_SOCKET;
        header->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) >= 0;
}

struct Packet {
    std::string_view bytes;  // empty once the other side has gone
    std::vector<Fd> descriptors;
};

inline Packet receive_packet(int socket, std::span<char> buffer) {
    iovec part{buffer.data(), buffer.size()};
    DescriptorSpace space;
    msghdr message{
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = &space, .msg_controllen = sizeof space};
    const ssize_t got = TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC));
    if (got <= 0) return {};
    Packet packet{.bytes = {buffer.data(), static_cast<std::size_t>(got)}};
    if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
        const std::span numbers(reinterpret_cast<const int*>(CMSG_DATA(header)),
                                (header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
        packet.descriptors = std::vector<Fd>(numbers.begin(), numbers.end());
    }
    return packet;
}

// False if the other side has gone.
template <typename Plain>
bool receive_plain(int fd, Plain& value) {
    return TEMP_FAILURE_RETRY(read(fd, &value, sizeof value)) == sizeof value;
}

}  // namespace harness::wire
