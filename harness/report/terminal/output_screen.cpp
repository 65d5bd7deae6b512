#include "report/terminal/output_screen.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "report/terminal/text_table.hpp"
#include "text/words.hpp"

namespace harness::inline report {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t rows_at_each_end = 100;
constexpr std::size_t widest_row = 2000;

// Tabs are common in output, and mean no more there than a blank.
std::string output_row(std::string_view line) {
    std::string row(line);
    std::ranges::replace(row, '\t', ' ');
    return printable(row);
}

bool print_folded(Console& console, const std::vector<std::string>& rows) {
    const bool folded = rows.size() > 2 * rows_at_each_end + 1;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (folded && i == rows_at_each_end) {
            console.line(console.paint(Tone::faint, "... --outputs DIR keeps all of the output"));
            i = rows.size() - rows_at_each_end;
        }
        console.line(rows[i]);
    }
    return !folded;
}

bool print_alone(Console& console, std::string_view heading, const Lines& lines) {
    console.line(
        console.paint(Tone::faint, std::string(heading) + (lines.empty() ? ": nothing" : "")));
    bool whole = true;
    std::vector<std::string> rows;
    for (const std::string_view line : lines) {
        rows.push_back(cut_to(output_row(line), widest_row));
        whole = whole && line.size() <= widest_row;
    }
    return print_folded(console, rows) && whole;
}

TextTable side_by_side(const Console& console, const Lines& output, const Lines& reference) {
    TextTable table{
        {{console.paint(Tone::faint, "output"), "", console.paint(Tone::faint, "reference")}}};
    for (std::size_t i = 0; i < std::max(output.size(), reference.size()); ++i) {
        const std::string left = i < output.size() ? output_row(output[i]) : "";
        const std::string right = i < reference.size() ? output_row(reference[i]) : "";
        const bool same = words_of(left) == words_of(right);
        table.rows.push_back(
            {left, console.paint(same ? Tone::faint : Tone::caution, same ? "|" : "!"), right});
    }
    return table;
}

}  // namespace

bool print_output(Console& console, const Printed& printed) {
    const Lines output = split_lines(printed.output);
    const Lines reference = printed.reference ? split_lines(*printed.reference) : Lines();
    const TextTable both = side_by_side(console, output, reference);
    bool whole = true;
    if (printed.reference && both.width() <= console.width()) {
        whole = print_folded(console, both.lines());
    } else {
        whole = print_alone(console, "output", output);
        if (printed.reference) print_alone(console, "reference", reference);
    }
    if (!printed.errors.empty()) print_alone(console, "stderr", split_lines(printed.errors));
    return whole;
}

}  // namespace harness::inline report
