#include "compare/compare.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "compare/number.hpp"
#include "compare/token_stream.hpp"
#include "model/diagnostic.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "text/words.hpp"

namespace harness {
namespace {

Ruling compared(const std::string& output, const std::string& answer,
                const std::string& flags = "") {
    const TempFolder folder;
    write_scratch_file(folder.path() / "output", output);
    write_scratch_file(folder.path() / "answer", answer);
    return compare_files(FileView(folder.path() / "output"), FileView(folder.path() / "answer"),
                         parse_comparison(words_of(flags)));
}

bool accepts(const std::string& output, const std::string& answer, const std::string& flags = "") {
    return !compared(output, answer, flags).rejects();
}

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

TEST(compare, spacing_letter_case_and_a_bom_are_ignored) {
    EXPECT_TRUE(accepts("\xEF\xBB\xBFYES \r\n\v1\t2\f", "yes\n1 2\n"));
    EXPECT_TRUE(accepts("yes", "\xEF\xBB\xBFyes\r\n\r\n"));
    EXPECT_TRUE(accepts("", "\n"));
    EXPECT_FALSE(accepts("YES", "yes", "case_sensitive"));
}

TEST(compare, a_mismatch_gives_both_lines_and_tokens) {
    const Ruling ruling = compared("1\n\n2 35\n", "1 2\n34\n");
    EXPECT_EQ(ruling.message, "line 3: expected `34`, got `35`");
    const Mismatch mismatch = ruling.mismatch.value_or(Mismatch{});
    EXPECT_EQ(mismatch.answer_line, 2U);
    EXPECT_EQ(mismatch.expected, "34");
    EXPECT_EQ(mismatch.received, "35");
}

// Tokens on lines, written with any blanks. Long, so that some blanks straddle a window's end.
TEST(compare, line_breaks_count_exactly_when_a_token_is_on_another_line) {
    const TempFolder folder;
    const auto output = folder.path() / "output";
    const auto answer = folder.path() / "answer";
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        const auto gap = [&](std::size_t breaks) {
            return repeated(" ", random() % 3) + repeated(random() % 2 ? "\r\n" : "\n", breaks) +
                   repeated("\t", 1 + random() % 2);
        };
        const std::size_t tokens = seed % 3 == 0 ? 40000 : 6;
        const std::size_t moved = random() % (2 * tokens);
        std::string got;
        std::string wanted;
        for (std::size_t token = 0; token < tokens; ++token) {
            const std::size_t breaks = random() % 3;
            got += gap(token == moved ? (breaks + 1) % 3 : breaks) + "7";
            wanted += gap(breaks) + "7";
        }
        write_scratch_file(output, got + gap(random() % 3));
        write_scratch_file(answer, wanted + gap(random() % 3));
        SCOPED_TRACE(seed);
        EXPECT_EQ(compare_files(FileView(output), FileView(answer),
                                parse_comparison({}, Strictness::lines))
                      .rejects(),
                  moved < tokens);
        EXPECT_EQ(
            compare_files(FileView(output), FileView(answer), parse_comparison({})).warnings.size(),
            moved < tokens ? 1U : 0U);
    }
}

TEST(compare, token_counts_must_match) {
    EXPECT_EQ(compared("1\n2\n", "1\n").message, "line 2: expected the end of the output, got `2`");
    EXPECT_EQ(compared("1\n", "1\n2\n").message, "line 2: expected `2`, got the end of the output");
    EXPECT_FALSE(accepts("12", "1"));
    EXPECT_FALSE(accepts(std::string("1\0", 2), "1"));
}

TEST(compare, lines_are_counted_far_into_a_file) {
    EXPECT_EQ(
        compared(repeated("12 3\n", 100000) + "x", repeated("12 3\r\n", 100000) + "y").message,
        "line 100001: expected `y`, got `x`");
}

TEST(compare, tokens_longer_than_the_window_are_compared_in_full) {
    for (const std::size_t size : {TokenStream::piece_bytes, 20 * TokenStream::piece_bytes + 7}) {
        const std::string token(size, 'a');
        EXPECT_TRUE(accepts(" " + std::string(size, 'A') + " b", token + "\nb"));
        EXPECT_FALSE(accepts(token + " b", token + "b"));
        EXPECT_FALSE(accepts(token, token + "a"));
    }
    const std::string long_run(200, 'a');
    EXPECT_EQ(compared(long_run + "b", long_run + "c").message,
              "line 1: expected `..." + std::string(30, 'a') + "c`, got `..." +
                  std::string(30, 'a') + "b`");
}

TEST(compare, exact_spacing_can_be_required) {
    const std::string exact = "space_change_sensitive";
    EXPECT_TRUE(accepts("1  2\n", "1  2\n", exact));
    EXPECT_TRUE(accepts("1\n2\n", "1\r\n2\r\n", exact));
    EXPECT_FALSE(accepts("1\r\n", "1\n", exact));
    EXPECT_FALSE(accepts(" 1\n", "1\n", exact));
    EXPECT_FALSE(accepts("1", "1\n", exact));
    EXPECT_EQ(compared("1 \n", "1\n", exact).message,
              "line 1: expected the end of the line, got a space (spacing must match exactly)");
}

TEST(compare, either_tolerance_is_enough) {
    EXPECT_FALSE(accepts("1.0", "1"));
    EXPECT_TRUE(accepts("1.0", "1", "float_tolerance 0"));
    EXPECT_TRUE(accepts("1000.5 0.0005", "1000 0", "float_tolerance 1e-3"));
    EXPECT_FALSE(accepts("1000.5", "1000", "float_absolute_tolerance 1e-3"));
    EXPECT_FALSE(accepts("0.0005", "0", "float_relative_tolerance 1e-3"));
    EXPECT_FALSE(
        accepts("1000000000000000001", "1000000000000000000", "float_absolute_tolerance 0.5"));
    EXPECT_EQ(compared("2.5", "2", "float_tolerance 0.1").message,
              "line 1: expected `2`, got `2.5`: off by 0.5, where 0.2 is allowed");
}

TEST(compare, special_values_are_words) {
    const std::string loose = "float_tolerance 1e9";
    EXPECT_EQ(compared("nan", "1", loose).message,
              "line 1: expected `1`, got `nan`, which is not a number");
    EXPECT_FALSE(accepts("0x10", "16", loose));
    EXPECT_FALSE(accepts("-nan", "nan", loose));
    EXPECT_FALSE(accepts("1", "1e99999", loose));
    EXPECT_FALSE(accepts("1e99999", "1", loose));
    EXPECT_TRUE(accepts("INF", "inf", loose));
}

TEST(compare, numbers_follow_the_grammar) {
    for (const char* token : {"5", "+5", "5.", "005.00", ".5e1", "50E-1", "0.5e+1"}) {
        EXPECT_EQ(decimal_number(token), 5.0L) << token;
    }
    EXPECT_EQ(decimal_number("-.25"), -0.25L);
    EXPECT_EQ(decimal_number("1e-99999"), 0.0L);
    for (const char* token : {"", ".", "-", "+-5", "--5", "e5", "5e", "5e+", ".e1", "5,0", "5f"}) {
        EXPECT_FALSE(decimal_number(token)) << token;
    }
}

TEST(compare, bad_flags_are_refused) {
    for (const char* flags : {"float_tolerance", "float_tolerance x", "float_tolerance -1",
                              "float_tolerance nan", "casesensitive"}) {
        EXPECT_THROW(parse_comparison(words_of(flags)), Error) << flags;
    }
}

// The padding puts the text across the end of the first window.
RC_GTEST_PROP(compare, agrees_with_splitting_both_files_whole, ()) {
    const auto text = rc::gen::container<std::string>(rc::gen::element('a', 'A', 'b', ' ', '\n'));
    const std::string answer = *text;
    std::string output = answer;
    output.insert(*rc::gen::inRange<std::size_t>(0, output.size() + 1), *rc::gen::resize(2, text));
    const std::size_t edge = *rc::gen::element<std::size_t>(6, 7) * TokenStream::piece_bytes;
    const std::string padding = repeated("x ", edge / 2 - *rc::gen::inRange<std::size_t>(0, 40));
    RC_ASSERT(accepts(padding + output, padding + answer) ==
              (words_of(lowercase(output)) == words_of(lowercase(answer))));
    RC_ASSERT(accepts(padding + output, padding + answer,
                      "case_sensitive space_change_sensitive") == (output == answer));
}

}  // namespace
}  // namespace harness
