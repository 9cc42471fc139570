// Drives the real editor, on a virtual screen of its own, with real mouse and key events.
//
//     Driver ui;
//     ui.start({source_path("scenes/welcome.json")});
//     ui.click("item:crate");
//     ui.enter("Position.x", "2,5");
//     CHECK(ui.scene().objects[3].position.x == 2.5);
//
// Widgets have their English names, or those given to name_widget(): "add.box" for a command's button,
// "menu:File", "menu:file.save", "item:<id>", "tab:<panel>", "panel:<panel>", "grip:Move X", "view:top".
// Each action returns when the editor has taken it in and come to rest. Failures throw.
#pragma once

#include "app/diagram/model/camera.hpp"
#include "core/text/json.hpp"
#include "pushback/scene.hpp"
#include "tests/support/paths.hpp"
#include "tests/ui/child_process.hpp"

#include <functional>

namespace pushback::test {

class Driver {
public:
    explicit Driver(int width = 1280, int height = 720, const std::vector<std::string>& screen_options = {});
    ~Driver();

    /// What start() runs, and variables to give it.
    std::vector<std::string> program{program_path()};
    std::map<std::string, std::string> variables;
    /// Those, and all that puts a program on this screen.
    std::map<std::string, std::string> environment() const;

    /// The editor's working directory. It is also the home of its settings and autosaves.
    const TempDir& folder() const { return folder_; }
    void start(const std::vector<std::string>& arguments = {});
    void kill();
    /// Waits for it to end by itself, and returns the exit status.
    int wait_for_exit();

    void click(std::string_view name);
    void click_at(const Vec2& pixel, int button = 1);
    void move_to(const Vec2& pixel);
    void drag(const Vec2& from, const Vec2& to, int button = 1);
    /// Keys by xdotool's names, parted by spaces: "ctrl+z Escape bracketright".
    void press(std::string_view keys);
    void type(const std::string& text);
    /// Clicks a field, types over what it holds and presses Enter.
    void enter(std::string_view name, const std::string& text);
    /// Opens a drop-down list and picks from it.
    void choose(const std::string& name, const std::string& choice);
    /// Runs the first command that the palette finds for these words.
    void command(const std::string& words);
    /// Anything else, such as {"keydown", "w"}. Without `settle`, it returns at once.
    void xdotool(std::vector<std::string> arguments, bool settle = true);
    /// Runs another program on this screen, such as setxkbmap, to its end.
    void run_on_screen(const std::vector<std::string>& command);
    void wait_until(const std::string& what, const std::function<bool()>& condition);

    bool shows(std::string_view name) const;
    std::string value(std::string_view name) const;
    Vec2 centre(std::string_view name) const;
    /// Left, top, right and bottom.
    std::array<double, 4> box(std::string_view name) const;
    /// Where a view shows a point of the scene.
    Vec2 pixel_of(const Vec3& point, View view = View::perspective) const;
    Camera camera(View view = View::perspective) const;
    /// One of: frame, step, steps, playing, live, busy, dirty, typing, idle, drawn, own_seconds,
    /// edit_seconds.
    double number(std::string_view key) const;
    /// One of: path, undo, scene.
    std::string text(std::string_view key) const;
    std::vector<std::string> selection() const;
    /// The open scene, saved or not.
    Scene scene() const;
    Image screenshot() const;
    const JsonValue& report() const { return report_; }

private:
    const JsonValue* find_widget(std::string_view name) const;
    const JsonValue& widget(std::string_view name) const;
    void scroll_to(std::string_view name);

    TempDir folder_;
    TempDir scratch_;
    std::unique_ptr<ChildProcess> screen_;
    std::unique_ptr<ChildProcess> editor_;
    std::string display_;
    JsonValue report_;
    int marks_ = 0;
};

} // namespace pushback::test
