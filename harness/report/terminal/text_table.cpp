#include "report/terminal/text_table.hpp"

#include <algorithm>

#include "text/printable.hpp"

namespace harness::inline report {
namespace {

constexpr std::string_view column_gap = "  ";

std::vector<std::size_t> column_widths(const std::vector<TextTable::Row>& rows) {
    std::vector<std::size_t> widest(rows[0].size());
    for (const TextTable::Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widest[i] = std::max(widest[i], columns_of(row[i]));
        }
    }
    return widest;
}

}  // namespace

std::size_t TextTable::width() const {
    std::size_t sum = 0;
    for (const std::size_t columns : column_widths(rows)) sum += columns + column_gap.size();
    return sum - column_gap.size();
}

std::vector<std::string> TextTable::lines() const {
    const std::vector<std::size_t> widest = column_widths(rows);
    std::vector<std::string> text;
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string fill(widest[i] - columns_of(row[i]), ' ');
            line += right_aligned.contains(i) ? fill + row[i] : row[i] + fill;
            line += column_gap;
        }
        text.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
    }
    return text;
}

}  // namespace harness::inline report
