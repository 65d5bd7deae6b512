// Bytes waiting for a side that is not reading: about 1 MB in memory, the rest in an unlinked file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "os/fd.hpp"

namespace harness::inline match {

class ByteQueue {
public:
    explicit ByteQueue(std::size_t memory_bytes = 1U << 20U) : memory_bytes_(memory_bytes) {}

    bool empty() const { return taken_ == memory_.size() && spill_read_ == spill_size_; }
    void push(std::string_view bytes);
    // Some of the oldest bytes; valid until the next call.
    std::string_view front();
    void pop(std::size_t bytes) { taken_ += bytes; }

private:
    std::size_t memory_bytes_;
    std::string memory_;
    std::size_t taken_ = 0;
    Fd spill_;
    std::uint64_t spill_read_ = 0;
    std::uint64_t spill_size_ = 0;
};

}  // namespace harness::inline match
