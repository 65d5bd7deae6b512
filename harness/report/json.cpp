#include "report/json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "report/github.hpp"
#include "report/sections.hpp"

namespace harness {
namespace {

void put_text(Json& json, const char* key, const std::string& text) {
    if (!text.empty()) json[key] = valid_utf8(text);
}

double to_microseconds(double ms) { return std::round(ms * 1000) / 1000; }

Json finding_to_json(const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    Json json{{"level", finding.fails ? "error" : "warning"},
              {"problem", valid_utf8(finding.problem)},
              {"subject", valid_utf8(finding.subject)},
              {"message", valid_utf8(diagnostic.message)}};
    put_text(json, "file", diagnostic.where.file);
    if (diagnostic.where.line != 0) json["line"] = diagnostic.where.line;
    put_text(json, "help", diagnostic.help);
    put_text(json, "detail", diagnostic.detail);
    return json;
}

// All but the runs, whose place is held by a null.
Json report_head(const Report& report) {
    const Limits& limits = report.limits;
    // Nothing is accepted until all of it has been judged.
    const bool undecided = report.interrupted && report.verdict == VerdictKind::ac;
    Json json{{"schema", report_schema},
              {"command", report.command},
              {"problem", valid_utf8(report.problem)},
              {"verdict", undecided ? Json() : Json(name_of(report.verdict))},
              {"exit_status", static_cast<int>(report.status)},
              {"interrupted", report.interrupted},
              {"seed", report.seed},
              {"shard", fmt::format("{}/{}", report.shard.index, report.shard.count)},
              {"fingerprint", report.fingerprint},
              {"limits",
               {{"time_s", limits.time_s},
                {"memory_mib", limits.memory_mib},
                {"output_mib", limits.output_mib},
                {"wall_s", limits.wall_s()},
                {"judge_time_s", limits.judge_time_s()}}},
              {"runs", nullptr}};
    if (report.drawn) json["drawn"] = true;
    if (report.fail_fast) json["fail_fast"] = true;
    for (const Finding& finding : report.findings) {
        json["findings"].push_back(finding_to_json(finding));
    }
    if (report.search) add_search_json(json, report);
    if (report.replay) add_replay_json(json, report);
    if (report.verify) add_verify_json(json, report);
    return json;
}

std::string dumped(const Json& json) {
    std::string text = json.dump(-1, ' ', under_github_actions(), Json::error_handler_t::replace);
    // GitHub's runner would obey this in a log. It can only be inside a string.
    for (std::size_t at = 0; (at = text.find("##[", at)) != std::string::npos;) {
        text.replace(at + 2, 1, "\\u005b");
    }
    return text;
}

}  // namespace

Json run_to_json(const Run& run) {
    const Verdict& verdict = run.verdict;
    Json json = Json::object();
    put_text(json, "problem", run.problem);
    json["solution"] = valid_utf8(run.solution);
    json["test"] = valid_utf8(run.test);
    json["verdict"] = name_of(verdict.kind);
    json["reason"] = name_of(verdict.reason);
    json["message"] = valid_utf8(verdict.message);
    json["cpu_ms"] = to_microseconds(run.usage.cpu_ms);
    json["wall_ms"] = to_microseconds(run.usage.wall_ms);
    json["memory_kib"] = run.usage.memory_kib;
    json["queries"] = run.queries;
    if (verdict.score) json["score"] = *verdict.score;
    if (verdict.score_is_fraction) json["score_is_fraction"] = true;
    json["transcript"] = run.transcript.empty() ? Json() : Json(valid_utf8(run.transcript));
    json["borderline"] = run.borderline;
    json["order"] = run.order;
    if (run.expected) json["expected"] = true;
    put_text(json, "source", run.source);
    put_text(json, "repeat", run.repeat);
    put_text(json, "help", verdict.help);
    put_text(json, "detail", verdict.detail);
    put_text(json, "site", verdict.site);
    if (verdict.line != 0) json["line"] = verdict.line;
    for (const std::string& warning : verdict.warnings) {
        json["warnings"].push_back(valid_utf8(warning));
    }
    if (run.mismatch) {
        json["mismatch"] = {{"output_line", run.mismatch->output_line},
                            {"answer_line", run.mismatch->answer_line},
                            {"expected", valid_utf8(run.mismatch->expected)},
                            {"received", valid_utf8(run.mismatch->received)}};
    }
    return json;
}

void write_json(const Report& report, const std::function<void(std::string_view)>& write) {
    const Json head = report_head(report);
    const char* before_key = "{\n";
    for (const auto& item : head.items()) {
        write(fmt::format("{}  \"{}\": ", std::exchange(before_key, ",\n"), item.key()));
        if (item.key() != "runs") {
            write(dumped(item.value()));
            continue;
        }
        const char* before_run = "[\n    ";
        for (const Run& run : report.runs) {
            write(std::exchange(before_run, ",\n    ") + dumped(run_to_json(run)));
        }
        write(report.runs.empty() ? "[]" : "\n  ]");
    }
    write("\n}\n");
}

}  // namespace harness
