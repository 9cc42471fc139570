// The one table of commands, from which the menus, the shortcuts, the palette and the help are made.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pushback {

class Editor;

/// Texts are English, and are translated where they are shown.
struct Command {
    std::string id; ///< as in "file.save"
    /// File, Edit, Add, View, Play, Analyse, Lessons or Help; "File/Export" is a submenu. Empty for none.
    std::string menu;
    std::string label;
    /// As in "Ctrl+Shift+S", "F5", "Space", "Esc", "Left", "PageDown" or "["; several are parted by spaces.
    /// Of the enabled commands that share one, the last added runs.
    std::string shortcut;
    std::function<void(Editor&)> run;
    std::function<bool(const Editor&)> enabled; ///< empty means always
    std::function<bool(const Editor&)> checked; ///< for a switch
    std::string help;                           ///< one sentence, for the tooltip
    const char* icon = nullptr;                 ///< from icons.hpp
    bool separated = false;                     ///< starts a new group in its menu
    bool repeats = false;                       ///< runs again while its key is held
    bool everywhere = false; ///< its shortcut also works while driving, and under a full-window panel

    bool available(const Editor& editor) const { return !enabled || enabled(editor); }
    std::vector<std::string> shortcuts() const;
    /// The first, or nothing.
    std::string shown_shortcut() const;
};

class CommandTable {
public:
    /// In a browser, a shortcut that the browser keeps is changed for another.
    void add(Command command);
    const std::vector<Command>& all() const { return commands_; }
    const Command* find(std::string_view id) const;
    /// The enabled command that a key runs. `restricted` leaves only those marked `everywhere`.
    const Command* for_shortcut(const Editor& editor, std::string_view chord, bool restricted) const;
    /// The commands whose words match what was typed, best first.
    std::vector<const Command*> search(std::string_view typed) const;

private:
    std::vector<Command> commands_;
};

/// True if `text` holds every word of `typed`, whatever the case of ASCII letters.
bool matches_search(std::string_view text, std::string_view typed);

} // namespace pushback
