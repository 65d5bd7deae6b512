#include "report/terminal/worst_cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/words.hpp"

namespace harness::inline report {
namespace {

constexpr std::size_t histogram_rows = 4;
constexpr std::size_t longest_bar = 30;

std::string worst_in_words(Measure measure, std::uint64_t value, const Limits& limits) {
    // Answers count too, so this may pass a problem's query budget.
    if (measure == Measure::queries) return counted(value, "line") + " sent";
    if (measure == Measure::time) {
        return fmt::format("{} of {:g} s", time_in_words(static_cast<double>(value) / 1000),
                           limits.time_s);
    }
    return fmt::format("{} of {} MiB", memory_in_words(static_cast<std::int64_t>(value)),
                       limits.memory_mib);
}

std::string row_label(Measure measure, const Histogram::Row& row) {
    if (measure == Measure::time) {
        return fmt::format("{:g}-{:g} ms", static_cast<double>(row.from) / 1000,
                           static_cast<double>(row.below) / 1000);
    }
    if (measure == Measure::memory) {
        return fmt::format("{:.2f}-{:.2f} MiB", static_cast<double>(row.from) / kib,
                           static_cast<double>(row.below) / kib);
    }
    if (row.below == row.from + 1) return with_commas(row.from);
    return with_commas(row.from) + "-" + with_commas(row.below - 1);
}

void print_histogram(Console& console, Measure measure, const Histogram& histogram) {
    const std::vector<Histogram::Row> rows = histogram.rows(histogram_rows);
    if (rows.size() < 2) return;
    std::uint64_t most = 1;
    for (const Histogram::Row& row : rows) most = std::max(most, row.games);
    for (const Histogram::Row& row : rows) {
        const double share = static_cast<double>(row.games) / static_cast<double>(most);
        const std::string bar(1 + static_cast<std::size_t>(share * (longest_bar - 1)), '#');
        console.line(fmt::format("{:>21}  {} {}", row_label(measure, row),
                                 console.paint(Tone::faint, bar), with_commas(row.games)));
    }
}

std::string on_one_line(std::string_view input) {
    std::string line;
    for (const std::string_view part : split_lines(input)) {
        line += (line.empty() ? "" : " / ") + printable(part);
    }
    return line;
}

}  // namespace

void print_worst_cases(Console& console, const SearchSummary& summary, const Limits& limits) {
    const PerMeasure<const char*> titles{
        {summary.interactive ? "most queries" : "most output", "most CPU", "most memory"}};
    for (const Measure measure : all_measures) {
        const Worst& worst = summary.census.worst[measure];
        const std::string title = padded(titles[measure], 14);
        std::string text =
            fmt::format("{}, in game {}", worst_in_words(measure, worst.value, limits),
                        with_commas(worst.game));
        if (!trimmed(worst.input).empty()) text += ", on test " + on_one_line(worst.input);
        console.line(console.paint(Tone::strong, title) +
                     cut_to(text, std::max<std::size_t>(console.width(), 40) - title.size()));
        print_histogram(console, measure, worst.histogram);
        if (measure == summary.maximized && !summary.peak_transcript.empty()) {
            console.paragraph("  saved test  ", summary.peak_test_file);
            console.paragraph("  transcript  ", summary.peak_transcript);
        }
    }
    console.line();
}

}  // namespace harness::inline report
