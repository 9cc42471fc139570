#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

struct DialogState {
    PanelDraw file_browser = make_file_browser();
    std::string shown; ///< the id of the modal window of the last frame
};

struct Modal {
    std::string id;
    std::string title; ///< translated; empty for no title bar
    float width = 28;
    float height = 0;
    std::function<void()> draw;
    std::function<void()> dismiss;
};

void size_next_dialog(float width, float height, ImGuiCond when) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 most(screen.x - em(1), screen.y - em(2));
    ImGui::SetNextWindowSize({std::min(em(width), most.x), std::min(em(height), most.y)},
                             height > 0 ? when : ImGuiCond_Always);
    ImGui::SetNextWindowSizeConstraints({em(8), em(3)}, most);
}

bool begin_padded_window(const std::function<bool()>& begin) {
    // Whole pixels: a window that fits its content is rounded down, and would then need a scroll bar.
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {std::round(em(0.8F)), std::round(em(0.7F))});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {std::round(em(0.8F)), std::round(em(0.4F))});
    const bool visible = begin();
    ImGui::PopStyleVar(2);
    return visible;
}

void name_panel_window(const std::string& id) {
    const ImVec2 min = ImGui::GetWindowPos();
    name_area("panel:" + id, min, {min.x + ImGui::GetWindowWidth(), min.y + ImGui::GetWindowHeight()});
}

void draw_floating_panel(Editor& editor, const Panel& panel, float right) {
    // Over the small views, where it hides least of the main one.
    ImGui::SetNextWindowPos({std::max(right - em(panel.width), em(0.5F)), em(3.75F)}, ImGuiCond_Appearing);
    size_next_dialog(panel.width, panel.height, ImGuiCond_Appearing);
    if (editor.raised_panel == panel.id) {
        editor.raised_panel.clear();
        ImGui::SetNextWindowFocus();
    }
    bool open = true;
    const ImGuiWindowFlags flags =
        ImGuiWindowFlags_NoCollapse | (panel.height > 0 ? 0 : ImGuiWindowFlags_NoResize);
    if (begin_padded_window([&] {
            return ImGui::Begin(labelled(panel.title.c_str()).c_str(), panel.permanent ? nullptr : &open,
                                flags);
        })) {
        name_panel_window(panel.id);
        panel.draw(editor);
    }
    ImGui::End();
    if (!open) editor.hide_panel(panel.id);
}

void answer_question(Editor& editor, std::size_t index) {
    const auto run = editor.questions.back().answers[index].run;
    editor.questions.pop_back();
    if (run) editor.attempt([&] { run(editor); });
}

float button_row_width(const std::vector<const char*>& labels) {
    float width = -ImGui::GetStyle().ItemSpacing.x;
    for (const char* label : labels)
        width += ImGui::CalcTextSize(tr(label)).x + em(1.3F) + ImGui::GetStyle().ItemSpacing.x;
    return width;
}

std::vector<const char*> answer_labels(const Question& question) {
    std::vector<const char*> labels;
    labels.reserve(question.answers.size());
    for (const Question::Answer& answer : question.answers)
        labels.push_back(answer.label.c_str());
    return labels;
}

void draw_question(Editor& editor) {
    const Question question = editor.questions.back();
    colored_text(theme().text, question.text);
    name_widget("question", question.text);
    const std::vector<const char*> labels = answer_labels(question);
    begin_button_row(labels);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const bool entered = i == 0 && chord_pressed("Enter") && !ImGui::IsWindowAppearing();
        if ((i == 0 ? primary_button(labels[i]) : button(labels[i])) || entered) answer_question(editor, i);
    }
}

/// Only one is shown at a time: a question, or else the file browser, or else a dialog panel.
std::optional<Modal> front_modal(Editor& editor, const DialogState& state) {
    if (!editor.questions.empty())
        return Modal{"question",
                     editor.questions.back().title,
                     std::max(26.0F, button_row_width(answer_labels(editor.questions.back())) / em(1) + 2),
                     0,
                     [&] { draw_question(editor); },
                     [&] { answer_question(editor, editor.questions.back().answers.size() - 1); }};
    if (editor.file_request)
        return Modal{"files", editor.file_request->title,          44,
                     28,      [&] { state.file_browser(editor); }, [&] { editor.file_request.reset(); }};
    for (const Panel& panel : editor.registry.panels.all)
        if (panel.place == PanelPlace::dialog && panel.shown(editor))
            return Modal{panel.id,
                         tr(panel.title.c_str()),
                         panel.width,
                         panel.height,
                         [&editor, &panel] { panel.draw(editor); },
                         [&editor, &panel] { editor.hide_panel(panel.id); }};
    return std::nullopt;
}

void draw_modal(const Modal& modal) {
    const std::string name = modal.title + "###modal " + modal.id;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    if (!ImGui::IsPopupOpen(name.c_str())) ImGui::OpenPopup(name.c_str());
    ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.48F}, ImGuiCond_Always, {0.5F, 0.5F});
    size_next_dialog(modal.width, modal.height, ImGuiCond_Always);
    bool open = true;
    const ImGuiWindowFlags flags = ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   (modal.title.empty() ? ImGuiWindowFlags_NoTitleBar : 0);
    if (begin_padded_window([&] { return ImGui::BeginPopupModal(name.c_str(), &open, flags); })) {
        name_panel_window(modal.id);
        compat::dim_at_once();
        if (chord_pressed("Esc"))
            open = false;
        else
            modal.draw();
        ImGui::EndPopup();
    }
    if (!open) modal.dismiss();
}

void draw_dialogs(Editor& editor, DialogState& state, const Vec2& corner) {
    for (const Panel& panel : editor.registry.panels.all)
        if (panel.place == PanelPlace::floating && panel.shown(editor))
            draw_floating_panel(editor, panel, static_cast<float>(corner.x));
    if (auto& asked = ui_context().file_request) editor.ask_file(*std::exchange(asked, std::nullopt));

    const std::optional<Modal> modal = front_modal(editor, state);
    const std::string id = modal ? modal->id : "";
    if (const std::string last = std::exchange(state.shown, id); last != id) {
        if (!last.empty()) compat::close_popups();
        // The key that opened it is not an answer to it.
        ui_context().chords.clear();
        ui_context().animating = true;
    }
    if (modal) draw_modal(*modal);
}

} // namespace

DialogsDraw make_dialogs() {
    return [state = DialogState()](Editor& editor, const Vec2& corner) mutable {
        draw_dialogs(editor, state, corner);
    };
}

void begin_button_row(const std::vector<const char*>& labels, bool spaced) {
    const float width = button_row_width(labels);
    if (spaced) ImGui::Spacing();
    ImGui::SetCursorScreenPos({compat::content_right() - width, ImGui::GetCursorScreenPos().y});
}

} // namespace pushback
