// From how a judge ended to what it said: crashes and limits first, then its convention.
#pragma once

#include <string>

#include "model/outcome.hpp"
#include "model/program.hpp"
#include "protocol/channel.hpp"
#include "protocol/convention.hpp"

namespace harness::inline protocol {

enum class Judging { live, afterwards };  // an interactor, or a checker

struct JudgeEnd {
    Judging judging = Judging::live;
    const Program* program = nullptr;
    Outcome outcome;
    std::string out;  // of an interactor that talks on stdout, the start
    std::string err;
    bool talked = false;  // it sent the solution something, or started it
};

Ruling read_ruling(const Convention& convention, const JudgeEnd& end, const JudgeFiles& files,
                   const ChannelReport& sdk);

Ruling too_many_passes(unsigned most);

}  // namespace harness::inline protocol
