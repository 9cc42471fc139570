#include "app/features/lessons/lesson_names.hpp"

#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/scene/fields/items.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {

std::string japanese_name(std::string_view id) {
    constexpr std::string_view file = "app/text/names.json";
    static const JsonValue words = parse_json(embedded_file(file), file);
    if (const JsonValue* whole = words.find(id)) return whole->text;
    std::string name;
    for (const std::string_view part : split_text(id, '-')) {
        // "a", "12", "p1" and "OBB" read the same in both languages.
        const bool mark = std::ranges::count_if(part, [](char c) { return c >= 'a' && c <= 'z'; }) <= 1;
        const JsonValue* word = words.find(part);
        if (word == nullptr && !mark) return {};
        if (word != nullptr)
            name += word->text;
        else
            name.append(!name.empty() && (name.back() & 0x80) == 0 ? "-" : "").append(part);
    }
    return name;
}

LessonNames::LessonNames(const Scene& scene) {
    if (language() != Language::japanese) return;
    const auto add = [&](const std::string& id) {
        if (std::string name = japanese_name(id); !name.empty()) names_.emplace(id, std::move(name));
    };
    for (const ItemRef& item : all_items(scene))
        add(item_id(scene, item));
    for (const Mover& mover : scene.movers)
        for (const Attack& attack : mover.hazard.attacks)
            add(attack.id);
}

std::string LessonNames::operator()(std::string_view text) const {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    std::string result;
    while (!text.empty()) {
        const std::string_view word =
            text.substr(0, std::max<std::size_t>(text.find_first_not_of(letters), 1));
        const auto found = names_.find(word);
        result += found != names_.end() ? found->second : word;
        text.remove_prefix(word.size());
    }
    return result;
}

void LessonNames::rename(Diagram& diagram) const {
    for (Arrow& arrow : diagram.arrows)
        arrow.label = (*this)(arrow.label);
    for (Label& label : diagram.labels)
        label.text = (*this)(label.text);
    for (Note& note : diagram.notes)
        note.text = (*this)(note.text);
}

} // namespace pushback
