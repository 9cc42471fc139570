// What a subcommand declares. The option parser is slow to compile, so only command_line.cpp sees it.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace pushback {

namespace exit_status {
inline constexpr int ok = 0;
inline constexpr int found = 1;     ///< a check, a snapshot, an audit or a grade found something
inline constexpr int bad_input = 2; ///< also bad usage, and nothing to check
} // namespace exit_status

struct CliOption {
    /// A bool is a flag. A vector takes the option several times, or all the remaining arguments.
    using Target = std::variant<bool*, int*, double*, std::string*, std::optional<int>*,
                                std::optional<double>*, std::vector<std::string>*>;

    std::string names; ///< "-o,--output"; "SCENE" for an argument
    Target target;
    std::string help;
    std::string placeholder;
    bool needed = false;
    bool greedy = false; ///< a vector takes every value up to the next option
    double low = -1e300;
    double high = 1e300;
    std::vector<std::string> choices;

    CliOption& required();
    CliOption& several();
    CliOption& value_name(std::string name);
    CliOption& range(double lowest, double highest);
    CliOption& one_of(std::vector<std::string> names_allowed);
};

struct CliOptions {
    std::string name;
    std::string summary;
    std::string footer; ///< examples, below the help
    std::deque<CliOption> list;

    /// What the target holds now is the default.
    CliOption& add(std::string names, CliOption::Target target, std::string help);
};

class Subcommand {
public:
    virtual ~Subcommand() = default;
    virtual void declare(CliOptions& options) = 0;
    /// Returns the exit status. An exception is printed, and gives status 2.
    virtual int run() = 0;
};

std::unique_ptr<Subcommand> make_run_command();
std::unique_ptr<Subcommand> make_check_command();
std::unique_ptr<Subcommand> make_render_command();
std::unique_ptr<Subcommand> make_snapshot_command();
std::unique_ptr<Subcommand> make_import_command();
std::unique_ptr<Subcommand> make_export_command();
std::unique_ptr<Subcommand> make_audit_command();
std::unique_ptr<Subcommand> make_tune_command();
std::unique_ptr<Subcommand> make_grade_command();
std::unique_ptr<Subcommand> make_schema_command();
/// Runs when no subcommand is named.
std::unique_ptr<Subcommand> make_edit_command();

} // namespace pushback
