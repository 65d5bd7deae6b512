#include "transcript/divergence.hpp"

#include "text/words.hpp"

namespace harness::inline transcript {

std::string describe(const Divergence& divergence) {
    const std::string who = divergence.side == Side::solution ? "the solution" : "the judge";
    const std::string line = "line " + with_commas(divergence.line);
    const auto shown = [](const std::string& text) {
        return text.empty() ? "an empty line" : quoted_excerpt(text, text.size());
    };
    if (!divergence.got) {
        return who + " sent no " + line + ", but the log has " +
               shown(divergence.expected.value_or(""));
    }
    return who + "'s " + line + " is " + shown(*divergence.got) + ", but the log " +
           (divergence.expected ? "has " + shown(*divergence.expected) : "ends before it");
}

}  // namespace harness::inline transcript
