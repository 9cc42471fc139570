// What follows the # in the address of the editor's web page.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace pushback {

/// In characters. Chat programs and some browsers cut longer addresses.
inline constexpr std::size_t longest_link = 32000;

struct SceneLink {
    std::map<std::string, std::string> files; ///< texts, by names that stay inside one folder
    std::string scene;                        ///< the name of one of those; empty for none
    std::string lesson;                       ///< a built-in one's name, in place of a scene
    int page = 0;                             ///< of the lesson, from 1; 0 is the editor
    std::optional<int> frame;
    int step = 0;  ///< from 1; 0 is the whole frame
    int mover = 0; ///< whose steps are shown, from 1; 0 is the first too
    std::string language;

    bool operator==(const SceneLink&) const = default;
};

/// Throws InputError if it would be too long, or holds what a link may not.
std::string link_text(const SceneLink& link);
/// Trusts nothing in the text. Throws InputError.
SceneLink parse_link(std::string_view text);

} // namespace pushback
