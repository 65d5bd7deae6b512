#include "match/byte_queue.hpp"

#include <unistd.h>

#include <algorithm>

namespace harness::inline match {

void ByteQueue::push(std::string_view bytes) {
    if (taken_ == memory_.size()) {
        memory_.clear();
        taken_ = 0;
    }
    if (spill_read_ == spill_size_ && memory_.size() + bytes.size() <= memory_bytes_) {
        memory_ += bytes;
        return;
    }
    if (!spill_) spill_ = make_unlinked_file();
    write_all(spill_.get(), bytes, "the relay's temporary file");
    spill_size_ += bytes.size();
}

std::string_view ByteQueue::front() {
    if (taken_ == memory_.size() && spill_read_ < spill_size_) {
        memory_.resize(std::min<std::uint64_t>(memory_bytes_, spill_size_ - spill_read_));
        const ssize_t got =
            pread(spill_.get(), memory_.data(), memory_.size(), static_cast<off_t>(spill_read_));
        if (got <= 0) throw_errno("read the relay's temporary file");
        memory_.resize(static_cast<std::size_t>(got));
        spill_read_ += memory_.size();
        taken_ = 0;
    }
    return std::string_view(memory_).substr(taken_);
}

}  // namespace harness::inline match
