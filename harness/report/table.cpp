// Layouts are tried from the most explicit to the most compact; the first that fits is printed.
#include "report/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/text.hpp"
#include "report/run_grid.hpp"

namespace harness {
namespace {

constexpr std::size_t most_named_tests = 30;
constexpr std::size_t most_name_columns = 40;
constexpr std::size_t letters_in_block = 10;
constexpr std::size_t most_strips = 3;

using TableRow = std::vector<std::string>;

struct Layout {
    std::vector<TableRow> rows;
    std::set<std::size_t> right_aligned;

    std::vector<std::size_t> widths() const {
        std::vector<std::size_t> widest(rows[0].size());
        for (const TableRow& row : rows) {
            for (std::size_t i = 0; i < row.size(); ++i) {
                widest[i] = std::max(widest[i], columns_of(row[i]));
            }
        }
        return widest;
    }

    std::vector<std::string> lines() const {
        const std::vector<std::size_t> widest = widths();
        std::vector<std::string> text;
        for (const TableRow& row : rows) {
            std::string line;
            for (std::size_t i = 0; i < row.size(); ++i) {
                const std::string fill(widest[i] - columns_of(row[i]), ' ');
                line += (right_aligned.contains(i) ? fill + row[i] : row[i] + fill) + "  ";
            }
            text.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
        }
        return text;
    }

    std::size_t width() const {
        std::size_t sum = 0;
        for (const std::size_t columns : widths()) sum += columns + 2;
        return sum - 2;
    }
};

class TablePrinter {
public:
    TablePrinter(Console& console, std::span<const Run> runs) : console_(console), grid_(runs) {}

    void print() {
        const bool few = grid_.tests.size() <= most_named_tests;
        if (few && (print_if_it_fits(tests_across()) || print_if_it_fits(tests_down()))) {
            return print_key(false);
        }
        if (!print_if_it_fits(letters_across(true)) && !print_if_it_fits(letters_across(false))) {
            print_letters_below();
        }
        print_key(true);
    }

private:
    std::string faint(std::string_view text) const { return console_.paint(Tone::faint, text); }

    std::string painted(const Run& run, std::string_view text) const {
        return console_.paint(run.expected ? Tone::faint : tone_of(run.verdict.kind), text);
    }

    std::string word(const Run* run) const {
        if (run == nullptr) return faint("-");
        return painted(*run, name_of(run->verdict.kind)) + (run->borderline ? "~" : "");
    }

    static char letter(VerdictKind kind) {
        return kind == VerdictKind::ac ? '.' : name_of(kind)[0];
    }

    std::string letters(const RunGrid::Row& row, std::size_t first, std::size_t count) const {
        std::string strip;
        for (std::size_t i = first; i < std::min(first + count, row.cells.size()); ++i) {
            if (i > first && i % letters_in_block == 0) strip += ' ';
            const Run* run = row.cells[i];
            if (run == nullptr) {
                strip += faint("-");
                continue;
            }
            const bool near_miss = run->borderline && run->verdict.accepted();
            strip += painted(*run, std::string(1, near_miss ? '~' : letter(run->verdict.kind)));
        }
        return strip;
    }

    // The columns that every layout with a row for each solution starts with.
    Layout totals(std::size_t name_columns, bool memory) const {
        Layout layout{{{faint("solution"), "", faint("time")}}, {2}};
        if (memory) layout.rows[0].push_back(faint("memory"));
        if (memory) layout.right_aligned.insert(3);
        for (const RunGrid::Row& row : grid_.rows) {
            const Run& deciding = *row.total.deciding;
            const bool ran = deciding.verdict.kind != VerdictKind::ce;
            TableRow& cells = layout.rows.emplace_back(
                TableRow{cut_front_to(printable(deciding.solution), name_columns), word(&deciding),
                         ran ? time_in_words(row.total.worst.cpu_ms) : ""});
            if (memory) cells.push_back(ran ? memory_in_words(row.total.worst.memory_kib) : "");
        }
        return layout;
    }

    Layout tests_across() const {
        Layout layout = totals(most_name_columns, true);
        for (std::size_t test = 0; test < grid_.tests.size(); ++test) {
            layout.rows[0].push_back(faint(printable(grid_.tests[test])));
            for (std::size_t i = 0; i < grid_.rows.size(); ++i) {
                layout.rows[i + 1].push_back(word(grid_.rows[i].cells[test]));
            }
        }
        return layout;
    }

    Layout tests_down() const {
        Layout layout{{{faint("test")}}};
        for (const std::string_view test : grid_.tests) layout.rows.push_back({printable(test)});
        for (const char* name : {"verdict", "time", "memory"}) layout.rows.push_back({faint(name)});
        const Layout across = totals(most_name_columns, true);
        for (std::size_t i = 0; i < grid_.rows.size(); ++i) {
            const TableRow& total = across.rows[i + 1];
            auto row = layout.rows.begin();
            row++->push_back(total[0]);
            for (const Run* run : grid_.rows[i].cells) row++->push_back(word(run));
            for (std::size_t part = 1; part < total.size(); ++part) row++->push_back(total[part]);
        }
        return layout;
    }

    Layout letters_across(bool memory) const {
        Layout layout = totals(most_name_columns, memory);
        layout.rows[0].push_back(faint("tests"));
        for (std::size_t i = 0; i < grid_.rows.size(); ++i) {
            layout.rows[i + 1].push_back(letters(grid_.rows[i], 0, grid_.tests.size()));
        }
        return layout;
    }

    void print_letters_below() {
        Layout layout = totals(std::min(most_name_columns, console_.width() / 2), true);
        layout.rows[0].push_back(faint("passed"));
        layout.right_aligned.insert(4);
        for (std::size_t i = 0; i < grid_.rows.size(); ++i) {
            const RunGrid::Row& row = grid_.rows[i];
            layout.rows[i + 1].push_back(fmt::format("{}/{}", row.total.accepted, row.runs.size()));
        }
        const std::vector<std::string> lines = layout.lines();
        console_.line(lines[0]);
        for (std::size_t i = 0; i < grid_.rows.size(); ++i) {
            console_.line(lines[i + 1]);
            print_strips(grid_.rows[i]);
        }
    }

    // Only the stretches of tests that hold a failure, each under the name of its first test.
    void print_strips(const RunGrid::Row& row) {
        constexpr std::size_t label_columns = 20;
        if (row.total.deciding->verdict.kind == VerdictKind::ce) return;
        const std::size_t blocks = (console_.width() - label_columns - 3) / (letters_in_block + 1);
        const std::size_t length = std::max<std::size_t>(blocks, 1) * letters_in_block;
        std::size_t shown = 0;
        for (std::size_t first = 0; first < row.cells.size(); first += length) {
            const auto stretch =
                std::span(row.cells).subspan(first, std::min(length, row.cells.size() - first));
            if (std::ranges::none_of(stretch, [](const Run* run) {
                    return run != nullptr && (run->borderline || !run->verdict.accepted());
                })) {
                continue;
            }
            if (++shown > most_strips) return console_.line(faint("  ... and more"));
            const std::string label = cut_front_to(printable(grid_.tests[first]), label_columns);
            console_.line(faint("  " + padded(label, label_columns + 2)) +
                          letters(row, first, length));
        }
    }

    bool print_if_it_fits(const Layout& layout) {
        if (layout.width() > console_.width()) return false;
        for (const std::string& line : layout.lines()) console_.line(line);
        return true;
    }

    void print_key(bool lettered) {
        std::set<VerdictKind> kinds;
        bool borderline = false;
        bool gaps = false;
        for (const RunGrid::Row& row : grid_.rows) {
            gaps = gaps || row.runs.size() < row.cells.size();
            for (const Run& run : row.runs) {
                if (lettered) kinds.insert(run.verdict.kind);
                borderline = borderline || run.borderline;
            }
        }
        std::string key;
        for (const VerdictKind kind : kinds) {
            key += fmt::format("{} {}   ", letter(kind), name_of(kind));
        }
        key += std::string(borderline ? "~ borderline   " : "") + (gaps ? "- not run   " : "");
        if (!key.empty()) console_.paragraph(faint("key: "), trimmed(key), Tone::faint);
    }

    Console& console_;
    RunGrid grid_;
};

}  // namespace

void print_table(Console& console, std::span<const Run> runs) {
    if (!runs.empty()) TablePrinter(console, runs).print();
}

}  // namespace harness
