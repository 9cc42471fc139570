// A diagram's solids. In a large level most are the same from one picture to the next, so those are shared.
#pragma once

#include "app/diagram/model/palette.hpp"
#include "pushback/geometry.hpp"

#include <functional>
#include <unordered_map>

namespace pushback {

/// A matt, lit shape with an outline. Thousands are cheap, as long as they keep their order between frames.
struct Solid {
    Shape shape;
    Pose pose;
    Color color;              ///< translucent below an alpha of 1; not drawn at 0
    Color outline = no_color; ///< none takes the palette's; any other is also drawn bolder
    bool scenery = true;      ///< false for movers, which are never cut away or made translucent
};

/// Solids that many diagrams begin with, and a tree of them.
struct Backdrop;
std::shared_ptr<const Backdrop> make_backdrop(std::vector<Solid> solids);

class Solids {
public:
    Solids() = default;
    Solids(std::initializer_list<Solid> solids) : own_(solids) {}
    explicit Solids(std::shared_ptr<const Backdrop> backdrop);

    std::size_t size() const { return shared_ + own_.size(); }
    const Solid& operator[](std::size_t index) const;
    /// Makes it this list's own. The reference holds until the list is next changed or so indexed.
    Solid& operator[](std::size_t index);
    /// Throws std::out_of_range.
    Solid& at(std::size_t index);
    void reserve(std::size_t more) { own_.reserve(own_.size() + more); }
    void push_back(Solid solid) { own_.push_back(std::move(solid)); }

    /// Null if nothing is shared.
    const std::shared_ptr<const Backdrop>& backdrop() const { return backdrop_; }
    /// Those that are not the backdrop's, in order.
    std::vector<std::size_t> unshared() const;
    /// In order, those and at least the rest that lie in balls which pass a test. A ball round one that
    /// passes must pass too.
    std::vector<std::size_t> near(const std::function<bool(const Vec3& centre, double radius)>& passes) const;

private:
    std::shared_ptr<const Backdrop> backdrop_;
    std::size_t shared_ = 0;                         ///< the backdrop's size
    std::unordered_map<std::size_t, Solid> changed_; ///< in place of the backdrop's
    std::vector<Solid> own_;                         ///< after it
};

} // namespace pushback
