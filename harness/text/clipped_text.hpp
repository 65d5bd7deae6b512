// Keeps the head and the tail of a stream that may be endless, such as stderr.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace harness::inline text {

class ClippedText {
public:
    ClippedText() = default;
    explicit ClippedText(std::size_t end_bytes) : end_bytes_(end_bytes) {}

    // Returns the part of `bytes` that went into the head.
    std::string_view append(std::string_view bytes) {
        const std::string_view taken = bytes.substr(0, end_bytes_ - head_.size());
        head_ += taken;
        tail_ += bytes.substr(taken.size());
        if (tail_.size() > 2 * end_bytes_) {
            dropped_ += tail_.size() - end_bytes_;
            tail_.erase(0, tail_.size() - end_bytes_);
        }
        return taken;
    }

    // All that follows the head, with a line in place of what was dropped.
    std::string rest() const {
        const std::size_t extra = tail_.size() > end_bytes_ ? tail_.size() - end_bytes_ : 0;
        if (dropped_ + extra == 0) return tail_;
        return "\n[" + std::to_string(dropped_ + extra) + " bytes omitted]\n" + tail_.substr(extra);
    }

    std::string text() const { return head_ + rest(); }

private:
    std::size_t end_bytes_ = 65536;
    std::size_t dropped_ = 0;
    std::string head_;
    std::string tail_;
};

}  // namespace harness::inline text
