// How a program is started.
#pragma once

namespace harness::inline model {

enum class Start {
    cold,  // by exec, as a contest would
    warm,  // as quickly as its runtime allows
};

}  // namespace harness::inline model
