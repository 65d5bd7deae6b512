#include "protocol/convention.hpp"

#include "text/words.hpp"

namespace harness::inline protocol {

const Convention& convention_for(Protocol protocol) {
    switch (protocol) {
        case Protocol::icpc:
            return icpc_convention;
        case Protocol::cms:
            return cms_convention;
        case Protocol::plain:
            return plain_convention;
        case Protocol::launcher:
            return launcher_convention;
        case Protocol::score:
            return score_convention;
        case Protocol::testlib:
            break;
    }
    return testlib_convention;
}

bool checker_follows_interactor(const Calls& calls) {
    return calls.protocol == Protocol::testlib ||
           (calls.protocol == Protocol::cms && calls.checker_reads_manager);
}

std::string judge_message_from(std::string_view text) {
    text = trimmed(text);
    // A judge that logs as it goes gives its reason last.
    if (text.size() <= longest_judge_message) return std::string(text);
    return "..." + std::string(text.substr(text.size() - longest_judge_message));
}

}  // namespace harness::inline protocol
