#include "compare/token_stream.hpp"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "os/interrupt.hpp"
#include "text/encoding.hpp"

namespace harness::inline compare {
namespace {

// Two of these stay below the size at which malloc gives pages back, which a short game would
// notice.
constexpr std::size_t window_bytes = 3 * TokenStream::piece_bytes;

}  // namespace

TokenStream::TokenStream(std::filesystem::path path, bool skip_bom)
    : path_(std::move(path)),
      fd_(open_to_read(path_)),
      buffer_(std::make_unique_for_overwrite<char[]>(window_bytes)) {
    if (skip_bom) advance(bom_size(window()));
}

void TokenStream::refill() {
    throw_if_interrupted();
    std::memmove(buffer_.get(), buffer_.get() + at_, end_ - at_);
    dropped_ += at_;
    end_ -= std::exchange(at_, 0);
    while (end_ <= piece_bytes && !drained_) {
        const std::size_t got =
            read_some(fd_.get(), {buffer_.get() + end_, window_bytes - end_}, path_.native());
        drained_ = got < window_bytes - end_;  // as only the end of a regular file gives
        end_ += got;
    }
}

std::size_t TokenStream::line() const {
    std::size_t line = 1 + std::count(buffer_.get(), buffer_.get() + at_, '\n');
    if (dropped_ == 0) return line;
    const Fd again = open_to_read(path_);
    std::vector<char> chunk(window_bytes);
    for (std::uint64_t left = dropped_; left > 0;) {
        const std::size_t wanted = std::min<std::uint64_t>(left, chunk.size());
        const std::size_t got = read_some(again.get(), {chunk.data(), wanted}, path_.native());
        if (got == 0) break;
        line += std::count(chunk.data(), chunk.data() + got, '\n');
        left -= got;
    }
    return line;
}

}  // namespace harness::inline compare
