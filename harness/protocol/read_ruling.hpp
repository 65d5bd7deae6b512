// From how a judge ended to what it said: crashes and limits first, then its convention.
#pragma once

#include <string>
#include <string_view>

#include "model/outcome.hpp"
#include "model/program.hpp"
#include "protocol/channel.hpp"
#include "protocol/convention.hpp"

namespace harness::inline protocol {

struct JudgeEnd {
    std::string_view role;  // "interactor", "checker"
    const Program* program = nullptr;
    Outcome outcome;
    std::string out;
    std::string err;
};

Ruling read_ruling(const Convention& convention, const JudgeEnd& end, const JudgeFiles& files,
                   const ChannelReport& sdk);

}  // namespace harness::inline protocol
