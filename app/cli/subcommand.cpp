#include "app/cli/subcommand.hpp"

namespace pushback {

CliOption& CliOption::required() {
    needed = true;
    return *this;
}

CliOption& CliOption::several() {
    greedy = true;
    return *this;
}

CliOption& CliOption::value_name(std::string name) {
    placeholder = std::move(name);
    return *this;
}

CliOption& CliOption::range(double lowest, double highest) {
    low = lowest;
    high = highest;
    return *this;
}

CliOption& CliOption::one_of(std::vector<std::string> names_allowed) {
    choices = std::move(names_allowed);
    return *this;
}

CliOption& CliOptions::add(std::string names, CliOption::Target target, std::string help) {
    CliOption& option = list.emplace_back();
    option.names = std::move(names);
    option.target = target;
    option.help = std::move(help);
    return option;
}

} // namespace pushback
