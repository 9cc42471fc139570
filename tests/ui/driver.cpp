#include "tests/ui/driver.hpp"

#include "app/window/ui_report.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>
#include <utility>

namespace pushback::test {
namespace {

/// Far longer than anything takes, even on a busy machine under a sanitiser.
constexpr std::chrono::seconds driver_patience{60};

void poll_until(const std::string& what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + driver_patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            throw std::runtime_error("gave up waiting for " + what);
        std::this_thread::sleep_for(std::chrono::milliseconds(15));
    }
}

std::string bytes_if_there(const std::filesystem::path& file) {
    return std::filesystem::exists(file) ? file_bytes(file) : "";
}

std::string whole_pixel(double coordinate) {
    return std::to_string(std::max(std::lround(coordinate), 0L));
}

} // namespace

Driver::Driver(int width, int height, const std::vector<std::string>& screen_options) {
    const std::filesystem::path log = scratch_.path() / "screen.log";
    const std::string size = std::to_string(width) + "x" + std::to_string(height) + "x24";
    std::vector<std::string> words{"Xvfb",         "-displayfd", "1",        "-screen",   "0",  size,
                                   "-nolisten",    "tcp",        "-noreset", "-nocursor", "-r", "-fbdir",
                                   scratch_.path()};
    words.insert(words.end(), screen_options.begin(), screen_options.end());
    screen_ =
        std::make_unique<ChildProcess>(words, std::map<std::string, std::string>{}, scratch_.path(), log);
    poll_until("Xvfb", [&] {
        const std::string said = bytes_if_there(log);
        if (screen_->status())
            throw std::runtime_error("Xvfb did not start; is the package xvfb installed? " + said);
        for (const std::string_view line : split_text(said, '\n'))
            if (parse_number(line) && said.ends_with('\n')) display_ = ":" + std::string(line);
        return !display_.empty();
    });
}

Driver::~Driver() = default;

std::map<std::string, std::string> Driver::environment() const {
    std::map<std::string, std::string> all{
        {"DISPLAY", display_},
        {"WAYLAND_DISPLAY", ""},
        {"XDG_SESSION_TYPE", "x11"},
        {"LIBGL_ALWAYS_SOFTWARE", "1"},
        {"XDG_CONFIG_HOME", folder_.path() / ".config"},
        {"XDG_STATE_HOME", folder_.path() / ".state"},
        {"LSAN_OPTIONS", "suppressions=" + source_path("tests/ui/driver_leaks.txt").string()},
        {ui_report_variable, scratch_.path() / "report.json"}};
    all.insert(variables.begin(), variables.end());
    return all;
}

void Driver::start(const std::vector<std::string>& arguments) {
    editor_.reset();
    std::filesystem::remove(scratch_.path() / "report.json");
    report_ = {};
    marks_ = 0;
    std::vector<std::string> words = program;
    words.insert(words.end(), arguments.begin(), arguments.end());
    editor_ =
        std::make_unique<ChildProcess>(words, environment(), folder_.path(), scratch_.path() / "editor.log");
    wait_until("the first frame", [&] { return report_.find("drawn") != nullptr; });
    // Wine leaves room for a title bar, and places are counted from the screen's corner.
    if (program[0] == "wine")
        run_on_screen({"xdotool", "search", "--sync", "--onlyvisible", "--name", "Pushback", "windowmove",
                       "--sync", "0", "0", "windowfocus", "--sync"});
    // With no window manager, the keyboard goes to the window under the pointer.
    move_to({600, 8});
}

void Driver::kill() {
    editor_->kill();
}

int Driver::wait_for_exit() {
    poll_until("the editor to end", [&] { return editor_->status().has_value(); });
    return *editor_->status();
}

void Driver::wait_until(const std::string& what, const std::function<bool()>& condition) {
    std::string last;
    poll_until(what, [&] {
        if (const auto status = editor_->status())
            throw std::runtime_error("the editor ended with status " + std::to_string(*status) + " before " +
                                     what + ": " + bytes_if_there(scratch_.path() / "editor.log"));
        const std::string now = bytes_if_there(scratch_.path() / "report.json");
        if (!now.empty() && std::exchange(last, now) != now) report_ = parse_json(now, "report");
        return condition();
    });
}

void Driver::run_on_screen(const std::vector<std::string>& command) {
    const std::filesystem::path log = scratch_.path() / "tool.log";
    if (ChildProcess(command, {{"DISPLAY", display_}, {"LC_ALL", "C.UTF-8"}}, scratch_.path(), log).wait() !=
        0)
        throw std::runtime_error(command[0] + " failed; is it installed? " + bytes_if_there(log));
}

void Driver::xdotool(std::vector<std::string> arguments, bool settle) {
    const auto send = [&](std::vector<std::string> words) {
        words.insert(words.begin(), "xdotool");
        run_on_screen(words);
    };
    if (!arguments.empty()) send(std::move(arguments));
    if (!settle) return;
    send({"key", "--delay", "0", "Pause"});
    ++marks_;
    std::optional<double> taken_at;
    wait_until("input to be taken", [&] {
        if (number("misuses") > 0) throw std::runtime_error("the editor misuses Dear ImGui");
        if (number("marks") < marks_) return false;
        if (!taken_at) taken_at = number("drawn");
        // While something plays or works in the background, there is no rest to wait for.
        return number("idle") != 0 || (number("busy") == 0 && number("drawn") > *taken_at + 5);
    });
}

void Driver::scroll_to(std::string_view name) {
    const auto visible = [&] { return widget(name).find("visible")->number != 0; };
    for (int turns = 0; !visible(); ++turns) {
        const std::array<double, 4> area = box("area:inspector");
        if (turns == 40 || centre(name).x < area[0])
            throw std::runtime_error(std::string(name) + " is out of sight");
        click_at({area[0] + 20, (area[1] + area[3]) / 2}, centre(name).y > (area[1] + area[3]) / 2 ? 5 : 4);
    }
}

void Driver::click(std::string_view name) {
    scroll_to(name);
    click_at(centre(name));
}

void Driver::click_at(const Vec2& pixel, int button) {
    xdotool({"mousemove", whole_pixel(pixel.x), whole_pixel(pixel.y), "click", "--delay", "0",
             std::to_string(button)});
}

void Driver::move_to(const Vec2& pixel) {
    xdotool({"mousemove", whole_pixel(pixel.x), whole_pixel(pixel.y)});
}

void Driver::drag(const Vec2& from, const Vec2& to, int button) {
    const Vec2 middle = (from + to) / 2.0;
    xdotool({"mousemove", whole_pixel(from.x), whole_pixel(from.y), "mousedown", std::to_string(button),
             "mousemove", whole_pixel(middle.x), whole_pixel(middle.y)});
    xdotool({"mousemove", whole_pixel(to.x), whole_pixel(to.y), "mouseup", std::to_string(button)});
}

void Driver::press(std::string_view keys) {
    std::vector<std::string> words{"key", "--delay", "2"};
    for (const std::string_view key : split_text(keys, ' '))
        words.emplace_back(key);
    xdotool(words);
}

void Driver::type(const std::string& text) {
    xdotool({"type", "--delay", "2", "--", text});
}

void Driver::enter(std::string_view name, const std::string& text) {
    click(name);
    type(text);
    press("Return");
}

void Driver::choose(const std::string& name, const std::string& choice) {
    click(name);
    click(name + "/" + choice);
}

void Driver::command(const std::string& words) {
    press("ctrl+p");
    type(words);
    press("Return");
}

const JsonValue* Driver::find_widget(std::string_view name) const {
    const JsonValue* found = nullptr;
    // The last that can be seen, since a dialog is drawn after what it covers.
    for (const JsonValue& item : report_.find("widgets")->items)
        if (item.find("name")->text == name && (found == nullptr || item.find("visible")->number != 0))
            found = &item;
    return found;
}

const JsonValue& Driver::widget(std::string_view name) const {
    if (const JsonValue* found = find_widget(name)) return *found;
    std::string names;
    for (const JsonValue& item : report_.find("widgets")->items)
        names += " | " + item.find("name")->text;
    throw std::runtime_error("no widget is named " + std::string(name) + ". There are:" + names);
}

bool Driver::shows(std::string_view name) const {
    return find_widget(name) != nullptr;
}

std::string Driver::value(std::string_view name) const {
    return widget(name).find("value")->text;
}

std::array<double, 4> Driver::box(std::string_view name) const {
    const std::vector<JsonValue>& edges = widget(name).find("box")->items;
    return {edges[0].number, edges[1].number, edges[2].number, edges[3].number};
}

Vec2 Driver::centre(std::string_view name) const {
    const std::array<double, 4> edges = box(name);
    return Vec2(edges[0] + edges[2], edges[1] + edges[3]) / 2.0;
}

Camera Driver::camera(View view) const {
    const std::vector<JsonValue>& n =
        report_.find("cameras")->items.at(static_cast<std::size_t>(view) - 1).items;
    return {{{n[0].number, n[1].number, n[2].number}, n[3].number, n[4].number, n[5].number},
            view,
            {n[6].number, n[7].number}};
}

Vec2 Driver::pixel_of(const Vec3& point, View view) const {
    static constexpr const char* names[] = {"view:perspective", "view:top", "view:side", "view:2d"};
    const std::array<double, 4> edges = box(names[static_cast<int>(view) - 1]);
    const Camera seen = camera(view);
    return Vec2(edges[0], edges[1]) + seen.project(point).value() * ((edges[2] - edges[0]) / seen.size.x);
}

double Driver::number(std::string_view key) const {
    return report_.find(key)->number;
}

std::string Driver::text(std::string_view key) const {
    return report_.find(key)->text;
}

std::vector<std::string> Driver::selection() const {
    std::vector<std::string> ids;
    for (const JsonValue& id : report_.find("selection")->items)
        ids.push_back(id.text);
    return ids;
}

Scene Driver::scene() const {
    return parse_scene(text("scene"),
                       text("path").empty() ? (folder_.path() / "scene").string() : text("path"));
}

Image Driver::screenshot() const {
    // Xvfb keeps its screen as an XWD file: big-endian words, then 12 bytes a colour, then BGRX pixels.
    const std::string bytes = file_bytes(scratch_.path() / "Xvfb_screen0");
    const auto byte = [&](std::size_t at) { return std::uint32_t{static_cast<unsigned char>(bytes.at(at))}; };
    const auto word = [&](std::size_t n) {
        return byte(4 * n) << 24 | byte(4 * n + 1) << 16 | byte(4 * n + 2) << 8 | byte(4 * n + 3);
    };
    Image image(static_cast<int>(word(4)), static_cast<int>(word(5)));
    for (int y = 0; y < image.height; ++y) {
        std::size_t at = word(0) + std::size_t{12} * word(19) + static_cast<std::size_t>(y) * word(12);
        for (int x = 0; x < image.width; ++x, at += 4)
            image.at(x, y) = 0xFF000000 | byte(at) << 16 | byte(at + 1) << 8 | byte(at + 2);
    }
    return image;
}

} // namespace pushback::test
