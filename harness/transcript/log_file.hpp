// A log's bytes, read once from the start, with the line number for errors.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "os/fd.hpp"

namespace harness::inline transcript {

inline constexpr std::size_t longest_log_line = 64U << 20U;

// Drops a byte order mark. Each view lasts until the next call.
class LogFile {
public:
    explicit LogFile(const std::filesystem::path& path);

    // The next `size` bytes, or all that is left.
    std::string_view peek(std::size_t size);
    std::string_view take(std::size_t size);
    // With its newline, if it has one.
    std::optional<std::string_view> line();
    bool at_end() { return peek(1).empty(); }

    // Blames the line on which the last piece taken began.
    [[noreturn]] void fail(std::string message, std::string help) const;

private:
    bool fill();

    std::string name_;
    Fd fd_;
    std::string buffer_;
    std::size_t start_ = 0;
    bool drained_ = false;
    std::size_t blamed_line_ = 1;
    std::size_t next_line_ = 1;
};

// Without its LF or CRLF.
std::string_view without_line_end(std::string_view line);

}  // namespace harness::inline transcript
