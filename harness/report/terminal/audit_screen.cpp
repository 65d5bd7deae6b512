// What `audit` says on the terminal when it ends.
#include <fmt/format.h>

#include "report/terminal/screens.hpp"
#include "text/words.hpp"

namespace harness::inline report {
namespace {

std::string fate_of_mutants(const AuditSummary& summary) {
    std::string text = fmt::format("{} of {}: {} caught by the tests", with_commas(summary.mutants),
                                   summary.model, with_commas(summary.caught));
    const auto add = [&](std::size_t count, const char* words) {
        if (count > 0) text += fmt::format(", {} {}", with_commas(count), words);
    };
    add(summary.mutants - summary.caught - summary.survivors - summary.undecided,
        "shown to be wrong");
    add(summary.survivors, "passed everything and may be right");
    add(summary.undecided, "left when time ran out");
    return text;
}

}  // namespace

void print_audit(Console& console, const Report& report) {
    const AuditSummary& summary = *report.audit();
    for (const bool fails : {false, true}) {
        for (const Finding& finding : report.findings) {
            if (finding.fails() != fails) continue;
            console.gap();
            print_diagnostic(console, fails ? Tone::bad : Tone::caution, fails ? "hole" : "warning",
                             finding.diagnostic);
        }
    }
    console.gap();
    const auto row = [&](const char* label, const std::string& text) {
        console.paragraph(console.paint(Tone::faint, padded(label, 13)), text);
    };
    if (summary.mutants > 0) row("mutants", fate_of_mutants(summary));
    if (summary.cases > 0)
        row("new cases", fmt::format("{} (seed {})", with_commas(summary.cases), report.seed));
    for (const std::string& gap : summary.not_checked) row("not checked", gap);
    for (const std::string& path : summary.added_tests) row("added", path);

    std::string outcome =
        summary.holes.empty() ? "no hole found" : counted(summary.holes.size(), "hole");
    outcome += " in " + counted(summary.tests, "test");
    if (!summary.missing_tests.empty() && summary.added_tests.empty()) {
        outcome +=
            fmt::format("; --add-tests adds {}", counted(summary.missing_tests.size(), "new test"));
    }
    const bool ok = report.status == ExitStatus::ok;
    console.gap();
    console.paragraph(console.paint(ok ? Tone::good : Tone::bad, report.interrupted ? "interrupted"
                                                                 : ok               ? "ok"
                                                                                    : "failed") +
                          ": ",
                      outcome);
}

}  // namespace harness::inline report
