// The few lines of a long text that a screen has room for, taken as the text streams by.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

namespace harness::inline report {

class Excerpt {
public:
    // `count` lines from line `first`, counted from 1.
    Excerpt(std::size_t first, std::size_t count) : first_(first), count_(count) {}
    static Excerpt tail(std::size_t count) { return {0, count}; }

    // A line with its newline, or a piece of one.
    void add(std::string_view piece) {
        const bool starts_line = line_ended_;
        total_ += starts_line ? 1 : 0;
        line_ended_ = piece.ends_with('\n');
        if (first_ != 0 && (total_ < first_ || total_ >= first_ + count_)) return;
        if (line_ended_) piece.remove_suffix(piece.ends_with("\r\n") ? 2 : 1);
        if (starts_line) lines_.emplace_back();
        lines_.back() += piece.substr(0, longest_line - lines_.back().size());
        if (lines_.size() > count_) lines_.pop_front();
    }

    const std::deque<std::string>& lines() const { return lines_; }
    std::size_t total() const { return total_; }
    // Nothing if the text has no such line, or it was not kept. Not for a tail.
    const std::string* line(std::size_t number) const {
        return number >= first_ && number - first_ < lines_.size() ? &lines_[number - first_]
                                                                   : nullptr;
    }

private:
    static constexpr std::size_t longest_line = 500;

    std::size_t first_;
    std::size_t count_;
    std::size_t total_ = 0;
    bool line_ended_ = true;
    std::deque<std::string> lines_;
};

}  // namespace harness::inline report
