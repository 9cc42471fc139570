// PUSHBACK_MONKEY_SEED and PUSHBACK_MONKEY_ACTIONS give other and longer runs.
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

#include <cstdlib>
#include <random>

namespace pushback::test {
namespace {

unsigned monkey_setting(const char* name, unsigned usual) {
    const char* value = std::getenv(name);
    return value != nullptr ? static_cast<unsigned>(std::stoul(value)) : usual;
}

struct Monkey {
    Driver& ui;
    std::mt19937 random;
    std::string diary;

    template <class T>
    auto one_of(const T& choices) {
        return std::data(choices)[random() % std::size(choices)];
    }

    /// Somewhere in a widget whose name starts with `prefix`; failing that, in the toolbar.
    Vec2 aim(std::string_view prefix) {
        std::vector<const JsonValue*> targets;
        for (const JsonValue& widget : ui.report().find("widgets")->items) {
            const std::string& name = widget.find("name")->text;
            const bool wanted =
                name.starts_with(prefix) && !name.starts_with("area:") && !name.starts_with("panel:");
            if (wanted && widget.find("visible")->number != 0) targets.push_back(&widget);
        }
        if (targets.empty()) return {300, 40};
        const JsonValue& target = *one_of(targets);
        diary += " " + target.find("name")->text;
        const std::vector<JsonValue>& box = target.find("box")->items;
        const auto between = [&](int low) {
            return box[low].number +
                   (box[low + 2].number - box[low].number) * static_cast<double>(10 + random() % 80) / 100;
        };
        return {between(0), between(1)};
    }

    void act() {
        static constexpr const char* keys[] = {
            "q",      "w",      "e",      "r",      "m",      "f",      "1",
            "2",      "5",      "6",      "7",      "Delete", "Escape", "Escape",
            "Return", "Tab",    "ctrl+z", "ctrl+y", "ctrl+a", "ctrl+d", "ctrl+c",
            "ctrl+v", "ctrl+h", "F2",     "F5",     "space",  "period", "bracketright",
            "k",      "n",      "Next",   "ctrl+p", "ctrl+2"};
        static constexpr const char* words[] = {"0",     "-1", "0,5",  "3",    "12", "nan",
                                                "1e999", "a",  "%s##", "hero", " "};
        const auto choice = random() % 10;
        diary += "\n" + std::to_string(choice);
        if (choice < 4) {
            ui.click_at(aim(""));
        } else if (choice == 4) {
            ui.click_at(aim("view:"), one_of(std::array{1, 1, 1, 3, 4, 5}));
        } else if (choice < 7) {
            const Vec2 from = aim(one_of(std::array{"view:", "grip:", ""}));
            ui.drag(from, aim("view:"), one_of(std::array{1, 1, 1, 2, 3}));
        } else {
            const std::string key = one_of(keys);
            diary += " " + key;
            ui.press(key);
        }
        // The browser could write anywhere on the machine.
        if (ui.shows("panel:files") || ui.shows("menu:file.quit") || ui.shows("palette:file.quit")) {
            ui.press("Escape");
        } else if (ui.number("typing") != 0) {
            const std::string word = one_of(words);
            diary += " types " + word;
            ui.type(word);
            ui.press("Return");
        }
    }
};

} // namespace

TEST_CASE("random clicks and keys never stop the editor or spoil the scene", "[monkey]") {
    Driver ui;
    ui.start();
    const unsigned seed = monkey_setting("PUSHBACK_MONKEY_SEED", 1);
    Monkey monkey{ui, std::mt19937(seed), ""};
    std::string last = ui.text("scene");
    int edits = 0;
    for (unsigned i = 0; i < monkey_setting("PUSHBACK_MONKEY_ACTIONS", 80); ++i) {
        try {
            monkey.act();
            if (ui.text("scene").empty() || ui.text("scene") == last) continue;
            last = ui.text("scene");
            ++edits;
            ui.scene();
        } catch (const std::exception& error) {
            FAIL("seed " << seed << ", action " << i << ": " << error.what() << monkey.diary);
        }
    }
    CHECK(edits > 0);
}

} // namespace pushback::test
