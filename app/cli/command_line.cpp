#include "app/cli/command_line.hpp"

#include "app/cli/subcommand.hpp"
#include "app/editor/engine_settings.hpp"
#include "core/system/program.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>

namespace pushback {
namespace {

struct DeclaredCommand {
    std::unique_ptr<Subcommand> command;
    CliOptions options;
    std::string link;

    explicit DeclaredCommand(std::unique_ptr<Subcommand> made) : command(std::move(made)) {
        command->declare(options);
        if (runs_scenes()) options.add("--link", &link, "The program for method link").value_name("COMMAND");
    }

    bool runs_scenes() const { return options.name != "import" && options.name != "schema"; }
};

std::deque<DeclaredCommand> declare_subcommands() {
    std::deque<DeclaredCommand> commands;
    for (const auto make : {make_run_command, make_check_command, make_render_command, make_snapshot_command,
                            make_import_command, make_export_command, make_audit_command, make_tune_command,
                            make_grade_command, make_schema_command})
        commands.emplace_back(make());
    return commands;
}

double option_number(const CliOption& option, const std::string& text, bool whole) {
    const std::optional<double> number = parse_number(text);
    const double low = whole ? std::max(option.low, -2e9) : option.low;
    const double high = whole ? std::min(option.high, 2e9) : option.high;
    if (!number || (whole && *number != std::floor(*number)))
        throw CLI::ValidationError(
            option.names, fmt::format("expected {}, found {}",
                                      whole ? "a whole number" : "a number such as 0.5", in_quotes(text)));
    if (*number < low || *number > high)
        throw CLI::ValidationError(option.names, fmt::format("must be from {} to {}, not {}",
                                                             number_text(low), number_text(high), text));
    return *number;
}

void store_option(const CliOption& option, const std::string& text) {
    if (!option.choices.empty() && std::ranges::find(option.choices, text) == option.choices.end())
        throw CLI::ValidationError(
            option.names, fmt::format("must be {}, not {}", either_of(option.choices), in_quotes(text)));
    std::visit(
        [&]<class T>(T* target) {
            if constexpr (std::is_same_v<T, std::string>)
                *target = text;
            else if constexpr (std::is_same_v<T, std::vector<std::string>>)
                target->push_back(text);
            else if constexpr (std::is_same_v<T, bool>)
                *target = text != "false" && text != "0";
            else if constexpr (std::is_same_v<T, int> || std::is_same_v<T, std::optional<int>>)
                *target = static_cast<int>(option_number(option, text, true));
            else
                *target = option_number(option, text, false);
        },
        option.target);
}

void add_to_parser(CLI::App& parser, const CliOption& option) {
    if (bool* const* flag = std::get_if<bool*>(&option.target)) {
        parser.add_flag_callback(option.names, [flag] { **flag = true; }, option.help);
        return;
    }
    auto* const* list = std::get_if<std::vector<std::string>*>(&option.target);
    const auto store = [&option, list](const CLI::results_t& texts) {
        if (list != nullptr) (*list)->clear();
        for (const std::string& text : texts)
            store_option(option, text);
        return true;
    };
    const std::string choices = option.choices.empty() ? "" : " (" + either_of(option.choices) + ")";
    const bool named = option.names.starts_with('-');
    CLI::Option* added = parser.add_option(option.names, CLI::callback_t(store), option.help + choices);
    added->required(option.needed)
        ->option_text(!option.placeholder.empty() ? option.placeholder
                      : named                     ? "VALUE"
                                                  : " ");
    if (list == nullptr) return;
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (!named || option.greedy) added->expected(1, -1)->allow_extra_args();
}

void name_engines(const std::string& link) {
    set_link_option(link);
    try {
        set_engine_programs(load_engine_settings(engine_settings_file()));
    } catch (const InputError& error) {
        std::fprintf(stderr, "warning: %s\n", error.what());
    }
}

/// `arguments` leaves out the program's and the subcommand's names.
int parse_and_run(const DeclaredCommand& chosen, const std::string& title,
                  std::vector<std::string> arguments) {
    CLI::App parser(chosen.options.summary, title);
    parser.set_version_flag("--version", "pushback " PUSHBACK_VERSION, "Print the version and exit");
    parser.allow_windows_style_options(false); // so that /levels is a path there too
    parser.footer(chosen.options.footer);
    for (const CliOption& option : chosen.options.list)
        add_to_parser(parser, option);
    try {
        std::ranges::reverse(arguments);
        parser.parse(arguments);
    } catch (const CLI::Success& request) {
        return parser.exit(request);
    } catch (const CLI::ParseError& error) {
        std::vector<std::string> names;
        names.reserve(chosen.options.list.size());
        for (const CliOption& option : chosen.options.list)
            names.emplace_back(split_text(option.names, ',').back());
        const std::vector<std::string> extra = parser.remaining();
        const std::string near =
            !extra.empty() && extra[0].starts_with("--") ? did_you_mean(extra[0], names) : "";
        throw InputError(fmt::format("{}: {}.{}\nSee {} --help", title, error.what(), near, title));
    }
    if (chosen.runs_scenes()) name_engines(chosen.link);
    return chosen.command->run();
}

std::string command_list(const std::deque<DeclaredCommand>& commands) {
    std::string text = "Commands (pushback COMMAND --help says more):\n";
    for (const DeclaredCommand& command : commands)
        text += fmt::format("  {:<10}{}\n", command.options.name, command.options.summary);
    return text +
           "\nExit status: 0 all is well; 1 a check, snapshot, audit or grade found something; 2 bad input "
           "or usage.";
}

int dispatch_command(std::vector<std::string> arguments) {
    if (!arguments.empty() && arguments[0] == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    const std::string first = arguments.empty() ? "" : arguments[0];
    const std::deque<DeclaredCommand> commands = declare_subcommands();
    std::vector<std::string> names;
    for (const DeclaredCommand& command : commands) {
        if (command.options.name == first)
            return parse_and_run(command, "pushback " + first, {arguments.begin() + 1, arguments.end()});
        names.push_back(command.options.name);
    }
    std::error_code ignored;
    if (!first.empty() && !first.starts_with('-') && first.find_first_of("./") == std::string::npos &&
        !std::filesystem::exists(first, ignored))
        throw InputError("there is no command or scene " + in_quotes(first) + "." +
                         did_you_mean(first, names) + "\nSee pushback --help");

    DeclaredCommand editor(make_edit_command());
    editor.options.summary =
        "Pushback: an interactive collision sandbox and editor. With no command, it opens the editor.";
    editor.options.footer = command_list(commands);
    return parse_and_run(editor, "pushback", std::move(arguments));
}

} // namespace

int run_command_line(std::vector<std::string> arguments) {
    try {
        if (!arguments.empty()) arguments.erase(arguments.begin());
        const int status = dispatch_command(std::move(arguments));
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw InputError("cannot write to standard output");
        return status;
    } catch (const std::bad_alloc&) {
        report_last_error("out of memory");
    } catch (const std::exception& error) {
        std::fflush(stdout);
        report_last_error(error.what());
    }
    return exit_status::bad_input;
}

} // namespace pushback
