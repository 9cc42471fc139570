#include "app/editor/commands/commands.hpp"

#include "app/platform/site.hpp"
#include "app/text/language.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

std::vector<std::string> words_parted_by_spaces(std::string_view text) {
    std::vector<std::string> words;
    for (const std::string_view word : split_text(text, ' '))
        if (!word.empty()) words.emplace_back(word);
    return words;
}

} // namespace

bool matches_search(std::string_view text, std::string_view typed) {
    const std::string lower = lower_case(text);
    return std::ranges::all_of(words_parted_by_spaces(lower_case(typed)), [&](const std::string& word) {
        return lower.find(word) != std::string::npos;
    });
}

std::vector<std::string> Command::shortcuts() const {
    return words_parted_by_spaces(shortcut);
}

std::string Command::shown_shortcut() const {
    return shortcut.empty() ? "" : shortcuts()[0];
}

void CommandTable::add(Command command) {
    command.shortcut = local_shortcuts(command.shortcut);
    commands_.push_back(std::move(command));
}

const Command* CommandTable::find(std::string_view id) const {
    const auto found = std::ranges::find(commands_, id, &Command::id);
    return found == commands_.end() ? nullptr : &*found;
}

const Command* CommandTable::for_shortcut(const Editor& editor, std::string_view chord,
                                          bool restricted) const {
    const Command* found = nullptr;
    for (const Command& command : commands_) {
        if (restricted && !command.everywhere) continue;
        if (std::ranges::count(command.shortcuts(), chord) > 0 && command.available(editor)) found = &command;
    }
    return found;
}

std::vector<const Command*> CommandTable::search(std::string_view typed) const {
    std::vector<std::pair<int, const Command*>> ranked;
    for (const Command& command : commands_) {
        const std::string label = tr(command.label.c_str());
        const std::string name = command.menu + " " + label + " " + command.label;
        if (lower_case(label).starts_with(lower_case(typed))) {
            ranked.emplace_back(0, &command);
        } else if (matches_search(name, typed)) {
            ranked.emplace_back(1, &command);
        } else if (matches_search(name + " " + tr(command.help.c_str()), typed)) {
            ranked.emplace_back(2, &command);
        }
    }
    std::ranges::sort(ranked);
    std::vector<const Command*> found;
    found.reserve(ranked.size());
    for (const auto& entry : ranked)
        found.push_back(entry.second);
    return found;
}

} // namespace pushback
