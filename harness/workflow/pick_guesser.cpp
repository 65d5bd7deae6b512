#include "workflow/pick_guesser.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "model/text.hpp"

namespace harness {

std::vector<std::int64_t> integers_in(std::string_view text) {
    std::vector<std::int64_t> integers;
    for (const std::string& word : words_of(text)) {
        std::int64_t value = 0;
        const char* end = word.data() + word.size();
        const auto parsed = std::from_chars(word.data(), end, value);
        if (parsed.ec == std::errc() && parsed.ptr == end) integers.push_back(value);
    }
    return integers;
}

PickGuesser::PickGuesser(std::vector<std::int64_t> mentioned, std::uint64_t widest)
    : mentioned_(std::move(mentioned)), widest_(widest) {}

PickGuesser::Hints PickGuesser::hints_for(std::string_view wanted_line) const {
    std::vector<std::int64_t> hints;
    for (const auto& source : {integers_in(wanted_line), mentioned_}) {
        for (const std::int64_t value : source) {
            if (std::ranges::find(hints, value) == hints.end()) hints.push_back(value);
        }
    }
    return std::make_shared<const std::vector<std::int64_t>>(std::move(hints));
}

std::vector<std::int64_t>& PickGuesser::values(bool in_case) {
    return in_case ? steering_.case_values : steering_.reply_values;
}

// `lo` is never tried again: it was the pick's value when it was first seen.
bool PickGuesser::step(Choice& choice) {
    const std::vector<std::int64_t>& hints = *choice.hints;
    Pick& pick = choice.pick;
    while (choice.tried < hints.size()) {
        pick.value = hints[choice.tried++];
        if (pick.value > pick.lo && pick.value <= pick.hi) return true;
    }
    const auto span = static_cast<std::uint64_t>(pick.hi) - static_cast<std::uint64_t>(pick.lo);
    skipped_values_ = skipped_values_ || span >= widest_;
    while (span < widest_ && choice.tried - hints.size() < span) {
        pick.value = pick.lo + static_cast<std::int64_t>(++choice.tried - hints.size());
        if (std::ranges::find(hints, pick.value) == hints.end()) return true;
    }
    return false;
}

bool PickGuesser::advance(const Picks& picked, std::string_view wanted_line) {
    const Hints hints = hints_for(wanted_line);
    for (const bool in_case : {true, false}) {
        const std::vector<Pick>& picks = in_case ? picked.case_picks : picked.replies;
        for (std::size_t at = values(in_case).size(); at < picks.size(); ++at) {
            choices_.push_back({picks[at], in_case, hints});
            values(in_case).push_back(picks[at].value);
        }
    }
    for (; !choices_.empty(); choices_.pop_back()) {
        Choice& last = choices_.back();
        if (step(last)) {
            values(last.in_case).back() = last.pick.value;
            return true;
        }
        values(last.in_case).pop_back();
    }
    return false;
}

}  // namespace harness
