#include "app/editor/editor.hpp"
#include "app/features/application.hpp"
#include "app/text/catalogue.hpp"
#include "app/text/language.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>
#include <set>

namespace pushback::test {
namespace {

std::set<std::string> slots_of(std::string_view pattern) {
    std::set<std::string> slots;
    for (std::size_t at = pattern.find('{'); at != std::string_view::npos; at = pattern.find('{', at + 1))
        slots.emplace(pattern.substr(at, pattern.find('}', at) - at + 1));
    return slots;
}

/// Collects, a line each, the texts that have no Japanese.
struct Untranslated {
    std::string lines;
    std::set<const Record*> seen;

    void text(std::string_view english) {
        const bool has_word = std::ranges::any_of(english, [](char c) { return c >= 'a' && c <= 'z'; });
        if (has_word && !japanese_catalogue().contains(english)) lines.append(english).append("\n");
    }
    void record(const Record& described) {
        if (!seen.insert(&described).second) return;
        text(described.label);
        for (const Field& field : described.fields) {
            for (const char* english : {field.label, field.help, field.section})
                text(english);
            if (field.record != nullptr) record(*field.record);
        }
    }
};

} // namespace

TEST_CASE("a translation keeps its pattern's slots", "[language]") {
    CHECK(japanese_catalogue().size() > 1000);
    for (const auto& [english, japanese] : japanese_catalogue()) {
        INFO(english);
        CHECK_FALSE(japanese.empty());
        CHECK(slots_of(japanese) == slots_of(english));
    }
}

TEST_CASE("text follows the language, and falls back to English", "[language]") {
    const Phrase phrase{"Frame {0} of {1}", {"3", "9"}};
    set_language(Language::japanese);
    const std::vector<std::string> texts{tr("Save"), tr(phrase), tr("No such text")};
    set_language(Language::english);
    CHECK(texts == std::vector<std::string>{"保存", "フレーム 3 / 9", "No such text"});
    CHECK(tr(phrase) == "Frame 3 of 9");
}

TEST_CASE("every command, overlay and field has Japanese", "[language]") {
    Untranslated missing;
    const Application app;
    const Editor& editor = app.editor;
    for (const Command& command : editor.registry.commands.all()) {
        missing.text(command.label);
        missing.text(command.help);
        missing.text(command.menu.substr(command.menu.rfind('/') + 1));
    }
    for (const OverlayInfo& overlay : overlay_table())
        missing.text(overlay.title);
    missing.record(scene_record());
    INFO("Add these to app/text/japanese.json");
    CHECK_THAT(missing.lines, Catch::Matchers::Equals(""));
}

} // namespace pushback::test
