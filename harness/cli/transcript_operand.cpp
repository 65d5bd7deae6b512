#include "cli/transcript_operand.hpp"

#include <unistd.h>

#include "report/console.hpp"
#include "session/transcript_files.hpp"
#include "toolchain/build.hpp"

namespace harness::cli {

Arguments with_transcript(Arguments arguments, const std::string& command) {
    std::vector<std::string>& operands = arguments.operands;
    if (!operands.empty()) {
        if (!is_source_file(operands[0])) return arguments;
        throw Error("'" + operands[0] + "' is a program's source, not a transcript",
                    "name the transcript first, such as one in .spar/");
    }
    const auto newest = newest_transcript();
    if (!newest) {
        throw Error("`spar " + command + "` needs TRANSCRIPT, and there is none in .spar/",
                    "name a log, or first lose a game with `spar run` or `spar stress`");
    }
    operands.push_back(*newest);
    Console(STDERR_FILENO).paragraph("", "using the newest transcript, " + operands[0]);
    return arguments;
}

}  // namespace harness::cli
