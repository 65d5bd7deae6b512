// A file read through a window of fixed size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "os/file_view.hpp"

namespace harness::inline compare {

inline bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

class TokenStream {
public:
    // Longer tokens come in pieces of this size.
    static constexpr std::size_t piece_bytes = 16384;

    explicit TokenStream(const FileView& file, bool skip_bom = true);

    // At least a piece and a byte, unless the file ends sooner.
    std::string_view window() {
        if (end_ - at_ <= piece_bytes && !drained_) refill();
        return {buffer_.get() + at_, end_ - at_};
    }
    void advance(std::size_t bytes) { at_ += bytes; }

    // Gives the number of line breaks among them.
    std::int64_t skip_blanks() {
        std::int64_t breaks = 0;
        do {
            for (; at_ < end_ && is_blank(buffer_[at_]); ++at_) breaks += buffer_[at_] == '\n';
        } while (at_ == end_ && !window().empty());
        return breaks;
    }

    // The token that starts here, or its first piece; empty at a blank or at the end.
    std::string_view piece() {
        const std::string_view ahead = window().substr(0, piece_bytes);
        std::size_t size = 0;
        while (size < ahead.size() && !is_blank(ahead[size])) ++size;
        return ahead.substr(0, size);
    }

    // From 1. It reads the file again, so that a passing comparison never counts lines.
    std::size_t line() const;

private:
    void refill();

    const FileView& file_;
    std::unique_ptr<char[]> buffer_;
    std::uint64_t dropped_ = 0;  // the bytes of the file before the buffer
    std::size_t at_ = 0;
    std::size_t end_ = 0;
    bool drained_ = false;
};

}  // namespace harness::inline compare
