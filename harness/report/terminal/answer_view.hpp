// A static test's answer beside the solution's output, around the line where they part.
#pragma once

#include <optional>

#include "model/event.hpp"
#include "model/ruling.hpp"
#include "report/console.hpp"
#include "report/terminal/excerpt.hpp"

namespace harness::inline report {

class AnswerView {
public:
    explicit AnswerView(const std::optional<Mismatch>& mismatch);

    void add(const Event& event);
    void print(Console& console) const;

private:
    // Where to look, when a checker has not said: the first line whose words differ.
    Mismatch first_difference() const;

    std::optional<Mismatch> mismatch_;
    Excerpt answer_;
    Excerpt output_;
};

}  // namespace harness::inline report
