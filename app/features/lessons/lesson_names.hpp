// The ids of a lesson's items, in the reader's language.
#pragma once

#include "app/diagram/model/diagram.hpp"
#include "pushback/scene.hpp"

#include <map>

namespace pushback {

/// "block-2" is "ブロック2". Empty if app/text/names.json lacks one of its words.
std::string japanese_name(std::string_view id);

/// Puts the current language's names in place of a scene's ids, in text that is otherwise translated.
class LessonNames {
public:
    explicit LessonNames(const Scene& scene);

    std::string operator()(std::string_view text) const;
    void rename(Diagram& diagram) const;

private:
    std::map<std::string, std::string, std::less<>> names_;
};

} // namespace pushback
