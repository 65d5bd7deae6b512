#include "report/pages/table_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "os/files.hpp"
#include "os/folders.hpp"
#include "report/console.hpp"
#include "report/pages/conversation_page.hpp"
#include "report/run_grid.hpp"
#include "report/wording.hpp"

namespace harness::inline report {
namespace {

std::string url_escaped(std::string_view name) {
    std::string url;
    for (const char c : name) {
        const auto byte = static_cast<unsigned char>(c);
        const bool plain = std::isalnum(byte) != 0 || c == '-' || c == '.' || c == '_';
        url += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
    }
    return url;
}

const char* cell_class(const Run& run) {
    if (run.verdict.accepted()) return "good";
    if (run.expected) return "expected";
    return run.verdict.kind == VerdictKind::je ? "caution" : "bad";
}

class TablePage {
public:
    TablePage(const Report& report, const std::filesystem::path& page)
        : report_(report),
          games_(page.parent_path() / (page.stem().string() + "-games")),
          file_(page) {}

    void write() {
        for (const Run& run : report_.runs) write_game_page(run);
        write_top();
        for (const Finding& finding : report_.findings) {
            write_fault(finding.fails() ? "bad" : "caution", html_escaped(headline(finding)),
                        explanation(finding));
        }
        for (const std::span<const Run> runs : by_problem(report_.runs)) write_problem(runs);
        file_.write("</body></html>\n");
        file_.commit();
    }

private:
    // A merged report may name transcripts that stayed on other machines; those get no link.
    void write_game_page(const Run& run) {
        std::error_code absent;
        if (run.verdict.accepted() || !std::filesystem::exists(run.transcript, absent)) return;
        const std::string stem = std::filesystem::path(run.transcript).stem();
        const std::string name = fmt::format("{}-{}.html", &run - report_.runs.data() + 1, stem);
        try {
            write_conversation_page(*open_transcript(run.transcript), games_ / name);
        } catch (const Interrupted&) {
            return;  // too long to wait for, but the table is still wanted
        }
        links_[&run] = url_escaped(games_.filename().string()) + "/" + url_escaped(name);
    }

    std::string linked(const Run& run, const std::string& html) const {
        const auto link = links_.find(&run);
        if (link == links_.end()) return html;
        return fmt::format("<a href=\"{}\">{}</a>", link->second, html);
    }

    void write_top() {
        const Shard& shard = report_.shard;
        file_.write(fmt::format(
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\""
            " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
            "<title>spar {0}: {1}</title>\n<style>\n{2}</style></head>\n"
            "<body><h1>spar {0}: <span class=\"{3}\">{1}</span>{4}</h1>\n",
            html_escaped(report_.command), outcome_in_words(report_),
            read_file(resource("assets/table.css")),
            report_.status == ExitStatus::ok ? "good" : "bad",
            shard.whole() ? "" : fmt::format(" (shard {}/{})", shard.index, shard.count)));
    }

    void write_fault(const char* tone, const std::string& title_html, const std::string& text) {
        file_.write(fmt::format("<section><h3 class=\"{}\">{}</h3><pre>{}</pre></section>\n", tone,
                                title_html, html_escaped(text)));
    }

    void write_problem(std::span<const Run> runs) {
        const RunGrid grid(runs);
        const std::string& name = runs[0].problem.empty() ? report_.problem : runs[0].problem;
        if (!name.empty()) file_.write("<h2>" + html_escaped(name) + "</h2>\n");
        file_.write(
            "<div class=\"scroll\"><table>\n"
            "<thead><tr><th>Solution<th>Verdict<th>Passed<th>Time<th>Memory");
        for (const std::string_view test : grid.tests) {
            file_.write("<th class=\"test\"><span>" + html_escaped(test) + "</span>");
        }
        file_.write("\n<tbody>\n");
        for (const RunGrid::Row& row : grid.rows) write_row(row);
        file_.write("</table></div>\n");
        for (const RunGrid::Row& row : grid.rows) {
            const auto run = std::ranges::find_if(row.runs, &Run::failed);
            if (run == row.runs.end()) continue;
            write_fault(cell_class(*run), linked(*run, html_escaped(headline(*run))),
                        explanation(*run));
        }
    }

    void write_row(const RunGrid::Row& row) {
        const Run& deciding = *row.total.deciding;
        // As when a wrong solution passes every test.
        const bool faulted = deciding.verdict.accepted() &&
                             std::ranges::any_of(report_.findings, [&](const Finding& finding) {
                                 return finding.fails() && finding.problem == deciding.problem &&
                                        finding.subject == deciding.solution;
                             });
        file_.write(fmt::format(
            "<tr><th>{}<td class=\"{}\">{}{}<td>{}/{}<td>{}<td>{}", html_escaped(deciding.solution),
            faulted ? "bad" : cell_class(deciding), linked(deciding, verdict_label(deciding)),
            faulted ? ", not as expected" : "", row.total.accepted, row.runs.size(),
            time_in_words(row.total.worst.cpu_ms), memory_in_words(row.total.worst.memory_kib)));
        for (const Run* run : row.cells) file_.write(run == nullptr ? "<td>" : cell(*run));
        file_.write("\n");
    }

    std::string cell(const Run& run) const {
        const std::string hover =
            fmt::format("{}: {}, {}{}\n{}", run.test, time_in_words(run.usage.cpu_ms),
                        memory_in_words(run.usage.memory_kib), run.borderline ? ", borderline" : "",
                        run.verdict.message);
        return fmt::format(
            R"(<td class="cell {}" title="{}">{})", cell_class(run), html_escaped(hover),
            linked(run, std::string(name_of(run.verdict.kind)) + (run.borderline ? "~" : "")));
    }

    const Report& report_;
    std::filesystem::path games_;
    AtomicFile file_;
    std::map<const Run*, std::string> links_;
};

}  // namespace

void write_table_page(const Report& report, const std::filesystem::path& page) {
    TablePage(report, page).write();
}

}  // namespace harness::inline report
