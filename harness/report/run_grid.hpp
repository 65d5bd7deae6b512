// One problem's runs, arranged by solution and test.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "results/report.hpp"

namespace harness::inline report {

struct RunGrid {
    struct Row {
        std::span<const Run> runs;
        Tally total;
        std::vector<const Run*> cells;  // null where --fail-fast, a shard or Ctrl-C left a gap
    };

    explicit RunGrid(std::span<const Run> runs);

    std::vector<std::string_view> tests;
    std::vector<Row> rows;
};

}  // namespace harness::inline report
