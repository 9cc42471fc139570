// The window is the page's canvas. Its units are the screen's own pixels, so nothing is drawn and then
// scaled.
#include "app/platform/window.hpp"

#include "core/system/browser/page.hpp"
#include "core/text/json.hpp"

#include <emscripten/html5.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace pushback {
namespace {

double number_in(const JsonValue& object, std::string_view key) {
    const JsonValue* value = object.find(key);
    return value != nullptr ? value->number : 0;
}

WindowEvent event_from_page(const JsonValue& sent) {
    const auto whole = [&](std::string_view key) { return static_cast<int>(number_in(sent, key)); };
    return {.kind = static_cast<WindowEvent::Kind>(whole("kind")),
            .x = number_in(sent, "x"),
            .y = number_in(sent, "y"),
            .code = whole("code"),
            .printed = whole("printed"),
            .typed = whole("typed"),
            .mods = whole("mods"),
            .down = whole("down") != 0,
            .repeat = whole("repeat") != 0};
}

/// As the page last told it.
struct PageCanvas {
    std::array<int, 2> pixels{};
    float density = 1;

    bool operator==(const PageCanvas&) const = default;
};

PageCanvas& page_canvas() {
    static PageCanvas canvas;
    return canvas;
}

/// True if it has changed.
bool look_at_canvas() {
    const JsonValue told = parse_json(ask_page("canvas"), "the page");
    const PageCanvas now{
        {static_cast<int>(number_in(told, "width")), static_cast<int>(number_in(told, "height"))},
        static_cast<float>(number_in(told, "density"))};
    return std::exchange(page_canvas(), now) != now;
}

} // namespace

Window::Window(int /*width*/, int /*height*/, bool /*maximised*/, const std::string& advice) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("canvas", &wanted);
    if (context == 0) throw std::runtime_error(advice);
    emscripten_webgl_make_context_current(context);
    look_at_canvas();
}

Window::~Window() = default;

void Window::run(const std::function<std::optional<double>()>& turn) {
    static std::function<double()> whole_turn;
    whole_turn = [this, turn] {
        try {
            damaged_ = look_at_canvas() || damaged_;
            for (const JsonValue& sent : parse_json(ask_page("events"), "the page").items)
                events_.push_back(event_from_page(sent));
            return turn().value_or(-1);
        } catch (const std::exception& error) {
            ask_page("fail", error.what());
            return -1.0;
        }
    };
    give_page_turns([] { return whole_turn(); });
}

void Window::wake() {
    ask_page("wake");
}

bool Window::take_damage() {
    return std::exchange(damaged_, false);
}

bool Window::take_close_request() {
    return false;
}

void Window::present() {
    ask_page("shown");
}

std::array<int, 2> Window::size() const {
    return page_canvas().pixels;
}

std::array<int, 2> Window::pixels() const {
    return size();
}

std::array<int, 2> Window::unscaled_size() const {
    return {static_cast<int>(static_cast<float>(size()[0]) / unit_scale()),
            static_cast<int>(static_cast<float>(size()[1]) / unit_scale())};
}

float Window::unit_scale() const {
    return page_canvas().density;
}

float Window::desktop_scale() const {
    return std::clamp(unit_scale(), 0.5F, 4.0F);
}

bool Window::maximised() const {
    return true;
}

void Window::set_full_screen(bool on) {
    if (on == full_screen()) return;
    windowed_ = on ? std::optional(std::array<int, 4>{}) : std::nullopt;
    ask_page("fullScreen", on ? "on" : "");
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) ask_page("title", title);
}

std::string Window::clipboard() const {
    return ask_page("clipboard");
}

void Window::set_clipboard(const std::string& text) {
    ask_page("copy", text);
}

std::optional<GamepadState> Window::gamepad() {
    const std::string text = ask_page("gamepad");
    if (text.empty()) return std::nullopt;
    const JsonValue pad = parse_json(text, "the page");
    const auto axis = [&](std::size_t i) { return static_cast<float>(pad.items.at(i).number); };
    return GamepadState{{axis(0), axis(1)}, {axis(2), axis(3)}, axis(4) > 0,
                        axis(5) > 0,        axis(6) > 0,        axis(7) > 0};
}

} // namespace pushback
