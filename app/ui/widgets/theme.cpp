#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

namespace pushback {
namespace {

constexpr Theme dark_theme{.backdrop = rgb(0x121419),
                           .panel = rgb(0x23272F),
                           .field = rgb(0x171A20),
                           .raised = rgb(0x343A46),
                           .accent = rgb(0x3D74C7),
                           .text = rgb(0xE3E7EE),
                           .muted = rgb(0x98A1B0),
                           .warning = rgb(0xF0C05A),
                           .error = rgb(0xFF8F5E),
                           .axes = {rgb(0xF0605D), rgb(0x8BD34F), rgb(0x5B9BFF)}};
constexpr Theme light_theme{.backdrop = rgb(0xD3D8E0),
                            .panel = rgb(0xF1F3F6),
                            .field = rgb(0xFFFFFF),
                            .raised = rgb(0xDDE2EA),
                            .accent = rgb(0x2C66BD),
                            .text = rgb(0x1D222B),
                            .muted = rgb(0x5B6474),
                            .warning = rgb(0x8F6200),
                            .error = rgb(0xB53F00),
                            .axes = {rgb(0xD3302F), rgb(0x3E9114), rgb(0x2563D6)}};

void set_style_colors(ImGuiStyle& style, const Theme& t, bool light) {
    const auto set = [&](std::initializer_list<ImGuiCol> slots, const Color& color) {
        for (const ImGuiCol slot : slots)
            style.Colors[slot] = im_color(color);
    };
    const Color hovered = mix(t.raised, t.text, 0.1F);
    const Color chosen = mix(t.panel, t.accent, light ? 0.28F : 0.5F);
    set({ImGuiCol_Text}, t.text);
    set({ImGuiCol_TextDisabled}, t.muted);
    set({ImGuiCol_WindowBg}, t.panel);
    set({ImGuiCol_PopupBg}, mix(t.panel, light ? t.field : t.raised, 0.35F));
    set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_ResizeGrip}, no_color);
    set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong},
        mix(t.panel, t.text, 0.15F));
    set({ImGuiCol_FrameBg}, t.field);
    set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, mix(t.field, t.accent, 0.16F));
    set({ImGuiCol_MenuBarBg}, t.backdrop);
    set({ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_Button,
         ImGuiCol_TableHeaderBg},
        t.raised);
    set({ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab}, hovered);
    set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, mix(t.raised, t.text, 0.3F));
    set({ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive}, chosen);
    set({ImGuiCol_HeaderHovered}, mix(t.raised, t.accent, 0.2F));
    set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive},
        light ? t.accent : mix(t.accent, t.text, 0.3F));
    set({ImGuiCol_PlotHistogram, ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive,
         ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive},
        t.accent);
    set({ImGuiCol_TextSelectedBg}, t.accent.faded(light ? 0.3F : 0.6F));
    set({ImGuiCol_TableRowBgAlt}, t.text.faded(0.03F));
    set({ImGuiCol_ModalWindowDimBg}, rgb(0x000000, light ? 0.25F : 0.45F));
    compat::set_ticked_box_color(style, im_color(t.field));
    compat::set_tab_colors(style, im_color(t.panel), im_color(t.raised),
                           im_color(mix(chosen, t.raised, 0.4F)));
}

} // namespace

void apply_theme(bool light, float scale) {
    ImGuiStyle style;
    if (light) ImGui::StyleColorsLight(&style);
    ui_context().theme = light ? light_theme : dark_theme;
    ui_context().scale = scale;
    set_style_colors(style, theme(), light);
    style.WindowPadding = {8, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {5, 4};
    style.IndentSpacing = 10;
    style.ScrollbarSize = 11;
    style.WindowRounding = 6;
    style.PopupRounding = 5;
    style.ChildRounding = style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.FrameBorderSize = light ? 1 : 0;
    style.WindowMenuButtonPosition = ImGuiDir_None;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;
}

} // namespace pushback
