// What every figure is made with: its subjects, and ways to write sums and to mark points.
#pragma once

#include "app/features/lessons/figures/figure.hpp"

namespace pushback {

/// An object or a mover, as it stands in the frame shown.
struct FigureBody {
    std::string id;
    Shape shape;
    Pose pose;
    std::size_t solid = 0; ///< in Diagram::solids
};

/// To three decimals, with no zeros at the end.
std::string figure_text(double value);
std::string figure_text(const Vec3& vector);
inline std::string figure_text(const std::string& text) {
    return text;
}

class FigureDraft : public Figure {
public:
    /// `needs` describes the subjects, for the error when they are something else.
    FigureDraft(const Page& page, const DiagramInput& moment, const char* needs, const char* overlay);

    const DiagramInput& input;
    const Palette& palette;

    /// These throw InputError unless that subject is such a thing. No kinds means any.
    FigureBody body(std::size_t subject, std::initializer_list<ShapeKind> kinds = {}) const;
    std::size_t index_in(std::string_view list, std::size_t subject) const;
    void require(bool suits) const;

    template <typename... Values>
    void sum(const char* pattern, const Values&... values) {
        sums.push_back({pattern, {figure_text(values)...}});
    }
    /// Says what a gap between surfaces means.
    void conclude(double gap);

    /// Draws a body as an outline, so that what is inside it shows.
    void see_through(const FigureBody& body, const Color& color);
    /// Keeps something in the picture.
    void hold(const Aabb& box);
    void mark(const Vec3& at, const std::string& name, const Color& color);
    void caption(const Vec3& at, const std::string& text, const Color& color, bool centred = false);
    void right_angle(const Vec3& corner, const Vec3& one, const Vec3& other);
    void handle(FigurePoint point);
    /// A handle that adds `rate` times the drag to a vector of the scene, such as "ball.position".
    void handle(const Vec3& at, const std::string& name, const std::string& path, double rate = 1);

private:
    const std::vector<std::string>& subjects_;
    const char* needs_;
};

/// Sets each part of a vector of the scene.
void add_vector_changes(std::vector<FieldChange>& changes, const std::string& path, const Vec3& value);

void draw_cores_figure(FigureDraft& figure);
void draw_plane_figure(FigureDraft& figure);
void draw_triangle_figure(FigureDraft& figure);
void draw_axes_figure(FigureDraft& figure);
void draw_box_frame_figure(FigureDraft& figure);
void draw_faces_figure(FigureDraft& figure);
void draw_sweep_figure(FigureDraft& figure);
void draw_pushes_figure(FigureDraft& figure);
void draw_cells_figure(FigureDraft& figure);
void draw_sight_figure(FigureDraft& figure);
void draw_pixels_figure(FigureDraft& figure);
void draw_groups_figure(FigureDraft& figure);

} // namespace pushback
