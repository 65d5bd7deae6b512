#include <fmt/format.h>

#include <algorithm>

#include "commands/audit/mutation.hpp"

namespace harness::commands::audit {
namespace {

// A statement, or the header of a compound one, with the lines that its brackets join to it.
struct PythonLine {
    Stretch tokens;
    std::size_t indent = 0;
};

std::vector<PythonLine> logical_lines(std::string_view source, const std::vector<Token>& tokens) {
    std::vector<PythonLine> lines;
    for (std::size_t i = padding; i + padding < tokens.size();
         i = std::max(i, tokens[i].partner) + 1) {
        const std::string_view gap =
            source.substr(tokens[i - 1].end(), tokens[i].at - tokens[i - 1].end());
        const bool starts =
            lines.empty() || (gap.find('\n') != gap.npos && gap.find("\\\n") == gap.npos);
        if (starts) lines.push_back({{i, i}, gap.size() - (gap.rfind('\n') + 1)});
        lines.back().tokens.below = std::max(i, tokens[i].partner) + 1;
    }
    return lines;
}

class PythonSlips {
public:
    explicit PythonSlips(std::string_view source)
        : source_(source),
          tokens_(tokens_of(source, Syntax::python)),
          lines_(logical_lines(source, tokens_)) {}

    std::vector<Mutation> find() {
        for (auto line = lines_.begin(); line != lines_.end(); ++line) {
            const std::size_t before = found_.size();
            for (Mutation& slip : operator_slips(tokens_, line->tokens))
                found_.push_back(std::move(slip));
            read_ranges(line->tokens);
            const auto next = std::find_if(line + 1, lines_.end(), [&](const PythonLine& other) {
                return other.indent <= line->indent;
            });
            const bool has_else = next != lines_.end() && next->indent == line->indent &&
                                  tokens_[next->tokens.from].is("else");
            if (tokens_[line->tokens.from].is("if elif") && !has_else)
                read_special_case(line->tokens);
            if (line->indent > 0) read_reset(line->tokens);
            const Stretch scope{tokens_[line->tokens.from].line,
                                tokens_[line->tokens.below - 1].line + 1};
            for (std::size_t i = before; i < found_.size(); ++i) found_[i].scope = scope;
        }
        return std::move(found_);
    }

private:
    std::string text_of(Stretch range) const {
        return std::string(source_.substr(tokens_[range.from].at,
                                          tokens_[range.below - 1].end() - tokens_[range.from].at));
    }

    void read_ranges(Stretch line) {
        for (std::size_t i = line.from; i < line.below; ++i) {
            const std::size_t close = tokens_[i + 1].partner;
            if (!tokens_[i].is("range") || close < i + 3) continue;
            const auto commas = std::count_if(&tokens_[i], &tokens_[close],
                                              [](const Token& token) { return token.is(","); });
            // Dropping a final + 1 is among the operators' slips.
            if (commas < 2 && !(tokens_[close - 2].is("+") && tokens_[close - 1].is("1"))) {
                found_.push_back(slip_at(tokens_, Slip::off_by_one, {close, close + 1}, " - 1)"));
            }
            if (commas > 0 && tokens_[i + 2].is("0 1") && tokens_[i + 3].is(",")) {
                found_.push_back(slip_at(tokens_, Slip::off_by_one, {i + 2, i + 3},
                                         tokens_[i + 2].is("0") ? "1" : "2"));
            }
        }
    }

    void read_special_case(Stretch line) {
        std::size_t colon = line.from + 1;
        while (colon < line.below && !tokens_[colon].is(":"))
            colon = std::max(colon, tokens_[colon].partner) + 1;
        if (colon < line.below && !tokens_[line.from + 1].is("__name__")) {
            found_.push_back(
                slip_at(tokens_, Slip::special_case, {line.from + 1, colon}, " False"));
            found_.back().bytes.from = tokens_[line.from].end();
        }
    }

    void read_reset(Stretch line) {
        const Token& name = tokens_[line.from];
        if (line.below < line.from + 3) return;
        const Stretch value{line.from + 2, line.below};
        const std::string text = text_of(value);
        if (text == "clear()") found_.push_back(slip_at(tokens_, Slip::lost_reset, line, "pass"));
        if (tokens_[line.below - 2].is("%="))
            found_.push_back(slip_at(tokens_, Slip::modulus, line, "pass"));
        const bool empty = Token{.text = text}.is("0 [] {} set() dict() False Counter()") ||
                           text.starts_with("[0] *") || text.starts_with("[False] *");
        // As if it had been set once, before the loop.
        if (empty && tokens_[line.from + 1].is("=")) {
            found_.push_back(slip_at(tokens_, Slip::lost_reset, value,
                                     fmt::format("locals().get(\"{}\", {})", name.text, text)));
        }
    }

    std::string_view source_;
    std::vector<Token> tokens_;
    std::vector<PythonLine> lines_;
    std::vector<Mutation> found_;
};

}  // namespace

std::vector<Mutation> python_mutations(std::string_view source) {
    return PythonSlips(source).find();
}

}  // namespace harness::commands::audit
