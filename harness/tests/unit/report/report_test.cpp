#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "explain/excerpt.hpp"
#include "report/github.hpp"
#include "report/run_grid.hpp"
#include "text/printable.hpp"

namespace harness {
namespace {

using Lines = std::vector<std::string>;

harness::Run run_of(const std::string& solution, const std::string& test,
                    Reason reason = Reason::accepted) {
    return {{verdict_for(reason, "")}, solution, test};
}

TEST(Printable, EscapesControlsAndKeepsText) {
    EXPECT_EQ(printable("a\x1b[2J\r\n\t\x7f"), R"(a\x1b[2J\r\n\t\x7f)");
    EXPECT_EQ(printable("é 中 🎲"), "é 中 🎲");
    EXPECT_EQ(printable("\xc2\x9b\xef\xbb\xbf"), R"(\u009b\ufeff)");
}

TEST(Printable, EscapesEveryKindOfInvalidUtf8) {
    EXPECT_EQ(valid_utf8("\xff"), R"(\xff)");
    EXPECT_EQ(valid_utf8("\xe4\xb8"), R"(\xe4\xb8)");                  // cut short
    EXPECT_EQ(valid_utf8("\xe0\x80\xaf"), R"(\xe0\x80\xaf)");          // overlong
    EXPECT_EQ(valid_utf8("\xed\xa0\x80"), R"(\xed\xa0\x80)");          // a surrogate
    EXPECT_EQ(valid_utf8("\xf4\x90\x80\x80"), R"(\xf4\x90\x80\x80)");  // past U+10FFFF
    EXPECT_EQ(valid_utf8("a\n\x01"), "a\n\x01");
}

RC_GTEST_PROP(Printable, LeavesNothingToEscape, (const std::string& bytes)) {
    const std::string text = printable(bytes);
    RC_ASSERT(printable(text) == text);
    RC_ASSERT(std::ranges::none_of(text, [](unsigned char c) { return c < 0x20; }));
}

RC_GTEST_PROP(Printable, CutsFitAndSplitNoCharacter, (const std::string& bytes)) {
    const std::string text = printable("中" + bytes + "é");
    const auto columns = *rc::gen::inRange<std::size_t>(3, 30);
    for (const std::string& cut : {cut_to(text, columns), cut_front_to(text, columns)}) {
        RC_ASSERT(columns_of(cut) <= columns);
        RC_ASSERT(valid_utf8(cut) == cut);
    }
}

TEST(Printable, MeasuresWideCharactersAndNotColour) {
    EXPECT_EQ(columns_of("中é"), 3U);
    EXPECT_EQ(columns_of("\x1b[1;31mWA\x1b[0m"), 2U);
}

TEST(Printable, WrapsAtBlanksAndKeepsLongWordsWhole) {
    EXPECT_EQ(wrapped("one two three", 7), (Lines{"one two", "three"}));
    EXPECT_EQ(wrapped("see a/very/long/path now", 8), (Lines{"see", "a/very/long/path", "now"}));
}

TEST(WorkflowCommands, AreBrokenWhereTheRunnerWouldObeyThem) {
    EXPECT_EQ(without_workflow_commands("  ::error::x"), R"(  :\x3aerror::x)");
    EXPECT_EQ(without_workflow_commands("\xc2\xa0::a::"), "\xc2\xa0:\\x3aa::");
    EXPECT_EQ(without_workflow_commands("x ##[error]y"), R"(x ##\x5berror]y)");
    EXPECT_EQ(without_workflow_commands("std::cout"), "std::cout");
}

TEST(Excerpt, JoinsThePiecesOfALongLine) {
    Excerpt excerpt(Excerpt::Keep::last, 2);
    for (const char* piece : {"1\n", "tw", "o\r\n", "3"}) excerpt.add(piece);
    EXPECT_EQ(excerpt.lines().at(0).text(), "two");
    EXPECT_EQ(excerpt.lines().at(1).text(), "3");
    EXPECT_EQ(excerpt.total(), 3U);
    EXPECT_FALSE(excerpt.is_whole());
}

TEST(Snippet, IsCutBetweenWordsAndCharacters) {
    EXPECT_EQ((Snippet{"100 200 300 ", "4", " 500 600 700"}.narrowed(13).text()),
              "... 300 4 500 ...");
    EXPECT_EQ((Snippet{"中中中", "x", "中中中"}.narrowed(9).text()), "...中中x中...");
}

TEST(Conclusion, NamesTheFirstFailureButExitsForAnyJudgeError) {
    Report report{{},
                  {run_of("a", "1"), run_of("a", "2", Reason::cpu_time),
                   run_of("b", "1", Reason::judge_crashed)}};
    conclude(report);
    EXPECT_EQ(report.verdict, VerdictKind::tle);
    EXPECT_EQ(report.status, ExitStatus::judge_error);
}

TEST(RunGrid, KeepsTheOrderOfTestsThatSomeSolutionsLack) {
    const std::vector runs{run_of("a", "1"), run_of("a", "3"), run_of("b", "1"),
                           run_of("b", "2"), run_of("b", "3"), run_of("b", "4")};
    const RunGrid grid(runs);
    EXPECT_EQ(Lines(grid.tests.begin(), grid.tests.end()), (Lines{"1", "2", "3", "4"}));
    EXPECT_EQ(grid.rows[0].cells[1], nullptr);
    EXPECT_EQ(grid.rows[0].cells[2], &runs[1]);
}

}  // namespace
}  // namespace harness
