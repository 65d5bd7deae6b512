// Rows of printable text, lined up in columns.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace harness::inline report {

struct TextTable {
    using Row = std::vector<std::string>;

    std::vector<Row> rows;  // none longer than the first
    std::set<std::size_t> right_aligned;

    std::size_t width() const;
    std::vector<std::string> lines() const;
};

}  // namespace harness::inline report
