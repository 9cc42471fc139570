#include "app/window/editor_window.hpp"

#include "app/editor/commands/shell_commands.hpp"
#include "app/editor/document/autosave.hpp"
#include "app/editor/document/scene_files.hpp"
#include "app/features/application.hpp"
#include "app/platform/offscreen_context.hpp"
#include "app/platform/opengl.hpp"
#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "app/window/input_pacer.hpp"
#include "app/window/ui_fonts.hpp"
#include "app/window/ui_report.hpp"
#include "core/scene/format/assignment.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/system/browser.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

#include <cstdlib>
#include <utility>

namespace pushback {
namespace {

using FrameClock = std::chrono::steady_clock;

/// ImGui takes a frame or two to settle after input, as when a window sizes itself.
constexpr int settling_frames = 3;
constexpr double housekeeping_seconds = 0.4;

double seconds_since(FrameClock::time_point& last) {
    const FrameClock::time_point now = FrameClock::now();
    return std::chrono::duration<double>(now - std::exchange(last, now)).count();
}

std::filesystem::path settings_file() {
    return config_folder() / "settings.json";
}

class ImGuiSession {
public:
    ImGuiSession() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.UserData = &context_;
        io.ConfigInputTextCursorBlink = false; // so that the window can sleep while a text box is open
        io.ConfigWindowsMoveFromTitleBarOnly = true;
        io.KeyRepeatDelay = 0.5F;
        ImGui_ImplOpenGL3_Init(std::string(split_text(shader_preamble(), '\n')[0]).c_str());
    }
    ~ImGuiSession() {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui::DestroyContext();
    }
    ImGuiSession(const ImGuiSession&) = delete;
    ImGuiSession& operator=(const ImGuiSession&) = delete;

private:
    UiContext context_;
};

class EditorWindow {
public:
    EditorWindow(const Preferences& preferences, EditorHost host)
        : host_(std::move(host)), window_(preferences.window_width, preferences.window_height,
                                          preferences.window_maximised, opengl_advice()),
          pacer_(window_), saved_preferences_(preferences) {
        editor_.preferences = preferences;
        editor_.clipboard = [this] { return window_.clipboard(); };
        editor_.set_clipboard = [this](const std::string& text) { window_.set_clipboard(text); };
        editor_.wake = [this] {
            woken_ = true;
            Window::wake();
        };
        add_shell_panels(editor_.registry.panels);
        application_.scripts.rescue_folder = state_folder() / "script-drafts";
        report_ = environment_variable(ui_report_variable);
        ui_context().naming = !report_.empty();
    }

    Editor& editor() { return editor_; }

    void run() {
        if (host_.open) host_.open(application_);
        autosave_.offer_recovery(editor_);
        window_.run([this]() -> std::optional<double> {
            if (window_.take_close_request() && editor_.questions.empty()) editor_.run("file.quit");
            keep_house();
            if (window_.take_damage()) frames_owed_ = settling_frames;
            const bool stale = woken_.exchange(false) || !window_.events().empty() || shown_ != state_stamp();
            if (frames_owed_ == 0) last_frame_ = FrameClock::now();
            if (window_.has_no_area())
                frames_owed_ = 0;
            else if (frames_owed_ > 0 || stale)
                draw_frame();
            if (host_.attend && attend_to_host()) return 0;
            if (!editor_.quitting) return frames_owed_ > 0 ? 0 : housekeeping_seconds;
            autosave_.discard();
            store_preferences();
            return std::nullopt;
        });
    }

    void rescue_work() {
        autosave_.finish(editor_);
        autosave_.update(editor_, editor_.preferences.autosave_seconds);
        autosave_.finish(editor_);
    }

private:
    std::array<std::uint64_t, 5> state_stamp() const {
        return {editor_.document.revision(), editor_.playback.revision(), editor_.redraws(),
                editor_.notices.size(), editor_.questions.size()};
    }

    /// True if that changed what there is to show.
    bool attend_to_host() {
        // The end may come at any moment, so each edit is kept as soon as it is finished.
        if (frames_owed_ == 0 && !ImGui::IsAnyMouseDown() && !autosave_.holds(editor_.document))
            rescue_work();
        host_.attend(application_, autosave_.holds(editor_.document));
        return shown_ != state_stamp() && !window_.has_no_area();
    }

    void store_preferences() {
        Preferences& preferences = editor_.preferences;
        if (!window_.has_no_area()) preferences.window_maximised = window_.maximised();
        if (!preferences.window_maximised && !window_.full_screen() && !window_.has_no_area()) {
            preferences.window_width = std::max(window_.unscaled_size()[0], 640);
            preferences.window_height = std::max(window_.unscaled_size()[1], 400);
        }
        if (std::exchange(saved_preferences_, preferences) == preferences) return;
        try {
            save_preferences(preferences, settings_file());
        } catch (const InputError& error) {
            if (std::exchange(settings_failed_, true)) return;
            editor_.notify(tr(Phrase{"Settings will not be remembered. {0}", {error.what()}}),
                           Notice::Tone::warning);
        }
    }

    void keep_house() {
        if (FrameClock::now() - last_housekeeping_ <
            std::chrono::duration<double>(housekeeping_seconds * 0.9))
            return;
        const double seconds = seconds_since(last_housekeeping_);
        age_notices(editor_, std::min(seconds, 1.0));
        watch_disk(editor_);
        autosave_.update(editor_, seconds);
        if (!ImGui::IsAnyItemActive()) store_preferences();
    }

    void apply_preferences() {
        const Preferences& preferences = editor_.preferences;
        const float wanted =
            preferences.ui_scale > 0 ? static_cast<float>(preferences.ui_scale) : window_.desktop_scale();
        // No larger than leaves the menus in reach, so that a scale can always be taken back.
        constexpr float least_width = in_browser ? 450 : 640;
        const float fits = std::floor(std::min(static_cast<float>(window_.size()[0]) / least_width,
                                               static_cast<float>(window_.size()[1]) / 360) *
                                      4) /
                           4;
        const std::pair look(preferences.light, std::clamp(wanted, 0.5F, std::max(fits, 1.0F)));
        const bool changed = std::exchange(look_, look) != look;
        if (changed) apply_theme(look.first, look.second);
        set_language(language_of(preferences.language));
        fonts_.prepare(look.second, changed);
        window_.set_full_screen(editor_.full_screen);
        window_.set_title((editor_.document.dirty() || application_.scripts.any() ? "* " : "") +
                          document_name(editor_.document) + " - Pushback");
    }

    bool covered() const {
        return std::ranges::any_of(editor_.registry.panels.all, [&](const Panel& panel) {
            return panel.place == PanelPlace::full_window && editor_.panel_open(panel.id);
        });
    }

    void present() {
        const auto [width, height] = window_.pixels();
        glViewport(0, 0, width, height);
        glClearColor(theme().backdrop.r, theme().backdrop.g, theme().backdrop.b, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        window_.present();
    }

    void draw_frame() {
        apply_preferences();
        UiContext& context = ui_context();
        context.named.clear();
        context.drawing_seconds = 0;
        const double seconds = seconds_since(last_frame_);
        const int marks = pacer_.marks();
        const std::uint64_t shown_revision = shown_[0];
        const bool had_input = pacer_.begin_frame(editor_);
        pacer_.run_shortcuts(editor_, editor_.playback.live() || covered());
        editor_.update(std::min(seconds, 0.25));
        // Their box takes its new size a frame later.
        context.animating = shown_[3] != editor_.notices.size();
        shown_ = state_stamp();
        shell_(editor_);
        if (!ImGui::IsAnyItemActive() && editor_.document.merge_key().starts_with("ui:"))
            editor_.document.end_merge();
        if (pacer_.acted()) editor_.redraw();
        ImGui::Render();
        forget_unused_widgets();
        editor_.document.release_old_scenes();
        const double own =
            std::chrono::duration<double>(FrameClock::now() - last_frame_).count() - context.drawing_seconds;

        // An edit made while one frame is laid out is shown by the next, and the dearer of the two counts.
        if (shown_[0] != shown_revision) edit_seconds_ = std::max(own, last_own_seconds_);
        last_own_seconds_ = own;

        const bool incomplete = fonts_.note_missing(*ImGui::GetDrawData());
        if (!incomplete) present();
        const bool restless = incomplete || context.animating || editor_.playback.active() ||
                              shown_ != state_stamp() || !window_.events().empty();
        frames_owed_ = pacer_.acted() || !context.chords.empty() ? settling_frames
                                                                 : std::max(frames_owed_ - 1, had_input  ? 2
                                                                                              : restless ? 1
                                                                                                         : 0);
        if (!report_.empty() && !incomplete)
            write_ui_report(editor_, report_, {marks, frames_owed_ == 0, own, edit_seconds_});
    }

    EditorHost host_;
    Window window_;
    ImGuiSession session_;
    InputPacer pacer_;
    UiFonts fonts_;
    std::atomic<bool> woken_ = false;
    Application application_;
    Editor& editor_ = application_.editor;
    PanelDraw shell_ = make_shell();
    Autosave autosave_{host_.autosave_folder};
    Preferences saved_preferences_;
    bool settings_failed_ = false;
    std::pair<bool, float> look_{false, 0};
    std::array<std::uint64_t, 5> shown_{};
    int frames_owed_ = settling_frames;
    double last_own_seconds_ = 0;
    double edit_seconds_ = 0;
    FrameClock::time_point last_frame_ = FrameClock::now();
    FrameClock::time_point last_housekeeping_ = FrameClock::now();
    std::filesystem::path report_;
};

void open_at_start(Editor& editor, const EditorStart& start) {
    if (start.file.empty()) {
        open_welcome_scene(editor);
    } else if (std::ranges::count(import_extensions(), lower_case(start.file.extension().string())) > 0) {
        editor.set_scene({});
        begin_import(editor, start.file);
    } else {
        open_scene_file(editor, start.file);
    }
    if (!start.assignments.empty())
        editor.edit("Set values",
                    [&](Scene& scene) { assign_values(scene, start.assignments, editor.document.folder()); });
    if (!start.mover.empty()) {
        const auto actor = editor.space().find_actor(editor.scene(), start.mover);
        if (!actor) throw InputError("--mover: the scene has no mover \"" + printable(start.mover) + "\"");
        editor.playback.set_actor(*actor);
    }
    if (!start.frame) return;
    editor.playback.seek(*start.frame, start.step - 1);
}

} // namespace

void run_editor(const EditorStart& start) {
    // A scene that cannot be read is a fault in the command, to be told where it was typed.
    if (lower_case(start.file.extension().string()) == ".json") {
        Scene scene = parse_scene_leniently(read_bytes(start.file), start.file);
        assign_values(scene, start.assignments, start.file.parent_path());
    }
    std::string complaint;
    EditorWindow window(load_preferences(settings_file(), complaint), {state_folder() / "autosave"});
    Editor& editor = window.editor();
    editor.attempt([&] { open_at_start(editor, start); });
    if (!complaint.empty()) editor.notify(complaint, Notice::Tone::warning);
    try {
        window.run();
    } catch (...) {
        window.rescue_work();
        throw;
    }
}

void run_hosted_editor(const EditorHost& host) {
    std::string complaint;
    static EditorWindow window(load_preferences(settings_file(), complaint), host);
    if (!complaint.empty()) window.editor().notify(complaint, Notice::Tone::warning);
    window.run();
}

} // namespace pushback
