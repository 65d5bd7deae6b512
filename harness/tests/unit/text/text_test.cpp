#include "text/words.hpp"

#include <gtest/gtest.h>

#include "text/clipped_text.hpp"

namespace harness {
namespace {

TEST(Text, an_excerpt_is_cut_between_characters) {
    EXPECT_EQ(quoted_excerpt("a\xC3\xA9z", 2), "`a...`");
}

TEST(Text, a_slip_gets_a_suggestion_and_a_stranger_none) {
    EXPECT_EQ(did_you_mean("rnu", {"new", "run"}), "did you mean 'run'?");
    EXPECT_EQ(did_you_mean("frobnicate", {"new", "run"}), "");
}

TEST(Text, newlines_are_counted_across_blocks) {
    EXPECT_EQ(count_newlines(std::string(1000, '\n') + "x"), 1000U);
}

TEST(Text, only_a_finite_whole_word_is_a_number) {
    EXPECT_EQ(leading_number(" 0.5 half\r\n"), 0.5);
    EXPECT_EQ(leading_number("nan"), std::nullopt);
    EXPECT_EQ(leading_number("5x"), std::nullopt);
}

TEST(ClippedText, keeps_both_ends_and_counts_the_rest) {
    ClippedText text(2);
    for (const char* piece : {"a", "bcd", "efghi", "j"}) text.append(piece);
    EXPECT_EQ(text.text(), "ab\n[6 bytes omitted]\nij");
}

}  // namespace
}  // namespace harness
