// Text that has been typed into scripts and not yet saved. It outlasts the scene that it was typed in.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

class ScriptDrafts {
public:
    using Then = std::function<void(Editor&)>;

    /// Each draft is also kept here, against a crash. Empty for nowhere.
    std::filesystem::path rescue_folder;
    /// Takes up a draft of this script that a crash left behind. It looks once for each file.
    void recover(Editor& editor, const ScriptFile& script);

    /// As it is being edited. The script must have been read.
    const std::string& text(const Editor& editor, const ScriptFile& script) const;
    void edit(Editor& editor, const ScriptFile& script, std::string text);
    void revert(const Editor& editor, const ScriptFile& script);

    bool any() const { return !drafts_.empty(); }
    bool unsaved(const Editor& editor, const ScriptFile& script) const;
    /// Whether another program has changed the file since the draft was begun.
    bool outdated(const Editor& editor, const ScriptFile& script) const;

    /// Saves them all, asking about a file that has changed, and goes on only if that worked.
    void save(Editor& editor, const Then& then = {});
    /// Runs `then` at once, or after asking what to do with them.
    void confirm_discard(Editor& editor, const Then& then);

private:
    struct Draft {
        std::string text;
        std::string base; ///< the fingerprint of what the file held
    };
    const Draft* find(const Editor& editor, const ScriptFile& script) const;
    std::filesystem::path rescue_file(const std::filesystem::path& file) const;
    void forget(const std::filesystem::path& file);
    void ask_about_change(Editor& editor, const std::filesystem::path& file, const Then& then);

    std::map<std::filesystem::path, Draft> drafts_;
    std::set<std::filesystem::path> looked_for_;
};

/// Has a mover use this Lua file, as one edit. Throws InputError.
void use_script(Editor& editor, std::size_t mover, const std::filesystem::path& file);

} // namespace pushback
