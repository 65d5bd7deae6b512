#include <unistd.h>

#include "cli/command.hpp"
#include "report/console.hpp"
#include "workflow/checkup.hpp"

namespace harness {
namespace {

void print_checkup_item(Console& console, const CheckupItem& item) {
    const std::string mark =
        item.available ? console.paint(Tone::good, "yes") : console.paint(Tone::caution, "no ");
    const std::string label = "  " + mark + "  " + padded(printable(item.name) + " ", 12);
    console.paragraph(label, item.detail);
    if (!item.available && !item.remedy.empty()) {
        console.paragraph(std::string(columns_of(label), ' ') + "to get it: ", item.remedy);
    }
}

ExitStatus run_doctor(const Arguments& /*arguments*/) {
    Console console(STDOUT_FILENO);
    for (const CheckupSection& section : check_this_machine()) {
        console.gap();
        console.line(console.paint(Tone::strong, section.title));
        for (const CheckupItem& item : section.items) print_checkup_item(console, item);
    }
    return ExitStatus::ok;
}

Command describe_doctor() {
    return {.rank = 110,
            .name = "doctor",
            .summary = "list this machine's compilers and containment, and what is missing",
            .most_operands = 0,
            .examples = {"spar doctor"},
            .run = run_doctor};
}

const Registration doctor_registration(describe_doctor);

}  // namespace
}  // namespace harness
