// Empty pipes for programs to write to, kept from game to game: a new one costs as much as a query.
#pragma once

#include <fcntl.h>

#include <utility>
#include <vector>

#include "os/fd.hpp"

namespace harness::inline os {

class SparePipes {
public:
    // Its read end never blocks.
    Pipe take() {
        if (pipes_.empty()) {
            Pipe pipe = make_pipe();
            set_nonblocking(pipe.read.get());
            return pipe;
        }
        Pipe pipe = std::move(pipes_.back());
        pipes_.pop_back();
        fcntl(pipe.write.get(), F_SETFL, 0);  // whatever the last program made of it
        return pipe;
    }

    // Once it is empty, and its program has ended.
    void give_back(Pipe pipe) {
        if (pipe.read && pipe.write) pipes_.push_back(std::move(pipe));
    }

private:
    std::vector<Pipe> pipes_;
};

}  // namespace harness::inline os
